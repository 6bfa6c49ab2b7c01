"""From a situation map to the shapes that show it at one scale."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Protocol

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HexGrid
from efsdesk.board.bits import bits_of
from efsdesk.engine.show.situation_map import SituationMap
from efsdesk.paint.situation.ground import Hatching, Tint, stretches, tint_strength
from efsdesk.paint.situation.outlines import Course, Outline, outline
from efsdesk.paint.situation.plates import Plates, Unsupplied
from efsdesk.paint.situation.strengths import DOT_SCALE, MARK_SCALE
from efsdesk.paint.theme import Theme


class Shape(Protocol):
    """Equal shapes look the same."""

    def bounds(self) -> QRectF: ...

    def draw(self, painter: QPainter, theme: Theme) -> None: ...


class SituationLayout:
    """A `scale` is in pixels to a map unit.

    Plates stay inside the `frame`, which is the whole map unless given, and keep off the `obstacles` if they can.
    """

    def __init__(
        self, grid: HexGrid, situation: SituationMap, frame: QRectF | None = None, obstacles: Sequence[QRectF] = ()
    ) -> None:
        self._obstacles = obstacles
        self._grid, self.situation = grid, situation
        self._frame = frame or QRectF(0, 0, *grid.size)

    @cached_property
    def outlines(self) -> list[Outline]:
        return list(self._each_outline())

    def trace_by_steps(self) -> Iterator[None]:
        """Find the `outlines` now, with a pause after each."""
        traced = []
        for each in self._each_outline():
            traced.append(each)
            yield
        self.outlines = traced

    def _each_outline(self) -> Iterator[Outline]:
        grounds = self.situation.grounds
        for ours, theirs in zip(grounds, grounds[::-1], strict=True):
            yield outline(self._grid, ours, theirs, self.situation.occupied)

    @cached_property
    def _pocket_rings(self) -> list[tuple[Course, ...]]:
        hexes = [bits_of(pocket.spaces) for pocket in self.situation.pockets]
        everywhere = (1 << self._grid.count) - 1
        return [outline(self._grid, bits, everywhere & ~bits, self.situation.occupied).rings for bits in hexes]

    def under(self, scale: float) -> list[Shape]:
        """What lies under the counters, from the bottom up."""
        shapes: list[Shape] = []
        if strength := tint_strength(scale):
            shapes += [Tint(ground.rings, side, strength) for side, ground in enumerate(self.outlines)]
        shapes += self.pockets(scale)
        fronts = self.outlines[0].fronts if self.outlines else ()
        for front in fronts:
            shapes += stretches(front, scale)
        return shapes

    def pockets(self, scale: float) -> list[Hatching]:
        ringed = zip(self.situation.pockets, self._pocket_rings, strict=True)
        return [Hatching(rings, pocket.side, scale) for pocket, rings in ringed]

    def over(self, scale: float) -> list[Shape]:
        """What lies over them. No pointer crosses a plate's name."""
        plates = Plates(self._grid, self.situation, self._frame, self._obstacles, scale)
        return [*plates.pointers, *self._signs(scale), *plates.placed]

    def _signs(self, scale: float) -> Iterator[Unsupplied]:
        """Beside a counter, or at the corner of a strength mark. From far away a pocket speaks for all inside it."""
        spaces, size, (dx, dy) = self.situation.unsupplied, max(22.0, 8.5 / scale), (-44, 0)
        if scale < MARK_SCALE:
            spaces, (dx, dy) = spaces.difference(*(pocket.spaces for pocket in self.situation.pockets)), (-42, -38)
        if scale >= DOT_SCALE:
            for x, y in map(self._grid.centre, sorted(spaces)):
                yield Unsupplied((x + dx, y + dy), size)


def paint_shapes(painter: QPainter, shapes: Iterable[Shape], theme: Theme, rect: QRectF) -> None:
    for shape in shapes:
        if shape.bounds().intersects(rect):
            shape.draw(painter, theme)
