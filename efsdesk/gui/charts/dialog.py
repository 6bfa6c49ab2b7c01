"""The chart editor's window."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QMenu, QWidget

from efsdesk.board.kinds import KindTables
from efsdesk.engine.charts.forms import Fault, Form, Table
from efsdesk.engine.charts.own import chart_data, with_table
from efsdesk.engine.map_words import OWN_KINDS, OWN_KINDS_TITLE
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.wording import capitalized, counted
from efsdesk.formats import FileError
from efsdesk.formats.chart_files import CHARTS_SUFFIX, ChartSet, described
from efsdesk.formats.disk import make_folder_for
from efsdesk.formats.importers.sheets import as_text
from efsdesk.formats.replacing import Writer, stamp_of
from efsdesk.gui.charts.grid import ChartGrid
from efsdesk.gui.charts.library import kept_sets, path_for
from efsdesk.gui.charts.pasting import pasted
from efsdesk.gui.dialogs import Dialog, complain, confirm, some_of
from efsdesk.gui.edit.controls import Look, ThingList
from efsdesk.gui.files.replacing import cleared
from efsdesk.gui.style import TONES
from efsdesk.gui.widgets import Remark, button, column, entry, grow, label, menu_button, row, say

_MOST_KINDS = 6
Tables = Mapping[str, Table]


class ChartEditor(Dialog):
    """`tables` are the owner's charts, sound or not. `use` is a button's text, and what it does with them.

    `kinds` are the scenario's own. They are shown, but are no part of a set of charts, which serves any scenario.
    """

    def __init__(
        self,
        parent: QWidget,
        rules: Ruleset,
        tables: Tables,
        use: tuple[str, Callable[[Tables], None]] | None,
        kinds: KindTables | None = None,
    ) -> None:
        super().__init__(parent, f"Your own charts: {rules.title}", (1180, 660))
        self._rules, self._house, self._use = rules, rules.house_charts(), use
        self._forms = list(rules.chart_forms(self._house))
        self._kinds = kinds or {}
        self.tables, self._kept = dict(tables), dict(tables)
        self.faults: dict[str, list[Fault]] = {}
        self._undo: list[tuple[int, dict[str, Table]]] = []
        self._file: Path | None = None
        self._writer = Writer()
        self._lay_out()
        self.contents.currentRowChanged.connect(lambda _: self._show())
        self.grid.edited.connect(lambda: self._put(self.grid.table()))
        self.grid.pasted.connect(self.paste)
        self.fault_list.itemClicked.connect(lambda item: self._go_to(self.fault_list.row(item)))
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo)
        QShortcut(QKeySequence.StandardKey.Paste, self, self.paste)
        self.contents.setCurrentRow(0)
        sets = {path: found for path, found in kept_sets(rules).items() if isinstance(found, ChartSet)}
        for path, found in sets.items():
            if found.tables == tables or not (tables or use):
                self._load(path, found)
                break
        else:
            say(self.said, "Your library has charts: choose them with Open." if sets else "", "plain")

    @property
    def form(self) -> Form:
        return self._forms[self.contents.currentRow()]

    def paste(self) -> None:
        cursor = (self.grid.currentRow(), self.grid.currentColumn()) if self.grid.currentRow() >= 0 else (1, 1)
        faults = partial(self._faults_of, self.form.key)
        try:
            self._put(pasted(QApplication.clipboard().text(), self.grid.table(), cursor, faults))
        except FileError as error:
            say(self.said, f"Nothing was pasted. {capitalized(str(error))}", "bad")

    def undo(self) -> None:
        if self._undo:
            chart, self.tables = self._undo.pop()
            self.contents.setCurrentRow(chart)
            self._show()

    def save(self) -> bool:
        if not self._sound():
            return False
        title = self.name.text().strip() or "My charts"
        path = self._file if self._file and not self.name.isModified() else path_for(title)
        if path != self._file:
            self._writer = Writer()
        try:
            make_folder_for(path)
            written = cleared(self, self._writer, path, ChartSet(self._rules, title, self.tables).content())
            if written is None:
                return False
            if written != path:
                # The library lists sets by title, so the two need different ones.
                number = written.name.removesuffix(CHARTS_SUFFIX).rpartition(" ")[2]
                path, title = written, f"{title} {number}"
                self.name.setText(title)
            self._writer.write(path, ChartSet(self._rules, title, self.tables).content())
        except FileError as error:
            complain(self, "The charts were not saved", str(error))
            return False
        self._file, self._kept = path, dict(self.tables)
        self.name.setModified(False)
        say(self.said, f"Saved in your library as {path.name}", "good")
        return True

    def accept(self) -> None:
        """What is used is kept too, so that the next game can have it."""
        if self._use and self._sound() and (not self.tables or self.tables == self._kept or self.save()):
            self._use[1](dict(self.tables))
            super().accept()

    def reject(self) -> None:
        if self._may_discard():
            super().reject()

    def _lay_out(self) -> None:
        self.contents, self.grid, self.fault_list = ThingList(self._look), ChartGrid(), QListWidget()
        self.contents.fill(self._forms)
        self.contents.setFixedWidth(250)
        self.fault_list.setFixedHeight(92)
        self.fault_list.setStyleSheet(f"color: {TONES['bad']}")
        self.name = QLineEdit(f"My {self._rules.title} charts")
        self.name.setMinimumWidth(260)
        self.library = menu_button("Open", self._list_library)
        self.heading, self.standing = label("", "title", wrap=False), label("", "heading", wrap=False)
        self.help, self.said, self.own_kinds = label("", "muted"), label(), Remark("plain")
        self.revert = button("Back to house values", lambda: self._put(None))
        self.adopt = button("These match my chart", lambda: self._put(self.grid.table()))
        copy = button("Copy", lambda: QApplication.clipboard().setText(as_text(self.grid.table())))
        self.paste_button = button("Paste a table", self.paste)
        tools = row(self.paste_button, copy, self.revert, self.adopt, None)
        chart = column(
            row(self.heading, None, self.standing), self.help, tools, self.grid, self.own_kinds, self.fault_list
        )
        self.save_button = button("Save to my library", self.save, "" if self._use else "main")
        self.use_button = button(self._use[0] if self._use else "", self.accept, "main")
        buttons = row(grow(self.said), self.save_button, button("Close", self.reject), self.use_button)
        top = row(label("Set of charts", wrap=False), self.name, self.library, None)
        self.setLayout(column(top, row(self.contents, chart, spacing=12), buttons, spacing=10, margin=12))
        self.use_button.setVisible(self._use is not None)

    def _put(self, table: Table | None) -> None:
        self._undo.append((self.contents.currentRow(), dict(self.tables)))
        if table is None:
            self.tables.pop(self.form.key, None)
        else:
            self.tables[self.form.key] = table
        say(self.said, "", "plain")
        self._show()

    def _faults_of(self, key: str, table: Table) -> list[Fault]:
        return with_table(self._rules, self._house, key, table)[1]

    def _look(self, form: Form) -> Look:
        if self.faults.get(form.key):
            return Look(f"✗ {form.title}", tone="bad", bold=True)
        return Look(f"✓ {form.title}", tone="good", bold=True) if form.key in self.tables else Look(form.title)

    def _show(self) -> None:
        self.faults = {key: self._faults_of(key, table) for key, table in self.tables.items()}
        self.contents.fill(self._forms)
        form = self.form
        own, faults = form.key in self.tables, self.faults.get(form.key, [])
        table = self.tables[form.key] if own else form.table(self._house)
        self.grid.show_table(table, faults, form.free_rows or form.optional_rows, form.free_columns)
        self.heading.setText(f"{form.title} ({form.clause})")
        self.help.setText(f"Copy your table in a spreadsheet and paste it, or type over the cells. {form.help}")
        if faults:
            say(self.standing, counted(len(faults), "fault"), "bad")
        elif own:
            say(self.standing, "Your own chart", "good")
        else:
            say(self.standing, "House values", "warning")
        lines = some_of(list(self._own_kinds(form)), _MOST_KINDS, "more, in the rule reference")
        self.own_kinds.say(f"This scenario's file has these over the chart:\n{lines}" if lines else "")
        self.revert.setVisible(own)
        self.adopt.setVisible(not own)
        self.fault_list.clear()
        self.fault_list.addItems([capitalized(described(fault, table)) for fault in faults])
        self.fault_list.setVisible(bool(faults))

    def _own_kinds(self, form: Form) -> Iterator[str]:
        if not self._kinds:
            return
        for chart in self._rules.charts({**chart_data(self._rules, self.tables), OWN_KINDS: self._kinds}):
            if (chart.clause, chart.title) == (form.clause, OWN_KINDS_TITLE):
                for title, *cells in chart.rows:
                    figures = zip(chart.columns[1:-1], cells, strict=False)
                    yield f"{title}: " + ", ".join(f"{name} {cell}" for name, cell in figures if cell != "-")

    def _go_to(self, index: int) -> None:
        fault = self.faults[self.form.key][index]
        self.grid.setCurrentCell(fault.row or 0, fault.column or 0)
        self.grid.setFocus()

    def _sound(self) -> bool:
        # A cell that is being typed in counts.
        self.contents.setFocus()
        wrong = [n for n, form in enumerate(self._forms) if self.faults.get(form.key)]
        if wrong:
            self.contents.setCurrentRow(wrong[0])
            say(self.said, "Mend this chart first, or go back to its house values.", "bad")
        return not wrong

    def _list_library(self, menu: QMenu) -> None:
        for path, found in kept_sets(self._rules).items():
            if isinstance(found, ChartSet):
                entry(menu, found.title, partial(self._load, path, found))
            else:
                entry(menu, path.name, partial(complain, self, f"{path.name} cannot be opened", str(found)[:1500]))
        entry(menu, "The house charts", partial(self._load, None, ChartSet(self._rules, "My charts", {})))

    def _load(self, path: Path | None, found: ChartSet) -> None:
        if self._may_discard():
            self._file, self.tables, self._kept, self._undo = path, dict(found.tables), dict(found.tables), []
            self._writer = Writer()
            if path:
                self._writer.knows(path, stamp_of(path))
            self.name.setText(found.title)
            say(self.said, "", "plain")
            self._show()

    def _may_discard(self) -> bool:
        headline = "Discard your changes to the charts?"
        return self.tables == self._kept or confirm(self, headline, "They are not saved.", "Discard")
