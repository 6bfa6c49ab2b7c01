"""The bulk reach against the hexes that the referee lights for each unit.

Left out: overruns, units off the map, and the ways of moving that a player must choose, such as rail.
"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from efsdesk.engine.actions import Refusal
from efsdesk.rules.efs.movement.reach import reach as efs_reach
from efsdesk.rules.europa.movement.reach import reach as europa_reach
from tests.rules.efs.random_ground import Land
from tests.rules.efs.table import Table as EfsTable
from tests.rules.efs.table import row, soviet
from tests.rules.europa.table import Table, allied, axis
from tests.rules.hexwar.outlook.battlefield import outlook_of

seeded = settings(max_examples=15, derandomize=True, deadline=None, database=None)


def lit(pick_up, now, side):
    found = {piece.id: pick_up(now, [piece]) for piece in now.placed(side)}
    return {
        id: {space: float(target.cost) for space, target in reach.lit.items() if target.style != "overrun"}
        for id, reach in found.items()
        if not isinstance(reach, Refusal)
    }


def check_before_and_after_a_move(table, pick_up, side, dice):
    expected = lit(pick_up, table.now, side)
    assert dict(outlook_of(table, side).reach) == expected
    if moves := [(id, space) for id, hexes in expected.items() for space in hexes]:
        id, space = dice.choice(moves)
        table.act(pick_up(table.now, [table.piece(id)]).lit[space].action)
        assert dict(outlook_of(table, side).reach) == lit(pick_up, table.now, side)


@pytest.mark.parametrize("phase", ["axis-movement", "soviet-movement", "soviet-motorized-movement"])
@seeded
@given(seed=st.integers(0, 10_000))
def test_efs_units_reach_what_is_lit(phase, seed):
    land = Land(seed, size=(9, 6), units=12, phase=phase)
    check_before_and_after_a_move(land.table, efs_reach, phase.partition("-")[0], land.dice)


@seeded
@given(dice=st.randoms(use_true_random=True))
def test_europa_units_reach_what_is_lit(dice):
    labels = dice.sample([f"{column:02}{row:02}" for column in range(1, 10) for row in range(1, 7)], 40)
    units = [
        dice.choice([axis, allied])(
            f"u{n}", label, dice.choice(["4-1", "4-6", "9-10"]), dice.choice(["infantry", "armor"])
        )
        for n, label in enumerate(labels[:10])
    ]
    terrain = {"woods": labels[5:20], "mountain": labels[20:30], "swamp": labels[30:]}
    table = Table(*units, size=(9, 6), terrain=terrain, weather=dice.choice(["clear", "mud", "snow"]))
    assert dict(outlook_of(table, "allied").next_reach("axis")) == lit(europa_reach, table.now, "axis")
    check_before_and_after_a_move(table, europa_reach, "axis", dice)


@pytest.mark.parametrize("phase", ["axis-movement", "soviet-movement"])
@seeded
@given(seed=st.integers(0, 10_000))
def test_the_next_reach_is_that_at_the_start_of_the_movement_phase(phase, seed):
    table, side = Land(seed, size=(9, 6), units=12, phase=phase).table, phase.partition("-")[0]
    enemy = outlook_of(table, table.now.foe(side))
    assert not enemy.reach
    assert dict(enemy.next_reach(side)) == lit(efs_reach, table.now, side)


def test_units_with_bounds_or_a_way_of_their_own_reach_what_is_lit():
    """MIL-1, TRN-1."""
    units = [
        soviet("regular", "0401", "1-2-4"),
        soviet("militia", "0401", "1-2-4", traits=["militia"], home="0101"),
        soviet("far-militia", "0801", "1-2-4", traits=["militia"], home="1201"),
        soviet("train", "0201", "1-1-48", "armored-train"),
    ]
    routes, cities = {"rail": [row(1, 12)], "main-road": [row(1, 12)]}, {"city": ["0101", "1201"]}
    table = EfsTable(*units, phase="soviet-movement", terrain=cities, routes=routes)
    reach = outlook_of(table, "soviet").reach
    assert dict(reach) == lit(efs_reach, table.now, "soviet")
    assert reach["militia"].keys() < reach["regular"].keys()
