"""Gather against brute force through the referee, and on positions with one right answer."""

import random
from fractions import Fraction
from itertools import product

import pytest

from efsdesk.api.game import Game
from efsdesk.board.grid import HexGrid
from efsdesk.engine.actions import Refusal
from efsdesk.rules.efs import depots
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.attack_planner import search
from efsdesk.rules.hexwar.attack_planner.weighing import worth
from efsdesk.rules.hexwar.combat.prospects import Prospects
from tests.rules.efs.fights import gun, hq, sea_except, tank, truck
from tests.rules.efs.table import Table, german, soviet, unit
from tests.rules.europa import table as europa

SIZE, GRID = (7, 7), HexGrid(7, 7)
TARGET = GRID.find("0404")
RING = list(GRID.neighbours(TARGET))
# From the worst to the best for the attacker.
EUROPA_RESULTS = ["AE", "AH", "AR", "AS", "EX", "HX", "DR", "DH", "DE"]
EFS_RESULTS = [
    "e/-",
    "2R*/-",
    "1R*/-",
    "R*/-",
    "1*/-",
    "*/-",
    "1*/1",
    "-/-",
    "*/R",
    "-/R",
    "1*/1R",
    "-/1R",
    "1/2R",
    "-/2R",
    "-/3R",
    "-/e",
]


def plan(table, target="0404"):
    """Once its moves have been made, and `odds` has been found to agree."""
    game, before = Game(table.game), table.game.state
    found = game.plan(target)
    assert table.game.state is before
    for move in found["moves"]:
        game.move(move["unit"], move["to"])
    if found["legal"]:
        assert game.odds(found["attackers"], target).items() <= found.items()
    return found


def worth_of(sheet):
    return worth(Prospects(*sheet.outcomes.values()))


def random_table(dice, count, efs):
    terrain = {"sea": [GRID.label(space) for space in dice.sample(RING, 2)]}
    land = [space for space in RING if GRID.label(space) not in terrain["sea"]]
    terrain["swamp"] = [GRID.label(dice.choice(land))]
    starts = [space for space in GRID.within(TARGET, 2) if space not in RING and space != TARGET] + land[:1]
    hexes = [GRID.label(space) for space in dice.sample(starts, count)]
    if not efs:
        ours = [
            europa.axis(f"a{n}", hex, f"{dice.randint(1, 12)}-{dice.choice([2, 3])}") for n, hex in enumerate(hexes)
        ]
        return europa.Table(*ours, europa.allied("d", "0404", f"{dice.randint(1, 4)}-6"), size=SIZE, terrain=terrain)
    ours = [
        unit(
            f"a{n}",
            "axis",
            dice.choice(["infantry", "infantry", "armor", "motorized-infantry"]),
            f"{dice.randint(1, 12)}-3-{dice.choice([2, 3])}",
            hex,
            size="division",
            steps=2,
            stack=dice.choice([3, 6]),
        )
        for n, hex in enumerate(hexes)
    ]
    return Table(*ours, soviet("d", "0404", f"3-{dice.randint(1, 4)}-4", steps=2), size=SIZE, terrain=terrain)


def rank_of(sheet, attackers, moves, efs):
    """By the worksheet alone: what each face gives, then the fewest attackers, then the fewest moves."""
    order = EFS_RESULTS if efs else EUROPA_RESULTS
    return sum(map(order.index, sheet.faces)), -attackers, -moves


def brute_force(table, efs):
    """The best rank, and with it the best true chances, of all ways to bring units up and attack with them."""
    game, ids = table.game, [id for id in table.game.state.pieces if id != "d"]
    outlook, found = game.rules.outlook(game.seen, "axis"), []

    def hexes(id):
        reach = game.pick_up([id])
        lit = {} if isinstance(reach, Refusal) else reach.lit
        return [None, *(space for space in RING if space in lit or space == table.piece(id).space)]

    for posts in product(*map(hexes, ids)):
        trial, attackers = game.copy(), [id for id, space in zip(ids, posts, strict=True) if space is not None]
        for id, space in zip(ids, posts, strict=True):
            if space not in (None, table.piece(id).space):
                trial.act(Move((id,), space))
        fits = all(outlook.fits(space, [piece.id for piece in trial.seen.at(space)]) for space in RING)
        if attackers and fits:
            sheet = game.rules.odds(trial.seen, attackers, TARGET, [])
            if not sheet.refusal:
                found.append((rank_of(sheet, len(attackers), trial.done - game.done, efs), worth_of(sheet)))
    return max(found, default=None)


@pytest.mark.parametrize("efs", [True, False])
@pytest.mark.parametrize("all_tried", [search.ALL_TRIED, 0])
@pytest.mark.parametrize("seed", [0, 1, 11])
def test_no_way_of_bringing_units_up_is_better(seed, all_tried, efs, monkeypatch):
    monkeypatch.setattr(search, "ALL_TRIED", all_tried)
    table = random_table(random.Random(seed), 4, efs)
    best, found = brute_force(table, efs), plan(table)
    assert found["legal"] == (best is not None)
    if best:
        sheet = table.odds(",".join(found["attackers"]), "0404")
        assert (rank_of(sheet, len(found["attackers"]), len(found["moves"]), efs), worth_of(sheet)) == best


def field(*units, defender="3-4-4", **keys):
    return Table(*units, soviet("d", "0404", defender, steps=4), size=SIZE, **keys)


def corridor(*land):
    return sea_except(SIZE, "0404", "0405", "0406", "0407", *land)


def test_a_unit_that_reaches_no_further_column_stays_behind():
    units = [german(id, "0402", f"{n}-4-5", stack=3) for id, n in {"big": 8, "mid": 4, "small": 1}.items()]
    found = plan(field(*units, truck("0401"), terrain=corridor("0401", "0402", "0403")))
    assert (found["odds"], sorted(found["attackers"]), found["options"]) == ("3-1", ["big", "mid"], [])


def test_stacking_takes_the_strongest_that_fit_and_a_weak_unit_makes_room():
    units = [german(f"a{n}", hex, "8-9-5", stack=5) for n, hex in enumerate(("0401", "0402"))]
    table = field(*units, german("weak", "0403", "1-1-5", stack=4), terrain=corridor("0401", "0402", "0403"))
    found = plan(table)
    assert (found["odds"], sorted(found["attackers"])) == ("4-1", ["a0", "a1"])
    assert table.where("weak") != "0403"


def test_a_unit_leaves_the_swamp_that_would_halve_it():
    table = field(german("a", "0402", "8-9-5"), terrain={"swamp": ["0403"]})
    assert plan(table)["attack"] == 8


def test_artillery_comes_into_range_and_a_supply_unit_follows():
    units = german("a", "0801", "8-9-5"), gun("gun", "0601", 4), truck("0101"), soviet("d", "1001", "3-4-4", steps=4)
    table = Table(*units)
    found = plan(table, "1001")
    assert (found["odds"], found["options"]) == ("3-1", [])
    assert depots.covers(table.now, [table.piece("truck")], table.hex("0901"))


def test_without_attack_supply_the_plan_says_so():
    found = plan(field(german("a", "0402")))
    assert found["options"] == ["unsupplied"]
    assert found["with-options"]["drm"] > found["drm"]


def gathered(table, *labels):
    """The window's way: its forecasts, once the referee has allowed the moves."""
    planner = table.game.rules.planner(table.game.seen, table.game.side)
    proposal = planner.gather([table.hex(label) for label in labels])
    table.game.act_all(planner.actions(proposal))
    return planner.forecasts(proposal)


def test_plan_assumes_supply_for_its_guns_as_odds_does_and_the_window_does_not():
    def table():
        return field(german("a", "0402", "8-9-5"), gun("gun", "0402", 4))

    found = plan(table())
    assert (found["odds"], sorted(found["attackers"]), found["options"]) == ("3-1", ["a", "gun"], ["unsupplied"])
    assert gathered(table(), "0404")[0].attackers == ("a",)


def test_no_unit_is_added_only_to_block():
    units = europa.axis("a", "0402", "40-10"), europa.axis("b", "0402", "1-10"), europa.allied("d", "0404", "10-6")
    assert [move["unit"] for move in plan(europa.Table(*units, size=SIZE))["moves"]] == ["a"]


def test_a_division_is_kept_whole_for_its_modifiers():
    rifles = [unit(id, "axis", "motorized-infantry", "2-2-7", "0402", size="regiment", formation="7") for id in "bc"]
    division = tank("a", "0402", formation="7"), *rifles
    found = plan(field(*division, german("foot", "0302", "2-2-5"), truck("0402")))
    assert (found["odds"], found["drm"], sorted(found["attackers"])) == ("2-1", -2, ["a", "b", "c"])


def test_an_engineer_comes_for_its_effects():
    sapper = unit("sapper", "axis", "engineer", "1-1-5", "0402", size="regiment")
    units = german("a", "0402", "16-9-5"), sapper, truck("0402")
    (forecast,) = gathered(field(*units, terrain={"city": ["0404"]}), "0404")
    assert (forecast.options, "sapper" in forecast.attackers) == (("engineer-effects",), True)
    # Plain `odds` would show nothing for it.
    assert plan(field(*units, terrain={"city": ["0404"]}))["attackers"] == ["a"]


def test_the_retreat_is_closed_where_that_raises_the_chance():
    units = [europa.axis(id, "0402", "6-10") for id in "ab"]
    together = europa.Table(*(each | {"hex": "0403"} for each in units), europa.allied("d", "0404"), size=SIZE)
    found = plan(europa.Table(*units, europa.allied("d", "0404"), size=SIZE))
    open_behind = together.odds("a,b", "0404").outcomes["defender-eliminated"]
    assert Fraction(found["outcomes"]["defender-eliminated"]) > open_behind


def test_an_hq_activates_only_so_many():
    rifles = [soviet(f"r{n}", "0402", f"{n + 3}-4-4") for n in range(2)] + [soviet("r2", "0401", "8-4-4")]
    table = Table(*rifles, hq("0402", 2), german("d", "0404", "2-2-5"), size=SIZE, phase="soviet-motorized-movement")
    assert sorted(plan(table)["attackers"]) == ["r1", "r2"]


def test_an_armored_train_joins_without_taking_an_activation():
    """TRN-2, HQ-3."""
    units = soviet("rifle", "0402", "6-4-4"), soviet("train", "0402", "2-1-48", "armored-train", "battalion")
    rails = {"rail": [["0402", "0403"]]}
    enemy = german("d", "0404", "2-2-5")
    table = Table(*units, hq("0402"), enemy, size=SIZE, routes=rails, phase="soviet-motorized-movement")
    assert sorted(plan(table)["attackers"]) == ["rifle", "train"]


def test_several_targets_share_the_activations_of_an_hq():
    rifles = [soviet(f"r{n}", "0402", "6-4-4", stack=2) for n in range(4)]
    enemies = german("d", "0204", "2-2-5"), german("e", "0604", "2-2-5")
    table = Table(*rifles, hq("0402", 2), *enemies, size=SIZE, phase="soviet-motorized-movement")
    assert sum(len(forecast.attackers) for forecast in gathered(table, "0204", "0604")) == 2


def test_a_better_attack_is_taken_though_it_obliges_another():
    units = german("a", "0402", "8-9-5", stack=6), german("b", "0406", "8-9-5", stack=6), soviet("other", "0504")
    found = plan(field(*units, terrain=corridor("0402", "0403", "0504")))
    assert (found["odds"], found["also-attack"]) == ("4-1", ["0504"])


def test_no_attacker_obliges_a_second_attack_if_it_need_not():
    table = field(german("a", "0402", "16-9-5"), truck("0402"), soviet("other", "0503"))
    assert plan(table)["also-attack"] == []
    assert table.hex("0503") not in table.now.zoc("soviet")[table.piece("a").space]


def test_a_hex_that_nobody_can_reach_or_that_is_empty_has_no_plan():
    table = Table(german("a", "0101"), soviet("d", "1201"))
    for target in ("1201", "0501", "0101"):
        found = plan(table, target)
        assert (found["legal"], found["moves"], found["attackers"]) == (False, [], [])
