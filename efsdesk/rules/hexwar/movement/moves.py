"""Judging and noting a move, and a side as it would be before any."""

from collections.abc import Callable, Container, Sequence

from msgspec.structs import replace

from efsdesk.engine.actions import Refusal
from efsdesk.engine.draft import Draft
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.movement.mover import AnyMover
from efsdesk.rules.hexwar.movement.reach import BasicReach
from efsdesk.rules.hexwar.movement.router import Route
from efsdesk.rules.hexwar.position import H
from efsdesk.rules.hexwar.terms import PHASE, SPENT


def one_stack(pieces: Sequence[Piece]) -> bool:
    """Whether they are of one side and in one place, which may be off the map."""
    return len({(piece.space, piece.side) for piece in pieces}) == 1


def move_refusal(
    now: H,
    move: Move,
    modes: Container[str],
    reach: Callable[[H, Sequence[Piece], str], BasicReach[AnyMover] | Refusal],
) -> Refusal | None:
    """A move is legal if each of its waypoints in turn is lit, and then its end."""
    if not move.pieces or move.mode not in modes:
        return Refusal("A move needs units and a hex")
    found = reach(now, [now.pieces[id] for id in move.pieces], move.mode)
    if isinstance(found, Refusal):
        return found
    for space in move.via:
        if space not in found.lit:
            return found.refusal(space)
        if space in found.routers[0].enemies:
            return Refusal(f"A move ends where it overruns, so it cannot go on from {now.board.title(space)}")
        found = found.via([space])
    return None if move.to in found.lit else found.refusal(move.to)


def having_taken(piece: Piece, route: Route) -> Piece:
    """With the route paid for and added to its trail. It has yet to enter the hexes."""
    if route.legs:
        earlier = piece.trail[:-1] if SPENT in piece.notes else ()
        piece = replace(piece, trail=(*earlier, *route.path))
    return piece.noted({SPENT: piece.notes.get(SPENT, 0) + route.cost})


def wipe_trails(play: Draft[H], side: str) -> None:
    play.put(*(replace(piece, trail=()) for piece in play.now.placed(side) if piece.trail))


def rested(now: H, side: str, phase: str, *forgotten: str) -> H:
    """As if this phase began now. The side's pieces also lose the marks and notes whose names begin as `forgotten`."""
    prefixes, fresh = (PHASE, *forgotten), {}
    for piece in now.placed(side):
        if piece.marks or piece.notes:
            marks = tuple(mark for mark in piece.marks if not mark.startswith(prefixes))
            notes = {name: value for name, value in piece.notes.items() if not name.startswith(prefixes)}
            fresh[piece.id] = replace(piece, marks=marks, notes=notes)
    return now.with_state(replace(now.state, phase=phase, pieces=now.pieces | fresh))
