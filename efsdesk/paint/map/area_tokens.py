"""Where the tokens of an area map lie: inside their own area, clear of names and of each other, and staying put."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF

from efsdesk.board import AreaMap, Point, Space
from efsdesk.engine.display import Counter
from efsdesk.paint.map.area_layout import label_box, once_for_a_map
from efsdesk.paint.obstacles import Obstacles
from efsdesk.paint.pens import grown, middle_of, sides, square

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

TOKEN_SIZES = (56.0, 46.0, 38.0, 32.0)
TOKEN_REACH = 330.0
"""How far from its area's centre a token may lie."""

Placed = list[tuple[Counter, QRectF]]

# An area's tokens are the largest of which this many fit inside it.
_USUAL_TOKENS = 7
# Those of a coast may overhang the sea instead, and an island's lie mostly at sea.
_COAST_SIZE, _ISLAND_SIZE = 46.0, 38.0
_GAP, _ROWS = 0.12, 4
# The middle of a token, its corners and the middles of its sides, in parts of its width.
_PROBES = tuple(product((0, -0.42, 0.42), repeat=2))
_PROBES_ASHORE = 4


class Room(NamedTuple):
    """The places for an area's tokens, the best first."""

    inside: list[QRectF]
    outside: list[QRectF]


def place_tokens(
    shape: AreaMap, stacks: Mapping[Space, Sequence[Counter]], earlier: Mapping[Space, Placed] | None = None
) -> dict[Space, Placed]:
    """A token keeps the place that it had `earlier`. No area spills over until every area has filled its inside."""
    taken = Obstacles(TOKEN_SIZES[0])
    places = {space: _kept(stack, (earlier or {}).get(space, [])) for space, stack in sorted(stacks.items())}
    for rects in places.values():
        for rect in rects.values():
            taken.add(rect)
    for spilling, space in product((False, True), places):
        newcomers = [token for token in stacks[space] if token.id not in places[space]]
        if not newcomers:
            continue
        room = _room(shape, space)
        offered = room.outside if spilling else room.inside
        free = (rect for rect in offered if not taken.cost(grown(rect, 2)))
        for token, rect in zip(newcomers, free, strict=False):
            places[space][token.id] = rect
            taken.add(rect)
        if spilling:
            _pile_up(shape, space, stacks[space], places[space])
    return {space: [(token, rects[token.id]) for token in stacks[space]] for space, rects in places.items()}


def _kept(stack: Sequence[Counter], earlier: Placed) -> dict[str, QRectF]:
    """A token is the heir of one of its kind with which it shares units, or failing that of any of its kind."""
    kept, vacant = dict[str, QRectF](), list(earlier)
    for sharing, token in product((True, False), stack):
        alike = [place for place in vacant if place[0].name == token.name]
        if sharing:
            alike = [place for place in alike if not set(place[0].ids).isdisjoint(token.ids)]
        if alike and token.id not in kept:
            kept[token.id] = alike[0][1]
            vacant.remove(alike[0])
    return kept


def _pile_up(shape: AreaMap, space: Space, stack: Sequence[Counter], rects: dict[str, QRectF]) -> None:
    """More tokens than there are places lie on the last one, fanned a little."""
    last = next(reversed(rects.values()), square(shape.centre(space), TOKEN_SIZES[-1]))
    for token in stack:
        if token.id not in rects:
            last = rects[token.id] = last.translated(6, 6)


@once_for_a_map
def _room(shape: AreaMap, space: Space) -> Room:
    island = not shape.areas[space].sea and all(shape.areas[near].sea for near in shape.neighbours(space))
    for side in TOKEN_SIZES:
        room = _room_for(shape, space, side)
        if len(room.inside) >= _USUAL_TOKENS or (island and side == _ISLAND_SIZE):
            break
    return room


def _room_for(shape: AreaMap, space: Space, side: float) -> Room:
    """Places in rows round the name, the nearest first. Outside the area, the sea comes before other land."""
    label, own = label_box(shape, space), shape.shapes.visible(space)
    x, y = middle_of(label)
    near = shape.spaces_in(*sides(square((x, y), 2 * TOKEN_REACH)))
    names = [grown(label_box(shape, other), side / 2) for other in near]
    whole = grown(QRectF(0, 0, *shape.size), -side / 2)

    def shares(points: list[Point]) -> dict[Point, int]:
        """For each place that covers no name, how many of its probes lie in the area."""
        crossed = [box for box in names if box.top() < points[0][1] < box.bottom()]
        clear = [p for p in points if whole.contains(*p) and not any(box.contains(*p) for box in crossed)]
        return dict(zip(clear, _hits([own], clear, side), strict=True))

    def fits(hits: int) -> bool:
        return hits >= len(_PROBES) - 1

    found: dict[Point, int] = {}
    for ways in _rows(label, side):
        best = max(map(shares, ways), key=lambda row: sum(map(fits, row.values())))
        found.update(best)
    points = list(found)
    lands = [shape.shapes.visible(other) for other in near if other != space and not shape.areas[other].sea]
    foreign = dict(zip(points, _hits(lands, points, side), strict=True))

    def remoteness(point: Point) -> float:
        astray = (len(_PROBES) - found[point]) * 0.2 + foreign[point] * 0.3
        return math.hypot(point[0] - x, (point[1] - y) * 1.1 - 4) + astray * side

    def belongs(point: Point) -> bool:
        overhanging = side <= _COAST_SIZE and found[point] >= _PROBES_ASHORE and not foreign[point]
        return fits(found[point]) or (overhanging and not shape.areas[space].sea)

    ranked = sorted(found, key=remoteness)
    return Room(
        [square(point, side) for point in ranked if belongs(point)],
        [square(point, side) for point in ranked if not belongs(point)],
    )


def _hits(grounds: Sequence["BaseGeometry"], points: list[Point], side: float) -> list[int]:
    """For a token at each point, how many of its probes lie on any of these grounds."""
    import numpy
    import shapely

    probes = numpy.array(points).reshape(-1, 1, 2) + numpy.array(_PROBES) * side
    hit = numpy.zeros(probes.shape[:2], bool)
    for ground in grounds:
        hit |= shapely.contains_xy(ground, probes[..., 0], probes[..., 1])
    return [int(count) for count in hit.sum(axis=1)]


def _rows(label: QRectF, side: float) -> Iterator[list[list[Point]]]:
    """For each row of places, the ways in which it can be laid: centred on a token, or on the gap between two."""
    x, pitch = label.center().x(), side * (1 + _GAP)
    for edge, way in ((label.bottom(), 1), (label.top(), -1)):
        for row in range(_ROWS):
            y = edge + way * (row + 0.5) * pitch
            yield [[(x + (n + shift) * pitch, y) for n in range(-_ROWS, _ROWS + 1)] for shift in (0, 0.5)]
    if label.height() >= side:
        aside = [label.width() / 2 + (n + 0.5) * pitch for n in range(_ROWS - 1)]
        yield [[(x + way * far, label.center().y()) for far in aside for way in (-1, 1)]]
