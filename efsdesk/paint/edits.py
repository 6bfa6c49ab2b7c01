"""What differs between two boards of one shape, and how far that shows."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE, Board, Name, Space
from efsdesk.paint.pens import square
from efsdesk.paint.theme import Theme

_Item = TypeVar("_Item")

# Sides of the squares that are redrawn: round new terrain, round a hex that it joins, and round a line's hexes.
_TERRAIN, _JOINED, _LINE = 2.7 * HEX_SIZE, 2 * HEX_SIZE, 4.6 * HEX_SIZE


class Edit:
    """`terrain`, `borders` and `routes` hold, by kind, what has come or gone."""

    def __init__(self, old: Board, new: Board, theme: Theme) -> None:
        self.old, self.new, self._theme = old, new, theme
        self.terrain = _differences(old.terrain, new.terrain)
        self.borders = _differences(old.borders, new.borders)
        self.routes = _differences(old.routes, new.routes)

    @property
    def size(self) -> int:
        return sum(len(items) for layer in (self.terrain, self.borders, self.routes) for items in layer.values())

    @cached_property
    def names(self) -> set[Name]:
        """Those that have come or gone."""
        if self.old.names is self.new.names:
            return set()
        # Hashing a name is slow, and an edit keeps most of the objects.
        old, new = (dict(zip(map(id, names), names, strict=True)) for names in (self.old.names, self.new.names))
        gone, come = {old[key] for key in old.keys() - new.keys()}, {new[key] for key in new.keys() - old.keys()}
        return gone ^ come

    @cached_property
    def lined(self) -> set[Space]:
        """The hexes of the borders and routes."""
        return {s for layer in (self.borders, self.routes) for pairs in layer.values() for pair in pairs for s in pair}

    @cached_property
    def named(self) -> set[Space]:
        """The hexes whose names have changed, or may have changed in rank."""
        ranked = (spaces for kind, spaces in self.terrain.items() if self._theme.terrain(kind).rank)
        return {name.space for name in self.names}.union(*ranked)

    @cached_property
    def steering(self) -> set[Space]:
        """The hexes near which lines may run otherwise. A river runs on into water, and a road through a town."""
        kinds = [kind for kind in self.terrain if (style := self._theme.terrain(kind)).water or style.buildings]
        return self.lined.union(*(self.terrain[kind] for kind in kinds))

    def dirty(self) -> list[QRectF]:
        """Where the map may look different, but for its lettering."""
        grid = self.new.grid
        rects = {space: square(grid.centre(space), _LINE) for space in self.steering}
        for kind, spaces in self.terrain.items():
            covered = self.new.terrain.get(kind, frozenset())
            for space in spaces:
                # Terrain at an edge also runs out over hexes that are not on the map.
                rect = square(grid.centre(space), _LINE if grid.on_edge(space) else _TERRAIN)
                for near in covered.intersection(grid.neighbours(space)):
                    rect |= square(grid.centre(near), _JOINED)
                rects[space] = rect | rects.get(space, rect)
        return [rects[space] for space in sorted(rects)]


def _differences(old: Mapping[str, frozenset[_Item]], new: Mapping[str, frozenset[_Item]]) -> dict[str, set[_Item]]:
    found = {}
    for kind in sorted(old.keys() | new.keys()):
        fewer, more = sorted((old.get(kind, frozenset()), new.get(kind, frozenset())), key=len)
        if fewer is not more and (items := set(more - fewer)):
            # Most edits only add or only remove, and then one pass over a large set is enough.
            found[kind] = items if len(fewer) + len(items) == len(more) else items | (fewer - more)
    return found
