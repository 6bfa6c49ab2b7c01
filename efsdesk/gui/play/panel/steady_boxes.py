"""A tick box stays under the pointer that has just clicked it, however the text above it grows or shrinks."""

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import column, frame, scrolling

_SHIFTS = (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Move)


class Steadier(QObject):
    """It scrolls its `area`, or where that is not enough adds blank space, until `let_go`.

    Widgets are built anew after a click, so the one to hold is found again by its object name.
    """

    def __init__(self, *parts: QWidget) -> None:
        self._sheet: QFrame = frame(column(*parts, None, spacing=12, margin=10))
        self.area: QScrollArea = scrolling(self._sheet)
        super().__init__(self.area)
        self._held: tuple[str, int] | None = None
        self._soon = one_shot(self, self._steady)
        self._scroll = 0
        self.area.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.area.verticalScrollBar().actionTriggered.connect(self.let_go)

    @property
    def holding(self) -> bool:
        return self._held is not None

    def hold(self, widget: QWidget) -> None:
        self._held = widget.objectName(), _height_on_screen(widget)
        for watched in (self._sheet, self.area):
            watched.installEventFilter(self)

    def let_go(self) -> None:
        if self._held:
            self._held = None
            for watched in (self._sheet, self.area):
                watched.removeEventFilter(self)
            self._sheet.setContentsMargins(0, 0, 0, 0)
            self._sheet.setMinimumHeight(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The sheet itself moves only by scrolling.
        if event.type() in _SHIFTS and not (event.type() == QEvent.Type.Move and watched is self._sheet):
            self._soon.start()
        return False

    def _scrolled(self, value: int) -> None:
        """By anything but us, or a shrinking sheet."""
        if value not in (self._scroll, self.area.verticalScrollBar().maximum()):
            self.let_go()

    def _steady(self) -> None:
        if self._held is None:
            return
        name, wanted = self._held
        widget = next((each for each in self._sheet.findChildren(QWidget, name) if each.isVisible()), None)
        if widget is None:
            self.let_go()
            self.area.verticalScrollBar().setValue(0)
        elif drift := _height_on_screen(widget) - wanted:
            bar = self.area.verticalScrollBar()
            scroll = bar.value() - self._sheet.contentsMargins().top() + drift
            self._sheet.setContentsMargins(0, max(0, -scroll), 0, 0)
            if scroll > bar.maximum():
                self._sheet.setMinimumHeight(self.area.viewport().height() + scroll)
            self._scroll = max(0, scroll)
            bar.setValue(self._scroll)


def hold_still(widget: QWidget) -> None:
    """Keep a widget where it is, if it lies in an area that has a `Steadier`."""
    above = widget.parentWidget()
    while above and not isinstance(above, QScrollArea):
        above = above.parentWidget()
    if above and (steadier := above.findChild(Steadier)):
        steadier.hold(widget)


def _height_on_screen(widget: QWidget) -> int:
    return widget.mapToGlobal(QPoint()).y()
