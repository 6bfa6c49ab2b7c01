"""Text size, colours, the font and the user's own keys."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from efsdesk.gui.preferences.dialog import Preferences
from efsdesk.gui.settings import Settings
from tests.gui.driver import Mouse, Table, settle, words_in

STARTED = """
from efsdesk.gui import launch
import os
app = launch._application()
window = launch._window(None)
print(window.devicePixelRatioF(), app.palette().window().color().lightness() < 100, "QT_SCALE_FACTOR" in os.environ)
print(app.font().family())
"""


def preferences(table):
    table.keys("Ctrl+,")
    return table.window.findChild(Preferences)


def bind(dialog, command, key, modifiers=Qt.KeyboardModifier.NoModifier):
    (item,) = dialog.keys.tree.findItems(command, Qt.MatchFlag.MatchEndsWith)
    dialog.keys.tree.setCurrentItem(item)
    QTest.keyClick(dialog.keys.entry, key, modifiers)


def test_a_key_is_taken_from_its_old_command_and_is_kept_for_the_next_run(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    dialog = preferences(table)
    bind(dialog, "Turn the map", Qt.Key.Key_H)
    assert "taken from Hide counters" in words_in(dialog)
    bind(dialog, "Minimap", Qt.Key.Key_Left)
    assert "kept for the map" in words_in(dialog)
    Mouse(qtbot, dialog).press("Save")
    table.window.activateWindow()
    settle()
    table.keys("H")
    assert table.page.canvas.is_turned and table.page.canvas.counters_shown
    assert Settings.load().keys == {"View/Turn the map": ("H",)}
    assert not any(QKeySequence("Ctrl+R") in action.shortcuts() for _, action in table.window.menus.actions)


def test_cancel_keeps_nothing(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    dialog = preferences(table)
    bind(dialog, "Turn the map", Qt.Key.Key_H)
    dialog.colours.setCurrentText("Dark")
    Mouse(qtbot, dialog).press("Cancel")
    assert (table.window.settings.keys, table.window.settings.colours) == ({}, "desktop")


def test_the_next_start_has_the_size_colours_and_font_that_were_chosen(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    dialog = preferences(table)
    dialog.text_size.setCurrentText("175%")
    dialog.colours.setCurrentText("Dark")
    dialog.typeface.setCurrentText("Roboto Condensed")
    Mouse(qtbot, dialog).press("Save")
    assert "restart" in table.window.findChild(QMessageBox).text()
    said = subprocess.run([sys.executable, "-c", STARTED], capture_output=True, text=True, check=True)
    assert said.stdout.splitlines() == ["1.75 True False", "Roboto Condensed"]


@pytest.mark.skipif(sys.platform != "linux", reason="It needs the DejaVu font")
def test_every_page_fits_the_smallest_screen_in_a_wide_font():
    command = [sys.executable, "-m", "tests.gui.tour", "--font", "DejaVu Sans", "--dark"]
    toured = subprocess.run(command, capture_output=True, text=True, env=os.environ, check=False)
    assert (toured.stdout.strip(), toured.returncode) == ("", 0), toured.stderr[-800:]
