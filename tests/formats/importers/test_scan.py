import itertools
import math
import random
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from efsdesk.board import HexGrid, Numbering
from efsdesk.editing.design import Design
from efsdesk.editing.files import open_source, rewrite
from efsdesk.editing.reshaping import Frame, reframed
from efsdesk.formats import read_map
from efsdesk.formats.importers.scan import FitError, Mark, fit_scan
from efsdesk.formats.pictures import checks
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.theme import load_theme
from efsdesk.rules import ruleset
from tests.formats.importers.helpers import PAPER, SPOT, draw_scan, refusal, scan_options, scan_pixel
from tests.helpers import run

STYLES = [{}, {"letters": "columns", "digits": 1, "past_z": "aa-bb"}, {"letters": "rows"}, {"separator": "."}]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("clicks", [3, 4])
def test_shaky_clicks_recover_the_lie_and_numbering_of_any_grid(style, clicks):
    chance = random.Random(7)
    ways = ("flat", "pointy"), ("even", "odd"), ("right", "left"), ("down", "up"), ("column-row", "row-column")
    for orientation, stagger, across, down, order in itertools.product(*ways):
        numbering = Numbering(columns_run=across, rows_run=down, order=order, first_row=chance.choice([1, 4]), **style)
        grid, turn = HexGrid(30, 20, orientation, stagger, numbering), chance.uniform(-0.05, 0.05)

        def pixel(space, shake=0, grid=grid, turn=turn):
            x, y = grid.centre(space)
            return 200 + x - turn * y + chance.uniform(-shake, shake), 200 + turn * x + 1.002 * y

        spaces = [grid.at(*at) for at in ((0, 0), (29, 1), (1, 19), (28, 18))][:clicks]
        marks = [Mark(grid.label(space), pixel(space, 3)) for space in spaces]
        board = fit_scan(Path("a.png"), (3600, 2600), marks, [grid.label(0), grid.label(599)]).imported.board
        assert (board.grid.orientation, board.grid.stagger) == (orientation, stagger)
        assert [board.label(space) for space in board.spaces] == [grid.label(space) for space in grid.spaces]
        assert math.dist(board.underlays[0].pixel(board.grid.centre(315)), pixel(315)) < 6


def fit(*labels, **moved):
    marks = [Mark(moved.get(f"h{label}", label), scan_pixel(label)) for label in labels]
    return fit_scan(Path("a.png"), (660, 600), marks)


def test_the_error_is_measured_only_by_a_fourth_centre():
    marks = [Mark(label, scan_pixel(label)) for label in ("0101", "0802", "0206")]
    assert "Error: unknown" in fit_scan(Path("a.png"), (660, 600), marks).imported.account
    x, y = scan_pixel("0705")
    fitted = fit_scan(Path("a.png"), (660, 600), [*marks, Mark("705", (x + 12, y))])
    assert 2 < max(fitted.misses) < 12
    assert f"at most {max(fitted.misses):.1f} pixels" in fitted.imported.account


@pytest.mark.parametrize(
    ("labels", "typed", "cause"),
    [
        ("0101 0802", {}, "Three hex centres"),
        ("0101 0103 0106", {}, "one line"),
        ("0101 0702 0306", {}, "even column"),
        ("0101 0802 0206 0705", {"h0705": "0505"}, "Check the numbers"),
        ("0101 0802 0206", {"h0206": "0802"}, "same number"),
        ("0101 0802 0206", {"h0206": "B6"}, "not written in the same way"),
        ("0101 0802 0206", {"h0206": "Minsk"}, "no hex number"),
    ],
)
def test_clicks_that_settle_nothing_are_explained(labels, typed, cause):
    with pytest.raises(FitError, match=cause):
        fit(*labels.split(), **typed)


def test_bad_pictures_change_nothing(tmp_path, capsys, monkeypatch):
    for name in ("a.png", "a.jpg"):
        path = draw_scan(tmp_path / name)
        path.write_bytes(path.read_bytes()[:1500])
        assert "cut short" in refusal(capsys, "scan", path, *scan_options())
    path.write_text("%PDF-1.4")
    assert "no PNG" in refusal(capsys, "scan", path, *scan_options())
    monkeypatch.setattr(checks, "MAX_SIDE", 500)
    assert "limit" in refusal(capsys, "scan", draw_scan(path), *scan_options())


def colour_at(board, label):
    from PySide6.QtGui import QImage, QPainter

    image, map_painter = QImage(900, 700, QImage.Format.Format_RGB32), MapPainter(board, load_theme())
    with QPainter(image) as painter:
        map_painter.paint(painter, map_painter.bounds)
    return image.pixelColor(*map(round, board.grid.centre(board.grid.find(label)))).getRgb()[:3]


def test_the_picture_lies_under_its_hexes_even_after_a_crop(scanned, qapp):
    board = read_map(scanned)
    assert (colour_at(board, "0403"), colour_at(board, "0503")) == (SPOT, PAPER)
    cropped = reframed(Design.new(ruleset("efs"), board), Frame(1, 1, 5, 4), keep_numbers=True).board
    assert colour_at(cropped, "0403") == SPOT
    assert len(cropped.unreviewed) == 20


@pytest.mark.parametrize("suffix", [".jpg", ".tif", ".webp", ".gif", ".bmp"])
def test_every_format_that_is_accepted_is_drawn(suffix, tmp_path, capsys, qapp):
    picture, out = draw_scan(tmp_path / f"scan{suffix}"), tmp_path / "a.map.toml"
    run(capsys, "import", "scan", picture, "-o", out, *scan_options(), "--opacity", "100")
    assert math.dist(colour_at(read_map(out), "0403"), SPOT) < 20


def test_a_full_sheet_at_300_dpi_is_drawn(scanned, qapp):
    with Image.open(scanned.with_name("scan.png")) as small:
        sheet = small.convert("P").resize((8800, 8000)).convert("RGB")
    sheet.save(scanned.with_name("scan.png"), "JPEG")
    from efsdesk.paint.map.scans import Scan

    assert Scan(str(scanned.with_name("scan.png"))).level(0).width() == 8800


def test_exports_hold_the_picture(scanned, capsys, qapp):
    for suffix in ("pdf", "svg", "png"):
        assert run(capsys, "export", scanned, "-o", scanned.with_name(f"out.{suffix}"))[0] == 0
    assert re.search(rb"/Subtype /Image\s+/Width [56]\d\d", scanned.with_name("out.pdf").read_bytes())
    assert "data:image/jpeg;base64" in scanned.with_name("out.svg").read_text()
    with Image.open(scanned.with_name("out.png")) as image:
        assert SPOT in {colour for _, colour in image.getcolors(10**6)}


def test_the_picture_is_found_from_wherever_the_map_is_saved_or_sent(scanned, tmp_path):
    source, elsewhere = open_source(scanned), tmp_path / "deep" / "copy.map.toml"
    elsewhere.parent.mkdir()
    elsewhere.write_text(rewrite(source.design, elsewhere, None, source).source.text)
    assert 'file = "../scan.png"' in elsewhere.read_text()
    assert read_map(elsewhere) == source.design.board
    (tmp_path / "game.toml").write_text('[map]\nfile = "deep/copy.map.toml"')
    assert read_map(tmp_path / "game.toml") == source.design.board
    shutil.move(tmp_path / "scan.png", elsewhere.parent)
    assert read_map(elsewhere).underlays[0].file == str(elsewhere.with_name("scan.png"))


def test_a_lost_picture_is_only_a_warning(scanned, capsys, qapp):
    scanned.with_name("scan.png").unlink()
    code, data = run(capsys, "check", scanned)
    assert code == 0
    assert [problem["place"].split()[-1] for problem in data["problems"]] == ["map.picture.file", "map.unreviewed"]
    assert colour_at(read_map(scanned), "0403") != SPOT
    assert "has moved" in run(capsys, "export", scanned, "-o", scanned.with_name("out.svg"))[1]["notes"][0]
