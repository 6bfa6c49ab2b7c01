"""What is already on a map, so that the next thing can go where it hides least."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy
from PySide6.QtCore import QRectF

from efsdesk.board import Point
from efsdesk.paint.pens import between, centred, grown, square, stepped, way_of

TAKEN = 1e4
"""The cost of a square millimetre that nothing may cover."""

_CELL, _AIR, _MOST_CELLS = 0.3, 0.15, 1400

Choice = tuple[QRectF, float]
"""A place, and what it costs before anything is covered."""


class Room:
    """Lengths are in map units, of which `mm` make a millimetre on paper."""

    def __init__(self, area: QRectF, mm: float) -> None:
        self.area, self.mm = area, mm
        self._cell = max(_CELL * mm, max(area.width(), area.height()) / _MOST_CELLS)
        self._costs = numpy.zeros((int(area.height() / self._cell) + 1, int(area.width() / self._cell) + 1), "float32")

    def take(self, box: QRectF, cost: float = TAKEN) -> None:
        cells = self._costs[self._cells(grown(box, _AIR * self.mm))]
        numpy.maximum(cells, cost, out=cells)

    def take_line(self, points: Sequence[Point], width: float, cost: float = TAKEN) -> None:
        for box in boxes_along(points, width):
            self.take(box, cost)

    def cost(self, box: QRectF) -> float:
        if not self.area.contains(box):
            return math.inf
        return float(self._costs[self._cells(box)].sum()) * (self._cell / self.mm) ** 2

    def best(self, choices: Iterable[Choice], limit: float = TAKEN / 100) -> QRectF | None:
        """The cheapest, unless each costs `limit` or more. The usual limit covers nothing that is taken."""
        best = None
        for box, handicap in choices:
            if handicap < limit and (cost := handicap + self.cost(box)) < limit:
                best, limit = box, cost
        return best

    def around(self, thing: QRectF, size: Point, reach: float, step: float = 1) -> Iterator[Choice]:
        """Places for a box beside a thing, up to `reach` millimetres off. Each of those costs 4."""
        (width, height), middle = size, thing.center()
        for gap in numpy.arange(0, reach + 0.01, step).tolist():
            across = (thing.width() + width) / 2 + (gap + _AIR) * self.mm + self._cell
            down = (thing.height() + height) / 2 + (gap + _AIR) * self.mm + self._cell
            places = [(across, 0.0), (0.0, down), (-across, 0.0), (0.0, -down)]
            places += [(x * across, y * down) for x, y in ((0.55, 1), (1, 0.6), (1, 1)) for x, y in _mirrored(x, y)]
            for order, (x, y) in enumerate(places):
                yield centred((middle.x() + x, middle.y() + y), size), gap * 4 + order * 0.15

    def over(self, point: Point, size: Point, reach: float, step: float = 1) -> Iterator[Choice]:
        """Places for a box on a point, or up to `reach` millimetres off. Each of those costs 4."""
        for off in numpy.arange(0, reach + 0.01, step).tolist():
            for way in range(12 if off else 1):
                yield centred(stepped(point, way_of(30 * way), off * self.mm), size), off * 4

    def _cells(self, box: QRectF) -> tuple[slice, slice]:
        def span(start: float, end: float) -> slice:
            return slice(max(0, round(start / self._cell)), max(0, round(end / self._cell)))

        box = box.translated(-self.area.topLeft())
        return span(box.top(), box.bottom()), span(box.left(), box.right())


def boxes_along(points: Sequence[Point], width: float) -> Iterator[QRectF]:
    """Squares that cover a line."""
    for a, b in pairwise(points):
        steps = math.ceil(math.dist(a, b) / width * 2)
        yield from (square(between(a, b, step / steps), width) for step in range(steps))
    yield square(points[-1], width)


def _mirrored(x: float, y: float) -> list[Point]:
    return [(x, -y), (x, y), (-x, -y), (-x, y)]
