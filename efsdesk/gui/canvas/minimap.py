"""The whole map in a corner of the canvas. A click or a drag in it moves the view."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from efsdesk.gui.canvas.counters import Counters
from efsdesk.gui.canvas.navigator import Navigator
from efsdesk.gui.canvas.tiles import Tiles
from efsdesk.gui.inks import ACCENT, DARK
from efsdesk.paint.pens import pen

_ROOM = QSizeF(150, 130)
_INSET = 10
_MOST = 0.6
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Minimap(QWidget):
    def __init__(self, canvas: Navigator, tiles: Tiles, counters: Callable[[], Counters]) -> None:
        super().__init__(canvas)
        self._canvas, self._tiles, self._counters = canvas, tiles, counters
        self._picture: QPixmap | None = None
        self._terrain: tuple[object, QImage] | None = None
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._catch_up)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Minimap")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def redraw_soon(self) -> None:
        """The map or its counters changed, and the canvas answers first."""
        if self._picture is None:
            self.redraw()
        elif not self._pause.isActive():
            self._pause.start()

    def redraw(self) -> None:
        self._picture = None
        size = self._canvas.bounds.size().scaled(_ROOM, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        self.resize(max(size.width(), 8), max(size.height(), 8))
        self.follow()

    def follow(self) -> None:
        """With most of the map in sight it would only cover some, so it waits beyond the canvas's edge."""
        canvas = self._canvas
        seen, whole = canvas.visible() & canvas.bounds, canvas.bounds
        needless = seen.width() * seen.height() >= _MOST * whole.width() * whole.height()
        self.move(-2 * self.width() if needless else _INSET, canvas.height() - self.height() - _INSET)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None or self._picture.devicePixelRatio() != self.devicePixelRatioF():
            self._picture = self._drawn()
        seen, (across, down) = self._canvas.visible() & self._canvas.bounds, self._scales()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setPen(pen(ACCENT, 2))
            painter.drawRect(QRectF(seen.x() * across, seen.y() * down, seen.width() * across, seen.height() * down))
            painter.setPen(pen(DARK, 2))
            painter.drawRect(self.rect())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        across, down = self._scales()
        self._canvas.centerOn(QPointF(event.position().x() / across, event.position().y() / down))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _catch_up(self) -> None:
        """Drawn at once, so that no frame of the canvas has to wait for it."""
        self.redraw()
        if self.isVisible():
            self._picture = self._drawn()

    def _scales(self) -> tuple[float, float]:
        return self.width() / self._canvas.bounds.width(), self.height() / self._canvas.bounds.height()

    def _drawn(self) -> QPixmap:
        canvas, ratio = self._canvas, self.devicePixelRatioF()
        made_for = self._tiles.revision, self.size() * ratio
        if self._terrain is None or self._terrain[0] != made_for:
            self._terrain = made_for, self._tiles.overview().scaled(made_for[1], mode=_SMOOTH)
        picture = QPixmap.fromImage(self._terrain[1])
        picture.setDevicePixelRatio(ratio)
        with QPainter(picture) as painter:
            painter.scale(*self._scales())
            self._counters().paint_dots(painter, (3 if canvas.bounds.width() < 8000 else 1) / self._scales()[0])
        return picture
