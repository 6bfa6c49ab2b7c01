"""The table in which imported counters get their sides, types and values, many at a time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QLineEdit, QMenu, QTableView, QWidget

from efsdesk.editing.design import Design
from efsdesk.editing.unit_lists import describing
from efsdesk.editing.unit_lists.merging import Merge
from efsdesk.engine.wording import counted
from efsdesk.formats.progress import CancelledError
from efsdesk.gui.dialogs import Dialog, ask
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import Choice
from efsdesk.gui.importing.counter_model import CounterCells, CounterHeadings, CounterModel
from efsdesk.gui.importing.units import UnitImport
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.gui.printing.progress import progress_bar
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import Part, button, entry, label, row, set_tip

_ADVICE = "A value with a question mark is a guess. Select rows, then fill them in or confirm them."
_LIKENESSES: dict[describing.Likeness, str] = {
    "colour": "Of the same colour",
    "symbol": "With the same symbol",
    "palette": "From the same palette",
}
_ORDERS = {"amd": "attack-MA-defense", "dam": "defense-attack-MA", "mad": "MA-attack-defense"}


class CounterTable(Dialog):
    """It works on a copy of `design`, and gives that to `use` at the end. `use` says whether it was taken."""

    def __init__(
        self, parent: QWidget, design: Design, settings: Settings, use: Callable[[Design], bool], *options: Part
    ) -> None:
        super().__init__(parent, f"Describe the counters of {design.setup.title}", (1180, 800))
        self._settings, self._use = settings, use
        self.session = session = Session(design, self)
        side = round(4 * self.fontMetrics().height())
        self.view, self.model = QTableView(), CounterModel(session, self.rows, self)
        self._set_up_view(side)
        self.filter, self.only_guesses = QLineEdit(placeholderText="Filter"), QCheckBox("Only guesses")
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self._rearrange)
        self.only_guesses.toggled.connect(self._rearrange)
        self.alike = button("Select alike", lambda: None)
        self.alike.setMenu(menu := QMenu(self))
        for likeness, text in _LIKENESSES.items():
            entry(menu, text, partial(self.select_alike, likeness))
        self.proposer = button("Propose again", self.propose)
        set_tip(self.proposer, "New guesses, from the confirmed counters of like colour and symbol")
        self.undoer = button("Undo", session.undo, presses="repeatedly")
        merger = button("Merge a spreadsheet…", self.merge)
        top = row(self.filter, self.only_guesses, self.alike, self.proposer, merger, self.undoer, spacing=6)
        self.said, self.tally = label(_ADVICE, "muted"), label("", wrap=False)
        self.done_button = button("Use these", self._submit, "main")
        self.set_body(top, self._fillers(), self.view, self.said, left=(self.tally, *options), done=self.done_button)
        session.said.connect(self.said.setText)
        session.changed.connect(self._refresh)
        session.stack.indexChanged.connect(self._show_state)
        self.view.selectionModel().selectionChanged.connect(self._show_state)
        self._rearrange()
        self.view.setFocus()

    def rows(self) -> list[int]:
        """The selected units, with all their copies."""
        model, spans = self.model, self.view.selectionModel().selection().toList()
        lines = {line for span in spans for line in range(span.top(), span.bottom() + 1)}
        return sorted(copy for line in lines for copy in model.copies[model.order[line]])

    def select(self, rows: Iterable[int]) -> None:
        model, selection, wanted, start = self.model, QItemSelection(), set(rows), None
        for line, first in enumerate([*model.order, -1]):
            if first in wanted:
                start = line if start is None else start
            elif start is not None:
                selection.select(model.index(start, 0), model.index(line - 1, model.columnCount() - 1))
                start = None
        self.view.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def select_alike(self, likeness: describing.Likeness) -> None:
        with suppress(CancelledError), progress_bar(self, "Looking at the counters…") as progress:
            self.select(describing.alike(self.session.settled, set(self.rows()), likeness, progress))

    def confirm(self) -> None:
        rows = self.rows()
        self.session.apply("Confirm", describing.with_confirmed(self.session.settled, rows))
        self.said.setText(f"Confirmed {counted(len(rows), 'counter')}.")
        if self.only_guesses.isChecked():
            self._rearrange()

    def reorder(self, printed: str) -> None:
        self.session.apply("Reorder the values", describing.reordered(self.session.settled, self.rows(), printed))

    def propose(self) -> None:
        before = self.session.settled
        with suppress(CancelledError), progress_bar(self, "Looking at the counters…") as progress:
            self.session.apply("Propose", after := describing.proposed(before, progress))
            changed = [row for row, unit in enumerate(after.units) if unit != before.units[row]]
            self.select(changed)
            nothing = "Nothing new. Correct or confirm one counter of each colour and symbol first."
            self.said.setText(
                f"New guesses for {counted(len(changed), 'counter')}, now selected." if changed else nothing
            )

    def merge(self) -> UnitImport:
        def take(found: Merge) -> None:
            self.session.apply("Merge a spreadsheet", found.design)
            self._rearrange()
            self.said.setText(f"Merged {found.summary}.")

        dialog = UnitImport(self, self.session.settled, self._settings)
        dialog.imported.connect(take)
        dialog.open()
        return dialog

    def reject(self) -> None:
        text = "What you have described here is lost otherwise."
        answer = "Discard" if self.session.stack.isClean() else ask(self, "Use the changes?", text, ["Use", "Discard"])
        if answer == "Use":
            self._submit()
        elif answer == "Discard":
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.session.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.session.redo()
        elif event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)

    def _set_up_view(self, side: int) -> None:
        view, metrics = self.view, self.fontMetrics()
        view.setModel(self.model)
        view.setItemDelegate(CounterCells(view))
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setWordWrap(False)
        view.setAccessibleName("Counters")
        view.setVerticalHeader(CounterHeadings(self.model, side, view))
        titles = view.horizontalHeader()
        titles.setStretchLastSection(True)
        titles.setHighlightSections(False)
        titles.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        titles.setSortIndicatorClearable(True)
        titles.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        view.setSortingEnabled(True)
        for n, digits in enumerate((26, 13, 18, 11, 14, 8, 8, 9)):
            view.setColumnWidth(n, digits * metrics.horizontalAdvance("0"))

    def _fillers(self) -> Part:
        """A control for each key, which gives its answer to all the selected rows."""
        self.fillers: dict[str, Choice | QLineEdit] = {}
        for field in self.model.columns[1:]:
            filler: Choice | QLineEdit
            if field.options:
                filler = Choice({word: word for word in field.options.values()}, f"{field.title}…")
                filler.activated.connect(partial(self._fill, field.key))
            else:
                filler = QLineEdit(placeholderText=field.title)
                filler.returnPressed.connect(partial(self._fill, field.key))
                set_tip(filler, f"{field.help}. Enter gives it to the selected rows")
            filler.setAccessibleName(f"{field.title} of the selected rows")
            self.fillers[field.key] = filler
        self.chosen, self.confirmer = label("", "heading", wrap=False), button("Confirm", self.confirm)
        self.chosen.setMinimumWidth(self.fontMetrics().horizontalAdvance("0,000 selected:") + 8)
        set_tip(self.confirmer, "The selected rows are right as they stand")
        self.reorderer = button("Reorder", lambda: None)
        self.reorderer.setMenu(menu := QMenu(self))
        for order, text in _ORDERS.items():
            entry(menu, f"They are printed as {text}", partial(self.reorder, order))
        set_tip(self.reorderer, "Put the selected rows' values in our order: attack-defense-MA")
        return row(self.chosen, *self.fillers.values(), self.reorderer, self.confirmer, spacing=6)

    def _fill(self, key: str, *_: object) -> None:
        filler, field, rows = self.fillers[key], self.session.outline.unit[key], self.rows()
        text = filler.currentData() if isinstance(filler, Choice) else filler.text()
        if text and self.model.fill(rows, field, text):
            self.said.setText(f"{field.title}: {text}, for {counted(len(rows), 'counter')}.")
            if isinstance(filler, Choice):
                filler.setCurrentIndex(0)
            else:
                filler.clear()

    def _rearrange(self, *_: object) -> None:
        self.model.words, self.model.only_guesses = self.filter.text().casefold().split(), self.only_guesses.isChecked()
        self.model.refresh(rearrange=True)
        self._show_state()

    def _refresh(self) -> None:
        self.model.refresh()
        self.view.verticalHeader().viewport().update()

    def _show_state(self, *_: object) -> None:
        units, chosen = self.session.settled.units, len(self.rows())
        guesses = sum(bool(unit.guessed) for unit in units)
        self.tally.setText(f"{counted(len(units), 'counter')}, {guesses:,} with guesses")
        self.chosen.setText(f"{chosen:,} selected:")
        for control in (*self.fillers.values(), self.reorderer, self.confirmer, self.alike):
            control.setEnabled(chosen > 0)
        self.undoer.setEnabled(self.session.stack.canUndo())

    def _submit(self) -> None:
        # A cell that is still being typed in counts.
        self.view.setFocus()
        if self._use(self.session.settled):
            self.accept()
