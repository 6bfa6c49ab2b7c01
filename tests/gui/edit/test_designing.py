import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.formats import read_scenario
from efsdesk.gui.edit.dialogs.new import NewDialog
from efsdesk.gui.edit.page import EditPage
from efsdesk.gui.play.page import PlayPage
from efsdesk.paint.pens import between
from tests.gui.edit.helpers import CONTROL, LEFT, SHIFT, click, drag, from_menu, type_into


def labels(hands, spaces):
    return sorted(map(hands.design.board.label, spaces))


def test_a_scenario_is_built_from_a_blank_map_saved_reopened_and_played(hands, tmp_path):
    hands.keys("Ctrl+N")
    dialog = hands.window.findChild(NewDialog)
    type_into(dialog.title, "Ford", enter=False)
    QTest.mouseClick(dialog.tabs.tabBar(), LEFT, pos=dialog.tabs.tabBar().tabRect(1).center())
    type_into(dialog.columns.lineEdit(), "8", enter=False)
    type_into(dialog.rows.lineEdit(), "5", enter=False)
    click(dialog.done_button)
    page, grid = hands.page, hands.design.grid

    hands.stroke("0201", "0202")
    hands.ink("terrain", "town")
    hands.stroke("0603")
    hands.ink("border", "river")
    hands.stroke(grid.outline(hands.at("0401"))[1], grid.outline(hands.at("0404"))[3])
    hands.ink("route", "main-road")
    hands.stroke("0103", "0803")
    hands.keys("N")
    hands.stroke("0603")
    type_into(page.map_palette.tool.entry.text, "Orsha")

    hands.keys("F6", "Ctrl+0")
    hands.drag_from_tray("Panzer regiment", "0203")
    type_into(page.panel.form.inputs["name"], "39th Panzer Regiment")
    page.canvas.setFocus()
    hands.keys("P")
    type_into(QApplication.focusWidget(), "18th Rifle Division 3-4-4 Orsha")

    form = hands.open_page("Supply")
    hands.keys("Ctrl+0")
    for side, source in (("axis", "0103"), ("soviet", "0803")):
        click(form.pickers[f"supply.{side}"])
        hands.stroke(source)
        click(page.picking.done_button)
    type_into(hands.open_page("Victory").inputs["victory.threshold"], "1")
    click(page.table.adder)
    hands.stroke("0603")
    phase = hands.open_page("Start").inputs["start.phase"]
    QTest.keyClicks(phase, "axis")
    QTest.keyClick(phase, Qt.Key.Key_Down)
    hands.will_answer(tmp_path / "ford")
    hands.keys("Ctrl+S")
    built = hands.design

    hands.keys("Ctrl+W")
    hands.will_answer(tmp_path / "ford.toml")
    hands.keys("Ctrl+Shift+O")
    assert hands.page is not page
    assert hands.design == built
    assert hands.design.problems() == []
    scenario = read_scenario(tmp_path / "ford.toml")
    assert labels(hands, scenario.board.terrain["woods"]) == ["0201", "0202"]
    assert len(scenario.board.routes["main-road"]) == 7
    assert len(scenario.board.borders["river"]) >= 7

    click(hands.page.play_button)
    assert isinstance(hands.page, PlayPage)
    hands.page.canvas.fit()
    hands.stroke("0203", "0303")
    assert hands.page.session.game.state.pieces["39th-panzer-regiment"].space == hands.at("0303")
    click(hands.page.back)
    assert isinstance(hands.page, EditPage)
    assert (hands.design, hands.page.saving.unsaved, hands.asked) == (built, False, [])


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_and_as_many_undos_restore_the_document(hands, edit, seed):
    path = edit()
    page, chance, text = hands.page, random.Random(seed), path.read_text()

    def somewhere():
        return [chance.uniform(30, length - 30) for length in hands.design.grid.size]

    def draw():
        hands.keys("F5")
        hands.ink(*chance.choice(list(page.map_palette.inks)))
        hands.keys(chance.choice("BBBFE"), chance.choice("[]"))
        hands.stroke(somewhere(), somewhere(), somewhere())

    def region():
        hands.keys("S", "Esc")
        hands.stroke(somewhere(), somewhere())
        hands.keys(*chance.choice([["Ctrl+C", "Ctrl+V"], ["Del"]]))
        hands.stroke(somewhere())

    def counter():
        hands.keys("F6")
        hands.drag_from_tray(chance.choice(page.session.words.templates).name, somewhere())

    def mark():
        click(hands.open_page("Ownership").pickers[chance.choice(["start.owner.axis", "start.owner.soviet"])])
        hands.stroke(somewhere(), somewhere())

    designs = [hands.design]
    for _ in range(25):
        chance.choice([draw, draw, region, counter, mark])()
        if hands.design != designs[-1]:
            designs.append(hands.design)
    assert page.session.stack.count() == len(designs) - 1 > 15
    for design in reversed(designs[:-1]):
        hands.keys("Ctrl+Z")
        assert hands.design == design
    assert not page.saving.unsaved
    hands.keys("Ctrl+S")
    assert path.read_text() == text
    hands.keys(*["Ctrl+Y"] * len(designs))
    assert hands.design == designs[-1]


def test_escape_or_undo_in_the_middle_of_a_stroke_leaves_nothing_of_it(hands, edit):
    edit()
    before = hands.design
    hands.keys("B")
    hands.stroke("0707")
    for key in ("Esc", "Ctrl+Z"):
        hands.stroke("0701", "0705", release=False)
        assert hands.at("0703") in hands.page.canvas.board.terrain["woods"]
        hands.keys(key)
        QTest.mouseRelease(hands.page.canvas.viewport(), LEFT, pos=hands.pixel("0705").toPoint())
    assert hands.design == before
    assert hands.page.canvas.board == before.board


def test_the_eraser_takes_only_what_it_is_on(hands, edit):
    edit()
    hands.keys("E")
    hands.stroke("0203/0303")
    board = hands.design.board
    assert (len(board.borders["river"]), len(board.terrain["woods"]), len(board.routes["rail"])) == (1, 3, 3)
    hands.stroke("0103", "0203")
    assert (len(hands.design.board.routes["rail"]), hands.design.board.terrain) == (2, board.terrain)


def test_a_control_click_redraws_or_erases_a_whole_stretch_of_road(hands, edit):
    edit()
    hands.keys("F5")
    hands.ink("route", "main-road")
    hands.stroke("0701", "0708")
    hands.stroke("0704", "0804")
    hands.ink("route", "minor-road")
    hands.stroke("0702", modifiers=CONTROL)
    hands.keys("E")
    hands.stroke("0706", modifiers=CONTROL)
    assert {kind: len(steps) for kind, steps in hands.design.board.routes.items()} == {
        "rail": 3,
        "main-road": 1,
        "minor-road": 3,
    }


def test_a_bridge_is_turned_by_a_click_on_a_dot_and_a_stack_is_moved_whole(hands, edit):
    edit()
    hands.stroke("0203")
    centre = hands.design.grid.centre
    hands.stroke(between(centre(hands.at("0203")), centre(hands.at("0303")), 0.58))
    assert hands.design.units[0].facing == hands.at("0303")
    type_into(hands.page.tray.order, "cavalry orsha")
    QTest.mouseDClick(hands.page.canvas.viewport(), LEFT, pos=hands.pixel("0404").toPoint())
    hands.stroke("0404", "0606")
    assert labels(hands, [unit.hex for unit in hands.design.units]) == ["0203", "0606", "0606"]


def test_the_eyedropper_picks_up_a_kind_and_shift_erases_it(hands, edit):
    edit()
    hands.keys("I")
    hands.stroke("0303/0203")
    assert hands.page.map_palette.inks["border", "river"].isChecked()
    hands.stroke("0303/0203", modifiers=SHIFT)
    assert len(hands.design.board.borders["river"]) == 1


def test_a_fortified_line_protects_the_hex_that_was_clicked(hands, edit):
    edit()
    hands.keys("F5")
    hands.ink("border", "fortified-line")
    hands.stroke("0304/0404")
    assert hands.design.board.borders["fortified-line"] == {(hands.at("0304"), hands.at("0404"))}


def test_a_name_is_dragged_and_stays_with_its_town(hands, edit):
    edit()
    hands.keys("N")
    start = hands.page.canvas.tiles.map.name_box(hands.design.board.names[0]).center()
    hands.stroke(start.toTuple(), (start.x() + 90, start.y() - 40))
    (name,) = hands.design.board.names
    assert name.space == hands.at("0404")
    assert (hands.page.canvas.tiles.map.name_box(name).center() - start).toTuple() == pytest.approx((90, -40), abs=1)


def test_a_bridge_is_dropped_facing_the_nearest_river_and_turned(hands, edit):
    edit()
    hands.drag_from_tray("Soviet bridge unit", "0203/0303")
    assert hands.design.units[-1].facing == hands.at("0303")
    hands.keys("R")
    assert hands.design.units[-1].facing == hands.at("0304")


def test_the_tray_shows_what_is_unplaced(hands, edit):
    edit()
    page = hands.page
    drag(page.canvas.viewport(), [hands.pixel("0404"), hands.pixel("0404") * -1])
    assert page.tray.tally.text() == "Not placed: 1"
    hands.page.canvas.fit()
    hands.drag_from_tray("18th Rifle Division", "0606", waiting=True)
    assert (hands.design.units[1].hex, page.tray.waiting.count()) == (hands.at("0606"), 0)


def test_the_preview_follows_typing_and_a_word_is_one_undo(hands, edit):
    edit()
    hands.stroke("0404")
    designer = hands.page.panel
    type_into(designer.form.inputs["values"], "7-8-9", enter=False)
    assert [figure.text for figure in designer.preview.faces[0].figures] == ["7", "8", "9"]
    hands.page.canvas.setFocus()
    hands.keys("Ctrl+Z")
    assert (hands.design.units[1].values, designer.form.inputs["values"].text()) == ("4-5-4", "4-5-4")


def test_a_form_says_why_it_refuses_and_changes_nothing(hands, edit):
    edit()
    hands.stroke("0404")
    before, form = hands.design, hands.page.panel.form
    type_into(form.inputs["hex"], "Paris")
    assert hands.design is before
    assert form.error.isVisible()
    assert 'no hex "Paris"' in form.error.text()


def test_the_order_of_battle_sorts_filters_and_changes_many_rows(hands, edit):
    edit()
    for text in ("9 rifle 0601", "100 rifle 0602", "panzer 0101"):
        type_into(hands.page.tray.order, text)
    table = hands.page.table
    type_into(table.filter, "soviet inf", enter=False)
    header = table.view.horizontalHeader()
    drag(header.viewport(), [header.viewport().rect().topLeft() + header.viewport().rect().center() / 10])
    assert [table.model.index(n, 0).data().split()[0] for n in range(table.model.rowCount())] == ["9", "18th", "100"]
    hands.click_cell(0, "Formation")
    hands.click_cell(2, "Formation", CONTROL)
    hands.type_in_cell("20th Army")
    assert [unit.formation for unit in hands.design.units] == ["", "", "20th Army", "20th Army", ""]
    hands.keys("Del")
    assert [unit.type for unit in hands.design.units] == ["bridge", "infantry", "armor"]


def test_delete_in_another_table_spares_the_selected_unit(hands, edit):
    edit()
    hands.stroke("0404")
    hands.open_page("Victory")
    hands.click_cell(0, "VP at the end")
    hands.keys("Del")
    assert (hands.design.setup.victory.places, len(hands.design.units)) == ((), 2)


def test_ownership_is_filled_in_behind_a_front_line(hands, edit):
    edit()
    click(hands.open_page("Ownership").pickers["start.owner.axis"])
    hands.page.canvas.fit()
    hands.stroke("0308", (hands.design.grid.centre(hands.at("0301"))[0], -200))
    click(hands.page.picking.sizes[0])
    hands.stroke("0105")
    assert len(hands.design.setup.start.owner["axis"]) == 3 * 8


def test_a_list_of_hexes_is_painted_by_a_stroke_that_begins_off_the_map(hands, edit):
    edit()
    click(hands.open_page("Ownership").pickers["start.owner.axis"])
    hands.page.canvas.fit()
    hands.stroke((hands.design.grid.centre(hands.at("0301"))[0], -60), "0302")
    assert labels(hands, hands.design.setup.start.owner["axis"]) == ["0301", "0302"]


def test_delete_in_a_cells_list_of_choices_deletes_no_row(hands, edit):
    edit()
    before = hands.design
    hands.click_cell(0, "Side")
    QTest.keyClick(hands.page.table.view, Qt.Key.Key_F2)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Delete)
    assert hands.design == before


def test_a_trait_is_switched_for_several_units_which_keep_their_others(hands, edit):
    edit()
    session, traits = hands.page.session, hands.page.panel.form.inputs["traits"]
    session.select([0])
    from_menu(traits, "Guards")
    session.select([0, 1])
    from_menu(traits, "Orange")
    assert [unit.traits for unit in hands.design.units[:2]] == [("guards", "orange"), ("orange",)]
    from_menu(traits, "Orange")
    assert [unit.traits for unit in hands.design.units[:2]] == [("guards",), ()]


def test_a_wide_brush_converts_only_the_railway(hands, edit):
    edit()
    click(hands.open_page("Supply").pickers["start.converted-rail"])
    hands.page.canvas.fit()
    click(hands.page.picking.sizes[2])
    hands.stroke("0202")
    assert labels(hands, hands.design.setup.start.converted_rail) == ["0103", "0203"]


def test_a_reinforcement_gets_its_turn_in_the_table_and_its_entry_hexes_on_the_map(hands, edit):
    edit()
    hands.open_page("Reinforcements")
    hands.click_cell(1, "Arrives")
    hands.type_in_cell("2")
    click(hands.page.panel.row_form.pickers["enters"])
    hands.page.canvas.fit()
    hands.stroke("1002", "1003")
    unit = hands.design.units[1]
    assert (unit.hex, unit.arrives, labels(hands, unit.enters)) == (None, 2, ["1002", "1003"])


def test_a_free_set_up_zone_is_shown_and_filled_in_by_the_player(hands, edit):
    edit()
    type_into(hands.page.tray.order, "cavalry within 2 of Orsha")
    assert [len(zone.spaces) for overlay in hands.page.canvas.overlays for zone in overlay.zones] == [19]
    click(hands.page.play_button)
    game = hands.page.session.game
    assert (game.side, game.state.pieces["cavalry-division"].space) == ("soviet", None)


def test_every_page_fits_a_small_screen_and_takes_text_as_text(hands, edit):
    edit()
    type_into(hands.open_page("Title").inputs["title"], "<b>Mud & " + "snow " * 60)
    for section in hands.page.session.outline.pages:
        hands.open_page(section.title)
        assert hands.window.minimumSizeHint().width() <= 1366
        assert hands.window.minimumSizeHint().height() <= 700
    assert hands.page.heading.textFormat() == Qt.TextFormat.PlainText


def test_the_drawer_opens_as_high_as_it_was_dragged(hands, edit):
    edit()
    drawer = hands.page.drawer
    before = drawer.height()
    drawer.parent().moveSplitter(drawer.y() - 60, 1)
    dragged = drawer.height()
    edit()
    assert hands.page.drawer.height() == dragged > before
