"""Bringing units into the game, shifting them and taking them out."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.scoring.casualties import count_loss
from efsdesk.engine.state import Piece
from efsdesk.rules.area import terms
from efsdesk.rules.area.setup import AreaUnit, Kind, Power
from efsdesk.rules.area.situation import Play, Situation


def piece_ids(unit: AreaUnit) -> list[str]:
    """The first of an entry's pieces has its id, and the others id#2, id#3 and so on."""
    return [unit.id, *(f"{unit.id}#{number}" for number in range(2, unit.count + 1))]


def entry_of(id: str) -> str:
    return id.partition("#")[0]


def enlist(play: Play, units: Iterable[AreaUnit]) -> None:
    """Put units of known types and powers where they say, or else among those bought."""
    facts, printed, pieces = play.now.facts, [], []
    for unit in units:
        power, row = facts.power_of(unit), facts.type_of(unit)
        assert power
        assert row
        facing = unit.facing if row.kind == "mine" and unit.hex is not None else None
        for id in piece_ids(unit):
            printed.append(replace(unit, id=id, count=1, power=power.id, side=power.side, type=row.id))
            pieces.append(Piece(id, power.side, unit.hex, terms.BOUGHT if unit.hex is None else "", facing))
    play.define(*printed)
    play.put(*pieces)


def hand_over(play: Play, pieces: Sequence[Piece], power: Power) -> None:
    if pieces:
        play.define(*(replace(play.now.state.units[piece.id], power=power.id, side=power.side) for piece in pieces))
        play.put(*(replace(piece, side=power.side) for piece in pieces))


def ashore(piece: Piece) -> Piece:
    return piece.unmarked(*(mark for mark in piece.marks if mark.startswith(terms.ABOARD)))


def aboard(piece: Piece, ship: Piece) -> Piece:
    return ashore(piece).marked(terms.ABOARD + ship.id)


def riders(now: Situation, ships: Iterable[Piece]) -> list[Piece]:
    return [piece for ship in ships for piece in now.cargo(ship)]


def advance(play: Play, pieces: Sequence[Piece], to: Space) -> None:
    """Cross one border. Cargo goes with its ship, and spends no move."""
    carried = [replace(piece, space=to) for piece in riders(play.now, pieces)]
    for piece in pieces:
        play.note_passage(piece.id, (to,))
    play.put(*carried, *(replace(piece, space=to, trail=(*trail_so_far(piece), to)) for piece in pieces))


def trail_so_far(piece: Piece) -> tuple[Space, ...]:
    """It ends where the piece is, even if a ship has carried it on from where it boarded."""
    return piece.trail if piece.trail[-1:] == (piece.space,) else (*piece.trail, where(piece))


def destroy(play: Play, pieces: Sequence[Piece]) -> None:
    """Cargo sinks with its ship, except that a defender's fighters are in the air."""
    now = play.now
    sunk = [
        piece
        for piece in riders(now, pieces)
        if piece not in pieces and (now.kind(piece) != "air" or piece.side == now.power.side)
    ]
    if sunk:
        clause = "AA-AIR-3" if now.of_kind(sunk, "air") else "AA-TRN-3"
        play.log(f"Lost with the ship: {now.listed(sunk)}", clause, space=sunk[0].space)
    for piece in (*pieces, *sunk):
        count_loss(play, piece.id, 1, destroyed=True)
    play.put(*(Piece(piece.id, piece.side, box=terms.LOST) for piece in (*pieces, *sunk)))


def stow(rooms: dict[str, int], sizes: Sequence[tuple[str, int]]) -> dict[str, str]:
    """A vessel for each load that fits: the largest loads first, each where the least room is left over."""
    left, stowed = dict(rooms), {}
    for id, size in sorted(sizes, key=lambda load: -load[1]):
        if size and (fitting := [vessel for vessel, room in left.items() if room >= size]):
            stowed[id] = min(fitting, key=left.__getitem__)
            left[stowed[id]] -= size
    return stowed


def second_gun(now: Situation, arriving: Sequence[Piece], space: Space) -> Refusal | None:
    guns = now.of_kind(arriving, "gun")
    if guns and len(guns + now.of_kind(now.at(space), "gun")) > 1:
        return refuse("A territory holds at most one AA gun", "AA-AAG-3")
    return None


def range_refusal(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Refusal | None:
    for piece in pieces:
        if (left := now.moves_left(piece)) < len(path) - 1:
            text = f"That is {len(path) - 1} moves away, and the {now.type(piece).noun} has {left}"
            return refuse(text, range_clause(now.kind(piece)))
    return None


def range_clause(kind: Kind) -> str:
    return {"air": "AA-AIR-1", "mine": "MIN-1"}.get(kind, "AA-MOV-1")
