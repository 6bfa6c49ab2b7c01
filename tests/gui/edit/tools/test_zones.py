from PySide6.QtCore import Qt

from efsdesk.editing import roster
from tests.gui.edit.helpers import click, name_it, type_into


def zones(hands):
    return {name: set(map(hands.design.board.label, hexes)) for name, hexes in hands.design.setup.zones.items()}


def choose_zone(form, key, title):
    menu = form.zone_menus[key].menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == title).trigger()


def test_a_zone_is_painted_used_renamed_and_deleted_with_undo(hands, edit):
    edit()
    page, panel = hands.page, hands.page.map_palette.zone_brush.zones
    hands.keys("Z")
    hands.stroke("0102", "0104")
    hands.stroke("0103", modifiers=Qt.KeyboardModifier.ShiftModifier)
    click(panel.new)
    name_it("East Bank")
    hands.stroke("0702")
    assert zones(hands) == {"zone-1": {"0102", "0104"}, "east-bank": {"0702"}}
    assert [zone.meaning for zone in page.canvas.overlays[0].zones] == ["Zone 1", "East Bank"]

    form = hands.open_page("Supply")
    type_into(form.inputs["supply.axis"], "0101, east bank")
    click(form.pickers["supply.axis"])
    hands.stroke("0105")
    hands.keys("Esc", "F6")
    page.session.select([0])
    choose_zone(page.panel.form, "sets-up", "East Bank")
    assert hands.design.units[0].hex is None and 0 not in roster.unplaced(hands.design)

    hands.keys("Z")
    before = hands.design
    for refused in ("Zone 1", "0101", "a, b"):
        click(panel.rename)
        name_it(refused)
        assert hands.design == before and panel.list.currentItem().text() == "East Bank"
    click(panel.rename)
    name_it("Bridgehead")
    assert hands.design.units[0].sets_up == ("bridgehead",)
    assert set(hands.design.setup.supply["axis"]) == {"bridgehead", hands.at("0101"), hands.at("0105")}

    click(panel.delete)
    assert list(zones(hands)) == ["zone-1"]
    assert sum('"bridgehead"' in problem.message for problem in hands.design.problems()) == 2
    hands.keys("Ctrl+Z", "Ctrl+Z")
    assert hands.design == before and list(zones(hands)) == ["zone-1", "east-bank"]


def test_an_option_is_ticked_and_the_rule_reference_marks_it(hands, edit):
    edit()
    click(hands.open_page("Options").inputs["options.blown-bridges"])
    hands.keys("F9")
    reference = hands.page.reference
    reference.open_with(["BRG-7", "BRG-4"])
    assert "VAR-2" in reference.in_force.text() and "VAR-1" not in reference.in_force.text()
    assert reference.text.toPlainText().count("Changed in this game") == 1
    reference.close()
