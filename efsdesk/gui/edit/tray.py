"""The Units tab's tray: the counters that wait for a hex, and the ruleset's ready-made ones."""

from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from efsdesk.editing import roster
from efsdesk.editing.design import EditError
from efsdesk.editing.own.counters import UNIT_TYPES
from efsdesk.editing.typed_placement import place_typed
from efsdesk.engine.own_things import looks_of
from efsdesk.engine.scenario import Unit
from efsdesk.engine.unit_names import answers_to, phrases
from efsdesk.gui.canvas import Pointer
from efsdesk.gui.edit.controls import Look, Panel, ThingList, face_pixmap
from efsdesk.gui.edit.own.dialog import edit_own_things
from efsdesk.gui.edit.tools.units import Held, UnitTool
from efsdesk.gui.fields import Choice, text_box
from efsdesk.gui.presses import PRESSING_KEYS
from efsdesk.gui.widgets import Remark, button, column, grow, label, row

_ICON = 36


class CounterList(ThingList[Held]):
    """A counter is dragged from it to the map, or clicked and so taken in hand."""

    def __init__(self, tool: UnitTool) -> None:
        super().__init__(self._look_of, _ICON)
        self._tool, self._dragging = tool, False
        self.setUniformItemSizes(True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._dragging = index.isValid() and event.button() == Qt.MouseButton.LeftButton
        self._take(index.row() if self._dragging else -1)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging and (pointer := self._on_map(event)):
            self._tool.hover(pointer)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging and (pointer := self._on_map(event)):
            self._tool.put_down(pointer, again=False)
        self._dragging = False
        self._tool.canvas.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PRESSING_KEYS:
            self._take(self.currentRow())
        else:
            super().keyPressEvent(event)

    def _look_of(self, held: Held) -> Look:
        front = roster.printed(self._tool.session.design, held.unit)[0]
        return Look(held.unit.name or held.unit.id, face_pixmap(front, _ICON), held.unit.name)

    def _take(self, index: int) -> None:
        held = self.things[index] if index >= 0 else None
        self._tool.hold(held)
        if held and held.row is not None:
            self._tool.session.select([held.row])

    def _on_map(self, event: QMouseEvent) -> Pointer | None:
        viewport = self._tool.canvas.viewport()
        pixel = viewport.mapFromGlobal(self.viewport().mapToGlobal(event.position().toPoint()))
        return self._tool.canvas.pointer_at(QPointF(pixel)) if viewport.rect().contains(pixel) else None


class Tray(Panel):
    def __init__(self, tool: UnitTool) -> None:
        super().__init__(tool.session)
        self._tool, session = tool, tool.session
        self._shown_for: object = None
        self.refusal, self.tally = Remark(), label("", "heading")
        tip = 'Such as "rifle 1204", "18th Rifle Division 3-4-4 Orsha" or "militia within 2 of Orsha". Key: P'
        self.order = text_box("Type a unit and a hex, then Enter", self.refusal.hide, tip=tip)
        self.order.returnPressed.connect(self._place_typed)
        self.waiting, self.ready = CounterList(tool), CounterList(tool)
        self.side = Choice(session.words.sides, "All sides", self._list_templates)
        self.filter = text_box("Filter", self._list_templates)
        self.filter.setClearButtonEnabled(True)
        tip = "Add the chosen ready-made counter to those not placed, to design it first"
        self.adder = button("Add off the map", self._add, "quiet", tip=tip)
        heading = row(label("Ready-made", "heading", wrap=False), None, self.adder)
        self.own = button("Your own types and nations…", partial(edit_own_things, self, session, "Unit types"), "quiet")
        ready = heading, row(self.side, self.filter, spacing=4), grow(self.ready), self.own
        self.setLayout(column(self.order, self.refusal, *ready, self.tally, self.waiting, margin=10))
        session.selected.connect(self._show_held)

    def refresh(self) -> None:
        design = self.session.settled
        before, self._shown_for = self._shown_for, (design.rules, looks_of(design.setup))
        if restyled := before != self._shown_for:
            chosen = self.side.currentIndex()
            self.side.fill(self.session.words.sides, "All sides")
            self.side.setCurrentIndex(chosen)
            self._list_templates(only_changed=False)
        rows = roster.unplaced(design)
        self.waiting.fill([Held(design.units[index], index) for index in rows], only_changed=not restyled)
        self.waiting.setVisible(bool(rows))
        self.waiting.setFixedHeight(min(len(rows), 5) * max(0, self.waiting.sizeHintForRow(0)) + 4)
        self.tally.setText(f"Not placed: {len(rows)}" if rows else "Every unit is placed")
        self.tally.setVisible(bool(design.units))
        self._show_held()

    def _list_templates(self, only_changed: bool = True) -> None:
        def wanted(unit: Unit) -> bool:
            about = " ".join(phrases(unit))
            return self.side.currentData() in (None, unit.side) and answers_to(about, self.filter.text())

        templates = (*UNIT_TYPES.ready_made(self.session.settled), *self.session.words.templates)
        self.ready.fill([Held(unit) for unit in templates if wanted(unit)], only_changed=only_changed)
        self._show_held()

    def _show_held(self) -> None:
        self.waiting.choose(self._tool.held)
        self.ready.choose(self._tool.held)

    def _add(self) -> None:
        if self.ready.things:
            design = roster.add(self.session.settled, (self.ready.chosen or self.ready.things[0]).unit)
            self.session.apply("Add a counter", design, [len(design.units) - 1])

    def _place_typed(self) -> None:
        try:
            design, index = place_typed(self.session.settled, self.order.text(), self.side.currentData())
        except EditError as error:
            self.refusal.say(str(error))
            return
        self.session.apply("Place a counter", design, [index])
        self.order.clear()
        if (space := roster.shown_at(design, design.units[index])) is not None:
            self._tool.canvas.reveal(space)
