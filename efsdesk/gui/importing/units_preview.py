"""The two tables of the unit import: the sheet under its mapping, and the words that it uses."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidgetItem

from efsdesk.editing import roster
from efsdesk.editing.design import Design
from efsdesk.editing.unit_lists.layout import Layout, headings_of
from efsdesk.editing.unit_lists.merging import Merge, unit_table
from efsdesk.editing.unit_lists.rows import Row
from efsdesk.editing.unit_lists.words import Terms
from efsdesk.engine.wording import capitalized
from efsdesk.formats.importers.sheets import Sheet, column_letter
from efsdesk.gui.charts.grid import FAULTY
from efsdesk.gui.edit.controls import FixedTable, face_pixmap
from efsdesk.gui.fields import Choice
from efsdesk.gui.style import GREYED, INK, TONES
from efsdesk.gui.widgets import rich_tip

_MOST_ROWS, _MOST_WORDS = 500, 80


class SheetPreview(FixedTable):
    """Its first row chooses what each column holds, and its first column tells what becomes of each row.

    `mapped` carries a column's index and its new target. A long sheet shows its faulty rows in preference.
    """

    mapped = Signal(int, str)

    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(32)
        self.choosers: list[Choice] = []

    def show_example(self, design: Design) -> None:
        """Until there is a sheet: a few units of the design, or else ready-made ones, as a sheet would list them."""
        ready = zip(design.rules.vocabulary.templates[:4], design.board.spaces, strict=False)
        units = design.units[:4] or [replace(unit, hex=space) for unit, space in ready]
        headings, *rows = (row[1:7] for row in unit_table(design.with_units(tuple(units))))
        self.clear()
        self.choosers = []
        self.setRowCount(len(rows))
        self.setColumnCount(len(headings))
        self.setHorizontalHeaderLabels(headings)
        for down, row in enumerate(rows):
            for across, text in enumerate(row):
                self.setItem(down, across, _item(text, GREYED))
        self._fit_columns()

    def fill(self, sheet: Sheet, layout: Layout, found: Merge, terms: Terms, only_faults: bool) -> None:
        headings, rows = headings_of(sheet, layout.heading), found.faulty if only_faults else found.rows
        rows = sorted(sorted(rows, key=lambda row: not row.faults)[:_MOST_ROWS], key=lambda row: row.number)
        self.clearContents()
        self.setRowCount(len(rows) + 1)
        self.setColumnCount(len(headings) + 1)
        self.setHorizontalHeaderLabels(["Becomes", *(text[:30] or column_letter(n) for n, text in enumerate(headings))])
        self.setVerticalHeaderLabels(["", *(str(row.number) for row in rows)])
        self.setItem(0, 0, _item("Read each column as", GREYED))
        targets = dict(sorted(terms.targets.items(), key=lambda pair: pair[1]))
        self.choosers = [
            _chooser(targets, "Not read", key or None, partial(self._map, n)) for n, key in enumerate(layout.columns)
        ]
        for n, chooser in enumerate(self.choosers, 1):
            self.setCellWidget(0, n, chooser)
        for down, row in enumerate(rows, 1):
            self.setItem(down, 0, _fate(row, found))
            for n, text in enumerate(sheet.rows[row.number][: len(headings)]):
                self.setItem(down, n + 1, _item(text, INK if layout.columns[n] and not row.left_out else GREYED))
        self._fit_columns()
        self.setColumnWidth(0, 240)

    def _fit_columns(self) -> None:
        for n in range(self.columnCount()):
            self.setColumnWidth(n, max(112, min(190, self.sizeHintForColumn(n))))

    def _map(self, index: int, target: str | None) -> None:
        self.mapped.emit(index, target or "")


class WordTable(FixedTable):
    """`mapped` carries a key, a word of the sheet, and its name or "" for none. Unknown words come first."""

    mapped = Signal(str, str, str)

    def __init__(self) -> None:
        super().__init__(["The sheet's word", "Means"])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.choosers: dict[tuple[str, str], Choice] = {}
        self.has_unknown = False

    def fill(self, found: Merge, terms: Terms) -> None:
        names = {(key, word): name for key, words in found.words.items() for word, name in words.items()}
        self.has_unknown = any(name is None and terms.fields[key].required for (key, _), name in names.items())
        # A word stays where it is once it has been answered.
        places = {pair: n for n, pair in enumerate(self.choosers)} if names.keys() == self.choosers.keys() else {}
        order = sorted(names, key=lambda pair: (places.get(pair, 0), names[pair] is not None))[:_MOST_WORDS]
        self.clearContents()
        self.setRowCount(len(order))
        self.choosers = {}
        for n, (key, word) in enumerate(order):
            name, required = names[key, word], terms.fields[key].required
            if_unknown = TONES["bad" if required else "warning"]
            ink = if_unknown if name is None else INK
            self.setItem(n, 0, _item(f"{terms.targets[key]}: {word or '(none given)'}", ink))
            options = terms.choices[key] | {"": "Leave these rows out" if required else "Nothing"}
            if name:
                options.setdefault(name, name)
            blank = "Choose…" if name is None else None
            self.choosers[key, word] = _chooser(options, blank, name, partial(self._map, key, word))
            self.setCellWidget(n, 1, self.choosers[key, word])

    def _map(self, key: str, word: str, name: str | None) -> None:
        if name is not None:
            self.mapped.emit(key, word, name)


def _chooser(
    options: Mapping[str, str], blank: str | None, value: str | None, chosen: Callable[[str | None], None]
) -> Choice:
    made = Choice(options, blank)
    made.setCurrentIndex(0 if value is None else made.findData(value))
    made.view().setMinimumWidth(170)
    made.activated.connect(lambda _: chosen(made.currentData()))
    return made


def _item(text: str, ink: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text[:200])
    item.setForeground(QColor(ink))
    item.setToolTip(rich_tip(text[:600]) if len(text) > 14 else "")
    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
    return item


def _fate(row: Row, found: Merge) -> QTableWidgetItem:
    if row.left_out:
        return _item(f"Left out: {row.left_out}", GREYED)
    if text := "; ".join(row.faults):
        item = _item(capitalized(text), TONES["bad"])
        item.setBackground(QColor(FAULTY))
        return item
    (unit, fate), notes = found.taken[row.number], [*row.notes, *found.problems.get(row.number, ())]
    heading = f"{fate} ×{row.copies}" if row.copies > 1 else fate
    text = "; ".join([heading.capitalize(), *notes])
    item = _item(text, TONES["warning"] if notes else INK)
    item.setIcon(QIcon(face_pixmap(roster.printed(found.design, unit)[0], 30)))
    return item
