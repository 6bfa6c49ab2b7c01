"""How a mode plugs into the canvas."""

import math

from msgspec import Struct
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from efsdesk.board import Space


class Pointer(Struct, frozen=True):
    """Where the mouse is: `pixel` in the viewport, `point` in map units, `screen` for menus."""

    pixel: QPointF
    point: QPointF
    screen: QPoint
    space: Space | None
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier

    @property
    def shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    @property
    def control(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ControlModifier)


class Tool:
    """The left button's meaning, and whatever is drawn for it. The middle and right buttons always pan."""

    @property
    def reach(self) -> float:
        """How far from the pointer it may draw, in map units. With a limit, a change repaints less than the view."""
        return math.inf

    def press(self, pointer: Pointer) -> bool:
        """True takes the gesture, which goes on with `drag` and `release`. Otherwise it is a pan or a `click`."""
        return False

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def click(self, pointer: Pointer) -> None:
        """A press that was not taken ended without moving."""

    def double_click(self, pointer: Pointer) -> bool:
        """False treats it as one more press."""
        return False

    def hover(self, pointer: Pointer) -> None: ...

    def leave(self) -> None: ...

    def menu(self, pointer: Pointer) -> None:
        """The right button was clicked."""

    def key(self, event: QKeyEvent) -> bool:
        """True if the key was used. Arrow keys that are not used pan the map."""
        return False

    def paint_under(self, painter: QPainter, visible: QRectF) -> None:
        """In map units, on the terrain and under the counters."""

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        """In map units, on top of the counters."""

    def paint_screen(self, painter: QPainter) -> bool:
        """In the viewport's pixels, on top of everything. True if anything was drawn, since a pan must not move it."""
        return False
