"""The situation map on the canvas, as two layers: one under the counters and one over them."""

import time
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from efsdesk.board import Board
from efsdesk.gui.canvas.frame import Frame
from efsdesk.gui.canvas.layers import EVERYWHERE, Box, ListedLayer, Tile
from efsdesk.paint.pens import grown, sides
from efsdesk.paint.situation.ground import Tint, Wash
from efsdesk.paint.situation.layout import Shape
from efsdesk.paint.theme import Theme


class Shapes(ListedLayer[Shape]):
    """Shapes keep their weight on the screen, so they are laid out again for each zoom."""

    def __init__(self, board: Board, theme: Theme) -> None:
        super().__init__()
        self._theme, self._map = theme, QRectF(0, 0, *board.geometry.size)
        self._shapes_at: Callable[[float], list[Shape]] = lambda scale: []
        self._laid_out_for = 0.0
        self._washed: dict[Wash, QPixmap] = {}

    def set_theme(self, theme: Theme) -> None:
        self._theme, self._washed = theme, {}
        self.forget()

    def lay_out(self, shapes_at: Callable[[float], list[Shape]], scale: float) -> None:
        self._shapes_at, self._laid_out_for = shapes_at, scale
        self.show(shapes_at(scale))

    def build(self, frame: Frame, deadline: float) -> bool:
        self._follow_zoom(frame)
        if frame.scale != self._laid_out_for:
            if time.perf_counter() > deadline:
                return False
            self.lay_out(self._shapes_at, frame.scale)
        return super().build(frame, deadline)

    def _rescale(self, frame: Frame) -> None:
        super()._rescale(frame)
        self._washed = {}

    def _measure(self, mark: Shape) -> Box:
        return sides(mark.bounds())

    def _part(self, mark: Shape, area: QRectF) -> Shape | None:
        return mark.within(grown(area, area.width() / 100)) if isinstance(mark, Tint) else mark

    def _renewed(self, old: Tile[Shape] | None, marks: list[Shape], area: QRectF) -> Tile[Shape]:
        """Most tiles hold nothing but a side's tint, and share one picture."""
        wash = marks[0] if len(marks) == 1 else None
        if not isinstance(wash, Wash) or not self._map.contains(area):
            return super()._renewed(old, marks, area)
        if wash not in self._washed:
            self._washed[wash] = super()._renewed(None, marks, area).pixmap or QPixmap()
        # Qt copies the pixels only if this tile is ever drawn on.
        pixmap, used = QPixmap(self._washed[wash]), self._pixels(EVERYWHERE, sides(area))
        return Tile(sides(area), marks, pixmap, used, QPointF(used.topLeft()) / self._ratio)

    def _draw(self, painter: QPainter, marks: list[Shape], area: QRectF) -> None:
        painter.setClipRect(self._map, Qt.ClipOperation.IntersectClip)
        for shape in marks:
            shape.draw(painter, self._theme)
