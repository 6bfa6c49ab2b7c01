"""Who moves when and how far, zones of control, and the special ways of moving."""

import pytest

from efsdesk.rules.hexwar.actions import Move
from tests.rules.efs.table import Table, german, row, soviet, unit
from tests.rules.figures import figures_in

INFILTRATES = ["infiltration"]


def panzer(hex="0101", values="8-7-7", **more):
    return german("u", hex, values, "armor", "regiment", **more)


def farthest(table, id="u", mode=""):
    """The most that a pick-up can spend, or None if it is refused."""
    return max((target.cost for target in getattr(table.reach(id, mode), "lit", {}).values()), default=None)


def in_zoc(table, side):
    return {table.label(space) for space in table.now.zoc(side)}


def test_a_move_stops_at_its_allowance_and_at_the_enemy():
    """MOV-1."""
    table = Table(german("u", "0301"), soviet("gun", "0201", "2-1-5", "artillery"))
    assert table.labels(table.reach("u")) == set(row(4, 8))
    too_far = table.reach("u").refusal(table.hex("0901"))
    assert (too_far.rules, figures_in(too_far.text)) == (("MOV-1",), ["6", "5"])
    assert table.why_not("u", "0201") == table.why_not("u", "0101") == ("MOV-1",)


def test_drags_are_one_move_until_another_unit_moves():
    """MOV-1."""
    bridge = unit("bridge", "axis", "bridge", None)
    keys = {"hexsides": {"river": ["0101/0201"]}, "supply": {"axis": ["0101"]}}
    table = Table(german("u", "0201"), german("other", "0101"), bridge, **keys)
    table.move("u", "0401")
    table.move("bridge", "0101")
    assert farthest(table) == 3
    table.move("other", "0201")
    assert table.why_not("u", "0501") == ("MOV-1",)


def test_a_stack_goes_as_far_as_its_slowest_unit():
    """MOV-1."""
    table = Table(panzer(), german("foot", "0101"))
    assert table.labels(table.reach("u,foot")) == set(row(2, 6))
    table.move("u,foot", "0601")
    assert " and " in list(table.game.log())[-1].text
    assert farthest(table) == 2


@pytest.mark.parametrize(
    ("phase", "expected"),
    [
        ("axis-movement", [8, 8, 8, 8]),
        ("axis-motorized-movement", [4, 4, None, None]),
        ("soviet-motorized-movement", [8, 4, None, None]),
        ("soviet-movement", [4, 8, 8, 8]),
        ("axis-attack-declaration", [None] * 4),
    ],
)
def test_the_share_of_the_allowance_in_each_phase(phase, expected):
    """MOV-2, UNIT-2."""
    side, types = phase.split("-")[0], ("armor", "cavalry", "infantry", "artillery")
    enemy = unit("enemy", "soviet" if side == "axis" else "axis", "armor", "5-5-5", "1201")
    table = Table(*(unit(type, side, type, "2-2-8", "0101") for type in types), enemy, phase=phase)
    assert [farthest(table, type) for type in types] == expected
    assert table.why_not("enemy", "1101") == ("MOV-2",)


@pytest.mark.parametrize(("traits", "most"), [([], 3.5), (["out-of-supply"], 2.5)])
def test_a_halved_allowance_keeps_its_fraction_and_subtractions_come_first(traits, most):
    """GEN-4."""
    table = Table(panzer(traits=traits), phase="axis-motorized-movement", routes={"main-road": [row(1, 12)]})
    assert farthest(table) == most
    assert {"GEN-4", "MOV-2"} <= set(table.why_not("u", "1001"))


def test_only_combat_units_take_the_hexes_that_they_enter():
    """GEN-5."""
    table = Table(german("u", "0101"), unit("msu", "axis", "msu", None, "0101"), start={"default-owner": "soviet"})
    table.move("u", "0301")
    table.move("msu", "0501")
    assert [table.now.owner(table.hex(label)) for label in row(1, 5)] == ["axis"] * 3 + ["soviet"] * 2


@pytest.mark.parametrize(
    ("type", "traits", "hexes"),
    [
        ("infantry", [], 6),
        ("infantry", ["no-zoc"], 0),
        ("infantry", ["overrun"], 0),
        ("hq", [], 0),
        ("artillery", [], 0),
        ("artillery", ["zoc"], 6),
        ("armored-train", [], 0),
        ("msu", [], 0),
    ],
)
def test_who_has_a_zoc(type, traits, hexes):
    """ZOC-1."""
    table = Table(soviet("u", "0202", "1-1-4", type, traits=traits), size=(3, 3), routes={"rail": [row(1, 3, 2)]})
    assert len(in_zoc(table, "soviet")) == hexes


@pytest.mark.parametrize(("weather", "zone"), [("dry", {"0103", "0302"}), ("snow", {"0103", "0302", "0102", "0303"})])
def test_where_a_zoc_does_not_reach(weather, zone):
    """ZOC-2, WX-6."""
    table = Table(
        soviet("u", "0202"),
        size=(3, 3),
        weather=weather,
        terrain={"major-city": ["0201"], "city": ["0302"]},
        hexsides={"major-river": ["0202/0102"], "lake": ["0202/0303"], "river": ["0202/0103"], "sea": ["0202/0203"]},
        routes={"main-road": [["0202", "0102"]]},
    )
    assert in_zoc(table, "soviet") == zone


@pytest.mark.parametrize(
    ("type", "traits", "hexes"), [("armor", [], 4), ("anti-tank", ["orange"], 4), ("cavalry", [], 6)]
)
def test_mud_shrinks_a_motorized_zoc(type, traits, hexes):
    """ZOC-3."""
    table = Table(
        soviet("u", "0202", type=type, traits=traits),
        size=(3, 3),
        weather="mud",
        terrain={"town": ["0201"], "city": ["0302"]},
        routes={"minor-road": [["0202", "0102"]], "rail": [["0202", "0103"], ["0203", "0303"]]},
    )
    assert len(in_zoc(table, "soviet")) == hexes
    assert in_zoc(table, "soviet") >= {"0201", "0302", "0102", "0103"}


@pytest.mark.parametrize("friends", [[], [german("friend", "0301")]])
def test_entering_a_zoc_costs_one_more_and_ends_the_move(friends):
    """ZOC-4. ZOC-6: a friend in the hex changes nothing."""
    table = Table(panzer(), soviet("enemy", "0302"), *friends, size=(6, 2), terrain={"sea": ["0102", "0202"]})
    assert (table.cost("u", "0201"), table.why_not("u", "0301")) == (2, ("ZOC-4",))
    table.move("u", "0201")
    assert farthest(table) is None


@pytest.mark.parametrize(
    ("keys", "cost", "rules"),
    [
        ({"weather": "mud"}, 2, {"MOV-3", "ZOC-3"}),
        ({"hexsides": {"major-river": ["0201/0301"]}}, 1, {"ZOC-2"}),
        ({"hexsides": {"major-river": ["0201/0301"]}, "weather": "snow"}, 3, {"MOV-3", "ZOC-2", "ZOC-4", "WX-6"}),
        ({}, 2, {"ZOC-4"}),
    ],
)
def test_a_move_next_to_the_enemy_cites_what_decided_the_zoc(keys, cost, rules):
    table = Table(german("u", "0101"), soviet("enemy", "0301", type="armor"), **keys)
    assert (table.cost("u", "0201"), set(table.reach("u").tip(table.hex("0201")).rules)) == (cost, rules)


def test_a_unit_leaves_a_zoc_freely_but_not_for_another():
    """ZOC-5."""
    table = Table(panzer("0301"), soviet("enemy", "0401"))
    assert table.cost("u", "0101") == 2
    table = Table(german("u", "0201"), soviet("enemy", "0302"), size=(6, 2))
    assert table.why_not("u", "0301") == ("ZOC-5",)


def test_a_unit_may_step_out_of_a_zoc_and_in_again():
    """ZOC-5."""
    table = Table(german("u", "0201"), soviet("enemy", "0202"), size=(4, 3))
    assert table.cost("u", "0102") == 3


def test_one_hex_movement_takes_the_whole_move():
    """MOV-9."""
    table = Table(german("u", "0201", "1-1-2"), terrain={"mountain": ["0301", "0501"], "alpine": ["0101"]})
    assert table.reach("u").tip(table.hex("0301")).rules == ("MOV-9", "MOV-3")
    assert (table.cost("u", "0301"), table.why_not("u", "0101")) == (2, ("MOV-3",))
    table.move("u", "0301")
    assert farthest(table) is None
    table = Table(
        german("u", "0101", "1-1-2"), german("fixed", "0101", "0-1-0", size="company"), terrain={"hill": ["0301"]}
    )
    assert "MOV-9" in table.why_not("fixed", "0201")
    table.move("u", "0201")
    assert table.cost("u", "0301") is None


@pytest.mark.parametrize(("weather", "cost"), [("mud", None), ("lingering-mud", None), ("snow", 2)])
def test_no_one_hex_movement_in_mud(weather, cost):
    """MOV-10."""
    table = Table(german("u", "0101", "1-1-2"), weather=weather, terrain={"woods": ["0201"], "hill": ["0201"]})
    assert table.cost("u", "0201") == cost
    assert cost or "MOV-10" in table.why_not("u", "0201")


def test_no_one_hex_movement_from_zoc_to_zoc():
    """MOV-10."""
    table = Table(german("u", "0201", "1-1-2"), soviet("enemy", "0302"), size=(4, 2), terrain={"hill": ["0301"]})
    assert table.why_not("u", "0301") == ("ZOC-5", "MOV-10")


def test_a_major_river_takes_a_whole_regular_move():
    """MOV-11."""
    river = {"hexsides": {"major-river": ["0201/0301"]}}
    assert Table(panzer("0201"), soviet("enemy", "0401"), **river).cost("u", "0301") == 7
    assert "MOV-11" in Table(panzer("0201"), **river).why_not("u", "0401")
    assert "MOV-11" in Table(panzer("0101"), **river).why_not("u", "0301")
    assert "MOV-11" in Table(panzer("0201"), phase="axis-motorized-movement", **river).why_not("u", "0301")
    between = Table(panzer("0201"), soviet("near", "0101"), soviet("far", "0401"), **river)
    assert "MOV-11" in between.why_not("u", "0301")


@pytest.mark.parametrize("weather", ["dry", "snow"])
def test_artillery_always_needs_a_bridge(weather):
    """MOV-11."""
    table = Table(german("u", "0101", "2-1-5", "artillery"), weather=weather, hexsides={"major-river": ["0101/0201"]})
    assert "MOV-11" in table.why_not("u", "0201")


def infiltration(side="axis", type="armor", traits=INFILTRATES, **keys):
    """The unit is in 0201 and would go to 0301, each next to an enemy."""
    enemy = "soviet" if side == "axis" else "axis"
    enemies = [unit(hex, enemy, "infantry", "3-4-4", hex) for hex in ("0101", "0401")]
    return Table(unit("u", side, type, "4-4-7", "0201", traits=traits), *enemies, **keys)


@pytest.mark.parametrize(
    ("side", "type", "traits", "phase", "cost"),
    [
        ("axis", "armor", INFILTRATES, "axis-movement", 7),
        ("axis", "cavalry", INFILTRATES, "axis-movement", 7),
        ("axis", "armor", [], "axis-movement", None),
        ("axis", "infantry", INFILTRATES, "axis-movement", None),
        ("axis", "armor", INFILTRATES, "axis-motorized-movement", None),
        ("soviet", "armor", INFILTRATES, "soviet-motorized-movement", 7),
        ("soviet", "cavalry", INFILTRATES, "soviet-motorized-movement", 3.5),
        ("soviet", "armor", INFILTRATES, "soviet-movement", None),
    ],
)
def test_who_infiltrates_and_when(side, type, traits, phase, cost):
    """MOV-12, UNIT-2."""
    assert infiltration(side, type, traits, phase=phase).cost("u", "0301") == cost


@pytest.mark.parametrize(
    "keys",
    [
        {"weather": "mud"},
        {"weather": "lingering-mud", "terrain": {"woods": ["0301"]}},
        {"hexsides": {"major-river": ["0201/0301"]}},
        {"hexsides": {"fortified-line": ["0301/0201"]}},
        {"start": {"strongpoints": {"soviet": ["0301"]}}},
    ],
)
def test_what_bars_infiltration(keys):
    """MOV-13."""
    assert infiltration(**keys).why_not("u", "0301")[0] == "MOV-13"


def test_infiltration_crosses_a_bridge_and_needs_supply():
    """MOV-13, SUP-12."""
    assert infiltration(hexsides={"major-river": ["0201/0301"]}, routes={"rail": [row(2, 3)]}).cost("u", "0301") == 7
    assert "SUP-12" in infiltration(traits=[*INFILTRATES, "out-of-supply"]).why_not("u", "0301")


ROAD = {"size": (20, 2), "routes": {"main-road": [row(1, 20)]}}


def test_strategic_movement_goes_half_as_far_again_along_roads():
    """MOV-14."""
    table = Table(german("u", "0101"), german("off", "0102"), **ROAD)
    assert table.labels(table.reach("u", "strategic")) == set(row(2, 16))
    assert table.why_not("u", "0202", "strategic") == table.why_not("off", "0201", "strategic") == ("MOV-14",)
    table.move("u", "0301", "strategic")
    assert table.refused(Move(("u",), table.hex("0302"))) == ("MOV-14",)
    assert (
        farthest(Table(soviet("u", "0101", "5-3-4", "armor"), phase="soviet-movement", **ROAD), mode="strategic") == 3
    )
    assert Table(panzer(), phase="axis-motorized-movement", **ROAD).why_not("u", "0201", "strategic") == ("MOV-14",)


def test_strategic_movement_keeps_clear_of_the_enemy():
    """MOV-14."""
    table = Table(panzer(), german("pinned", "0601"), soviet("enemy", "0502", "1-1-4"), **ROAD)
    assert table.why_not("u", "0401", "strategic") == table.why_not("pinned", "0701", "strategic") == ("MOV-14",)
    table.move("u", "0301", "strategic")
    assert table.why_not("u", "0502", "overrun") == ("MOV-14",)


def test_strategic_movement_in_mud_and_under_interdiction():
    """MOV-15."""
    table = Table(german("u", "0101"), weather="mud", routes={"minor-road": [row(1, 9)]})
    assert table.labels(table.reach("u", "strategic")) == set(row(2, 4))
    units = (soviet("u", "0101"), soviet("struck", "0401"))
    table = Table(*units, phase="soviet-movement", start={"interdicted": ["0401"]}, **ROAD)
    assert table.labels(table.reach("u", "strategic")) == set(row(2, 3))
    assert table.why_not("u", "0501", "strategic") == table.why_not("struck", "0501", "strategic") == ("MOV-15",)


def airfields(*units, points=3, **start):
    table = Table(
        *units,
        size=(30, 1),
        phase="reinforcement-and-withdrawal",
        terrain={"town": ["0101", "1001", "2001"], "city": ["3001", "2501"]},
        start={"default-owner": "soviet", "owner": {"axis": ["2501"]}} | start,
        schedule=[{"side": "soviet", "air-transport": points}],
    )
    table.until("soviet-movement")
    return table


def paratroops(id="u", hex="0101"):
    return soviet(id, hex, "2-2-4", "airborne", "brigade")


def test_who_flies_and_where():
    """MOV-16."""
    hq, msu = soviet("hq", "0101", "0-1-5", "hq", "army"), unit("msu", "soviet", "msu", None, "0101")
    table = airfields(paratroops(), hq, msu, soviet("rifles", "0101"), paratroops("afield", "0201"))
    for id in ("u", "hq", "msu"):
        assert table.labels(table.reach(id, "air")) == {"1001", "2001", "3001"}
    assert table.why_not("rifles", "1001", "air") == table.why_not("afield", "1001", "air") == ("MOV-16",)
    assert airfields(paratroops(), points=0).why_not("u", "1001", "air") == ("MOV-16",)
    assert airfields(soviet("rifles", "0101", size="regiment")).why_not("rifles", "1001", "air") == ("MOV-16",)
    assert airfields(paratroops(), paratroops("v", "1001"), points=9).why_not("u,v", "2001", "air") == ("MOV-16",)


def test_a_flight_avoids_the_enemy_and_takes_points_and_the_whole_move():
    """MOV-17. STK-2: an HQ takes one point."""
    hqs = [soviet(id, "0101", "0-1-5", "hq", "army") for id in ("hq", "last")]
    table = airfields(paratroops(), paratroops("near", "2001"), german("enemy", "2101"), *hqs, interdicted=["1001"])
    assert table.why_not("u", "1001", "air") == table.why_not("u", "2001", "air") == ("MOV-17",)
    assert table.why_not("near", "3001", "air") == ("MOV-17",)
    table.move("u", "3001", "air")
    assert (table.where("u"), farthest(table)) == ("3001", None)
    table.move("hq", "3001", "air")
    assert table.why_not("last", "3001", "air") == ("MOV-16",)


def test_units_move_together_only_from_one_hex_and_none_without_an_ma():
    """MOV-1, MOV-9."""
    table = Table(german("a", "0101"), german("b", "0201"), german("fixed", "0201", "0-1-0", size="battalion"))
    assert table.reach("a,b").rules == ("MOV-1",)
    assert table.reach("fixed").rules == ("MOV-1", "MOV-9")


def test_strategic_movement_starts_on_a_road_and_ends_at_an_enemy_strongpoint():
    """MOV-14, STR-7."""
    table = Table(german("u", "0101"), german("afield", "0102"), start={"strongpoints": {"soviet": ["0301"]}}, **ROAD)
    assert table.reach("afield", "strategic").rules == ("MOV-14",)
    assert table.labels(table.reach("u", "strategic")) == {"0201"}


def test_in_mud_only_a_bridge_crosses_a_major_river():
    """MOV-11."""
    table = Table(german("u", "0101"), weather="mud", hexsides={"major-river": ["0101/0201"]})
    assert "MOV-11" in table.why_not("u", "0201")


def test_cavalry_out_of_supply_has_half_of_its_whole_allowance():
    """GEN-4, SUP-12."""
    horse = german("u", "0101", "2-2-6", "cavalry", traits=["out-of-supply"])
    assert farthest(Table(horse, phase="axis-motorized-movement")) == 3


@pytest.mark.parametrize(("type", "weather", "cause"), [("infantry", "mud", "Mud"), ("artillery", "dry", "Artillery")])
def test_a_unit_on_the_bank_is_told_why_its_whole_move_will_not_do(type, weather, cause):
    """MOV-11."""
    table = Table(german("u", "0201", "2-1-5", type), weather=weather, hexsides={"major-river": ["0201/0301"]})
    assert cause in table.reach("u").refusal(table.hex("0301")).text
