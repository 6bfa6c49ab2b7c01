"""Placing, moving and changing the names on the map."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import HEX_SIZE, Name, Space
from efsdesk.editing import drawing
from efsdesk.editing.design import Design
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import StrokeTool, paint_mark
from efsdesk.gui.edit.tools.map_entry import MapEntry
from efsdesk.gui.fields import Choice, number, tick
from efsdesk.gui.widgets import row

_KINDS = {"place": "Place", "river": "River", "water": "Sea or lake", "region": "Region"}


def name_at(canvas: Canvas, pointer: Pointer) -> Name | None:
    if pointer.space is None:
        return None
    near = set(canvas.board.grid.within(pointer.space, 5))
    names = (name for name in reversed(canvas.board.names) if name.space in near or _far_flung(name))
    return next((name for name in names if canvas.tiles.map.name_box(name).contains(pointer.point)), None)


def mark_name(painter: QPainter, canvas: Canvas, name: Name) -> None:
    box = QPainterPath()
    box.addRect(canvas.tiles.map.name_box(name))
    paint_mark(painter, box, False)


def _far_flung(name: Name) -> bool:
    return name.offset is not None and max(map(abs, name.offset)) > HEX_SIZE


class NameTool(StrokeTool):
    title = "Move a name"
    hint = "Click a hex or a name and type; Tab goes to the next. Drag a name; with Shift, a town's goes to another hex"

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas, session)
        self._name = Name("", 0)
        self.kind = Choice(_KINDS, None, self._restyle, name="What it names")
        self.automatic = tick("Let the program place it", self._restyle)
        self.angle = number(0, -180, 180, self._restyle, "°", name="Its angle")
        self.angle.setSingleStep(5)
        self.entry = MapEntry(canvas, session, self._named, row(self.kind, self.angle, spacing=4), row(self.automatic))
        self.entry.text.setPlaceholderText("Its name")
        self.entry.tabbed.connect(self._go_on)
        self._held: Name | None = None
        self._grip = self._pressed = QPointF()
        self._dragged = False

    def press(self, pointer: Pointer) -> bool:
        self.entry.finish()
        self._held = name_at(self.canvas, pointer)
        if self._held is None:
            return False
        self._grip = self.canvas.tiles.map.name_box(self._held).center() - pointer.point
        self._pressed, self._dragged = pointer.pixel, False
        return super().press(pointer)

    def stroke(self, pointer: Pointer, final: bool) -> Design:
        assert self._held and self.before
        self._dragged |= (pointer.pixel - self._pressed).manhattanLength() > 4
        grid, centre = self.before.grid, pointer.point + self._grip
        space = grid.space_at(centre.x(), centre.y())
        if not self._dragged or space is None or pointer.space is None:
            return self.session.design
        if self._held.kind == "place" and pointer.shift:
            moved = replace(self._held, space=pointer.space, offset=None)
        else:
            space = self._held.space if self._held.kind == "place" else space
            x, y = grid.centre(space)
            moved = replace(self._held, space=space, offset=(centre.x() - x, centre.y() - y))
        return self.before.with_board(drawing.put_name(self.before.board, self._held, moved))

    def release(self, pointer: Pointer) -> None:
        super().release(pointer)
        if self._held and not self._dragged:
            self._edit(self._held)

    def click(self, pointer: Pointer) -> None:
        if pointer.space is not None:
            self._edit(drawing.place_name_at(self.session.settled.board, pointer.space))

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        if self.entry.isVisible():
            self.mark_spaces(painter, [self._name.space])
            return
        if self.space is None or self.pointer is None or self.pointer.space != self.space:
            return
        name = name_at(self.canvas, self.pointer)
        if name:
            mark_name(painter, self.canvas, name)
        if name is None or name.kind == "place":
            self.mark_spaces(painter, [name.space if name else self.space])

    def set_aside(self) -> None:
        self.entry.finish()

    def _edit(self, name: Name) -> None:
        self.entry.finish()
        self._name = name
        self.kind.choose(name.kind)
        self.angle.setValue(round(name.angle))
        self.automatic.setChecked(name.offset is None)
        x, y = self.canvas.board.grid.centre(name.space)
        box = self.canvas.tiles.map.name_box(name) if name.text else QRectF(x, y, 0, HEX_SIZE / 2)
        anchor = QPointF(box.center().x(), box.bottom())
        self.entry.open_at(anchor, name.text, "Change a name" if name.text else "Add a name")
        self.canvas.refresh()

    def _restyle(self) -> None:
        self.entry.apply()

    def _named(self, design: Design) -> Design:
        old, text = self._name, self.entry.text.text().strip()
        offset = None if self.automatic.isChecked() else old.offset or (0, 0)
        angle = old.angle if round(old.angle) == self.angle.value() else self.angle.value()
        new = Name(text, old.space, self.kind.currentData(), offset, angle) if text else None
        return design.with_board(drawing.put_name(design.board, old, new))

    def _go_on(self, way: int) -> None:
        board = self.session.settled.board
        kinds = [kind for kind in board.terrain if self.canvas.tiles.map.theme.terrain(kind).buildings]
        towns = frozenset[Space]().union(*(board.terrain[kind] for kind in kinds))
        if name := drawing.next_to_name(board, towns, self._name.space, way):
            self.canvas.reveal(name.space, 2 * HEX_SIZE)
            self._edit(name)
