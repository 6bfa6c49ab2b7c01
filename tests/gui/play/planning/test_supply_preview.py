"""What a drop would do to supply."""

from tests.gui.driver import Table
from tests.rules.efs import table as efs


def corridor(qtbot):
    units = efs.german("link", "0401"), efs.german("far", "0601", name="Far Division"), efs.soviet("enemy", "0402")
    keys = {
        "terrain": {"sea": ["0102", "0202", "0302", "0502", "0602"]},
        "supply": {"axis": ["0101"], "soviet": ["0402"]},
    }
    return Table.of_game(qtbot, efs.Table(*units, size=(6, 2), **keys).game)


def test_a_drag_names_and_marks_whom_it_would_cut_off(qtbot):
    table = corridor(qtbot)
    preview = table.page.supply_preview
    table.drag("0401", "0101", drop=False)
    qtbot.waitUntil(lambda: "Far Division" in table.tip)
    assert [table.label(unit.space) for unit in preview.change.cut_off] == ["0601"]
    table.drop("0101")
    assert not preview.change.matters


def test_the_keyboard_cursor_does_the_same(qtbot):
    table = corridor(qtbot)
    table.page.hand.select(["link"])
    table.keys("T")
    qtbot.waitUntil(lambda: "Far Division" in table.tip)
