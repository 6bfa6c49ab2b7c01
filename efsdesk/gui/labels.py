"""Labels that save room or time: one that ends in dots, and one that remembers its measures."""

import html
from collections.abc import Hashable
from dataclasses import dataclass, field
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


@dataclass
class _Measures:
    heights: dict[int, int] = field(default_factory=dict)
    hint: QSize | None = None
    least: QSize | None = None


@lru_cache(maxsize=2048)
def _measures_of(*appearance: Hashable) -> _Measures:
    return _Measures()


class MeasuredLabel(QLabel):
    """Nested layouts ask for a label's height dozens of times, and each time Qt would shape its rich text anew.

    Labels that look the same share their answers, since a panel is mostly built again with the same lines.
    """

    def __init__(self) -> None:
        super().__init__(wordWrap=True)

    def heightForWidth(self, width: int) -> int:
        heights = self._measures().heights
        if width not in heights:
            heights[width] = super().heightForWidth(width)
        return heights[width]

    def sizeHint(self) -> QSize:
        measures = self._measures()
        if measures.hint is None:
            measures.hint = super().sizeHint()
        return QSize(measures.hint)

    def minimumSizeHint(self) -> QSize:
        measures = self._measures()
        if measures.least is None:
            measures.least = super().minimumSizeHint()
        return QSize(measures.least)

    def _measures(self) -> _Measures:
        self.ensurePolished()
        edges = self.contentsMargins()
        return _measures_of(
            (self.text(), self.textFormat(), self.wordWrap(), self.font().key(), self.logicalDpiY()),
            (edges.left() + edges.right(), edges.top() + edges.bottom(), self.margin(), self.indent()),
            (self.minimumWidth(), self.minimumHeight(), self.maximumWidth()),
        )
