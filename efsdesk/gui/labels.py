"""Labels that save room or time: one that ends in dots, and one that remembers its heights."""

import html
from collections.abc import Hashable
from functools import lru_cache

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip


class ShrinkingLabel(QLabel):
    """Where it does not fit it ends in dots, and its tooltip has all of it."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def shown(self) -> str:
        if self.textFormat() != Qt.TextFormat.PlainText:
            return self.text()
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        if (shown := self.shown) == self.text():
            super().paintEvent(event)
        else:
            with QPainter(self) as painter:
                painter.drawText(self.rect(), self.alignment(), shown)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self.shown != self.text():
            QToolTip.showText(event.globalPos(), f"<qt>{html.escape(self.text())}</qt>", self)
            return True
        return super().event(event)


@lru_cache(maxsize=2048)
def _heights_of(*appearance: Hashable) -> dict[int, int]:
    return {}


class MeasuredLabel(QLabel):
    """It wraps to whatever width it is given, and asks for none: Qt would try several, shaping its rich text for each.

    Nested layouts ask for its height dozens of times. Labels that look the same share their answers, since a panel is
    mostly built again with the same lines.
    """

    def __init__(self) -> None:
        super().__init__(wordWrap=True)

    def heightForWidth(self, width: int) -> int:
        self.ensurePolished()
        edges = self.contentsMargins()
        heights = _heights_of(
            (self.text(), self.textFormat(), self.font().key(), self.logicalDpiY()),
            (edges.left() + edges.right(), edges.top() + edges.bottom(), self.margin(), self.minimumHeight()),
        )
        if width not in heights:
            heights[width] = super().heightForWidth(width)
        return heights[width]

    def sizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
