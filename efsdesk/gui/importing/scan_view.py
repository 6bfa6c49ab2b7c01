"""A scan on which hex centres are clicked, with the fitted grid drawn over it."""

import math
from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QTransform

from efsdesk.board import HEX_SIZE, Board, HexGrid, Point
from efsdesk.board.underlay import Underlay
from efsdesk.gui.canvas import Pointer, Tool
from efsdesk.gui.edit.dialogs.framing import Preview
from efsdesk.gui.inks import ACCENT
from efsdesk.paint.lettering.fonts import font
from efsdesk.paint.map.scans import to_pixels
from efsdesk.paint.pens import colour, draw_box, pen, saved, sides

# The canvas shows boards, so the picture is put under a blank one of about this many hexes a side.
_CARRIER = 50
_GRID_INK = "#d4145a"
_REACH = 12
# Screen pixels to a hex from which its sides, and then its number, are drawn.
_SIDES_FROM, _NUMBERS_FROM = 12, 44


class ScanView(Preview):
    """`centres` are in the picture's pixels. `fitted` is a board whose last underlay is this picture."""

    added = Signal()
    moved = Signal()

    def __init__(self, path: Path, size: tuple[int, int]) -> None:
        step = max(size) / _CARRIER
        self._underlay = Underlay(str(path.absolute()), size, (0, 0), (step, 0), (0, step), 100)
        grid = HexGrid(math.ceil(size[0] / step / 0.866), math.ceil(size[1] / step))
        super().__init__(Board(grid, underlays=(self._underlay,)))
        self.centres: list[Point] = []
        self.fitted: Board | None = None
        self.set_tool(_Marker(self, self._underlay))
        self.setCursor(Qt.CursorShape.CrossCursor)

    def on_screen(self, pixel: Point) -> QPointF:
        return self.to_pixel(to_pixels(self._underlay).inverted()[0].map(QPointF(*pixel)))


class _Marker(Tool):
    def __init__(self, view: ScanView, underlay: Underlay) -> None:
        self._view, self._underlay = view, underlay
        self._held: int | None = None

    def press(self, pointer: Pointer) -> bool:
        reach = [QLineF(self._view.on_screen(mark), pointer.pixel).length() for mark in self._view.centres]
        self._held = reach.index(min(reach)) if reach and min(reach) < _REACH else None
        return self._held is not None

    def drag(self, pointer: Pointer) -> None:
        if self._held is not None and (pixel := self._pixel(pointer)):
            self._view.centres[self._held] = pixel
            self._view.moved.emit()

    def click(self, pointer: Pointer) -> None:
        if pixel := self._pixel(pointer):
            self._view.centres.append(pixel)
            self._view.added.emit()

    def paint_screen(self, painter: QPainter) -> bool:
        with saved(painter):
            if self._view.fitted:
                self._paint_grid(painter, self._view.fitted)
            painter.setFont(font(13))
            for number, mark in enumerate(self._view.centres, 1):
                at = self._view.on_screen(mark)
                cross = [QLineF(at - step, at + step) for step in (QPointF(_REACH, 0), QPointF(0, _REACH))]
                for line in (pen("#ffffff", 4), pen(ACCENT, 1.6)):
                    painter.setPen(line)
                    painter.drawLines(cross)
                tag = QRectF(at.x() + 6, at.y() + 6, 18, 18)
                draw_box(painter, tag, 9, ACCENT, "#ffffff")
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, str(number))
        return True

    def _paint_grid(self, painter: QPainter, board: Board) -> None:
        grid, from_pixels = board.grid, to_pixels(self._underlay).inverted()[0]
        to_screen: QTransform = to_pixels(board.underlays[-1]) * from_pixels * self._view.viewportTransform()
        seen = to_screen.inverted()[0].mapRect(QRectF(self._view.viewport().rect()))
        spaces, size = grid.spaces_in(*sides(seen)), HEX_SIZE * math.sqrt(abs(to_screen.determinant()))
        painter.setPen(pen(_GRID_INK, 1 if size >= _SIDES_FROM else 2))
        if size < _SIDES_FROM:
            painter.drawPoints([to_screen.map(QPointF(*grid.centre(space))) for space in spaces])
            return
        for space in spaces:
            corners = [to_screen.map(QPointF(*corner)) for corner in grid.outline(space)]
            painter.drawPolyline([*corners, corners[0]] if grid.on_edge(space) else corners[:4])
        painter.setFont(font(12))
        if size < _NUMBERS_FROM:
            return
        for space in spaces:
            at = to_screen.map(QPointF(*grid.centre(space)))
            tag = QRectF(at.x() - 19, at.y() + size / 3 - 9, 38, 14)
            painter.fillRect(tag, colour("#ffffffc0"))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, grid.label(space))

    def _pixel(self, pointer: Pointer) -> Point | None:
        (x, y), (wide, high) = self._underlay.pixel((pointer.point.x(), pointer.point.y())), self._underlay.size
        return (x, y) if 0 <= x <= wide and 0 <= y <= high else None
