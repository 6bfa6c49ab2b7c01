"""The main window: a shell that shows one page at a time, with that page's menus."""

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from efsdesk.gui import about
from efsdesk.gui.commands import Command, Menus
from efsdesk.gui.page import Page
from efsdesk.gui.settings import Settings


class MainWindow(QMainWindow):
    """Pages form a pile with the start page at the bottom, so a play-test lies on top of its editor."""

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings.load()
        self.pages: list[Page] = []
        self.menus = Menus(self.menuBar())
        self._stack = QStackedWidget()
        self.setCentralWidget(self._stack)
        self.setWindowIcon(about.icon())
        if not self.restoreGeometry(QByteArray(self.settings.geometry)):
            self.resize(self.screen().availableSize().boundedTo(QSize(1500, 920)))
        self.push(Page())

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def push(self, page: Page) -> None:
        """Show a page on top of the present one, which `pop` brings back."""
        self.pages.append(page)
        self._stack.addWidget(page)
        page.changed.connect(self._refresh)
        self._enter()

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
        return True

    def go_home(self) -> bool:
        """Close every page but the start page. False if the user chose to keep one."""
        while self.pop():
            pass
        return len(self.pages) == 1

    def commands(self) -> list[Command]:
        return [
            Command("File", "Start page", self.go_home, ("Ctrl+W",), enabled=lambda: len(self.pages) > 1),
            Command("File", "Quit", self.close, ("Ctrl+Q",), section=9),
            Command("Help", "Commands and keys", self._show_help, ("F1",), section=1),
            *self.page.commands(),
        ]

    def refill_menus(self) -> None:
        """For a page whose list of commands has changed."""
        self.menus.fill(self.commands())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.geometry = bytes(self.saveGeometry().data())
        if self.go_home():
            self.settings.save()
        else:
            event.ignore()

    def _enter(self) -> None:
        self._stack.setCurrentWidget(self.page)
        self.refill_menus()
        self._refresh()
        self.page.entered()

    def _refresh(self) -> None:
        self.menus.refresh()
        self.setWindowTitle(" – ".join(filter(None, (self.page.title(), "efsdesk"))))

    def _show_help(self) -> None:
        about.show_commands(self, self.commands(), self.page.gestures())
