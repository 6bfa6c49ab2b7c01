"""A table under the map: the order of battle, or any other list of the set-up's records."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QTableView

from efsdesk.board import Space
from efsdesk.editing import roster
from efsdesk.editing.design import Design
from efsdesk.editing.outline import Section
from efsdesk.engine.wording import counted
from efsdesk.gui.edit.drawer import DrawerTable
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.table_model import Cells, RecordModel
from efsdesk.gui.edit.tools.picking import Pick, pick_cells
from efsdesk.gui.fields import is_typing
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.gui.style import MUTED
from efsdesk.gui.widgets import button, column, frame, label, row, set_tip


def _is_own(event: QEvent) -> bool:
    keys = QKeySequence.StandardKey
    return isinstance(event, QKeyEvent) and (event.matches(keys.Delete) or event.matches(keys.SelectAll))


class _View(QTableView):
    """`if_empty` is shown while there are no records at all."""

    deleted = Signal()
    if_empty = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        model = self.model()
        if isinstance(model, RecordModel) and not model.records:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(MUTED))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.if_empty)

    def event(self, event: QEvent) -> bool:
        # The menus would take Delete and Ctrl+A to mean the units on the map, whatever this table lists.
        if is_typing(event) or (event.type() == QEvent.Type.ShortcutOverride and _is_own(event)):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() == Qt.Key.Key_Delete and not editing:
            self.deleted.emit()
        elif event.key() in ENTER_KEYS and not editing:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class RecordTable(DrawerTable):
    """`pointed` carries the hex of a row that was chosen."""

    pointed = Signal(int)
    rows_changed = Signal()

    def __init__(self, session: Session, section: Section, pick: Callable[[Pick], None]) -> None:
        super().__init__()
        self._session, self._pick = session, pick
        self.model = RecordModel(session, section, self.rows, self)
        self._of_units = self.model.table is session.outline.units
        self._following = False
        self.title = section.title if self._of_units else self.model.table.title
        self.view = view = _View()
        view.if_empty = (
            "No units yet. Drag one to the map on the Units tab" if self._of_units else "Nothing yet. Press Add"
        )
        view.setModel(self.model)
        view.setItemDelegate(Cells(view))
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setEditTriggers(view.editTriggers() | QAbstractItemView.EditTrigger.SelectedClicked)
        view.setWordWrap(False)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(23)
        header = view.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicatorClearable(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        keys = [field.key for field in section.columns]
        header.setSortIndicator(keys.index(section.sort) if section.sort else -1, Qt.SortOrder.AscendingOrder)
        view.setSortingEnabled(True)
        self._size_columns()
        self.filter = QLineEdit(placeholderText="Filter")
        self.filter.setClearButtonEnabled(True)
        self.filter.setFixedWidth(110)
        self.filter.textChanged.connect(self._filter)
        self.tally = label("", "muted", wrap=False)
        self.tally.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.tally.setMinimumWidth(150)
        self.adder = button("Add", self._add, presses="repeatedly")
        self.picker = button("Pick area" if session.words.areas else "Pick hex", self._pick_cell)
        set_tip(self.picker, "Choose the hex of the selected rows, in the current column")
        self._for_rows = [self.picker, button("Duplicate", self.duplicate), button("Delete", self.delete)]
        for each in (self.adder, *self._for_rows):
            each.setStyleSheet("padding: 2px 10px")
        self.toolbar = frame(row(None, self.tally, self.filter, self.adder, *self._for_rows, spacing=5, margin=1))
        self.body = column(view, spacing=2)
        self.body.setStretch(0, 1)
        self.setLayout(self.body)
        self.adder.setVisible(not self._of_units)
        self.picker.setVisible(any(field.kind in ("hex", "hexes") for field in section.columns))
        self.toolbar_width = self.toolbar.sizeHint().width()
        self.model.modelReset.connect(lambda: QTimer.singleShot(0, self, self._rearranged))
        view.deleted.connect(self.delete)
        view.selectionModel().selectionChanged.connect(self._chosen)
        session.changed.connect(self._refresh)
        session.selected.connect(self._follow)
        self._refresh()

    def rows(self) -> list[int]:
        """The selected records' indexes."""
        ranges = self.view.selectionModel().selection().toList()
        return sorted({self.model.order[n] for span in ranges for n in range(span.top(), span.bottom() + 1)})

    def select(self, rows: Sequence[int]) -> None:
        model, selection, wanted = self.model, QItemSelection(), set(rows)
        shown = [n for n, record in enumerate(model.order) if record in wanted]
        for n in shown:
            selection.select(model.index(n, 0), model.index(n, len(model.columns) - 1))
        self._following = True
        flags, chooser = QItemSelectionModel.SelectionFlag, self.view.selectionModel()
        if shown and chooser.currentIndex().row() not in shown:
            chooser.setCurrentIndex(model.index(shown[0], max(0, chooser.currentIndex().column())), flags.NoUpdate)
        chooser.select(selection, flags.ClearAndSelect)
        self._following = False
        if shown:
            self.view.scrollTo(chooser.currentIndex())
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
        self.model.refresh()
        self._follow()

    def _rearranged(self) -> None:
        """A sort or a filter has cleared the view's selection."""
        self._follow()
        self.rows_changed.emit()

    def _follow(self) -> None:
        if self._of_units and set(self._session.selection) != set(self.rows()):
            self.select(self._session.selection)
        self._show_tally()

    def _filter(self, text: str) -> None:
        self.model.words = text.casefold().split()
        self.model.refresh(rearrange=True)
        self._follow()

    def _show_tally(self) -> None:
        shown, whole, chosen = len(self.model.order), len(self.model.records), len(self.rows())
        tally = counted(whole, "unit" if self._of_units else "row")
        if shown != whole:
            tally = f"{shown} of {tally}"
        self.tally.setText(f"{tally}, {chosen} selected" if chosen > 1 else tally)
        for each in self._for_rows:
            each.setEnabled(chosen > 0)

    def _chosen(self) -> None:
        rows = self.rows()
        if not self._following:
            if self._of_units:
                self._session.select(rows)
            records = [self.model.records[n] for n in rows]
            spaces = [s for record in records for field in self.model.table.columns for s in field.spaces(record)]
            if spaces and len(rows) == 1:
                self.pointed.emit(spaces[0])
        self._show_tally()
        self.rows_changed.emit()

    def _add(self) -> None:
        table = self.model.table
        if any(field.kind == "hex" and field.required for field in table.columns):
            self._pick(Pick(table.title, partial(self._add_at), again=True))
        else:
            self.filter.clear()
            self._session.apply("Add a row", roster.add_row(self._session.settled, table, table.blank_row()))
            self.select([len(self.model.records) - 1])
            self.view.setFocus()

    def _add_at(self, design: Design, spaces: Sequence[Space], on: bool) -> Design:
        """A second click on a hex takes its row away again."""
        table = self.model.table
        records = enumerate(table.get(design.setup))
        there = [n for n, record in records if any(spaces[0] in field.spaces(record) for field in table.columns)]
        if there:
            return roster.remove_rows(design, table, there)
        return roster.add_row(design, table, table.blank_row(spaces[0]))

    def _pick_cell(self) -> None:
        current = self.model.columns[max(0, self.view.currentIndex().column())]
        field = next(f for f in (current, *self.model.columns) if f.kind in ("hex", "hexes"))
        self._pick(pick_cells(self.model.table, self.rows(), field))
