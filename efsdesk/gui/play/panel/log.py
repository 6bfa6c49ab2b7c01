"""The log of dice and rulings. A click on a line shows its space."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QLabel, QTextBrowser

from efsdesk.engine.actions import cited
from efsdesk.engine.draft import LogLine
from efsdesk.gui.play.panel.linked_text import marked_up, rich
from efsdesk.gui.play.session import Session
from efsdesk.gui.style import INK, MUTED, PANEL, TONES, text_size

_LINES_AT_FIRST = 120
_EARLIER = "earlier:"


def log_markup(session: Session, lines: Iterable[LogLine], size: int = 13) -> str:
    inks = {"override": TONES["warning"], "phase": MUTED}
    parts = []
    for line in lines:
        uncited = tuple(rule for rule in line.rules if rule not in line.text)
        text = marked_up(session, cited(line.text, uncited), line.space, inks.get(line.kind, INK))
        weight = "bold" if line.kind in ("phase", "roll", "reveal", "event", "message") else "normal"
        parts.append(
            f"<div style='font-size: {text_size(size)}px; font-weight: {weight}; margin-bottom: 3px'>{text}</div>"
        )
    return "".join(parts)


def log_label(session: Session, lines: Iterable[LogLine]) -> QLabel:
    """For a card, in type as large as its other text."""
    return rich(session, log_markup(session, lines, 14))


class Log(QTextBrowser):
    """Only the latest lines are laid out, until the player asks for more."""

    def __init__(self, session: Session) -> None:
        super().__init__(openLinks=False)
        self._session = session
        self._most = _LINES_AT_FIRST
        self._lines: list[LogLine] = []
        self._first = 0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet(f"QTextBrowser {{ background: {PANEL} }}")
        self.document().setDocumentMargin(10)
        self.document().setUndoRedoEnabled(False)
        self.anchorClicked.connect(self._follow)

    def refresh(self) -> None:
        lines = list(self._session.shown.log())
        if lines != self._lines:
            earlier, self._lines = self._lines, lines
            kept = min(len(earlier), len(lines))
            # Laying out every line again would take longer than the move itself.
            if self._first < kept and earlier[:kept] == lines[:kept] and len(lines) - self._first <= 2 * self._most:
                self._mend(len(earlier) - kept, lines[kept:])
            else:
                self._fill()
            self._show_end()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_end()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_end()

    def _show_end(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _fill(self) -> None:
        self._first = max(0, len(self._lines) - self._most)
        more = f"<a href='{_EARLIER}'>Show earlier lines</a>" if self._first else ""
        self.setHtml(more + log_markup(self._session, self._lines[self._first :]))

    def _mend(self, dropped: int, added: list[LogLine]) -> None:
        """Each line is one block of the document."""
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for _ in range(dropped):
            cursor.movePosition(QTextCursor.MoveOperation.PreviousBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for line in added:
            self.append(log_markup(self._session, [line]))

    def _follow(self, url: QUrl) -> None:
        if url.toString() == _EARLIER:
            self._most *= 4
            self._fill()
        else:
            self._session.followed.emit(url.toString())
