"""From the path of a mouse to hexes and hexsides.

A fast hand leaves no gaps, and going back takes back. The path is followed on hexes that go on past the map's edge,
so a stroke may begin, end or pass there, and marks just the part of its course that is on the map.
"""

import math
from itertools import pairwise

from efsdesk.board import HEX_SIZE, Border, HexGrid, Point, Space
from efsdesk.board.geometry import distance_to

# How near the mouse must come to a centre or a corner to take it, so that a shaky hand draws no spurs.
_CENTRE_REACH, _CORNER_REACH = 0.44 * HEX_SIZE, 0.24 * HEX_SIZE

_Cell = tuple[int, int]
"""A hex in axial coordinates, on the map or off it."""
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class _Plane:
    """A map's hexes, continued without end."""

    def __init__(self, grid: HexGrid) -> None:
        self._grid, whole = grid, grid.whole
        # A line is put on the map again at each move of the mouse.
        self._spaces: dict[_Cell, Space | None] = {}
        x, y = self._origin = whole.centre(0)
        self._spokes = [(corner[0] - x, corner[1] - y) for corner in whole.outline(0)]
        self._u, self._v = ((a[0] + b[0], a[1] + b[1]) for a, b in pairwise(self._spokes[:3]))

    def centre(self, cell: _Cell) -> Point:
        (x, y), (q, r) = self._origin, cell
        return x + q * self._u[0] + r * self._v[0], y + q * self._u[1] + r * self._v[1]

    def corners(self, cell: _Cell) -> list[Point]:
        x, y = self.centre(cell)
        return [(x + dx, y + dy) for dx, dy in self._spokes]

    def cell_at(self, point: Point) -> _Cell:
        (ux, uy), (vx, vy) = self._u, self._v
        x, y, area = point[0] - self._origin[0], point[1] - self._origin[1], ux * vy - uy * vx
        q, r = math.floor((x * vy - y * vx) / area), math.floor((y * ux - x * uy) / area)
        around = ((q, r), (q + 1, r), (q, r + 1), (q + 1, r + 1))
        return min(around, key=lambda cell: math.dist(self.centre(cell), point))

    def space(self, cell: _Cell) -> Space | None:
        if cell not in self._spaces:
            self._spaces[cell] = self._grid.space_at(*self.centre(cell))
        return self._spaces[cell]

    def on_map(self, pairs: list[tuple[_Cell, _Cell]]) -> list[Border]:
        spaces = ((self.space(a), self.space(b)) for a, b in pairs)
        return [(a, b) for a, b in spaces if a is not None and b is not None]

    def line(self, start: _Cell, end: _Cell) -> list[_Cell]:
        """The straightest chain of hexes, both ends included."""
        (x, y), goal, steps = self.centre(start), self.centre(end), _distance(start, end)
        chain = [start]
        for step in range(1, steps + 1):
            aim = x + (goal[0] - x) * step / steps, y + (goal[1] - y) * step / steps
            nearer = [near for near in _neighbours(chain[-1]) if _distance(near, end) == steps - step]
            chain.append(min(nearer, key=lambda near: round(math.dist(self.centre(near), aim), 3)))
        return chain


def _neighbours(cell: _Cell) -> list[_Cell]:
    return [(cell[0] + q, cell[1] + r) for q, r in _STEPS]


def _distance(a: _Cell, b: _Cell) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def nearest_side(grid: HexGrid, point: Point) -> Border | None:
    """The hex under a point, and its neighbour across the nearest hexside."""
    space = grid.space_at(*point)
    if space is None or not grid.neighbours(space):
        return None
    return space, min(grid.neighbours(space), key=lambda near: math.dist(grid.centre(near), point))


class BrushTrace:
    """The hexes that a brush passes over."""

    def __init__(self, grid: HexGrid) -> None:
        self._plane = _Plane(grid)
        self._last: _Cell | None = None

    def sweep(self, point: Point, radius: int) -> list[Space]:
        """Those on the way from the last point to this one."""
        last, here = self._last, self._plane.cell_at(point)
        if here == last:
            return []
        self._last, span = here, range(-radius, radius + 1)
        disc = [(q, r) for q in span for r in span if abs(q + r) <= radius]
        cells = dict.fromkeys((q + dq, r + dr) for q, r in self._plane.line(last or here, here) for dq, dr in disc)
        return [space for space in map(self._plane.space, cells) if space is not None]


class CentreTrace:
    """A road's course, from centre to centre."""

    def __init__(self, grid: HexGrid, point: Point) -> None:
        self._plane = _Plane(grid)
        self._chain = [self._plane.cell_at(point)]

    def extend(self, point: Point, final: bool = False) -> None:
        plane, chain = self._plane, self._chain
        cell = plane.cell_at(point)
        if not (final or plane.space(cell) is None or math.dist(plane.centre(cell), point) < _CENTRE_REACH):
            return
        for step in plane.line(chain[-1], cell)[1:]:
            if step in chain[-2:-1]:
                chain.pop()
            else:
                chain.append(step)

    def pairs(self) -> list[Border]:
        return self._plane.on_map(list(pairwise(self._chain)))


class SideTrace:
    """A river's course, from corner to corner. A click is the one nearest hexside.

    Each pair names first the hex on the side of the line where the stroke began.
    """

    def __init__(self, grid: HexGrid, point: Point) -> None:
        self._grid, self._plane, self._start = grid, _Plane(grid), point
        self._corners = [self._nearest_corner(point)]
        self._sides: list[tuple[_Cell, _Cell]] = []
        self._moved = False

    def extend(self, point: Point, final: bool = False) -> None:
        corners, goal = self._corners, self._nearest_corner(point)
        self._moved |= math.dist(point, self._start) > _CORNER_REACH
        final = final or self._grid.space_at(*point) is None
        if not (self._moved and (final or math.dist(goal, point) < _CORNER_REACH)):
            return
        setting_out = corners[-1]
        while (left := math.dist(corners[-1], goal)) > 1:
            ways = [way for way in self._ways(corners[-1]) if math.dist(way[0], goal) < left]
            # Of two ways that are as straight, the one on the map is meant.
            corner, side = min(
                ways,
                key=lambda way: (round(distance_to((setting_out, goal), way[0])), not self._plane.on_map([way[1]])),
            )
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
        left, right = (math.dist(self._plane.centre(cell), self._start) for cell in self._sides[0])
        sides = self._plane.on_map(self._sides)
        return sides if left <= right else [(b, a) for a, b in sides]

    def _nearest_corner(self, point: Point) -> Point:
        return min(self._plane.corners(self._plane.cell_at(point)), key=lambda corner: math.dist(corner, point))

    def _ways(self, corner: Point) -> list[tuple[Point, tuple[_Cell, _Cell]]]:
        """The three next corners, each with the hexes to the left and right of the way there."""
        plane, (x, y) = self._plane, corner
        one = plane.cell_at(corner)
        meeting = [cell for cell in (one, *_neighbours(one)) if math.dist(plane.centre(cell), corner) < 0.6 * HEX_SIZE]
        ways = []
        for a, b in pairwise([*meeting, meeting[0]]):
            (ax, ay), (bx, by) = plane.centre(a), plane.centre(b)
            far = ax + bx - x, ay + by - y
            on_left = (far[0] - x) * (ay - y) - (far[1] - y) * (ax - x) < 0
            ways.append((far, (a, b) if on_left else (b, a)))
        return ways
