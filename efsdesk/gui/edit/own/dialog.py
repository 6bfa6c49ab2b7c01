"""Design > Your own things: a list, a form and a preview for each sort. Every change is a step of the editor's undo."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFont, QIcon, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from efsdesk.board.kinds import LAYERS
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.own.catalogue import NAME, Catalogue, Line, Value
from efsdesk.editing.own.counters import NATIONS, SYMBOLS, UNIT_TYPES
from efsdesk.editing.own.kinds import KindCatalogue
from efsdesk.gui.dialogs import Dialog, ask
from efsdesk.gui.edit.own.inputs import INPUTS, Input, Text
from efsdesk.gui.edit.own.previews import Preview, icon_of
from efsdesk.gui.edit.session import Session
from efsdesk.gui.widgets import Slot, button, column, complaint, frame, label, row, scrolling, set_tip, toggle

CATALOGUES = {each.title: each for each in (*map(KindCatalogue, LAYERS), NATIONS, UNIT_TYPES, SYMBOLS)}
_ICON = 28
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class OwnThings(Dialog):
    """`name` is that of the thing in the form, and `inputs` holds the form's widgets by key."""

    def __init__(self, parent: QWidget, session: Session, tab: str, name: str) -> None:
        super().__init__(parent, "Your own things", (920, 560))
        self._session, self.name = session, name
        self.catalogue: Catalogue = CATALOGUES[tab]
        self._names: list[str] = []
        self._form_for: object = None
        self._before_typing: Design | None = None
        self.inputs: dict[str, Input] = {}
        self.tabs = {title: toggle(title, partial(self.show_tab, title), "tab") for title in CATALOGUES}
        self.list, self._form, self.error = QListWidget(), Slot(), complaint()
        self.previews = Preview("paper"), Preview("grey")
        self._advice, self._use = label("", "muted"), label()
        self.adder, self.deleter = button("New", self._add), button("Delete", self._delete)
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
        self._finish_typing()
        self.catalogue, self.name, self._names = CATALOGUES[title], "", []
        self.list.clear()
        self._refresh()

    def done(self, result: int) -> None:
        self._finish_typing()
        super().done(result)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A text box would keep Ctrl+Z for an undo of its own."""
        offered = event.type() == QEvent.Type.ShortcutOverride
        return offered and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_KEYS))

    def _lay_out(self) -> None:
        self.list.setIconSize(QSize(_ICON, _ICON))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_tip(self.adder, "A new one that is like the chosen one")
        colour, grey = self.previews
        shown = column(colour, label("In grey print", "muted"), grey, self._use, self._advice, None)
        for part in self.previews:
            shown.setStretchFactor(part, 3)
        form = column(scrolling(frame(column(self._form, None, margin=4))), self.error)
        body = row(column(self.list, row(self.adder, self.deleter)), form, shown, spacing=12)
        for index, share in enumerate((5, 10, 6)):
            body.setStretch(index, share)
        foot = row(self.undoer, self.redoer, None, button("Close", self.accept, "main"))
        self.setLayout(column(row(*self.tabs.values(), None), body, foot, margin=12, spacing=10))

    def _after_typing(self, run: Callable[[], None]) -> None:
        self._finish_typing()
        run()

    def _finish_typing(self) -> None:
        """A click on a button does not take the focus from a field."""
        for made in list(self.inputs.values()):
            if isinstance(made, Text):
                made.finish()

    def _show_undo(self) -> None:
        self.undoer.setEnabled(self._session.stack.canUndo())
        self.redoer.setEnabled(self._session.stack.canRedo())

    def _chosen(self, index: int) -> None:
        if 0 <= index < len(self._names):
            self.name = self._names[index]
            self._show_thing()

    def _refresh(self) -> None:
        design, catalogue = self._session.settled, self.catalogue
        titles, written = catalogue.titles(design), catalogue.written(design)
        for title, switch in self.tabs.items():
            switch.setChecked(title == catalogue.title)
        self._names = list(titles)
        if self.name not in titles and titles:
            # An undo has taken back its name, or itself.
            self.name = self._names[max(0, min(self.list.currentRow(), len(titles) - 1))]
        with QSignalBlocker(self.list):
            while self.list.count() > len(titles):
                self.list.takeItem(len(titles))
            for index, (name, title) in enumerate(titles.items()):
                if index == self.list.count():
                    self.list.addItem(QListWidgetItem())
                item, font = self.list.item(index), QFont(self.list.font())
                if item.text() != title or name in written or item.font().bold():
                    icon = QIcon(pixmap := icon_of(catalogue, design, name, _ICON))
                    icon.addPixmap(pixmap, QIcon.Mode.Selected)
                    item.setIcon(icon)
                font.setBold(name in written)
                item.setText(title)
                item.setFont(font)
            self.list.setCurrentRow(self._names.index(self.name) if titles else -1)
        self._show_thing()

    def _show_thing(self) -> None:
        design, catalogue, name = self._session.settled, self.catalogue, self.name
        lines = catalogue.lines(design, name) if name else []
        if (wanted := (catalogue, [line.key for line in lines])) != self._form_for:
            self._form_for = wanted
            self._build_form(lines)
        for line in lines:
            self.inputs[line.key].show_line(line)
        if name:
            for preview in self.previews:
                preview.show_thing(catalogue, design, name)
        used = catalogue.used_by(design, name)
        self._use.setText(f"Used by {used}" if used else "")
        self._advice.setText(catalogue.advice)
        self.deleter.setText("Reset" if name in catalogue.known(design) else "Delete")
        self.deleter.setEnabled(name in catalogue.written(design))
        self.error.hide()

    def _build_form(self, lines: list[Line]) -> None:
        self.inputs = {line.key: INPUTS[line.kind](partial(self._change, line)) for line in lines}
        form = QFormLayout()
        form.setVerticalSpacing(5)
        for line in lines:
            made = self.inputs[line.key]
            set_tip(made, line.help)
            if isinstance(made, Text):
                made.box.installEventFilter(self)
            if line.kind == "ticks":
                form.addRow(label(line.title, "heading"))
                form.addRow(made)
            else:
                form.addRow(label(line.title, wrap=False), made)
        self._form.put(form)

    def _change(self, line: Line, value: Value, done: bool) -> None:
        """Text takes effect as it is typed, but is complained of only when the field is left.

        Each letter is applied to the design as it was before the first, so that half a figure leaves no trace.
        """
        if not isinstance(self.inputs[line.key], Text):
            self._finish_typing()
        catalogue, name = self.catalogue, self.name
        design = self._before_typing or self._session.settled
        self._before_typing = None if done else design
        text = f"Change {catalogue.titles(design)[name]}"
        run = (catalogue, name, line.key) if isinstance(self.inputs[line.key], Text) else None
        try:
            if line.key != NAME:
                self._apply(text, catalogue.changed(design, name, line.key, value), run)
            elif done:
                design, self.name = catalogue.rename(design, name, str(value))
                self._apply(f"Rename a {catalogue.noun}", design)
        except EditError as error:
            if done:
                self._apply(text, design, run)
                self._show_thing()
                self._complain(f"{line.title}: {error}")

    def _add(self) -> None:
        self._finish_typing()
        try:
            design, self.name = self.catalogue.add(self._session.settled, self.name)
        except EditError as error:
            self._complain(str(error))
            return
        self._apply(f"Add a {self.catalogue.noun}", design)
        if isinstance(name := self.inputs[NAME], Text):
            name.box.setFocus()
            name.box.selectAll()

    def _delete(self) -> None:
        self._finish_typing()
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

    def _complain(self, text: str) -> None:
        self.error.setText(text)
        self.error.show()


def edit_own_things(parent: QWidget, session: Session, tab: str = "Terrain", name: str = "") -> None:
    OwnThings(parent, session, tab, name).open()
