"""From a set-up to a game's first position, and back."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.draft import Draft
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.ownership import taken_by
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.setup import HexSetup, HexStart, HexUnit
from efsdesk.rules.hexwar.terms import ARRIVING, ELIMINATED, LATER, OWNER, SET_UP

_U = TypeVar("_U", bound=HexUnit)
_Start = TypeVar("_Start", bound=HexStart)


def lay_out(play: Draft[H], units: Sequence[HexUnit]) -> None:
    play.change(turn=play.now.setup.start.turn)
    place_units(play, units)
    take_starting_hexes(play)


def place_units(play: Draft[H], units: Sequence[HexUnit]) -> None:
    play.define(*units)
    play.put(*(_starting_piece(unit, play.state.turn) for unit in units))


def take_starting_hexes(play: Draft[H]) -> None:
    """A side owns the land on which its combat units start."""
    now = play.now
    for side in now.sides:
        play.paint(OWNER, taken_by(now, side, sorted(now.held(side))))


def add_unit(play: Draft[H], unit: HexUnit) -> None:
    """A new counter waits off the map; one that is already in the game keeps its place."""
    play.define(unit)
    if known := play.state.pieces.get(unit.id):
        steps = play.scenario.rules.steps(play.now, unit.id)
        play.update(unit.id, side=unit.side, losses=min(known.losses, steps - 1))
    else:
        play.put(_starting_piece(replace(unit, hex=None, sets_up=()), play.state.turn))


def listed(now: HexPosition, layer: str, value: str = "") -> tuple[Space, ...]:
    """The hexes of a layer, or those in which it has one value."""
    return tuple(sorted(space for space, held in now.layer(layer).items() if value in ("", held)))


def start_here(now: HexPosition, start: _Start, **keys: object) -> _Start:
    """This start with the position's turn and ownership, and with these other keys."""
    known, owner = sorted({*now.layer(OWNER), *now.listed_owners}), {}
    for side in now.sides:
        owned = tuple(space for space in known if now.owner(space) == side)
        if owned and side != now.default_owner:
            owner[side] = owned
    return replace(start, turn=now.state.turn, owner=owner, default_owner=now.default_owner, **keys)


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


def as_setup(now: HexPosition) -> HexSetup:
    start = start_here(now, now.setup.start, phase=now.state.phase or None)
    return replace(now.setup, start=start, units=tuple(as_unit(now.unit(p), p) for p in now.pieces.values()))


def _starting_piece(unit: HexUnit, turn: int) -> Piece:
    box = "" if unit.hex is not None else _first_box(unit, turn)
    return Piece(unit.id, unit.side, unit.hex, box, losses=unit.starting_losses).marked(*unit.starting_marks)


def _first_box(unit: HexUnit, turn: int) -> str:
    if unit.box:
        return unit.box
    if unit.sets_up:
        return SET_UP
    return LATER if (unit.arrives or 0) > turn else ARRIVING
