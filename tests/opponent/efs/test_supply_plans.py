"""The planner and the lines that Axis supply needs."""

from efsdesk.opponent.games import commander_for
from efsdesk.opponent.hex.plan import Posture
from tests.opponent.thinking import think
from tests.rules.efs.table import Table, german, goal, row, soviet, unit


def test_it_turns_back_for_a_unit_that_cuts_off_its_objective():
    table = Table(
        german("garrison", "1502", "3-3-0"),
        german("spare", "1002"),
        soviet("raider", "0402"),
        size=(16, 3),
        routes={"main-road": [row(1, 16, 2)]},
        start={"owner": {"axis": ["1502"]}},
        supply={"axis": ["0102"], "soviet": ["1601"]},
        victory=goal("1502"),
        turns=4,
    )
    plan = commander_for(table.rules, "normal").think(table.now, "axis")
    task = next(task for task in plan.tasks if "spare" in task.units)
    assert (task.posture, task.hexes) == (Posture.TAKE, (table.hex("0402"),))


def test_it_walks_the_track_and_converts_it_toward_a_distant_objective():
    table = Table(
        german("recon", "0101", "3-2-9", "recon", "battalion"),
        size=(14, 3),
        routes={"rail": [row(1, 14, 3)], "main-road": [row(1, 4, 1)]},
        start={"owner": {"axis": ["0101", "0103"]}, "default-owner": "soviet", "converted-rail": ["0103"]},
        supply={"axis": ["0103"], "soviet": ["1401"]},
        victory=goal("1403"),
        turns=4,
    )
    think(table.game, "axis-engineering", level="normal")
    assert all(table.now.right_gauge(table.hex(label), "axis") for label in row(2, 5, 3))


def test_it_brings_up_attack_supply_for_the_attack_that_it_gathers():
    table = Table(
        german("first", "1002"),
        german("second", "1001"),
        unit("trucks", "axis", "msu", "0-0-8", "0102"),
        soviet("garrison", "1302", "2-2-0"),
        size=(14, 3),
        routes={"main-road": [row(1, 14, 2)]},
        supply={"axis": ["0102"], "soviet": ["1402"]},
        victory=goal("1302"),
        turns=2,
    )
    think(table.game, "axis-combat", level="normal")
    assert any("ASP-3" in line.rules for entry in table.game.history for line in entry.log)
