"""Scenario files as people type and save them."""

import dataclasses
import random

import pytest

from efsdesk.engine.game import Game
from efsdesk.formats import FileError, bundled_scenarios, read_scenario, write_scenario
from efsdesk.formats.preserving import patched
from efsdesk.formats.scenarios import as_document, inspect_scenario

CLEAN = """format = 1
title = "Crossing"
rules = "efs"

[map]
columns = 6
rows = 4
terrain.woods = ["0203"]
terrain.major-city = [
  "0101",
  "0604",
]
hexsides.river = ["0201/0301"]
routes.rail = [["0101", "0201"]]

[start]
phase = "axis-movement"
strongpoints.soviet = ["0402"]

[supply]
axis = ["0101"]
soviet = ["0604"]

[victory]
threshold = 1

[[units]]
id = "inf"
side = "axis"
type = "infantry"
size = "division"
values = "8-9-5"
hex = "0101"

[[units]]
id = "rifle"
side = "soviet"
type = "infantry"
values = "3-4-4"
hex = "0402"
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", name="game.toml"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def meaning(path):
    scenario = read_scenario(path)
    return scenario.board, scenario.setup


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ('hex = "0402"', 'hex = "0702"', 40, 'units[2].hex: there is no hex "0702" on this map, which runs from 0101'),
        ('  "0604",', '  "604",', 11, 'did you mean "0604"?'),
        ("terrain.woods", "terrain.wods", 8, 'unknown terrain "wods"; did you mean "woods"?'),
        ('id = "rifle"', 'id = "inf"', 36, 'duplicate id "inf"'),
        ("format = 1", "format = 3", 1, "update efsdesk"),
        ('"efs"', '"esf"', 3, 'did you mean "efs"?'),
        ('side = "soviet"', 'side = "sovet"', 37, 'did you mean "soviet"?'),
        ('"axis-movement"', '"axis-move"', 17, 'did you mean "axis-movement"?'),
        ("0201/0301", "0201/0401", 13, "0201 and 0401 are not next to each other"),
        ('["0101", "0201"]', '["0101", "0301"]', 14, "not next to each other"),
        ('"8-9-5"', '"8-9"', 32, "not attack-defense-MA"),
        ('"8-9-5"', "1941-04-05", 32, "expected text in quotes"),
        ('side = "axis"\n', "", 27, '"side" is missing'),
        ("rows = 4", "rows = 0", 7, "from 1 to 9999"),
        ('"Crossing"', "“Crossing”", 2, "straight quotes"),
        ('hex = "0402"\n', 'hex = "04', 40, "cut short"),
        ("columns = 6\nrows = 4", "columns = 9000\nrows = 9000", 6, "over the limit"),
    ],
)
def test_a_fault_gets_one_message_with_its_place(saved, old, new, line, said):
    path = saved(CLEAN.replace(old, new))
    (problem,) = inspect_scenario(path).problems
    assert (problem.severity, problem.file, problem.line) == ("error", str(path), line)
    assert said in str(problem)
    with pytest.raises(FileError, match=f"game.toml, line {line}"):
        read_scenario(path)


def test_a_misspelt_key_is_a_warning_with_a_suggestion(saved):
    path = saved(CLEAN.replace('size = "division"', 'siez = "division"'))
    (problem,) = inspect_scenario(path).problems
    assert (problem.severity, problem.line) == ("warning", 31)
    assert 'did you mean "size"?' in problem.message
    assert read_scenario(path).setup.units[0].size is None


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN.replace("\n", "\r\n"), "utf-8"),
        ("\n\n# My scenario\n" + CLEAN.replace("\n", "  \n"), "utf-8"),
        (CLEAN.replace('"axis"', '"Axis"').replace("[map]", "[Map]").replace("major-city", "Major_City"), "utf-8"),
        (CLEAN.replace("axis-movement", "Axis Movement").replace("rows = 4", 'ROWS = "4"'), "utf-8"),
        (CLEAN.replace("0201/0301", "0301 - 0201").replace('hex = "0402"', "hex = 402"), "utf-8"),
        (CLEAN.replace('["0203"]', '"0203"').replace('[["0101", "0201"]]', '["0201", "0101"]'), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, text, encoding):
    assert meaning(saved(text, encoding)) == meaning(saved(CLEAN, name="clean.toml"))


def test_no_break_spaces_are_named_between_keys_and_kept_in_text(saved):
    with pytest.raises(FileError, match=r"line 1: .*no-break spaces"):
        read_scenario(saved(CLEAN.replace(" = ", "\xa0=\xa0")))
    assert "A\xa0B" in read_scenario(saved(CLEAN.replace("Crossing", "A\xa0B"))).setup.title


def test_a_file_in_a_legacy_encoding_is_named_not_misread(saved):
    with pytest.raises(FileError, match=r"line 2: this is not UTF-8"):
        read_scenario(saved(CLEAN.replace("Crossing", "Орша"), "cp1251"))


def test_a_fault_in_a_linked_map_names_the_map_file(saved):
    head, rest = CLEAN.split("[map]\n")
    board, rest = rest.split("[start]")
    scenario = saved(f'{head}[map]\nfile = "land.map.toml"\n[start]{rest}')
    with pytest.raises(FileError, match=r'game\.toml, line 6, map\.file: the map file "land.map.toml" was not found'):
        read_scenario(scenario)
    saved(f"[map]\n{board}", name="land.map.toml")
    assert meaning(scenario) == meaning(saved(CLEAN, name="clean.toml"))
    saved(f"[map]\n{board.replace('0203', '0209')}", name="land.map.toml")
    with pytest.raises(FileError, match=r"land\.map\.toml, line 4"):
        read_scenario(scenario)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_writing_keeps_the_meaning_and_is_stable(name, tmp_path):
    path, again = tmp_path / "once.toml", tmp_path / "twice.toml"
    write_scenario(read_scenario(bundled_scenarios()[name]), path)
    write_scenario(read_scenario(path), again)
    assert meaning(path) == meaning(bundled_scenarios()[name])
    assert path.read_bytes() == again.read_bytes()


@pytest.mark.parametrize("text", ["<b>&\"'\\", "Игры 東 é", 'two\nlines"""\\', "\nfirst\tx\x01", "a, b = [c]#"])
def test_any_text_survives_writing(saved, tmp_path, text):
    scenario = read_scenario(saved(CLEAN))
    setup = type(scenario.setup)(title=text, briefing=text)
    write_scenario(dataclasses.replace(scenario, setup=setup), tmp_path / "out.toml")
    assert read_scenario(tmp_path / "out.toml").setup == setup


def test_a_mutated_file_loads_or_gets_a_clear_error(saved):
    chance, loaded = random.Random(1), 0
    junk = ['""', "0", "-1", "1e99", "nan", "[]", "{}", "[[1]]", "true", '"0101"', '["0101"]', "1941-07-10", '"?"']
    for _ in range(400):
        lines = CLEAN.split("\n")
        n = chance.randrange(len(lines))
        key = lines[n].partition("=")[0]
        lines[n] = chance.choice(["", f"{key}= {chance.choice(junk)}", f"{key}= {chance.choice(junk)}", lines[n][:-2]])
        path = saved("\n".join(lines))
        try:
            scenario = read_scenario(path)
        except FileError as error:
            assert str(path) in str(error)
        else:
            if Game.start(scenario, 0).prompt():
                loaded += 1
    assert 40 < loaded < 360


def inspected(tmp_path, text):
    (tmp_path / "typed.toml").write_text(text, encoding="utf-8")
    return inspect_scenario(tmp_path / "typed.toml", judge=False)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("hex = 0101", "go in quotes"),
        ("values = 8-9-5  # full strength", "go in quotes"),
        ("side = axis", "go in quotes"),
        ('file = "maps\\kiev.map.toml"', "use / in a path"),
        ("format = 1", "given twice"),
        ("rows: 4", "equals sign"),
        ("km-per-hex = 8,5", "decimal point"),
        ('woods = ["0203" "0204"]', "a comma"),
        ('title = "Crossing', "closing quote"),
        ("```toml", "backticks"),
    ],
)
def test_a_common_slip_in_typing_gets_advice(tmp_path, line, advice):
    (problem,) = inspected(tmp_path, f"format = 1\n{line}\n[map]\n").problems
    assert problem.line == 2 and advice in problem.message


@pytest.mark.parametrize(
    "date",
    [
        "1941-07-10",
        "1941-07-10T00:00:00",
        '"1941/7/10"',
        '"10 Jul 1941"',
        '"July 10, 1941"',
        '"19410710"',
        "'1941/07/10'",
        "'10th July,1941'",
    ],
)
def test_a_date_that_can_mean_only_one_day_is_read(tmp_path, date):
    assert str(inspected(tmp_path, f"date = {date}\n{CLEAN}").playable().setup.date) == "1941-07-10"


@pytest.mark.parametrize(
    "date", ["10/07/1941", "10.07.1941", "31 June 1941", "10 Jux 1941", "1941-7", "10 July 41", "10 July"]
)
def test_any_other_date_is_refused(tmp_path, date):
    (problem,) = inspected(tmp_path, f'date = "{date}"\n{CLEAN}').problems
    assert "a date such as 1941-07-10" in problem.message


def test_a_table_in_braces_can_span_lines_and_still_be_checked_and_rewritten(tmp_path):
    text = '[map]\ncolumns = 2\nrows = 1\nnames = [{\n  text = "A",  # the capital\n  hex = "0101",\n}]\n'
    assert [problem.line for problem in inspected(tmp_path, text.replace("0101", "0909")).problems] == [6]
    old = as_document(inspected(tmp_path, text).playable())
    new = old | {"map": old["map"] | {"names": [*old["map"]["names"], {"text": "B", "hex": "0201"}]}}
    again = patched(text, old, new)
    assert "# the capital" in again
    assert as_document(inspected(tmp_path, again).playable()) == new
