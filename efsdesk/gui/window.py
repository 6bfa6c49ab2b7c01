"""The main window: a shell that shows one page at a time, with that page's menus."""

import secrets
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Signal
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget

from efsdesk.formats import FileError, Opened, open_file
from efsdesk.formats.library import MAP_SUFFIX
from efsdesk.formats.saves import SAVE_SUFFIX
from efsdesk.gui import lazy_commands
from efsdesk.gui.autosave import Recent
from efsdesk.gui.commands import Command, Menus
from efsdesk.gui.icon import icon
from efsdesk.gui.importing.files import opened_with_picture
from efsdesk.gui.page import Page
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.presses import press_guard
from efsdesk.gui.settings import Settings
from efsdesk.gui.start import StartPage
from efsdesk.gui.widgets import complain, waiting


class MainWindow(QMainWindow):
    """Pages form a pile with the start page at the bottom, so a play-test lies on top of its editor."""

    page_opened = Signal()
    page_closed = Signal()

    def __init__(self, opened: Opened | None = None) -> None:
        super().__init__()
        self.settings = Settings.load()
        self.pages: list[Page] = []
        self.scenario_file: Path | None = None
        self.menus = Menus(self.menuBar())
        self._stack = QStackedWidget()
        self.setCentralWidget(self._stack)
        self.setWindowIcon(icon())
        if not self.restoreGeometry(QByteArray(self.settings.geometry)):
            # The title bar and frame are not part of this size, and must fit on a small screen too.
            self.resize((self.screen().availableSize() - QSize(8, 40)).boundedTo(QSize(1500, 920)))
        self.start_page = StartPage()
        self.start_page.chosen.connect(self.open)
        self.start_page.resumed.connect(self.resume)
        self.start_page.browse.connect(self._browse)
        self.start_page.design.connect(partial(lazy_commands.new_design, self))
        self.start_page.edited.connect(partial(lazy_commands.edit_file, self))
        self.start_page.recovered.connect(partial(lazy_commands.recover_draft, self))
        self.push(self.start_page)
        if opened:
            self.play(opened)

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def push(self, page: Page) -> None:
        """Show a page on top of the present one, which `pop` brings back."""
        self.pages.append(page)
        self._stack.addWidget(page)
        page.changed.connect(self._refresh)
        if isinstance(page, PlayPage):
            page.timeline.branched.connect(self.open)
        self._enter()
        self.page_opened.emit()

    def pop(self) -> bool:
        """Close the top page. False if the user chose to keep it."""
        if len(self.pages) == 1 or not self.page.may_close():
            return False
        page = self.pages.pop()
        page.changed.disconnect(self._refresh)
        page.closed()
        self._stack.removeWidget(page)
        page.deleteLater()
        self._enter()
        self.page_closed.emit()
        return True

    def go_home(self) -> bool:
        """Close every page but the start page. False if the user chose to keep one."""
        while self.pop():
            pass
        return len(self.pages) == 1

    def open(self, path: Path) -> None:
        """Play a scenario or a saved game, or say what is wrong with it."""
        if opened := self._read(path):
            self.play(opened)

    def play(self, opened: Opened) -> None:
        """A map has nothing to play, so it opens in the editor."""
        if opened.path.name.endswith(MAP_SUFFIX) and not opened.scenario.setup.units:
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
            Command("File", "Open…", self._browse, ("Ctrl+O",), "A saved game, a scenario or a map"),
            *lazy_commands.commands(self),
            Command("File", "Quit", self.close, ("Ctrl+Q",), section=9),
            Command("Help", "Commands and keys", self._show_help, ("F1",), section=1),
            Command("Help", "About efsdesk", self._show_about, section=1),
            *self.page.commands(),
        ]

    def refill_menus(self) -> None:
        """For a page whose list of commands has changed."""
        self.menus.fill(self.commands())

    def showEvent(self, event: QShowEvent) -> None:
        press_guard().watch(self.windowHandle())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.geometry = bytes(self.saveGeometry().data())
        if self.go_home():
            self.settings.save()
        else:
            event.ignore()

    def _browse(self) -> None:
        kinds = f"Games and scenarios (*{SAVE_SUFFIX} *.toml);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Open", str(self.settings.last_folder), kinds)
        if name:
            self.settings.remember_folder(Path(name))
            self.open(Path(name))

    def _read(self, path: Path) -> Opened | None:
        try:
            with waiting():
                return open_file(path)
        except FileError as error:
            lines = str(error).splitlines()
            rest = [f"and {len(lines) - 8} more, which efsdesk check lists"] * (len(lines) > 8)
            complain(self, f"{path.name} cannot be opened", "\n".join(lines[:8] + rest))
            return None

    def _enter(self) -> None:
        self._stack.setCurrentWidget(self.page)
        self.refill_menus()
        self._refresh()
        self.page.entered()

    def _refresh(self) -> None:
        self.menus.refresh()
        self.setWindowTitle(" – ".join(filter(None, (self.page.title(), "efsdesk"))))

    def _show_help(self) -> None:
        from efsdesk.gui.about import show_commands

        show_commands(self, self.commands(), self.page.gestures())

    def _show_about(self) -> None:
        from efsdesk.gui.about import show_about

        show_about(self, self.page.credits())
