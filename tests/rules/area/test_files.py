"""Maps of areas: their geometry, their files and the commands that read them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from efsdesk.board import Area, AreaMap
from efsdesk.cli import main
from efsdesk.formats import bundled_scenarios, read_scenario, toml_text, write_scenario
from efsdesk.formats.scenarios import as_document, inspect_scenario
from tests.rules.area.helpers import document


def box(left, top, right, bottom):
    return (((left, top), (right, top), (right, bottom), (left, bottom)),)


WORLD = AreaMap(
    (
        Area("West", box(0, 0, 300, 400)),
        Area("Ocean", box(250, 0, 600, 400), sea=True),
        Area("Isle", box(400, 100, 450, 150)),
        Area("East", box(600, 0, 900, 400)),
        Area("Lake", box(700, 100, 750, 150), sea=True),
    ),
    frozenset({(0, 1), (0, 3), (0, 2)}),
    900,
    400,
    wraps=True,
)


def test_islands_lakes_and_coasts_lie_on_top():
    points = [(420, 120), (500, 120), (720, 120), (280, 10), (950, 10)]
    assert [WORLD.space_at(*point) for point in points] == [2, 1, 4, 0, None]
    assert WORLD.shapes.visible(1).area == 300 * 400 - 50 * 50


def test_outlines_propose_borders_also_across_the_seam():
    assert WORLD.shapes.touching() == {(0, 1), (1, 2), (1, 3), (3, 4), (0, 3)}
    assert WORLD.neighbours(1) == (0,)


def test_a_border_is_its_own_stretch_of_outline():
    assert min(x for x, _ in WORLD.edge(0, 1)) > 290
    assert max(x for x, _ in WORLD.edge(0, 3)) < 10
    assert {x for x, _ in WORLD.edge(0, 2)} == {300}


def test_a_scenario_reads_back_as_it_was_written(tmp_path):
    scenario = read_scenario(bundled_scenarios()["north-sea"])
    write_scenario(scenario, tmp_path / "copy.toml")
    again = read_scenario(tmp_path / "copy.toml")
    assert (again.board, again.setup) == (scenario.board, scenario.setup)


def problems_of(tmp_path, table):
    path = tmp_path / "game.toml"
    path.write_text(toml_text.dumps(table), encoding="utf-8")
    return [str(problem) for problem in inspect_scenario(path).problems]


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ("uk infantry Hom", 'no area "Hom" on this map; did you mean "Home"'),
        ("uk tank Home", 'no type "tank"'),
        ("uk battleship Home", "cannot be on land"),
        ("uk landing-craft Strait", "LCR-2"),
        ("uk mine Home>Rus", "MIN-2"),
        ("uk infantry Home>Hills", "only mines"),
        ("uk 3 infantry Strait, uk transport Strait", "AA-TRN-1"),
        ("uk 2 aa-gun Home", "AA-AAG-3"),
        ("uk fighter Strait", "AA-AIR-2"),
    ],
)
def test_a_faulty_unit_is_named_with_its_line(tmp_path, units, message):
    (problem,) = problems_of(tmp_path, document(units, phase="purchase"))
    assert message in problem
    assert "game.toml, line " in problem
    assert "units[1]" in problem


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"outline": ["0,0 5,5"]}, "three or more corners"),
        ({"outline": ["0,0 5,x 9,9 0,9"]}, "three or more corners"),
        ({"name": "hills"}, "already called"),
        ({"borders": ["Home"]}, "cannot border itself"),
        ({"sea": True}, "which nobody owns"),
    ],
)
def test_a_faulty_area_is_named(tmp_path, change, message):
    table = document()
    table["map"]["areas"][0] |= change
    assert message in problems_of(tmp_path, table)[0]


def test_names_are_read_in_any_case_and_a_units_power_can_be_left_out(tmp_path):
    table = document("ger armor Plain", "ger")
    table["units"][0] = {"id": "x", "side": "Axis", "type": "Armour", "area": "nippon"}
    assert problems_of(tmp_path, table) == []
    scenario = read_scenario(tmp_path / "game.toml")
    assert as_document(scenario)["units"][0]["area"] == "Nippon"
    assert scenario.rules.placing.picture(scenario).stacks[11][0].name == "Armor (Jap)"


def test_the_commands_answer_for_areas(tmp_path, capsys):
    path = str(tmp_path / "game.toml")
    Path(path).write_text(toml_text.dumps(document("su 2 infantry March, ger infantry East", "su")), encoding="utf-8")

    def ask(*words):
        assert main([words[0], path, *words[1:], "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert ask("check") == {"problems": [], "spaces": 17, "borders": 28, "units": 3}
    assert ask("moves", "u1")["hexes"] == {"East": 1, "Plain": 1, "Swiss": 1}
    assert ask("moves", "u1", "--to", "rus")["rules"] == ["AA-MOV-3"]
    assert ask("odds", "--attackers", "u1", "--target", "East")["chances"]["Attacker wins"] == 157 / 232
    assert ask("autoplay", "--seed", "1", "--players", "passive,passive")["winner"] == "allies"


def test_playing_does_not_load_shapely():
    code = "import sys; from efsdesk.cli import main; main(['check', 'north-sea']); sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_the_manuals_example_is_sound(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "area-game.md").read_text(encoding="utf-8")
    (tmp_path / "strait.toml").write_text(manual.split("```toml")[1].split("```")[0], encoding="utf-8")
    assert inspect_scenario(tmp_path / "strait.toml").problems == ()


def test_a_bare_map_is_sound_but_units_need_powers(tmp_path):
    bare = {key: document()[key] for key in ("rules", "map")}
    assert problems_of(tmp_path, bare) == []
    assert main(["autoplay", str(tmp_path / "game.toml"), "--seed", "1"]) == 0
    units = [{"id": "x", "side": "axis", "type": "armor", "area": "Reich"}]
    assert "add a [[powers]] table" in problems_of(tmp_path, bare | {"units": units})[0]
