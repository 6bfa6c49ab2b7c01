"""A card that lies on the map and blocks nothing."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QWidget

from efsdesk.gui.canvas import Canvas
from efsdesk.gui.widgets import Part, Slot, column, frame, grow, row, scrolling

_EDGE, _PADDING, _GAP = 10, 14, 8


class MapCard(QFrame):
    """It is as tall as its text, and scrolls if the canvas is not. `across` and `down` run from 0 to 1."""

    closed = Signal()

    def __init__(self, canvas: Canvas, look: str, width: int, across: float, down: float) -> None:
        super().__init__(canvas)
        self._canvas, self._width, self.across, self.down = canvas, width, across, down
        self._slot = Slot()
        self.setLayout(column(self._slot, margin=_PADDING))
        self.setProperty("look", look)
        self.hide()

    def put(self, body: list[Part], *buttons: Part) -> None:
        self._body, self._area = frame(column(*body, spacing=_GAP)), scrolling(QWidget())
        self._buttons = [frame(row(*buttons))] if buttons else []
        self._slot.put(grow(self._area), *self._buttons, spacing=_GAP)
        self._canvas.installEventFilter(self)
        self._place()
        self.show()
        self.raise_()
        # Only now that the area has its size, or the text would first be set at several other widths.
        self._body.resize(self._area.viewport().size())
        self._area.setWidget(self._body)
        for part in (self._body, self._area.viewport()):
            part.setAutoFillBackground(False)

    def move_to(self, across: float, down: float | None = None) -> None:
        self.across, self.down = across, self.down if down is None else down
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():
            self.closed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def _place(self) -> None:
        if self._slot.content is None:
            return
        self.ensurePolished()
        room = self._canvas.rect().adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
        width, border = min(self._width, room.width()), 2 * (_PADDING + self.frameWidth())
        self._body.ensurePolished()
        buttons = sum(part.sizeHint().height() + _GAP for part in self._buttons)
        needed = self._body.heightForWidth(width - border) + buttons + border + 2
        height, policy = min(needed, room.height()), Qt.ScrollBarPolicy
        # Left to itself, a scroll bar narrows the text until it is needed.
        self._area.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if needed > height else policy.ScrollBarAlwaysOff
        )
        left, top = self.across * (room.width() - width), self.down * (room.height() - height)
        self.setFixedSize(width, height)
        self.move(room.left() + round(left), room.top() + round(top))
