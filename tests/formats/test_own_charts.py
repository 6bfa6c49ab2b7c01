import copy
import json

import pytest

from efsdesk.cli import main
from efsdesk.editing.files import open_source, rewrite
from efsdesk.engine import overrides
from efsdesk.engine.charts.own import shown_charts, with_table
from efsdesk.formats import open_file, read_save, write_save
from efsdesk.formats.chart_files import ChartSet, described
from efsdesk.formats.scenarios import inspect_scenario
from efsdesk.rules import RULESET_NAMES, ruleset
from tests.editing.unit_lists.helpers import CRT, FIGHT

EFS = ruleset("efs")
FORMS = {f"{r.name}-{f.key}": (r, f) for r in map(ruleset, RULESET_NAMES) for f in r.chart_forms(r.house_charts())}
INLINE = f"{FIGHT}\n[charts]\ncombat = {json.dumps(CRT)}\n"


def house_table(key):
    return [list(row) for row in FORMS[f"efs-{key}"][1].table(EFS.house_charts())]


def read(key, table, rules=EFS):
    data, faults = with_table(rules, rules.house_charts(), key, tuple(map(tuple, table)))
    return data, [described(fault, table) for fault in faults]


def chances(path, capsys):
    assert main(["odds", str(path), "--attackers", "a", "--target", "0102", "--json"]) == 0
    return json.loads(capsys.readouterr().out)["chances"]


@pytest.mark.parametrize("name", FORMS)
def test_each_chart_reads_back_as_shown_and_is_then_the_owners(name):
    rules, form = FORMS[name]
    house, before = rules.house_charts(), copy.deepcopy(rules.house_charts())
    data, faults = read(form.key, form.table(house), rules)
    assert not faults and rules.charts(data) == rules.charts(house) and house == before
    assert [(c.title, c.house) for c in shown_charts(rules, data) if c.own] == [(form.title, False)]
    assert form.clause in {clause.id for clause in rules.clauses()}


@pytest.mark.parametrize("name", FORMS)
def test_each_cell_is_checked(name):
    rules, form = FORMS[name]
    columns, *rows = form.table(rules.house_charts())
    table = (columns, *((row[0], *["?!"] * (len(row) - 1)) for row in rows))
    data, faults = with_table(rules, rules.house_charts(), form.key, table)
    assert data is rules.house_charts() and len({fault[1:] for fault in faults}) == len(rows) * (len(columns) - 1)


def test_a_combat_table_has_its_owners_shape_and_spelling():
    combat = read("combat", CRT)[0]["combat"]
    assert combat["columns"] == ["1-2", "1-1", "3-1"]
    assert combat["rows"] == [["-/R", "1*/1R", "-/e"], ["R*/-", "-/-", "-/2R"]]
    table = [["", "1:01", "1.5:1"], ["0", "ae", "DR"], ["1", "EX", "DE"]]
    combat = read("combat", table, ruleset("europa"))[0]["combat"]
    assert (combat["columns"], combat["lowest-roll"], combat["rows"][0]) == (["1:1", "3:2"], 0, ["AE", "DR"])


def test_rows_and_columns_are_found_by_their_labels():
    head, *rows = house_table("terrain")
    rows[0][1:3] = "1½", "2,5M"
    data, _ = read("terrain", [[row[0].upper(), *row[:0:-1]] for row in (head, *rows[::-1])])
    assert data["movement"] == EFS.house_charts()["movement"] | {"clear": ["1.5", "2.5 m", "1", "2"]}


def test_an_aircraft_can_be_added():
    models = read("aircraft", [house_table("aircraft")[0], ["Fw 190", "5", "1", "0"]])[0]["air"]["models"]
    assert (models["Fw 190"], models["Bf 109"]) == ("5-1-0", "4-0-1")


@pytest.mark.parametrize(
    ("key", "row", "column", "text", "cause"),
    [
        ("combat", 0, 1, "4-Jan", 'heading 2: "4-Jan" is a date'),
        ("combat", 0, 2, "1-5", "not more than the 1-4"),
        ("combat", 3, 0, "7", "row 4: expected 2"),
        ("combat", 2, 3, "", "row 1, column 1-2: it is empty"),
        ("terrain", 1, 1, "0", "row Clear, column Dry: expected MPs from 0.5"),
        ("terrain", 1, 1, "one hex", "expected MPs"),
        ("terrain", 2, 0, "Clear", "given twice"),
        ("terrain", 2, 0, "Jungle", "no row for: Hill"),
        ("overrun", 3, 1, "2", "less than the 4"),
    ],
)
def test_a_fault_names_its_cell_and_cause(key, row, column, text, cause):
    table = house_table(key)
    table[row][column] = text
    assert cause in "\n".join(read(key, table)[1])


def test_a_scenario_plays_by_its_charts_and_its_save_needs_no_other_file(tmp_path, capsys):
    (charts := tmp_path / "mine.charts.toml").write_text(ChartSet(EFS, "Mine", {"combat": CRT}).text(), "utf-8")
    (linked := tmp_path / "linked.toml").write_text('charts = "mine.charts.toml"\n' + FIGHT)
    (inline := tmp_path / "inline.toml").write_text(INLINE)
    assert chances(linked, capsys) == chances(inline, capsys) == {"-/2R": 1}
    write_save(open_file(linked).game(), save := tmp_path / "game.efsgame")
    charts.unlink()
    assert chances(save, capsys) == {"-/2R": 1}
    assert "mine.charts.toml" in str(inspect_scenario(linked).problems[0])
    main(["rules", "CBT", "--charts", str(save)])
    said = capsys.readouterr().out
    assert "Combat Results Table (your own chart)" in said and "Combat modifiers (house values" in said


def test_the_editor_keeps_a_scenarios_charts(tmp_path):
    (tmp_path / "mine.charts.toml").write_text(ChartSet(EFS, "Mine", {"combat": CRT}).text(), "utf-8")
    (path := tmp_path / "linked.toml").write_text('charts = "mine.charts.toml"\n' + FIGHT)
    source = open_source(path)
    design = source.design.with_units(source.design.units[:1])
    assert 'charts = "mine.charts.toml"' in rewrite(design, path, source=source).source.text
    (tmp_path / "away").mkdir()
    (moved := tmp_path / "away" / "copy.toml").write_text(rewrite(design, moved, source=source).source.text, "utf-8")
    assert open_source(moved).design.setup.charts == {"combat": CRT}


def test_a_game_under_way_can_change_its_charts(tmp_path):
    (path := tmp_path / "fight.toml").write_text(FIGHT)
    game = open_file(path).game()
    write_save(game, save := tmp_path / "game.efsgame")
    game.use_charts({"combat": CRT})
    write_save(game, save := tmp_path / "changed.efsgame")
    assert game.seen.charts.combat.columns == read_save(save).seen.charts.combat.columns == ("1-2", "1-1", "3-1")


def test_a_change_of_charts_is_logged_for_good(tmp_path):
    (path := tmp_path / "fight.toml").write_text(FIGHT)
    game = open_file(path).game()
    game.act(overrides.FreePlay(True))
    for tables in ({"combat": CRT}, {"combat": CRT}, {}):
        game.use_charts(tables)
    game.undo()
    game.act(overrides.FreePlay(True))
    write_save(game, save := tmp_path / "game.efsgame")
    assert [line.text for line in read_save(save).log() if "Charts" in line.text] == [
        "Charts changed: Combat Results Table (your own)",
        "Charts changed: Combat Results Table (house values)",
    ]


@pytest.mark.parametrize("rules", [EFS, ruleset("europa")], ids=lambda rules: rules.name)
def test_every_value_of_the_house_charts_can_be_edited(rules):
    def leaves(value, path=()):
        if not isinstance(value, dict | list):
            return [path]
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return [leaf for key, item in items for leaf in leaves(item, (*path, key))]

    house = rules.house_charts()
    cells = {slot.path for form in rules.chart_forms(house) for slots in form.rows.values() for slot in slots}
    headings = {("combat", "columns"), ("combat", "lowest-roll"), ("overrun", "lowest-odds")}
    assert [p for p in leaves(dict(house)) if (cells | headings).isdisjoint(p[:n] for n in range(len(p) + 1))] == []


def test_check_gives_the_line_of_a_bad_cell(tmp_path):
    (path := tmp_path / "bad.toml").write_text(INLINE.replace("-/2R", "DR"))
    (problem,) = [found for found in inspect_scenario(path).problems if found.severity == "error"]
    assert problem.line == INLINE.count("\n") and "row 1+, column 3:1: expected attacker/defender" in problem.message
