"""What is said of supply before a drop equals what the referee finds after it."""

import random

import pytest

from efsdesk.engine.game import Game
from efsdesk.engine.prompts import Targets
from efsdesk.formats import open_file
from efsdesk.rules.hexwar.actions import Move
from tests.rules.efs.table import Table, german, soviet
from tests.rules.europa import table as europa


def change(table, id, label):
    found = table.rules.supply_change(table.now, table.reach(id).lit[table.hex(label)])
    groups = {kind: getattr(found, kind) for kind in ("stranded", "cut_off", "enemies", "relieved")}
    return {kind: [unit.id for unit in units] for kind, units in groups.items() if units}


def test_a_unit_that_outruns_its_supply_is_named():
    """SUP-5"""
    table = Table(german("u", "0601"), supply={"axis": ["0101"]})
    assert (change(table, "u", "0801"), change(table, "u", "0901")) == ({}, {"stranded": ["u"]})


def test_a_unit_that_comes_back_is_relieved():
    """SUP-5"""
    table = Table(german("u", "0901"), supply={"axis": ["0101"]})
    assert change(table, "u", "0801") == {"relieved": ["u"]}


def test_leaving_a_hex_in_an_enemy_zoc_cuts_off_those_beyond():
    """SUP-7"""
    units = german("link", "0401"), german("far", "0601"), soviet("enemy", "0402")
    sea = ["0102", "0202", "0302", "0502", "0602"]
    table = Table(*units, size=(6, 2), terrain={"sea": sea}, supply={"axis": ["0101"], "soviet": ["0402"]})
    assert change(table, "link", "0101") == {"cut_off": ["far"]}


def test_the_hexes_passed_through_cut_the_enemy_off():
    """EU-SUP-2, EU-OWN-1"""
    units = europa.axis("u", "0101", "2-8", size="regiment"), europa.allied("enemy", "0501", size="regiment")
    table = europa.Table(*units, size=(5, 1), owner="allied", supply={"axis": ["0101"], "allied": ["0301"]})
    assert change(table, "u", "0201") == {}
    assert change(table, "u", "0401") == {"enemies": ["enemy"]}


@pytest.mark.parametrize("name", ["smolensk", "europa-riga", "europa-cherbourg"])
def test_it_agrees_with_the_referee(name):
    game, dice, changes = Game.start(open_file(name).scenario, 1), random.Random(1), 0
    while not game.state.phase.endswith("-movement"):
        game.act(next(offer.action for offer in game.prompt().offers if offer.role == "main"))
    for id in dice.sample(game.prompt().waiting, 15):
        found = game.pick_up([id])
        targets = [t for t in found.lit.values() if isinstance(t.action, Move)] if isinstance(found, Targets) else []
        if not targets or game.seen.pieces[id].space is None:
            continue
        target = max(dice.choices(targets, k=4), key=lambda target: len(target.path))
        before, said = game.rules.supplied(game.seen), game.rules.supply_change(game.seen, target)
        game.act(target.action)
        after = game.rules.supplied(game.seen)
        lost = {unit for unit in after if not after[unit] and (before[unit] or unit == id)}
        assert {unit.id for unit in (*said.stranded, *said.cut_off, *said.enemies)} == lost
        changes += len(lost)
    assert changes or name != "europa-riga"
