"""A trial against the referee, who is given the same position with nothing worked out.

Left out: the hexes on a unit's way, points for losses, and what entering a hex sets off besides owning it.
"""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import efsdesk
from efsdesk.rules.hexwar.outlook import Role
from efsdesk.rules.hexwar.supply.forces import forces_of


@cache
def opening(name):
    game = efsdesk.load(name)._game
    return game.rules, game.rules.outlook(game.view("axis"), "axis")


def random_moves(outlook, dice):
    now = outlook.now
    units = [unit for side in now.sides for unit in outlook.units(side)]
    prizes = [objective.hex for objective in outlook.objectives]
    moves = {}
    for unit in dice.sample(units, min(len(units), 12)):
        nearby = [space for space in now.grid.within(unit.hex, 5) if not now.at_sea(space)]
        moves[unit.id] = dice.choice([None, unit.hex, dice.choice(prizes), *dice.choices(nearby, k=6)])
    return moves


@pytest.mark.parametrize("name", ["smolensk", "sevastopol", "special-units", "europa-riga", "europa-cherbourg"])
@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(dice=st.randoms(use_true_random=True))
def test_a_trial_of_a_trial_answers_as_the_referee_does(name, dice):
    rules, outlook = opening(name)
    before = outlook.now.state
    first = outlook.after(random_moves(outlook, dice))
    moves = random_moves(first, dice)
    trial = first.after(moves)
    real = trial.now.with_state(trial.now.state)
    assert {id: real.pieces[id].space for id in moves} == moves
    assert outlook.now.state is before
    assert trial.score == rules.score(real)
    supplied = rules.supplied(real)
    for side in real.sides:
        assert trial.supplied(side) == {piece.id for piece in real.placed(side) if supplied[piece.id]}
        assert set(trial.zoc(side)) == set(real.zoc(side))
        assert trial.supply_area(side) == trial.referee.supply(real, side, forces_of(real, side)).extent
        alone = {space for space in real.held(side) - real.held(real.foe(side)) if not real.at_sea(space)}
        assert alone <= set(trial.ground(side))
    assert not trial.ground("axis").bits & trial.ground(trial.enemy).bits


def test_only_a_combat_unit_takes_an_objective():
    _, outlook = opening("smolensk")
    prize = next(o.hex for o in outlook.objectives if o.owner == "soviet")
    by_role = {unit.role: unit.id for unit in outlook.units("axis")}
    assert outlook.after({by_role[Role.COMBAT]: prize}).now.owner(prize) == "axis"
    assert outlook.after({by_role[Role.NON_COMBAT]: prize}).now.owner(prize) == "soviet"
