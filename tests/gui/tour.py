"""Opens every page and dialog on the smallest screen that we serve, and names what does not fit.

python -m tests.gui.tour [--font FAMILY] [--dark] [--pictures FOLDER]
"""

import argparse
import faulthandler
import sys
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from efsdesk.bundle import SCENARIOS
from efsdesk.gui.preferences.appearance import appearance, fitting_size
from tests.gui.driver import settle

SCREEN = QSize(960, 600)
SCENARIOS_SEEN = ("smolensk", "europa-riga", "north-sea", "aldwater")
_STUCK_AFTER = 150
_NOT_TRIED = ("Quit", "Start page", "Add to the menu", "Print…", "Save the position")
_SWITCHES = ("Show the timeline", "Draw on the map", "Formations", "Turn track")


def faults(window):
    least = window.minimumSizeHint().expandedTo(window.minimumSize())
    if least.boundedTo(SCREEN) != least:
        yield f"it needs {least.width()} by {least.height()}"
    for widget in window.findChildren(QWidget):
        if widget.window() is window and widget.isVisible() and (fault := _fault(widget)):
            yield fault


def _fault(widget):
    if isinstance(widget, QScrollArea) and widget.widget() and not widget.horizontalScrollBar().isVisible():
        over = widget.widget().width() - widget.viewport().width()
        inside = next((each.text() for each in widget.findChildren(QLabel) if each.text()), "")
        return f"the list with {inside[:30]!r} is {over} too wide" if over > 1 else None
    if not isinstance(widget, QLabel | QAbstractButton) or not widget.text():
        return None
    if isinstance(widget.parentWidget(), QAbstractScrollArea):
        return None
    if isinstance(widget, QLabel) and widget.wordWrap():
        over = widget.heightForWidth(widget.width()) - widget.height()
        return f"{widget.text()[:40]!r} is {over} too high" if over > 2 else None
    # A line that may shrink to nothing has its whole text in a tooltip.
    if widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored:
        return None
    if isinstance(widget, QLabel):
        over = widget.sizeHint().width() - widget.width()
    else:
        over = widget.fontMetrics().horizontalAdvance(widget.text().replace("&&", "&")) + 4 - widget.width()
        over = over if getattr(widget, "toolButtonStyle", lambda: 1)() != 0 or widget.icon().isNull() else 0
    return f"{widget.text()[:40]!r} is {over} too wide" if over > 1 else None


class Tour:
    def __init__(self, pictures):
        from efsdesk.gui.style import apply_style
        from efsdesk.gui.window import MainWindow

        apply_style(QApplication.instance())
        self.window, self.found, self._pictures, self._tried = MainWindow(), [], pictures, set()
        self.window.show()

    def run(self):
        from efsdesk.gui import lazy_commands

        self.look("start")
        self.try_commands()
        for name in SCENARIOS_SEEN:
            self.window.open(SCENARIOS / f"{name}.toml")
            self.look(f"{name} briefing")
            self.window.page.cards.dismiss()
            self.look(name)
            self.try_commands()
            self.window.go_home()
            lazy_commands.editor(self.window).edit(SCENARIOS / f"{name}.toml")
            for tab in [
                each for each in self.window.page.findChildren(QAbstractButton) if each.property("look") == "tab"
            ]:
                tab.click()
                self.look(f"editing {name}, {tab.text()}")
            self.try_commands()
            self.window.go_home()

    def try_commands(self):
        for command in self.window.commands():
            wanted = command.text.endswith("…") or command.menu == "Help" or command.text.startswith(_SWITCHES)
            fresh = command.name not in self._tried and not command.text.startswith(_NOT_TRIED)
            if wanted and fresh and (command.enabled is None or command.enabled()):
                self._tried.add(command.name)
                pages = len(self.window.pages)
                # A dialog may wait for its answer before the command returns.
                QTimer.singleShot(0, lambda text=command.text: self.close_dialogs(text))
                command.run()
                settle()
                if command.checked or len(self.window.pages) > pages:
                    self.look(command.text)
                    if command.checked:
                        command.run()
                    else:
                        self.window.pop()

    def close_dialogs(self, name):
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                self.look(name, dialog)
                dialog.reject()

    def look(self, name, window=None):
        window = window or self.window
        window.resize(SCREEN if window is self.window else window.size().boundedTo(SCREEN))
        settle()
        if first := set(faults(window)):
            # Text that has only just come may not have been laid out yet.
            settle()
            settle()
            self.found += [f"{name}: {fault}" for fault in faults(window) if fault in first]
        if self._pictures:
            window.grab().save(str(self._pictures / f"{name.strip('…')}.png"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--pictures", type=Path)
    given = parser.parse_args()
    faulthandler.dump_traceback_later(_STUCK_AFTER, exit=True)
    app = QApplication([])
    appearance.dark = given.dark
    if given.font:
        appearance.family, appearance.body = given.font, fitting_size(QFont(given.font, 20))
    no_file = mock.Mock(return_value=("", ""))
    no_folder = mock.Mock(return_value="")
    with mock.patch.multiple(
        QFileDialog, getOpenFileName=no_file, getSaveFileName=no_file, getExistingDirectory=no_folder, exec=no_folder
    ):
        tour = Tour(given.pictures)
        tour.run()
    print(*tour.found, sep="\n")
    tour.window.close()
    app.quit()
    return bool(tour.found)


if __name__ == "__main__":
    sys.exit(main())
