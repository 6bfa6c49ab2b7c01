"""The Units tab's tray: the counters that wait for a hex, and the ruleset's ready-made ones."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from efsdesk.editing import roster
from efsdesk.editing.design import EditError
from efsdesk.editing.own.counters import UNIT_TYPES
from efsdesk.editing.typed_placement import place_typed
from efsdesk.engine.own_things import looks_of
from efsdesk.engine.scenario import Unit
from efsdesk.engine.unit_names import answers_to, phrases
from efsdesk.gui.canvas import Pointer
from efsdesk.gui.edit.controls import face_pixmap
from efsdesk.gui.edit.own.dialog import edit_own_things
from efsdesk.gui.edit.tools.units import Held, UnitTool
from efsdesk.gui.fields import Choice
from efsdesk.gui.presses import PRESSING_KEYS
from efsdesk.gui.widgets import button, column, complaint, label, rich_tip, row, set_tip

_ICON = 36


class CounterList(QListWidget):
    """A counter is dragged from it to the map, or clicked and so taken in hand."""

    def __init__(self, tool: UnitTool) -> None:
        super().__init__()
        self._tool = tool
        self.entries: list[Held] = []
        self._dragging = False
        self._looks: object = None
        self.setIconSize(QSize(_ICON, _ICON))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    def fill(self, entries: Sequence[Held]) -> None:
        """Only the rows that differ are drawn again."""
        design = self._tool.session.design
        known = self.entries if self._looks == looks_of(design.setup) else []
        for index, held in enumerate(entries):
            if index == self.count():
                self.addItem(QListWidgetItem())
            if known[index : index + 1] != [held]:
                self.item(index).setText(held.unit.name or held.unit.id)
                self.item(index).setToolTip(rich_tip(held.unit.name))
                self.item(index).setIcon(face_pixmap(roster.printed(design, held.unit)[0], _ICON))
        while self.count() > len(entries):
            self.takeItem(self.count() - 1)
        self.entries, self._looks = list(entries), looks_of(design.setup)

    def show_held(self) -> None:
        held = self._tool.held
        self.setCurrentRow(self.entries.index(held) if held in self.entries else -1)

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

    def _take(self, index: int) -> None:
        held = self.entries[index] if index >= 0 else None
        self._tool.hold(held)
        if held and held.row is not None:
            self._tool.session.select([held.row])

    def _on_map(self, event: QMouseEvent) -> Pointer | None:
        viewport = self._tool.canvas.viewport()
        pixel = viewport.mapFromGlobal(self.viewport().mapToGlobal(event.position().toPoint()))
        return self._tool.canvas.pointer_at(QPointF(pixel)) if viewport.rect().contains(pixel) else None


class Tray(QWidget):
    def __init__(self, tool: UnitTool) -> None:
        super().__init__()
        self._tool, self._session = tool, tool.session
        self.order = QLineEdit(placeholderText="Type a unit and a hex, then Enter")
        set_tip(
            self.order, 'Such as "rifle 1204", "18th Rifle Division 3-4-4 Orsha" or "militia within 2 of Orsha". Key: P'
        )
        self.order.returnPressed.connect(self._place_typed)
        self.refusal = complaint()
        self.order.textEdited.connect(self.refusal.hide)
        self.waiting, self.ready = CounterList(tool), CounterList(tool)
        self.tally = label("", "heading")
        self.side = Choice(self._session.words.sides, "All sides")
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.side.activated.connect(self._list_templates)
        self.filter.textChanged.connect(self._list_templates)
        self.adder = button("Add off the map", self._add, "quiet")
        set_tip(self.adder, "Add the chosen ready-made counter to those not placed, to design it first")
        heading = row(label("Ready-made", "heading", wrap=False), None, self.adder)
        choose = row(self.side, self.filter, spacing=4)
        self.own = button(
            "Your own types and nations…", partial(edit_own_things, self, self._session, "Unit types"), "quiet"
        )
        ready = heading, choose, self.ready, self.own
        layout = column(self.order, self.refusal, *ready, self.tally, self.waiting, margin=10)
        layout.setStretchFactor(self.ready, 1)
        self.setLayout(layout)
        self.refusal.hide()
        self._session.changed.connect(self._list_waiting)
        self._session.changed.connect(self._follow_own_things)
        self._session.selected.connect(self._show_held)
        self._session.refitted.connect(self._list_sides)
        self._list_templates()

    def showEvent(self, event: QShowEvent) -> None:
        # A row has its height only once the style sheet has reached the list.
        self._list_waiting()

    def _list_sides(self) -> None:
        for n, (side, title) in enumerate(self._session.words.sides.items(), 1):
            self.side.setItemText(n, title)
            self.side.setItemData(n, side)
        self._list_templates()

    def _list_templates(self) -> None:
        def wanted(unit: Unit) -> bool:
            about = " ".join(phrases(unit))
            return self.side.currentData() in (None, unit.side) and answers_to(about, self.filter.text())

        design = self._session.settled
        templates = (*UNIT_TYPES.ready_made(design), *self._session.words.templates)
        self.ready.fill([Held(unit) for unit in templates if wanted(unit)])
        self._show_held()

    def _follow_own_things(self) -> None:
        before, after, _ = self._session.latest
        if looks_of(before.setup) != looks_of(after.setup):
            self._list_templates()

    def _list_waiting(self) -> None:
        if not self.isVisible():
            return
        design = self._session.settled
        rows = roster.unplaced(design)
        self.waiting.fill([Held(design.units[index], index) for index in rows])
        self.waiting.setVisible(bool(rows))
        self.waiting.setFixedHeight(min(len(rows), 5) * max(0, self.waiting.sizeHintForRow(0)) + 4)
        self.tally.setText(f"Not placed: {len(rows)}" if rows else "Every unit is placed")
        self.tally.setVisible(bool(design.units))
        self._show_held()

    def _show_held(self) -> None:
        self.waiting.show_held()
        self.ready.show_held()

    def _add(self) -> None:
        if self.ready.entries:
            design = roster.add(self._session.settled, self.ready.entries[max(0, self.ready.currentRow())].unit)
            self._session.apply("Add a counter", design, [len(design.units) - 1])

    def _place_typed(self) -> None:
        try:
            design, index = place_typed(self._session.settled, self.order.text(), self.side.currentData())
        except EditError as error:
            self.refusal.setText(str(error))
            self.refusal.show()
            return
        self._session.apply("Place a counter", design, [index])
        self.order.clear()
        if (space := roster.shown_at(design, design.units[index])) is not None:
            self._tool.canvas.reveal(space)
