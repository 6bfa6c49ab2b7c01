"""A list of the set-up's records as a table's model, with the look and the editors of its cells."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from efsdesk.editing import roster
from efsdesk.editing.changes import differing_rows
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import Section
from efsdesk.engine.unit_names import answers_to
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import Choice
from efsdesk.gui.style import PANEL
from efsdesk.gui.widgets import rich_tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_FEW_ROWS = 6


class RecordModel(QAbstractTableModel):
    """`order` is the records shown, as indexes. It stays as it is while cells change, so that no row jumps away."""

    def __init__(self, session: Session, section: Section, selected: Callable[[], list[int]], parent: QObject) -> None:
        super().__init__(parent)
        assert section.table is not None
        self._session, self._selected = session, selected
        self.table, self.columns = section.table, section.columns
        self.records: Sequence[Any] = ()
        self._board = session.settled.board
        self.order: list[int] = []
        self.words: list[str] = []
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

    def text(self, row: int, field: Field) -> str:
        return field.text(field.get(self.records[row]), self._session.settled.board)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        field = self.columns[section]
        if role == _Role.ToolTipRole:
            return rich_tip(field.help)
        return field.title if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.EditRole:
            return self.text(self.order[index.row()], self.columns[index.column()])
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

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        """Every selected row takes the text."""
        row, field = self.order[index.row()], self.columns[index.column()]
        rows = selected if row in (selected := self._selected()) else [row]
        return self._session.attempt(
            f"Change {field.title.lower()}",
            lambda design: roster.set_cells(
                design, self.table, rows, field, field.parse(value, design.board, design.setup.zones)
            ),
        )

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (self.columns[column], order == Qt.SortOrder.DescendingOrder) if column >= 0 else None
        self.refresh(rearrange=True)

    def _passes(self, text: str) -> bool:
        return all(word in text or answers_to(text, word) for word in self.words)

    def _arranged(self) -> list[int]:
        rows = list(range(len(self.records)))
        if self.words:
            texts = (" ".join(self.text(row, field) for field in self.table.columns).casefold() for row in rows)
            rows = [row for row, text in zip(rows, texts, strict=True) if self._passes(text)]
        if self._sorting:
            field, backwards = self._sorting
            rows.sort(key=lambda row: _natural(self.text(row, field)), reverse=backwards)
            rows.sort(key=lambda row: not self.text(row, field))
        return rows


class Cells(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        # Qt's own way is to ask the model seven questions for each cell, which is slow in Python.
        model = index.model()
        assert isinstance(model, RecordModel)
        text, applies = model.cell(index)
        option.text, option.features = " ".join(text.splitlines()), QStyleOptionViewItem.ViewItemFeature.HasDisplay
        if not applies:
            option.backgroundBrush = QBrush(QColor(PANEL))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, RecordModel)
        field = model.columns[index.column()]
        words = list(field.options.values()) if field.kind == "choice" else []
        if field.kind == "flag":
            words = ["Yes", "No"]
        if not words:
            return QLineEdit(parent, maxLength=2**30)
        choice = Choice({word: word for word in words}, "" if field.default is None and not field.required else None)
        choice.setParent(parent)
        choice.activated.connect(lambda: self.commitData.emit(choice))
        return choice

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, Choice):
            editor.setCurrentText(index.data(_Role.EditRole))
        elif isinstance(editor, QLineEdit):
            editor.setText(index.data(_Role.EditRole))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, Choice):
            model.setData(index, editor.currentText())
        elif isinstance(editor, QLineEdit) and editor.isModified():
            model.setData(index, editor.text())


def _natural(text: str) -> list[tuple[int, str]]:
    """So that the 9th Division comes before the 10th."""
    return [
        (len(digits.lstrip("0")), digits.lstrip("0")) if digits else (99, rest)
        for digits, rest in re.findall(r"(\d+)|(\D+)", text.casefold())
    ]
