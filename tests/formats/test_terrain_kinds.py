"""A scenario's and a map's own kinds of terrain, in files."""

import pytest

from efsdesk.editing import files, journal
from efsdesk.editing.design import Design
from efsdesk.editing.translation import for_other_rules
from efsdesk.engine.charts.own import shown_charts
from efsdesk.engine.game import Game
from efsdesk.engine.map_words import charts_to_show, words_of
from efsdesk.formats import read_scenario
from efsdesk.formats.saves import read_save, write_save
from efsdesk.formats.scenarios import as_document, inspect_scenario, write_scenario
from efsdesk.rules import ruleset

DESERT = '[terrain.desert]\nlike = "clear"\ncost = 2\ndrm = 1\ncolour = "#e3d3a1"\n'
MAP = '[map]\ncolumns = 4\nrows = 3\nterrain.desert = ["0201"]\n'
LINK = '[map]\nfile = "own.map.toml"\n'


@pytest.fixture
def file(tmp_path):
    def write(text, name="test.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("head", ["", "format = 1\n", "format = 2\n", 'rules = "europa"\n'])
def test_kinds_last_through_files_saves_and_drafts(file, tmp_path, head):
    scenario = read_scenario(file(head + DESERT + MAP))
    write_scenario(scenario, tmp_path / "again.toml")
    write_save(Game.start(scenario, 0), tmp_path / "game.json")
    assert "format = 2" in (tmp_path / "again.toml").read_text() and DESERT in (tmp_path / "again.toml").read_text()
    assert read_scenario(tmp_path / "again.toml").board == read_save(tmp_path / "game.json").scenario.board
    assert read_save(tmp_path / "game.json").scenario.board == scenario.board
    design = Design(scenario.rules, scenario.board, scenario.setup)
    assert journal.replay(journal.first_line(design)).design == design


def test_a_file_without_kinds_stays_in_format_1(file):
    assert as_document(read_scenario(file("format = 2\n[map]\ncolumns = 4\nrows = 3\n")))["format"] == 1


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ("drm = 1", "line 1, terrain.desert", "has no cost"),
        ("cost = { dry = 1, mud = 2 }", "line 1, terrain.desert", "no cost in frost, snow"),
        ("cost = 0", "line 2, terrain.desert.cost", "at least 0.5"),
        ("cost = 1.3", "line 2, terrain.desert.cost", "in halves"),
        ("cost = -1", "line 2, terrain.desert.cost", "in halves"),
        ("cost = { any = 1, mudd = 2 }", "terrain.desert.cost.mudd", 'did you mean "mud"'),
        ('like = "claer"', "line 2, terrain.desert.like", 'did you mean "clear"'),
        ('like = "desert"', "line 2, terrain.desert.like", "like itself"),
        ('cost = 1\nqualities = ["block-zoc"]', "line 3, terrain.desert.qualities[1]", 'did you mean "blocks-zoc"'),
        ('cost = 1\ncolour = "sandy"', "line 3, terrain.desert.colour", "a colour such as"),
    ],
)
def test_a_fault_gets_one_error_with_its_place(file, keys, place, cause):
    found = inspect_scenario(file(f"[terrain.desert]\n{keys}\n{MAP}"))
    (error,) = [str(problem) for problem in found.problems if problem.severity == "error"]
    assert "test.toml" in error and place in error and cause in error
    assert found.scenario.board.terrain["desert"]


def test_a_scenario_changes_the_kinds_of_its_map_and_writes_only_its_own(file):
    file(DESERT + MAP, "own.map.toml")
    scenario = read_scenario(file("[terrain.desert]\ncost = { mud = 4 }\n" + LINK))
    desert = Game.start(scenario, 0).seen.terrain.kinds.terrain["desert"]
    assert (desert.cost_in("dry").halves, desert.cost_in("mud").halves, desert.drm_in("dry")) == (4, 8, 1)
    assert as_document(scenario, "own.map.toml")["terrain"] == {"desert": {"cost": {"mud": 4}}}


def test_a_fault_in_the_maps_kinds_names_the_map(file):
    file("[terrain.desert]\ndrm = 1\n" + MAP, "own.map.toml")
    (error,) = inspect_scenario(file(LINK)).problems
    assert error.file.endswith("own.map.toml") and error.line == 1


def test_the_editor_keeps_a_kind_with_no_cost_and_lists_it(file):
    source = files.open_source(file("[terrain.desert]  # to do\ndrm = 1\n" + MAP))
    assert source.design.problems()[0].place == ("terrain", "desert")
    assert files.rewrite(source.design, source.path, None, source).source.text == source.text


@pytest.mark.parametrize("rules", ["efs", "europa"])
def test_the_palettes_groups_and_the_charts_have_the_new_kind(file, rules):
    scenario = read_scenario(file(f'rules = "{rules}"\n' + DESERT + MAP))
    assert any({"desert", "swamp"} <= group for group in words_of(scenario).exclusive)
    charts = shown_charts(scenario.rules, charts_to_show(scenario))
    assert [chart.title[:7] for chart in charts if any(row[0] == "Desert" for row in chart.rows)] == ["Terrain"] * 2


def test_under_other_rules_a_kind_is_like_the_nearest(file):
    scenario = read_scenario(file(DESERT.replace("clear", "hill") + MAP))
    board = for_other_rules(scenario.board, scenario.rules, ruleset("europa"))
    assert board.kinds == {"terrain": {"desert": {"like": "rough", "cost": 2, "colour": "#e3d3a1"}}}
