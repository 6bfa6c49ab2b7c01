import itertools
import math

import pytest

from efsdesk.formats import read_map
from efsdesk.formats.importers.vassal import archive as module_archive
from efsdesk.formats.importers.vassal.boards import Tile
from efsdesk.formats.importers.vassal.module import Module
from tests.formats.importers.helpers import refusal
from tests.formats.importers.vassal.boards import DX, DY, HIGH, WIDE, X0, Y0, board_xml, module
from tests.helpers import run, sample


@pytest.mark.parametrize(
    ("name", "size", "worked"),
    [
        ("template", (750, 750), {"0101": (109, 80), "0203": (203, 353)}),
        ("ragnarok", (3100, 1800), {"1701": (80, 118), "1603": (361, 216)}),
        ("cc-napoleonics", (1200, 800), {"I04": (335, 133)}),
    ],
)
def test_real_grids_put_the_worked_labels_on_their_pixels(name, size, worked, tmp_path):
    from PIL import Image

    (tmp_path / "images").mkdir()
    Image.new("L", size).save(tmp_path / "images/map.jpg")
    (tmp_path / "buildFile.xml").write_bytes(sample(f"vassal/{name}.xml").read_bytes())
    with_picture, alone = Module(tmp_path / "buildFile.xml"), Module(sample(f"vassal/{name}.xml"))
    board = with_picture.board([Tile(with_picture.grids[0])]).board
    for label, pixel in worked.items():
        assert math.dist(board.underlays[0].pixel(board.grid.centre(board.grid.find(label))), pixel) < 2
        assert alone.board([Tile(alone.grids[0])]).board.grid.find(label) is not None


def test_a_real_zone_is_the_printed_battlefield(tmp_path, capsys):
    source = sample("vassal/cc-napoleonics.xml")
    data = run(capsys, "import", "vassal", source, "-o", tmp_path / "a.map.toml")[1]
    assert (data["spaces"], data["columns"], data["rows"]) == (113, 13, 9)
    # The numbering runs on to J01 at (118, 58), but that is outside the zone, where VASSAL reports no location.
    assert read_map(tmp_path / "a.map.toml").grid.find("J01") is None


def test_a_real_module_brings_its_picture(tmp_path, capsys):
    run(capsys, "import", "vassal", sample("vassal/hex-n-counters-template.vmod"), "-o", tmp_path / "a.map.toml")
    assert read_map(tmp_path / "a.map.toml").underlays[0].file == str(tmp_path / "a.jpg")
    assert (tmp_path / "a.jpg").stat().st_size == 34233


@pytest.mark.parametrize("style", [{}, {"first": "V", "sep": "."}, {"hType": "A", "vLeading": 0}, {"vType": "A"}])
def test_every_numbering_agrees_with_vassal(style, tmp_path):
    for sideways, h_down, v_down, stagger, offset in itertools.product(*[(False, True)] * 4, (20, 21)):
        keys = {"hDescend": h_down, "vDescend": v_down, "stagger": stagger, "hOff": offset, "vOff": 22} | style
        found = Module(module(tmp_path, board_xml(sideways=sideways, **keys)))
        result = found.board([Tile(found.grids[0])])
        board, a, b = result.board, round(HIGH / DX), round(WIDE / DY)
        assert not board.grid.labels
        for i, j in ((1, 1), (2, 3), (7, 8), (8, 2)):
            lanes_down, places_down = (v_down, h_down) if sideways else (h_down, v_down)
            column = ((a if sideways else b) - i if lanes_down else i) + offset
            row = ((b if sideways else a) - j if places_down else j) + 22
            row += (-1 if places_down else 1) * (stagger and i % 2)
            parts = [
                chr(65 + n % 26) * (n // 26 + 1) if keys.get(f"{x}Type") else f"{n:0{keys.get(f'{x}Leading', 1) + 1}}"
                for x, n in (("h", column), ("v", row))
            ]
            label = keys.get("sep", "").join(parts[:: -1 if "first" in keys else 1])
            pixel = (X0 + i * DX, Y0 + j * DY + i % 2 * DY / 2)[:: -1 if sideways else 1]
            assert board.underlays[0].pixel(board.grid.centre(board.grid.find(label))) == pytest.approx(pixel, abs=0.01)


def test_a_board_is_chosen_and_the_others_are_named(tmp_path, capsys):
    source = module(tmp_path, board_xml("West") + board_xml("East", sideways=True, sep=" "), build="buildFile")
    data = run(capsys, "import", "vassal", source, "-o", tmp_path / "a.map.toml", "--board", "east")[1]
    assert read_map(tmp_path / "a.map.toml").grid.orientation == "pointy"
    assert '"West"' in " ".join(data["not_taken"])
    assert "West, East" in refusal(capsys, "vassal", source, "--board", "North")


def test_the_picture_goes_beside_the_map_and_replaces_nothing(tmp_path, capsys):
    source, folder = module(tmp_path, board_xml(image="../../up.png"), "../../up.png"), tmp_path / "maps"
    folder.mkdir()
    (folder / "a.png").write_text("mine")
    for _ in range(2):
        assert run(capsys, "import", "vassal", source, "-o", folder / "a.map.toml")[0] == 0
    assert sorted(path.name for path in folder.iterdir()) == ["a-2.png", "a.map.toml", "a.png"]
    assert (folder / "a.png").read_text() == "mine"
    assert not list(tmp_path.glob("up.png"))


def test_a_refused_map_leaves_no_picture_behind(tmp_path, capsys):
    (tmp_path / "out.map.toml").write_text("[map]\ncolumns = 2\nrows = 2\n")
    assert "--force" in refusal(capsys, "vassal", module(tmp_path, board_xml()))


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        ('<a.Board name="Charts"/>', "none with a hex grid"),
        (board_xml().replace('dx="52"', 'dx="wide"'), 'dx="wide"'),
        (board_xml().replace('dx="52"', 'dx="0"'), "pixels apart"),
        (board_xml(image="gone.png", vDescend=True), "--size"),
        ("<a.Board>", "not valid XML"),
    ],
    ids=range(5),
)
def test_bad_modules_change_nothing(boards, cause, tmp_path, capsys):
    assert cause in refusal(capsys, "vassal", module(tmp_path, boards))


def test_cut_and_oversized_modules_are_refused(tmp_path, capsys, monkeypatch):
    source = module(tmp_path, board_xml())
    monkeypatch.setattr(module_archive, "MAX_PICTURE_BYTES", 100)
    assert "unpacks to more than the limit" in refusal(capsys, "vassal", source)
    source.write_bytes(source.read_bytes()[:-200])
    assert "cut short" in refusal(capsys, "vassal", source)
