from fractions import Fraction

import pytest

from efsdesk.engine import overrides
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.engineers.construction import BeginWork
from efsdesk.rules.europa.engineers.labor import Labor
from efsdesk.rules.europa.movement.ways import no_train_between
from efsdesk.rules.europa.railways import laid_on_road
from efsdesk.rules.europa.resources import Invest
from tests.rules.europa.table import Table, allied, axis, row

FOOT = axis("inf", "0101")
LINE = {"rail": [row(1, 12)]}
POINT = {"resources": [{"hex": "0101"}]}


def railroad(id="rr", hex="0201", **more):
    return axis(id, hex, "0-1-6", "railroad-engineer", "regiment", **more)


def railway(*units, routes=LINE, **keys):
    return Table(*units, routes=routes, **{"owner": "axis"} | keys)


def broad(*units, **keys):
    return railway(*units, start={"converted-rail": ["0101"]}, **keys)


def test_rail_costs_a_sixth_or_a_third_and_mixes_with_walking():
    """EU-RAI-2"""
    routes = {"rail": [row(1, 7)], "low-capacity-rail": [row(7, 10)]}
    table = railway(FOOT, routes=routes, terrain={"swamp": ["0301"]}, weather="mud")
    assert (table.cost("inf", "0201", "rail"), table.cost("inf", "1001", "rail")) == (Fraction(1, 6), 2)
    assert table.why_not("inf", "1101", "rail") == ("EU-RAI-2",)
    table.move("inf", "1001", "rail")
    assert table.cost("inf", "1201") == 4
    assert railway(FOOT, start={"broken-rail": ["0301"]}).why_not("inf", "0401", "rail") == ("EU-RAI-2",)
    tanks = axis("tanks", "0101", "9-10", "armor")
    assert "EU-RAI-2" in railway(tanks, phase="axis-exploitation").why_not("tanks", "0201", "rail")


def test_a_side_uses_its_own_gauge_unless_the_scenario_says_otherwise():
    """EUR-1"""
    assert "EUR-1" in broad(FOOT).why_not("inf", "0201", "rail")
    assert broad(FOOT, railways={"uses": {"axis": ["standard", "broad"]}}).cost("inf", "0701", "rail") == 1


def test_capacity_counts_res_and_doubles_for_motorized_units():
    """EU-RAI-1, EU-RAI-3"""
    table = railway(FOOT, axis("b", "0101"), axis("pz", "0101", type="armor"), railways={"capacity": {"axis": 8}})
    table.move("inf", "0201", "rail")
    table.move("inf", "0301", "rail")
    assert "EU-RAI-3" in table.why_not("pz", "0201", "rail")
    assert table.cost("b", "0201", "rail")
    table.until("axis-movement")
    assert table.cost("pz", "0201", "rail")


def test_soviet_capacity_falls_with_each_major_city():
    """EU-RAI-1"""
    for options, can_ride in (((), True), (["rail-city-losses"], False)):
        keys = {"railways": {"capacity": {"allied": 3}}, "terrain": {"full-city": ["0201"]}, "options": options}
        table = railway(FOOT, allied("x", "1101"), owner="allied", **keys)
        table.move("inf", "0201")
        table.until("allied-movement")
        assert bool(table.cost("x", "1201", "rail")) == can_ride


def test_twelve_points_a_turn_buy_four_capacity():
    """EU-RAI-1"""
    start = {"resources": [{"hex": "0101", "points": 20}]}
    table = railway(FOOT, phase="axis-initial", start=start, preset="second-front", railways={"capacity": {"axis": 0}})
    for _ in range(4):
        table.take("Buy 1 RE")
    assert table.refused(Invest()) == ("EU-RAI-1",)
    assert table.layer("resource-points") == {"0101": 8}
    table.end_phase()
    assert table.cost("inf", "0201", "rail")


def test_trains_pass_a_zoc_only_under_the_option_and_where_a_friend_stays():
    """EU-RAI-4, EU-RAI-5"""
    enemy, guard = allied("x", "0302"), axis("guard", "0301")
    keys = {"size": (12, 2), "hexsides": {"lake": ["0302/0201", "0302/0401"]}}
    assert railway(FOOT, enemy, guard, **keys).why_not("inf", "0701", "rail") == ("EU-RAI-5",)
    assert railway(FOOT, enemy, preset="scorched-earth", **keys).why_not("inf", "0701", "rail") == ("EU-RAI-5",)
    table = railway(FOOT, enemy, guard, preset="scorched-earth", **keys)
    assert table.why_not("guard", "0701", "rail") == ("EU-RAI-5",)
    table.move("inf", "0701", "rail")
    assert (table.left("inf"), table.why_not("guard", "0401")) == (5, ("EU-RAI-4",))


@pytest.mark.parametrize(
    ("weather", "rates", "cost"), [("clear", {}, 1), ("frost", {}, 2), ("clear", {"regauge-cost": 3}, 3)]
)
def test_regauging_a_hex(weather, rates, cost):
    """EUR-2, EU-RAI-5"""
    table = broad(railroad(), weather=weather, railways=rates)
    table.take("Regauge this hex", "rr")
    assert (table.layer("gauge")["0201"], table.left("rr")) == ("standard", 6 - cost)
    assert table.refusing("Regauge this hex", "rr") == ("EU-RAI-5",)


def test_regauging_along_a_path_opens_the_line_from_the_next_player_turn():
    """EUR-2, EU-RAI-3"""
    table = broad(railroad(hex="0101"), FOOT)
    assert table.labels(table.reach("rr", "regauge")) == set(row(2, 4))
    table.move("rr", "0401", "regauge")
    assert set(table.layer("gauge")) == set(row(1, 4))
    assert table.why_not("inf", "0401", "rail") == ("EU-RAI-3",)
    table.until("axis-movement")
    assert table.cost("inf", "0401", "rail")


def test_regauging_needs_supply():
    """EUR-2"""
    table = broad(railroad(traits=["u-1"]))
    assert table.refusing("Regauge this hex", "rr") == table.why_not("rr", "0301", "regauge") == ("EUR-2",)


def test_only_railroad_engineers_regauge_or_help():
    """EUR-3, EU-ENG-2, EU-CON-6"""
    table = broad(railroad(), railroad("rr2"), axis("con", "0201", "0-1-5", "construction-engineer", "regiment"))
    assert table.refusing("Regauge this hex", "con") == table.why_not("rr,con", "0301", "regauge") == ("EUR-3",)
    assert table.refused(Labor(("rr", "con"), "regauge")) == ("EUR-3",)
    table.move("rr,rr2", "0401", "regauge")
    assert (table.left("rr"), table.left("rr2")) == (2.5, 2.5)


def test_upgrading_takes_a_turn_and_a_point_in_any_terrain():
    """EUR-4"""
    builder = axis("con", "0201", "0-1-5", "construction-engineer", "regiment")
    ground = {"routes": {"low-capacity-rail": [row(1, 4)]}, "terrain": {"swamp": ["0201"]}}
    table = railway(railroad(), builder, FOOT, phase="axis-initial", start=POINT, **ground)
    assert table.refused(BeginWork(("rr", "con"), "upgrade")) == ("EUR-4",)
    table.take("Upgrade the track: 1 resource point, ready Jul I 41", "rr")
    table.end_phase()
    assert (table.layer("resource-points"), table.cost("inf", "0201", "rail")) == ({}, Fraction(1, 3))
    table.until("axis-movement")
    assert table.cost("inf", "0201", "rail") == Fraction(1, 6)


def test_nothing_builds_track_across_country():
    """EUR-5"""
    table = railway(railroad(), routes={}, phase="axis-initial", start=POINT, options=["road-upgrades"])
    assert table.refusing("Upgrade the track", "rr") == table.refusing("Upgrade the road", "rr") == ("EUR-5",)


def test_under_the_option_a_road_outside_the_arctic_becomes_track():
    """EUR-6"""
    routes = {"rail": [row(1, 2), row(4, 7)], "road": [row(2, 4)]}
    keys = {"routes": routes, "phase": "axis-initial", "start": POINT}
    units = railroad(hex="0301"), FOOT
    assert "EUR-6" in railway(*units, **keys).refusing("Upgrade the road", "rr")
    arctic = [{"name": "Lapland", "kind": "arctic", "hexes": ["0301"]}]
    assert railway(*units, preset="fire-in-the-east", zones=arctic, **keys).refusing("Upgrade the road", "rr") == (
        "EUR-6",
    )
    table = railway(*units, preset="fire-in-the-east", **keys)
    table.take("Upgrade the road", "rr")
    table.until("axis-movement")
    assert table.cost("inf", "0701", "rail") is None
    table.until("axis-movement")
    assert table.cost("inf", "0701", "rail") == 1


def test_points_are_carried_or_railed():
    """EU-RES-2"""
    small = axis("bn", "0101", size="battalion")
    start = {"resources": [{"hex": "0101", "points": 5}]}
    table = railway(FOOT, small, start=start, railways={"capacity": {"axis": 1}})
    assert table.refusing("Carry", "bn") == ("EU-RES-2",)
    assert not any("Carry 4" in offer.label for offer in table.game.offers(["inf"]))
    table.take("Carry 3", "inf")
    table.move("inf", "0301")
    table.click("0901", table.offer("From 0101").targets)
    assert table.layer("resource-points") == {"0101": 1, "0301": 3, "0901": 1}
    assert not any("From" in offer.label for offer in table.prompt.offers)
    assert railway(FOOT, phase="axis-initial", start=start).refusing("Carry", "inf") == ("EU-RES-2",)


def test_high_capacity_track_is_not_upgraded():
    """EUR-4"""
    assert railway(railroad(), phase="axis-initial", start=POINT).refusing("Upgrade the track", "rr") == ("EUR-4",)


def test_track_laid_on_a_road_is_of_its_builders_gauge():
    """EUR-6"""
    keys = {"routes": {"road": [row(1, 3)]}, "railways": {"gauge": "broad"}, "options": ["road-upgrades"]}
    table = railway(railroad(), phase="axis-initial", start=POINT, **keys)
    table.take("Upgrade the road", "rr")
    for _ in range(2):
        table.until("axis-movement")
    assert table.layer("gauge") == {"0201": "standard"}


@pytest.mark.parametrize("weather", ["mud", "frost", "snow"])
def test_a_scenario_sets_its_own_rate_for_regauging_in_poor_weather(weather):
    """EUR-2"""
    for rates, cost in (({}, 2), ({"poor-weather-regauge-cost": 4}, 4)):
        table = broad(railroad(), weather=weather, railways=rates)
        table.take("Regauge this hex", "rr")
        assert table.left("rr") == 6 - cost


def test_only_track_in_a_friendly_owned_hex_is_regauged():
    """EUR-2"""
    table = broad(railroad())
    table.act(overrides.SetLayer(table.hex("0201"), "owner", "allied"))
    assert table.refusing("Regauge this hex", "rr") == table.why_not("rr", "0301", "regauge") == ("EUR-2",)
    assert broad(railroad(hex="0401"), routes={"rail": [row(1, 3)]}).why_not("rr", "0301", "regauge") == ("EUR-2",)


def test_a_train_follows_one_line_and_stops_at_a_demolished_bridge():
    """EU-RAI-2"""
    table = railway(FOOT, axis("afield", "0901"), routes={"rail": [row(1, 3), row(4, 6)]})
    assert table.labels(table.reach("inf", "rail")) == {"0201", "0301"}
    assert table.reach("afield", "rail").rules == ("EU-RAI-2",)
    blown = {"demolished-bridges": [{"hex": "0301", "across": "0401"}]}
    table = railway(FOOT, hexsides={"river": ["0301/0401"]}, start=blown)
    assert table.labels(table.reach("inf", "rail")) == {"0201", "0301"}


def test_only_track_is_regauged():
    """EUR-2"""
    table = broad(railroad(hex="0901"), routes={"rail": [row(1, 4)]})
    assert table.reach("rr", "regauge").rules == ("EUR-2",)
    assert {offer.refusal.rules for offer in table.game.offers(["rr"]) if "egauge" in offer.label} == {("EUR-2",)}


def test_capacity_is_not_bought_with_too_few_points():
    """EU-RAI-1"""
    table = railway(FOOT, phase="axis-initial", start=POINT, preset="second-front")
    assert table.refused(Invest()) == ("EU-RAI-1",)


def test_a_road_beside_a_railway_is_not_upgraded():
    """EUR-6"""
    routes = LINE | {"road": [row(1, 4)]}
    table = railway(railroad(), FOOT, routes=routes, phase="axis-initial", start=POINT, options=["road-upgrades"])
    assert table.refusing("Upgrade the road", "rr") == ("EUR-6",)


def test_track_is_laid_only_along_the_road_of_the_upgraded_hex():
    """EUR-6"""
    routes = {"rail": [row(1, 2), row(4, 5), row(6, 7)], "road": [row(2, 3), row(5, 6)]}
    units = railroad(hex="0301"), FOOT, axis("beyond", "0401")
    table = railway(*units, routes=routes, phase="axis-initial", start=POINT, options=["road-upgrades"])
    table.take("Upgrade the road", "rr")
    for _ in range(2):
        table.until("axis-movement")
    assert table.labels(table.reach("inf", "rail")) == {"0201", "0301"}
    assert table.labels(table.reach("beyond", "rail")) == {"0501"}


def test_track_laid_on_a_road_joins_only_track_and_only_along_the_road():
    """EUR-6: east of the new track the road has none, and no road leads to the railway in the west."""
    table = railway(FOOT, routes={"rail": [row(1, 2)], "road": [row(3, 4)]})
    table.act(overrides.SetLayer(table.hex("0301"), terms.ROAD_TRACK, terms.YES))
    for a, b in (("0301", "0401"), ("0401", "0301"), ("0201", "0301")):
        assert not laid_on_road(table.now, table.hex(a), table.hex(b))


def test_a_point_is_sent_only_to_another_hex_of_its_railway():
    sites = (table := railway(FOOT, routes={"rail": [row(1, 3)]}, start=POINT)).offer("From 0101").targets
    assert {sites.refusal(table.hex(label)).rules for label in ("0101", "0401")} == {("EU-RAI-2",)}


def test_a_train_does_not_jump_between_lines_that_only_touch():
    table = railway(FOOT, routes={"rail": [row(1, 2), row(3, 4)]})
    assert no_train_between(table.now, "axis", table.hex("0201"), table.hex("0301")).rules == ("EU-RAI-2",)


def test_the_one_hex_that_is_always_possible_regauges_nothing():
    """EU-MOV-2, EUR-2"""
    table = broad(axis("rr", "0101", "0-1-1", "railroad-engineer", "regiment"))
    assert (table.cost("rr", "0201"), table.cost("rr", "0201", "regauge")) == (1, None)
