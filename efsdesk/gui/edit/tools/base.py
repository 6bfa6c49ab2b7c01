"""What the editor's tools share: the pointer, a stroke that is one step of undo, and their marks."""

import math
from collections.abc import Collection, Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath

from efsdesk.board import Point, Space
from efsdesk.editing import drawing, tracing
from efsdesk.editing.design import Design
from efsdesk.gui.canvas import Canvas, Pointer, Tool
from efsdesk.gui.edit.session import Session
from efsdesk.gui.inks import ACCENT
from efsdesk.paint.counters.overlays import outline_path
from efsdesk.paint.pens import colour, draw_cased, pen, square


def point_of(pointer: Pointer) -> Point:
    return pointer.point.x(), pointer.point.y()


def paint_mark(painter: QPainter, path: QPainterPath, filled: bool = True, width: float = 2) -> None:
    """An outline that shows on any terrain, `width` pixels wide at any zoom."""
    pixel = 1 / painter.worldTransform().m11()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if filled:
        painter.fillPath(path, colour(f"{ACCENT}28"))
    draw_cased(painter, path, pen(ACCENT, width * pixel), (width + 2.5) * pixel)


class EditTool(Tool):
    """`pointer` is where the mouse is, while it is over the canvas. `hint` says how to use the tool."""

    hint = ""

    def __init__(self, canvas: Canvas, session: Session) -> None:
        self.canvas, self.session = canvas, session
        self.pointer: Pointer | None = None

    @property
    def space(self) -> Space | None:
        """Worked out afresh, since the map may have changed shape under a mouse that has not moved."""
        return None if self.pointer is None else self.session.design.board.geometry.space_at(*point_of(self.pointer))

    def advice(self) -> str:
        """How to use it as it is set now."""
        return self.hint

    def hover(self, pointer: Pointer) -> None:
        pointers, self.pointer = (self.pointer or pointer, pointer), pointer
        if self.reach == math.inf:
            self.canvas.refresh()
            return
        for each in pointers:
            self.canvas.refresh_part(square(point_of(each), 2 * self.reach))

    def leave(self) -> None:
        self.pointer = None
        self.canvas.refresh()

    def set_aside(self) -> None:
        """Another tool has taken its place."""

    def mark_spaces(self, painter: QPainter, spaces: Iterable[Space]) -> None:
        paint_mark(painter, outline_path(self.canvas.board, spaces))

    def mark_brush(self, painter: QPainter, size: int = 1) -> None:
        """The hexes under a brush of this radius, counting its middle hex."""
        if (space := self.space) is not None:
            self.mark_spaces(painter, self.session.design.grid.within(space, size - 1))


class StrokeTool(EditTool):
    """From press to release is one step of undo. Esc, or an undo meanwhile, takes the stroke back."""

    title = ""

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas, session)
        self.before: Design | None = None
        self._brush: tracing.BrushTrace | None = None

    def begin(self, pointer: Pointer) -> None: ...

    def stroke(self, pointer: Pointer, final: bool) -> Design:
        """The design with the stroke so far."""
        raise NotImplementedError

    def swept(self, pointer: Pointer, size: int) -> list[Space]:
        """The hexes that a brush of this size has passed over since it was last asked."""
        self._brush = self._brush or tracing.BrushTrace(self.session.design.grid)
        return self._brush.sweep(point_of(pointer), size - 1)

    def press(self, pointer: Pointer) -> bool:
        self.before, self._brush = self.session.settled, None
        self.begin(pointer)
        self.drag(pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if self.before is self.session.settled:
            self.session.preview(self.stroke(pointer, False))

    def release(self, pointer: Pointer) -> None:
        if self.before is self.session.settled:
            self.session.apply(self.title, self.stroke(pointer, True))
        self.before = None
        self.hover(pointer)

    def set_aside(self) -> None:
        self.before = None

    def key(self, event: QKeyEvent) -> bool:
        if event.key() != Qt.Key.Key_Escape or self.before is None:
            return False
        self.before = None
        self.session.preview(self.session.settled)
        self.canvas.refresh()
        return True


class HexBrush(StrokeTool):
    """It paints the hexes that it passes over or, as a fill, the patch that is pressed."""

    _filling = False

    @property
    def size(self) -> int:
        raise NotImplementedError

    def painted(self, design: Design, spaces: list[Space]) -> Design:
        raise NotImplementedError

    def fill(self, pointer: Pointer, layers: Iterable[Collection[Space]]) -> None:
        """From `begin`, it makes this stroke a fill, which stops at the edges of these layers."""
        design, self._filling = self.session.settled, True
        if pointer.space is not None:
            self.session.preview(self.painted(design, drawing.patch_around(design.board, pointer.space, layers)))

    def press(self, pointer: Pointer) -> bool:
        self._filling = False
        return super().press(pointer)

    def stroke(self, pointer: Pointer, final: bool) -> Design:
        spaces = [] if self._filling else self.swept(pointer, self.size)
        return self.painted(self.session.design, spaces) if spaces else self.session.design

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        self.mark_brush(painter, self.size)
