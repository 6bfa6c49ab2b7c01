"""The cause that is named for lost supply is one that no route could get round."""

import pytest

from efsdesk.rules.efs.supply_cuts import what_cuts
from tests.rules.efs.table import Table, german, river_between, row, soviet


def causes(*units, at="0704", **keys):
    table = Table(german("inf", at), *units, **{"size": (14, 8), "supply": {"axis": ["0104"]}} | keys)
    assert not table.supplied("inf")
    cut = what_cuts(table.now, "axis", table.hex(at))
    return [block.kind for block in cut.blocks] or list(cut.reason.rules)


BYSTANDERS = [
    {"units": [soviet("stray", "0304", traits=["no-zoc"])]},
    {"units": [soviet("stray", "0303")]},
    {"start": {"strongpoints": {"soviet": ["0304"]}}},
    {"terrain": {"swamp": ["0304", "0303"]}},
    {"routes": {"rail": [row(1, 5, 4)]}, "start": {"converted-rail": row(1, 5, 4), "owner": {"soviet": ["0304"]}}},
]


@pytest.mark.parametrize("bystander", BYSTANDERS)
@pytest.mark.parametrize(
    ("hexside", "kind"), [("major-river", "unbridged"), ("lake", "unbridgeable"), ("sea", "water")]
)
def test_water_is_blamed_and_not_what_a_route_can_go_round(bystander, hexside, kind):
    """SUP-8."""
    keys = {key: value for key, value in bystander.items() if key != "units"}
    assert causes(*bystander.get("units", ()), hexsides={hexside: river_between(5, 8)}, **keys) == [kind]


def test_an_enemy_on_the_only_bridge_is_named_with_the_river():
    """SUP-7, SUP-8."""
    keys = {"hexsides": {"major-river": river_between(5, 8)}, "routes": {"minor-road": [["0504", "0604"]]}}
    assert causes(soviet("plug", "0504", traits=["no-zoc"]), **keys) == ["units", "unbridged"]


def test_two_obstacles_that_would_each_cut_it_are_both_named():
    """SUP-7, SUP-8."""
    keys = {"size": (14, 1), "supply": {"axis": ["0101"]}, "hexsides": {"major-river": ["0501/0601"]}}
    assert causes(soviet("plug", "0301"), at="0701", **keys) == ["zoc", "unbridged"]


def test_a_river_is_named_however_far_beyond_it_the_unit_is():
    """SUP-8."""
    assert causes(at="1404", hexsides={"major-river": river_between(5, 8)}) == ["unbridged"]


def test_distance_is_blamed_when_nothing_else_matters():
    """SUP-5."""
    assert causes(soviet("stray", "0303"), at="1404", hexsides={"major-river": ["0504/0604"]}) == ["SUP-5"]
