"""Zones of control. What they do to a move is `movement.mover.ZocEffects`."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from typing import Generic, TypeVar

from efsdesk.board import Space

_Post = TypeVar("_Post", bound=Hashable)


class Zones(Generic[_Post]):
    """One side's ZOC. It is mended as units move, and never worked out whole again.

    A post is all that matters about the units that exert a ZOC from a hex. `controlled` gives the hexes that they
    reach, and may read nothing that changes.
    """

    def __init__(self, controlled: Callable[[Space, _Post], Iterable[Space]]) -> None:
        self._controlled = cache(lambda space, post: tuple(controlled(space, post)))
        self._posts: Mapping[Space, _Post] = {}
        self._zones: dict[Space, list[Space]] = {}

    def around(self, posts: Mapping[Space, _Post]) -> Mapping[Space, list[Space]]:
        """Each hex that is controlled, and the hexes from which it is."""
        if posts is not self._posts:
            zones, changed = self._zones.copy(), self._posts.items() ^ posts.items()
            for space, post in filter(self._posts.items().__contains__, changed):
                for near in self._controlled(space, post):
                    if others := [source for source in zones.pop(near) if source != space]:
                        zones[near] = others
            gained = defaultdict(list)
            for space, post in sorted(filter(posts.items().__contains__, changed)):
                for near in self._controlled(space, post):
                    gained[near].append(space)
            for near, sources in gained.items():
                zones[near] = sorted(zones[near] + sources) if near in zones else sources
            self._posts, self._zones = posts, zones
        return self._zones
