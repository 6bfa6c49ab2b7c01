"""The dialog that imports an order of battle from a file or the clipboard."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from efsdesk.editing.design import Design
from efsdesk.editing.unit_lists.figures import DATE_ORDERS
from efsdesk.editing.unit_lists.layout import Layout, best_sheet, guess_layout
from efsdesk.editing.unit_lists.merging import Merge, merge
from efsdesk.editing.unit_lists.words import bare, terms_of
from efsdesk.engine.wording import capitalized, counted
from efsdesk.formats import FileError
from efsdesk.formats.importers.sheets import Sheet, read_sheets, sheet_of_text
from efsdesk.formats.reading import EncodingError
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.fields import Choice, number, tick
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.importing.units_preview import SheetPreview, WordTable
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import button, complaint, grow, label, row

_ENCODINGS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1257": "Baltic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "koi8-r": "Russian",
    "mac-roman": "Old Mac",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
    "utf-16-le": "Unicode with no mark",
}


class UnitImport(Dialog):
    """`use` is given what the user has accepted."""

    def __init__(self, parent: QWidget, design: Design, settings: Settings, use: Callable[[Merge], None]) -> None:
        super().__init__(parent, f"Import units into {design.setup.title}", (1280, 800))
        self._design, self._settings, self._terms = design, settings, terms_of(design.rules)
        self._use = use
        self._path: Path | None = None
        self._sheets: list[Sheet] = []
        self.mapping = Layout(0, ())
        self.found: Merge | None = None
        self._lay_out()
        # A chooser is replaced when the tables are filled again, so that must wait until it has finished.
        self.preview.mapped.connect(self._map_column, Qt.ConnectionType.QueuedConnection)
        self.words.mapped.connect(self._map_word, Qt.ConnectionType.QueuedConnection)
        QShortcut(QKeySequence.StandardKey.Paste, self, self.paste)

    def read(self, path: Path) -> None:
        if path != self._path:
            self.encoding.setCurrentIndex(0)
        try:
            self._take(read_sheets(path, self.encoding.currentData() or ""), path)
        except EncodingError as error:
            self._forget(path)
            self.encoding.show()
            self.encoding.setFocus()
            self.said.setText(str(error.advising("choose its encoding in the list above")))
        except FileError as error:
            self._forget(path)
            self.said.setText(str(error))

    def paste(self) -> None:
        try:
            self._take([sheet_of_text(QApplication.clipboard().text())], None)
        except FileError as error:
            self.said.setText(capitalized(str(error)))

    def accept(self) -> None:
        if self.found and self.found.taken:
            self._use(self.found)
            super().accept()

    def _lay_out(self) -> None:
        self.preview, self.words, self.sheets = SheetPreview(), WordTable(), Choice({}, None, self._guess, letters=0)
        self.words.setFixedWidth(320)
        self.source = label(
            "A row for each unit, as in this example. Other usual headings and words are understood.", "muted"
        )
        encodings = {key: f"{name} ({key})" for key, name in _ENCODINGS.items()}
        self.encoding = Choice(encodings, "Encoding: UTF-8", self._read_again, name="Encoding")
        orders = {key: f"Dates were {name}" for key, name in DATE_ORDERS.items()}
        self.dates = Choice(orders, "Order of dates…", self._merge)
        self.heading = number(
            0, 0, 9999, lambda: self._guess(self.heading.value()), prefix="Headings in row ", lowest="No headings"
        )
        self.moving = tick("Move units that are on the map already", self._merge)
        self.only_faults = tick("Show only rows with faults", self._merge)
        self.account = QPlainTextEdit(readOnly=True)
        self.account.setFixedHeight(112)
        self.said, self.go = complaint(), button("Import", self.accept, "main")
        self.paste_button = button("Paste from the clipboard", self.paste)
        top = row(button("Choose a file…", self._browse), self.paste_button, grow(self.source))
        options = row(self.sheets, self.heading, self.encoding, self.dates, self.moving, self.only_faults, None)
        self.set_body(top, options, row(self.preview, self.words), self.account, left=(self.said,), done=self.go)
        for widget in (self.sheets, self.dates):
            widget.setMinimumWidth(190)
        self.encoding.setMinimumWidth(230)
        self._show_example()

    def _show_example(self) -> None:
        options = (self.sheets, self.heading, self.dates, self.moving, self.only_faults)
        for widget in (*options, self.words, self.account):
            widget.hide()
        self.encoding.setVisible(bool(self._path and self.encoding.currentIndex()))
        self.preview.show_example(self._design)
        self.go.setText("Import")
        self.go.setEnabled(False)

    def _read_again(self) -> None:
        if self._path:
            self.read(self._path)

    def _forget(self, path: Path) -> None:
        """The list that was read before must not pass for the file that could not be read."""
        self._path, self._sheets, self.found = path, [], None
        self._show_example()
        self.source.setText(f"{path.name} has not been read. Below is only an example.")

    def _browse(self) -> None:
        if path := ask_to_open(self, "Import units", self._settings.last_folder, "Tables (*.csv *.tsv *.txt *.xlsx)"):
            self._settings.remember_folder(path)
            self.read(path)

    def _take(self, sheets: list[Sheet], path: Path | None) -> None:
        self._sheets, self._path = sheets, path
        self.source.setText(path.name if path else "The clipboard")
        self.sheets.fill({n: f"Sheet: {sheet.name}" for n, sheet in enumerate(sheets)})
        self.sheets.setCurrentIndex(sheets.index(best_sheet(sheets, self._design)))
        self.sheets.setVisible(len(sheets) > 1)
        self.encoding.setVisible(bool(path and not sheets[0].name))
        for widget in (self.heading, self.words, self.account):
            widget.show()
        self.moving.setVisible(bool(self._design.units))
        self._guess()

    def _guess(self, heading: int | None = None) -> None:
        guessed = guess_layout(self._sheets[self.sheets.currentIndex()], self._design, heading)
        self.heading.show_value(guessed.heading)
        self.mapping = replace(self.mapping, heading=guessed.heading, columns=guessed.columns)
        self._merge()

    def _map_column(self, index: int, target: str) -> None:
        columns = ["" if held == target else held for held in self.mapping.columns]
        columns[index] = target
        self.mapping = replace(self.mapping, columns=tuple(columns))
        self._merge()

    def _map_word(self, key: str, word: str, name: str) -> None:
        self.mapping = replace(self.mapping, words={**self.mapping.words, (key, bare(word)): name})
        self._merge()

    def _merge(self) -> None:
        self.mapping = replace(self.mapping, dates=self.dates.currentData() or "", move=self.moving.isChecked())
        sheet = self._sheets[self.sheets.currentIndex()]
        try:
            self.found = found = merge(sheet, self.mapping, self._design)
        except FileError as error:
            self.found = None
            self.said.setText(str(error))
            self.go.setEnabled(False)
            return
        faults, bad, total = found.faults(), len(found.faulty), sum(found.counts.values())
        self.preview.fill(sheet, self.mapping, found, self._terms, bool(bad) and self.only_faults.isChecked())
        self.words.fill(found, self._terms)
        self.dates.setVisible(bool(self.mapping.dates) or any("order of dates" in fault for fault in faults))
        self.only_faults.setVisible(bool(bad))
        lines = [found.summary, *faults, *found.account()]
        self.account.setPlainText("\n".join(map(capitalized, lines)))
        rows = "1 row has a fault" if bad == 1 else f"{bad} rows have faults"
        advice = ". Say what the red words on the right mean" if self.words.has_unknown else ""
        self.said.setText(f"{rows}, and will not be imported{advice}" if bad else "")
        self.go.setText(f"Import {counted(total, 'unit')}" if total else "Import")
        self.go.setEnabled(bool(total))
