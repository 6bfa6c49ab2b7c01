"""A classic game is made wholly in the editor."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.editing.journal import first_line, replay
from efsdesk.gui.edit.dialogs.new import NewDialog
from efsdesk.gui.play.page import PlayPage
from tests.gui.edit.helpers import LEFT, click, type_into


def type_rule(hands, key, text):
    type_into(hands.open_page("Rules").inputs[f"classic.{key}"], text)
    QApplication.processEvents()


def test_sides_are_named_and_renamed_and_the_game_is_played(hands):
    hands.keys("Ctrl+N")
    dialog = hands.window.findChild(NewDialog)
    dialog.rules.choose("classic")
    QTest.mouseClick(dialog.tabs.tabBar(), LEFT, pos=dialog.tabs.tabBar().tabRect(1).center())
    type_into(dialog.columns.lineEdit(), "6", enter=False)
    type_into(dialog.rows.lineEdit(), "4", enter=False)
    click(dialog.done_button)
    page = hands.page
    hands.keys("F6", "Ctrl+0")
    hands.drag_from_tray("Blue infantry", "0202")

    click(page.tabs["Balance"])
    type_rule(hands, "sides", "Union, Rebel")
    click(page.tabs["Balance"])
    assert list(page.lab.players) == ["union", "rebel"]
    hands.keys("F6", "Ctrl+0")
    hands.drag_from_tray("Rebel cavalry", "0402")
    assert [unit.side for unit in hands.design.units] == ["union", "rebel"]
    assert page.panel.form.inputs["side"].currentData() == "rebel"
    assert "supply.union" in hands.open_page("Supply").inputs
    assert replay(first_line(hands.design)).design.rules is hands.design.rules

    type_rule(hands, "sides", "Union")
    assert page.panel.form.error.isVisible()
    type_rule(hands, "sequence", "rebel-movement, union-combat")
    type_rule(hands, "sides", "Union, South")
    assert hands.design.setup.classic.sequence == ("south-movement", "union-combat")
    page.session.undo()
    QApplication.processEvents()
    assert hands.design.units[1].side == "rebel"

    click(page.play_button)
    assert isinstance(hands.page, PlayPage)
    assert hands.page.session.game.state.phase == "rebel-movement"
