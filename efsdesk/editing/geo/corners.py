"""The graph that rivers run on: hex corners, joined by hexsides."""

from collections.abc import Iterator, Mapping

import numpy as np
import shapely

from efsdesk.board import HEX_SIZE, Border, HexGrid, Point, Space, link
from efsdesk.editing.geo.frame import Frame

Corner = frozenset[Space]
"""The three hexes that meet there."""


def hexside(a: Corner, b: Corner) -> Border:
    return link(*(a & b))


def ends(grid: HexGrid, side: Border) -> list[Corner]:
    """A hexside's corners: two, or one at the rim of the grid."""
    a, b = side
    return [frozenset((a, b, third)) for third in grid.neighbours(a) if third in grid.neighbours(b)]


def onward(grid: HexGrid, corner: Corner) -> Iterator[Corner]:
    a, b, c = sorted(corner)
    for side in ((a, b), (a, c), (b, c)):
        yield from (other for other in ends(grid, side) if other != corner)


def position(grid: HexGrid, corner: Corner) -> Point:
    xs, ys = zip(*map(grid.centre, sorted(corner)), strict=True)
    return sum(xs) / 3, sum(ys) / 3


class Banks:
    """Tells the hexes on one bank of a line from those on the other.

    One point stands for each hex: its town if it has one, else its centre. A river belongs on the
    hexside between two hexes when it passes between their points, so a town keeps its true bank.
    """

    def __init__(self, frame: Frame, towns: Mapping[Space, shapely.Point]) -> None:
        self.frame = frame
        self.points = frame.centres.copy()
        for space, town in towns.items():
            self.points[space] = town.x, town.y
        # A line drawn exactly through a point would belong to neither side of it.
        self.points += (1.3e-4, 0.7e-4)
        self._tree = shapely.STRtree(np.asarray(shapely.points(frame.centres)))

    def hexes_near(self, line: shapely.LineString, within: float) -> list[Space]:
        near: list[Space] = self._tree.query(line, "dwithin", within).tolist()
        return sorted(near)

    def parted_by(self, line: shapely.LineString) -> set[Border]:
        """The hexsides whose two hexes lie on opposite banks."""
        near = set(self.hexes_near(line, 1.7 * HEX_SIZE))
        sides = [(a, b) for a in near for b in self.frame.grid.neighbours(a) if a < b and b in near]
        course = shapely.get_coordinates(line)
        reaches = shapely.STRtree(np.asarray(shapely.linestrings(np.stack([course[:-1], course[1:]], axis=1))))
        crossed = reaches.query(shapely.linestrings(self.points[np.array(sides)]), "intersects")[0]
        return {sides[index] for index in np.flatnonzero(np.bincount(crossed) % 2)}

    def corner_at(self, point: Point) -> Corner:
        """The corner whose three hexes' points surround this one."""
        grid, here = self.frame.grid, shapely.Point(point)
        space = self.frame.space_at(point)
        corners = [c for near in grid.neighbours(space) for c in ends(grid, (space, near))]
        return min(corners, key=lambda c: shapely.Polygon(self.points[sorted(c)]).distance(here))
