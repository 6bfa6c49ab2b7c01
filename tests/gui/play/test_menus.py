"""On every page the menus, the keys and Help hold the same commands."""

import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QTextBrowser

from efsdesk.formats import resolve
from efsdesk.gui.commands import in_menu_order
from efsdesk.gui.edit.entry import Editor, PlayTest
from tests.gui.driver import Mouse, Table, new_window, settle

PAGES = ("start", "game", "area game", "editor", "area editor", "play-test")


def window_on(qtbot, page):
    window = new_window(qtbot)
    path = resolve("north-sea" if page.startswith("area") else "dnieper-crossing")
    if page.endswith("game"):
        window.open(path)
    elif page != "start":
        Editor(window).edit(path)
    if page == "play-test":
        window.push(PlayTest(window, window.page.session.settled.scenario()))
    settle()
    return window


def text_of_dialog(window, title):
    (browser,) = (b for b in window.findChildren(QTextBrowser) if b.window().windowTitle() == title)
    assert browser.isVisible()
    return browser.toPlainText()


@pytest.mark.parametrize("page", PAGES)
def test_help_lists_the_menus_in_their_order_and_no_key_has_two_commands(qtbot, page):
    window = window_on(qtbot, page)
    menus = {menu.menuAction(): menu for menu in window.menuBar().findChildren(QMenu)}

    def listed(holder, path=()):
        for action in holder.actions():
            if action in menus:
                yield from listed(menus[action], (*path, action.text()))
            elif action.text():
                yield ": ".join((*path[1:], action.text())).replace("&&", "&"), action.shortcuts()

    shown = list(listed(window.menuBar()))
    keys = [key for _, shortcuts in shown for key in shortcuts]
    keys += [shortcut.key() for shortcut in window.findChildren(QShortcut)]
    keys += [QKeySequence.mnemonic(action.text()) for action in window.menuBar().actions()]
    counts = Counter(key.toString() for key in keys)
    assert "" not in counts and max(counts.values()) == 1, counts.most_common(2)
    Mouse(qtbot, window).keys("F1")
    help = text_of_dialog(window, "Commands and keys")
    at = help.index("File menu")
    for text, shortcuts in shown:
        names = ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in shortcuts)
        at = help.find(f"{names}\n{text}", at)
        assert at >= 0, text


def test_the_manuals_table_has_a_key_for_each_command_that_has_one_and_no_other(qtbot):
    manual = (Path(__file__).parents[3] / "docs" / "playing.md").read_text(encoding="utf-8")
    written = set(re.findall(r"`([^`]+)`", manual.partition("## Keys")[2]))
    actions = [action for menu in window_on(qtbot, "game").findChildren(QMenu) for action in menu.actions()]
    bound = [{key.toString() for key in action.shortcuts()} for action in actions if action.shortcuts()]
    assert written <= set().union(*bound)
    # The table gives these as "with Shift" and "with Ctrl".
    modified = re.compile(r"(Shift|Ctrl)\+(F\d|Pg\w+)")
    assert [keys for keys in bound if not keys & written and not any(map(modified.fullmatch, keys))] == []


@pytest.mark.parametrize("page", ["start", "game", "editor"])
def test_the_about_box_gives_the_credits_of_the_open_map(qtbot, page):
    window = window_on(qtbot, page)
    next(action for command, action in window.menus.actions if command.text == "About efsdesk").trigger()
    text = text_of_dialog(window, "About efsdesk")
    assert "Natural Earth" in text and "GeoNames (CC BY 4.0)" in text and "unofficial" in text
    assert ("This map:" in text) == (page != "start")
    assert all(line in text for line in window.page.credits())


def test_nothing_stands_among_the_overlays(qtbot):
    commands = in_menu_order(Table.open(qtbot, "dnieper-crossing").window.commands())
    texts = [command.text for command in commands if command.menu == "View"]
    assert texts.index("Map theme…") < texts.index("Enemy zones of control: Axis")


def test_one_key_shows_attack_supply_and_the_railhead(qtbot):
    table = Table.open(qtbot, "smolensk")
    before = set(table.page.shadings.switched_on)
    table.keys("Esc", "Shift+L")
    assert {name for name, _ in set(table.page.shadings.switched_on) - before} == {"attack-supply", "railhead"}
    table.keys("Shift+L")
    assert set(table.page.shadings.switched_on) == before


def test_a_menu_shows_its_switches_as_they_stand_when_it_opens(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    action = next(action for command, action in table.window.menus.actions if command.text == "Turn track")
    for expected in (True, False):
        table.press("Turns")
        action.parent().aboutToShow.emit()
        assert action.isChecked() == expected
