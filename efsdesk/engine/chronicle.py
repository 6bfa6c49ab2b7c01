"""A history retold from its public log: where its turns and phases begin, its combats, moves and losses."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.draft import LogLine
from efsdesk.engine.history import Entry
from efsdesk.engine.state import Piece

Span = Literal["action", "phase", "turn"]

# A counter also leaves the map when it is spent or withdrawn, which is no loss.
_BOXES_OF_THE_LOST = ("eliminated", "cadre", "destroyed", "lost")


class Combat(Struct):
    """The dice thrown for one space in one phase, with what led to them and what came of them."""

    turn: int
    phase: str
    space: Space
    lines: list[LogLine] = []


def starts(history: Sequence[Entry], span: Span) -> list[int]:
    """The counts of actions played at which each span begins, and the end of the history."""

    def begins(entry: Entry) -> bool:
        new_phase = span == "phase" and entry.before.phase != entry.after.phase
        return span == "action" or new_phase or entry.before.turn != entry.after.turn

    found = {done for done, entry in enumerate(history, 1) if begins(entry)}
    if span == "action":
        found -= {done for done, entry in enumerate(history) if entry.joined}
    return sorted({0, *found, len(history)})


def combats(history: Sequence[Entry]) -> list[Combat]:
    """Those of the phase in which an action was taken. Rolls made unasked as a phase begins are no combats."""
    found: dict[tuple[int, str, Space], Combat] = {}
    current: Combat | None = None
    for entry in history:
        lines = list(_before_the_next_phase(entry))
        places = [line.space for line in lines if line.kind == "roll" and line.space is not None]
        if current and entry.action.kind == "retreat":
            # A roll on the way back belongs to the combat that caused it.
            places = []
        elif not places and not _follows_up(entry):
            current = None
        for index, line in enumerate(lines):
            space = line.space if line.space in places else None
            if space is None and places and index == 0:
                space = places[0]
            if space is not None:
                key = entry.before.turn, entry.before.phase, space
                current = found.setdefault(key, Combat(*key))
            if current:
                current.lines.append(line)
        if len(lines) < len(entry.log):
            current = None
    return list(found.values())


def routes(entry: Entry) -> dict[str, tuple[Space, ...]]:
    """The spaces that each piece passed through, from where it stood to where it stands."""
    found = {}
    for id, after in entry.after.pieces.items():
        before = entry.before.pieces.get(id)
        if not (before and after) or before.space is None or after.space is None or after.space == before.space:
            continue
        trail = after.trail[len(before.trail) :] if after.trail[-1:] == (after.space,) else ()
        between = (space for space in trail if space != after.space)
        found[id] = tuple(dict.fromkeys((before.space, *between, after.space)))
    return found


class Loss(NamedTuple):
    piece: Piece
    gone: bool
    action: int


def losses_in(history: Sequence[Entry], span: range) -> Iterator[Loss]:
    for action in span:
        entry = history[action]
        for id, after in entry.after.pieces.items():
            before = entry.before.pieces.get(id)
            if before and after and before.box not in _BOXES_OF_THE_LOST:
                gone = after.box in _BOXES_OF_THE_LOST
                if gone or (after.space is not None and before.space is not None and after.losses > before.losses):
                    yield Loss(before, gone, action)


def _before_the_next_phase(entry: Entry) -> Iterator[LogLine]:
    for line in entry.log:
        if line.kind == "phase":
            return
        yield line


def _follows_up(entry: Entry) -> bool:
    """Whether it answered a passing question, such as a loss or a retreat, and opened no new matter."""
    before, after = entry.before.steps, entry.after.steps
    if before is None or after is None:
        return entry.action.kind != "move"
    return len(after) <= len(before) or entry.before.phase != entry.after.phase
