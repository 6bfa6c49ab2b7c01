"""Placing, moving and changing the names on the map."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QCheckBox, QLineEdit

from efsdesk.board import HEX_SIZE, Name
from efsdesk.editing import drawing
from efsdesk.editing.design import Design
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.controls import Choice, number
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import StrokeTool, paint_mark
from efsdesk.gui.widgets import Dialog, button, labelled

_KINDS = {"place": "Town or other place", "river": "River", "water": "Sea or lake", "region": "Region"}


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
    hint = "Click a hex to name it, or a name to change it. Drag a name; with Shift, a town's goes to another hex"

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas, session)
        self.dialog: NameDialog | None = None
        self._held: Name | None = None
        self._grip = self._pressed = QPointF()
        self._dragged = False

    def press(self, pointer: Pointer) -> bool:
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
            self._edit(Name("", pointer.space))

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        if self.space is None or self.pointer is None or self.pointer.space != self.space:
            return
        name = name_at(self.canvas, self.pointer)
        if name:
            mark_name(painter, self.canvas, name)
        if name is None or name.kind == "place":
            self.mark_spaces(painter, [name.space if name else self.space])

    def _edit(self, name: Name) -> None:
        self.dialog = NameDialog(self.canvas, self.session, name)
        self.dialog.open()


class NameDialog(Dialog):
    """The map shows the name as it is typed."""

    def __init__(self, canvas: Canvas, session: Session, name: Name) -> None:
        super().__init__(canvas, f"Name at {session.design.board.label(name.space)}")
        self._session, self._name = session, name
        self.text, self.kind = QLineEdit(name.text), Choice(_KINDS)
        self.kind.choose(name.kind)
        self.angle = number(round(name.angle), -180, 180, self._preview, "°")
        self.angle.setSingleStep(5)
        self.automatic = QCheckBox("Let the program find it a place")
        self.automatic.setChecked(name.offset is None)
        for signal in (self.text.textEdited, self.kind.activated, self.automatic.clicked):
            signal.connect(self._preview)
        form = labelled({"Name": self.text, "It is a": self.kind, "Angle": self.angle, "": self.automatic})
        done, remove = button("OK", self.accept, "main"), button("Delete", self._delete)
        done.setDefault(True)
        self.set_body(form, left=(remove, None), done=done)
        remove.setVisible(bool(name.text))
        self.text.selectAll()
        self.move(canvas.mapToGlobal((canvas.pixel_of(name.space) + QPointF(50, 60)).toPoint()))
        self.accepted.connect(lambda: session.apply("Change a name" if name.text else "Add a name", self._design()))
        self.rejected.connect(lambda: session.preview(session.settled))

    def _design(self) -> Design:
        design, old, text = self._session.settled, self._name, self.text.text().strip()
        kind: Any = self.kind.currentData()
        offset = None if self.automatic.isChecked() else old.offset or (0, 0)
        angle = old.angle if round(old.angle) == self.angle.value() else self.angle.value()
        new = Name(text, old.space, kind, offset, angle) if text else None
        return design.with_board(drawing.put_name(design.board, old, new))

    def _preview(self) -> None:
        self._session.preview(self._design())

    def _delete(self) -> None:
        self.text.clear()
        self.accept()
