from fractions import Fraction

import pytest

from efsdesk.engine.actions import RefusedError
from efsdesk.rules.hexwar.actions import Move
from tests.rules.europa.table import Table, allied, axis, row

HALF = Fraction(1, 2)
FOOT, PANZER = axis("inf", "0101"), axis("pz", "0101", "12-10", "armor")
GUNS = axis("guns", "0101", "2-8", "artillery", "regiment")
LINE = {"rail": [row(1, 12)]}


def costs(table, label):
    return tuple(table.cost(id, label) for id in ("inf", "pz", "guns"))


@pytest.mark.parametrize(
    ("terrain", "foot", "motorized"),
    [
        ("town", 1, 1),
        ("rough", 2, 2),
        ("woods", 2, 2),
        ("wooded-rough", 3, 3),
        ("forest", 2, 4),
        ("swamp", 3, 6),
        ("mountain", 4, 6),
        ("sea", None, None),
        ("lake", None, None),
    ],
)
def test_hex_costs(terrain, foot, motorized):
    """EU-TER-1"""
    assert costs(Table(FOOT, PANZER, GUNS, terrain={terrain: ["0201"]}), "0201") == (foot, motorized, motorized)


@pytest.mark.parametrize(
    ("hexside", "weather", "foot", "motorized"),
    [("river", "clear", 2, 2), ("major-river", "frost", 3, 4), ("river", "mud", 3, 4), ("major-river", "snow", 2, 2)],
)
def test_rivers_and_weather(hexside, weather, foot, motorized):
    """EU-TER-1, EU-WEA-2"""
    table = Table(FOOT, PANZER, GUNS, hexsides={hexside: ["0101/0201"]}, weather=weather)
    assert costs(table, "0201") == (foot, motorized, motorized)


def test_a_unit_spends_its_own_ma_and_saves_none():
    """EU-MOV-1"""
    table = Table(FOOT, PANZER)
    assert table.why_not("inf", "0801") == ("EU-MOV-1",)
    table.move("inf,pz", "0501")
    assert (table.left("inf"), table.left("pz")) == (2, 6)
    table.until("axis-movement")
    assert table.left("inf") == 6


def test_one_hex_is_always_possible_for_the_whole_ma():
    """EU-MOV-2"""
    table = Table(axis("slow", "0201", "1-2"), axis("fixed", "0201", "1-0"), terrain={"mountain": ["0301"]})
    assert table.cost("slow", "0301") == 2
    assert table.reach("slow").tip(table.hex("0301")).rules == ("EU-MOV-2",)
    assert table.cost("fixed", "0101") is None
    table = Table(axis("slow", "0101", "1-2"), terrain={"mountain": ["0301"]})
    table.move("slow", "0201")
    assert table.cost("slow", "0301") is None


@pytest.mark.parametrize("route", ["road", "rail"])
def test_a_road_costs_as_clear_unless_its_bridge_is_down(route):
    """EU-MOV-3"""
    ground = {"terrain": {"swamp": ["0201"]}, "hexsides": {"river": ["0101/0201"]}, "routes": {route: [row(1, 2)]}}
    assert Table(FOOT, **ground).cost("inf", "0201") == 1
    assert Table(FOOT, weather="mud", **ground).cost("inf", "0201") == 2
    blown = {"demolished-bridges": [{"hex": "0201", "across": "0101"}]}
    assert Table(FOOT, start=blown, **ground).cost("inf", "0201") == 4


def test_in_snow_heavy_units_need_a_road_into_mountains():
    """EU-TER-5"""
    ground = {"terrain": {"mountain": ["0201"]}, "weather": "snow"}
    assert costs(Table(FOOT, PANZER, GUNS, **ground), "0201") == (5, None, None)
    assert Table(PANZER, routes=LINE, **ground).why_not("pz", "0201") == ("EU-TER-5",)
    assert Table(PANZER, routes={"road": [row(1, 2)]}, **ground).cost("pz", "0201") == 2
    cut = {"hexsides": {"river": ["0101/0201"]}, "start": {"demolished-bridges": [{"hex": "0101", "across": "0201"}]}}
    assert Table(PANZER, routes={"road": [row(1, 2)]}, **ground, **cut).why_not("pz", "0201") == ("EU-TER-5",)


def test_administrative_movement():
    """EU-MOV-4, EU-MOV-5"""
    table = Table(FOOT, PANZER, allied("x", "1201"), owner="axis", routes=LINE)
    assert table.cost("inf", "1001", "administrative") == 9 * HALF
    assert table.why_not("inf", "1101", "administrative") == ("EU-MOV-5",)
    table.move("inf", "0301", "strategic")
    assert table.refusing("Break the railway", "inf") == table.why_not("inf", "0401", "rail") == ("EU-MOV-5",)
    table.move("pz", "0201")
    assert table.why_not("pz", "0301", "administrative") == ("EU-MOV-5",)
    assert Table(FOOT, owner="axis", weather="mud").cost("inf", "0301", "administrative") == 2
    assert Table(PANZER, owner="axis", phase="axis-exploitation").cost("pz", "0201", "administrative") is None


def test_ground_gained_this_turn_is_closed_to_trains_and_administrative_moves():
    """EU-MOV-5, EU-RAI-2"""
    table = Table(FOOT, PANZER, owner="allied", routes=LINE)
    table.move("pz", "0401")
    assert table.cost("inf", "0201", "administrative") is table.cost("inf", "0201", "rail") is None
    table.until("axis-movement")
    assert table.cost("inf", "0401", "rail") == HALF


@pytest.mark.parametrize(
    ("size", "type", "zone", "has_zoc"),
    [
        ("division", "infantry", "temperate", True),
        ("divisional-grouping", "infantry", "temperate", True),
        ("corps", "infantry", "temperate", True),
        ("corps", "hq", "temperate", False),
        ("brigade", "infantry", "temperate", False),
        ("regiment", "infantry", "arctic", True),
        ("cadre", "infantry", "desert", True),
        ("battalion", "infantry", "arctic", False),
        ("division", "artillery", "temperate", False),
    ],
)
def test_who_has_a_zoc(size, type, zone, has_zoc):
    """EU-GEN-2, EU-ZOC-1, EU-ZOC-3"""
    zones = [{"name": "North", "kind": zone, "hexes": ["0301"]}]
    table = Table(axis("inf", "0201"), allied("x", "0301", type=type, size=size), zones=zones)
    assert table.cost("inf", "0101") == (3 if has_zoc else 1)


def test_a_zoc_does_not_cross_prohibited_terrain():
    """EU-ZOC-3"""
    assert Table(axis("inf", "0201"), allied("x", "0301"), hexsides={"lake": ["0201/0301"]}).cost("inf", "0101") == 1


def test_a_zoc_costs_mps_but_halts_nobody():
    """EU-ZOC-2, EU-ZOC-4"""
    units = axis("inf", "0102"), axis("pz", "0102", "1-10", "armor"), GUNS | {"hex": "0102"}, axis("friend", "0201")
    table = Table(*units, allied("x", "0202"), size=(4, 3))
    assert costs(table, "0101") == (3, 2, 3)
    assert costs(table, "0201") == (4, 3, 4)
    table = Table(FOOT, allied("x", "0202"), size=(4, 3))
    assert (table.cost("inf", "0201"), table.cost("inf", "0301")) == (1, 4)


@pytest.mark.parametrize(
    ("sizes", "terrain", "fits"),
    [
        ("division " * 3 + "regiment " * 3 + "guns guns", "town", True),
        ("division " * 4, "town", False),
        ("division " * 3 + "battalion " * 6, "town", True),
        ("division " * 3 + "battalion " * 7, "town", False),
        ("brigade " * 6 + "guns guns", "town", True),
        ("division " * 3 + "guns " * 5, "town", True),
        ("division " * 3 + "guns " * 6, "town", False),
        ("division division brigade cadre guns", "mountain", True),
        ("division " * 3, "mountain", False),
    ],
)
def test_stacking_limits(sizes, terrain, fits):
    """EU-STK-1, EU-GEN-4"""
    units = [
        GUNS | {"id": f"u{n}"} if size == "guns" else axis(f"u{n}", "0101", size=size)
        for n, size in enumerate(sizes.split())
    ]
    assert bool(Table(*units, terrain={terrain: ["0101"]}).offer("End phase").warning) != fits


def test_stacking_counts_only_when_movement_ends():
    """EU-STK-2"""
    table = Table(FOOT, *(axis(id, "0201") for id in "abc"))
    assert table.cost("inf", "0301") == 2
    table.move("inf", "0201")
    table.end_phase()
    table.take("b")
    assert table.where("b") == "eliminated"


def test_a_move_takes_each_hex_entered_and_a_zoc_takes_open_ground():
    """EU-OWN-1, EU-OWN-2"""
    table = Table(FOOT, allied("x", "0601"), owner="allied", terrain={"dot-city": ["0202"]}, size=(6, 2))
    table.move("inf", "0301")
    assert [table.owner(label) for label in ("0201", "0301", "0401")] == ["axis", "axis", "allied"]
    table.end_phase()
    assert [table.owner(label) for label in ("0401", "0302", "0501")] == ["axis", "axis", "allied"]


@pytest.mark.parametrize("place", ["dot-city", "port", "airfield", "fort"])
def test_a_zoc_takes_no_city_port_airfield_or_fortification(place):
    """EU-OWN-2"""
    table = Table(FOOT, owner="allied", terrain={place: ["0201"]})
    table.end_phase()
    assert table.owner("0201") == "allied"


@pytest.mark.parametrize("owner", ["axis", "allied"])
def test_a_hex_in_the_zocs_of_both_sides_keeps_its_owner(owner):
    """EU-OWN-2"""
    table = Table(FOOT, allied("x", "0301"), axis("attacker", "0401"), owner=owner)
    table.end_phase()
    assert (table.phase, table.owner("0201")) == ("axis-combat", owner)


def test_capture_removes_or_reduces_fortifications():
    """EU-TER-4"""
    terrain = {"fort": ["0201"], "port-fortification": ["0301"], "improved-fortress": ["0401"]}
    table = Table(FOOT, owner="allied", terrain=terrain, start={"forts": ["0501"]})

    def standing():
        return [[kind.name for kind in table.now.fortifications(table.hex(label))] for label in row(2, 5)]

    assert standing() == [["fort"], ["port-fortification"], ["improved-fortress"], ["fort"]]
    table.move("inf", "0501")
    assert standing() == [[], [], ["fortress"], []]


def test_only_motorized_units_exploit_and_with_a_fresh_ma():
    """EU-SEQ-4"""
    table = Table(FOOT, PANZER, routes=LINE, owner="axis")
    table.move("pz", "1101")
    table.until("axis-exploitation")
    assert table.cost("pz", "0101") == 10
    assert table.why_not("inf", "0201") == ("EU-SEQ-4",)
    assert "EU-SEQ-4" in table.why_not("pz", "1201", "rail")


def test_lack_of_supply_halves_movement():
    """EU-SUP-5"""
    for level, left in (("u-1", (6, 5)), ("u-2", (3, 5))):
        table = Table(FOOT | {"traits": [level]}, PANZER | {"traits": [level]})
        assert (table.left("inf"), table.left("pz")) == left


def test_an_overrun_needs_ten_to_one_from_units_gathered_in_a_hex():
    """EU-OVR-1, EU-OVR-2, EU-OVR-3, EU-OVR-4, EU-MOV-1"""
    table = Table(PANZER, axis("b", "0201", "8-6"), allied("x", "0301", "2-6", back="1-6"))
    assert {"EU-MOV-1", "EU-OVR-1"} <= set(table.why_not("pz", "0301"))
    table.move("pz", "0201")
    table.move("pz,b", "0301")
    assert (table.where("x"), table.where("pz"), table.game.state.rolls) == ("eliminated", "0301", 0)
    assert (table.left("pz"), table.left("b"), table.cost("pz", "0401")) == (6, 3, 1)


def test_overrun_odds_take_terrain_strength_but_no_modifier():
    """EU-OVR-2, EU-OVR-4"""
    units = PANZER, allied("x", "0201", "1-6")
    assert Table(*units, terrain={"wooded-rough": ["0201"]}).cost("pz", "0201") == 5
    assert "EU-OVR-2" in Table(*units, hexsides={"river": ["0101/0201"]}).why_not("pz", "0201")


def test_an_overrun_pays_other_zocs_and_is_no_one_hex_move():
    """EU-OVR-4, EU-OVR-1"""
    victim = allied("x", "0301", "1-6")
    assert Table(PANZER | {"hex": "0201"}, victim, allied("y", "0101")).cost("pz", "0301") == 4
    assert "EU-OVR-4" in Table(axis("a", "0201", "12-2"), victim).why_not("a", "0301")
    assert "EU-STK-1" in Table(*(axis(id, "0201") for id in "abcd"), victim).why_not("a,b,c,d", "0301")


def test_an_enemy_hex_is_no_waypoint():
    table = Table(PANZER, allied("x", "0201", "1-6"), size=(4, 3))
    assert table.cost("pz", "0201")
    with pytest.raises(RefusedError):
        table.game.act(Move(("pz",), table.hex("0103"), via=(table.hex("0201"),)))


def test_a_waypoint_fixes_the_route():
    table = Table(FOOT, size=(4, 3), owner="allied")
    table.click("0301", table.reach("inf").via([table.hex("0103")]))
    assert (table.owner("0103"), table.left("inf")) == ("axis", 1)


def test_who_cannot_move():
    """EU-MOV-1, EU-SEQ-2"""
    table = Table(FOOT, PANZER, axis("fixed", "0201", "1-0"), allied("x", "1201"))
    assert table.reach("x").rules == ("EU-SEQ-2",)
    assert table.reach("fixed").rules == ("EU-MOV-1", "EU-MOV-2")
    table.move("inf", "0701")
    assert table.reach("inf").rules == ("EU-MOV-1",)
    table = Table(FOOT, axis("apart", "0201"))
    assert table.reach("inf,apart").rules == ("EU-MOV-1",)


def test_no_overrun_goes_where_the_units_could_not_move():
    """EU-OVR-1"""
    units = axis("pz", "0101", "40-10", "armor"), allied("x", "0201", "1-6")
    assert Table(*units).cost("pz", "0201", "overrun")
    assert "EU-OVR-1" in Table(*units, hexsides={"lake": ["0101/0201"]}).why_not("pz", "0201", "overrun")


@pytest.mark.parametrize("ground", [{"terrain": {"sea": ["0201"]}}, {"hexsides": {"lake": ["0101/0201"]}}])
def test_no_road_leads_over_water(ground):
    """EU-TER-1"""
    assert "EU-TER-1" in Table(FOOT, routes={"road": [row(1, 3)]}, **ground).why_not("inf", "0201")


def test_the_one_hex_move_never_enters_barred_ground():
    """EU-MOV-2"""
    slow = axis("slow", "0101", "7-1")
    assert Table(slow, terrain={"swamp": ["0201"]}).cost("slow", "0201") == 1
    assert Table(slow, hexsides={"lake": ["0101/0201"]}).cost("slow", "0201") is None
    assert Table(PANZER, terrain={"mountain": ["0201"]}, weather="snow").cost("pz", "0201") is None


def test_a_zoc_does_not_take_a_hex_that_an_enemy_stands_in():
    """EU-OWN-2"""
    table = Table(FOOT, allied("x", "0201", "1-6", size="battalion"), owner="allied")
    table.end_phase()
    assert table.owner("0201") == "allied"
