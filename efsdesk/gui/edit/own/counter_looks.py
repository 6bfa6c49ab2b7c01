"""The part of the counter designer for a scenario's own type, nation and pictures."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from efsdesk.editing import roster
from efsdesk.editing.design import Design
from efsdesk.editing.lines import VARIOUS, Line, Value
from efsdesk.editing.own import pictures
from efsdesk.editing.own.counters import NATIONS, UNIT_TYPES, Nations, UnitTypes
from efsdesk.engine.own_things import OwnUnit
from efsdesk.engine.wording import counted
from efsdesk.gui.dialogs import complain, some_of
from efsdesk.gui.edit.forms.form import Form
from efsdesk.gui.edit.session import Session
from efsdesk.gui.widgets import Slot, label

_CATALOGUES: dict[str, Nations | UnitTypes] = {"type": UNIT_TYPES, "nation": NATIONS}
_PICTURES = "Front picture", "Back picture"


class CounterLooks(Slot):
    """Its `form` has "type", "nation", and each face's picture by its number."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def show_selection(self) -> None:
        design = self._session.settled
        units = [unit for row in self._session.selection if isinstance(unit := design.units[row], OwnUnit)]
        self.setVisible(bool(units))
        if not units:
            return
        lines = list(_lines(design, units))
        if self.is_stale([line.key for line in lines]):
            self.form = Form(self._change, lines)
            self.put(label("Your own look", "heading"), self.form)
        self.form.show_lines(lines)

    def _change(self, key: str, value: Value, _done: bool) -> None:
        session, design = self._session, self._session.settled
        if key not in _CATALOGUES:
            path = Path(str(value)) if value else None
            design = pictures.with_counter_picture(design, set(session.selection), int(key), path)
            session.apply("Change a counter's picture", design)
            return
        catalogue, units = _CATALOGUES[key], list(design.units)
        for row in session.selection:
            usual = units[row].type if key == "type" else units[row].nationality
            units[row] = catalogue.given(design, units[row], str(value or usual or ""))
        session.apply(f"Change the {catalogue.noun}", design.with_units(tuple(units)))


def _lines(design: Design, units: Sequence[OwnUnit]) -> Iterator[Line]:
    for key, catalogue in _CATALOGUES.items():
        known = catalogue.known(design)
        if own := {name: title for name, title in catalogue.written(design).items() if name not in known}:
            value = _shared({unit.own_type if key == "type" else unit.own_nation for unit in units})
            yield Line(key, f"Own {key}", value, "None", "choice", own)
    for nth in range(max(len(roster.faces(design.rules, unit)) for unit in units)):
        title = _PICTURES[nth] if nth < len(_PICTURES) else f"Picture {nth + 1}"
        yield Line(str(nth), title, _shared({"".join(unit.pictures[nth : nth + 1]) for unit in units}), kind="picture")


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
    return next(iter(values)) if len(values) == 1 else VARIOUS
