"""A state on its board, with the look-ups that every rule needs."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Self, TypeVar, cast

from efsdesk.board import Space
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.engine.caching.mending import Mender
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State, Value

FREE_PLAY = "free-play"
Layer = Mapping[Space, Value]
_K = TypeVar("_K")
_T = TypeVar("_T")


class Position:
    """Read-only, so whatever is derived from it can be kept. Rulesets subclass it.

    Making one should read nothing of the state: every `per_piece` table would depend on that.
    """

    def __init__(self, scenario: Scenario, state: State) -> None:
        self.scenario = scenario
        self.board = scenario.board
        self.state = state
        self.memo = Memo()
        self.mender = mender_of(scenario)

    def with_state(self, state: State) -> Self:
        return cast(Self, self.scenario.rules.position(self.scenario, state))

    @cached_property
    def pieces(self) -> dict[str, Piece]:
        return self.state.pieces

    @cached_property
    def stacks(self) -> Mapping[Space, list[Piece]]:
        return self.mender.stacks(self.pieces)

    @property
    def free_play(self) -> bool:
        return bool(self.state.tracks.get(FREE_PLAY))

    def at(self, space: Space) -> list[Piece]:
        return self.stacks.get(space, [])

    def in_spaces(self, spaces: Iterable[Space]) -> list[Piece]:
        """The pieces there, in their own order."""
        stacks = self.mender.stacks(self.pieces)
        return self.mender.in_order(piece for space in spaces for piece in stacks.get(space, ()))

    def placed(self, side: str) -> list[Piece]:
        """A side's pieces on the map."""
        return _placed(self, side).pieces

    def boxed(self, box: str, side: str | None = None) -> list[Piece]:
        return [piece for piece in _off_map(self).pieces if piece.box == box and side in (None, piece.side)]

    def on_map(self, ids: Iterable[str]) -> list[Piece]:
        """Those of these pieces that are on the map: an override can lift one at any moment."""
        return [piece for id in ids if (piece := self.pieces.get(id)) and piece.space is not None]

    def layer(self, name: str) -> Layer:
        return self.state.layers.get(name, {})

    def number(self, track: str) -> int:
        value = self.state.tracks.get(track, 0)
        return value if isinstance(value, int) else 0

    def word(self, track: str) -> str:
        return str(self.state.tracks.get(track, ""))

    def forget(self) -> None:
        """What is kept points back here, so it would otherwise wait for the garbage collector."""
        self.memo = Memo()


@per_piece
def _placed(now: Position, piece: Piece, side: str) -> bool:
    return piece.side == side and piece.space is not None


@per_piece
def _off_map(now: Position, piece: Piece) -> bool:
    return piece.space is None


@cached
def mender_of(scenario: Scenario) -> Mender:
    return Mender()


def where(piece: Piece) -> Space:
    """The space of a piece that is known to be on the map."""
    if piece.space is None:
        raise ValueError(f"{piece.id} is off the map")
    return piece.space


def ids_of(pieces: Iterable[Piece]) -> tuple[str, ...]:
    return tuple([piece.id for piece in pieces])


def grouped(things: Iterable[_T], key: Callable[[_T], _K]) -> dict[_K, list[_T]]:
    """The groups, and the things in each, keep the order in which they were given."""
    groups: dict[_K, list[_T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups
