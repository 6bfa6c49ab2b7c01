"""The ground of a hex battlefield as one side sees it: what a step costs, how far things are, and where cover is."""

from collections.abc import Hashable
from functools import cached_property

from efsdesk.board import Border, Space
from efsdesk.board.kinds import BARRED
from efsdesk.board.search import flood
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.engine.scenario import Scenario
from efsdesk.opponent.hex.distances import Distances, Legs
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.terrain import Quality

_SIGHT = 40


class Survey:
    """Costs are in rough half MPs. The answers here judge the ground by its qualities alone."""

    def __init__(self, now: HexPosition, side: str) -> None:
        self.now, self.grid, self.side, self.enemy = now, now.grid, side, now.foe(side)
        self.memo = Memo()

    def step(self, a: Space, b: Space, side: str) -> int | None:
        """What a step costs a typical unit, or None if none can take it."""
        terrain = self.now.terrain
        ground, hexside = terrain.at(b), terrain.between(a, b)
        if Quality.WATER in ground or Quality.WATER in hexside:
            return None
        if Quality.ROAD in terrain.along(a, b):
            return 1
        kinds = [kind for kind in (*ground.kinds, *hexside.kinds) if kind is not terrain.clear]
        return None if any(BARRED in kind.cost.values() for kind in kinds) else 2 + 2 * len(kinds)

    def conditions(self) -> Hashable:
        """All of the state that `step` depends on, but for the `bridges`."""
        return None

    def bridges(self, side: str) -> frozenset[Border]:
        """Those that may be elsewhere in the next phase."""
        return frozenset()

    def shelter(self, space: Space) -> float:
        """About the DRM that the hex gives against the enemy where he is now."""
        ground = self.now.terrain.at(space)
        return 2 if Quality.CITY in ground else sum(kind is not self.now.terrain.clear for kind in ground.kinds)

    def away(self, space: Space) -> int:
        """Hexes to the nearest enemy."""
        return self._hexes_away.get(space, _SIGHT + 1)

    @cached_property
    def _hexes_away(self) -> dict[Space, int]:
        return flood(sorted(self.now.held(self.enemy)), self.grid.neighbours, _SIGHT).costs

    def fronts(self, space: Space) -> list[Space]:
        """The neighbours from which the enemy would come."""
        return [near for near in self.grid.neighbours(space) if self.away(near) < self.away(space)]

    @cached
    def distances(self, side: str) -> Distances:
        """The whole map is priced once, and after that only the banks of the bridges."""
        scenario, conditions, bridges = self.now.scenario, self.conditions(), self.bridges(side)
        latest = _latest_distances(scenario, type(self), side, conditions=(conditions, bridges))
        if not latest:
            known = _known_legs(scenario, type(self), side, conditions=conditions)
            banks = {bank: self._legs(bank, side) for bridge in bridges for bank in bridge}
            known |= {at: self._legs(at, side) for at in self.grid.spaces if at not in known and at not in banks}
            latest.append(Distances(self.grid.count, known | banks))
        return latest[0]

    def _legs(self, space: Space, side: str) -> Legs:
        return [(near, cost) for near in self.grid.neighbours(space) if (cost := self.step(space, near, side))]


@cached
def _known_legs(scenario: Scenario, kind: type[Survey], side: str, *, conditions: Hashable) -> dict[Space, Legs]:
    return {}


@cached
def _latest_distances(scenario: Scenario, kind: type[Survey], side: str, *, conditions: Hashable) -> list[Distances]:
    return []
