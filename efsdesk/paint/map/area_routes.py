"""Lines over an area map that enter only the areas, and cross only the borders, that a move does."""

import math
from collections.abc import Sequence
from itertools import pairwise

from efsdesk.board import AreaMap, Point, Space
from efsdesk.board.search import cheapest
from efsdesk.paint.curves import along
from efsdesk.paint.map.area_layout import once_for_a_map
from efsdesk.paint.pens import between, stepped, way_of

# A line may stray this far over an outline, and turns this far inside it.
_SLACK, _INSET = 1.5, 7.0
_MOST_CORNERS = 60
_GATES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)
_DIRECTIONS = 24


def route(shape: AreaMap, spaces: Sequence[Space]) -> list[list[Point]]:
    """From the first centre to the last. At the seam of a map that wraps, it leaves and comes in again."""
    if not spaces:
        return []
    parts = [[shape.centre(spaces[0])]]
    for a, b in pairwise(spaces):
        if b not in shape.neighbours(a):
            parts[-1].append(shape.centre(b))
            continue
        gate = _gate(shape, a, b)
        parts[-1] += _within(shape, a, parts[-1][-1], gate)
        if shape.seam_shift(a, b):
            parts.append([_gate(shape, b, a)])
    parts[-1] += _within(shape, spaces[-1], parts[-1][-1], shape.centre(spaces[-1]))
    return parts


def link_course(shape: AreaMap, a: Space, b: Space) -> list[list[Point]]:
    """Straight from centre to centre, or out at the seam and in again."""
    start, end, shift = shape.centre(a), shape.centre(b), shape.seam_shift(a, b)
    if not shift:
        return [[start, end]]
    seam = shape.width if shift > 0 else 0
    y = between(start, end, (seam - start[0]) / (end[0] + shift - start[0] or 1))[1]
    return [[start, (seam, y)], [(seam - shift, y), end]]


@once_for_a_map
def crossing(shape: AreaMap, a: Space, b: Space) -> tuple[Point, Point]:
    """A point of the border, clear of a mine's sign, and the heading there that best leads out of `a` into `b`."""
    import shapely

    ways = [way_of(360 * n / _DIRECTIONS) for n in range(_DIRECTIONS)]
    (ax, ay), (bx, by), seam = shape.centre(a), shape.centre(b), shape.seam_shift(a, b)
    onward = math.atan2(by - ay, bx + seam - ax)

    def merit(choice: tuple[Point, Point]) -> float:
        at, way = choice
        behind = [stepped(at, way, -reach) for reach in (6, 15, 24)]
        ahead = [stepped((at[0] - seam, at[1]), way, reach) for reach in (6, 18, 30)]
        right = shapely.contains_xy(shape.shapes.visible(a), behind).sum()
        right += shapely.contains_xy(shape.shapes.visible(b), ahead).sum()
        return float(right) + math.cos(math.atan2(way[1], way[0]) - onward) / 3

    places = [along(shape.edge(a, b), share) for share in (0.33, 0.67)]
    return max(((at, way) for at in places for way in ways), key=merit)


def _gate(shape: AreaMap, a: Space, b: Space) -> Point:
    """Where to cross a border: away from its ends, and as little out of the way as can be."""
    start, (x, y) = shape.centre(a), shape.centre(b)
    end = x + shape.seam_shift(a, b), y
    gates = (along(shape.edge(a, b), share) for share in _GATES)
    return min(gates, key=lambda gate: math.dist(start, gate) + math.dist(gate, end))


@once_for_a_map
def _within(shape: AreaMap, space: Space, start: Point, end: Point) -> list[Point]:
    """The points after `start` of the shortest way inside an area. Between its separate parts the way is straight."""
    import shapely

    own = shape.shapes.visible(space).simplify(1)
    if own.is_empty:
        return [end]
    # An end may lie just outside, on the neighbour's outline or in a bay.
    ends = [point.buffer(own.distance(point) + 2 * _SLACK) for point in map(shapely.Point, (start, end))]
    ground = shapely.union_all([own.buffer(_SLACK, quad_segs=2), *ends])
    shapely.prepare(ground)
    corners = shapely.get_coordinates(own.buffer(-_INSET, quad_segs=2).simplify(_INSET)).tolist()
    corners.sort(key=lambda corner: math.dist(start, corner) + math.dist(corner, end))
    points = [start, end, *((x, y) for x, y in corners[:_MOST_CORNERS])]

    def onward(here: Point) -> list[tuple[Point, int]]:
        clear = shapely.covers(ground, shapely.linestrings([(here, there) for there in points]))
        seen = (there for there, visible in zip(points, clear, strict=True) if visible)
        return [(there, 1 + round(math.dist(here, there))) for there in seen]

    if not ground.covers(shapely.LineString([start, end])) and end in (found := cheapest({start: 0}, onward)).costs:
        return list(found.path(end))[1:]
    return [end]
