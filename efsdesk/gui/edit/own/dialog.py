"""Design > Your own things: a list, a form and a preview for each sort. Every change is a step of the editor's undo."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from efsdesk.board.kinds import LAYERS
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.lines import Value
from efsdesk.editing.own.catalogue import NAME, Catalogue
from efsdesk.editing.own.counters import NATIONS, SYMBOLS, UNIT_TYPES
from efsdesk.editing.own.kinds import KindCatalogue
from efsdesk.gui.dialogs import Dialog, ask
from efsdesk.gui.edit.controls import Look, ThingList
from efsdesk.gui.edit.forms.form import Form
from efsdesk.gui.edit.forms.inputs import Text
from efsdesk.gui.edit.own.previews import Preview, icon_of
from efsdesk.gui.edit.session import Session
from efsdesk.gui.widgets import (
    Remark,
    Slot,
    Switches,
    button,
    column,
    frame,
    grow,
    label,
    row,
    scrolling,
)

CATALOGUES = {each.title: each for each in (*map(KindCatalogue, LAYERS), NATIONS, UNIT_TYPES, SYMBOLS)}
_ICON = 28
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class _Thing(NamedTuple):
    """One that the design adds or changes is drawn again for each new `design`."""

    name: str
    title: str
    design: Design | None


class OwnThings(Dialog):
    """`name` is that of the thing in the `form`."""

    def __init__(self, parent: QWidget, session: Session, tab: str, name: str) -> None:
        super().__init__(parent, "Your own things", (920, 560))
        self._session, self.name = session, name
        self.catalogue: Catalogue = CATALOGUES[tab]
        self._before_typing: Design | None = None
        self.tabs = Switches({title: title for title in CATALOGUES}, self.show_tab, "tab")
        self.list = ThingList(self._look, _ICON)
        self.form, self._place, self.error = Form(self._change), Slot(), Remark()
        self.previews = Preview("paper"), Preview("grey")
        self._advice, self._use = label("", "muted"), label()
        self.adder = button("New", self._add, tip="A new one that is like the chosen one")
        self.deleter = button("Delete", self._delete)
        self.undoer = button("Undo", partial(self._after_typing, session.undo), presses="repeatedly")
        self.redoer = button("Redo", partial(self._after_typing, session.redo), presses="repeatedly")
        self._lay_out()
        self.list.currentRowChanged.connect(self._chosen)
        session.changed.connect(self._refresh)
        session.stack.indexChanged.connect(self._show_undo)
        for keys, presser in (("Ctrl+Z", self.undoer), ("Ctrl+Shift+Z", self.redoer), ("Ctrl+Y", self.redoer)):
            QShortcut(QKeySequence(keys), self).activated.connect(presser.click)
        self._refresh()
        self._show_undo()

    def show_tab(self, title: str) -> None:
        self.form.finish_typing()
        self.catalogue, self.name = CATALOGUES[title], ""
        self.list.fill([])
        self._refresh()

    def done(self, result: int) -> None:
        self.form.finish_typing()
        super().done(result)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A text box would keep Ctrl+Z for an undo of its own."""
        offered = event.type() == QEvent.Type.ShortcutOverride
        return offered and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_KEYS))

    def _lay_out(self) -> None:
        colour, grey = (grow(preview, 3) for preview in self.previews)
        shown = column(colour, label("In grey print", "muted"), grey, self._use, self._advice, None)
        form = column(scrolling(frame(column(self._place, None, margin=4))), self.error)
        things = column(self.list, row(self.adder, self.deleter))
        body = row(grow(things, 5), grow(form, 10), grow(shown, 6), spacing=12)
        foot = row(self.undoer, self.redoer, None, button("Close", self.accept, "main"))
        self.setLayout(column(row(*self.tabs.values(), None), body, foot, margin=12, spacing=10))

    def _after_typing(self, run: Callable[[], None]) -> None:
        self.form.finish_typing()
        run()

    def _show_undo(self) -> None:
        self.undoer.setEnabled(self._session.stack.canUndo())
        self.redoer.setEnabled(self._session.stack.canRedo())

    def _chosen(self) -> None:
        if self.list.chosen:
            self.name = self.list.chosen.name
            self._show_thing()

    def _look(self, thing: _Thing) -> Look:
        icon = icon_of(self.catalogue, self._session.settled, thing.name, _ICON)
        return Look(thing.title, icon, bold=thing.design is not None)

    def _refresh(self) -> None:
        design, catalogue = self._session.settled, self.catalogue
        titles, written = catalogue.titles(design), catalogue.written(design)
        self.tabs.choose(catalogue.title)
        things = [_Thing(name, title, design if name in written else None) for name, title in titles.items()]
        # An undo may have taken back its name, or itself.
        place = list(titles).index(self.name) if self.name in titles else self.list.currentRow()
        self.list.fill(things, place, only_changed=True)
        self.name = self.list.chosen.name if self.list.chosen else ""
        self._show_thing()

    def _show_thing(self) -> None:
        design, catalogue, name = self._session.settled, self.catalogue, self.name
        lines = catalogue.lines(design, name) if name else []
        if self._place.is_stale(catalogue, [line.key for line in lines]):
            self.form = Form(self._change, lines)
            self._place.put(self.form)
            for box in self.form.findChildren(Text):
                box.installEventFilter(self)
        self.form.show_lines(lines)
        if name:
            for preview in self.previews:
                preview.show_thing(catalogue, design, name)
        used = catalogue.used_by(design, name)
        self._use.setText(f"Used by {used}" if used else "")
        self._advice.setText(catalogue.advice)
        self.deleter.setText("Reset" if name in catalogue.known(design) else "Delete")
        self.deleter.setEnabled(name in catalogue.written(design))
        self.error.hide()

    def _change(self, key: str, value: Value, done: bool) -> None:
        """Each letter is applied to the design as it was before the first, so that half a figure leaves no trace."""
        if not (typed := isinstance(self.form.inputs[key], Text)):
            self.form.finish_typing()
        catalogue, name = self.catalogue, self.name
        design = self._before_typing or self._session.settled
        self._before_typing = None if done else design
        text, run = f"Change {catalogue.titles(design)[name]}", (catalogue, name, key) if typed else None
        try:
            if key != NAME:
                self._apply(text, catalogue.changed(design, name, key, value), run)
            elif done:
                design, self.name = catalogue.rename(design, name, str(value))
                self._apply(f"Rename a {catalogue.noun}", design)
        except EditError:
            if done:
                self._apply(text, design, run)
                self._show_thing()
            raise

    def _add(self) -> None:
        self.form.finish_typing()
        try:
            design, self.name = self.catalogue.add(self._session.settled, self.name)
        except EditError as error:
            self.error.say(str(error))
            return
        self._apply(f"Add a {self.catalogue.noun}", design)
        if isinstance(name := self.form.inputs[NAME], Text):
            name.setFocus()
            name.selectAll()

    def _delete(self) -> None:
        self.form.finish_typing()
        design, catalogue, name = self._session.settled, self.catalogue, self.name
        title, used, verb = catalogue.titles(design)[name], catalogue.used_by(design, name), self.deleter.text()
        if used and name not in catalogue.known(design):
            text = f"It is used by {used}. {catalogue.fate(design, name)}"
            if not ask(self, f"Delete {title}?", text, ["Delete"]):
                return
        self._apply(f"{verb} {title}", catalogue.without(design, name))

    def _apply(self, text: str, design: Design, run: object = None) -> None:
        self._session.apply(text, design, run=run)
        if design is not self._session.settled:
            self._show_thing()


def edit_own_things(parent: QWidget, session: Session, tab: str = "Terrain", name: str = "") -> None:
    OwnThings(parent, session, tab, name).open()
