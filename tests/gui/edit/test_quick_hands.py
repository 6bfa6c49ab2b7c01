from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.gui.edit.forces.totals import TotalsDialog
from tests.gui.edit.helpers import click, type_into


def names(hands):
    return {hands.design.board.label(name.space): name.text for name in hands.design.board.names}


def test_names_are_typed_on_the_map_with_tab_enter_and_escape(hands, edit):
    edit()
    hands.keys("F5")
    hands.ink("terrain", "town")
    hands.stroke("0705")
    before, steps = names(hands), hands.page.session.stack.count()
    hands.keys("N")
    hands.stroke("0102")
    QTest.keyClicks(QApplication.focusWidget(), "Brest\tMinsk\r")
    assert names(hands) == before | {"0102": "Brest", "0705": "Minsk"}
    assert hands.page.session.stack.count() == steps + 2
    hands.stroke("0705")
    QTest.keyClicks(QApplication.focusWidget(), "Pinsk")
    assert names(hands)["0705"] == "Pinsk"
    hands.keys("Esc")
    assert names(hands)["0705"] == "Minsk"
    assert hands.page.canvas.hasFocus()


def test_a_drawing_is_drawn_moved_restyled_worded_and_deleted(hands, edit, monkeypatch):
    # Tile by tile, as after an edit, so that hairlines fall on exactly the same pixels.
    monkeypatch.setattr("efsdesk.gui.canvas.tiles._GROUP", (1, 1))
    edit()
    hands.keys("F5", "A")
    canvas, pencil = hands.page.canvas, hands.page.map_palette.pencil
    bare = canvas.snapshot()
    click(pencil.choices.kinds["boundary"])
    hands.stroke("0102", "0302", "0502")
    hands.stroke("0302", "0303", "0304")
    pencil.restyle("red", "large")
    hands.keys("Return")
    type_into(QApplication.focusWidget(), "XXXX")
    (drawn,) = hands.design.board.drawings
    assert (drawn.kind, drawn.ink, drawn.size, drawn.text) == ("boundary", "red", "large", "XXXX")
    assert hands.design.grid.nearest(*drawn.points[0]) == hands.at("0104")
    hands.keys("Del")
    assert hands.design.board.drawings == ()
    assert canvas.snapshot() == bare
    hands.keys("Ctrl+Z")
    assert (hands.design.board.drawings, pencil.chosen) == ((drawn,), None)
    assert canvas.snapshot() != bare
    click(pencil.choices.kinds["label"])
    hands.stroke("0701")
    hands.keys("Return")
    assert hands.design.board.drawings == (drawn,)


def test_each_click_adds_the_next_division_and_the_totals_follow(hands, edit):
    edit()
    page, had = hands.page, len(hands.design.units)
    page.show_totals()
    table, panel = page.findChild(TotalsDialog).table, page.formations
    counters = int(table.item(0, 0).text())
    page.trays.setCurrentWidget(panel)
    panel.list.setCurrentItem(panel.list.findItems("Panzer division", Qt.MatchFlag.MatchExactly)[0])
    type_into(panel.numbers, "17")
    hands.stroke("0102")
    hands.stroke("0104")
    assert [unit.formation for unit in hands.design.units[had::4]] == ["17th Panzer Division", "18th Panzer Division"]
    assert int(table.item(0, 0).text()) == counters + 8
    type_into(panel.title, "Mine")
    assert (panel.chosen.heading.title, len(panel.chosen.members)) == ("Mine", 4)
    hands.will_answer("Delete")
    click(panel.deleter)
    assert all(template.file is None for template in panel.list.things)
    assert page.canvas.tool is page.unit_tool
