"""The whole map as one small picture, for the minimap and to stand in for tiles that are not yet built."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QObject, QRect, QRectF, QSize, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from efsdesk.paint.map.areas import AreaPainter
from efsdesk.paint.map.terrain import MapPainter

_PIXELS, _PIECE = 900, 128
# A large map stays below the scale at which the painter starts to build every shape.
_LARGE_MAP, _LARGE_MAP_SCALE, _SMALL_MAP_SCALE = 3000, 0.085, 0.4
_REST_MILLISECONDS = 100


class Backdrop(QObject):
    """It starts rough, and is brought up to date in pieces while the canvas rests. Then it emits `renewed`."""

    renewed = Signal()

    def __init__(self, map_painter: MapPainter | AreaPainter) -> None:
        super().__init__()
        self.map = map_painter
        self._image: QImage | None = None
        self._outdated: list[QRect] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    def image(self) -> QImage:
        """Without lettering."""
        if self._image is None:
            bounds, large = self.map.bounds, self.map.board.geometry.count > _LARGE_MAP
            scale = min(_PIXELS / max(bounds.width(), bounds.height()), _LARGE_MAP_SCALE if large else _SMALL_MAP_SCALE)
            size = QSize(math.ceil(bounds.width() * scale), math.ceil(bounds.height() * scale))
            self._image = QImage(size, QImage.Format.Format_RGB32)
            self._image.fill(QColor(self.map.theme.paper))
            if isinstance(self.map, MapPainter):
                with QPainter(self._image) as painter:
                    painter.setTransform(self._to_pixels())
                    self.map.paint_roughly(painter)
            self.outdate([bounds])
        return self._image

    def outdate(self, rects: Iterable[QRectF]) -> None:
        if self._image is None:
            return
        for pixels in map(self._to_pixels().mapRect, rects):
            part = pixels.toAlignedRect().adjusted(-2, -2, 2, 2) & self._image.rect()
            if isinstance(self.map, AreaPainter):
                # A few polygons take no time.
                self._paint(part)
                continue
            for top in range(part.top() // _PIECE * _PIECE, part.bottom() + 1, _PIECE):
                for left in range(part.left() // _PIECE * _PIECE, part.right() + 1, _PIECE):
                    if (piece := QRect(left, top, _PIECE, _PIECE)) not in self._outdated:
                        self._outdated.append(piece)
        self.wait()

    def forget(self) -> None:
        self._image, self._outdated = None, []

    def wait(self) -> None:
        """The canvas is busy."""
        if self._outdated:
            self._timer.start(_REST_MILLISECONDS)

    def renew_some(self) -> bool:
        """A few milliseconds of work. False if none is left after it."""
        if self._outdated:
            scale = math.sqrt(self._to_pixels().determinant())
            if not self.map.prepare(self._on_map(self._outdated[-1]), scale):
                self._paint(self._outdated.pop())
        return bool(self._outdated)

    def _work(self) -> None:
        if self.renew_some():
            self._timer.start(0)
        else:
            self.renewed.emit()

    def _paint(self, part: QRect) -> None:
        with QPainter(self.image()) as painter:
            painter.setTransform(self._to_pixels())
            self.map.paint(painter, self._on_map(part), numbers=False, names=False)

    def _on_map(self, part: QRect) -> QRectF:
        return self._to_pixels().inverted()[0].mapRect(QRectF(part))

    def _to_pixels(self) -> QTransform:
        image, bounds = self.image(), self.map.bounds
        return QTransform.fromScale(image.width() / bounds.width(), image.height() / bounds.height())
