"""The table in which imported counters get their sides, types and values, many at a time."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from efsdesk.editing.design import Design
from efsdesk.editing.fields import Field
from efsdesk.editing.unit_lists import describing
from efsdesk.editing.unit_lists.merging import Merge
from efsdesk.engine.wording import counted
from efsdesk.formats.progress import CancelledError
from efsdesk.gui.dialogs import Dialog, ask
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.table_model import RecordView
from efsdesk.gui.fields import Choice, text_box, tick
from efsdesk.gui.importing.counter_model import CounterCells, CounterHeadings, CounterModel
from efsdesk.gui.importing.units import UnitImport
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.gui.printing.progress import progress_bar
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import Part, button, entry, label, menu_button, row

_ADVICE = "A value with a question mark is a guess. Select rows, then fill them in or confirm them."
_LIKENESSES: dict[describing.Likeness, str] = {
    "colour": "Of the same colour",
    "symbol": "With the same symbol",
    "palette": "From the same palette",
}
# In digits.
_COLUMN_WIDTHS = 26, 13, 18, 11, 14, 8, 8, 9
_ORDERS = {"amd": "attack-MA-defense", "dam": "defense-attack-MA", "mad": "MA-attack-defense"}


class CounterTable(Dialog):
    """It works on a copy of `design`, and gives that to `use` at the end. `use` says whether it was taken."""

    def __init__(
        self, parent: QWidget, design: Design, settings: Settings, use: Callable[[Design], bool], *options: Part
    ) -> None:
        super().__init__(parent, f"Describe the counters of {design.setup.title}", (1180, 800))
        self._settings, self._use = settings, use
        self.session = session = Session(design, self)
        self.model = CounterModel(session)
        self.view = view = RecordView(self.model, CounterCells)
        view.setAccessibleName("Counters")
        view.setVerticalHeader(CounterHeadings(self.model, 4 * self.fontMetrics().height(), view))
        for n, digits in enumerate(_COLUMN_WIDTHS):
            view.setColumnWidth(n, digits * self.fontMetrics().horizontalAdvance("0"))
        self.filter, self.only_guesses = text_box("Filter", self._rearrange), tick("Only guesses", self._rearrange)
        self.filter.setClearButtonEnabled(True)
        self.alike = menu_button("Select alike", self._list_likenesses)
        tip = "New guesses, from the confirmed counters of like colour and symbol"
        self.proposer = button("Propose again", self.propose, tip=tip)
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

    def select_alike(self, likeness: describing.Likeness) -> None:
        with suppress(CancelledError), progress_bar(self, "Looking at the counters…") as progress:
            self.view.select(describing.alike(self.session.settled, set(self.view.rows()), likeness, progress))

    def confirm(self) -> None:
        rows = self.view.rows()
        self.session.apply("Confirm", describing.with_confirmed(self.session.settled, rows))
        self.said.setText(f"Confirmed {counted(len(rows), 'counter')}.")
        if self.only_guesses.isChecked():
            self._rearrange()

    def reorder(self, printed: str) -> None:
        self.session.apply("Reorder the values", describing.reordered(self.session.settled, self.view.rows(), printed))

    def propose(self) -> None:
        before = self.session.settled
        with suppress(CancelledError), progress_bar(self, "Looking at the counters…") as progress:
            self.session.apply("Propose", after := describing.proposed(before, progress))
            changed = [row for row, unit in enumerate(after.units) if unit != before.units[row]]
            self.view.select(changed)
            nothing = "Nothing new. Correct or confirm one counter of each colour and symbol first."
            self.said.setText(
                f"New guesses for {counted(len(changed), 'counter')}, now selected." if changed else nothing
            )

    def merge(self) -> None:
        def take(found: Merge) -> None:
            self.session.apply("Merge a spreadsheet", found.design)
            self._rearrange()
            self.said.setText(f"Merged {found.summary}.")

        UnitImport(self, self.session.settled, self._settings, take).open()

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

    def _list_likenesses(self, menu: QMenu) -> None:
        for likeness, text in _LIKENESSES.items():
            entry(menu, text, partial(self.select_alike, likeness))

    def _list_orders(self, menu: QMenu) -> None:
        for order, text in _ORDERS.items():
            entry(menu, f"They are printed as {text}", partial(self.reorder, order))

    def _fillers(self) -> Part:
        """A control for each key, which gives its answer to all the selected rows."""
        self.fillers: dict[str, Choice | QLineEdit] = {}
        for field in self.model.columns[1:]:
            name, fill = f"{field.title} of the selected rows", partial(self._fill, field)
            if field.options:
                words = {word: word for word in field.options.values()}
                self.fillers[field.key] = Choice(words, f"{field.title}…", fill, name=name)
            else:
                tip = f"{field.help}. Enter gives it to the selected rows"
                box = self.fillers[field.key] = text_box(field.title, name=name, tip=tip)
                box.returnPressed.connect(fill)
        self.chosen = label("", "heading", wrap=False)
        self.chosen.setMinimumWidth(self.fontMetrics().horizontalAdvance("0,000 selected:") + 8)
        self.confirmer = button("Confirm", self.confirm, tip="The selected rows are right as they stand")
        tip = "Put the selected rows' values in our order: attack-defense-MA"
        self.reorderer = menu_button("Reorder", self._list_orders, tip=tip)
        return row(self.chosen, *self.fillers.values(), self.reorderer, self.confirmer, spacing=6)

    def _fill(self, field: Field) -> None:
        filler, rows = self.fillers[field.key], self.view.rows()
        text = filler.currentData() if isinstance(filler, Choice) else filler.text()
        if text and self.model.fill(rows, field, text):
            self.said.setText(f"{field.title}: {text}, for {counted(len(rows), 'counter')}.")
            if isinstance(filler, Choice):
                filler.setCurrentIndex(0)
            else:
                filler.clear()

    def _rearrange(self) -> None:
        self.model.only_guesses = self.only_guesses.isChecked()
        self.model.filter(self.filter.text())
        self._show_state()

    def _refresh(self) -> None:
        self.model.refresh()
        self.view.verticalHeader().viewport().update()

    def _show_state(self, *_: object) -> None:
        units, chosen = self.session.settled.units, len(self.view.rows())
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
