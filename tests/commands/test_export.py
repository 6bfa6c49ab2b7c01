"""`efsdesk export` with the real rules."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from efsdesk.cli import main
from efsdesk.engine.answers import EndPhase
from efsdesk.formats import open_file, write_save
from efsdesk.paint.output.options import PRESETS
from tests.paint.pages.helpers import needs, pdf_text

TINY = """format = 1
rules = "efs"
[map]
columns = 1
rows = 2
"""
UNIT = """[[units]]
id = "inf"
side = "axis"
type = "infantry"
size = "division"
values = "8-9-5"
hex = "0101"
"""
UNTRIED = """[[units]]
id = "levy"
side = "soviet"
type = "infantry"
size = "brigade"
traits = ["militia", "untried"]
values = "?-?-3"
back = "{}"
hex = "0102"
home = "0102"
"""


@pytest.fixture
def export(capsys, tmp_path):
    def run(file, name, *options):
        code = main(["export", str(file), "-o", str(tmp_path / name), *options, "--json"])
        return code, json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY + UNIT)
    return tmp_path / "tiny.toml"


def test_it_needs_no_display(tiny, tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    command = [sys.executable, "-m", "efsdesk", "export", tiny, "-o", tmp_path / "Карта.PNG"]
    done = subprocess.run(command, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert QImage(str(tmp_path / "Карта.PNG")).height() > 150


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")])
def test_a_bare_map_exports_in_the_format_of_the_ending(export, tmp_path, name, start):
    (tmp_path / "bare.map.toml").write_text(TINY)
    assert export(tmp_path / "bare.map.toml", name)[0] == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_size_in_pixels_is_exact(export, tiny, tmp_path):
    _, answer = export(tiny, "a.png", "--hex-size", "60px", "--hide", "title,legend,scale,credits")
    assert QImage(str(tmp_path / "a.png")).size().toTuple() == (answer["width_px"], answer["height_px"]) == (69, 120)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_works_on_a_bundled_scenario(export, preset):
    code, answer = export("dnieper-crossing", "a.pdf", "--preset", preset, "--show", "supply,zoc,control")
    assert code == 0
    assert answer["pages"] >= (5 if preset == "poster" else 1)


@needs("pdftotext")
def test_a_region_is_named_by_its_corners(export, tmp_path):
    export("dnieper-crossing", "a.pdf", "--region", "1408:1003", "--hide", "counters,title")
    text = pdf_text(tmp_path / "a.pdf")
    assert "Orsha" in text
    assert "Mogilev" not in text


@needs("pdftotext")
def test_an_earlier_phase_of_a_saved_game(export, tmp_path):
    game = open_file("dnieper-crossing").game()
    first = game.state.phase
    while game.state.phase == first:
        game.act(EndPhase())
    write_save(game, tmp_path / "game.json")
    for options, shown in ((("--phase", first), True), (("--turn", "0"), True), ((), False)):
        export(tmp_path / "game.json", "a.pdf", *options)
        assert (first.replace("-", " ").title() in pdf_text(tmp_path / "a.pdf")) == shown


@pytest.mark.parametrize("preset", ["situation", "set-up-card", "counters"])
def test_games_that_differ_only_in_untried_values_export_the_same_file(export, tmp_path, preset):
    for name, values in (("weak", "0-1-3"), ("strong", "2-3-3")):
        (tmp_path / "s.toml").write_text(TINY + 'terrain.city = ["0102"]\n' + UNIT + UNTRIED.format(values))
        write_save(open_file(tmp_path / "s.toml").game(), save := tmp_path / f"{name}.json")
        assert export(save, f"{name}.svg", "--preset", preset)[1]["pages"] in (1, 2)
    weak, strong = (
        [path.read_text("utf-8") for path in sorted(tmp_path.glob(f"{n}*.svg"))] for n in ("weak", "strong")
    )
    assert weak == strong
    assert ">?</text>" in weak[0]


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [
        ("a.jpg", [], ".pdf, .png or .svg"),
        ("a.png", ["--hex-size", "16"], "such as 16mm"),
        ("a.png", ["--hex-size", "0mm"], "from 0.25mm"),
        ("a.png", ["--dpi", "0"], "from 30"),
        ("a.png", ["--dpi", "2400", "--hex-size", "200mm"], "would work"),
        ("a.pdf", ["--paper", "a9"], "letter"),
        ("a.pdf", ["--show", "suply"], 'did you mean "supply"'),
        ("a.pdf", ["--side", "axes"], 'did you mean "axis"'),
        ("a.pdf", ["--region", "0101:0909"], "0101 to 0102"),
        ("a.pdf", ["--turn", "9"], "no turn 9"),
        ("a.pdf", ["--preset", "counters", "--counter-size", "3in"], "8 to 40 mm"),
    ],
)
def test_wrong_usage_says_what_would_work_and_writes_nothing(export, tiny, tmp_path, name, options, advice):
    code, answer = export(tiny, name, *options)
    assert code == 2
    assert advice in answer["error"]
    assert list(tmp_path.iterdir()) == [tiny]
