"""Air units, their boxes, and the Air Readiness phase (AIR-1 to AIR-4)."""

from efsdesk.engine.state import Piece
from efsdesk.rules.efs.boxes import to_box
from efsdesk.rules.efs.combat.wording import rolled
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import AXIS, DAMAGED, DRY, FLOWN, READY, SIDES
from efsdesk.rules.efs.turn.stage import Stage

AIR_COMBAT, CAS, INTERDICT = "air-combat", "cas", "interdiction"
_STORM_DRM = 2


def aircraft(now: Situation, box: str, side: str) -> list[Piece]:
    return [piece for piece in now.boxed(box, side) if now.profile(piece).air]


def rating(now: Situation, piece: Piece, task: str) -> int:
    if task == INTERDICT and piece.side != AXIS:
        return 0
    return now.values(piece)[(AIR_COMBAT, CAS, INTERDICT).index(task)]


class Readiness(Stage):
    def begin(self, play: Play) -> None:
        chart = play.now.charts.air
        drm = 0 if play.now.weather == DRY else 1
        if play.now.storms:
            drm += _STORM_DRM
        for side in SIDES:
            if play.now.storms and (grounded := aircraft(play.now, READY, side)):
                play.log(f"Storms ground {play.now.names(grounded)}", "AIR-4")
                for piece in grounded:
                    to_box(play, piece.id, FLOWN)
            for box, onward, needed, modifier in (
                (FLOWN, READY, chart.ready[side], drm),
                (DAMAGED, FLOWN, chart.repair, 0),
            ):
                for piece in aircraft(play.now, box, side):
                    roll = play.roll(10, "readiness", box, piece.id)
                    passed = roll + modifier <= needed
                    result = f"now {onward.capitalize()}" if passed else f"still {box.capitalize()}"
                    text = f"{play.now.name(piece)}: {rolled(roll, modifier)}, {result}"
                    rules = ("AIR-3", "AIR-4") if modifier else ("AIR-3",)
                    play.log(text, *rules, kind="roll")
                    if passed:
                        to_box(play, piece.id, onward)
