"""Finishing and destroying fortifications (FORT-3, FORT-4)."""

import pytest

from tests.rules.efs.fights import truck
from tests.rules.efs.table import SOURCES, Table, german, soviet


@pytest.mark.parametrize(
    ("kind", "size", "standing"),
    [("infantry", "division", False), ("engineer", "battalion", False), ("infantry", "regiment", True)],
)
def test_a_division_or_an_engineer_destroys_a_fortified_line(kind, size, standing):
    """FORT-4."""
    units = german("inf", "0501", "2-2-5", kind, size), german("outside", "0401")
    table = Table(*units, phase="axis-motorized-movement", hexsides={"fortified-line": ["0501/0401"]})
    table.until("axis-movement")
    assert table.cost("outside", "0501") == 1 + standing


@pytest.mark.parametrize(("size", "drm"), [("division", 0), ("regiment", 1)])
def test_a_destroyed_line_does_not_protect_the_soviets_when_they_return(size, drm):
    """FORT-1, FORT-4."""
    units = german("inf", "0501", "2-2-5", size=size), truck("0401"), soviet("rifle", "0701")
    table = Table(*units, phase="axis-motorized-movement", hexsides={"fortified-line": ["0501/0401"]})
    table.until("axis-movement")
    table.move("inf", "0401")
    table.until("soviet-movement")
    table.move("rifle", "0501")
    assert table.odds("inf", "0501").drm == drm


def test_an_unfinished_strongpoint_falls_to_whoever_enters():
    """FORT-3."""
    table = Table(german("inf", "0401"), start={"under-construction": {"soviet": ["0501"]}})
    assert table.cost("inf", "0501") == 1
    table.move("inf", "0601")
    assert not table.rules.as_setup(table.now).start.under_construction


def test_a_soviet_strongpoint_is_finished_in_the_next_turns_engineering():
    """FORT-3."""
    units = german("inf", "0401"), soviet("rifle", "0501")
    table = Table(*units, supply=SOURCES, start={"under-construction": {"soviet": ["0501"]}})
    table.until("soviet-movement")
    assert table.odds("inf", "0501").drm == 0
    table.until("axis-movement")
    assert table.odds("inf", "0501").drm == 1
