"""The edge of each side's ground, as a cartographer would draw it: the front is a curve, not a staircase."""

import math
from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from efsdesk.board import HexGrid, Point, Space
from efsdesk.board.bits import Bits, HexSet, bits_of
from efsdesk.paint.curves import sweep
from efsdesk.paint.pens import between, heading, stepped

_PASSES = 4
# A point this near the map's frame lies beyond its last hexes.
_RIM = 20.0
# How near the line may come to the centre of a hex with a counter, and of an empty one.
_CLEAR_OF_COUNTER, _CLEAR_OF_CENTRE = 47.0, 22.0

Course = tuple[Point, ...]
"""Points along a line, with the ground that it bounds on the right. A ring ends where it began."""


class _Hexside(NamedTuple):
    """`beyond` is None at the edge of the map."""

    space: Space
    beyond: Space | None
    start: Point
    end: Point


class Outline(NamedTuple):
    """`rings` go round the ground and its holes. `fronts` are the parts of them that face the enemy."""

    rings: tuple[Course, ...]
    fronts: tuple[Course, ...]


def outline(grid: HexGrid, ground: Bits, enemy: Bits, occupied: Container[Space]) -> Outline:
    """Both sides get the same curve for the front between them."""
    theirs, rings, fronts = HexSet(enemy), [], []
    for rim in _rims(grid, ground):
        facing = [hexside.beyond in theirs for hexside in rim]
        if all(facing):
            fronts.append(_curve(grid, rim, occupied, closed=True))
            rings.append(fronts[-1])
            continue
        first, ring = facing.index(False), list[Point]()
        for is_front, group in groupby(rim[first:] + rim[:first], lambda hexside: hexside.beyond in theirs):
            if is_front:
                fronts.append(_curve(grid, list(group), occupied, closed=False))
                ring += fronts[-1]
            else:
                ring += [_shore(grid, hexside) for hexside in group]
        rings.append((*ring, ring[0]))
    return Outline(tuple(rings), tuple(fronts))


def _shore(grid: HexGrid, hexside: _Hexside) -> Point:
    """Where ground ends at the sea or at a gap. At the edge of the map it runs on to the frame."""
    middle = between(hexside.start, hexside.end)
    x, y = between(grid.centre(hexside.space), middle, 2.2)
    width, height = grid.size
    if hexside.beyond is not None or (_RIM < x < width - _RIM and _RIM < y < height - _RIM):
        return middle
    return _onto_frame(x, width), _onto_frame(y, height)


def _onto_frame(place: float, length: float) -> float:
    if place <= _RIM:
        return 0
    return length if place >= length - _RIM else place


def _rims(grid: HexGrid, ground: Bits) -> Iterator[list[_Hexside]]:
    """Clockwise round each part of the ground. The work grows with the rim's length, not with the area."""
    inside, walked = HexSet(ground), set[tuple[Space, int]]()
    # Every rim passes a hex whose neighbour to the left is outside.
    first_column = bits_of(range(0, grid.count, grid.columns))
    for seed in HexSet(ground & (~(ground << 1) | first_column)):
        for first, near in enumerate(grid.around(seed)):
            if near not in inside and (seed, first) not in walked:
                rim = list(_walk(grid, inside, seed, first, walked))
                # A grid of pointed hexes is the mirror image of a flat one.
                mirrored = grid.orientation != "flat"
                yield [side._replace(start=side.end, end=side.start) for side in reversed(rim)] if mirrored else rim


def _walk(grid: HexGrid, inside: HexSet, space: Space, side: int, walked: set[tuple[Space, int]]) -> Iterator[_Hexside]:
    around, corners = grid.around(space), grid.outline(space)
    while (space, side) not in walked:
        walked.add((space, side))
        following = (side + 1) % 6
        yield _Hexside(space, around[side], corners[side], corners[following])
        near = around[following]
        if near is not None and near in inside:
            space, side = near, (side - 1) % 6
            around, corners = grid.around(space), grid.outline(space)
        else:
            side = following


def _curve(grid: HexGrid, hexsides: list[_Hexside], occupied: Container[Space], closed: bool) -> Course:
    """The middles of the hexsides, drawn taut. Each stays between its two hexes, so no hex changes sides."""
    points = [between(hexside.start, hexside.end) for hexside in hexsides]
    posts = [
        [
            (grid.centre(space), _CLEAR_OF_COUNTER if space in occupied else _CLEAR_OF_CENTRE)
            for space in (hexside.space, hexside.beyond)
            if space is not None
        ]
        for hexside in hexsides
    ]
    start, end = hexsides[0].start, hexsides[-1].end
    for _ in range(_PASSES):
        padded = [points[-1], *points, points[0]] if closed else [start, *points, end]
        pulled = (between(b, between(a, c), 0.45) for a, b, c in zip(padded, points, padded[2:], strict=False))
        points = [_kept_clear(point, near) for point, near in zip(pulled, posts, strict=True)]
    course = [*points, points[0]] if closed else [start, *points, end]
    return tuple(sweep(course, 2, closed))


def _kept_clear(point: Point, posts: list[tuple[Point, float]]) -> Point:
    for centre, clearance in posts:
        if math.dist(point, centre) < clearance:
            point = stepped(centre, heading(centre, point), clearance)
    return point
