"""A small map on which a region is dragged out."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from efsdesk.board import HEX_SIZE
from efsdesk.gui.canvas.navigator import ARROWS
from efsdesk.gui.style import ACCENT, PANEL
from efsdesk.paint.counters.position import paint_picture
from efsdesk.paint.output.options import Options
from efsdesk.paint.pens import colour, pen
from efsdesk.paint.subject import Subject


class RegionPicker(QWidget):
    """`region` is in map units."""

    changed = Signal()

    def __init__(self, subject: Subject, region: QRectF | None) -> None:
        super().__init__()
        self._subject, self._map = subject, subject.map_painter("paper")
        whole = self._map.bounds
        self.region = (region or whole) & whole or whole
        self._anchor: QPointF | None = None
        self._before = self.region
        self._picture = QPixmap()
        self.setFixedHeight(190)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Region")
        self.setToolTip("Drag out the region. Arrow keys move it, and with Shift they resize it.")

    def to_widget(self) -> QTransform:
        whole = self._map.bounds
        scale = min((self.width() - 4) / whole.width(), (self.height() - 4) / whole.height())
        return QTransform(scale, 0, 0, scale, 2, (self.height() - whole.height() * scale) / 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture.size() != self.size() * self.devicePixelRatioF():
            self._picture = self._drawn()
        chosen, outside = self.to_widget().mapRect(self.region), QPainterPath()
        outside.addRect(self.to_widget().mapRect(self._map.bounds))
        outside.addRect(chosen)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.fillPath(outside, colour("#20202060"))
            painter.setPen(pen(ACCENT, 2))
            painter.drawRect(chosen)

    def _drawn(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(colour(PANEL))
        whole, picture = self._map.bounds, self._subject.snapshot(Options()).picture
        with QPainter(pixmap) as painter:
            painter.setTransform(self.to_widget())
            self._map.paint(painter, whole, numbers=False)
            paint_picture(painter, self._map.board, picture, self._map.theme, whole, trails=False)
        return pixmap

    def _on_map(self, event: QMouseEvent) -> QPointF:
        return self.to_widget().inverted()[0].map(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._anchor, self._before = self._on_map(event), self.region

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._anchor is not None:
            self.region = QRectF(self._anchor, self._on_map(event)).normalized() & self._map.bounds
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._anchor is not None:
            self.mouseMoveEvent(event)
            dragged, self.region, self._anchor = self.region, self._before, None
            self._choose(dragged)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := ARROWS.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
            return
        dx, dy = step[0] * HEX_SIZE, step[1] * HEX_SIZE
        resizing = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._choose(self.region.adjusted(0, 0, dx, dy) if resizing else self.region.translated(dx, dy))

    def _choose(self, region: QRectF) -> None:
        """Anything smaller than a hex is taken for a slip."""
        region = region & self._map.bounds
        if min(region.width(), region.height()) >= HEX_SIZE:
            self.region = region
            self.changed.emit()
        self.update()
