"""The weather over each hex: the map's, or that of a zone which has its own (ZONE-4)."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.board.bits import Bits, bits_of
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.record_shapes import Where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.zones import area_of

_Weather = TypeVar("_Weather")


class Region(Struct, frozen=True):
    """The hexes of a zone, in two forms."""

    hexes: frozenset[Space]
    bits: Bits


@cached
def region_of(scenario: Scenario, where: Where | tuple[Where, ...]) -> Region:
    hexes = area_of(scenario, where)
    return Region(hexes, bits_of(hexes))


class Sky(NamedTuple, Generic[_Weather]):
    """Where `zones` overlap, the first counts."""

    main: _Weather
    zones: tuple[tuple[Region, _Weather], ...] = ()

    def over(self, space: Space) -> _Weather:
        for region, weather in self.zones:
            if space in region.hexes:
                return weather
        return self.main

    def where(self, holds: Callable[[_Weather], bool]) -> Bits:
        found = ~0 if holds(self.main) else 0
        for region, weather in reversed(self.zones):
            found = found | region.bits if holds(weather) else found & ~region.bits
        return found
