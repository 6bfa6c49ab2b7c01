"""From a set-up to a game's first position, and back."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.draft import Draft
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.ownership import taken_by
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.setup import HexSetup, HexStart, HexUnit
from efsdesk.rules.hexwar.terms import ARRIVING, ELIMINATED, LATER, OWNER, SET_UP

_U = TypeVar("_U", bound=HexUnit)
_Start = TypeVar("_Start", bound=HexStart[Any, Any])


def starting_piece(unit: HexUnit, turn: int) -> Piece:
    if unit.hex is not None:
        return Piece(unit.id, unit.side, unit.hex)
    waiting = LATER if (unit.arrives or 0) > turn else ARRIVING
    if unit.sets_up:
        waiting = SET_UP
    return Piece(unit.id, unit.side, None, unit.box or waiting)


def lay_out(play: Draft[H], units: Sequence[HexUnit]) -> None:
    turn = play.now.setup.start.turn
    play.change(turn=turn)
    play.define(*units)
    play.put(*(starting_piece(unit, turn) for unit in units))
    take_starting_hexes(play)


def take_starting_hexes(play: Draft[H]) -> None:
    """A side owns the land on which its combat units start."""
    now = play.now
    for side in now.sides:
        play.paint(OWNER, taken_by(now, side, sorted(now.held(side))))


def add_unit(play: Draft[H], unit: HexUnit) -> None:
    """A new counter waits off the map; one that is already in the game keeps its place."""
    known = play.state.pieces.get(unit.id)
    play.define(unit)
    play.put(
        replace(known, side=unit.side)
        if known
        else starting_piece(replace(unit, hex=None, sets_up=()), play.state.turn)
    )


def listed(now: HexPosition, layer: str, value: str = "") -> tuple[Space, ...]:
    """The hexes of a layer, or those in which it has one value."""
    return tuple(sorted(space for space, held in now.layer(layer).items() if value in ("", held)))


def with_turn_and_owners(now: HexPosition, start: _Start) -> _Start:
    """This start, with the position's turn and ownership."""
    known = sorted({*now.layer(OWNER), *now.listed_owners})
    owners = {side: tuple(space for space in known if now.owner(space) == side) for side in now.sides}
    owner = {side: spaces for side, spaces in owners.items() if spaces and side != now.default_owner}
    return replace(start, turn=now.state.turn, owner=owner, default_owner=now.default_owner)


def as_unit(unit: _U, piece: Piece) -> _U:
    """The unit, starting where its piece now is."""
    return replace(
        unit,
        hex=piece.space,
        box=ELIMINATED if piece.box == ELIMINATED else None,
        arrives=unit.arrives if piece.box == LATER else None,
        sets_up=unit.sets_up if piece.box == SET_UP else (),
        enters=unit.enters if piece.box in (LATER, ARRIVING) else (),
    )


def as_setup(now: HexPosition) -> HexSetup[str]:
    start = replace(with_turn_and_owners(now, now.setup.start), phase=now.state.phase or None)
    return replace(now.setup, start=start, units=tuple(as_unit(now.unit(p), p) for p in now.pieces.values()))
