"""The entries of File > Import that make a hex map. Their dialogs are loaded only when one is chosen."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from efsdesk.editing.design import Design
from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.formats import FileError
from efsdesk.gui.dialogs import complain
from efsdesk.gui.edit import entry as editor
from efsdesk.gui.edit.page import EditPage
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.importing.files import PICTURES
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.shell import Shell

if TYPE_CHECKING:
    from efsdesk.gui.importing.dialog import ImportDialog


def scan(window: Shell) -> None:
    from efsdesk.gui.importing.scan import ScanDialog

    _begin(window, "Import a scanned map", PICTURES, partial(ScanDialog, window))


def scan_under(window: Shell, page: EditPage) -> None:
    from efsdesk.gui.importing.scan import ScanDialog

    def place(design: Design) -> None:
        page.session.apply("Put a scan under the map", design)

    make = partial(ScanDialog, window, design=page.session.settled)
    _begin(window, "A scan to go under this map", PICTURES, make, place)


def geography(window: Shell) -> None:
    dialog = editor.new(window)
    dialog.tabs.setCurrentWidget(dialog.geography.parentWidget() or dialog.geography)


def vassal(window: Shell, module: Path | None = None) -> None:
    from efsdesk.gui.importing.describing import describe
    from efsdesk.gui.importing.vassal import AccountDialog, VassalDialog

    def play(scenario: Scenario, path: Path, account: str) -> None:
        window.scenario_file = path
        window.push(page := PlayPage(Game.start(scenario, secrets.randbits(48)), window.settings))
        # The briefing is this same account.
        QTimer.singleShot(0, page, page.cards.sheet.hide)
        AccountDialog(window, path, account, partial(describe, window)).open()

    def make(path: Path) -> VassalDialog:
        dialog = VassalDialog(window, path)
        dialog.game_made.connect(play)
        return dialog

    kinds = "VASSAL modules (*.vmod *.mod *.zip *.xml buildFile)"
    _begin(window, "Import a VASSAL module", kinds, make, given=module)


def tiled(window: Shell) -> None:
    from efsdesk.gui.importing.tiled import TiledDialog

    _begin(window, "Import a Tiled map", "Tiled maps (*.tmx *.tmj *.json)", partial(TiledDialog, window))


def _begin(
    window: Shell,
    title: str,
    kinds: str,
    make: Callable[[Path], "ImportDialog"],
    then: Callable[[Design], None] | None = None,
    given: Path | None = None,
) -> None:
    path = given or ask_to_open(window, title, window.settings.last_folder, kinds)
    if path is None:
        return
    window.settings.remember_folder(path)
    try:
        dialog = make(path)
    except FileError as error:
        complain(window, f"{path.name} cannot be imported", str(error))
        return
    if then is None:
        # Asked while the dialog is open, so that keeping the present page does not lose the settings.
        dialog.may_finish = window.go_home
    dialog.imported.connect(then or partial(editor.begin_unsaved, window))
    dialog.open()
