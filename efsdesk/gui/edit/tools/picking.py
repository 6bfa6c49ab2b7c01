"""Choosing the hexes of a form's field or a table's cell on the map."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from efsdesk.board import Space
from efsdesk.editing import drawing, layers, roster
from efsdesk.editing.design import Design
from efsdesk.editing.fields import Field
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import StrokeTool
from efsdesk.gui.widgets import button, label, row, toggle

BRUSH_SIZES = (1, 2, 3, 5)


@dataclass(frozen=True)
class Pick:
    """`mark` puts hexes in or takes them out. With `again`, picking goes on after a click.

    `held` is for a list that is painted: its hexes, then those of any other list at which a fill stops.
    """

    title: str
    mark: Callable[[Design, Sequence[Space], bool], Design]
    held: Callable[[Design], list[Collection[Space]]] | None = None
    again: bool = False


def pick_field(field: Field) -> Pick:
    """For a field of the set-up itself."""
    if field.kind == "hex":
        return Pick(field.title, lambda design, spaces, _: design.with_setup(field.put(design.setup, spaces[0])))
    return Pick(
        field.title,
        lambda design, spaces, on: layers.mark(design, field, layers.paintable(design, field, spaces), on),
        lambda design: [set(each.get(design.setup)) for each in (field, *layers.rivals(design, field))],
    )


def pick_cells(table: Field, rows: Sequence[int], field: Field) -> Pick:
    def present(design: Design) -> list[int]:
        return [row for row in rows if row < len(table.get(design.setup))]

    def mark(design: Design, spaces: Sequence[Space], on: bool) -> Design:
        value = spaces[0] if field.kind == "hex" else lambda held: layers.toggled(design, held, spaces, on)
        return roster.set_cells(design, table, present(design), field, value)

    def held(design: Design) -> list[Collection[Space]]:
        return [{space for row in present(design) for space in field.spaces(table.get(design.setup)[row])}]

    return Pick(field.title, mark, held if field.kind == "hexes" else None)


class PickTool(StrokeTool):
    """`size` is that of the brush, or 0 to fill. `banner` lies over the map while it is in use."""

    def __init__(self, canvas: Canvas, session: Session, pick: Pick, done: Callable[[], None]) -> None:
        super().__init__(canvas, session)
        self.pick, self._done = pick, done
        self.title = f"Change {pick.title.lower()}"
        self.size, self._on = 1, True
        if pick.held:
            self.hint = "Drag to add hexes. A stroke that starts on one, or with Shift, takes them out"
        else:
            self.hint = "Click each hex; click again to remove" if pick.again else "Click a hex"
        self.banner = QFrame(canvas)
        self.banner.setProperty("look", "question")
        parts = row(label(pick.title, "heading", wrap=False), spacing=5, margin=6)
        parts.addWidget(label("Brush" if pick.held else self.hint, wrap=False))
        self.sizes = {}
        if pick.held:
            for size in (*BRUSH_SIZES, 0):
                tip = "The brush's radius" if size else "Fill up to the edge of what is painted"
                self.sizes[size] = toggle(str(size or "Fill"), partial(self._resize, size), tip=tip)
                self.sizes[size].setMinimumWidth(28)
                parts.addWidget(self.sizes[size])
        self.done_button = button("Done" if pick.held or pick.again else "Cancel", done)
        parts.addWidget(self.done_button)
        self.banner.setLayout(parts)
        self.banner.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.banner.move(10, 10)
        self.banner.show()
        self._resize(1)

    def press(self, pointer: Pointer) -> bool:
        return self.pick.held is not None and super().press(pointer)

    def click(self, pointer: Pointer) -> None:
        if pointer.space is not None:
            self.session.apply(self.title, self.pick.mark(self.session.settled, [pointer.space], True))
            if not self.pick.again:
                self._done()

    def begin(self, pointer: Pointer) -> None:
        assert self.pick.held and pointer.space is not None
        design = self.session.settled
        held = self.pick.held(design)
        # A wide brush is often set down on what it has just painted.
        self._on = not pointer.shift and (self.size > 1 or pointer.space not in held[0])
        if not self.size:
            patch = drawing.patch_around(design.board, pointer.space, held)
            self.session.preview(self.pick.mark(design, patch, self._on))

    def stroke(self, pointer: Pointer, final: bool) -> Design:
        spaces = self.swept(pointer, self.size) if self.size else []
        return self.pick.mark(self.session.design, spaces, self._on) if spaces else self.session.design

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        if self.space is not None:
            self.mark_spaces(painter, self.session.design.grid.within(self.space, max(0, self.size - 1)))

    def _resize(self, size: int) -> None:
        self.size = size
        for each, switch in self.sizes.items():
            switch.setChecked(each == size)
