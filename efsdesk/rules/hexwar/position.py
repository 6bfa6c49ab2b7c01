"""A position of a hex game for two sides: what the kit asks of every game, and answers for it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import TypeVar, cast

from efsdesk.board import Space
from efsdesk.board.kinds import house_kinds
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import Position
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.engine.steps import Decision
from efsdesk.engine.wording import in_a_row
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.hexwar.setup import HexSetup, HexUnit
from efsdesk.rules.hexwar.terms import OWNER
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap
from efsdesk.rules.hexwar.victory_terms import SideT


class ActingFreely(Decision["HexPosition"], frozen=True, kw_only=True):
    """The decision in which a side does what it likes, until it ends the phase."""


class HexPosition(Position):
    """A game gives its `sides` and answers `zoc`. It may have its own `terrain`, and answer `name` and `fights`."""

    sides: tuple[str, str]

    def __init__(self, scenario: Scenario, state: State, terrain: TerrainMap | None = None) -> None:
        super().__init__(scenario, state)
        self.grid = scenario.board.grid
        self.printed_terrain = terrain or house_terrain(scenario)
        self.setup = cast(HexSetup, scenario.setup)
        self.listed_owners = _listed_owners(scenario)
        self.default_owner: str | None = self.setup.start.default_owner

    @cached_property
    def terrain(self) -> TerrainMap:
        """As play has changed it."""
        return self.printed_terrain

    def foe(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first

    @property
    def phase_kind(self) -> str:
        """What both sides' phases have in common: "movement" of "axis-movement"."""
        return self.state.phase.rpartition("-")[2]

    @property
    def step(self) -> object:
        """The pending decision, or None when the game is over."""
        return self.state.steps[-1] if self.state.steps else None

    @cached
    def acting(self, side: str, *kinds: str) -> bool:
        """Whether the game is waiting for this side to act freely in a phase of one of these kinds."""
        step = self.step
        return isinstance(step, ActingFreely) and step.side == side and self.phase_kind in kinds

    # Counters

    def unit(self, piece: Piece) -> HexUnit:
        return cast(HexUnit, self.state.units[piece.id])

    def name(self, piece: Piece) -> str:
        return self.state.units[piece.id].name or piece.id

    def names(self, pieces: Iterable[Piece]) -> str:
        return in_a_row(map(self.name, pieces))

    def does(self, pieces: Sequence[Piece], singular: str, plural: str) -> str:
        """Their names, and the form of a verb that agrees with them."""
        return f"{self.names(pieces)} {plural if len(pieces) > 1 else singular}"

    def nation(self, piece: Piece) -> str:
        """A game may have a nation for units whose record gives none."""
        return self.unit(piece).nationality or ""

    def lies_anywhere(self, piece: Piece) -> bool:
        """Whether it may start at sea, or in a hex with the enemy."""
        return False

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

    def listed_sources(self, side: str) -> tuple[Space, ...]:
        """A side's supply sources in the set-up."""
        return _listed_sources(self.scenario, side)

    def at_sea(self, space: Space) -> bool:
        return Quality.WATER in self.terrain.at(space)


H = TypeVar("H", bound=HexPosition)


def by_space(lists: Mapping[SideT, tuple[Space, ...]]) -> dict[Space, str]:
    """A set-up's lists of hexes for each side, as the side for each hex."""
    return {space: side for side in sorted(lists) for space in lists[side]}


@cached
def house_terrain(scenario: Scenario) -> TerrainMap:
    """By its ruleset's file in resources/terrain, and its own kinds."""
    return TerrainMap(scenario.board, house_kinds(scenario.rules.name).changed(scenario.board.kinds))


@cached
def _listed_owners(scenario: Scenario) -> Mapping[Space, str]:
    return by_space(cast(HexSetup, scenario.setup).start.owner)


@cached
def _listed_sources(scenario: Scenario, side: str) -> tuple[Space, ...]:
    return spaces_of(scenario, cast(HexSetup, scenario.setup).supply.get(side, ()))


@per_piece
def _fighting(now: HexPosition, piece: Piece, side: str) -> tuple[bool] | None:
    """In a tuple, since a table leaves out answers that are false."""
    return (now.fights(piece),) if piece.side == side and piece.space is not None else None


def _any_fights(answers: list[tuple[bool]]) -> bool:
    return (True,) in answers


@cached
def _held(scenario: Scenario, side: str, *, stands: Mapping[Space, bool]) -> frozenset[Space]:
    return frozenset(compress(stands, stands.values()))
