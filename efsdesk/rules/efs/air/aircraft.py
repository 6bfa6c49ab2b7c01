"""Air units, their boxes, and the Air Readiness phase (AIR-1 to AIR-4)."""

from efsdesk.engine.state import Piece
from efsdesk.rules.efs.boxes import to_box
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import AXIS, DAMAGED, DRY, FLOWN, READY, SIDES
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar.words import rolled

AIR_COMBAT, CAS, INTERDICT = "air-combat", "cas", "interdiction"
_STORM_DRM = 2


def aircraft(now: Situation, box: str, side: str) -> list[Piece]:
    return [piece for piece in now.boxed(box, side) if now.profile(piece).air]


def rating(now: Situation, piece: Piece, task: str) -> int:
    if task == INTERDICT and piece.side != AXIS:
        return 0
    return now.values(piece)[(AIR_COMBAT, CAS, INTERDICT).index(task)]


class Readiness(StageRules):
    def begin(self, play: Play) -> None:
        now, chart = play.now, play.now.charts.air
        drm = 0 if now.weather == DRY else 1
        if now.storms:
            drm += _STORM_DRM
        for side in SIDES:
            if now.storms and (grounded := aircraft(now, READY, side)):
                play.log(f"Storms ground {now.names(grounded)}", "AIR-4")
                for piece in grounded:
                    to_box(play, piece.id, FLOWN)
            for piece in aircraft(play.now, FLOWN, side):
                _roll_to_reach(play, piece, READY, chart.ready[side], drm)
            for piece in aircraft(play.now, DAMAGED, side):
                _roll_to_reach(play, piece, FLOWN, chart.repair)


def _roll_to_reach(play: Play, piece: Piece, box: str, highest: int, drm: int = 0) -> None:
    roll = play.roll(10, "readiness", piece.box, piece.id)
    passed = roll + drm <= highest
    result = f"now {box.capitalize()}" if passed else f"still {piece.box.capitalize()}"
    rules = ("AIR-3", "AIR-4") if drm else ("AIR-3",)
    play.log(f"{play.now.name(piece)}: {rolled(roll, drm)}, {result}", *rules, kind="roll")
    if passed:
        to_box(play, piece.id, box)
