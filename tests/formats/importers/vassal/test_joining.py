"""Several boards of a module, or several scans, as one map."""

import math
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from efsdesk.editing.design import Design
from efsdesk.editing.files import open_source, rewrite, self_contained
from efsdesk.engine.game import Game
from efsdesk.formats import read_map, read_scenario
from efsdesk.formats.pictures.embedded import map_pictures
from efsdesk.formats.saves import read_save, write_save
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.theme import load_theme
from tests.formats.importers.vassal import modules as made
from tests.formats.importers.vassal.joined_boards import BLUE, HIGH, RED, WIDE, touch, two_boards
from tests.helpers import run


def at(name, column, row, left=0):
    x, y = made.centre(column, row)
    return made.piece(name, at=("Main", left + x, y))


def imported(capsys, module, *words):
    code, data = run(capsys, "import", "vassal", module, "-o", module.with_suffix(".toml"), "--setup", "Dawn", *words)
    assert code == 0, data
    return {piece["name"]: piece["hex"] for piece in data["pieces"]}, read_scenario(module.with_suffix(".toml"))


def colour_at(board, label, towards=(0, 0)):
    image, (x, y) = QImage(8, 8, QImage.Format.Format_RGB32), board.grid.centre(board.grid.find(label))
    x, y = x + towards[0], y + towards[1]
    with QPainter(image) as painter:
        painter.translate(4 - x, 4 - y)
        MapPainter(board, load_theme()).paint(painter, QRectF(x - 4, y - 4, 8, 8))
    return image.pixelColor(4, 4).name()


@pytest.mark.parametrize(("east_from", "west", "east"), [(1, "West-0402", "East-0102"), (5, "0402", "0502")])
def test_boards_join_with_their_own_numbers_and_pictures(east_from, west, east, tmp_path, capsys, qapp):
    pieces = at("w", 4, 2), at("e", 1, 2, WIDE)
    module = two_boards(tmp_path, "Map West\t0\t0\tMap East\t1\t0", *pieces, east_from=east_from)
    hexes, scenario = imported(capsys, module)
    assert hexes == {"w": west, "e": east}
    assert [sheet.name for sheet in scenario.board.grid.sheets] == ["West", "East"]
    assert touch(scenario.board, west, east)
    write_save(Game.start(scenario, 1), tmp_path / "game.efsgame")
    for picture in tmp_path.glob("*.png"):
        picture.unlink()
    board = read_save(tmp_path / "game.efsgame").scenario.board
    assert (colour_at(board, west), colour_at(board, east)) == (RED, BLUE)


def test_a_board_upside_down_has_its_numbers_upside_down(tmp_path, capsys):
    x, y = made.centre(4, 1)
    turned = made.piece("e", at=("Main", 2 * WIDE - x, HIGH - y))
    hexes, scenario = imported(capsys, two_boards(tmp_path, "Map West\t0\t0\tMap East/rev\t1\t0", turned))
    board, space = scenario.board, scenario.board.grid.find("East-0401")
    assert hexes == {"e": "East-0401"}
    assert board.grid.centre(space) < board.grid.centre(board.grid.find("East-0104"))
    assert math.dist(board.underlay_at(space).pixel(board.grid.centre(space)), (x, y)) < 1


def test_boards_are_joined_as_the_user_says(tmp_path, capsys):
    module = two_boards(tmp_path, "Map East\t0\t0", at("e", 2, 1))
    hexes, scenario = imported(capsys, module, "--board", "map west", "--board", "Map East", "--across", "1")
    assert hexes == {"e": "East-0201"}
    assert touch(scenario.board, "West-0104", "East-0101")


def test_a_board_whose_picture_is_absent_reaches_as_far_as_its_pieces(tmp_path, capsys):
    body = made.window("Main", made.board()) + '<VASSAL.PredefinedSetup name="Dawn" file="a.vsav"/>'
    module = made.write_module(tmp_path / "m.vmod", body, {"a.vsav": made.saved_game(at("far", 61, 47))})
    assert imported(capsys, module)[0] == {"far": "6147"}


def test_a_game_saved_before_saves_were_packed_is_read(tmp_path, capsys):
    (old := tmp_path / "old.sav").write_text(f"begin_save\x1b{at('w', 2, 3)}\x1bend_save")
    assert imported(capsys, two_boards(tmp_path, ""), "--setup", old)[0] == {"w": "0203"}


def test_every_picture_travels_in_a_shared_file_and_in_a_pack(tmp_path, capsys):
    words = "--board", "Map West", "--board", "Map East", "--board", "Map West/rev"
    _, scenario = imported(capsys, two_boards(tmp_path, "Map West\t0\t0"), *words)
    (sent := tmp_path / "sent").mkdir()
    design = self_contained(Design(scenario.rules, scenario.board, scenario.setup))
    (sent / "a.toml").write_text(rewrite(design, sent / "a.toml").source.text)
    assert run(capsys, "export", tmp_path / "two.toml", "-o", sent / "a.efspack")[0] == 0
    wanted = [Path(each.file).read_bytes() for each in scenario.board.underlays]
    for picture in (*map_pictures(scenario.board), *map_pictures(design.board)):
        picture.unlink()
    for file in sent.iterdir():
        assert [Path(each.file).read_bytes() for each in open_source(file).design.board.underlays] == wanted


def scan(folder, name, first=1):
    """Hexes 0101 to 0403, inside a wide margin of the same colour."""
    (folder / f"{name[1:]}.png").write_bytes(made.png(name, (WIDE + 200, HIGH + 200)))
    centres = {f"{c + first - 1:02}{r:02}": made.centre(c, r) for c, r in ((1, 1), (4, 1), (2, 3))}
    marks = [f"--hex={label}={x + 100},{y + 100}" for label, (x, y) in centres.items()]
    corners = "--corners", f"{first:02}01", f"{first + 3:02}03"
    return "import", "scan", folder / f"{name[1:]}.png", *marks, *corners, "--opacity=100", "-o", folder / "a.map.toml"


@pytest.mark.parametrize(
    ("first", "join", "red", "blue", "count"),
    [
        (1, (), "A-0402", "B-0102", 24),
        (5, (), "0402", "0502", 24),
        (1, ("--join", "0101=below:0103"), "A-0203", "B-0201", 24),
        (1, ("--join", "0401=left:0101"), "A-0102", "B-0402", 24),
        (1, ("--join", "0101=on:0401"), "A-0402", "B-0202", 21),
    ],
)
def test_each_sheet_shows_its_own_scan(first, join, red, blue, count, tmp_path, capsys, qapp):
    assert run(capsys, *scan(tmp_path, RED))[0] == 0
    code, data = run(capsys, *scan(tmp_path, BLUE, first), "--into", tmp_path / "a.map.toml", "--sheet", "B", *join)
    assert code == 0, data
    board = read_map(tmp_path / "a.map.toml")
    assert len(board.spaces) == count
    assert touch(board, red, blue)
    assert (colour_at(board, red), colour_at(board, blue)) == (RED, BLUE)


def test_a_sheet_is_scanned_again_by_its_printed_numbers(tmp_path, capsys, qapp):
    into = "--into", tmp_path / "a.map.toml", "--sheet"
    run(capsys, *scan(tmp_path, RED))
    run(capsys, *scan(tmp_path, BLUE), *into, "B")
    assert run(capsys, *scan(tmp_path, "#00ff00"), *into, "a")[0] == 0
    board = read_map(tmp_path / "a.map.toml")
    assert (len(board.underlays), colour_at(board, "A-0402"), colour_at(board, "B-0102")) == (2, "#00ff00", BLUE)
    assert 'no hex "0909"' in run(capsys, *scan(tmp_path, RED), *into, "C", "--join", "0101=on:0909")[1]["error"]
