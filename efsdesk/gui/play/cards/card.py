"""A card that lies on the map and blocks nothing."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QWidget

from efsdesk.gui.canvas import Canvas
from efsdesk.gui.widgets import Part, column, frame, row, scrolling

_EDGE = 10
_PADDING = 14


class MapCard(QFrame):
    """It is as tall as its text, and scrolls if the canvas is not. `across` and `down` run from 0 to 1."""

    closed = Signal()

    def __init__(self, canvas: Canvas, look: str, width: int, across: float, down: float) -> None:
        super().__init__(canvas)
        self._canvas, self._width, self._across, self._down = canvas, width, across, down
        self._body: QWidget | None = None
        self._parts: list[QWidget] = []
        self._layout = column(spacing=8, margin=_PADDING)
        self.setLayout(self._layout)
        self.setProperty("look", look)
        self.setStyleSheet(
            "QScrollArea, QScrollArea > QWidget, QScrollArea > QWidget > QFrame { background: transparent }"
        )
        self.hide()
        canvas.installEventFilter(self)

    def put(self, body: list[Part], *buttons: Part) -> None:
        for part in self._parts:
            self._layout.removeWidget(part)
            part.hide()
            part.deleteLater()
        self._body = frame(column(*body, spacing=8))
        self._area = scrolling(self._body)
        self._parts = [self._area]
        if buttons:
            self._parts.append(frame(row(*buttons)))
        self._body.setAutoFillBackground(False)
        for part in self._parts:
            self._layout.addWidget(part, int(part is self._area))
            part.show()
        self.show()
        self.raise_()
        self._place()

    def move_across(self, across: float) -> None:
        self._across = across
        self._place()

    @property
    def across(self) -> float:
        return self._across

    def move_to(self, across: float, down: float) -> None:
        self._down = down
        self.move_across(across)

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
        if self._body is None:
            return
        room = self._canvas.rect().adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
        width, border = min(self._width, room.width()), 2 * (_PADDING + self.frameWidth())
        self._body.ensurePolished()
        buttons = sum(part.sizeHint().height() + 8 for part in self._parts[1:])
        needed = self._body.heightForWidth(width - border) + buttons + border + 2
        height, policy = min(needed, room.height()), Qt.ScrollBarPolicy
        # Left to itself, a scroll bar narrows the text until it is needed.
        self._area.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if needed > height else policy.ScrollBarAlwaysOff
        )
        left, top = self._across * (room.width() - width), self._down * (room.height() - height)
        self.setFixedSize(width, height)
        self.move(room.left() + round(left), room.top() + round(top))
