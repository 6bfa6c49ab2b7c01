"""A position of a hex game for two sides: what the kit asks of every game, and answers for it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress
from typing import Protocol, cast

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import Position
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap
from efsdesk.rules.hexwar.words import in_a_row

OWNER = "owner"
"""The layer of hexes that have changed hands."""


class HexPosition(Position):
    """A game gives its `sides` and `terrain`, and answers `zoc`. It may answer `name` and `fights` in its own way."""

    sides: tuple[str, str]

    def __init__(self, scenario: Scenario, state: State, terrain: TerrainMap) -> None:
        super().__init__(scenario, state)
        self.grid = scenario.board.grid
        self.terrain = terrain
        self.listed_owners, self.default_owner = _listed_owners(scenario)

    def foe(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first

    # Counters

    def name(self, piece: Piece) -> str:
        return self.state.units[piece.id].name or piece.id

    def names(self, pieces: Iterable[Piece]) -> str:
        return in_a_row(map(self.name, pieces))

    def does(self, pieces: Sequence[Piece], singular: str, plural: str) -> str:
        """Their names, and the form of a verb that agrees with them."""
        return f"{self.names(pieces)} {plural if len(pieces) > 1 else singular}"

    def fights(self, piece: Piece) -> bool:
        """Whether it is a combat unit, which holds its hex against the enemy."""
        return True

    def troops(self, space: Space, side: str) -> list[Piece]:
        """A side's combat units in a hex."""
        return [piece for piece in self.at(space) if piece.side == side and self.fights(piece)]

    def stands(self, side: str) -> Mapping[Space, bool]:
        """The hexes that hold this side's pieces, and whether one of them is a combat unit."""
        return _fighting(self, side).by_space(_any_fights)

    @cached
    def held(self, side: str) -> frozenset[Space]:
        """The hexes that hold a combat unit of this side."""
        return _held(self.scenario, side, stands=self.stands(side))

    # Hexes

    def zoc(self, side: str) -> Mapping[Space, Collection[Space]]:
        """Each hex in this side's ZOC, and the hexes from which it is controlled."""
        return {}

    def listed_owner(self, space: Space) -> str | None:
        """Its owner in the set-up."""
        return self.listed_owners.get(space, self.default_owner)

    def owner(self, space: Space) -> str | None:
        taken = self.layer(OWNER).get(space)
        return str(taken) if taken else self.listed_owners.get(space, self.default_owner)

    def at_sea(self, space: Space) -> bool:
        return Quality.WATER in self.terrain.at(space)


class _Start(Protocol):
    owner: Mapping[str, Sequence[Space]]
    default_owner: str | None


class _Setup(Protocol):
    start: _Start


@cached
def _listed_owners(scenario: Scenario) -> tuple[Mapping[Space, str], str | None]:
    start = cast(_Setup, scenario.setup).start
    return {space: side for side in sorted(start.owner) for space in start.owner[side]}, start.default_owner


@per_piece
def _fighting(now: HexPosition, piece: Piece, side: str) -> tuple[bool] | None:
    """In a tuple, since a table leaves out answers that are false."""
    return (now.fights(piece),) if piece.side == side else None


def _any_fights(answers: list[tuple[bool]]) -> bool:
    return (True,) in answers


@cached
def _held(scenario: Scenario, side: str, *, stands: Mapping[Space, bool]) -> frozenset[Space]:
    return frozenset(compress(stands, stands.values()))
