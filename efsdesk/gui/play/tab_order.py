"""The Tab key's way through the page. Qt's own goes by the age of a widget, and the panel is rebuilt in parts."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget


class TabOrder:
    """From the map through the cards on it, then each of `regions` in reading order, and back to the map."""

    def __init__(self, canvas: QWidget, *regions: QWidget) -> None:
        self._canvas, self._regions = canvas, regions
        self._left_at = ""

    def step(self, way: int) -> None:
        focus = QApplication.focusWidget()
        if focus and not (focus.isVisible() and focus.isEnabled()):
            # No key was pressed: Qt is passing on the focus of a widget that has gone.
            self._canvas.setFocus()
            return
        cards = list(_stops_in(self._canvas))
        stops = [self._canvas, *cards, *(stop for region in self._regions for stop in _stops_in(region))]
        at = stops.index(focus) if focus in stops else 0
        stop = stops[(at + way) % len(stops)]
        if at == 0 and way > 0 and self._left_at and not cards:
            # Pressing a switch gives the keys back to the map. The next switch is then two Tabs away, not ten.
            stop = next((each for each in stops if each.accessibleName() == self._left_at), stop)
        self._left_at = stop.accessibleName() if self._regions[0].isAncestorOf(stop) else ""
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        for region in self._regions:
            for area in region.findChildren(QScrollArea):
                if area.isAncestorOf(stop):
                    area.ensureWidgetVisible(stop, 0, 20)


def _stops_in(box: QWidget) -> Iterator[QWidget]:
    children = box.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = (child for child in children if child.isVisible() and child.isEnabled() and not child.isWindow())
    for child in sorted(shown, key=cmp_to_key(_reading_order)):
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and child.focusProxy() is None:
            yield child
        yield from _stops_in(child)


def _reading_order(a: QWidget, b: QWidget) -> int:
    level = a.y() < b.geometry().bottom() and b.y() < a.geometry().bottom()
    return a.x() - b.x() if level else a.y() - b.y()
