"""From the path of a mouse to hexes and hexsides.

A fast hand leaves no gaps, and going back takes back. The path is followed on hexes that go on past the map's edge,
so a stroke may begin, end or pass there, and marks just the part of its course that is on the map.
"""

import math
from collections.abc import Iterable
from itertools import pairwise

from efsdesk.board import HEX_SIZE, Border, HexGrid, Point, Space
from efsdesk.board.geometry import distance_to
from efsdesk.board.grid import DIRECTIONS

# How near the mouse must come to a centre or a corner to take it, so that a shaky hand draws no spurs.
_CENTRE_REACH, _CORNER_REACH = 0.44 * HEX_SIZE, 0.24 * HEX_SIZE

_Cell = tuple[int, int]
"""A hex in axial coordinates, on the map or off it."""


def _on_map(grid: HexGrid, pairs: Iterable[tuple[_Cell, _Cell]]) -> list[Border]:
    spaces = ((grid.from_axial(*a), grid.from_axial(*b)) for a, b in pairs)
    return [(a, b) for a, b in spaces if a is not None and b is not None]


def _line(grid: HexGrid, start: _Cell, end: _Cell) -> list[_Cell]:
    """The straightest chain of hexes, both ends included."""
    (x, y), goal, steps = grid.axial_centre(*start), grid.axial_centre(*end), _distance(start, end)
    chain = [start]
    for step in range(1, steps + 1):
        aim = x + (goal[0] - x) * step / steps, y + (goal[1] - y) * step / steps
        nearer = [near for near in _neighbours(chain[-1]) if _distance(near, end) == steps - step]
        chain.append(min(nearer, key=lambda near: round(math.dist(grid.axial_centre(*near), aim), 3)))
    return chain


def _neighbours(cell: _Cell) -> list[_Cell]:
    return [(cell[0] + q, cell[1] + r) for q, r in DIRECTIONS]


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
        self._grid = grid
        self._last: _Cell | None = None

    def sweep(self, point: Point, radius: int) -> list[Space]:
        """Those on the way from the last point to this one."""
        last, here = self._last, self._grid.axial_under(*point)
        if here == last:
            return []
        self._last, span = here, range(-radius, radius + 1)
        disc = [(q, r) for q in span for r in span if abs(q + r) <= radius]
        course = _line(self._grid, last or here, here)
        spaces = dict.fromkeys(self._grid.from_axial(q + dq, r + dr) for q, r in course for dq, dr in disc)
        return [space for space in spaces if space is not None]


class CentreTrace:
    """A road's course, from centre to centre."""

    def __init__(self, grid: HexGrid, point: Point) -> None:
        self._grid = grid
        self._chain = [grid.axial_under(*point)]

    def extend(self, point: Point, final: bool = False) -> None:
        grid, chain = self._grid, self._chain
        cell = grid.axial_under(*point)
        if not (final or grid.from_axial(*cell) is None or math.dist(grid.axial_centre(*cell), point) < _CENTRE_REACH):
            return
        for step in _line(grid, chain[-1], cell)[1:]:
            if step in chain[-2:-1]:
                chain.pop()
            else:
                chain.append(step)

    def pairs(self) -> list[Border]:
        return _on_map(self._grid, pairwise(self._chain))


class SideTrace:
    """A river's course, from corner to corner. A click is the one nearest hexside.

    Each pair names first the hex on the side of the line where the stroke began.
    """

    def __init__(self, grid: HexGrid, point: Point) -> None:
        self._grid, self._start = grid, point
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
                key=lambda way: (round(distance_to((setting_out, goal), way[0])), not _on_map(self._grid, [way[1]])),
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
        left, right = (math.dist(self._grid.axial_centre(*cell), self._start) for cell in self._sides[0])
        sides = _on_map(self._grid, self._sides)
        return sides if left <= right else [(b, a) for a, b in sides]

    def _nearest_corner(self, point: Point) -> Point:
        x, y = self._grid.axial_centre(*self._grid.axial_under(*point))
        return min(((x + dx, y + dy) for dx, dy in self._grid.corners), key=lambda corner: math.dist(corner, point))

    def _ways(self, corner: Point) -> list[tuple[Point, tuple[_Cell, _Cell]]]:
        """The three next corners, each with the hexes to the left and right of the way there."""
        one, (x, y) = self._grid.axial_under(*corner), corner
        centres = {cell: self._grid.axial_centre(*cell) for cell in (one, *_neighbours(one))}
        meeting = [cell for cell, centre in centres.items() if math.dist(centre, corner) < 0.6 * HEX_SIZE]
        ways = []
        for a, b in pairwise([*meeting, meeting[0]]):
            (ax, ay), (bx, by) = centres[a], centres[b]
            far = ax + bx - x, ay + by - y
            on_left = (far[0] - x) * (ay - y) - (far[1] - y) * (ax - x) < 0
            ways.append((far, (a, b) if on_left else (b, a)))
        return ways
