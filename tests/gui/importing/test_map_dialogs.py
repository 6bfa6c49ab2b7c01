import math
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.board import Board, HexGrid
from efsdesk.board.underlay import Underlay
from efsdesk.formats import read_map
from efsdesk.gui.files.lost_pictures import FIND, WITHOUT, with_chosen_picture
from tests.formats.importers.helpers import draw_scan, scan_pixel
from tests.formats.importers.tiled.maps import layer, tmx
from tests.formats.importers.vassal.boards import board_xml, module
from tests.gui.edit.helpers import click, type_into
from tests.gui.importing.helpers import choose, mark_centres, open_file


def test_a_scan_is_fitted_traced_and_shared_without_its_picture(hands, tmp_path):
    dialog = choose(hands, "Scanned map…", draw_scan(tmp_path / "scan.png"))
    mark_centres(dialog)
    assert "Error over 4 centres" in dialog.account.toPlainText()
    for corner, label in zip(dialog.corners, ("0101", "0806"), strict=True):
        type_into(corner, label)
    click(dialog.done_button)
    hands.page.canvas.fit()
    hands.ink("terrain", "woods")
    hands.stroke("0403")
    hands.ink("terrain", "clear")
    hands.stroke("0101")
    assert hands.page.picture_panel.left.text() == "Not reviewed: 46 of 48"
    QTest.keyClick(hands.page.picture_panel.slider, Qt.Key.Key_End)
    assert hands.design.board.underlays[0].opacity == 100
    choose(hands, "Share without the picture…", tmp_path / "shared.map.toml")
    assert read_map(tmp_path / "shared.map.toml").terrain == {"woods": {hands.at("0403")}}
    assert "scan.png" not in (tmp_path / "shared.map.toml").read_text()

    open_file(hands, tmp_path / "shared.map.toml", "Discard")
    dialog = choose(hands, "Scan under this map…", tmp_path / "scan.png")
    mark_centres(dialog)
    click(dialog.done_button)
    assert hands.design.board.underlays[0].file == str(tmp_path / "scan.png")
    assert hands.design.board.terrain == {"woods": {hands.at("0403")}}


def test_the_editor_asks_where_a_moved_picture_is(hands, scanned, tmp_path):
    moved = (tmp_path / "scan.png").rename(tmp_path / "renamed.png")
    open_file(hands, scanned, WITHOUT)
    assert "scan.png" in hands.asked[0]
    assert not hands.page.saving.unsaved
    open_file(hands, scanned, FIND, moved)
    assert hands.page.saving.save()
    assert 'file = "renamed.png"' in scanned.read_text()


def test_a_game_asks_where_a_moved_picture_is(hands, scanned, tmp_path):
    unit = 'id = "a"\nside = "axis"\ntype = "infantry"\nvalues = "1-1-1"\nhex = "0101"'
    (tmp_path / "game.toml").write_text(f'[map]\nfile = "{scanned.name}"\n[[units]]\n{unit}')
    moved = (tmp_path / "scan.png").rename(tmp_path / "renamed.png")
    open_file(hands, tmp_path / "game.toml", FIND, moved)
    assert hands.page.canvas.board.underlays[0].file == str(moved)


def test_selected_hexes_are_reviewed_or_taken_out(hands, scanned):
    open_file(hands, scanned)
    hands.keys("S")
    hands.stroke("0101", "0202")
    hands.keys("V")
    assert len(hands.design.board.unreviewed) == 44
    choose(hands, "Next hex to review")
    assert hands.page.canvas.marked == hands.at("0301")
    choose(hands, "Take the selected hexes out of the map")
    assert hands.at("0202") is None
    choose(hands, "Put absent hexes back")
    assert len(hands.design.board.spaces) == 48


def test_the_tile_table_changes_the_preview(hands, tmp_path):
    (tmp_path / "a.tmx").write_text(tmx(layer()))
    dialog = choose(hands, "Tiled map…", tmp_path / "a.tmx")
    QTest.keyClicks(dialog.table.cellWidget(2, 2), "Hill")
    assert dialog.preview.board.terrain.keys() == {"woods", "hill"}
    click(dialog.done_button)
    assert (len(hands.design.board.spaces), hands.design.board.unreviewed) == (5, frozenset())


def test_a_vassal_board_without_a_grid_is_fitted_by_hand(hands, tmp_path, user_home):
    dialog = choose(hands, "VASSAL module…", module(tmp_path, '<a.Board name="Map" image="map.png"/>'))

    def fit():
        scan = QApplication.activeModalWidget()
        mark_centres(scan)
        click(scan.done_button)

    QTimer.singleShot(50, fit)
    click(dialog.done_button)
    board = hands.design.board
    assert math.dist(board.underlays[0].pixel(board.grid.centre(board.grid.find("0403"))), scan_pixel("0403")) < 2
    assert [Path(board.underlays[0].file)] == list(user_home.rglob("game.png"))


def test_a_tiled_guess_is_reviewed_only_by_choosing_it(hands, tmp_path):
    (path := tmp_path / "a.tmx").write_text(tmx(layer()).replace("Forest", "DarkForest"))
    dialog = choose(hands, "Tiled map…", path)
    choice = dialog.table.cellWidget(1, 2)
    assert 1 in dialog.found.board.unreviewed & dialog.found.board.terrain["woods"]
    QTest.keyClicks(choice, "Woods")
    assert 1 in dialog.found.board.terrain["woods"] - dialog.found.board.unreviewed
    dialog.reject()


def test_a_cut_off_picture_cannot_stand_in_for_a_lost_one(hands, tmp_path):
    lost = Board(HexGrid(2, 2), underlays=(Underlay(str(tmp_path / "gone.png"), (660, 600), (0, 0), (50, 0), (0, 50)),))
    whole, cut = draw_scan(tmp_path / "whole.bmp"), tmp_path / "cut.bmp"
    cut.write_bytes(whole.read_bytes()[:-5000])
    hands.will_answer(cut, "OK", whole)
    assert with_chosen_picture(hands.window, lost).underlays[0].file == str(whole)


def test_a_vassal_picture_is_kept_only_on_import(hands, tmp_path, user_home):
    source = module(tmp_path, board_xml("West") + board_xml("East", sideways=True))
    choose(hands, "VASSAL module…", source).reject()
    assert not list(user_home.rglob("game.png"))
    dialog = choose(hands, "VASSAL module…", source)
    QTest.keyClicks(dialog.boards, "East")
    click(dialog.done_button)
    assert hands.design.grid.orientation == "pointy"
    assert [Path(hands.design.board.underlays[0].file)] == list(user_home.rglob("game.png"))
