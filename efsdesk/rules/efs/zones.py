"""How far a zone of control reaches (ZOC-1 to ZOC-3)."""

from collections.abc import Container

from efsdesk.board import Space
from efsdesk.rules.efs.sky import Sky, weather_in
from efsdesk.rules.efs.terms import MUD, SNOW
from efsdesk.rules.hexwar import zones
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap


class Zones(zones.Zones[bool]):
    """Under one sky. A post says whether only wheeled units exert a ZOC from its hex."""

    def __init__(self, terrain: TerrainMap, sky: Sky) -> None:
        super().__init__(self.reached)
        self._terrain, self._sky = terrain, sky
        self._any_mud = bool(sky.where(lambda spell: spell.weather == MUD or spell.lingering_mud))
        self._barriers = terrain.hexes(Quality.BLOCKS_ZOC)
        self._banks_and_barriers = self._barriers.union(*terrain.hexsides(Quality.BLOCKS_ZOC))

    def limit(self, space: Space, near: Space, wheeled: bool) -> str:
        """The clause, if any, that keeps a ZOC from reaching the next hex."""
        there, hexside = self._terrain.at(near), self._terrain.between(space, near)
        weather = weather_in(near, self._sky, self._terrain)
        if Quality.BLOCKS_ZOC in there or hexside.has_unfrozen(Quality.BLOCKS_ZOC, weather == SNOW):
            return "ZOC-2"
        bogged = wheeled and weather == MUD
        return "ZOC-3" if bogged and not (Quality.SETTLEMENT in there or self._terrain.along(space, near)) else ""

    def reached(self, space: Space, wheeled: bool) -> list[Space]:
        around = self._terrain.board.grid.neighbours(space)
        if wheeled and self._any_mud:
            doubtful: Container[Space] = around
        else:
            # Most of a front is clear of what ZOC-2 concerns, and needs no look at each step.
            doubtful = self._banks_and_barriers if space in self._banks_and_barriers else self._barriers
        return [near for near in around if near not in doubtful or not self.limit(space, near, wheeled)]
