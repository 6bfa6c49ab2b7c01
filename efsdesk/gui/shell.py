"""The frame of the main window: it shows one page at a time, with that page's menus."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QIcon, QShowEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from efsdesk.bundle import ICON
from efsdesk.gui.commands import Command, Menus
from efsdesk.gui.files.dropped import FinderFiles, file_of
from efsdesk.gui.page import Page
from efsdesk.gui.preferences.appearance import appearance
from efsdesk.gui.preferences.keys import rebound
from efsdesk.gui.presses import press_guard
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import scrolling


class Shell(QMainWindow):
    """Pages form a pile with the start page at the bottom, so a play-test lies on top of its editor."""

    page_opened = Signal()
    page_closed = Signal()
    file_given = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings.load()
        self.pages: list[Page] = []
        self.scenario_file: Path | None = None
        self.menus = Menus(self.menuBar())
        self._stack = QStackedWidget()
        self._closing = False
        # With large text, a page may need more than the whole screen.
        self.setCentralWidget(self._stack if appearance.text_size <= 100 else scrolling(self._stack, sideways=True))
        self.setWindowIcon(QIcon(str(ICON)))
        self.setAcceptDrops(True)
        FinderFiles(self, self.file_given.emit)
        if not self.restoreGeometry(QByteArray(self.settings.geometry)):
            # The title bar and frame are not part of this size, and must fit on a small screen too.
            self.resize((self.screen().availableSize() - QSize(8, 40)).boundedTo(QSize(1500, 920)))

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def push(self, page: Page) -> None:
        """Show a page on top of the present one, which `pop` brings back."""
        self.pages.append(page)
        self._stack.addWidget(page)
        page.pushed()
        page.changed.connect(self._refresh)
        self._enter()
        self.page_opened.emit()

    def pop(self) -> bool:
        """Close the top page. False if the user chose to keep it."""
        if len(self.pages) == 1 or not self.page.may_close():
            return False
        page = self.pages.pop()
        if self._closing and len(self.pages) == 1:
            # Showing the start page would lay it out and read the recent games, for nobody.
            self._stack.hide()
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

    def commands(self) -> list[Command]:
        return self.page.commands()

    def bound_commands(self) -> list[Command]:
        """With the user's own keys."""
        return rebound(self.commands(), self.settings.keys)

    def refill_menus(self) -> None:
        """For a page whose list of commands has changed."""
        self.menus.fill(self.bound_commands())

    def showEvent(self, event: QShowEvent) -> None:
        self._stack.show()
        press_guard().watch(self.windowHandle())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        file_of(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        file_of(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := file_of(event):
            # Later, since the file manager waits for as long as a drop takes.
            QTimer.singleShot(0, self, lambda: self.file_given.emit(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.geometry = bytes(self.saveGeometry().data())
        self._closing = True
        try:
            event.setAccepted(self.go_home())
        finally:
            self._closing = False
        if event.isAccepted():
            self.settings.save()

    def _enter(self) -> None:
        self._stack.setCurrentWidget(self.page)
        self.refill_menus()
        self._refresh()
        self.page.entered()

    def _refresh(self) -> None:
        self.menus.refresh()
        self.setWindowTitle(" – ".join(filter(None, (self.page.title(), "efsdesk"))))
