"""Adding or changing a counter in mid-game, with the editor's form for a unit."""

import dataclasses

from PySide6.QtWidgets import QWidget

from efsdesk.editing.fields import Field
from efsdesk.editing.outline import outline_of
from efsdesk.engine import overrides
from efsdesk.engine.actions import RefusedError
from efsdesk.engine.game import Game
from efsdesk.engine.own_things import after_change
from efsdesk.engine.scenario import Unit
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.edit.forms.records import RecordForm
from efsdesk.gui.play.panel.chips import CounterChip
from efsdesk.gui.play.session import Session
from efsdesk.gui.widgets import Remark, Slot, button, column, frame, grow, row, scrolling

_NOT_PRINTED = ("id", "hex", "facing", "guessed")


class CounterForm(Dialog):
    """Each change is tried on a copy of the game, so the preview and the complaint are the referee's own."""

    def __init__(self, parent: QWidget, session: Session, unit: Unit, verb: str) -> None:
        super().__init__(parent, f"{verb} a counter", (480, 560))
        self._session, self._original, self._unit = session, unit, unit
        sections = []
        for group in outline_of(session.rules).groups:
            if fields := tuple(field for field in group.fields if field.path[0] not in _NOT_PRINTED):
                sections.append(dataclasses.replace(group, fields=fields))
        self.form = RecordForm(sections, self._change)
        self._preview, self.problem = Slot(), Remark()
        self.done_button = button(verb, self._submit, "main")
        self.done_button.setDefault(True)
        fields_area = scrolling(frame(column(self.form, None, margin=(0, 0, 6, 0))))
        self.set_body(row(grow(fields_area), column(self._preview, None)), self.problem, done=self.done_button)
        self._try()

    @property
    def _define(self) -> overrides.Define:
        return overrides.Define(after_change(self._original, self._unit))

    def _change(self, field: Field, value: object) -> None:
        self._unit = field.put(self._unit, value(field.get(self._unit)) if callable(value) else value)
        self._try()

    def _try(self) -> None:
        game = self._session.game
        self.form.show_records([self._unit], self._session.board, game.scenario.setup.zones)
        # On the masked state, so that the preview gives no secret away.
        trial = Game.rehearsal(game.seen)
        try:
            trial.act(self._define)
        except RefusedError as error:
            self.problem.say(str(error))
        else:
            self.problem.say("")
            self._preview.put(CounterChip(game.rules.counter(trial.seen, self._unit.id), 96))
        self.done_button.setEnabled(not self.problem.text())

    def _submit(self) -> None:
        self.form.finish_typing()
        if self.form.error.isHidden() and self._session.act(self._define):
            self.accept()
