"""General Supply: routes, markers and their effects (SUP-1 to SUP-16)."""

import pytest

from efsdesk.engine.reference import CLAUSE_ID
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.efs.supply_cuts import what_cuts
from tests.rules.efs.fights import truck
from tests.rules.efs.table import Table, german, row, soviet, unit


def corridor(*units, side="axis", **keys):
    """One row of hexes, with a source at its west end."""
    return Table(*units, **{"size": (60, 1), "supply": {side: ["0101"]}} | keys)


def limit(*units, side="axis", **keys):
    """The last column in supply, and the clauses that keep it from the next."""
    table = corridor(*units, side=side, **keys)
    last = max(trace(table.now, side).hexes, default=-1)
    return last + 1, *what_cuts(table.now, side, last + 1).reason.rules


def test_a_soviet_major_city_is_a_source_while_it_traces_to_an_ordinary_one():
    """SUP-1."""
    ours = {"default-owner": "soviet"}
    assert limit(side="soviet", terrain={"major-city": ["0801"]}, start=ours) == (15, "SUP-5")
    assert limit(side="soviet", terrain={"major-city": ["0801", "1501"]}, start=ours)[0] == 15
    assert limit(side="soviet", terrain={"major-city": ["0901"]}, start=ours)[0] == 8
    assert limit(side="soviet", terrain={"major-city": ["0801"]}, start={"owner": {"axis": ["0801"]}})[0] == 8
    assert limit(terrain={"major-city": ["0801"]}, start={"default-owner": "axis"})[0] == 8
    table = corridor(german("enemy", "0401"), side="soviet", terrain={"major-city": ["0801"]}, start=ours)
    cut = what_cuts(table.now, "soviet", table.hex("1201"))
    assert cut.reason.rules == ("SUP-7",) and cut.legs[0][1][-1] == table.hex("0801")


def test_a_source_is_lost_to_the_enemy():
    """SUP-1."""
    assert limit(soviet("enemy", "0101", "2-1-5", "artillery")) == (0, "SUP-1")
    assert not Table(german("u", "0101")).supplied("u")


def test_legs_keep_their_order_and_count_hexes():
    """SUP-2."""
    assert (
        limit(side="soviet", routes={"rail": [row(1, 5)], "main-road": [row(5, 9)]}, terrain={"hill": row(1, 20)})[0]
        == 16
    )
    assert limit(side="soviet", routes={"main-road": [row(1, 5)], "rail": [row(5, 30)]})[0] == 12
    assert limit(routes={"main-road": [row(1, 5), row(6, 30)]})[0] == 12
    assert limit(side="soviet", routes={"rail": [row(2, 30)]})[0] == 8


def test_the_rail_leg_needs_the_sides_gauge():
    """SUP-3."""
    rail = {"routes": {"rail": [row(1, 50)]}}
    assert limit(start={"converted-rail": row(1, 40)}, **rail)[0] == 47
    assert limit(**rail)[0] == 8
    assert limit(side="soviet", start={"converted-rail": row(41, 50)}, **rail)[0] == 47


@pytest.mark.parametrize(
    ("weather", "road", "loc"), [("dry", 21, 7), ("frost", 21, 7), ("mud", 15, 5), ("snow", 15, 5)]
)
def test_the_length_of_each_leg(weather, road, loc):
    """SUP-4, SUP-5."""
    for kind in ("main-road", "motorway"):
        assert limit(weather=weather, routes={kind: [row(1, 50)]}) == (1 + road + loc, "SUP-4", "SUP-5")
    assert limit(weather=weather, routes={"minor-road": [row(1, 50)]}) == (1 + loc, "SUP-5")


@pytest.mark.parametrize(
    ("weather", "terrain", "lane", "expected"),
    [
        ("dry", "marsh", False, (6, "SUP-6")),
        ("dry", "marsh", True, (8, "SUP-5")),
        ("frost", "marsh", False, (8, "SUP-5")),
        ("dry", "swamp", True, (6, "SUP-6")),
        ("dry", "woods", False, (8, "SUP-5")),
        ("lingering-mud", "woods", False, (6, "SUP-6")),
        ("lingering-mud", "woods", True, (8, "SUP-5")),
    ],
)
def test_soft_ground_shortens_the_loc(weather, terrain, lane, expected):
    """SUP-6."""
    assert limit(weather=weather, terrain={terrain: ["0301"]}, routes={"minor-road": [row(2, 3)] * lane}) == expected


def test_the_enemy_and_its_uncontested_zoc_block_every_leg():
    """SUP-7, ZOC-6."""
    keys = {"size": (30, 2), "terrain": {"sea": [*row(1, 4, 2), *row(6, 30, 2)]}, "routes": {"main-road": [row(1, 30)]}}
    far, enemy = german("u", "2001"), soviet("enemy", "0502")
    guards = [german(label, label) for label in row(4, 6)]
    assert limit(soviet("gun", "0501", "2-1-5", "artillery")) == (4, "SUP-7")
    assert corridor(far, enemy, *guards, **keys).supplied("u")
    assert not corridor(far, enemy, *guards[::2], unit("msu", "axis", "msu", None, "0501"), **keys).supplied("u")


def test_a_blocked_road_is_not_rejoined():
    """SUP-7."""
    units = (german("near", "1001"), german("far", "1201"), soviet("gun", "0501", "2-1-5", "artillery"))
    table = corridor(*units, size=(30, 3), routes={"main-road": [row(1, 30)]})
    assert (table.supplied("near"), table.supplied("far")) == (True, False)


@pytest.mark.parametrize(
    ("keys", "open_in"),
    [
        ({"hexsides": {"river": ["0201/0301"]}}, "dry mud frost snow"),
        ({"hexsides": {"lake": ["0201/0301"]}}, "snow"),
        ({"hexsides": {"major-river": ["0201/0301"]}}, "snow"),
        ({"hexsides": {"major-river": ["0201/0301"]}, "routes": {"rail": [row(2, 3)]}}, "dry mud frost snow"),
        ({"terrain": {"swamp": ["0301"]}}, "frost snow"),
        ({"terrain": {"swamp": ["0301"]}, "routes": {"rail": [row(2, 3)]}}, "dry mud frost snow"),
    ],
)
def test_water_and_swamp(keys, open_in):
    """SUP-8."""
    for weather in ("dry", "mud", "frost", "snow"):
        assert (limit(weather=weather, **keys) != (2, "SUP-8")) == (weather in open_in)


def test_enemy_fortifications():
    """SUP-9."""
    line = {"hexsides": {"fortified-line": ["0301/0201"]}}
    assert limit(**line) == (2, "SUP-9")
    assert limit(side="soviet", **line)[0] == limit(start={"breached": ["0301"]}, **line)[0] == 8
    assert limit(start={"strongpoints": {"soviet": ["0301"]}}) == (3, "STR-7", "SUP-9")
    assert limit(start={"strongpoints": {"axis": ["0301"]}})[0] == 8


def markers(table, id="u"):
    return {"emergency-supply", "out-of-supply"} & set(table.piece(id).marks)


def test_markers_worsen_turn_by_turn_and_stand_until_the_next_supply_phase():
    """SUP-10, SUP-11."""
    table = corridor(german("u", "1001"))
    assert not markers(table)
    table.until("axis-movement")
    assert markers(table) == {"emergency-supply"}
    assert table.cost("u", "1501") == 5
    table.until("axis-movement")
    table.move("u", "0801")
    assert markers(table) == {"out-of-supply"} and table.supplied("u")
    table.until("axis-movement")
    assert not markers(table)


def test_what_an_out_of_supply_unit_loses():
    """SUP-12."""
    units = [german(type, "0101", "8-7-5", type, "regiment", traits=["out-of-supply"]) for type in ("armor", "cavalry")]
    table = corridor(*units, soviet("enemy", "0901", "1-1-4"), routes={"main-road": [row(1, 2)]})
    assert [max(table.labels(table.reach(id))) for id in ("armor", "cavalry")] == ["0401", "0601"]
    assert "SUP-12" in table.why_not("armor", "0501")
    assert table.why_not("armor", "0201", "strategic") == table.why_not("armor", "0901", "overrun") == ("SUP-12",)
    assert Table(german("slow", "0101", "1-1-2", traits=["out-of-supply"])).reach("slow").rules == ("SUP-12",)


def test_out_of_supply_artillery_supports_only_a_supplied_attack():
    """SUP-13."""
    starved = {"values": "2-1-5", "type": "artillery", "size": "regiment", "traits": ["out-of-supply"]}
    units = (german("u", "0201"), german("gun", "0101", **starved), soviet("enemy", "0301"))
    table = corridor(*units, soviet("theirs", "0401", **starved), phase="axis-attack-declaration")
    sheet = table.odds("u,gun", "0301")
    assert (sheet.attack, sheet.defense) == (10, 4)
    fed = corridor(*units, soviet("theirs", "0401", **starved | {"traits": []}), phase="axis-attack-declaration")
    assert fed.odds("u,gun", "0301").defense == 6


def test_a_cut_off_strongpoint_is_removed_at_its_second_check():
    """SUP-14."""
    table = corridor(german("u", "0101"), start={"strongpoints": {"axis": ["0801", "0901"]}})
    table.until("axis-movement")
    assert len(table.now.works("axis")) == 2
    table.until("axis-movement")
    assert list(table.now.works("axis")) == [table.hex("0801")]


def test_an_asp_supplies_everything_within_five_hexes_for_one_turn():
    """SUP-15."""
    units = (
        german("u", "2501", traits=["out-of-supply"]),
        german("far", "2601"),
        unit("msu", "axis", "msu", None, "2001"),
    )
    table = corridor(*units)
    assert table.offer("Spend an ASP", "msu").refusal.rules == ("SUP-15",)
    table.until("supply")
    table.take("Spend an ASP")
    table.until("axis-movement")
    assert (markers(table), markers(table, "far"), table.where("msu")) == (set(), {"emergency-supply"}, "pool")
    table.until("axis-movement")
    assert markers(table) == {"emergency-supply"}


def test_who_never_checks_supply():
    """SUP-16."""
    units = [unit(type, "soviet", type, None, "2001") for type in ("msu", "bridge", "armored-train", "flotilla")]
    units += [unit("air", "soviet", "fighter", None, model="I-16"), soviet("off", None, arrives=5)]
    keys = {"routes": {"rail": [row(20, 21)]}, "hexsides": {"river": ["2001/2101"]}}
    table = corridor(german("u", "0101"), soviet("rifles", "2001"), *units, **keys)
    table.until("axis-movement")
    assert markers(table, "rifles")
    assert all(table.supplied(u["id"]) and not markers(table, u["id"]) for u in units)


def test_a_reinforcement_is_supplied_for_the_turn_in_which_it_enters():
    """SUP-16."""
    table = corridor(german("u", None, enters=["6001"]))
    table.move("u", "5901")
    assert table.supplied("u")
    table.until("axis-movement")
    assert markers(table) == {"emergency-supply"}


def test_a_drop_out_of_supply_is_warned_of():
    """SUP-2."""
    table = corridor(german("u", "0601"))
    warnings = [table.reach("u").tip(table.hex(label)).warnings for label in ("0801", "0901")]
    assert [CLAUSE_ID.findall(" ".join(texts)) for texts in warnings] == [[], ["SUP-2"]]


def test_no_asp_is_spent_on_units_that_have_a_route():
    """SUP-15."""
    units = german("near", "0101"), truck("0101", id="idle"), german("far", "2501"), truck("2501")
    table = corridor(*units)
    table.until("supply")
    assert table.offer("Spend an ASP", "idle").refusal.rules == ("SUP-15",)
    assert table.offer("Spend an ASP", "truck").refusal is None
