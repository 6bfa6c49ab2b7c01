"""What differs between two boards of one shape, and how far that shows."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import TypeVar

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE, Board, Border, Name, Space, link
from efsdesk.paint.pens import between, square
from efsdesk.paint.theme import Theme

_Item = TypeVar("_Item")

# Sides of the squares that are redrawn: round new terrain, terrain that joins on to it, and a hex's routes.
_TERRAIN, _JOINED, _ROUTED = 1.7 * HEX_SIZE, 2 * HEX_SIZE, 1.7 * HEX_SIZE
# Round the middle of a hexside: for water, and for works, which stand back from it.
_STREAM, _WORKS = 1.5 * HEX_SIZE, 2.2 * HEX_SIZE
# At an edge, terrain and routes run out over hexes that are not on the map.
_AT_EDGE = 3 * HEX_SIZE
# A coast is eased over several hexsides, and a port's anchor may move to any side of its hex.
_COAST = 4.2 * HEX_SIZE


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
    def banks(self) -> set[Space]:
        """The hexes of the borders."""
        return _ends(self.borders.values())

    @cached_property
    def lined(self) -> set[Space]:
        """The hexes of the borders and routes."""
        return self.banks | _ends(self.routes.values())

    @cached_property
    def named(self) -> set[Space]:
        """The hexes whose names have changed, or may have changed in rank."""
        ranked = (spaces for kind, spaces in self.terrain.items() if self._theme.terrain(kind).rank)
        return {name.space for name in self.names}.union(*ranked)

    @cached_property
    def steering(self) -> set[Space]:
        """The hexes near which routes may look otherwise. They run through a town, and bridge a river."""
        crossings = {link(*pair) for pairs in self.borders.values() for pair in pairs}
        bridged = (crossings & pairs for pairs in self.new.routes.values())
        return self._routed | _ends(bridged)

    @cached_property
    def _routed(self) -> set[Space]:
        """The hexes of the routes and the towns."""
        towns = (spaces for kind, spaces in self.terrain.items() if self._theme.terrain(kind).buildings)
        return _ends(self.routes.values()).union(*towns)

    def joined(self, kind: str, spaces: set[Space]) -> set[Space]:
        """These hexes, and those next to them that hold a kind of terrain."""
        covered = self.new.terrain.get(kind, frozenset())
        return spaces.union(*(covered.intersection(self.new.grid.neighbours(space)) for space in spaces))

    def dirty(self) -> list[QRectF]:
        """Where the map may look different, but for its lettering."""
        grid, rects = self.new.grid, []
        for spaces, side in self._redrawn():
            rects += [square(grid.centre(space), side + _AT_EDGE if grid.on_edge(space) else side) for space in spaces]
        for kind, pairs in self.borders.items():
            for a, b in pairs:
                inland = self._theme.border(kind).shape == "flow" and not (grid.on_edge(a) or grid.on_edge(b))
                rects.append(square(between(grid.centre(a), grid.centre(b)), _STREAM if inland else _WORKS))
        return rects

    def _redrawn(self) -> Iterator[tuple[set[Space], float]]:
        """Hexes, with the side of the square to redraw round each."""
        yield self._rerouted(), _ROUTED
        for kind, spaces in self.terrain.items():
            style = self._theme.terrain(kind)
            yield spaces, _COAST if style.water or style.moored else _TERRAIN
            if style.fill:
                yield self.joined(kind, spaces) - spaces, _JOINED
        for kind, ports in self.new.terrain.items():
            if self._theme.terrain(kind).moored:
                yield self.banks & ports, _COAST

    def _rerouted(self) -> set[Space]:
        """A route bends by where it goes on from the next hex, and by whether that is a town."""
        spaces = self._routed
        links = {link(space, near) for space in spaces for near in self.new.grid.neighbours(space)}
        return spaces | _ends(links & pairs for pairs in self.new.routes.values())


def _ends(kinds: Iterable[Iterable[Border]]) -> set[Space]:
    return {space for pair in chain(*kinds) for space in pair}


def _differences(old: Mapping[str, frozenset[_Item]], new: Mapping[str, frozenset[_Item]]) -> dict[str, set[_Item]]:
    found = {}
    for kind in sorted(old.keys() | new.keys()):
        fewer, more = sorted((old.get(kind, frozenset()), new.get(kind, frozenset())), key=len)
        if fewer is not more and (items := set(more - fewer)):
            # Most edits only add or only remove, and then one pass over a large set is enough.
            found[kind] = items if len(fewer) + len(items) == len(more) else items | (fewer - more)
    return found
