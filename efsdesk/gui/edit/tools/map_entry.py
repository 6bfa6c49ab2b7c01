"""A line of text that is typed on the map, where its words will stand."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QWidget

from efsdesk.editing.design import Design
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import text_box
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.gui.widgets import column

_TAB_STEPS = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_GAP = 6


class MapEntry(QFrame):
    """Each letter goes into the design at once, and all of them are one step of undo, so nothing typed is ever lost.

    Enter or a click elsewhere closes it, Esc takes the typing back, and Tab emits `tabbed` with 1 or -1.
    `edited` is given the design as it was on opening, and returns it with what the entry now holds.
    """

    tabbed = Signal(int)
    shut = Signal()

    def __init__(self, canvas: Canvas, session: Session, edited: Callable[[Design], Design], *extras: QLayout) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._edited = canvas, session, edited
        self._before, self._title, self._anchor = session.settled, "", QPointF()
        self._run: object = None
        self._applying = False
        self.text = text_box(name="The words on the map")
        self.text.textEdited.connect(self.apply)
        self.text.installEventFilter(self)
        self.setProperty("look", "note")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setLayout(column(self.text, *extras, margin=4, spacing=4))
        self.hide()
        canvas.view_changed.connect(self._follow_map)
        session.changed.connect(self._outdated)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    def open_at(self, anchor: QPointF, text: str, title: str) -> None:
        """It hangs under `anchor`, which is in map units. `title` is that of the step of undo."""
        self._before, self._anchor, self._title, self._run = self._session.settled, anchor, title, object()
        self.text.setText(text)
        self.text.selectAll()
        self.adjustSize()
        self.show()
        self._follow_map()
        self.text.setFocus()

    def apply(self) -> None:
        if self._run:
            self._applying = True
            self._session.apply(self._title, self._edited(self._before), run=self._run)
            self._applying = False

    def finish(self) -> None:
        if self._run:
            self._run = None
            if self._holds(QApplication.focusWidget()):
                self._canvas.setFocus()
            self.hide()
            self._canvas.refresh()
            self.shut.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or event.key() not in _TAB_STEPS:
            return False
        self.finish()
        self.tabbed.emit(_TAB_STEPS[Qt.Key(event.key())])
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the map."""
        if event.key() == Qt.Key.Key_Escape and self._session.settled is not self._before:
            self._session.stack.undo()
        elif event.key() in (Qt.Key.Key_Escape, *ENTER_KEYS):
            self.finish()

    def _outdated(self) -> None:
        if not self._applying:
            self.finish()

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._run and new is not None and not self._holds(new):
            self.finish()

    def _holds(self, part: QObject | None) -> bool:
        # Unlike `isAncestorOf`, this counts the list that drops from a box.
        while part is not None and part is not self:
            part = part.parent()
        return part is self

    def _follow_map(self) -> None:
        if self._run:
            at, room = self._canvas.to_pixel(self._anchor).toPoint(), self._canvas.viewport().rect()
            x = min(at.x() - self.width() // 2, room.width() - self.width())
            self.move(max(0, x), max(0, min(at.y() + _GAP, room.height() - self.height())))
