"""Your own things, made with the mouse, and then packed."""

import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.engine.own_things import type_of
from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.edit.own.dialog import OwnThings
from efsdesk.gui.play.page import PlayPage
from tests.gui.edit.helpers import click, run, type_into

SMALL = "[map]\ncolumns = 5\nrows = 4\n"


def new_thing(hands, tab, name):
    run(hands, "Your own things")
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, OwnThings)
    dialog.activateWindow()
    click(dialog.tabs[tab])
    click(dialog.adder)
    type_into(dialog.form.inputs["name"], name)
    return dialog


def test_a_new_terrain_is_previewed_painted_and_undone(hands, edit):
    edit(SMALL)
    dialog = new_thing(hands, "Terrain", "Desert")
    type_into(dialog.form.inputs["colour"], "#e3a010", enter=False)
    shown = dialog.previews[0].grab().toImage()
    assert "#e3a010" in {shown.pixelColor(x, shown.height() // 2).name() for x in range(shown.width())}
    type_into(dialog.form.inputs["cost.any"], "lots")
    assert dialog.form.error.isVisible()
    type_into(dialog.form.inputs["cost.any"], "3")
    assert hands.design.board.kinds["terrain"]["desert"] == {"like": "clear", "colour": "#e3a010", "cost": 3}
    QTest.keySequence(dialog.form.inputs["cost.any"], "Ctrl+Z")
    assert "cost" not in hands.design.board.kinds["terrain"]["desert"]
    assert dialog.form.inputs["cost.any"].text() == ""
    dialog.accept()
    hands.ink("terrain", "desert")
    hands.stroke("0202")
    assert hands.design.board.terrain_at(hands.at("0202")) == {"desert"}


def test_an_own_type_with_a_picture_goes_through_a_pack_into_play_and_the_editor(hands, edit, tmp_path):
    edit(SMALL)
    new_thing(hands, "Unit types", "Ski troops").accept()
    click(hands.page.tabs["Units"])
    hands.drag_from_tray("Ski troops", "0202")
    Image.new("RGB", (8, 8), "red").save(tmp_path / "ski.png")
    hands.will_answer(tmp_path / "ski.png", tmp_path / "shared", "Discard")
    click(hands.page.panel.looks.form.inputs["0"].chooser)
    run(hands, "Share as a pack")
    (tmp_path / "ski.png").unlink()
    hands.window.open(tmp_path / "shared.efspack")
    assert isinstance(hands.page, PlayPage)
    game = hands.page.session.game
    assert Image.open(game.rules.counter(game.seen, "ski-troops").face.picture).getpixel((0, 0)) == (255, 0, 0)
    assert "Ski troops" in game.rules.about_piece(game.seen, "ski-troops").subtitle
    Editor(hands.window).edit_scenario(game)
    assert type_of(hands.design.units[0]) == "ski-troops"
    assert hands.page.saving.file is None


def test_units_follow_what_was_typed_and_not_the_letters_on_the_way(hands, edit):
    edit(
        SMALL
        + '[unit-types.ski]\nlike = "infantry"\nvalues = "2-2-6"\n[[units]]\nid = "a"\nside = "axis"\ntype = "ski"\n'
    )
    click(hands.page.tray.own)
    dialog = QApplication.activeModalWidget()
    type_into(dialog.form.inputs["values"], "4-4-5")
    assert hands.design.units[0].values == "4-4-5"
    type_into(dialog.form.inputs["values"], "1-1-1x")
    assert hands.design.units[0].values == hands.design.setup.unit_types["ski"].values == "4-4-5"
    type_into(dialog.form.inputs["name"], "Sledge", enter=False)
    dialog.accept()
    assert type_of(hands.design.units[0]) == "sledge"


@pytest.mark.parametrize(
    ("table", "tab", "name"),
    [
        ('[terrain.dunes]\ncost = 2\n[terrain.desert]\ncolour = "#e3d3a1"\n', "Terrain", "desert"),
        ('[hexsides.wadi]\ncolour = "#e3d3a1"\n', "Hexsides", "wadi"),
        ('[symbols.skis]\npicture = "lost.png"\n', "Symbols", "skis"),
    ],
)
def test_a_problem_with_an_own_thing_leads_to_its_form(hands, edit, table, tab, name):
    edit(SMALL + table)
    hands.page.problems.judge_now()
    hands.page.go_to(hands.page.problems.problems[0])
    dialog = QApplication.activeModalWidget()
    assert (dialog.catalogue.title, dialog.name) == (tab, name)
    dialog.accept()


def test_a_missing_cost_is_not_shown_as_zero(hands, edit):
    edit(SMALL + "[terrain.desert]\ncost = { mud = 2 }\n")
    run(hands, "Your own things")
    dialog = QApplication.activeModalWidget()
    dialog.list.setCurrentRow(0)
    assert [dialog.form.inputs[f"cost.{case}"].placeholderText() for case in ("dry", "mud")] == ["Needed", "2"]
    dialog.accept()
