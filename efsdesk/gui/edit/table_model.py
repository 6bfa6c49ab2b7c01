"""A list of the set-up's records as a table: its model, its view, and the look and the editors of its cells."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QBrush, QColor, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from efsdesk.editing import roster
from efsdesk.editing.changes import differing_rows
from efsdesk.editing.design import Design
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import Section
from efsdesk.engine.unit_names import answers_to
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import Choice
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.gui.style import PANEL
from efsdesk.gui.widgets import rich_tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_FEW_ROWS = 6


class RecordModel(QAbstractTableModel):
    """`order` is the records shown, as indexes. It stays as it is while cells change, so that no row jumps away."""

    def __init__(self, session: Session, section: Section) -> None:
        super().__init__()
        assert section.table is not None
        self._session = session
        self.table, self.columns = section.table, section.columns
        self.records: Sequence[Any] = ()
        self._board = session.settled.board
        self.order: list[int] = []
        self._words: list[str] = []
        self._sorting: tuple[Field, bool] | None = None

    def refresh(self, rearrange: bool = False) -> None:
        design = self._session.settled
        before, self.records = self.records, self.table.get(design.setup)
        board, self._board = self._board, design.board
        if rearrange or len(before) != len(self.records):
            self.beginResetModel()
            self.order = self._arranged()
            self.endResetModel()
            return
        # A view paints all its cells again unless it is told of just one.
        relabelled = board.geometry is not design.board.geometry or board.names is not design.board.names
        changed = differing_rows(before, self.records)
        if self.order and (relabelled or len(changed) > _FEW_ROWS):
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.order) - 1, len(self.columns) - 1))
            return
        for line in (self.order.index(row) for row in changed if row in self.order):
            for column in range(len(self.columns)):
                self.dataChanged.emit(self.index(line, column), self.index(line, column))

    def filter(self, text: str) -> None:
        self._words = text.casefold().split()
        self.refresh(rearrange=True)

    def rows_on(self, line: int) -> list[int]:
        """The records that a line of the table stands for."""
        return [self.order[line]]

    def fill(self, rows: list[int], field: Field, text: str) -> bool:
        def filled(design: Design) -> Design:
            value = field.parse(text, design.board, design.setup.zones)
            return roster.set_cells(design, self.table, rows, field, value)

        return self._session.attempt(f"Change {field.title.lower()}", filled)

    def text(self, row: int, field: Field) -> str:
        return field.text(field.get(self.records[row]), self._session.settled.board)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> str | None:
        if orientation == Qt.Orientation.Vertical:
            return None
        field = self.columns[section]
        if role == _Role.ToolTipRole:
            return rich_tip(field.help)
        return field.title if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        return self.cell(index)[0] if role == _Role.DisplayRole else None

    def cell(self, index: Index) -> tuple[str, bool]:
        """What it shows, and whether its field suits its record."""
        record, field = self.records[self.order[index.row()]], self.columns[index.column()]
        design, value = self._session.settled, field.get(record)
        if field is self._session.outline.unit.get("name") and not value:
            text = record.id
        elif field.kind != "hex":
            text = field.text(value, design.board)
        elif value is not None:
            text = design.board.title(value)
        else:
            text = roster.whereabouts(design, record) if field is self._session.outline.unit.get("hex") else ""
        return text, field.applies(record)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (self.columns[column], order == Qt.SortOrder.DescendingOrder) if column >= 0 else None
        self.refresh(rearrange=True)

    def _passes(self, text: str) -> bool:
        return all(word in text or answers_to(text, word) for word in self._words)

    def _arranged(self) -> list[int]:
        rows = list(range(len(self.records)))
        if self._words:
            texts = (" ".join(self.text(row, field) for field in self.table.columns).casefold() for row in rows)
            rows = [row for row, text in zip(rows, texts, strict=True) if self._passes(text)]
        if self._sorting:
            field, backwards = self._sorting
            rows.sort(key=lambda row: _natural(self.text(row, field)), reverse=backwards)
            rows.sort(key=lambda row: not self.text(row, field))
        return rows


class RecordView(QTableView):
    """Whole rows are selected, and a click on a heading sorts. At first it is sorted by the key `sort`, if any."""

    def __init__(self, records: RecordModel, cells: type["Cells"], sort: str = "") -> None:
        super().__init__(wordWrap=False)
        self.records = records
        self.setModel(records)
        records.setParent(self)
        self.setItemDelegate(cells(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        header, keys = self.horizontalHeader(), [field.key for field in records.columns]
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicatorClearable(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSortIndicator(keys.index(sort) if sort else -1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def rows(self) -> list[int]:
        """The selected records' indexes."""
        spans = self.selectionModel().selection().toList()
        lines = {line for span in spans for line in range(span.top(), span.bottom() + 1)}
        return sorted(row for line in lines for row in self.records.rows_on(line))

    def select(self, rows: Iterable[int]) -> None:
        """One of them is brought into sight."""
        model, wanted, selection = self.records, set(rows), QItemSelection()
        lines = [line for line, row in enumerate(model.order) if row in wanted]
        # A view is slow with thousands of ranges, so neighbours share one.
        for _, pairs in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]):
            run = [line for _, line in pairs]
            selection.select(model.index(run[0], 0), model.index(run[-1], model.columnCount() - 1))
        flags, chooser = QItemSelectionModel.SelectionFlag, self.selectionModel()
        if lines and chooser.currentIndex().row() not in lines:
            chooser.setCurrentIndex(model.index(lines[0], max(0, chooser.currentIndex().column())), flags.NoUpdate)
        chooser.select(selection, flags.ClearAndSelect)
        if lines:
            self.scrollTo(chooser.currentIndex())

    def type_in(self, index: Index, text: str) -> None:
        """Every selected row takes the text, if the cell is in one of them."""
        own, selected = self.records.rows_on(index.row()), self.rows()
        self.records.fill(selected if own[0] in selected else own, self.records.columns[index.column()], text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS or self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(self.currentIndex())


class Cells(QStyledItemDelegate):
    def __init__(self, view: RecordView) -> None:
        super().__init__(view)
        self._view, self._records = view, view.records

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        # Qt's own way is to ask the model seven questions for each cell, which is slow in Python.
        text, applies = self._records.cell(index)
        option.text, option.features = " ".join(text.splitlines()), QStyleOptionViewItem.ViewItemFeature.HasDisplay
        if not applies:
            option.backgroundBrush = QBrush(QColor(PANEL))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = self._records.columns[index.column()]
        words = list(field.options.values()) if field.kind == "choice" else []
        if field.kind == "flag":
            words = ["Yes", "No"]
        if not words:
            return QLineEdit(parent, maxLength=2**30)
        choice = Choice({word: word for word in words}, "" if field.is_optional else None)
        choice.setParent(parent)
        choice.activated.connect(lambda: self.commitData.emit(choice))
        return choice

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        text = self._records.text(self._records.order[index.row()], self._records.columns[index.column()])
        if isinstance(editor, Choice):
            editor.setCurrentText(text)
        elif isinstance(editor, QLineEdit):
            editor.setText(text)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, Choice):
            self._view.type_in(index, editor.currentText())
        elif isinstance(editor, QLineEdit) and editor.isModified():
            self._view.type_in(index, editor.text())


def _natural(text: str) -> list[tuple[int, str]]:
    """So that the 9th Division comes before the 10th."""
    return [
        (len(digits.lstrip("0")), digits.lstrip("0")) if digits else (99, rest)
        for digits, rest in re.findall(r"(\d+)|(\D+)", text.casefold())
    ]
