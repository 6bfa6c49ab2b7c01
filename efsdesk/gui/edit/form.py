"""A form for the fields of one record, or of several at once."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from efsdesk.board import Board
from efsdesk.editing.design import EditError
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import Section
from efsdesk.engine.record_shapes import Where, plain_name
from efsdesk.engine.zones import zone_title
from efsdesk.gui.commands import literal
from efsdesk.gui.fields import Choice
from efsdesk.gui.widgets import button, column, complaint, entry, label, row, set_tip

Change = Callable[[Field, Any], None]
"""Told a field's new value, or a function from its old value to the new. It may raise `EditError`."""

_VARIOUS = "Various"
_MOST_HEXES_TYPED = 40


class Form(QWidget):
    """`inputs` holds each field's widget by key, and `pickers` the buttons that lead to the map."""

    def __init__(
        self,
        sections: Sequence[Section],
        change: Change,
        pick: Callable[[Field], None] | None = None,
        prose_height: int = 390,
    ) -> None:
        super().__init__()
        self._change, self._pick, self._prose_height = change, pick, prose_height
        self._board: Board | None = None
        self._records: Sequence[Any] = ()
        self._rows: dict[Field, QWidget] = {}
        # What each input shows, until the designer touches it.
        self._values: dict[Field, list[Any]] = {}
        self.inputs: dict[str, QWidget] = {}
        self.pickers: dict[str, QPushButton] = {}
        self.zone_menus: dict[str, QPushButton] = {}
        self._zones: Collection[str] = ()
        self.error = complaint()
        self.error.hide()
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(5)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for section in sections:
            if len(sections) > 1:
                heading = label(section.title, "heading")
                heading.setContentsMargins(0, 6, 0, 0)
                self._layout.addRow(heading)
            for field in section.fields:
                self._add(field)

    def show_records(self, records: Sequence[Any], board: Board, zones: Collection[str] = ()) -> None:
        """A field in which the records differ is left blank, and what is put in it goes to them all."""
        relabelled = self._board is None or board.geometry is not self._board.geometry
        self._records, self._board, self._zones = records, board, zones
        for opener in self.zone_menus.values():
            opener.setVisible(bool(zones))
        self.error.hide()
        for field, holder in self._rows.items():
            if (offered := any(map(field.applies, records))) == holder.isHidden():
                self._layout.setRowVisible(holder, offered)
            values = [field.get(record) for record in records]
            if values and (relabelled or values != self._values.get(field)):
                self._values[field] = values
                with QSignalBlocker(self.inputs[field.key]):
                    self._show(field, values, board)

    def _add(self, field: Field) -> None:
        widget = self.inputs[field.key] = self._input(field)
        widget.setAccessibleName(field.title)
        set_tip(widget, field.help)
        line = row(widget, spacing=4)
        if self._pick and field.kind in ("hex", "hexes"):
            picker = button("Pick" if field.kind == "hex" else "Paint", partial(self._pick, field))
            picker.setStyleSheet("padding: 3px 8px")
            picker.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            set_tip(picker, "Choose on the map")
            self.pickers[field.key] = picker
            line.addWidget(picker)
        if field.takes_zones:
            opener = self.zone_menus[field.key] = QPushButton("Zone", autoDefault=False)
            opener.setStyleSheet("padding: 3px 14px 3px 6px")
            opener.setMenu(menu := QMenu(opener))
            menu.aboutToShow.connect(partial(self._list_zones, field, menu))
            line.addWidget(opener)
        holder = self._rows[field] = QWidget()
        title = label(field.title, wrap=False)
        set_tip(title, field.help)
        if field.kind == "flag":
            holder.setLayout(column(line, *_explanation(field), spacing=0))
            self._layout.addRow(holder)
        elif (
            field.kind == "prose"
            or field.kind == "hexes"
            or field.takes_zones
            or (field.entry and field.kind == "list")
            or len(field.title) > 22
        ):
            holder.setLayout(column(title, line, spacing=2))
            self._layout.addRow(holder)
        else:
            holder.setLayout(column(line, spacing=2))
            self._layout.addRow(title, holder)

    def _input(self, field: Field) -> QWidget:
        if field.kind == "flag":
            box = QCheckBox(literal(field.title))
            box.clicked.connect(lambda: self._set(field, box.isChecked()))
            return box
        if field.kind == "choice":
            optional = field.default is None and not field.required
            choice = Choice(field.options, (field.note.example or "None") if optional else None)
            choice.setPlaceholderText(_VARIOUS)
            choice.activated.connect(lambda: self._set(field, choice.currentData()))
            return choice
        if field.kind == "choices":
            opener = QPushButton()
            opener.setAutoDefault(False)
            opener.setStyleSheet("text-align: left; padding: 3px 6px")
            opener.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            opener.setMenu(menu := QMenu(opener))
            menu.aboutToShow.connect(partial(self._list_choices, field, menu))
            return opener
        if field.kind == "prose":
            prose = QPlainTextEdit(tabChangesFocus=True)
            prose.setFixedHeight(self._prose_height)
            prose.textChanged.connect(lambda: self._set(field, prose.toPlainText()))
            return prose
        line = QLineEdit()
        line.textEdited.connect(lambda: self._values.pop(field, None))
        if field.kind in ("text", "list") and not field.note.whole:
            line.textEdited.connect(lambda: self._typed(field, line, done=False))
        line.editingFinished.connect(lambda: self._typed(field, line, done=True))
        return line

    def _show(self, field: Field, values: list[Any], board: Board) -> None:
        widget, value = self.inputs[field.key], values[0]
        alike = all(other == value for other in values)
        if isinstance(widget, QCheckBox):
            widget.setChecked(all(values))
        elif isinstance(widget, Choice):
            widget.choose(value if alike else _VARIOUS)
        elif isinstance(widget, QPushButton):
            widget.setText(literal(field.text(value, board) or "None") if alike else _VARIOUS)
        elif isinstance(widget, QPlainTextEdit):
            if widget.toPlainText() != value:
                widget.setPlainText(value)
        elif isinstance(widget, QLineEdit) and not (widget.isModified() and self._reads_as(field, widget, value)):
            too_many = field.kind == "hexes" and len(value) > _MOST_HEXES_TYPED
            if_blank = field.note.example or ("None" if field.kind == "hexes" else "")
            hint = f"{len(value):,} hexes" if too_many else if_blank
            unset = bool(field.note.example) and not value and value == field.default
            widget.setText(field.text(value, board) if alike and not (too_many or unset) else "")
            widget.setReadOnly(too_many)
            widget.setPlaceholderText(hint if alike else _VARIOUS)
            widget.setCursorPosition(0)

    def _reads_as(self, field: Field, line: QLineEdit, value: Any) -> bool:
        """Whether what is being typed already means this value, and so should be left as it is."""
        try:
            return self._board is not None and bool(field.parse(line.text(), self._board, self._zones) == value)
        except EditError:
            return False

    def _list_choices(self, field: Field, menu: QMenu) -> None:
        menu.clear()
        for name, word in field.options.items():
            held = all(name in field.get(record) for record in self._records)
            entry(menu, word, partial(self._set, field, partial(_switched, name, not held)), held)

    def _list_zones(self, field: Field, menu: QMenu) -> None:
        menu.clear()
        for name in self._zones:
            held = all(name in map(plain_name, field.names(record)) for record in self._records)
            if field.kind == "hexes":
                value: Any = partial(_with_zone, name, not held)
            else:
                value = field.default if held and not field.required else name
            entry(menu, zone_title(name), partial(self._set, field, value), held)

    def _typed(self, field: Field, line: QLineEdit, done: bool) -> None:
        """Text takes effect as it is typed, but is complained of only when the field is left."""
        if self._board is None or not line.isModified():
            return
        line.setModified(not done)
        self._values.pop(field, None)
        try:
            self._change(field, field.parse(line.text(), self._board, self._zones))
            self.error.hide()
        except EditError as error:
            if done:
                self._refuse(field, error)

    def _set(self, field: Field, value: Any) -> None:
        self._values.pop(field, None)
        try:
            self._change(field, value)
        except EditError as error:
            self._refuse(field, error)

    def _refuse(self, field: Field, error: EditError) -> None:
        if layout := self._rows[field].layout():
            layout.addWidget(self.error)
        self.error.setText(str(error))
        self.error.show()


def _explanation(field: Field) -> list[QWidget]:
    """A rule option is explained in full, since its title cannot say enough to choose by."""
    if field.path[0] != "options" or not field.help:
        return []
    text = label(field.help, "muted")
    text.setIndent(20)
    return [text]


def new_value(value: Any, old: Any) -> Any:
    """What a `Change` asks for."""
    return value(old) if callable(value) else value


def _with_zone(name: str, on: bool, held: tuple[Where, ...]) -> tuple[Where, ...]:
    others = tuple(item for item in held if plain_name(str(item)) != name)
    return (name, *others) if on else others


def _switched(name: str, on: bool, held: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*held, name))) if on else tuple(other for other in held if other != name)
