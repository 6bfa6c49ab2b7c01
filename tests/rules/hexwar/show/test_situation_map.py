"""What the painter is told of the front, objectives, pockets and strengths."""

import pytest

from efsdesk.engine.show.situation_map import LAYERS
from efsdesk.formats import open_file
from tests.rules.efs.table import german, soviet
from tests.rules.hexwar.outlook.battlefield import battlefield, labels


def situation_of(table, layers=LAYERS):
    return table.rules.situation_map(table.now, layers)


def test_a_ring_makes_a_sealed_pocket():
    table = battlefield(german("a", "0904"), german("b", "0906"), soviet("s", "0905"), soviet("t", "0905"))
    situation = situation_of(table)
    (pocket,) = (pocket for pocket in situation.pockets if pocket.side == 1)
    assert (pocket.units, pocket.sealed) == (2, True)
    assert table.hex("0905") in pocket.spaces & situation.unsupplied


def test_a_unit_out_of_supply_behind_the_enemy_front_is_cut_off_but_not_sealed():
    table = battlefield(german("a", "1202"), german("home", "0205"), soviet("s", "1409"))
    situation = situation_of(table)
    assert [(pocket.side, pocket.units, pocket.sealed) for pocket in situation.pockets] == [(0, 1, False)]
    assert labels(table, situation.unsupplied) == ["1202"]


def test_a_layer_that_is_off_is_left_out():
    situation = situation_of(battlefield(german("a", "1202"), soviet("s", "1409")), ["front"])
    assert (len(situation.grounds), situation.pockets, situation.unsupplied) == (2, (), frozenset())


@pytest.mark.parametrize(("scenario", "name", "points"), [("smolensk", "Smolensk", 6), ("europa-riga", "Riga", 4)])
def test_an_objective_has_its_name_points_and_holder(scenario, name, points):
    game = open_file(scenario).game(1)
    objectives = game.rules.situation_map(game.seen, LAYERS).objectives
    assert (name, points, 1, False) in [(p.name, p.points, p.side, p.withheld) for p in objectives]


def test_a_strength_is_the_printed_defense_and_an_untried_unit_has_none():
    game = open_file("kiev").game(1)
    counters = [counter for stack in game.rules.picture(game.seen).stacks.values() for counter in stack]
    infantry = [counter for counter in counters if counter.face.symbol in ("infantry", "militia")]
    shown = {("?" if each.strength is None else str(each.strength), each.face.figures[1].text) for each in infantry}
    assert ("?", "?") in shown
    assert all(strength == printed for strength, printed in shown)
