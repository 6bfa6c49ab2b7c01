"""Putting counters on the map, selecting them, moving them and turning their arrows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from efsdesk.board import Point, Space
from efsdesk.editing import roster
from efsdesk.editing.regions import Clip
from efsdesk.engine.scenario import Unit
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import EditTool, point_of
from efsdesk.gui.inks import ACCENT
from efsdesk.gui.play.board.counter_marks import paint_selected
from efsdesk.gui.widgets import entry, popup
from efsdesk.paint.counters.arrows import paint_arrow
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.counters.position import arrow_of, paint_counter
from efsdesk.paint.pens import between, draw_box, square

_HANDLE = 11


@dataclass(frozen=True)
class Held:
    """A counter from the tray: a unit that waits, or with no `row` a ready-made one."""

    unit: Unit
    row: int | None = None


class UnitTool(EditTool):
    """`held` goes down at each click until Esc; after a waiting unit comes the next that waits."""

    hint = "Drag counters from the list, or click one and then hexes. Shift-drag selects many; R turns an arrow"

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas, session)
        self.held: Held | None = None
        self._from: Space | None = None
        self._band: QPointF | None = None
        self._pressed_row, self._was_alone = -1, False
        session.changed.connect(self._forget_gesture)

    def hold(self, held: Held | None) -> None:
        if held or self.held:
            self.session.said.emit(f"{held.unit.name or held.unit.id}: click its hex. Esc puts it back" if held else "")
        self.held = held
        self.session.selected.emit()
        self.canvas.refresh()

    def put_down(self, pointer: Pointer, again: bool) -> None:
        held, session, placed = self.held, self.session, None
        if held and pointer.space is not None:
            design = session.settled if held.row is not None else roster.add(session.settled, held.unit)
            row = len(design.units) - 1 if held.row is None else held.row
            design = roster.place(design, [row], pointer.space, point_of(pointer))
            session.apply("Place a counter", design, [row])
            placed = design.units[row]
            if held.row is not None:
                waiting = sorted(roster.unplaced(design), key=lambda other: other < row)
                held = Held(design.units[waiting[0]], waiting[0]) if waiting else None
        self.hold(held if again else None)
        if placed and roster.shown_at(session.settled, placed) is None:
            session.said.emit(f"{placed.name} starts off the map, and is in the order of battle")

    def turn(self) -> None:
        self.session.apply("Turn an arrow", roster.turn(self.session.settled, self.session.selection))

    def take_off(self) -> None:
        self.session.apply("Take off the map", roster.place(self.session.settled, self.session.selection, None))

    def duplicate(self) -> None:
        before = design = self.session.settled
        for row in self.session.selection:
            design = roster.add(design, before.units[row])
        self.session.apply("Duplicate", design, range(len(before.units), len(design.units)))

    def delete(self) -> None:
        session = self.session
        session.apply("Delete", roster.remove_rows(session.settled, session.outline.units, session.selection), ())

    def press(self, pointer: Pointer) -> bool:
        session = self.session
        if self.held:
            return False
        for way, handle in self._handles().items():
            if math.dist(handle, point_of(pointer)) < 1.5 * _HANDLE:
                facing = session.outline.unit["facing"]
                turned = roster.set_cells(session.settled, session.outline.units, session.selection, facing, way)
                session.apply("Turn an arrow", turned)
                return True
        counter = self.canvas.stacks.counter_at(pointer.point)
        if counter is None:
            self._band = pointer.point if pointer.shift else None
            return pointer.shift
        stack = self._rows_in(counter.space)
        # A unit that was chosen from the depths of a stack is the one that is dragged.
        row = next((row for row in stack if row in session.selection), int(counter.id))
        self._pressed_row, self._was_alone = row, session.selection == (row,)
        if pointer.shift or pointer.control:
            session.select(sorted(set(session.selection) ^ {int(counter.id)}))
        else:
            self._from = counter.space
            if row not in session.selection:
                session.select([row])
        return True

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        session, start, band = self.session, self._from, self._band
        self._from = self._band = None
        if band is not None:
            box, centre = QRectF(band, pointer.point).normalized(), session.settled.grid.centre
            inside = [space for space in self.canvas.picture.stacks if box.contains(*centre(space))]
            session.select(sorted({*session.selection, *(row for space in inside for row in self._rows_in(space))}))
        elif start is not None and pointer.space == start:
            stack = self._rows_in(start)
            session.select([stack[(stack.index(self._pressed_row) + self._was_alone) % len(stack)]])
        elif start is not None and pointer.pixel.x() < 0:
            self.take_off()
        elif start is not None and pointer.space is not None:
            design = session.settled
            for row, space in self._landings(start, pointer.space):
                design = roster.place(design, [row], space, point_of(pointer))
            session.apply("Move counters", design)
        self.canvas.refresh()

    def click(self, pointer: Pointer) -> None:
        if self.held:
            self.put_down(pointer, again=True)
        else:
            self.session.select(())

    def double_click(self, pointer: Pointer) -> bool:
        rows = [] if self.held else self._rows_in(pointer.space)
        if rows:
            self.session.select(rows)
        return bool(rows)

    def menu(self, pointer: Pointer) -> None:
        session, rows = self.session, self._rows_in(pointer.space)
        if self.held:
            self.hold(None)
        elif rows:
            if not set(rows) & set(session.selection):
                session.select(rows[:1])
            menu = popup(self.canvas)
            if len(rows) > 1:
                for row in rows:
                    unit = session.settled.units[row]
                    entry(menu, unit.name or unit.id, partial(session.select, [row]), row in session.selection)
            menu.addSeparator()
            if self._handles():
                entry(menu, "Turn its arrow", self.turn)
            entry(menu, "Duplicate", self.duplicate)
            entry(menu, "Take off the map", self.take_off)
            entry(menu, "Delete", self.delete)
            menu.popup(pointer.screen)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() != Qt.Key.Key_Escape:
            return False
        if self.held or self._from is not None:
            self._from = None
            self.hold(None)
        else:
            self.session.select(())
        return True

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        design, canvas = self.session.design, self.canvas
        chosen = {str(row) for row in self.session.selection}
        for space in {roster.shown_at(design, design.units[row]) for row in self.session.selection}:
            if space is None:
                continue
            for counter, rect in reversed(canvas.stacks.placed(space)):
                if counter.id in chosen and rect.intersects(visible) and canvas.counters_shown:
                    arrow = arrow_of(design.board, counter)
                    paint_counter(painter, counter, rect, canvas.theme, arrow)
                    paint_selected(painter, rect)
                    if arrow is not None:
                        paint_arrow(painter, counter.face, rect, arrow)
        for way, handle in self._handles().items():
            if way != design.units[self.session.selection[0]].facing:
                draw_box(painter, square(handle, 1.4 * _HANDLE), 0.7 * _HANDLE, ACCENT, "#ffffff", 2.5)
        if self._band is not None and self.pointer:
            draw_box(painter, QRectF(self._band, self.pointer.point).normalized(), 0, f"{ACCENT}28", ACCENT, 2)
        if self.space is None:
            return
        ghosts = [(self.held.unit, self.space)] if self.held else []
        if self._from not in (None, self.space):
            ghosts = [(design.units[row], space) for row, space in self._landings(self._from or 0, self.space)]
        self.mark_spaces(painter, [space for _, space in ghosts])
        painter.setOpacity(0.75)
        for unit, space in ghosts:
            rect = square(design.grid.centre(space), COUNTER_SIZE)
            paint_counter(painter, roster.counter(design, unit), rect, canvas.theme)

    def _rows_in(self, space: Space | None) -> Sequence[int]:
        return [] if space is None else [int(counter.id) for counter in self.canvas.picture.stacks.get(space, ())]

    def _landings(self, start: Space, end: Space) -> list[tuple[int, Space]]:
        """The selected units keep their formation. One that would leave the map stays."""
        design = self.session.settled
        shift = Clip(design, frozenset(), start).shift_to(design.grid, end)
        spaces = ((row, roster.shown_at(design, design.units[row])) for row in self.session.selection)
        return [(row, new) for row, space in spaces if space is not None and (new := shift(space)) is not None]

    def _handles(self) -> dict[Space, Point]:
        """Where to click to point the one selected counter's arrow at each neighbour."""
        design, rows = self.session.design, self.session.selection
        unit = design.units[rows[0]] if len(rows) == 1 and not self.held else None
        if unit is None or unit.hex is None or not roster.has_arrow(design, unit):
            return {}
        centre = design.grid.centre
        return {near: between(centre(unit.hex), centre(near), 0.58) for near in design.grid.neighbours(unit.hex)}

    def _forget_gesture(self) -> None:
        self._from = None
        held, units = self.held, self.session.settled.units
        if held and held.row is not None:
            self.held = Held(units[held.row], held.row) if held.row in roster.unplaced(self.session.settled) else None
