"""The charts in resources/charts/efs.toml against the clauses' own tables, which are copied here."""

import re
from fractions import Fraction

import pytest

from efsdesk.board import kinds
from efsdesk.rules.efs.charts import WEATHERS
from efsdesk.rules.efs.combat.odds import combat_table
from tests.rules.efs.table import Table

WEATHER = """
Dry | Dry | Dry | Dry | Dry | Dry | Dry | Dry | Dry ST | Mud | Mud ST
Mud | Dry | Dry | Dry ST | Mud | Mud | Mud | Mud | Mud ST | Mud ST | Frost
Frost | Mud | Mud ST | Frost | Frost | Frost | Frost | Frost | Frost ST | Snow | Snow ST
Snow | Frost | Frost | Frost ST | Snow | Snow | Snow | Snow | Snow | Snow ST | Snow ST
"""
TERRAIN = """
clear | 1 | 2 m | 1 | 2
hill | 2 | 3 m | 2 | 3
marsh | 2 m | 3 m | 2 | 2
swamp | 3 X | 4 X | 2 m | 2 m
mountain | 3 X | 4 X | 3 X | 4 X
alpine | 4 A | 4 A | 4 A | 0 barred
woods | 1 | 1 m | 1 | 1
city | 1/2 | 1/2 | 1/2 | 1/2
major-city | 1/2 | 1/2 | 1/2 | 1/2
river | 1 | 2 | 1 | 0
canal | 1 | 2 | 1 | 0
major-river | 0 one hex | 0 barred | 0 one hex | 1
lake | 0 barred | 0 barred | 0 barred | 1
sea | 0 barred | 0 barred | 0 barred | 0 barred
motorway | 1/2 | 1/2 | 1/2 | 1/2
main-road | 1/2 | 1 | 1/2 | 1
minor-road-in-clear | 1/2 | 0 terrain | 1 | 2
minor-road | 1 | 0 terrain | 1 | 2
"""
OVERRUN = """
Success, defender loses 1 step | ≤0 | ≤1 | ≤2 | ≤3 | ≤3 | ≤4 | ≤4 | ≤5
Success | 1-4 | 2-5 | 3-6 | 4-7 | 4-8 | 5-8 | 5-9 | 6-9
Failure | 5-8 | 6-9 | 7-9 | 8-10 | 9-10 | 9-11 | 10-11 | 10-12
Failure, attacker loses 1 step | 9+ | 10+ | 10+ | 11+ | 11+ | 12+ | 12+ | 13
"""
AIR_COMBAT = """
Destroyed | never | never | never | 1 | 1-2 | 1-3 | 1-4
Damaged | never | 1 | 1 | 2 | 3 | 4-5 | 5-6
Aborted (to Flown) | 1 | 2 | 2-3 | 3-4 | 4-5 | 6-7 | 7-8
"""
COMBAT = """
Roll 1-4 1-3 1-2 3-4 1-1 3-2 2-1 3-1 4-1 5-1 6-1 7-1 8-1 9-1 10-1
≤0 -/- */R -/R 1*/1R -/1R -/1R 1/2R -/2R -/2R -/3R -/e -/e -/e -/e -/e
1 1*/1 -/- */R -/R 1*/1R -/1R -/1R 1/2R -/2R -/2R -/3R -/e -/e -/e -/e
2 */- 1*/1 -/- */R -/R 1*/1R -/1R -/1R 1/2R -/2R -/2R -/3R -/e -/e -/e
3 1*/- */- 1*/1 -/- */R -/R 1*/1R -/1R -/1R 1/2R -/2R -/2R -/3R -/e -/e
4 R*/- 1*/- */- 1*/1 -/- */R -/R 1*/1R -/1R -/1R 1/2R -/2R -/2R -/3R -/e
5 1R*/- R*/- 1*/- */- 1*/1 -/- */R -/R 1*/1R -/1R -/1R 1/2R -/2R -/2R -/3R
6 1R*/- 1R*/- R*/- 1*/- */- 1*/1 -/- */R -/R 1*/1R -/1R -/1R 1/2R -/2R -/2R
7 2R*/- 1R*/- 1R*/- R*/- 1*/- */- 1*/1 -/- */R -/R 1*/1R -/1R -/1R 1/2R -/2R
8 2R*/- 2R*/- 1R*/- 1R*/- R*/- 1*/- */- 1*/1 -/- */R -/R 1*/1R -/1R -/1R 1/2R
9 e/- 2R*/- 2R*/- 1R*/- 1R*/- R*/- 1*/- */- 1*/1 -/- */R -/R 1*/1R -/1R -/1R
10 e/- e/- 2R*/- 2R*/- 1R*/- 1R*/- R*/- 1*/- */- 1*/1 -/- */R -/R 1*/1R -/1R
11+ e/- e/- e/- 2R*/- 2R*/- 1R*/- 1R*/- R*/- 1*/- */- 1*/1 -/- */R -/R 1*/1R
"""
REPLACEMENTS = """
Strongpoints (of which type E) | 3 (1) | 3 (1) | 2 (1) | 2 | 2 | 2 | 2 | 1 | 1 | 1 | 1
Type I RPs | 4 | 3 | 3 | 3 | 2 | 2 | 2 | 2 | 1 | 1 | 0
Type A RPs | 1 | 1 | 0 | 1 | 0 | 1 | 0 | 0 | 0 | 0 | 0
Air RPs | 1 | 0 | 1 | 0 | 1 | 0 | 0 | 0 | 0 | 0 | 0
Special | R | R | R | none | none | none | none | Mandated | Mandated | none | none
"""


@pytest.fixture(scope="module")
def charts():
    return Table().now.charts


def rows(text):
    return {name: cells for name, *cells in (line.split(" | ") for line in text.strip().splitlines())}


def tops(cells):
    """The highest roll of each band."""
    return tuple(0 if cell == "never" else int(re.findall(r"\d+", cell)[-1]) for cell in cells)


def test_weather_table(charts):
    """WX-2."""
    table = rows(WEATHER.lower().replace(" st", " storms"))
    assert charts.weather == {climate: tuple(cells) for climate, cells in table.items()}


def test_terrain_effects(charts):
    """MOV-3. A barred cell's cost means nothing."""
    assert rows(TERRAIN).keys() == charts.movement.keys()
    for name, cells in rows(TERRAIN).items():
        for weather, text in zip(("dry", "mud", "frost", "snow"), cells, strict=True):
            cost, _, sign = text.partition(" ")
            cell = kinds.cell(charts.movement[name][WEATHERS.index(weather)])
            assert cell.sign == sign, (name, weather)
            assert sign == "barred" or cell.halves == 2 * Fraction(cost), (name, weather)


def test_overrun_table(charts):
    """OVR-6, OVR-8."""
    chart = charts.overrun
    assert [chart.rout, chart.success, chart.failure] == [tops(cells) for cells in rows(OVERRUN).values()][:3]
    assert (chart.lowest_odds, chart.fortified_odds) == (5, 12)


def test_air_combat_table(charts):
    """AIR-10."""
    chart = charts.air
    assert [chart.destroyed, chart.damaged, chart.aborted] == [tops(cells) for cells in rows(AIR_COMBAT).values()]


def test_aircraft_ratings(charts):
    """AIR-2."""
    ratings = {
        "4-0-1": ["Bf 109"],
        "2-1-1": ["Bf 110", "He 111"],
        "1-2-2": ["Ju 87"],
        "3-1-1": ["Ju 88"],
        "1-1-1": ["Do 17"],
        "1-0-0": ["I-153", "I-16"],
        "2-0-0": ["MiG-3"],
        "3-0-0": ["Yak-1"],
        "1-2-0": ["Il-2"],
        "2-1-0": ["Pe-2"],
        "1-1-0": ["SB-2", "Su-2", "DB-3", "TB-3"],
    }
    assert charts.air.models == {model: values for values, models in ratings.items() for model in models}


def test_combat_results_table(charts):
    """CBT-13."""
    columns, *results = (tuple(line.split()[1:]) for line in COMBAT.strip().splitlines())
    assert charts.combat.columns == columns
    table = combat_table(Table().scenario)
    assert [tuple(table.result(n, roll) for n in range(15)) for roll in range(-2, 14)] == [
        *results[:1] * 2,
        *results,
        *results[-1:] * 2,
    ]


def test_replacements_table(charts):
    """REPL-2."""
    strongpoints, type_i, type_a, air, special = rows(REPLACEMENTS).values()
    assert charts.replacements == {
        "strongpoints": tuple(int(cell[0]) for cell in strongpoints),
        "type-e": tuple(int("(1)" in cell) for cell in strongpoints),
        "type-i": tops(type_i),
        "type-a": tops(type_a),
        "air": tops(air),
        "release": tuple(int(cell == "R") for cell in special),
        "mandated": tuple(int(cell == "Mandated") for cell in special),
    }
