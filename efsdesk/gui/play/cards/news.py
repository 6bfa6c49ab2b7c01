"""Which lines of the log are worth a card on the map."""

from collections.abc import Sequence
from itertools import pairwise

from efsdesk.board import Space
from efsdesk.engine.draft import LogLine
from efsdesk.engine.game import Game

_FOLLOW_UPS = 6


def latest(game: Game) -> list[LogLine]:
    """The last roll or reveal and what has come of it, while its decisions are still being made."""
    lines: list[LogLine] = []
    for entry in reversed(game.history[max(0, game.done - _FOLLOW_UPS) : game.done]):
        if lines and entry.before.phase != entry.after.phase:
            break
        if entry.disclosed or _ruled_between_phases(entry.log) or any(line.kind == "event" for line in entry.log):
            # A message has a card of its own.
            return without_empty_phases([line for line in (*_gist(entry.log), *lines) if line.kind != "message"])
        lines[:0] = entry.log
        if entry.after.steps is None or entry.before.phase != entry.after.phase:
            break
    return []


def besides(lines: Sequence[LogLine], space: Space) -> list[LogLine]:
    """Without what happened in this space, which the battle board tells."""
    return without_empty_phases([line for line in lines if line.space != space])


def _gist(lines: Sequence[LogLine]) -> Sequence[LogLine]:
    """A combat from its first roll or reveal, since its sums are in the log. A change of phase is told whole."""
    first = next((index for index, line in enumerate(lines) if line.kind in ("roll", "reveal", "event", "phase")), None)
    return lines if first is None or lines[first].kind == "phase" else lines[first:]


def _ruled_between_phases(lines: Sequence[LogLine]) -> bool:
    """Whether a phase that began did something unasked, such as putting a unit out of supply."""
    return any(earlier.kind == "phase" and line.kind != "phase" for earlier, line in pairwise(lines))


def without_empty_phases(lines: Sequence[LogLine]) -> list[LogLine]:
    following = [*(line.kind for line in lines[1:]), "phase"]
    return [line for line, after in zip(lines, following, strict=False) if line.kind != "phase" or after != "phase"]
