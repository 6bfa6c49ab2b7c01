"""On random positions, what is lit, what is accepted and what is charged all agree."""

import re

import pytest

from efsdesk.engine.actions import Refusal
from efsdesk.rules.efs.movement.overrun import Overrun
from efsdesk.rules.efs.terms import SPENT
from efsdesk.rules.hexwar.actions import Move
from tests.rules.efs.random_ground import Land

PHASES = ("axis-movement", "soviet-movement", "axis-motorized-movement", "soviet-motorized-movement", "axis-movement")
SEEDS = range(30)


def reaches(seed, modes=("", "strategic", "rail"), tanks=False):
    """The table and each pick-up that is not refused outright, for up to three units."""
    land = Land(seed, size=(9, 6), units=6, phase=PHASES[seed % len(PHASES)], tanks=tanks)
    table = land.table
    for id in [id for id in table.prompt.waiting if id.startswith("u")][:3]:
        for mode in modes:
            reach = table.reach(id, mode)
            if isinstance(reach, Refusal):
                assert reach.rules, reach.text
            else:
                yield land, id, mode, reach


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hex_is_lit_exactly_when_the_move_is_accepted_at_the_cost_shown(seed):
    """MOV-1."""
    for land, id, mode, reach in reaches(seed):
        table, start = land.table, land.table.piece(id).space
        for space in set(land.hexes) - {start} - set(reach.lit):
            refusal = reach.refusal(space)
            assert refusal.text and refusal.rules
            assert all(re.fullmatch(r"[A-Z]+-\d+", rule) for rule in refusal.rules)
            assert table.refused(Move((id,), space, mode=mode)) == refusal.rules
        for space, target in reach.lit.items():
            table.act(Move((id,), space, mode=mode))
            piece = table.piece(id)
            assert (piece.space, piece.trail) == (space, target.path)
            whole = any("whole MA" in line for line in reach.tip(space).lines)
            assert target.label == "0" if whole else piece.notes[SPENT] == 2 * target.cost
            table.game.undo()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_move_made_whole_by_waypoints_or_hex_by_hex_gets_the_same_verdict(seed):
    """MOV-1, MOV-4."""
    for land, id, mode, reach in reaches(seed):
        table = land.table
        for space in land.dice.sample(sorted(reach.lit), min(6, len(reach.lit))):
            whole, spent = reach.lit[space], 0
            by_waypoints = reach.via(whole.path[1:-1])
            assert by_waypoints.lit[space].cost == whole.cost
            for step in whole.path[1:]:
                target = table.reach(id, mode).lit[step]
                spent += target.cost
                table.act(target.action)
            assert spent == whole.cost
            # From there on, too: a second drag lights what a waypoint does, and nothing that one drag could not.
            again = table.reach(id, mode)
            onward = {} if isinstance(again, Refusal) else {s: t.cost + spent for s, t in again.lit.items()}
            onward.pop(whole.path[0], None)
            assert onward == {s: t.cost for s, t in reach.via(whole.path[1:]).lit.items()}
            assert all(s in reach.lit for s in onward)
            table.game.go_to(0)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_units_said_to_be_waiting_are_those_that_can_be_picked_up(seed):
    """MOV-2."""
    table = Land(seed, units=30, phase=PHASES[seed % len(PHASES)]).table
    movable = {id for id in table.game.state.pieces if not isinstance(table.reach(id), Refusal)}
    assert set(table.prompt.waiting) == movable


@pytest.mark.parametrize("seed", SEEDS)
def test_an_overrun_is_lit_exactly_when_it_is_accepted(seed):
    """OVR-1, OVR-2."""
    for land, id, _, reach in reaches(seed, ["overrun"], tanks=True):
        table = land.table
        for *_, space in land.units:
            action = Overrun((id,), space)
            if space in reach.lit:
                table.act(action)
                assert table.piece(id).space is None or table.piece(id).notes[SPENT] == 2 * reach.lit[space].cost
                table.game.undo()
            else:
                assert table.refused(action) == reach.refusal(space).rules != ()
