"""The rows of the table of imported counters: one for each kind, with its pictures and its guesses marked."""

from functools import lru_cache

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPalette
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem, QWidget

from efsdesk.editing import roster
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import Section
from efsdesk.editing.unit_lists import describing
from efsdesk.engine.display import Face
from efsdesk.gui.edit.controls import face_pixmap
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.table_model import Cells, Index, RecordModel
from efsdesk.gui.style import TONES, shade

_GUESS_GROUND = shade("#fff6dc", "#40381f")
_FACTS = ("Copies", "Palette")
_ROOT = QModelIndex()


class CounterModel(RecordModel):
    """A row stands for all the `copies` of a counter."""

    def __init__(self, session: Session) -> None:
        outline = session.outline
        columns = tuple(outline.unit[key] for key in ("name", *describing.KEYS))
        super().__init__(session, Section("", table=outline.units, columns=columns))
        self.copies: dict[int, list[int]] = {}
        self.only_guesses = False
        self._by_fact = -1, False

    def rows_on(self, line: int) -> list[int]:
        return self.copies[self.order[line]]

    def faces(self, line: int) -> tuple[Face, ...]:
        return roster.printed(self._session.settled, self.records[self.order[line]])

    def is_guess(self, index: Index) -> bool:
        keys = self.records[self.order[index.row()]].guessed
        return index.column() < len(self.columns) and self.columns[index.column()].key in keys

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns) + len(_FACTS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if index.column() < len(self.columns) else flags & ~Qt.ItemFlag.ItemIsEditable

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if orientation == Qt.Orientation.Vertical or section < len(self.columns):
            return super().headerData(section, orientation, role)
        return _FACTS[section - len(self.columns)] if role == Qt.ItemDataRole.DisplayRole else None

    def cell(self, index: Index) -> tuple[str, bool]:
        if index.column() >= len(self.columns):
            return str(self._fact(self.order[index.row()], index.column() - len(self.columns))), True
        text, applies = super().cell(index)
        return f"{text} ?" if text and self.is_guess(index) else text, applies

    def fill(self, rows: list[int], field: Field, text: str) -> bool:
        step = f"Change {field.title.lower()}"
        return self._session.attempt(step, lambda design: describing.described(design, set(rows), field.key, text))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._by_fact = column - len(self.columns), order == Qt.SortOrder.DescendingOrder
        super().sort(column if column < len(self.columns) else -1, order)

    def _fact(self, row: int, nth: int) -> int | str:
        return describing.palette_of(self.records[row]) if nth else len(self.copies[row])

    def _arranged(self) -> list[int]:
        self.copies = describing.copies_of(self.records)
        rows = [row for row in super()._arranged() if row in self.copies]
        if self.only_guesses:
            rows = [row for row in rows if any(self.records[copy].guessed for copy in self.copies[row])]
        nth, backwards = self._by_fact
        return sorted(rows, key=lambda row: self._fact(row, nth), reverse=backwards) if nth >= 0 else rows


class CounterCells(Cells):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        model = index.model()
        if isinstance(model, CounterModel) and model.is_guess(index):
            option.backgroundBrush = QBrush(QColor(_GUESS_GROUND))
            option.palette.setColor(QPalette.ColorRole.Text, QColor(TONES["warning"]))


class CounterHeadings(QHeaderView):
    """A row's heading is its counter's front and back, each `side` pixels long."""

    def __init__(self, model: CounterModel, side: int, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, parent)
        self._counters, self._side = model, side
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(side + 4)
        self.setFixedWidth(2 * side + 8)

    def paintSection(self, painter: QPainter, rect: QRect, line: int) -> None:
        for nth, face in enumerate(self._counters.faces(line)[:2]):
            painter.drawPixmap(rect.left() + 2 + nth * (self._side + 2), rect.top() + 2, _picture(face, self._side))


_picture = lru_cache(maxsize=256)(face_pixmap)
