"""Motorized and orange units leave swamp only along a road or railway (MOV-3)."""

import pytest

from tests.rules.efs.fights import battle, fight, tank, truck
from tests.rules.efs.table import Table, german, row, soviet

SWAMP = {"swamp": ["0401"]}


@pytest.mark.parametrize("route", ["minor-road", "rail"])
@pytest.mark.parametrize(
    ("type", "weather", "mired"),
    [
        ("armor", "dry", True),
        ("artillery", "dry", True),
        ("armor", "mud", True),
        ("armor", "frost", False),
        ("armor", "snow", False),
        ("infantry", "dry", False),
    ],
)
def test_it_moves_out_only_along_a_route(route, type, weather, mired):
    """MOV-3, MOV-9: a one-hex move is no way round it."""
    table = Table(german("u", "0401", "2-2-8", type), weather=weather, terrain=SWAMP, routes={route: [row(3, 4)]})
    assert table.cost("u", "0301")
    assert "MOV-3" in table.why_not("u", "0501") if mired else table.cost("u", "0501")


def test_it_does_not_drive_in_by_road_and_out_across_country():
    """MOV-3, MOV-4."""
    table = Table(tank("u", "0301"), terrain=SWAMP, routes={"main-road": [row(3, 4)]})
    assert "MOV-3" in table.why_not("u", "0501")


def test_a_city_in_a_swamp_is_left_freely():
    """MOV-3."""
    assert Table(tank("u", "0401"), terrain=SWAMP | {"city": ["0401"]}).cost("u", "0501") == 1


def test_it_does_not_overrun_or_cross_a_major_river_out_of_it():
    """MOV-3, OVR-2, MOV-11."""
    units = tank("u", "0401", "12-4-7"), soviet("few", "0501", "1-1-4")
    table = Table(*units, terrain=SWAMP, hexsides={"major-river": ["0301/0401"]})
    assert "MOV-3" in table.why_not("u", "0501", "overrun") and "MOV-3" in table.why_not("u", "0301")


@pytest.mark.parametrize(("routes", "end"), [({}, "eliminated"), ({"minor-road": [row(4, 5)]}, "0601")])
def test_it_retreats_out_only_along_a_route(routes, end):
    """MOV-3, RET-1: a 2 at 1-1 is -/R."""
    units = german("inf", "0301", "4-9-5"), truck("0301"), tank("u", "0401", side="soviet")
    assert fight(battle(*units, terrain=SWAMP, routes=routes), "0401", 2).where("u") == end
