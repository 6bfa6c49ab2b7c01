"""Riding the railways (RAIL-1 to RAIL-5, RAIL-9)."""

import pytest

from tests.rules.efs.table import Table, german, row, soviet, unit

LINE = row(1, 70)


def railway(*units, phase="soviet-movement", **keys):
    return Table(*units, size=(70, 2), phase=phase, routes={"rail": [LINE]}, **keys)


def test_a_unit_rides_sixty_hexes_in_any_weather_and_makes_no_other_move():
    """RAIL-1."""
    table = railway(soviet("u", "0101"), soviet("off", "0102"), weather="mud", terrain={"swamp": ["0501"]})
    assert table.labels(table.reach("u", "rail")) == set(row(2, 61))
    assert table.why_not("u", "6201", "rail") == table.why_not("off", "0201", "rail") == ("RAIL-1",)
    table.move("off", "0101")
    assert table.why_not("off", "0201", "rail") == ("RAIL-1",)
    table.move("u", "1001", "rail")
    assert table.cost("u", "1002") is None


def test_a_ride_needs_supply_the_right_gauge_and_the_regular_phase():
    """RAIL-1, SUP-12."""
    converted = {"converted-rail": row(1, 5)}
    assert railway(soviet("u", "0101", traits=["out-of-supply"])).why_not("u", "0201", "rail") == ("SUP-12",)
    table = railway(german("u", "0101"), phase="axis-movement", start=converted)
    assert table.labels(table.reach("u", "rail")) == set(row(2, 5))
    assert railway(soviet("u", "0901"), start=converted).why_not("u", "0501", "rail") == ("RAIL-1", "SUP-3")
    table = railway(soviet("u", "0101", type="armor"), phase="soviet-motorized-movement")
    assert table.why_not("u", "0201", "rail") == ("RAIL-1",)


def test_a_ride_keeps_clear_of_the_enemy():
    """RAIL-2."""
    table = railway(soviet("far", "0501"), soviet("near", "0601"), german("enemy", "0902"))
    assert table.why_not("near", "0101", "rail") == table.why_not("far", "0801", "rail") == ("RAIL-2",)
    assert table.cost("far", "0701", "rail") == 2


def test_interdiction_slows_a_ride_and_prevents_boarding():
    """RAIL-3."""
    train = soviet("train", "0301", "1-1-48", "armored-train", "battalion")
    table = railway(soviet("u", "0101"), soviet("struck", "0301"), train, start={"interdicted": ["0301"]})
    assert (table.cost("u", "0401", "rail"), table.cost("train", "0401")) == (14, 1)
    assert table.why_not("struck", "0401", "rail") == ("RAIL-3",)


def boarded(table, ids):
    """How many of these units can ride, one after another."""
    for count, id in enumerate(ids):
        if table.cost(id, "7001", "rail") is None:
            assert table.why_not(id, "7001", "rail")[0] == "RAIL-4"
            return count
        table.move(id, "7001", "rail")
    return len(ids)


@pytest.mark.parametrize(
    ("side", "weather", "riders"),
    [("axis", "dry", 9), ("axis", "snow", 4), ("soviet", "dry", 18), ("soviet", "snow", 18)],
)
def test_rail_capacity(side, weather, riders):
    """RAIL-4."""
    units = [unit(f"u{n}", side, "infantry", "1-1-4", LINE[20 + n], stack=1) for n in range(20)]
    table = railway(
        *units, phase=f"{side}-movement", weather=weather, start={"converted-rail": LINE if side == "axis" else []}
    )
    assert boarded(table, [u["id"] for u in units]) == riders


def test_what_each_unit_takes_of_the_capacity():
    """RAIL-5, RAIL-4, STK-2."""
    units = [
        soviet("gun", "3001", "0-1-48", "railroad-artillery", "company"),
        soviet("rifles", "3001"),
        soviet("hq", "3001", "0-1-5", "hq", "army"),
        unit("msu", "soviet", "msu", None, "3001"),
        unit("wagon", "soviet", "wagon", None, "3001"),
    ]
    table = railway(*units, options={"rail-capacity": {"soviet": 6}})
    assert boarded(table, [u["id"] for u in units]) == 4


def test_enemy_owned_track_carries_nothing_but_armored_trains():
    """RAIL-9."""
    train = soviet("train", "0101", "1-1-48", "armored-train", "battalion")
    units = (soviet("u", "0101"), soviet("far", "2001"), train)
    table = railway(*units, start={"owner": {"axis": ["0501"]}}, supply={"soviet": ["0101"]})
    assert table.why_not("u", "0601", "rail") == ("RAIL-9",)
    assert not table.supplied("far")
    table.move("train", "0601")
    assert table.supplied("far") and table.cost("u", "0601", "rail") == 5
