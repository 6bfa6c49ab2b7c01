"""All that one side's supply reaches: from its sources by rail, then by road, then overland."""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, reduce
from operator import or_

from msgspec import Struct

from efsdesk.board import HexGrid, Space
from efsdesk.board.bits import Bits, HexSet, Steps, bits_of
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.hexwar.supply.ground import NO_STEPS

RAIL, ROAD, OVERLAND = "rail", "road", "overland"
SupplyRoute = list[tuple[str, list[Space]]]
"""The kind and the hexes of each leg, counted outward from the source."""


class SupplyLeg(Struct, frozen=True):
    """What one part of a line may do: these steps, and so many of them. None is any number."""

    kind: str
    steps: Steps
    limit: int | None


class Lines(Struct, frozen=True):
    """What a game allows a side's lines. A hex is reached if any one of the `overland` legs reaches it.

    A `closed` hex has no supply until a friendly unit stands in it. Let steps lead into it but not out, and the one
    search also tells where a unit would be in supply if it stepped in.
    """

    overland: Sequence[SupplyLeg]
    road: SupplyLeg = SupplyLeg(ROAD, NO_STEPS, 0)
    rails: Steps = NO_STEPS
    closed: Bits = 0


class Spread:
    """All that some steps reach, within `limit` if there is one. `rings[n]` are the hexes n steps from a start."""

    def __init__(self, grid: HexGrid, steps: Steps, starts: Bits, limit: int | None = None) -> None:
        self._grid, self._steps = grid, steps
        self.rings, reached = [starts], starts
        while self.rings[-1] and (limit is None or len(self.rings) <= limit):
            wider = reached | steps.onward(self.rings[-1])
            self.rings.append(wider ^ reached)
            reached = wider
        self.hexes = HexSet(reached)

    def length(self, space: Space) -> int:
        bit = 1 << space
        return next(length for length, ring in enumerate(self.rings) if ring & bit)

    def path(self, space: Space) -> list[Space]:
        """From a start to a hex that is reached."""
        path = [space]
        for ring in reversed(self.rings[: self.length(space)]):
            here = path[-1]
            path.append(min(n for n in self._grid.neighbours(here) if ring >> n & 1 and (n, here) in self._steps))
        return path[::-1]

    def is_same_with(self, steps: Steps) -> bool:
        """Whether they differ from its own only where it does not reach."""
        return steps.out_of(self.hexes.bits) == self._used

    @cached_property
    def _used(self) -> Steps:
        return self._steps.out_of(self.hexes.bits)


class Net:
    """Most moves leave the railways and roads as they were, so their latest searches are kept under `name`."""

    def __init__(self, scenario: Scenario, name: Hashable, sources: Iterable[Space], lines: Lines) -> None:
        self._grid, self.lines = scenario.board.grid, lines
        self.sources = frozenset(sources)
        self.rail = _rail_net(scenario, name, sources=self.sources, rails=lines.rails)
        self.road = _road_net(scenario, name, starts=self.rail.hexes.bits, road=lines.road)

    @cached_property
    def _overland(self) -> list[Spread]:
        return [Spread(self._grid, leg.steps, self.road.hexes.bits, leg.limit) for leg in self.lines.overland]

    @cached_property
    def extent(self) -> HexSet:
        """Where a combat unit would be in supply: `hexes`, and the closed hexes at their fringe."""
        return HexSet(reduce(or_, (spread.hexes.bits for spread in self._overland)))

    @cached_property
    def hexes(self) -> HexSet:
        return HexSet(self.extent.bits & ~self.lines.closed)

    def would_reach(self, space: Space) -> bool:
        """Whether a combat unit there would be in supply."""
        return space in self.extent

    def reaches(self, space: Space) -> bool:
        return space in self.hexes

    def route(self, space: Space) -> SupplyRoute:
        """The legs to a hex that is reached, leaving out those of no length."""
        searches = zip(self.lines.overland, self._overland, strict=True)
        ways = [(leg.kind, spread.path(space)) for leg, spread in searches if space in spread.hexes]
        kind, overland = min(ways, key=lambda way: len(way[1]))
        road = self.road.path(overland[0])
        legs = [(RAIL, self.rail.path(road[0])), (self.lines.road.kind, road), (kind, overland)]
        return [leg for leg in legs if len(leg[1]) > 1]


@cached
def _rail_net(scenario: Scenario, name: Hashable, *, sources: frozenset[Space], rails: Steps) -> Spread:
    recent = _recent_rail_nets(scenario, name, sources=sources)
    net = next((net for net in recent if net.is_same_with(rails)), None)
    if net is None:
        recent.appendleft(net := Spread(scenario.board.grid, rails, bits_of(sources)))
    return net


@cached
def _recent_rail_nets(scenario: Scenario, name: Hashable, *, sources: frozenset[Space]) -> deque[Spread]:
    """A planner goes back and forth among a few."""
    return deque(maxlen=6)


@cached
def _road_net(scenario: Scenario, name: Hashable, *, starts: Bits, road: SupplyLeg) -> Spread:
    return Spread(scenario.board.grid, road.steps, starts, road.limit)
