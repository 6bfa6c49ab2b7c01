"""What a scenario does with named zones, in each game on the kit."""

from pathlib import Path

import pytest

from efsdesk.formats.scenarios import from_document
from tests.rules.efs import table as efs
from tests.rules.efs.fights import main
from tests.rules.efs.table import german, row, soviet
from tests.rules.europa import table as europa

ZONES = {"East Bank": row(4, 6), "rear": row(1, 2)}
GAMES = pytest.mark.parametrize(
    ("game", "unit"), [(efs.Table, german), (europa.Table, europa.axis)], ids=["efs", "europa"]
)


def shown(table):
    return [zone.meaning for zone in table.rules.overlay(table.now, "zones", "").zones]


@GAMES
def test_a_unit_sets_up_only_in_its_zone(game, unit):
    """ZONE-1."""
    table = game(unit("a", None, sets_up=["east bank"]), unit("b", None, sets_up=["rear"]), zones=ZONES, phase=None)
    while "a" not in table.prompt.waiting:
        main(table)
    assert table.labels(table.reach("a")) == set(row(4, 6))
    assert table.why_not("a", "0301") == ("ZONE-1",)
    assert shown(table) == ["East Bank", "Rear"]
    table.move("a", "0501")
    assert shown(table) == ["Rear"]
    table.take("Place the rest")
    assert table.where("a") == "0501" and table.where("b") in row(1, 2)


@pytest.mark.parametrize(
    ("game", "first", "second"), [(efs.Table, german, soviet), (europa.Table, europa.axis, europa.allied)]
)
def test_the_side_that_moves_second_sets_up_first_and_only_where_there_is_room(game, first, second):
    """ZONE-1, STK-1, GEN-5, MOV-3."""
    full = [second(f"full{n}", "0401") for n in range(2 if game is efs.Table else 3)]
    units = first("a", None, sets_up=["rear"]), first("enemy", "0601"), second("b", None, sets_up=["east"])
    table = game(*units, *full, zones=ZONES | {"east": row(4, 7)}, terrain={"sea": ["0701"]}, phase=None)
    while not table.prompt.waiting:
        main(table)
    assert table.prompt.waiting == ("b",)
    assert table.labels(table.reach("b")) == {"0501"}


@GAMES
def test_a_zone_is_closed_to_the_units_that_a_limit_names(game, unit):
    """ZONE-2."""
    limits = [{"units": ["a", "inside"], "keep-out": ["east-bank"]}]
    table = game(unit("a", "0301"), unit("b", "0301"), unit("inside", "0501"), zones=ZONES, limits=limits)
    assert table.labels(table.reach("a")) == set(row(1, 2)) == table.labels(table.reach("a,b"))
    refusal = table.reach("a").refusal(table.hex("0701"))
    assert "ZONE-2" in refusal.rules and "East Bank" in refusal.text
    assert table.cost("b", "0401") and table.cost("inside", "0601") and table.cost("inside", "0701")
    planned = table.rules.outlook(table.now, "axis").reach["a"]
    assert set(map(table.label, planned)) - {"0301"} == set(row(1, 2))


@GAMES
@pytest.mark.parametrize(("turn", "held"), [(1, False), (2, True), (3, False)])
def test_a_unit_is_kept_in_a_zone_for_the_turns_of_the_limit(game, unit, turn, held):
    """ZONE-3."""
    limits = [{"side": "axis", "keep-in": ["rear"], "turn": 2, "until": 2}]
    table = game(unit("a", "0201"), zones=ZONES, limits=limits, start={"turn": turn})
    assert table.cost("a", "0101")
    assert table.why_not("a", "0301") == ("ZONE-3",) if held else table.cost("a", "0301")


@GAMES
def test_a_unit_outside_its_zone_is_free_until_it_enters(game, unit):
    """ZONE-3."""
    table = game(unit("a", "0201"), zones=ZONES, limits=[{"side": "axis", "keep-in": ["east-bank"]}])
    assert table.labels(table.reach("a")) == {"0101", *row(3, 6)}


@pytest.mark.parametrize(("limits", "ends"), [([], "0401"), ([{"side": "soviet", "keep-out": ["0401"]}], None)])
def test_no_unit_retreats_across_a_limit(limits, ends):
    """ZONE-2."""
    units = german("inf", "0101"), german("msu", "0101", None, "msu", None), soviet("rifle", "0201", steps=2)
    table = efs.Table(*units, limits=limits, phase="axis-attack-declaration")
    table.click("0201")
    table.end_phase()
    table.take("Roll the die", rolls=[table.prompt.worksheet.faces.index("-/R") + 1])
    space = table.piece("rifle").space
    assert (space and table.label(space)) == ends


@GAMES
def test_a_zone_has_weather_of_its_own(game, unit):
    """ZONE-4."""
    rows = [{"fixed": "dry" if game is efs.Table else "clear"}, {"zone": "east-bank", "fixed": "mud"}]
    keys = {"weather": rows} if game is europa.Table else {"weather_rows": rows}
    table = game(unit("a", "0301", "8-9-7" if game is efs.Table else "7-6", "armor"), zones=ZONES, **keys)
    assert table.cost("a", "0401") > table.cost("a", "0201") == 1


def test_zones_serve_as_supply_sources_and_entry_hexes():
    units = german("near", "0301"), german("far", "1201"), german("late", None, arrives=1, enters=["east-bank"])
    table = efs.Table(*units, zones=ZONES, supply={"axis": ["rear"]})
    assert (table.supplied("near"), table.supplied("far")) == (True, False)
    assert table.cost("late", "0601") == table.cost("late", "0401") == 1


def test_a_zone_that_only_a_secret_event_names_is_not_shown():
    events = [
        {"when": {"side": "axis", "enters": zone}, "then": [{"message": "Seen"}], "secret": zone == "rear"}
        for zone in ("east-bank", "rear")
    ]
    table = efs.Table(german("a", "0301"), zones=ZONES, events=events)
    assert shown(table) == ["East Bank"]
    assert "Rear" not in table.rules.about_space(table.now, table.hex("0101")).title


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"supply": {"axis": ["east-bnak"]}}, 'did you mean "east-bank"'),
        ({"weather": [{"zone": "arctic", "fixed": "snow"}]}, 'no zone called "arctic"'),
        ({"limits": [{"units": ["nobody"], "keep-out": ["rear"]}]}, 'no unit or formation "nobody"'),
        ({"limits": [{"side": "axis"}]}, "does nothing"),
        ({"limits": [{"side": "soviet", "keep-in": ["rear"]}]}, "applies to no unit"),
        ({"limits": [{"keep-in": ["rear"], "turn": 3, "until": 2}]}, "never holds"),
        ({"zones": {"nowhere": []}}, "is empty"),
        ({"units": [german("a", None, sets_up=["rear"])], "start": {"default-owner": "soviet"}}, "where it can stand"),
        ({"start": {"blown-bridges": [{"hex": "0101", "across": "0201"}]}}, "crosses a river"),
    ],
)
def test_the_checker_names_what_is_wrong(keys, words):
    document = {"map": {"columns": 12, "rows": 1}, "zones": ZONES, "units": [german("a", "0301")]} | keys
    found = from_document(document, Path("test.toml"))
    problems = found.problems or found.scenario.rules.problems(found.scenario)
    assert any(words in problem.message for problem in problems), problems
