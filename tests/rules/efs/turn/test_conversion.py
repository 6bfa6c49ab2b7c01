"""Converting the railways (RAIL-6 to RAIL-8)."""

import pytest

from efsdesk.rules.efs.turn.conversion import unconvertible
from tests.rules.efs.table import Table, german, row, soviet


def railhead(*units, side="axis", start=None, **keys):
    """Three lines run east from sources, on rows 1, 3 and 5. Only their first hexes have the side's gauge."""
    lines = [row(1, 9, number) for number in (1, 3, 5)]
    converted = [hex for line in lines for hex in (line[:1] if side == "axis" else line[1:])]
    return Table(
        *units,
        size=(9, 5),
        phase=f"{side}-engineering",
        routes={"rail": lines},
        supply={side: [line[0] for line in lines]},
        start={"default-owner": side, "converted-rail": converted} | (start or {}),
        **keys,
    )


def convertible(table, number=1):
    lit = table.labels(table.prompt.targets) if table.prompt.targets else ()
    return sorted(label for label in lit if label.endswith(str(number)))


def test_eight_points_a_turn_and_four_on_a_line():
    """RAIL-6."""
    table = railhead()
    assert convertible(table) == row(2, 5)
    table.click("0301")
    table.click("0501")
    assert convertible(table) == []
    table.click("0403")
    assert convertible(table, 5) == ["0205"]
    table.until("axis-engineering")
    assert convertible(table) == row(6, 9)


def test_each_map_sheet_has_its_own_points():
    """RAIL-6."""
    table = railhead(sheets=[{"name": "A", "columns": 9, "rows": 4}, {"name": "B", "top": 4, "columns": 9, "rows": 1}])
    table.click("0501")
    table.click("0503")
    assert len(table.prompt.targets.lit) == 4


@pytest.mark.parametrize(("side", "weather", "last"), [("axis", "mud", 3), ("axis", "snow", 3), ("soviet", "mud", 5)])
def test_bad_weather_doubles_the_axis_cost(side, weather, last):
    """RAIL-6."""
    assert convertible(railhead(side=side, weather=weather)) == row(2, last)


@pytest.mark.parametrize(
    ("units", "keys", "last"),
    [
        ([], {"start": {"owner": {"soviet": ["0401"]}}}, 3),
        ([], {"start": {"strongpoints": {"soviet": ["0401"]}}}, 3),
        ([], {"hexsides": {"fortified-line": ["0401/0301"]}}, 3),
        ([soviet("enemy", "0402")], {}, 3),
        ([soviet("enemy", "0402"), german("guard", "0401")], {}, 5),
    ],
)
def test_what_stops_conversion(units, keys, last):
    """RAIL-7."""
    table = railhead(*units, **keys)
    assert convertible(table) == row(2, last)
    assert "RAIL-7" in table.prompt.targets.refusal(table.hex("0801")).rules


def test_the_soviets_convert_track_back():
    """RAIL-8."""
    table = railhead(side="soviet")
    table.click("0301")
    assert [table.now.right_gauge(table.hex(label), "soviet") for label in row(2, 4)] == [True, True, False]


def test_an_engineer_converts_its_hex_for_nothing():
    """RAIL-8."""
    table = railhead(german("u", "0201", "2-2-5", "engineer", "regiment"))
    table.take("onvert", "u")
    assert convertible(table) == row(3, 6)


def test_a_source_of_the_other_gauge_is_converted():
    """RAIL-7."""
    assert "0101" in convertible(railhead(start={"converted-rail": []}))
    assert convertible(railhead(start={"converted-rail": [], "owner": {"soviet": ["0201"]}})) == ["0101"]


def test_a_source_without_track_is_not_converted():
    """RAIL-7."""
    table = Table(phase="axis-engineering", supply={"axis": ["0101"]}, start={"default-owner": "axis"})
    assert unconvertible(table.now, "axis", table.hex("0101")).rules == ("RAIL-7",)


@pytest.mark.parametrize(("works", "lit"), [([], row(4, 7)), (["0301"], [])])
def test_the_net_does_not_grow_out_of_an_enemy_strongpoint(works, lit):
    """RAIL-7, SUP-9: supply reaches the strongpoint's hex, and goes no farther."""
    start = {"converted-rail": [*row(1, 3), "0103"], "strongpoints": {"soviet": works}}
    assert convertible(railhead(start=start)) == lit
