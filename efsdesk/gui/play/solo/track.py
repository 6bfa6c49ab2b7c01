"""The timeline's slider: a band for each turn, a tick for each phase and a flag for each bookmark."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from efsdesk.engine.chronicle import starts
from efsdesk.engine.game import Game
from efsdesk.gui.style import ACCENT, ACCENT_PALE, CARD, DARK, GREYED, MUTED, RULE
from efsdesk.gui.widgets import set_tip
from efsdesk.paint.lettering.fonts import LEFT, draw_text, text_width
from efsdesk.paint.pens import colour, draw_box, pen, polyline

_INSET, _TOP, _BAND = 8, 12, 20
_FLAG = "#c9961a"


class Track(QWidget):
    """`sought` carries the count of actions under the pointer, and whether that is a bookmark's; `stepped` -1 or 1."""

    sought = Signal(int, bool)
    stepped = Signal(int)

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.at = game.done
        self.setFixedHeight(_TOP + _BAND + 5)
        self.setMinimumWidth(120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)
        self.setAccessibleName("Timeline")

    def x_of(self, done: int) -> float:
        return _INSET + (self.width() - 2 * _INSET) * done / max(1, len(self._game.history))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        flag = self._flag_at(event.position())
        self.sought.emit(self._done_at(event.position()) if flag is None else flag, flag is not None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.sought.emit(self._done_at(event.position()), False)
        else:
            flag = self._flag_at(event.position())
            note = None if flag is None else self._game.journal.note_at(flag)
            set_tip(self, (note.text or "Bookmark") if note else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(-1 if event.key() == Qt.Key.Key_Left else 1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        game, history = self._game, self._game.history
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_box(painter, self._band(0, max(1, len(history))), 3, CARD, ACCENT if self.hasFocus() else RULE)
            painter.fillRect(self._band(0, self.at).adjusted(0, 1, 0, -1), colour(ACCENT_PALE))
            if game.can_redo:
                painter.fillRect(self._band(game.done, len(history)), QBrush(colour(RULE), Qt.BrushStyle.BDiagPattern))
            self._ticks(painter, starts(history, "phase"), 4, GREYED)
            turns = starts(history, "turn")
            self._ticks(painter, turns, _BAND, MUTED)
            for start, end in pairwise(turns):
                band, turn = self._band(start, end), history[start].before.turn
                titles = f"{game.rules.vocabulary.turn} {turn}", str(turn)
                if text := next((title for title in titles if text_width(title, 12) + 9 < band.width()), ""):
                    draw_text(painter, text, band.left() + 6, band.center().y() - 1, 12, MUTED, align=LEFT)
            for note in game.journal.notes:
                x = self.x_of(note.at)
                flag = polyline([(x - 5, 1), (x + 5, 1), (x + 5, 7), (x, _TOP), (x - 5, 7)], closed=True)
                painter.fillPath(flag, colour(_FLAG if note.text else CARD))
                painter.strokePath(flag, pen(DARK, 1))
            draw_box(painter, QRectF(self.x_of(self.at) - 3, _TOP - 1, 6, _BAND + 4), 2, ACCENT, CARD)

    def _band(self, start: int, end: int) -> QRectF:
        return QRectF(self.x_of(start), _TOP, self.x_of(end) - self.x_of(start), _BAND)

    def _ticks(self, painter: QPainter, places: Sequence[int], height: int, ink: str) -> None:
        for x in {round(self.x_of(done)) for done in places[1:-1]}:
            painter.fillRect(x, _TOP + _BAND - height, 1, height, colour(ink))

    def _done_at(self, point: QPointF) -> int:
        count = len(self._game.history)
        return max(0, min(count, round((point.x() - _INSET) / (self.width() - 2 * _INSET) * count)))

    def _flag_at(self, point: QPointF) -> int | None:
        near = (note.at for note in self._game.journal.notes if abs(self.x_of(note.at) - point.x()) <= 6)
        return next(near, None) if point.y() <= _TOP else None
