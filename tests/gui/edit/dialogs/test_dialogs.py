import json

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.editing.files import open_source
from efsdesk.formats.library import bundled_maps
from efsdesk.gui.edit.dialogs.grid import GridDialog
from efsdesk.gui.edit.dialogs.reshaping import ResizeDialog
from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.printing.dialog import PrintDialog
from tests.editing.helpers import SAMPLE, layout
from tests.gui.edit.helpers import click, drag, type_into


def test_a_battlefield_is_cut_from_another_map_with_the_mouse(hands):
    dialog = Editor(hands.window).new()
    QTest.keyClicks(dialog.maps, "smol")
    QApplication.processEvents()
    whole = open_source(bundled_maps()["smolensk"]).design.board
    drag(dialog.preview.viewport(), [dialog.preview.pixel_of(whole.grid.find(label)) for label in ("0805", "1512")])
    QTest.keyClick(dialog.keep, " ")
    click(dialog.done_button)
    board = hands.design.board
    assert (board.grid.columns, board.grid.rows, board.credits) == (8, 8, whole.credits)
    for space in range(board.grid.count):
        assert board.terrain_at(space) == whole.terrain_at(whole.grid.find(board.label(space)))


def test_a_map_is_made_from_geography_and_a_bad_box_is_explained(hands, tmp_path, qtbot):
    town = {"type": "Point", "coordinates": [30.4, 54.5]}
    features = [{"type": "Feature", "geometry": town, "properties": {"name": "Orsha", "population": 100000}}]
    (tmp_path / "places.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    dialog = Editor(hands.window).new()
    dialog.tabs.setCurrentIndex(2)
    geography = dialog.geography
    type_into(geography.folder, str(tmp_path), enter=False)
    type_into(geography.box, "31,54.2,30,54.8", enter=False)
    click(geography.go)
    assert "swapped" in geography.error.text()
    assert not dialog.done_button.isEnabled()
    type_into(geography.box, "30,54.2,31,54.8", enter=False)
    click(geography.go)
    qtbot.waitUntil(dialog.done_button.isEnabled, timeout=30000)
    assert [name.text for name in dialog.preview.board.names] == ["Orsha"]
    click(dialog.done_button)
    assert [name.text for name in hands.design.board.names] == ["Orsha"]


def test_a_draft_is_exported_with_its_counters_or_if_faulty_without(hands, edit):
    for text, has_units in ((SAMPLE, True), (SAMPLE.replace("4-5-4", "four"), False)):
        edit(text)
        hands.keys("Ctrl+E")
        dialog = hands.page.findChild(PrintDialog)
        assert dialog.document is not None
        assert hands.page.problems.isVisible() != has_units
        dialog.reject()


def test_resizing_is_one_undo_and_keeps_the_shapes(hands, edit):
    edit()
    before = hands.design
    hands.page.resize_map()
    dialog = hands.page.findChild(ResizeDialog)
    type_into(dialog.sides["West"].lineEdit(), "3", enter=False)
    type_into(dialog.sides["South"].lineEdit(), "-2", enter=False)
    click(dialog.done_button)
    assert (hands.design.grid.columns, hands.design.grid.rows, layout(hands.design)) == (13, 6, layout(before))
    hands.keys("Ctrl+Z")
    assert hands.design == before


def test_a_crop_to_the_selection_survives_a_pointer_and_a_selection_that_it_cuts_off(hands, edit):
    edit()
    hands.stroke("0404")
    hands.keys("S")
    hands.stroke("0101", "0303")
    hands.stroke("0303", "0303", release=False)
    hands.page.map_palette.selector.crop()
    assert hands.design.grid.count == 9
    assert not hands.page.canvas.snapshot().isNull()


def test_numbering_and_sheets_are_set_in_a_dialog(hands, edit):
    edit()
    hands.page.change_grid()
    dialog = hands.page.findChild(GridDialog)
    type_into(dialog.numbers.inputs["separator"], "?")
    click(dialog.done_button)
    assert "separator" in dialog.warning.text()
    type_into(dialog.numbers.inputs["separator"], ".")
    QTest.keyClicks(dialog.numbers.inputs["letters"], "c")
    dialog.tabs.setCurrentIndex(1)
    click(dialog.adder)
    click(dialog.adder)
    QTest.keyClick(dialog.own_numbers, " ")
    click(dialog.done_button)
    board = hands.design.board
    assert (board.label(hands.design.units[1].hex), board.label(board.grid.count - 1)) == ("D.04", "B-E.08")


@pytest.mark.parametrize(("follow", "briefing"), [(True, "Hold 0504"), (False, "Hold 0404")])
def test_a_resize_shows_the_numbers_that_it_would_change_in_the_briefing(hands, edit, qtbot, follow, briefing):
    edit('briefing = "Hold 0404"\n' + SAMPLE)
    hands.page.resize_map()
    dialog = hands.page.findChild(ResizeDialog)
    type_into(dialog.sides["West"].lineEdit(), "1", enter=False)
    qtbot.waitUntil(dialog.texts.isVisible)
    assert "0404 to 0504" in dialog.hex_references.text()
    dialog.texts.setChecked(follow)
    click(dialog.done_button)
    assert hands.design.setup.briefing == briefing


def test_a_map_of_another_scale_than_the_rules_is_warned_of(hands):
    dialog = Editor(hands.window).new()
    QApplication.processEvents()
    assert not dialog.caution.isVisible()
    dialog.rules.choose("europa")
    assert dialog.caution.isVisible()
    assert "are 8 km, and these rules are made for 25.75 km" in dialog.caution.text()
    dialog.tabs.setCurrentIndex(1)
    assert (dialog.caution.isVisible(), dialog.geography.km.value()) == (False, 25.75)


def test_the_area_game_is_begun_from_the_same_dialog(hands):
    dialog = Editor(hands.window).new()
    QApplication.processEvents()
    dialog.rules.choose("area")
    type_into(dialog.title, "Islands")
    assert (hands.design.setup.title, hands.page.work.shape.count) == ("Islands", 0)
