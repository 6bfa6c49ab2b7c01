"""What the marks of the situation map mean: the printed legend's entries, in a pop-up."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.session import Session
from efsdesk.gui.widgets import column, label, row
from efsdesk.paint.art import Mark
from efsdesk.paint.pens import clear_pixmap
from efsdesk.paint.situation.key import situation_key, strengths_key
from efsdesk.paint.theme import Theme

_SAMPLE = 30


class MapKey(QFrame):
    """It lists the marks that the map has now. Esc or a click elsewhere closes it."""

    def __init__(self, parent: QWidget, canvas: Canvas, session: Session) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("look", "card")
        sides = list(session.rules.vocabulary.sides.values())
        everywhere = frozenset(range(session.board.geometry.count))
        entries = dict(situation_key(canvas.situation, everywhere, sides))
        entries.update(strengths_key(sides))
        rows = [row(self._sample(mark, canvas.theme), label(text, wrap=False), None) for text, mark in entries.items()]
        self.setLayout(column(label("Key to the map", "title"), *rows, spacing=2, margin=12))

    def show_above(self, widget: QWidget) -> None:
        self.adjustSize()
        self.move(widget.mapToGlobal(QPoint(widget.width() - self.width(), -self.height())))
        self.show()

    def _sample(self, mark: Mark, theme: Theme) -> QLabel:
        ratio = self.devicePixelRatioF()
        side = round(_SAMPLE * ratio)
        pixmap = clear_pixmap(side, side, ratio)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(_SAMPLE / 100, _SAMPLE / 100)
            mark(painter, theme=theme)
        sample = QLabel()
        sample.setPixmap(pixmap)
        return sample
