"""Who owns each hex: as the set-up has it, unless it has since been taken."""

from collections.abc import Mapping
from typing import Protocol, cast

from efsdesk.board import Space
from efsdesk.board.bits import Bits, bits_of
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import Layer, Position
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.hexwar.ground import by_space
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap

OWNER = "owner"
"""The layer of the hexes that have been taken, and by whom."""


class _Start(Protocol):
    owner: Mapping[str, tuple[Space, ...]]
    default_owner: str | None


class _Setup(Protocol):
    start: _Start


class FirstOwners:
    """What `[start]` says."""

    def __init__(self, start: _Start) -> None:
        self.listed = by_space(start.owner)
        self.default = start.default_owner

    def of(self, space: Space) -> str | None:
        return self.listed.get(space, self.default)


@cached
def first_owners(scenario: Scenario) -> FirstOwners:
    return FirstOwners(cast(_Setup, scenario.setup).start)


def owner(now: Position, space: Space) -> str | None:
    taken = now.layer(OWNER).get(space)
    return str(taken) if taken else first_owners(now.scenario).of(space)


def territory(now: Position, side: str) -> Bits:
    """The hexes that a side owns. For the default owner that includes the sea, and every bit beyond the map."""
    return _territory(now.scenario, side, taken=now.layer(OWNER))


@cached
def _territory(scenario: Scenario, side: str, *, taken: Layer) -> Bits:
    return _first_territory(scenario, side) & ~bits_of(taken) | _owned(taken, side)


@cached
def _first_territory(scenario: Scenario, side: str) -> Bits:
    first = first_owners(scenario)
    unlisted = ~bits_of(first.listed) if first.default == side else 0
    return _owned(first.listed, side) | unlisted


@cached
def land_of(scenario: Scenario, terrain: TerrainMap) -> Bits:
    """The hexes that can be taken."""
    grid = scenario.board.grid
    return ((1 << grid.count) - 1) & ~bits_of(grid.absent) & ~bits_of(terrain.hexes(Quality.WATER))


def _owned(owners: Layer, side: str) -> Bits:
    return bits_of(space for space, holder in owners.items() if holder == side)
