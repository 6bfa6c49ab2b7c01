"""From the path of a mouse to hexes and hexsides.

A fast hand leaves no gaps, even where it leaves the map, and going back takes back.
"""

import math
from itertools import combinations, pairwise

from efsdesk.board import HEX_SIZE, Border, HexGrid, Point, Space

# How near the mouse must come to a centre or a corner to take it, so that a shaky hand draws no spurs.
_CENTRE_REACH, _CORNER_REACH = 0.44 * HEX_SIZE, 0.24 * HEX_SIZE


def line(grid: HexGrid, start: Space, end: Space) -> list[Space]:
    """The straightest chain of hexes, both ends included. It may cross absent hexes."""
    grid = grid.whole
    (x, y), goal, steps = grid.centre(start), grid.centre(end), grid.distance(start, end)
    chain = [start]
    for step in range(1, steps + 1):
        aim = x + (goal[0] - x) * step / steps, y + (goal[1] - y) * step / steps
        nearer = [near for near in grid.neighbours(chain[-1]) if grid.distance(near, end) == steps - step]
        chain.append(min(nearer, key=lambda near: round(math.dist(grid.centre(near), aim), 3)))
    return chain


def nearest_space(grid: HexGrid, point: Point) -> Space:
    """The hex under a point, or the nearest if it is off the map."""
    if (under := grid.space_at(*point)) is not None:
        return under
    x, y = (max(0, min(at, length - 1)) for at, length in zip(point, grid.size, strict=True))
    near = grid.spaces_in(x - HEX_SIZE, y - HEX_SIZE, x + HEX_SIZE, y + HEX_SIZE)
    return min(near or grid.spaces, key=lambda space: math.dist(grid.centre(space), (x, y)))


def nearest_side(grid: HexGrid, point: Point) -> Border | None:
    """The hex under a point, and its neighbour across the nearest hexside."""
    space = grid.space_at(*point)
    if space is None or not grid.neighbours(space):
        return None
    return space, min(grid.neighbours(space), key=lambda near: math.dist(grid.centre(near), point))


def distance_to(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = max(0, min(1, ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy)))
    return math.dist(point, (start[0] + share * dx, start[1] + share * dy))


class CentreTrace:
    """A road's course, from centre to centre."""

    def __init__(self, grid: HexGrid, point: Point) -> None:
        self._grid = grid
        self._chain: list[Space] = []
        self.extend(point, final=True)

    def extend(self, point: Point, final: bool = False) -> None:
        grid, chain = self._grid, self._chain
        space, final = nearest_space(grid, point), final or grid.space_at(*point) is None
        if not (final or math.dist(grid.centre(space), point) < _CENTRE_REACH):
            return
        for step in line(grid, chain[-1], space)[1:] if chain else [space]:
            if step in chain[-2:-1]:
                chain.pop()
            else:
                chain.append(step)

    def pairs(self) -> list[Border]:
        return [pair for pair in pairwise(self._chain) if self._grid.absent.isdisjoint(pair)]


class SideTrace:
    """A river's course, from corner to corner. A click is the one nearest hexside.

    Each pair names first the hex on the side of the line where the stroke began.
    """

    def __init__(self, grid: HexGrid, point: Point) -> None:
        self._grid, self._start = grid, point
        self._corners: list[Point] = []
        self._sides: list[Border] = []
        self._moved = False
        self.extend(point, final=True)

    def extend(self, point: Point, final: bool = False) -> None:
        grid, corners = self._grid, self._corners
        self._moved |= math.dist(point, self._start) > _CORNER_REACH
        space, final = nearest_space(grid, point), final or grid.space_at(*point) is None
        goal = min(grid.outline(space), key=lambda corner: math.dist(corner, point))
        if not corners:
            corners.append(goal)
        while self._moved and (final or math.dist(goal, point) < _CORNER_REACH):
            ways = [way for way in self._ways(corners[-1]) if math.dist(way[0], goal) < math.dist(corners[-1], goal)]
            if not ways:
                break
            corner, side = min(ways, key=lambda way: math.dist(way[0], goal))
            if len(corners) > 1 and math.dist(corner, corners[-2]) < 1:
                corners.pop()
                self._sides.pop()
            else:
                corners.append(corner)
                self._sides.append(side)

    def pairs(self) -> list[Border]:
        if not self._sides:
            clicked = None if self._moved else nearest_side(self._grid, self._start)
            return [clicked] if clicked else []
        left, right = (math.dist(self._grid.centre(space), self._start) for space in self._sides[0])
        return list(self._sides) if left <= right else [(b, a) for a, b in self._sides]

    def _ways(self, corner: Point) -> list[tuple[Point, Border]]:
        """The next corners, each with the hexes to the left and right of the way there."""
        grid, (x, y) = self._grid, corner
        near = grid.spaces_in(x - 1, y - 1, x + 1, y + 1)
        ways = []
        for a, b in combinations([s for s in near if math.dist(grid.centre(s), corner) < 0.6 * HEX_SIZE], 2):
            far = max(grid.edge(a, b), key=lambda end: math.dist(end, corner))
            ax, ay = grid.centre(a)
            on_left = (far[0] - x) * (ay - y) - (far[1] - y) * (ax - x) < 0
            ways.append((far, (a, b) if on_left else (b, a)))
        return ways
