"""Choosing the hexes of a form's field or a table's cell on the map."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from efsdesk.board import Space
from efsdesk.editing import layers, roster
from efsdesk.editing.design import Design
from efsdesk.editing.fields import Field
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import HexBrush
from efsdesk.gui.widgets import Switches, button, frame, label, row, set_tip

BRUSH_SIZES = (1, 2, 3, 5)
_FILL = 0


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


class PickTool(HexBrush):
    """`banner` lies over the map while it is in use."""

    def __init__(self, canvas: Canvas, session: Session, pick: Pick, done: Callable[[], None]) -> None:
        super().__init__(canvas, session)
        self.pick, self._done, self._on = pick, done, True
        self.title = f"Change {pick.title.lower()}"
        self.sizes = Switches({size: str(size) for size in BRUSH_SIZES} | {_FILL: "Fill"}, self._resize)
        self._resize(1)
        for size, switch in self.sizes.items():
            switch.setMinimumWidth(28)
            set_tip(switch, "Fill up to the edge of what is painted" if size == _FILL else "The brush's radius")
        if pick.held:
            self.hint = "Drag to add hexes. A stroke that starts on one, or with Shift, takes them out"
            parts: list[QWidget] = [label("Brush", wrap=False), *self.sizes.values()]
        else:
            self.hint = "Click each hex; click again to remove" if pick.again else "Click a hex"
            parts = [label(self.hint, wrap=False)]
        self.done_button = button("Done" if pick.held or pick.again else "Cancel", done)
        heading = label(pick.title, "heading", wrap=False)
        self.banner = frame(row(heading, *parts, self.done_button, spacing=5, margin=6), "question")
        self.banner.setParent(canvas)
        self.banner.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.banner.move(10, 10)
        self.banner.show()

    @property
    def size(self) -> int:
        return max(1, self._size)

    def press(self, pointer: Pointer) -> bool:
        return self.pick.held is not None and super().press(pointer)

    def click(self, pointer: Pointer) -> None:
        if pointer.space is not None:
            self.session.apply(self.title, self.pick.mark(self.session.settled, [pointer.space], True))
            if not self.pick.again:
                self._done()

    def begin(self, pointer: Pointer) -> None:
        assert self.pick.held
        held = self.pick.held(self.session.settled)
        # A wide brush is often set down on what it has just painted.
        self._on = not pointer.shift and (self.size > 1 or pointer.space not in held[0])
        if self._size == _FILL:
            self.fill(pointer, held)

    def painted(self, design: Design, spaces: list[Space]) -> Design:
        return self.pick.mark(design, spaces, self._on)

    def _resize(self, size: int) -> None:
        self._size = size
        self.sizes.choose(size)
