"""Puzzles from small scenarios in which the planner once did no better than the easy level."""

import pytest

from efsdesk.opponent.games import commander_for
from efsdesk.opponent.hex.appraisal import appraisal_of
from efsdesk.opponent.hex.plan import Posture, Task
from efsdesk.opponent.hex.tasks import assign
from efsdesk.opponent.styles import PLAIN
from tests.benchmark.skirmishes import KINDS, SIDES, skirmish
from tests.opponent.thinking import think
from tests.rules.classic.table import Table, blue, grey
from tests.rules.europa import table as europa

GREYS = {"default-owner": "grey"}


def appraisal(table, side):
    return appraisal_of(table.now, side, commander_for(table.rules, "normal").facts, PLAIN)


def test_it_completes_a_zone_with_an_empty_hex_rather_than_a_defended_one():
    victory = {"zones": [{"zone": ["0301", "0303"], "need": 1, "points": 5, "side": "blue"}]}
    units = blue("foot", "0201"), grey("fort", "0301", "1-9-0")
    table = Table(*units, size=(5, 3), victory=victory, start=GREYS, turns=1, classic={"zoc": "none"})
    think(table.game, level="normal")
    assert table.where("foot") == "0303"


def test_it_takes_a_place_rather_than_one_hex_of_a_hopeless_sudden_death():
    sudden = {"side": "blue", "holds": ["0101", "0901", "0905"]}
    victory = {"places": [{"hex": "0305", "points": 3}], "sudden-death": [sudden]}
    table = Table(
        blue("foot", "0203"), grey("fort", "0905", "1-9-0"), size=(9, 5), victory=victory, start=GREYS, turns=1
    )
    think(table.game, level="normal")
    assert table.where("foot") == "0305"


def test_one_exit_of_two_is_little_use_and_a_defile_before_both_is_much():
    victory = {"exits": [{"side": "blue", "at": ["0801", "0803"], "each-unit": 3}]}
    units = blue("runner", "0102", "4-4-4"), grey("guard", "0602")
    lakes = {"terrain": {"lake": ["0501", "0503"]}}
    start = GREYS | {"phase": "grey-movement"}
    table = Table(*units, size=(8, 3), map=lakes, victory=victory, start=start, turns=4)
    escapes = appraisal(table, "grey").enemy_exits
    free, exit_held, defile_held = (
        escapes.past(hexes, 0)["runner"] for hexes in (0, 1 << table.hex("0801"), 1 << table.hex("0502"))
    )
    assert defile_held < 0.7 * free and exit_held > 0.9 * free


def test_it_keeps_to_its_objective_unless_another_is_clearly_better():
    victory = {"places": [{"hex": "0102", "points": 2}, {"hex": "1102", "points": 2}]}
    table = Table(
        blue("foot", "0602"), grey("far", "0609", "1-1-0"), size=(11, 9), victory=victory, start=GREYS, turns=6
    )
    for goal in (table.hex("0102"), table.hex("1102")):
        (task,) = assign(appraisal(table, "blue"), 0, [Task("", ("foot",), Posture.TAKE, (goal,))])
        assert task.hexes == (goal,)


def test_it_attacks_from_opposite_sides_to_bar_the_retreat():
    units = blue("a", "0202", "4-4-8"), blue("b", "0204", "4-4-8"), grey("victim", "0403", "2-2-3")
    table = Table(*units, size=(8, 5), victory={"losses": [{"side": "blue", "each-unit": 5}]}, turns=1)
    think(table.game, level="normal")
    assert table.now.grid.distance(table.piece("a").space, table.piece("b").space) == 2
    ring = table.now.grid.neighbours(table.hex("0403"))
    assert set(ring) <= table.now.zoc("blue").keys() | table.now.held("blue")


def test_points_for_losses_hasten_an_army_that_has_little_ground_to_take():
    def pace(losses):
        victory = {"places": [{"hex": "0801"}], "losses": losses}
        table = Table(blue("foot", "0101"), grey("foe", "0801"), victory=victory, start=GREYS, turns=4)
        return appraisal(table, "blue").pace

    assert pace([{"side": "blue", "each-unit": 9}]) > 3 * pace([])


@pytest.mark.parametrize(("points", "attacks"), [(0, True), (20, False)])
def test_a_europa_garrison_does_not_gamble_its_objective(points, attacks):
    units = europa.axis("garrison", "0301", "8-6"), europa.allied("foe", "0401", "4-6")
    places = [{"hex": "0401", "points": 2}, {"hex": "0301", "points": points}][: 1 + bool(points)]
    start = {"owner": {"axis": ["0101", "0201", "0301"]}}
    table = europa.Table(*units, phase="axis-combat", owner="allied", start=start, victory={"places": places}, turns=1)
    assert any(reason.startswith("Attack") for reason in think(table.game, level="normal")) == attacks


@pytest.mark.parametrize("rules", SIDES)
def test_the_benchmarks_skirmishes_are_sound_scenarios(rules):
    for kind in KINDS:
        scenario = skirmish(rules, kind, 1)
        assert scenario.rules.name == rules and len(scenario.setup.units) >= 12
