"""Zones of control (ZOC-1 to ZOC-3)."""

from collections import defaultdict
from collections.abc import Mapping

from efsdesk.board import Space
from efsdesk.rules.efs.terms import MUD, SNOW
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap

Posts = Mapping[Space, bool]
"""The hexes that exert a ZOC, and whether only wheeled units do so there."""


class Zones:
    """One side's ZOC in one weather. It is mended as units move, and never worked out whole again."""

    def __init__(self, terrain: TerrainMap, weather: str, lingering_mud: bool) -> None:
        self._terrain, self._weather, self._lingering_mud = terrain, weather, lingering_mud
        self._posts: Posts = {}
        self._zones: dict[Space, list[Space]] = {}
        self._reach: dict[tuple[Space, bool], list[Space]] = {}

    def around(self, posts: Posts) -> Mapping[Space, list[Space]]:
        """Each hex that is controlled, and the hexes from which it is."""
        if posts is not self._posts:
            zones, changed = self._zones.copy(), self._posts.items() ^ posts.items()
            for post in filter(self._posts.items().__contains__, changed):
                for near in self._controlled(post):
                    if others := [source for source in zones.pop(near) if source != post[0]]:
                        zones[near] = others
            gained = defaultdict(list)
            for post in sorted(filter(posts.items().__contains__, changed)):
                for near in self._controlled(post):
                    gained[near].append(post[0])
            for near, sources in gained.items():
                zones[near] = sorted(zones[near] + sources) if near in zones else sources
            self._posts, self._zones = posts, zones
        return self._zones

    def limit(self, space: Space, near: Space, wheeled: bool) -> str:
        """The clause, if any, that keeps a ZOC from reaching the next hex."""
        there, hexside = self._terrain.at(near), self._terrain.between(space, near)
        if Quality.BLOCKS_ZOC in there or hexside.has_unfrozen(Quality.BLOCKS_ZOC, self._weather == SNOW):
            return "ZOC-2"
        bogged = wheeled and (self._weather == MUD or (self._lingering_mud and Quality.WOODED in there))
        return "ZOC-3" if bogged and not (Quality.SETTLEMENT in there or self._terrain.along(space, near)) else ""

    def _controlled(self, post: tuple[Space, bool]) -> list[Space]:
        if post not in self._reach:
            space, wheeled = post
            around = self._terrain.board.grid.neighbours(space)
            self._reach[post] = [n for n in around if not self.limit(space, n, wheeled)]
        return self._reach[post]
