"""Adding or changing a counter in mid-game. The form has the keys of the ruleset's units in a scenario file."""

from itertools import count
from typing import Any

from msgspec import inspect as kinds
from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from efsdesk.board import Space
from efsdesk.engine import overrides
from efsdesk.engine.actions import RefusedError
from efsdesk.engine.display import Counter
from efsdesk.engine.game import Game
from efsdesk.engine.own_things import after_change
from efsdesk.engine.record_shapes import shape_of, unwrapped
from efsdesk.engine.scenario import Unit
from efsdesk.formats.records import Reader, as_table
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.play.panel.chips import CounterChip
from efsdesk.gui.play.session import Session
from efsdesk.gui.widgets import Slot, button, column, complaint, frame, row, scrolling

_NOT_PRINTED = ("id", "hex", "facing")


class CounterForm(Dialog):
    """Each change is tried on a copy of the game, so the preview and the complaint are the referee's own."""

    def __init__(self, parent: QWidget, session: Session, unit: Unit, verb: str) -> None:
        super().__init__(parent, f"{verb} a counter", (480, 560))
        self._session, self._original = session, unit
        self._table = as_table(unit, session.board.geometry)
        self._lists: set[str] = set()
        self.fields: dict[str, QComboBox | QLineEdit] = {}
        form = QFormLayout()
        for field in shape_of(type(unit)).fields:
            if field.encode_name not in _NOT_PRINTED and (editor := self._editor(field)):
                self.fields[field.encode_name] = editor
                form.addRow(field.encode_name.replace("-", " ").capitalize(), editor)
        self._preview, self.problem = Slot(), complaint()
        self.done_button = button(verb, self._submit, "main")
        self.done_button.setDefault(True)
        self.set_body(row(scrolling(frame(form)), column(self._preview, None)), self.problem, done=self.done_button)
        self._check()

    @classmethod
    def add(cls, parent: QWidget, session: Session, template: Unit, space: Space) -> None:
        id = next(id for number in count(1) if (id := f"added-{number}") not in session.seen.pieces)
        cls(parent, session, replace(template, id=id, hex=space), "Add").open()

    @classmethod
    def change(cls, parent: QWidget, session: Session, piece: str) -> None:
        cls(parent, session, session.seen.state.units[piece], "Change").open()

    def _editor(self, field: kinds.Field) -> QComboBox | QLineEdit | None:
        """None for a nested table, which is kept as it is."""
        key, (shape, kind) = field.encode_name, unwrapped(field.type)
        if kind == "apart":
            return None
        value = self._table.get(key, field.default if isinstance(field.default, str | bool) else "")
        if isinstance(shape, kinds.VarTupleType):
            self._lists.add(key)
            shape = unwrapped(shape.item_type)[0]
        if isinstance(shape, kinds.StructType | kinds.DictType | kinds.VarTupleType):
            return None
        if key not in self._lists and isinstance(shape, kinds.LiteralType | kinds.BoolType):
            names = [str(name) for name in shape.values] if isinstance(shape, kinds.LiteralType) else ["false", "true"]
            box = QComboBox()
            box.addItems(["", *names] if field.default is None else names)
            box.setCurrentText(str(value).lower())
            box.activated.connect(self._check)
            return box
        line = QLineEdit(", ".join(map(str, value)) if key in self._lists else str(value))
        line.setPlaceholderText("separated by commas" if key in self._lists else "")
        line.textEdited.connect(self._check)
        return line

    def _unit(self) -> Unit | None:
        table: dict[str, Any] = {key: value for key, value in self._table.items() if key not in self.fields}
        for key, editor in self.fields.items():
            if text := (editor.currentText() if isinstance(editor, QComboBox) else editor.text()).strip():
                table[key] = [word.strip() for word in text.split(",") if word.strip()] if key in self._lists else text
        reader = Reader(self._session.board.geometry)
        unit = reader.record(table, self._session.rules.unit_type, ())
        self.problem.setText("\n".join(str(problem) for problem in reader.problems))
        return None if reader.problems or unit is None else after_change(self._original, unit)

    def _check(self) -> None:
        unit, game = self._unit(), self._session.game
        counter: Counter | None = None
        if unit:
            # On the masked state, so that the preview gives no secret away.
            trial = Game.rehearsal(game.seen)
            try:
                trial.act(overrides.Define(unit))
                counter = game.rules.counter(trial.seen, unit.id)
            except RefusedError as error:
                self.problem.setText(str(error))
        if counter:
            self._preview.put(CounterChip(counter, 96))
        self.done_button.setEnabled(counter is not None)

    def _submit(self) -> None:
        if (unit := self._unit()) and self._session.act(overrides.Define(unit)):
            self.accept()
