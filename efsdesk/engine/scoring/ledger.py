"""The victory points that each side has been given, with the turn and the cause of each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.display import ScoreLine
from efsdesk.engine.draft import Draft, P
from efsdesk.engine.position import Position

_POINTS = "points/"


class Gain(NamedTuple):
    turn: int
    side: str
    cause: str
    points: int


def award(draft: Draft[P], side: str, points: int, cause: str, *rules: str, space: Space | None = None) -> None:
    """Give a side points, or take some away. `cause` is their line on the score sheet."""
    if points:
        draft.add(f"{_POINTS}{draft.state.turn}/{side}/{cause}", points)
        draft.log(f"{cause}: {side_title(draft.now, side)} {points:+} VP", *rules, space=space)


def gains(now: Position) -> list[Gain]:
    """By turn."""
    names = [name for name in now.state.tracks if name.startswith(_POINTS)]
    parts = ((name.split("/", 3), now.number(name)) for name in names)
    return sorted(Gain(int(turn), side, cause, points) for (_, turn, side, cause), points in parts)


def earned(now: Position, side: str) -> int:
    return sum(gain.points for gain in gains(now) if gain.side == side)


def score_lines(now: Position) -> Iterator[ScoreLine]:
    """One for each cause and side, with its turns."""
    alike = defaultdict[tuple[str, str], list[Gain]](list)
    for gain in gains(now):
        alike[gain.cause, gain.side].append(gain)
    for (cause, side), each in alike.items():
        turns, word = [gain.turn for gain in each], now.scenario.rules.vocabulary.turn.lower()
        unbroken = len(turns) > 2 and turns[-1] - turns[0] == len(turns) - 1
        listed = f"{turns[0]} to {turns[-1]}" if unbroken else ", ".join(map(str, turns))
        note = f"{word}s {listed}" if len(turns) > 1 else f"{word} {listed}"
        yield ScoreLine(cause, side, sum(gain.points for gain in each), note)


def side_title(now: Position, side: str) -> str:
    return now.scenario.rules.vocabulary.sides.get(side) or side.capitalize()
