"""The computer in classic games."""

import os
import random

import pytest

from efsdesk.opponent import PLAYERS, play_out
from tests.rules.classic.table import Table, always, blue, grey, unit

OBJECTIVE = {"places": [{"hex": "0601"}]}


def play(table, first="computer", second="passive", turns=None):
    sides = table.rules.vocabulary.sides
    play_out(table.game, {side: PLAYERS[name]("1") for side, name in zip(sides, (first, second), strict=True)}, turns)
    return table


def test_it_bridges_a_river_that_bars_its_way():
    units = blue("b", "0101"), blue("p", "0101", "0-1-3", "bridge"), grey("g", "0801")
    table = play(Table(*units, map={"hexsides": {"major-river": ["0301/0401"]}}, victory=OBJECTIVE, turns=3))
    assert table.rules.score(table.now)["blue"] == 1


def test_reinforcements_that_share_an_entry_hex_all_march_in():
    units = [blue(id, None, arrives=1, enters=["0101"]) for id in "bc"]
    table = play(Table(*units, grey("g", "0801"), victory=OBJECTIVE, turns=2), turns=1)
    assert {table.where("b"), table.where("c")} == {"0301", "0401"}


@pytest.mark.parametrize("mandatory", [False, True])
def test_it_makes_a_hopeless_attack_only_if_it_must(mandatory):
    keys = {"charts": always("Ae"), "classic": {"mandatory-combat": mandatory}, "phase": "blue-combat", "turns": 1}
    table = play(Table(blue("b", "0101"), grey("g", "0201"), **keys))
    assert (table.where("b") == "eliminated") == mandatory


def test_it_keeps_units_for_a_second_attack():
    units = blue("b", "0201"), blue("c", "0401"), grey("g", "0101"), grey("h", "0301")
    table = play(Table(*units, charts=always("De"), phase="blue-combat", turns=1))
    assert {table.where("g"), table.where("h")} == {"eliminated"}


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("EFSDESK_SEEDS", "1"))))
def test_any_mix_of_rules_is_played_to_its_end(seed):
    chance = random.Random(seed)
    pick, sides = chance.choice, ["red", "red-army"]
    switches = ("zoc-to-zoc", "minimum-move", "mandatory-combat", "advance", "supply")
    options = {name: chance.random() < 0.5 for name in switches} | {
        "sides": sides,
        "sequence": pick([["movement", "combat"], ["combat", "movement", "combat", "mobile-movement"]]),
        "stacking": pick([1, 2]),
        "zoc": pick(["none", "stop", "locked"]),
        "low-odds": pick(["barred", "lowest-column", "eliminated"]),
    }
    results = ["Ae", "Ar", "Ex", "Dr", "De", "-", "1/1", "D1r2", "A1r/Dr"]
    columns = pick([["1-2", "1-1", "3-1"], ["-2", "0", "+3"]])
    combat = [["Roll", *columns], *([str(roll), *chance.choices(results, k=3)] for roll in range(1, 5))]
    hexes = chance.sample([f"{column:02}{row:02}" for column in range(1, 6) for row in range(1, 5)], 11)
    kinds = [("infantry", "4-3", 0), ("cavalry", "3-1-5", 0), ("artillery", "3-1-2", 2), ("bridge", "0-1-3", 0)]
    units = [
        unit(f"u{n}", sides[n % 2], kind, values, hexes.pop(), range=reach, steps=pick([1, 2]))
        for n, (kind, values, reach) in enumerate(chance.choices(kinds, k=7))
    ]
    table = Table(
        *units,
        size=(5, 4),
        classic=options,
        charts={"combat": combat},
        map={"terrain": {"hill": [hexes.pop()]}, "hexsides": {"major-river": ["0202/0302", "0202/0303"]}},
        supply={side: [hexes.pop()] for side in sides},
        victory={"places": [{"hex": hexes.pop()}]},
        turns=2,
    )
    play(table, *chance.sample(["computer", "computer:easy", "random"], 2))
    assert table.game.over
    assert all(table.now.fits(space, stack) for space, stack in table.now.stacks.items())
    assert not [line for line in table.game.log() if line.kind == "override"]
