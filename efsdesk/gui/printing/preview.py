"""One page at a time, as it will come out."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from efsdesk.gui.style import TABLE
from efsdesk.paint.pages.page import Page
from efsdesk.paint.pens import colour

_BORDER = 14
_CLOSE_UP = 6.0
"""Pixels to a millimetre, at the least, in a close-up."""


class Preview(QWidget):
    """A click looks closely at a spot, and another shows the whole page again."""

    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None
        self._focus: QPointF | None = None
        self._image = QImage()
        self.setMinimumSize(360, 300)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Page preview")
        self.setToolTip("Click to look closely, and again for the whole page.")

    def show_page(self, page: Page | None) -> None:
        if not page or not self.page or page.rect != self.page.rect:
            self._focus = None
        self.page, self._image = page, QImage()
        self.update()

    def _sheet(self, page: Page) -> QRectF:
        """Where the page lies in the widget."""
        scale = min((self.width() - 2 * _BORDER) / page.width, (self.height() - 2 * _BORDER) / page.height)
        if self._focus is not None:
            scale = max(_CLOSE_UP, scale * 2)
        spot = page.rect.center() if self._focus is None else self._focus
        return QRectF(QRectF(self.rect()).center() - spot * scale, page.rect.size() * scale)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.page:
            sheet = self._sheet(self.page)
            spot = (event.position() - sheet.topLeft()) * self.page.width / sheet.width()
            self._focus = spot if self._focus is None and self.page.rect.contains(spot) else None
            self.show_page(self.page)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image.size() != self.size() * self.devicePixelRatioF():
            self._image = self._drawn()
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)

    def _drawn(self) -> QImage:
        image = QImage(self.size() * self.devicePixelRatioF(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self.devicePixelRatioF())
        image.fill(colour(TABLE))
        if self.page:
            sheet = self._sheet(self.page)
            scale, seen = sheet.width() / self.page.width, QRectF(self.rect()) & sheet
            with QPainter(image) as painter:
                painter.fillRect(sheet.translated(3, 3), colour("#00000050"))
                painter.fillRect(sheet, colour("#ffffff"))
                painter.translate(sheet.topLeft())
                painter.scale(scale, scale)
                self.page.paint(painter, painter.transform().inverted()[0].mapRect(seen))
        return image
