"""Rectangles that something new should keep off."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from PySide6.QtCore import QRectF

from efsdesk.paint.pens import sides

FORBIDDEN = 1e6


class Obstacles:
    """Each has a cost for covering it. They are listed by squares of the map, of this side."""

    def __init__(self, side: float) -> None:
        self._side = side
        self._squares: defaultdict[tuple[int, int], list[tuple[QRectF, float]]] = defaultdict(list)

    def add(self, rect: QRectF, cost: float = FORBIDDEN) -> None:
        for square in self._under(rect):
            self._squares[square].append((rect, cost))

    def cost(self, rect: QRectF) -> float:
        covered = {}
        for square in self._under(rect):
            for other, cost in self._squares.get(square, ()):
                if other.intersects(rect):
                    if cost >= FORBIDDEN:
                        return cost
                    covered[id(other)] = cost
        return sum(covered.values())

    def _under(self, rect: QRectF) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // self._side) for edge in sides(rect))
        return product(range(left, right + 1), range(top, bottom + 1))
