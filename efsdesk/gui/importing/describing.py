"""The ways into the table of counters: from a game, and from a design."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from efsdesk.editing.design import Design
from efsdesk.editing.files import open_sound_source, write_edited
from efsdesk.editing.unit_lists.describing import carried_over
from efsdesk.engine import overrides
from efsdesk.engine.actions import RefusedError
from efsdesk.formats import FileError
from efsdesk.formats.kinds import is_pack
from efsdesk.formats.replacing import is_bundled
from efsdesk.gui.dialogs import complain
from efsdesk.gui.edit.design_page import DesignPage
from efsdesk.gui.edit.session import Session
from efsdesk.gui.importing.counter_table import CounterTable
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.shell import Shell
from efsdesk.gui.widgets import set_tip, waiting


def describe(window: Shell) -> None:
    if isinstance(window.page, PlayPage):
        _in_game(window, window.page)
    elif isinstance(window.page, DesignPage):
        session = window.page.session
        CounterTable(window, session.settled, window.settings, partial(_in_design, session)).open()


def _in_design(session: Session, design: Design) -> bool:
    session.apply("Describe the counters", design)
    return True


def _in_game(window: Shell, page: PlayPage) -> None:
    """The game goes on with the counters as described. One Undo takes that back."""
    session, file = page.session, window.scenario_file
    if session.hands_off:
        session.said.emit(str(session.hands_off))
        return
    scenario, units = session.game.scenario, session.game.state.units
    keep = QCheckBox("Also in the scenario's file")
    has_file = file is not None and len(window.pages) == 2 and not is_bundled(file) and not is_pack(file)
    keep.setChecked(has_file)
    set_tip(keep, f"So that a new game of {file.name if file else 'it'} starts with them")

    def use(design: Design) -> bool:
        changed = tuple(unit for unit in design.units if unit.id in units and unit != units[unit.id])
        added = [overrides.Define(unit) for unit in design.units if unit.id not in units]
        page.hand.clear()
        try:
            with waiting():
                session.game.act_all([overrides.Describe(changed), *added] if changed else added)
                session.refresh()
                if file and keep.isChecked():
                    _keep(design, file)
        except RefusedError as error:
            complain(table, "The counters cannot be used", str(error))
            return False
        except FileError as error:
            complain(window, "The game has the counters, but the scenario's file does not", str(error))
        return True

    design = Design.of(scenario).with_units(tuple(units.values()))
    table = CounterTable(window, design, window.settings, use, keep)
    keep.setVisible(has_file)
    table.open()


def _keep(described: Design, file: Path) -> None:
    source = open_sound_source(file)
    if source.design.rules is not described.rules:
        raise FileError.about(file, "its sides or its rules have changed since this game began")
    if (design := carried_over(source.design, described.units)) != source.design:
        write_edited(design, source, file)
