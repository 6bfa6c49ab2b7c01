"""From a counter's picture to its side, type and values, and from guesses to confirmed answers."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from efsdesk.editing import roster
from efsdesk.editing.files import open_source
from efsdesk.editing.unit_lists import describing
from efsdesk.formats import read_scenario
from efsdesk.formats.importers.counters.reading import read_counter
from tests.formats.importers.vassal import modules as made
from tests.formats.importers.vassal.modules import counter_picture, pictured_game
from tests.helpers import run


@pytest.mark.parametrize(
    ("printed", "ground", "ink", "type", "values"),
    [
        ("4-5-6", "burlywood", "black", "infantry", "4-5-6"),
        ("12-8-10", "black", "white", "armor", "12-8-10"),
        ("3  7", "white", "red", "cavalry", "3-7"),
        ("9 0 2", "lightblue", "darkgreen", "artillery", "9-0-2"),
        ("Supply", "yellow", "black", "", ""),
    ],
)
def test_a_picture_is_read(printed, ground, ink, type, values):
    """The font is Pillow's own, which the network has never seen."""
    reading = read_counter(counter_picture(ground, type, printed, ink))
    assert (reading.type, reading.values) == (type, values)


def test_values_in_a_column_are_read():
    image = Image.new("RGB", (75, 75), "khaki")
    ImageDraw.Draw(image).text((55, 2), "5\n6\n8", "black", ImageFont.load_default(20), spacing=4)
    image.save(file := io.BytesIO(), "PNG")
    assert read_counter(file.getvalue()).values == "5-6-8"


@pytest.fixture
def game(tmp_path, capsys):
    code, data = run(capsys, "import", "vassal", pictured_game(tmp_path), "-o", tmp_path / "a.toml", "--setup", "Dawn")
    assert code == 0, data
    return tmp_path / "a.toml"


def facts(design):
    return [(unit.side, unit.type, unit.values) for unit in design.units]


def test_pieces_with_nothing_but_pictures_get_marked_guesses(game):
    setup = read_scenario(game).setup
    grey, tan = "blue", "red"
    wanted = [(grey, "infantry", "4-4-6")] * 2 + [
        (grey, "armor", "8-6-9"),
        (tan, "cavalry", "2-7"),
        (tan, "infantry", "1-1-4"),
    ]
    assert facts(setup) == wanted
    assert (setup.units[0].back, setup.units[0].guessed) == ("2-2-6", ("side", "type", "values", "back", "steps"))
    assert "4 read from their pictures; 1 with the stand-in 1-1-4" in setup.briefing


def test_a_correction_spreads_to_guesses_of_that_colour_and_symbol_alone(game):
    design = open_source(game).design
    design = describing.described(describing.described(design, [0], "side", "Red"), [0], "type", "militia")
    design = describing.proposed(describing.with_confirmed(design, [2]))
    assert [fact[1] for fact in facts(design)] == ["militia", "militia", "armor", "cavalry", "infantry"]
    assert [fact[0] for fact in facts(design)[:3]] == ["red", "red", "blue"]
    assert ["type" in unit.guessed for unit in design.units[:2]] == [False, True]


def test_values_that_are_printed_in_another_order_are_put_in_ours(game):
    design = describing.reordered(open_source(game).design, range(2, 5), "mad")
    assert [unit.values for unit in design.units] == ["4-4-6", "4-4-6", "6-9-8", "7-2", "1-1-4"]


def test_a_marker_may_lie_under_the_enemy(game):
    design = open_source(game).design
    design = roster.place(design, [4], design.units[0].hex)
    assert any("with the enemy" in problem.message for problem in design.problems())
    assert not any(
        "with the enemy" in p.message for p in describing.described(design, [4], "type", "marker").problems()
    )


def test_a_spreadsheet_describes_every_copy_of_a_name_and_confirms_only_what_it_gives(game, capsys):
    (sheet := game.with_name("list.csv")).write_text("Name,Side,Values\nU1.png,,4-4-6\nu3,Blue,\n")
    assert run(capsys, "import", "units", sheet, "--into", game, "-o", game)[0] == 0
    units = read_scenario(game).setup.units
    assert [unit.name for unit in units] == ["u1", "u1", "u2", "u3", "u4"]
    assert [unit.guessed for unit in units[:2]] == [("side", "type", "back", "steps")] * 2
    assert (units[3].side, units[3].values, units[3].guessed) == ("blue", "2-7", ("type", "values"))


def test_charts_come_as_pictures_and_as_tables(game):
    setup = read_scenario(game).setup
    assert [aid.title for aid in setup.player_aids] == ["Terrain", "Combat"]
    assert Path(setup.picture_files[setup.player_aids[0].picture]).read_bytes() == made.png("green", (300, 200))
    assert setup.player_aids[1].text == "Odds & ends\nDie\tOdds\t\n\t1-1\t2-1"
    assert '"Lost" (not in the module)' in setup.briefing


def test_a_drawing_keeps_the_parts_that_it_shares_and_tells_of_the_rest(tmp_path, capsys):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{}</svg>'.format
    files = {
        "images/a.svg": svg('<use href="parts.svg#both" fill="red"/><use href="../gone.svg#x"/>'),
        "images/parts.svg": svg('<rect id="s" width="20" height="20"/><g id="both"><use href="#s"/></g>'),
    }
    body = made.window("Main", made.board(more='width="99" height="99"')) + made.slot(made.piece("a", "a.svg"))
    _, data = run(
        capsys, "import", "vassal", made.write_module(tmp_path / "m.vmod", body, files), "-o", tmp_path / "a.toml"
    )
    (file,) = read_scenario(tmp_path / "a.toml").setup.picture_files.values()
    assert Image.open(file).convert("RGBA").getpixel((9, 9)) == (255, 0, 0, 255)
    assert any('outside the module: "a.svg"' in line for line in data["not_taken"])
