"""One fault in a file neither hides the others nor brings false ones after it."""

import pytest

from efsdesk.formats import read_scenario, resolve, toml_text
from efsdesk.formats.scenarios import as_document, inspect_scenario


def unit(id, hex, side="axis", **more):
    return {"id": id, "side": side, "type": "infantry", "size": "division", "values": "3-4-4", "hex": hex} | more


@pytest.fixture
def check(tmp_path):
    def problems(document):
        path = tmp_path / "test.toml"
        path.write_text(toml_text.dumps(document), "utf-8")
        return inspect_scenario(path).problems

    return problems


def scenario(*units, **keys):
    return {
        "map": {"columns": 4, "rows": 4, "terrain": {"sea": ["0404"]}},
        "supply": {"axis": ["0101"]},
        "victory": {"places": [{"hex": "0303"}]},
        "units": list(units),
    } | keys


def places(problems):
    return {problem.place for problem in problems}


@pytest.mark.parametrize("rules", ["efs", "europa"])
def test_every_fault_is_found_at_its_own_place(check, rules):
    units = unit("twin", "0101", type="dragon"), unit("twin", "0102"), unit("twin", "0404"), unit("b", "0909")
    found = check(scenario(*units, unit("c", "0103", enters=["0101"]), rules=rules))
    faults = [(0, "type"), (1, "id"), (2, "id"), (2, "hex"), (3, "hex"), (4, "enters")]
    assert places(found) == {("units", *fault) for fault in faults}
    assert {problem.unit for problem in found if problem.place[1] == 2} == {"twin"}


def test_an_area_game_is_judged_past_its_faulty_units(check):
    document = as_document(read_scenario(resolve("north-sea")))
    units = document["units"]
    factory = next(unit for unit in units if unit["type"] == "factory")
    units[:0] = [{"id": "odd", "side": "axis", "type": "dragon", "power": "atlantis"}, factory]
    twin = units.index(factory, 2)
    faults = [(0, "type"), (0, "power"), (twin, "id"), (1, "area"), (twin, "area")]
    assert places(check(document)) == {("units", *fault) for fault in faults}


def test_units_are_read_even_if_the_map_cannot_be(check):
    found = check(scenario(unit("a", "0101", size="horde"), unit("a", "0101"), map={"columns": 4}))
    assert places(found) == {("map",), ("units", 0, "size"), ("units", 1, "id")}


@pytest.mark.parametrize(
    ("written", "keys", "place"),
    [
        ({"traits": ["garison"], "release": 2}, {}, ("units", 0, "traits", 0)),
        ({"values": [3, 4, 4]}, {}, ("units", 0, "values")),
        ({}, {"victory": {"places": [{"hex": "0909"}]}}, ("victory", "places", 0, "hex")),
        ({}, {"supply": {"axis": ["0909"]}}, ("supply", "axis", 0)),
        ({}, {"turns": "twelve", "start": {"turn": 10}}, ("turns",)),
    ],
)
def test_what_only_follows_from_an_unread_value_is_not_reported(check, written, keys, place):
    assert places(check(scenario(unit("a", "0101", **written), **keys))) == {place}


@pytest.mark.parametrize("key", ["near", "hex", "side", "type", "size", "name", "arrives"])
@pytest.mark.parametrize(("value", "words"), [(["0101", "0102"], "not a list"), ({"hex": "0101"}, "not a table")])
def test_a_list_or_table_where_one_value_belongs_is_called_that(check, key, value, words):
    (problem,) = check(scenario(unit("a", "0101") | {key: value}))
    assert problem.place == ("units", 0, key) and problem.message.endswith(words)
