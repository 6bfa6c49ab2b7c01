"""One deliberate press does one thing.

A press often changes what lies under the pointer, or what its key means: End phase becomes Roll, and one retreat
leads to the next. So the rest of a double click, and the repeats of a held key, never reach what they would commit.
"""

from functools import cache
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtCore import QDeadlineTimer, QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication, QMenu, QWidget

Presses = Literal["once", "once or to drag", "repeatedly"]
_W = TypeVar("_W", bound=QWidget)
_PROPERTY = "presses"
_MOUSE = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease)
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
PRESSING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Space)
_ANSWERING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Escape)


def taking(presses: Presses, widget: _W) -> _W:
    """Say how a widget takes quick clicks. Text, lists and all else that says nothing get every one."""
    widget.setProperty(_PROPERTY, presses)
    return widget


class _Target(NamedTuple):
    """The panel is built anew after a click, so a widget is known by its name."""

    presses: Presses | None = None
    name: str = ""


class _Click(NamedTuple):
    target: _Target
    place: QPointF
    time: int


class PressGuard(QObject):
    """It sees a window's input before any widget does. A filter on the application would slow every other event."""

    def __init__(self) -> None:
        super().__init__()
        self._last: _Click | None = None
        self._dropping = False
        self._may_drag: _Click | None = None
        self._pause = QDeadlineTimer(0)
        self._released: tuple[int, int] | None = None
        self.key_is_held = False

    def watch(self, source: QWindow | QMenu | None) -> None:
        if source:
            source.installEventFilter(self)

    @property
    def paused(self) -> bool:
        return not self._pause.hasExpired()

    def pause(self) -> None:
        """A button has changed by itself under the pointer, and a click that is on its way was for the old one."""
        self._pause = QDeadlineTimer(QApplication.doubleClickInterval())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            self._note_key(event)
            return event.type() == QEvent.Type.KeyPress and self.key_is_held and _commits(event)
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() not in _MOUSE:
            self._begin_drag(watched, event)
            return False
        self.key_is_held = False
        if event.button() != Qt.MouseButton.LeftButton:
            return False
        if event.type() != QEvent.Type.MouseButtonPress:
            # Qt sends a window the second press of a double click, and then the double click itself.
            return self._dropping and isinstance(watched, QWindow)
        if isinstance(watched, QMenu):
            # The menu closes, and leaves the map under the pointer.
            self._last = _Click(_Target("once"), event.globalPosition(), event.timestamp())
            return False
        assert isinstance(watched, QWindow)
        click = _Click(_target_at(watched, event.position()), event.globalPosition(), event.timestamp())
        # Shift and a click counts a token's units up, one at a time.
        counting = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._dropping = not counting and self._is_unmeant(click)
        self._may_drag = click if self._dropping and click.target.presses == "once or to drag" else None
        if not self._dropping:
            self._last = click
        return self._dropping

    def _begin_drag(self, watched: QObject, move: QMouseEvent) -> None:
        """A dropped press that is held and moved was meant after all, and is delivered late."""
        click, left = self._may_drag, Qt.MouseButton.LeftButton
        if click is None or not move.buttons() & left or not isinstance(watched, QWindow):
            return
        if (move.globalPosition() - click.place).manhattanLength() > QApplication.startDragDistance():
            self._last, self._pause = None, QDeadlineTimer(0)
            place = watched.mapFromGlobal(click.place)
            press = QMouseEvent(QEvent.Type.MouseButtonPress, place, click.place, left, left, move.modifiers())
            QApplication.sendEvent(watched, press)

    def _note_key(self, event: QKeyEvent) -> None:
        """X11 repeats a key as a release and a press at the same instant, and Qt takes some of those for real ones."""
        stroke = event.nativeScanCode(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease:
            self._released, self.key_is_held = stroke if event.nativeScanCode() else None, False
        else:
            self.key_is_held = event.isAutoRepeat() or stroke == self._released

    def _is_unmeant(self, click: _Click) -> bool:
        if self.paused and click.target.presses:
            return True
        last = self._last
        if last is None or not 0 <= click.time - last.time < QApplication.doubleClickInterval():
            return False
        if (click.place - last.place).manhattanLength() > QApplication.startDragDistance():
            return False
        return click.target != last.target or click.target.presses in ("once", "once or to drag")


@cache
def press_guard() -> PressGuard:
    guard, app = PressGuard(), QApplication.instance()
    assert isinstance(app, QApplication)
    # So dialogs are watched too.
    app.focusWindowChanged.connect(guard.watch)
    return guard


def _target_at(window: QWindow, place: QPointF) -> _Target:
    whole = QWidget.find(window.winId())
    widget = whole.childAt(place.toPoint()) if whole else None
    while widget:
        if presses := widget.property(_PROPERTY):
            return _Target(presses, widget.accessibleName() or widget.property("text") or "")
        widget = widget.parentWidget()
    return _Target()


def _commits(event: QKeyEvent) -> bool:
    """Keys that move or type may repeat. Those that are commands are told so in `Command.repeats`."""
    focus = QApplication.focusWidget()
    if focus and focus.inherits("QPlainTextEdit"):
        return False
    typing = focus is not None and focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    clicks = event.key() == Qt.Key.Key_Space or event.text().isdigit()
    return event.key() in _ANSWERING_KEYS or (clicks and not typing)
