"""What each side has lost, and what has left the map. A loss still counts after the unit is rebuilt."""

from msgspec import Struct

from efsdesk.engine.draft import Draft, P
from efsdesk.engine.position import Position
from efsdesk.engine.state import Piece

EXITED = "exited"
"""The box of the units that have left the map by an exit."""

_STEPS, _UNITS = "lost-steps/", "lost-units/"


class Loss(Struct, frozen=True):
    """All that one piece has lost: its steps, and the times that it was destroyed."""

    piece: Piece
    steps: int
    units: int


def count_loss(draft: Draft[P], id: str, steps: int, *, destroyed: bool) -> None:
    """A ruleset calls this wherever a unit loses steps, its last included."""
    draft.add(f"{_STEPS}{id}", steps)
    draft.add(f"{_UNITS}{id}", int(destroyed))


def losses(now: Position, side: str) -> list[Loss]:
    ids = sorted(name.removeprefix(_STEPS) for name in now.state.tracks if name.startswith(_STEPS))
    pieces = (now.pieces[id] for id in ids if now.pieces[id].side == side)
    return [Loss(piece, now.number(f"{_STEPS}{piece.id}"), now.number(f"{_UNITS}{piece.id}")) for piece in pieces]


def steps_lost(now: Position, side: str) -> int:
    return sum(loss.steps for loss in losses(now, side))


def units_lost(now: Position, side: str) -> int:
    return sum(loss.units for loss in losses(now, side))


def was_destroyed(now: Position, id: str) -> bool:
    return f"{_UNITS}{id}" in now.state.tracks


def exited(now: Position, side: str | None = None) -> list[Piece]:
    return now.boxed(EXITED, side)
