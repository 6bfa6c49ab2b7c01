"""The part of the counter designer for a scenario's own type, nation and pictures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QWidget

from efsdesk.editing import roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.own import pictures
from efsdesk.editing.own.catalogue import Line, Value
from efsdesk.editing.own.counters import NATIONS, UNIT_TYPES, Nations, UnitTypes
from efsdesk.engine.own_things import OwnUnit
from efsdesk.engine.wording import counted
from efsdesk.gui.dialogs import complain, some_of
from efsdesk.gui.edit.own.inputs import Input, OneOf, Picture
from efsdesk.gui.edit.session import Session
from efsdesk.gui.widgets import column, complaint, label

_VARIOUS = "Various"


class CounterLooks(QWidget):
    """`inputs` has "type", "nation", and each face's picture by its number."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._form, self.error = session, QFormLayout(), complaint()
        self._form.setVerticalSpacing(5)
        self.inputs: dict[str, Input] = {}
        self.setLayout(column(label("Your own look", "heading"), self._form, self.error))

    def show_selection(self) -> None:
        design = self._session.settled
        units = [unit for row in self._session.selection if isinstance(unit := design.units[row], OwnUnit)]
        self.setVisible(bool(units))
        self.error.hide()
        shown: list[tuple[Line, Callable[[], Input]]] = []
        if units:
            for key, catalogue in (("type", UNIT_TYPES), ("nation", NATIONS)):
                known = catalogue.known(design)
                own = {name: title for name, title in catalogue.written(design).items() if name not in known}
                value = _shared({unit.own_type if key == "type" else unit.own_nation for unit in units})
                shown.append(
                    (
                        Line(key, f"Own {key}", value, "None", options=own),
                        partial(OneOf, partial(self._give, catalogue)),
                    )
                )
        for nth in range(max((len(roster.faces(design.rules, unit)) for unit in units), default=0)):
            title = ("Front picture", "Back picture")[nth] if nth < 2 else f"Picture {nth + 1}"
            value = _shared({"".join(unit.pictures[nth : nth + 1]) for unit in units})
            shown.append((Line(str(nth), title, value), partial(Picture, partial(self._picture, nth))))
        for line, make in shown:
            if line.key not in self.inputs:
                self.inputs[line.key] = make()
                self._form.addRow(line.title, self.inputs[line.key])
            self.inputs[line.key].show_line(line)
        wanted = {line.key for line, _ in shown if line.options or line.key.isdecimal()}
        for key, widget in self.inputs.items():
            self._form.setRowVisible(widget, key in wanted)

    def _give(self, catalogue: Nations | UnitTypes, name: Value, _done: bool) -> None:
        design = self._session.settled
        units = list(design.units)
        for row in self._session.selection:
            usual = units[row].type if catalogue is UNIT_TYPES else units[row].nationality or ""
            units[row] = catalogue.given(design, units[row], str(name) or usual)
        self._session.apply(f"Change the {catalogue.noun}", design.with_units(tuple(units)))

    def _picture(self, nth: int, file: Value, _done: bool) -> None:
        session, path = self._session, Path(str(file)) if file else None
        try:
            design = pictures.with_counter_picture(session.settled, set(session.selection), nth, path)
        except EditError as error:
            self.error.setText(str(error))
            self.error.show()
            return
        session.apply("Change a counter's picture", design)


def match_folder(parent: QWidget, session: Session) -> None:
    """Design > Counter pictures from a folder."""

    def edit(design: Design) -> Design:
        found = pictures.with_folder(design, Path(folder))
        done = f"Counters got {counted(found.pictures, 'picture')}"
        if found.left_out or not found.pictures:
            advice = 'Name each file by a unit\'s id or name, as in "pz7.png", "pz7-back.png" and "pz7-step3.png".'
            complain(parent, done, f"{advice}\n\n{some_of(found.left_out)}".strip())
        session.said.emit(done)
        return found.design

    if folder := QFileDialog.getExistingDirectory(parent, "The folder of the counters' pictures"):
        session.attempt("Give counters their pictures", edit)


def _shared(values: set[str]) -> str:
    return next(iter(values)) if len(values) == 1 else _VARIOUS
