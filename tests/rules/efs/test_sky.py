"""ZONE-4: a zone's weather holds for every rule of movement and combat in its hexes, and for no other hex."""

import pytest

from tests.rules.efs.special.helpers import tanks
from tests.rules.efs.table import SOURCES, Table, german, row, soviet


def east_is(weather, *units, elsewhere="dry", **keys):
    """The zone begins at 0301."""
    rows = [{"fixed": elsewhere}, {"zone": "east", "fixed": weather}]
    return Table(*units, zones={"east": row(3, 12)}, weather=elsewhere, weather_rows=rows, **keys)


@pytest.mark.parametrize(("east", "west", "attack", "drm"), [("snow", "dry", 8, 0), ("dry", "snow", 4, 1)])
def test_swamp_and_rivers_freeze_only_where_there_is_snow(east, west, attack, drm):
    """CBT-4, CBT-5."""
    units = german("inf", "0301"), german("msu", "0301", None, "msu", None), soviet("rifle", "0401")

    def sheet(**ground):
        return east_is(east, *units, elsewhere=west, **ground).odds("inf", "0401")

    assert sheet(terrain={"swamp": ["0301"]}).attack == attack
    assert sheet(hexsides={"major-river": ["0301/0401"]}).attack == attack
    assert sheet(hexsides={"river": ["0301/0401"]}).drm == drm


def test_a_stack_overruns_in_a_dry_zone_of_a_muddy_map():
    """OVR-4."""
    table = east_is("dry", tanks("0401"), soviet("weak", "0501", "1-1-4"), elsewhere="mud")
    assert table.labels(table.reach("tanks", "overrun")) == {"0501"}


def test_a_flotilla_neither_enters_nor_leaves_a_hex_in_snow():
    """SPC-8."""
    boats = (german(id, hex, "1-1-16", "flotilla", "battalion") for id, hex in (("free", "0101"), ("iced", "0501")))
    table = east_is("snow", *boats, terrain={"sea": row(1, 12)})
    assert table.labels(table.reach("free")) == {"0201"}
    assert table.why_not("free", "0301") == table.why_not("iced", "0601") == ("SPC-8",)


def test_a_minor_road_in_a_muddy_zone_bears_no_super_heavy_gun():
    """SPC-1."""
    gun = german("gun", "0101", "0-1-3", "super-heavy", "battalion", back="3-1-0")
    table = east_is("mud", gun, routes={"minor-road": [row(1, 12)]})
    assert table.labels(table.reach("gun")) == {"0201"}


@pytest.mark.parametrize(("roll", "west", "east"), [(1, "dry", "frost"), (9, "mud", "snow")])
def test_one_die_serves_every_zone(roll, west, east):
    """ZONE-4."""
    rows = [{"climate": "dry"}, {"zone": "east", "climate": "snow", "turn": 2}]
    table = Table(german("inf", "0101"), zones={"east": row(3, 12)}, weather_rows=rows, supply=SOURCES)
    table.until("axis-movement", roll)
    assert [table.now.weather_at(table.hex(label)) for label in ("0201", "0301")] == [west, east]


@pytest.mark.parametrize(("start", "port"), [("0201", "0301"), ("0301", "0201")])
def test_a_storm_drives_no_flotilla_into_or_out_of_snow(start, port):
    """SPC-8."""
    units = german("boats", start, "1-1-16", "flotilla", "battalion"), german("inf", "0101")
    coast = {"size": (12, 2), "terrain": {"sea": row(1, 12, 2), "port": [port]}}
    rows = [{"fixed": "dry", "storms": True}, {"zone": "east", "fixed": "snow", "storms": True}]
    keys = {"zones": {"east": row(3, 12)}, "weather_rows": rows, "start": {"default-owner": "axis", "storms": True}}
    table = Table(*units, phase="weather", **coast, **keys)
    assert (table.where("boats"), "SPC-8" in table.cited()) == (start, True)
