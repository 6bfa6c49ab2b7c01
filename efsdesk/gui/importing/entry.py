"""The entries of File > Import. Their dialogs are loaded only when one is chosen."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QInputDialog

from efsdesk.editing.design import Design
from efsdesk.editing.unit_lists.merging import Merge
from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.gui.dialogs import complain, reporting, some_of
from efsdesk.gui.edit.design_page import UNITS, DesignPage
from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.edit.page import EditPage
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.files.lost_pictures import PICTURES
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.shell import Shell

if TYPE_CHECKING:
    from efsdesk.gui.importing.dialog import ImportDialog


class Importers:
    """What they make opens in this window."""

    def __init__(self, window: Shell) -> None:
        self._window, self._editor = window, Editor(window)

    def scan(self) -> None:
        from efsdesk.gui.importing.scan import ScanDialog

        self._ask("Import a scanned map", PICTURES, lambda path: self._open(ScanDialog(self._window, path)))

    def scan_under(self, page: EditPage) -> None:
        from efsdesk.gui.importing.scan import ScanDialog

        def fit(path: Path) -> None:
            dialog = ScanDialog(self._window, path, page.session.settled)
            dialog.imported.connect(lambda design: page.session.apply("Put a scan under the map", design))
            dialog.open()

        self._ask("A scan to go under this map", PICTURES, fit)

    def geography(self) -> None:
        dialog = self._editor.new()
        dialog.tabs.setCurrentWidget(dialog.geography)

    def vassal(self, module: Path | None = None) -> None:
        from efsdesk.gui.importing.vassal import AccountDialog, VassalDialog

        window = self._window

        def play(scenario: Scenario, path: Path, account: str) -> None:
            window.scenario_file = path
            window.push(page := PlayPage(Game.start(scenario, secrets.randbits(48)), window.settings))
            # The briefing is this same account.
            QTimer.singleShot(0, page, page.cards.sheet.hide)
            AccountDialog(window, path, account, self.describe).open()

        def read(path: Path) -> None:
            dialog = VassalDialog(window, path)
            dialog.game_made.connect(play)
            self._open(dialog)

        self._ask("Import a VASSAL module", "VASSAL modules (*.vmod *.mod *.zip *.xml buildFile)", read, module)

    def tiled(self) -> None:
        from efsdesk.gui.importing.tiled import TiledDialog

        kinds = "Tiled maps (*.tmx *.tmj *.json)"
        self._ask("Import a Tiled map", kinds, lambda path: self._open(TiledDialog(self._window, path)))

    def triplea(self, source: Path | None = None) -> None:
        """One dialog cannot pick a folder or a zip, so an unpacked map is named by its map.yml or a game file."""
        title = "Import a TripleA map: its zip, or the map.yml or a game file in its folder"
        self._ask(title, "TripleA maps (*.zip map.yml *.xml polygons.txt)", self._read_triplea, source)

    def units(self) -> None:
        """They go into the design that is open. If there is none, the user first chooses its map."""
        from efsdesk.gui.importing.units import UnitImport

        window, page = self._window, self._window.page
        if isinstance(page, DesignPage):
            UnitImport(window, page.session.settled, window.settings, partial(_take_units, page)).open()
        else:
            chooser = self._editor.new()
            chooser.setWindowTitle("Import units: first choose their map")
            chooser.created.connect(lambda: self.units() if isinstance(window.page, DesignPage) else None)

    def describe(self) -> None:
        from efsdesk.gui.importing.describing import describe

        describe(self._window)

    def _ask(self, title: str, kinds: str, read: Callable[[Path], None], given: Path | None = None) -> None:
        if path := given or ask_to_open(self._window, title, self._window.settings.last_folder, kinds):
            self._window.settings.remember_folder(path)
            with reporting(self._window, f"{path.name} cannot be imported"):
                read(path)

    def _open(self, dialog: "ImportDialog") -> None:
        # Asked while the dialog is open, so that keeping the present page does not lose the settings.
        dialog.may_finish = self._window.go_home
        dialog.imported.connect(lambda design: self._editor.begin(design))
        dialog.open()

    def _read_triplea(self, path: Path) -> None:
        """The map opens in the editor, unsaved, with a word on what of it is not played."""
        from efsdesk.formats.importers.triplea import games_in, import_triplea

        source = path if path.is_dir() or path.suffix.casefold() in (".zip", ".xml") else path.parent
        games = games_in(source)
        game, chosen = games[0], True
        if len(games) > 1:
            question = "Which of its games?"
            game, chosen = QInputDialog.getItem(self._window, "Import a TripleA map", question, games, 0, False)
        found = import_triplea(source, game) if chosen else None
        if found and (page := self._editor.begin(Design.of(found.scenario))):
            page.show_tab(UNITS)
            text = "Save it to keep it, or play-test it now."
            if found.unsupported:
                differences = [f"• {line}" for line in found.unsupported]
                text += f"\n\nNot played as in TripleA:\n{some_of(differences, 12)}"
            complain(self._window, f"{found.scenario.setup.title} is imported", text)


def _take_units(page: DesignPage, found: Merge) -> None:
    changed = {unit.id for unit, fate in found.taken.values() if fate != "unchanged"}
    rows = [n for n, unit in enumerate(found.design.units) if unit.id in changed]
    page.show_tab(UNITS)
    page.session.apply("Import units", found.design, rows[:1])
    text, skipped = f"Imported {found.summary}", len(found.rows) - len(found.taken)
    page.session.said.emit(f"{text}. Rows not taken: {skipped}" if skipped else text)
