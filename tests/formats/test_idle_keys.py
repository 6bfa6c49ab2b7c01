"""The checker warns of keys and traits that have no effect on their unit, and of nothing that has one."""

from pathlib import Path

import pytest

from efsdesk.formats import read_scenario, resolve
from efsdesk.formats.records import as_table
from efsdesk.formats.scenarios import as_document, from_document
from tests.rules.efs.table import Table, soviet

RIFLE = {"id": "u", "side": "soviet", "type": "infantry", "size": "division", "values": "3-4-4", "hex": "0101"}
BATTERY = {"type": "coastal-artillery", "values": "3-2-0"}


def keys_at_fault(document):
    found = from_document(document, Path("test.toml"))
    assert not found.problems
    return [problem.place[-1] for problem in found.scenario.rules.problems(found.scenario)]


def of_unit(written, rules="efs", **keys):
    unit = {key: value for key, value in (RIFLE | written).items() if value is not None}
    document = {"rules": rules, "map": {"columns": 3, "rows": 3}, "units": [unit], "supply": {unit["side"]: ["0101"]}}
    return keys_at_fault(document | {"victory": {"places": [{"hex": "0303"}]}} | keys)


@pytest.mark.parametrize(
    ("written", "key", "cure"),
    [
        ({"release": 3}, "release", {"traits": ["garrison"]}),
        (BATTERY, "traits", {"traits": ["firing"]}),
        ({"home": "0101"}, "home", {"traits": ["militia"]}),
        ({"command": 2}, "command", {"type": "hq"}),
        ({"recovery": 2}, "recovery", {"type": "hq"}),
        ({"range": 3}, "range", {"type": "artillery"}),
        ({"model": "Il-2"}, "model", {"type": "bomber", "hex": None}),
        ({"nationality": "finnish"}, "nationality", {"side": "axis"}),
        ({"facing": "0102"}, "facing", {"facing": None}),
        ({"within": 2}, "within", {"hex": None, "near": "0101"}),
        ({"enters": ["0101"]}, "enters", {"hex": None, "arrives": 2}),
        ({"hex": None, "near": "0101", "arrives": 2}, "arrives", {"near": None}),
        ({"hex": None, "box": "flown"}, "box", {"box": "cadre"}),
        ({"back": "1-2-4", "reduced": ["2-2-4"]}, "back", {"reduced": None}),
        ({"reduced": ["2-2-4", "1-1-4"], "steps": 2}, "reduced", {"steps": 3}),
        ({"traits": ["infiltration"]}, "traits", {"type": "cavalry"}),
        ({"traits": ["firing"]}, "traits", BATTERY),
        ({"traits": ["non-op"]}, "traits", {"type": "hq"}),
        ({"traits": ["dump"]}, "traits", {"type": "msu"}),
        ({"traits": ["disbanded"]}, "traits", {"traits": []}),
        ({"traits": ["freed"]}, "traits", {"traits": ["freed", "militia"]}),
        ({"traits": ["motorized", "foot"]}, "traits", {"traits": ["foot"]}),
        ({"traits": ["zoc", "no-zoc"]}, "traits", {"traits": ["no-zoc"]}),
        ({"traits": ["naval"], "side": "axis"}, "traits", {"side": "soviet"}),
    ],
)
def test_efs(written, key, cure):
    assert (of_unit(written), of_unit(written | cure)) == ([key], [])


@pytest.mark.parametrize(
    ("written", "key", "cure"),
    [
        ({"facing": "0102"}, "facing", {"facing": None}),
        ({"enters": ["0101"]}, "enters", {"hex": None}),
        ({"progress": 1}, "progress", {"progress": 0}),
        ({"hex": None, "task": "fort"}, "task", {"task": None}),
        ({"hex": None, "box": "eliminated", "arrives": 2}, "arrives", {"box": None}),
        ({"traits": ["supported", "unsupported"]}, "traits", {"traits": ["unsupported"]}),
        ({"traits": ["slowed"]}, "traits", {"traits": []}),
        ({"traits": ["cut-off-in-enemy-turn"]}, "traits", {"traits": ["cut-off-in-enemy-turn", "u-1"]}),
        ({"traits": ["u-1", "u-2"]}, "traits", {"traits": ["u-2"]}),
    ],
)
def test_europa(written, key, cure):
    written = written | {"side": "axis"}
    assert (of_unit(written, "europa"), of_unit(written | cure, "europa")) == ([key], [])


@pytest.mark.parametrize(("type", "keys"), [("infantry", ["built"]), ("factory", [])])
def test_area(type, keys):
    document = as_document(read_scenario(resolve("north-sea")))
    next(unit for unit in document["units"] if unit["type"] == type)["built"] = True
    assert keys_at_fault(document) == keys


@pytest.mark.parametrize("rules", ["efs", "europa"])
def test_only_a_scenario_with_no_victory_conditions_is_said_to_have_none(rules):
    assert of_unit({"side": "axis"}, rules) == []
    assert of_unit({"side": "axis"}, rules, victory={}) == ["victory"]


def test_a_position_saved_as_a_scenario_drops_the_keys_that_are_spent():
    table = Table(soviet("u", None, enters=["0101"], traits=["placed"]), phase="soviet-movement")
    table.move("u", "0101")
    assert not {"enters", "traits"} & as_table(table.rules.as_setup(table.now).units[0]).keys()
