"""The ground of a hex battlefield as one side sees it: what a step costs, how far things are, and where cover is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import cast

from efsdesk.board import Border, Space
from efsdesk.board.kinds import BARRED
from efsdesk.board.search import flood
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.opponent.hex.distances import Distances, Legs
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.ruleset import HexRuleset
from efsdesk.rules.hexwar.setup import HexSetup, HexUnit
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap

_SIGHT = 40


def rules_of(now: HexPosition) -> HexRuleset[HexPosition, HexUnit, HexSetup]:
    return cast("HexRuleset[HexPosition, HexUnit, HexSetup]", now.scenario.rules)


def greatest(worths: Mapping[Space, float], count: int | None = None) -> list[Space]:
    """The best first, and of equals the lowest hex."""
    return sorted(worths, key=lambda space: (-worths[space], space))[:count]


def has_room(now: HexPosition, space: Space, pieces: Sequence[Piece]) -> bool:
    """For these, beside those of their side who are there, whatever they do next."""
    others = [other for other in now.troops(space, pieces[0].side) if other not in pieces]
    return rules_of(now).referee().has_room(now, space, [*pieces, *others])


@dataclass(frozen=True)
class RoughCosts:
    """In half MPs. It is made from values alone, never from a position, so what is kept for it cannot go stale."""

    terrain: TerrainMap
    bridges: frozenset[Border] = field(default=frozenset(), kw_only=True)
    """Those that may be elsewhere in the next phase."""

    def step(self, a: Space, b: Space) -> int | None:
        """What a step costs a typical unit, or None if none can take it."""
        terrain = self.terrain
        ground, hexside = terrain.at(b), terrain.between(a, b)
        if Quality.WATER in ground or Quality.WATER in hexside:
            return None
        if Quality.ROAD in terrain.along(a, b):
            return 1
        kinds = [kind for kind in (*ground.kinds, *hexside.kinds) if kind is not terrain.clear]
        return None if any(BARRED in kind.cost.values() for kind in kinds) else 2 + 2 * len(kinds)

    def legs(self, spaces: Iterable[Space]) -> dict[Space, Legs]:
        neighbours = self.terrain.board.grid.neighbours
        return {a: [(b, cost) for b in neighbours(a) if (cost := self.step(a, b))] for a in spaces}


class Survey:
    """The answers here judge the ground by its qualities alone."""

    def __init__(self, now: HexPosition, side: str) -> None:
        self.now, self.grid, self.side, self.enemy = now, now.grid, side, now.foe(side)
        self.memo = Memo()

    def rough_costs(self, side: str) -> RoughCosts:
        return RoughCosts(self.now.terrain)

    @cached_property
    def costs(self) -> RoughCosts:
        return self.rough_costs(self.side)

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

    def distances(self, side: str) -> Distances:
        return _distances(self.now.scenario, side, costs=self.rough_costs(side))


@cached
def _distances(scenario: Scenario, side: str, *, costs: RoughCosts) -> Distances:
    """When a bridge moves, only the banks are priced again."""
    unbridged = _whole_map(scenario, side, costs=replace(costs, bridges=frozenset()))
    return Distances(scenario.board.grid.count, costs.legs(chain(*costs.bridges)), unbridged)


@cached
def _whole_map(scenario: Scenario, side: str, *, costs: RoughCosts) -> Distances:
    return Distances(scenario.board.grid.count, costs.legs(scenario.board.grid.spaces))
