"""The main window: its start page, opening games, and the commands that every page has."""

import secrets
import sys
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from efsdesk.formats import FileError, Opened, open_file
from efsdesk.formats.kinds import MAP_SUFFIX, PACK_SUFFIX, is_module
from efsdesk.formats.saves import SAVE_SUFFIX
from efsdesk.gui import lazy_commands
from efsdesk.gui.commands import Command
from efsdesk.gui.dialogs import complain, reporting, some_of
from efsdesk.gui.files.autosave import Recent
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.files.lost_pictures import opened_with_picture
from efsdesk.gui.page import Page
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.shell import Shell
from efsdesk.gui.start import StartPage
from efsdesk.gui.widgets import waiting


class MainWindow(Shell):
    def __init__(self, opened: Opened | None = None) -> None:
        super().__init__()
        self.start_page = StartPage()
        self.start_page.chosen.connect(self.open)
        self.start_page.resumed.connect(self.resume)
        self.start_page.browse.connect(self._browse)
        self.start_page.design.connect(lambda: lazy_commands.editor(self).new())
        self.start_page.edited.connect(lambda path: lazy_commands.editor(self).edit(path))
        self.start_page.recovered.connect(lambda draft: lazy_commands.editor(self).recover(draft))
        self.file_given.connect(self.open)
        self.push(self.start_page)
        if opened:
            self.play(opened)

    def push(self, page: Page) -> None:
        if isinstance(page, PlayPage):
            page.panes.branched.connect(self.open)
        super().push(page)

    def open(self, path: Path) -> None:
        """Play a scenario or a saved game, or say what is wrong with it."""
        if is_module(path):
            lazy_commands.importers(self).vassal(path)
        elif opened := self._read(path):
            self.play(opened)

    def play(self, opened: Opened) -> None:
        """A map has nothing to play, so it opens in the editor."""
        if opened.path.name.endswith((MAP_SUFFIX, PACK_SUFFIX)) and not opened.scenario.setup.units:
            self.start_page.edited.emit(opened.path)
            return
        opened = opened_with_picture(self, opened)
        game = opened.game(secrets.randbits(48))
        if self.go_home():
            self.scenario_file = None if opened.saved else opened.path
            self.push(PlayPage(game, self.settings, opened.path if opened.saved else None, stamp=opened.stamp))

    def resume(self, recent: Recent) -> None:
        if self.go_home() and (opened := self._read(recent.autosave_path)):
            self.scenario_file, opened = None, opened_with_picture(self, opened)
            self.push(PlayPage(opened.game(), self.settings, recent.file_path, recent.autosave_path, recent.stamp))

    def commands(self) -> list[Command]:
        return [
            Command("File", "Start page", self.go_home, ("Ctrl+W",), enabled=lambda: len(self.pages) > 1),
            Command("File", "Open…", self._browse, ("Ctrl+O",), "A saved game, a scenario, a pack or a map"),
            *lazy_commands.commands(self),
            Command("File", "Preferences…", self._show_preferences, ("Ctrl+,",), "Text size, colours and keys", 9),
            Command("File", "Quit", self.close, ("Ctrl+Q",), section=9),
            Command("Help", "Commands and keys", self._show_help, ("F1",), section=1),
            *self._registering(),
            Command("Help", "About efsdesk", self._show_about, section=1),
            *super().commands(),
        ]

    def _registering(self) -> list[Command]:
        if sys.platform == "darwin":
            return []
        purpose = "So that a double click opens saved games and packs"
        return [Command("Help", "Add to the menu of programs", self._register, help=purpose, section=1)]

    def _register(self) -> None:
        from efsdesk.installing.registering import register

        with reporting(self, "efsdesk was not added"):
            complain(self, "Added", register()).setIcon(QMessageBox.Icon.Information)

    def _show_preferences(self) -> None:
        from efsdesk.gui.preferences.dialog import Preferences

        Preferences(self, self._restart).open()

    def _restart(self) -> None:
        from PySide6.QtCore import QProcess

        if self.close():
            QProcess.startDetached(sys.executable, [] if getattr(sys, "frozen", False) else ["-m", "efsdesk"])

    def _browse(self) -> None:
        kinds = f"Games and scenarios (*{SAVE_SUFFIX} *.toml *{PACK_SUFFIX})"
        if path := ask_to_open(self, "Open", self.settings.last_folder, kinds):
            self.settings.remember_folder(path)
            self.open(path)

    def _read(self, path: Path) -> Opened | None:
        try:
            with waiting():
                return open_file(path)
        except FileError as error:
            faults = some_of(str(error).splitlines(), others="more, which efsdesk check lists")
            complain(self, f"{path.name} cannot be opened", faults)
            return None

    def _show_help(self) -> None:
        from efsdesk.gui.about import show_commands

        show_commands(self, self.bound_commands(), self.page.gestures())

    def _show_about(self) -> None:
        from efsdesk.gui.about import show_about

        show_about(self, self.page.credits())
