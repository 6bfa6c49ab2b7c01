"""Victory points (VIC-1 to VIC-5). One running total: Axis gains raise it and Soviet gains lower it."""

from collections.abc import Iterator, Sequence

from efsdesk.board import Space
from efsdesk.engine.display import ScoreLine
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.efs.terms import AXIS, foe
from efsdesk.rules.hexwar.victory.scoring import Scoring
from efsdesk.rules.hexwar.victory.stakes import stakes_of

_LEDGER = "ledger."


def score(play: Play, side: str, points: int, cause: str, *rules: str) -> None:
    """`cause` also heads this kind of gain on the end screen."""
    signed = points if side == AXIS else -points
    if signed:
        play.add(terms.VP, signed)
        play.add(f"{_LEDGER}{cause}", signed)
        play.log(f"{cause}: {signed:+} VP", *rules)


def score_lost_steps(play: Play, piece: Piece, steps: int) -> None:
    now, side = play.now, piece.side
    profile = now.profile(piece)
    if profile.step_points:
        score(play, foe(side), steps, f"Steps lost by {now.name(piece)}", profile.step_points)
    elif profile.armor or profile.artillery:
        full, rest = divmod(now.number(f"{side}.loss-track") + steps, now.charts.loss_track[side])
        play.set(f"{side}.loss-track", rest)
        score(play, foe(side), full, f"{side.capitalize()} armor and artillery losses", "VIC-3")


def score_lost_hq(play: Play, hq: Piece) -> None:
    score(play, foe(hq.side), play.now.setup.victory.hq_points, "HQs lost", "VIC-2")


def note_objectives_supplied(play: Play) -> None:
    now = play.now
    hexes = (space for stake in stakes_of(now.scenario) for space in stake.ground.hexes)
    play.paint(terms.SUPPLIED_OBJECTIVES, {space: 1 if trace(now, AXIS).reaches(space) else None for space in hexes})


class EfsScoring(Scoring[Situation]):
    """Points that a scenario gives the Soviets by name are theirs, and count against the Axis total."""

    rules = ("VIC-5",)
    one_total = True

    def is_supplied(self, now: Situation, side: str, space: Space) -> bool:
        return trace(now, side).reaches(space)

    def counts_as_supplied(self, now: Situation, side: str, space: Space) -> bool:
        return side == AXIS and space in now.layer(terms.SUPPLIED_OBJECTIVES)

    def own_points(self, now: Situation, side: str) -> int:
        return now.number(terms.VP) if side == AXIS else 0

    def own_lines(self, now: Situation) -> Iterator[ScoreLine]:
        names = sorted(name for name in now.state.tracks if name.startswith(_LEDGER))
        gains = {name.removeprefix(_LEDGER): now.number(name) for name in names}
        gains["At the start, or set by hand"] = now.number(terms.VP) - sum(gains.values())
        return (ScoreLine(cause, AXIS, gain) for cause, gain in gains.items() if gain)

    def own_conditions(self, scenario: Scenario) -> Sequence[str]:
        return ["Lost HQs and lost armor and artillery steps raise or lower the Axis total (VIC-2, VIC-3, VIC-4)."]
