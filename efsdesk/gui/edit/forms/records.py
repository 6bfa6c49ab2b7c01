"""A form for the fields of one record, or of several at once."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from efsdesk.board import Board, HexGrid
from efsdesk.editing.design import EditError
from efsdesk.editing.fields import Field
from efsdesk.editing.lines import Value
from efsdesk.editing.outline import Section
from efsdesk.engine.record_shapes import Where, plain_name
from efsdesk.engine.zones import zone_title
from efsdesk.gui.edit.forms.form import Form
from efsdesk.gui.edit.forms.inputs import Text
from efsdesk.gui.widgets import button, entry, label, menu_button

Change = Callable[[Field, object], None]
"""Told a field's new value, or a function from its old value to the new. It may raise `EditError`."""

_LONGEST_TITLE_BESIDE = 22


class RecordForm(Form):
    """`pickers` are the buttons that lead to the map, and `zone_menus` those that list its zones, by their keys."""

    def __init__(
        self,
        sections: Sequence[Section],
        change: Change,
        pick: Callable[[Field], None] | None = None,
        prose_height: int = 390,
    ) -> None:
        super().__init__(self._given)
        self._set, self._pick, self._prose_height = change, pick, prose_height
        self._fields = {field.key: field for section in sections for field in section.fields}
        self._board = Board(HexGrid(1, 1))
        self._records: Sequence[object] = ()
        self._zones: Collection[str] = ()
        # What each input shows, until the designer touches it.
        self._values: dict[str, list[object]] = {}
        self.pickers: dict[str, QPushButton] = {}
        self.zone_menus: dict[str, QPushButton] = {}
        for section in sections:
            if len(sections) > 1:
                heading = label(section.title, "heading")
                heading.setContentsMargins(0, 6, 0, 0)
                self._layout.addRow(heading)
            for field in section.fields:
                self._add_field(field)

    def show_records(self, records: Sequence[object], board: Board, zones: Collection[str] = ()) -> None:
        """A field in which the records differ is left blank, and what is put in it goes to them all."""
        if board.geometry is not self._board.geometry:
            self._values.clear()
        self._records, self._board, self._zones = records, board, zones
        for opener in self.zone_menus.values():
            opener.setVisible(bool(zones))
        self.error.hide()
        for key, field in self._fields.items():
            if (offered := any(map(field.applies, records))) == self._rows[key].isHidden():
                self._layout.setRowVisible(self._rows[key], offered)
            if (values := [field.get(record) for record in records]) != self._values.get(key):
                self._values[key] = values
                self._show(field, values)

    def _add_field(self, field: Field) -> None:
        key, beside, under = field.key, [], []
        if self._pick and field.holds_hexes:
            text = "Pick" if field.kind == "hex" else "Paint"
            picker = self.pickers[key] = button(text, partial(self._pick, field), tip="Choose on the map")
            picker.setStyleSheet("padding: 3px 8px")
            picker.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            beside.append(picker)
        if field.takes_zones:
            opener = self.zone_menus[key] = menu_button("Zone", partial(self._list_zones, field))
            opener.setStyleSheet("padding: 3px 14px 3px 6px")
            beside.append(opener)
        # A rule option is explained in full, since its title cannot say enough to choose by.
        if field.kind == "flag" and field.path[0] == "options" and field.help:
            under.append(label(field.help, "muted"))
            under[0].setIndent(20)
        lengthy = field.kind in ("prose", "hexes") or field.takes_zones or bool(field.entry and field.kind == "list")
        self.add(field.blank_line, *beside, wide=lengthy or len(field.title) > _LONGEST_TITLE_BESIDE, under=under)
        if field.kind == "prose":
            self.inputs[key].setFixedHeight(self._prose_height)

    def _show(self, field: Field, values: Sequence[object]) -> None:
        widget = self.inputs[field.key]
        if isinstance(widget, Text):
            widget.setModified(widget.isModified() and self._reads_as(field, widget.text(), values[0]))
            widget.setReadOnly(field.is_too_long(values[0]))
        widget.show_line(field.line(values, self._board))

    def _reads_as(self, field: Field, text: str, value: object) -> bool:
        """Whether what is being typed already means this value, and so should be left as it is."""
        try:
            return bool(field.parse(text, self._board, self._zones) == value)
        except EditError:
            return False

    def _given(self, key: str, value: Value, done: bool) -> None:
        field = self._fields[key]
        self._values.pop(key, None)
        if isinstance(value, tuple):
            shown = field.line([field.get(record) for record in self._records], self._board).value
            self._set(field, partial(_switched, {*shown} - {*value}, value))
        elif field.kind == "flag":
            self._set(field, bool(value))
        elif field.kind == "choice":
            self._set(field, value if value in field.options else None)
        elif field.kind == "prose":
            self._set(field, value)
        elif done or (field.kind in ("text", "list") and not field.note.whole):
            self._set(field, field.parse(value, self._board, self._zones))

    def _list_zones(self, field: Field, menu: QMenu) -> None:
        for name in self._zones:
            held = all(name in map(plain_name, field.names(record)) for record in self._records)
            entry(menu, zone_title(name), partial(self._choose_zone, field, name, not held), held)

    def _choose_zone(self, field: Field, name: str, on: bool) -> None:
        with self._explaining(field.key):
            if field.kind == "hexes":
                self._set(field, partial(_with_zone, name, on))
            else:
                self._set(field, name if on or field.required else field.default)


def _with_zone(name: str, on: bool, held: tuple[Where, ...]) -> tuple[Where, ...]:
    others = tuple(item for item in held if plain_name(str(item)) != name)
    return (name, *others) if on else others


def _switched(off: Collection[str], on: Sequence[str], held: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys((*held, *on)) if name not in off)
