"""Adding, renaming and deleting a design's own things leaves a design that its file holds whole."""

import pytest
from PIL import Image

from efsdesk.editing import files, roster
from efsdesk.editing.design import EditError
from efsdesk.editing.outline import outline_of
from efsdesk.editing.own import pictures
from efsdesk.editing.own.counters import NATIONS, SYMBOLS, UNIT_TYPES
from efsdesk.editing.own.kinds import KindCatalogue
from efsdesk.editing.translation import for_map_file
from efsdesk.engine.own_things import nation_of, type_of
from tests.editing.helpers import opened

TERRAIN = KindCatalogue("terrain")
CATALOGUES = [TERRAIN, KindCatalogue("hexsides"), KindCatalogue("routes"), NATIONS, UNIT_TYPES, SYMBOLS]
MAP = """
[terrain.desert]
like = "hill"
cost = 2
[terrain.dunes]
like = "desert"
drm = 1
[map]
columns = 4
rows = 3
terrain.desert = ["0201"]
"""
UNITS = """
[nations.spanish]
like = "italian"
[symbols.skis]
text = "SK"
[unit-types.ski]
like = "infantry"
symbol = "skis"
values = "2-2-6"
[[units]]
id = "a"
name = "1st Ski"
side = "axis"
type = "ski"
nationality = "spanish"
hex = "0101"
[[units]]
id = "b"
side = "axis"
type = "ski"
values = "3-3-6"
back = "1-1-6"
hex = "0102"
"""


@pytest.fixture
def design(tmp_path):
    return opened(tmp_path, MAP + UNITS).design


def assert_saves_whole(design, tmp_path, link=None):
    path = tmp_path / "saved.toml"
    path.write_text(files.rewrite(design, path, link).source.text, "utf-8")
    again = files.open_source(path)
    assert not again.faults
    assert (again.design.board, again.design.setup) == (design.board, design.setup)
    assert not [problem for problem in design.problems() if problem.severity == "error"]


@pytest.mark.parametrize("rules", ["efs", "europa", "classic"])
def test_every_sort_can_be_added_in_every_hex_game(rules, tmp_path):
    design = opened(tmp_path, f'rules = "{rules}"\n[map]\ncolumns = 3\nrows = 3\n').design
    for catalogue in CATALOGUES:
        design, name = catalogue.add(design, next(iter(catalogue.known(design))))
        design, name = catalogue.rename(design, name, "Großes Ding_1")
        assert name == "grosses-ding-1"
        assert all(catalogue.lines(design, each) for each in catalogue.titles(design))
    made = list(UNIT_TYPES.ready_made(design))
    assert [unit.side for unit in made] == list(design.words.sides)
    design = roster.place(roster.add(design, NATIONS.given(design, made[0], name)), [0], 0)
    assert (type_of(design.units[0]), nation_of(design.units[0])) == (name, name)
    assert_saves_whole(design, tmp_path)


def test_a_renamed_kind_keeps_its_hexes_and_those_like_it(design, tmp_path):
    design, name = TERRAIN.rename(design, "desert", "Salt flat")
    assert design.board.terrain_at(design.grid.find("0201")) == {name}
    assert design.board.kinds["terrain"]["dunes"]["like"] == name
    assert_saves_whole(design, tmp_path)


def test_a_deleted_kind_leaves_its_figures_to_those_like_it(design, tmp_path):
    before = [(line.key, line.value or line.usual) for line in TERRAIN.lines(design, "dunes") if line.key != "like"]
    design = TERRAIN.without(design, "desert")
    assert not design.board.terrain
    assert [
        (line.key, line.value or line.usual) for line in TERRAIN.lines(design, "dunes") if line.key != "like"
    ] == before
    assert_saves_whole(design, tmp_path)


def test_a_form_reads_figures_as_a_file_does(design):
    for key, text in {"cost.mud": "2,5", "drm": "mud: 2; any: -1", "qualities": ("wooded",)}.items():
        design = TERRAIN.changed(design, "desert", key, text)
    table = design.board.kinds["terrain"]["desert"]
    assert (table["cost"], table["drm"]) == ({"any": 2, "mud": 2.5}, {"mud": 2, "any": -1})
    assert table["qualities"]["wooded"]


@pytest.mark.parametrize(
    ("catalogue", "name", "key", "text"),
    [
        (TERRAIN, "desert", "cost.any", "lots"),
        (TERRAIN, "desert", "like", "dunes"),
        (TERRAIN, "clear", "cost.any", "0"),
        (NATIONS, "spanish", "colour", "red"),
        (UNIT_TYPES, "ski", "values", "2-"),
        (SYMBOLS, "skis", "picture", "nowhere.png"),
    ],
)
def test_a_faulty_value_is_refused(design, catalogue, name, key, text):
    with pytest.raises(EditError):
        catalogue.changed(design, name, key, text)


@pytest.mark.parametrize("title", ["Woods", "DUNES", "?", "x" * 41])
def test_a_name_that_is_taken_or_impossible_is_refused(design, title):
    with pytest.raises(EditError):
        TERRAIN.rename(design, "desert", title)


def test_edits_to_a_map_files_kinds_can_go_back_to_that_file(tmp_path):
    shared = opened(tmp_path, MAP, "m.map.toml").design
    design = opened(tmp_path, 'map.file = "m.map.toml"\n[terrain.woods]\ncost = 3\n' + UNITS).design
    design = TERRAIN.changed(TERRAIN.rename(design, "desert", "Erg")[0], "woods", "cost.any", "4")
    shared = shared.with_board(for_map_file(design.board, design.rules, shared.board))
    assert list(shared.board.kinds["terrain"]) == ["erg", "dunes"]
    (tmp_path / "m.map.toml").write_text(files.rewrite(shared, tmp_path / "m.map.toml").source.text)
    assert_saves_whole(design, tmp_path, "m.map.toml")


def test_units_follow_their_type_but_for_their_own_values(design, tmp_path):
    design = UNIT_TYPES.changed(design, "ski", "values", "4-4-6")
    design = UNIT_TYPES.changed(UNIT_TYPES.changed(design, "ski", "like", "cavalry"), "ski", "traits", ("no-zoc",))
    assert [(u.type, u.values, u.traits) for u in design.units] == [
        ("cavalry", "4-4-6", ("no-zoc",)),
        ("cavalry", "3-3-6", ("no-zoc",)),
    ]
    assert_saves_whole(design, tmp_path)


def test_renaming_and_deleting_follow_into_units_and_types(design, tmp_path):
    sorts = {NATIONS: "spanish", UNIT_TYPES: "ski", SYMBOLS: "skis"}
    for catalogue, name in sorts.items():
        design, _ = catalogue.rename(design, name, "Blue")
    unit = design.units[0]
    assert (type_of(unit), nation_of(unit), roster.printed(design, unit)[0].art.text) == ("blue", "blue", "SK")
    assert_saves_whole(design, tmp_path)
    for catalogue in reversed(sorts):
        design = catalogue.without(design, "blue")
        assert_saves_whole(design, tmp_path)
    unit = design.units[0]
    assert (type_of(unit), nation_of(unit), unit.values) == ("infantry", "italian", "2-2-6")


@pytest.mark.parametrize(("key", "value"), [("type", "cavalry"), ("nationality", "romanian")])
def test_a_known_type_or_nation_takes_the_place_of_an_own_one(design, key, value, tmp_path):
    outline = outline_of(design.rules)
    design = roster.set_cells(design, outline.units, [0], outline.unit[key], value)
    assert value in (type_of(design.units[0]), nation_of(design.units[0]))
    assert_saves_whole(design, tmp_path)


def test_a_folder_of_pictures_goes_to_the_units_that_it_names(design, tmp_path):
    for name in ("1st ski.png", "B_back.PNG", "stranger.png"):
        Image.new("RGB", (4, 4)).save(tmp_path / name)
    (tmp_path / "b.png").write_text("damaged")
    found = pictures.with_folder(design, tmp_path)
    assert [unit.pictures for unit in found.design.units] == [("1st ski.png",), ("", "B_back.PNG")]
    assert [line.partition(":")[0] for line in found.left_out] == ["b.png", "stranger.png"]
    assert_saves_whole(found.design, tmp_path)
