"""A table under the map: the order of battle, or any other list of the set-up's records."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractItemView

from efsdesk.board import Space
from efsdesk.editing import roster, setup_picture
from efsdesk.editing.design import Design
from efsdesk.editing.outline import Section
from efsdesk.engine.display import Overlay
from efsdesk.engine.wording import counted
from efsdesk.gui.edit.drawer import DrawerTable
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.table_model import Cells, RecordModel, RecordView
from efsdesk.gui.edit.tools.picking import Pick, pick_cells
from efsdesk.gui.fields import text_box
from efsdesk.gui.widgets import button


class RecordTable(DrawerTable):
    def __init__(self, session: Session, section: Section, pick: Callable[[Pick], None]) -> None:
        self.model = model = RecordModel(session, section)
        self.view = view = RecordView(model, Cells, section.sort)
        self._session, self._pick, self._of_units = session, pick, model.table is session.outline.units
        if self._of_units:
            super().__init__(section.title, view, "No units yet. Drag one to the map on the Units tab")
        else:
            super().__init__(model.table.title, view, "Nothing yet. Press Add")
        self._following = False
        view.setEditTriggers(view.editTriggers() | QAbstractItemView.EditTrigger.SelectedClicked)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(23)
        self._size_columns()
        self.filter = text_box("Filter", self._filter)
        self.filter.setClearButtonEnabled(True)
        self.filter.setFixedWidth(110)
        self.tally.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.tally.setMinimumWidth(150)
        self.adder = button("Add", self._add, "small", presses="repeatedly")
        tip = "Choose the hex of the selected rows, in the current column"
        self.picker = button("Pick area" if session.words.areas else "Pick hex", self._pick_cell, "small", tip=tip)
        self._for_rows = [
            self.picker,
            button("Duplicate", self.duplicate, "small"),
            button("Delete", self.delete, "small"),
        ]
        if self._of_units:
            self.adder.hide()
        if not any(field.holds_hexes for field in section.columns):
            self.picker.hide()
        self._set_toolbar(self.filter, self.adder, *self._for_rows, spacing=5)
        model.modelReset.connect(lambda: QTimer.singleShot(0, self, self._rearranged))
        view.selectionModel().selectionChanged.connect(self._chosen)
        session.changed.connect(self._refresh)
        session.selected.connect(self._follow)
        model.refresh()
        self._follow()

    def rows(self) -> list[int]:
        return self.view.rows()

    def overlay(self) -> Overlay:
        """The scene shows those of the selected units on every page."""
        design = self._session.design
        records = () if self._of_units else self.model.table.get(design.setup)
        chosen = [records[row] for row in self.rows() if row < len(records)]
        return setup_picture.links(design, chosen, self.model.columns)

    def select(self, rows: Sequence[int]) -> None:
        self._following = True
        self.view.select(rows)
        self._following = False
        self._show_tally()

    def duplicate(self) -> None:
        design, rows, first = self._session.settled, self.rows(), len(self.model.records)
        for index in rows:
            design = roster.add_row(design, self.model.table, self.model.records[index])
        added = range(first, first + len(rows))
        self._session.apply("Duplicate", design, added if self._of_units else None)
        self.select(added)

    def delete(self) -> None:
        design = roster.remove_rows(self._session.settled, self.model.table, self.rows())
        self._session.apply("Delete", design, () if self._of_units else None)

    def _size_columns(self) -> None:
        metrics = self.view.fontMetrics()
        for n, field in enumerate(self.model.columns):
            widest = max(map(metrics.horizontalAdvance, field.options.values()), default=0)
            usual = {"prose": 330, "hex": 104, "hexes": 170, "choices": 76, "choice": min(widest + 14, 125)}
            wordy = field.kind == "text" and isinstance(field.default, str) and not field.note.example
            width = 125 if wordy else usual.get(field.kind, 56)
            if field.key == "name":
                width = 168
            self.view.setColumnWidth(n, max(width, metrics.horizontalAdvance(field.title) + 24))

    def _refresh(self) -> None:
        shown = self.model.records
        self.model.refresh()
        # Most edits are strokes on the map.
        if self.model.records is not shown:
            self._follow()

    def _rearranged(self) -> None:
        """A sort or a filter has cleared the view's selection."""
        self._follow()
        self.rows_changed.emit()

    def _follow(self) -> None:
        if self._of_units and set(self._session.selection) != set(self.rows()):
            self.select(self._session.selection)
        self._show_tally()

    def _filter(self) -> None:
        self.model.filter(self.filter.text())
        self._follow()

    def _show_tally(self) -> None:
        shown, whole, chosen = len(self.model.order), len(self.model.records), len(self.rows())
        tally = counted(whole, "unit" if self._of_units else "row")
        if shown != whole:
            tally = f"{shown} of {tally}"
        self.tally.setText(f"{tally}, {chosen} selected" if chosen > 1 else tally)
        self._if_empty.setVisible(not whole)
        for each in self._for_rows:
            each.setEnabled(chosen > 0)

    def _chosen(self) -> None:
        rows = self.rows()
        if not self._following:
            if self._of_units:
                self._session.select(rows)
            if len(rows) == 1 and (spaces := self._spaces_of(self.model.records[rows[0]])):
                self.pointed.emit(spaces[0])
        self._show_tally()
        self.rows_changed.emit()

    def _spaces_of(self, record: object) -> list[Space]:
        return [space for field in self.model.table.columns for space in field.spaces(record)]

    def _add(self) -> None:
        table = self.model.table
        if any(field.kind == "hex" and field.required for field in table.columns):
            self._pick(Pick(table.title, self._add_at, again=True))
        else:
            self.filter.clear()
            self._session.apply("Add a row", roster.add_row(self._session.settled, table, table.blank_row()))
            self.select([len(self.model.records) - 1])
            self.view.setFocus()

    def _add_at(self, design: Design, spaces: Sequence[Space], on: bool) -> Design:
        """A second click on a hex takes its row away again."""
        table = self.model.table
        records = enumerate(table.get(design.setup))
        there = [n for n, record in records if spaces[0] in self._spaces_of(record)]
        if there:
            return roster.remove_rows(design, table, there)
        return roster.add_row(design, table, table.blank_row(spaces[0]))

    def _pick_cell(self) -> None:
        current = self.model.columns[max(0, self.view.currentIndex().column())]
        field = next(f for f in (current, *self.model.columns) if f.holds_hexes)
        self._pick(pick_cells(self.model.table, self.rows(), field))
