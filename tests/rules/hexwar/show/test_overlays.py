"""Attack Supply, the railhead's reach, and the map as play has changed it."""

import pytest

from tests.rules.efs.table import Table, german, row, unit
from tests.rules.europa import table as europa


def zones(table, name):
    found = table.rules.overlay(table.now, name, "axis").zones
    return {zone.style: sorted(map(table.label, zone.spaces)) for zone in found}


def test_attack_supply_reaches_one_loc_from_a_supply_unit():
    """ASP-2"""
    table = Table(unit("msu", "axis", "msu", "0-0-8", "0101"))
    assert zones(table, "attack-supply") == {"attack-supply": row(1, 8)}


@pytest.mark.parametrize(("weather", "last"), [("dry", 5), ("mud", 3)])
def test_the_railhead_goes_on_four_points_a_line(weather, last):
    """RAIL-6"""
    start, line = {"converted-rail": ["0101"], "default-owner": "axis"}, {"rail": [row(1, 20)]}
    keys = {"size": (20, 1), "supply": {"axis": ["0101"]}}
    found = zones(Table(german("u", "0101"), weather=weather, routes=line, start=start, **keys), "railhead")
    assert found["railhead"] == row(2, last)
    assert len(found["supply-gain"]) == last - 1


def regauging():
    engineers = europa.axis("rr", "0101", "0-1-6", "railroad-engineer", "regiment")
    keys = {"routes": {"rail": [row(1, 12)]}, "start": {"converted-rail": ["0101"]}}
    return europa.Table(engineers, owner="axis", **keys)


def test_europa_railhead_is_as_far_as_the_engineers_get():
    """EUR-2"""
    table = regauging()
    assert zones(table, "railhead")["railhead"] == row(2, 4)
    table.move("rr", "0301", "regauge")
    assert zones(table, "railhead")["railhead"] == row(2, 4)


def test_regauged_track_is_drawn_as_track_and_the_card_counts_the_mps():
    """EUR-2"""
    table = regauging()
    assert [m.space for m in table.rules.picture(table.now).markers if m.symbol == "railhead"] == [0]
    assert "6 of 6 MP" in table.rules.about_piece(table.now, "rr").subtitle
    table.move("rr", "0301", "regauge")
    assert "2 of 6 MP" in table.rules.about_piece(table.now, "rr").subtitle
    board = table.rules.map_now(table.now)
    assert [board.routes_at(a, a + 1) for a in range(3)] == [{"regauged-railway"}, {"regauged-railway"}, {"rail"}]


def test_captured_works_leave_the_map():
    """EU-TER-4"""
    works = {"port-fortification": ["0201"], "improved-fortress": ["0301"]}
    table = europa.Table(europa.axis("u", "0101"), terrain=works, owner="allied")
    table.move("u", "0301")
    board = table.rules.map_now(table.now)
    assert (board.terrain_at(1), board.terrain_at(2)) == (set(), {"fortress"})
    table.game.undo()
    assert table.rules.map_now(table.now) is table.scenario.board


def test_track_that_is_laid_on_a_road_is_drawn_as_a_railway():
    road = ["0101", "0201", "0301"]
    table = europa.Table(europa.axis("u", "0101"), routes={"road": [road]}, start={"upgraded-roads": road[:2]})
    board = table.rules.map_now(table.now)
    assert [board.routes_at(a, a + 1) for a in range(2)] == [{"road", "rail"}, {"road"}]
