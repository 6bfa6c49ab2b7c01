import codecs

import pytest

from efsdesk.cli import main
from efsdesk.formats import FileError
from efsdesk.formats.own.theme_files import themes_folder, title_fault
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.theme import load_theme, theme_titles
from tests.paint.helpers import map_image, pixels, varied_board

TYPED = 'based-on = "Staff"\n\ngrid_width = "1,5"\n[terrains.Woods]\nfill = " #0F8 "\n'


def own(name, data):
    themes_folder().mkdir(parents=True, exist_ok=True)
    (themes_folder() / name).write_bytes(data)


@pytest.mark.parametrize(
    "data", [TYPED.encode(), codecs.BOM_UTF8 + TYPED.replace("\n", "\r\n").encode(), TYPED.encode("utf-16")]
)
def test_a_typed_theme_changes_only_what_it_lists(data):
    own("Mine.TOML", data)
    theme, staff = load_theme("mine"), load_theme("staff")
    assert (theme.grid_width, theme.terrain("woods").fill, theme_titles()["mine"]) == (1.5, "#00ff88", "Mine")
    assert (theme.paper, theme.terrain("woods").motif, theme.routes) == (staff.paper, "ring", staff.routes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('paper = "sepia"', "should be a colour"),
        ("grid-width = 900", "should be a width"),
        ("grid-width = nan", "should be a width"),
        ('terrains.wods.fill = "#00ff00"', 'did you mean "terrains.woods.fill"'),
        ('based-on = "mine"', "should be paper or"),
        ("paper = ", "TOML"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(text, cause):
    own("mine.toml", f"# Mine\n{text}\n".encode())
    with pytest.raises(FileError, match=cause) as caught:
        load_theme("mine")
    (problem,) = caught.value.problems
    assert problem.file.endswith("mine.toml") and problem.line == 2


@pytest.mark.parametrize("title", ["", "../up", "a/b", "NUL", ".hidden", "x" * 41])
def test_a_name_that_no_file_can_have_is_refused(title):
    assert title_fault(title) and not title_fault("Карта 1941 (b)")


def test_export_takes_a_theme_of_ones_own(tmp_path):
    own("Mine.toml", b'paper = "#123456"')
    assert not main(["export", "special-units", "--theme", "Mine", "-o", str(tmp_path / "map.svg")])
    assert "#123456" in (tmp_path / "map.svg").read_text()


def test_the_outline_theme_keeps_colour_and_uses_a_third_of_the_ink():
    outline, paper = (
        pixels(map_image(MapPainter(varied_board(), load_theme(n)), scale=0.5)) for n in ("outline", "paper")
    )
    assert (outline.max(axis=2) - outline.min(axis=2)).max() > 80
    assert (255 - outline).sum() < (255 - paper).sum() / 3
