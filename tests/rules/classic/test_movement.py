"""Moving in a classic game: the sequence, ground, stacking, ZOCs, bridges, arrivals and supply."""

import pytest

from tests.rules.classic.table import Table, blue, grey, row

FAR_ENEMY = grey("g", "0801")


def test_clear_costs_one_up_to_the_ma():
    table = Table(blue("b", "0101"), FAR_ENEMY)
    assert table.labels(table.reach("b")) == {"0201", "0301", "0401"}
    assert "CL-MOV-1" in table.why_not("b", "0501")
    assert table.why_not("g", "0701") == ("CL-SEQ-1",)


def test_ground_and_hexsides_add_up_and_a_road_replaces_them():
    """CL-MOV-2, CL-MOV-3."""
    ground = {"terrain": {"woods": ["0201"]}, "hexsides": {"river": ["0101/0201"]}}
    assert Table(blue("b", "0101"), FAR_ENEMY, map=ground).cost("b", "0201") == 3
    road = ground | {"routes": {"road": [row(1, 2)]}}
    assert Table(blue("b", "0101"), FAR_ENEMY, map=road).cost("b", "0201") == 0.5


def test_a_scenario_has_terrain_of_its_own():
    kinds = {"desert": {"like": "clear", "cost": 2, "defence": 1.5, "shift": 1, "drm": 1}}
    table = Table(blue("b", "0101", "6-6-3"), grey("g", "0301"), map={"terrain": {"desert": row(2, 3)}}, terrain=kinds)
    assert table.cost("b", "0201") == 2
    table.move("b", "0201")
    sheet = table.odds("b", "0301")
    assert (sheet.defense, sheet.odds, sheet.drm) == (3, "3-1", 1)


@pytest.mark.parametrize("ground", [{"terrain": {"lake": ["0201"]}}, {"terrain": {"mountain": ["0201"]}}])
def test_barred_ground(ground):
    assert "CL-MOV-4" in Table(blue("b", "0101", type="armor"), FAR_ENEMY, map=ground).why_not("b", "0201")


@pytest.mark.parametrize("allowed", [False, True])
def test_the_minimum_move(allowed):
    """CL-MOV-5."""
    ground = {"terrain": {"marsh": ["0201"]}}
    table = Table(blue("b", "0101", "4-1"), FAR_ENEMY, map=ground, classic={"minimum-move": allowed})
    assert (table.cost("b", "0201") is not None) == allowed


def test_a_full_hex_is_passed_through_but_not_stopped_in():
    units = blue("b", "0101"), blue("c", "0201"), FAR_ENEMY
    table = Table(*units)
    assert table.why_not("b", "0201") == ("CL-STK-1",)
    assert table.cost("b", "0301") == 2
    assert Table(*units, classic={"stacking": 2}).cost("b", "0201") == 1


def zoc_table(start, **options):
    return Table(blue("b", start, "4-4-2"), grey("g", "0302"), size=(5, 3), classic=options)


def test_a_zoc_stops_a_unit_unless_there_are_none():
    """CL-ZOC-1."""
    table, free = zoc_table("0101"), zoc_table("0101", zoc="none")
    for each in (table, free):
        each.move("b", "0201")
    assert table.reach("b").rules == ("CL-ZOC-2",)
    assert free.cost("b", "0301") == 1


def test_leaving_a_zoc():
    assert zoc_table("0201").cost("b", "0301") == 1
    assert zoc_table("0201", zoc="locked").why_not("b", "0101") == ("CL-ZOC-3",)
    strict = zoc_table("0201", **{"zoc-to-zoc": False})
    assert strict.cost("b", "0101") == 1
    assert "CL-ZOC-4" in strict.why_not("b", "0301")


def test_a_bridge_unit_opens_a_river_until_it_moves():
    """CL-BRG-1."""
    river = {"hexsides": {"major-river": ["0201/0301"]}}
    table = Table(blue("b", "0101"), blue("p", "0201", "0-1-3", "bridge"), FAR_ENEMY, map=river)
    assert table.cost("b", "0301") == 2
    table.move("p", "0101")
    table.move("p", "0201")
    assert "CL-MOV-4" in table.why_not("b", "0301")


def test_a_listed_sequence_with_a_mobile_phase():
    sequence = ["grey-movement", "blue-movement", "blue-mobile-movement", "blue-movement"]
    units = blue("b", "0101"), blue("c", "0201", type="cavalry"), FAR_ENEMY
    table = Table(*units, classic={"sequence": sequence}, turns=1)
    assert table.phase == "grey-movement"
    table.end_phase()
    table.move("c", "0501")
    table.end_phase()
    assert table.why_not("b", "0201") == ("CL-SEQ-2",)
    assert table.cost("c", "0201") == 3
    table.end_phase()
    assert table.phase == "blue-second-movement"
    table.end_phase()
    assert table.game.over
    assert "CL-SEQ-3" in table.cited()


def test_a_reinforcement_enters_on_its_turn_and_moves_on():
    table = Table(blue("b", "0301"), blue("r", None, arrives=2, enters=["0101"]), FAR_ENEMY)
    assert table.why_not("r", "0101") == ("CL-REI-1",)
    table.until("blue-movement")
    table.move("r", "0101")
    assert table.cost("r", "0401") == 3


def test_a_unit_that_is_cut_off_is_halved():
    """CL-SUP-1."""
    units, sources = (blue("b", "0501", "5-4-4"), grey("g", "0401")), {"blue": ["0101"]}
    table = Table(*units, classic={"supply": True}, supply=sources)
    assert not table.supplied("b")
    assert table.labels(table.reach("b")) == {"0601", "0701"}
    sheet = table.odds("b", "0401")
    assert sheet.attack == 3
    assert "CL-SUP-2" in sheet.rules
    assert Table(*units, supply=sources).supplied("b")


def test_a_supply_line_is_counted_to_a_road():
    units, options = (blue("b", "0501"), FAR_ENEMY), {"supply": True, "supply-length": 2}
    keys = {"classic": options, "supply": {"blue": ["0101"]}}
    assert not Table(*units, **keys).supplied("b")
    assert Table(*units, **keys, map={"routes": {"road": [row(1, 3)]}}).supplied("b")


def test_passing_through_an_objective_takes_it():
    """CL-VIC-1."""
    table = Table(blue("b", "0101"), FAR_ENEMY, victory={"places": [{"hex": "0201", "points": 2}]})
    table.move("b", "0301")
    assert table.rules.score(table.now) == {"blue": 2, "grey": 0}


def test_zones_serve_for_set_up_and_limits():
    table = Table(
        blue("b", None, sets_up=["camp"]),
        FAR_ENEMY,
        zones={"camp": row(1, 2), "neutral": ["0401"]},
        limits=[{"side": "blue", "keep-out": ["neutral"]}],
    )
    table.move("b", "0201")
    table.until("blue-movement")
    assert "ZONE-2" in table.why_not("b", "0401")


def test_no_move_is_made_from_two_hexes_or_without_mps():
    """CL-MOV-1."""
    table = Table(blue("a", "0101"), blue("b", "0801"))
    assert table.reach("a,b").rules == ("CL-MOV-1",)
    table.move("a", "0401")
    assert table.reach("a").rules == ("CL-MOV-1",)


@pytest.mark.parametrize(
    ("ground", "controlled"),
    [
        ({}, True),
        ({"hexsides": {"major-river": ["0201/0301"]}}, False),
        ({"hexsides": {"major-river": ["0201/0301"]}, "routes": {"road": [row(1, 3)]}}, True),
        ({"hexsides": {"lake": ["0201/0301"]}, "routes": {"road": [row(1, 3)]}}, False),
        ({"terrain": {"maze": ["0201"]}}, False),
    ],
)
def test_where_a_zoc_reaches(ground, controlled):
    """CL-ZOC-1."""
    kinds = {"maze": {"like": "clear", "qualities": ["blocks-zoc"]}}
    table = Table(blue("b", "0101"), grey("g", "0301"), map=ground, terrain=kinds)
    assert (table.hex("0201") in table.now.zoc("grey")) == controlled


def test_a_unit_that_does_not_stack_enters_even_an_overfull_hex():
    """CL-STK-1."""
    table = Table(blue("b", "0101", traits=["no-stacking"]), blue("c", "0201"), blue("d", "0201"), FAR_ENEMY)
    assert table.cost("b", "0201") == 1
