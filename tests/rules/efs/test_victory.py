"""Victory points (VIC-1 to VIC-5)."""

import pytest

from tests.rules.efs.fights import battle, fight, gun, hq, tank, truck
from tests.rules.efs.table import SOURCES, Table, german, soviet, unit


def wiped_out(*defenders, attacker="axis", **keys):
    """The score after an "e" on these units in 0501."""
    giant = unit("giant", attacker, "infantry", "99-9-5", "0401")
    return fight(battle(giant, truck("0401", attacker), *defenders, attacker=attacker, **keys), "0501", 1).now


def test_a_lost_hq_scores():
    assert (wiped_out(hq("0501")).number("vp"), wiped_out(hq("0501"), victory={"hq-points": 5}).number("vp")) == (
        2,
        5,
    ), "VIC-2"


@pytest.mark.parametrize(
    ("side", "steps", "points", "track"),
    [("axis", 4, 0, 4), ("axis", 5, -1, 0), ("soviet", 7, 0, 7), ("soviet", 9, 1, 1)],
)
def test_armor_and_artillery_losses_fill_a_track(side, steps, points, track):
    """VIC-3. VIC-1: Soviet gains lower the one total."""
    tanks = [tank(f"t{n}", "0501", "1-1-5", side, stack=0) for n in range(steps - 2)]
    others = gun("gun", "0501", 0, side, steps=2), unit("foot", side, "infantry", "1-1-4", "0501")
    now = wiped_out(*tanks, *others, attacker="soviet" if side == "axis" else "axis")
    assert (now.number("vp"), now.number(f"{side}.loss-track")) == (points, track)


def test_guards_artillery_scores_outright():
    guards = (
        gun("gun", "0501", 0, "soviet", traits=["guards"], steps=2),
        tank("t", "0501", side="soviet", traits=["guards"]),
    )
    now = wiped_out(*guards)
    assert (now.number("vp"), now.number("soviet.loss-track")) == (2, 1), "VIC-4"


@pytest.mark.parametrize(
    ("hex", "taken", "threshold", "winner", "line"),
    [
        ("0801", True, 4, "axis", "0801: +3 VP"),
        ("0801", True, 5, "soviet", "0801: +3 VP"),
        ("0801", False, 4, "soviet", "not taken"),
        ("0901", True, 4, "soviet", "out of supply"),
    ],
)
def test_the_result(hex, taken, threshold, winner, line):
    """VIC-1, VIC-5. Supply from 0101 reaches 0801."""
    victory = {"threshold": threshold, "places": [{"hex": hex, "points": 3}]}
    table = Table(german("inf", "0701"), supply=SOURCES, turns=1, victory=victory, start={"victory-points": 1})
    if taken:
        table.move("inf", hex)
    table.until("game-turn-interphase")
    outcome = table.game.outcome()
    assert (table.game.over, outcome.winner, line in outcome.lines[0]) == (True, winner, True)


def test_an_empty_place_in_an_enemy_zoc_does_not_score():
    """VIC-5."""
    keys = {"victory": {"places": [{"hex": "0401"}]}, "start": {"owner": {"axis": ["0401"]}}}
    table = Table(soviet("rifle", "0501"), phase="soviet-engineering", supply=SOURCES, turns=1, **keys)
    table.end_phase()
    assert table.game.outcome().winner == "soviet"


@pytest.mark.parametrize(("goes_to", "winner"), [("0701", "axis"), ("0601", "soviet")])
def test_a_place_cut_off_after_axis_engineering_scores_unless_it_is_retaken(goes_to, winner):
    """VIC-5."""
    keys = {"victory": {"places": [{"hex": "0601"}]}, "start": {"owner": {"axis": ["0601"]}}}
    raider = soviet("raider", "0901", "3-4-9")
    table = Table(raider, phase="axis-engineering", supply=SOURCES, turns=1, **keys)
    table.until("soviet-movement")
    table.move("raider", goes_to)
    table.until("game-turn-interphase")
    assert table.game.outcome().winner == winner


def test_only_the_latest_axis_engineering_phase_counts():
    """VIC-5."""
    keys = {"victory": {"places": [{"hex": "0601"}]}, "start": {"owner": {"axis": ["0601"]}}}
    table = Table(soviet("raider", "0901"), phase="axis-engineering", supply=SOURCES, turns=2, **keys)
    table.until("soviet-movement")
    table.move("raider", "0701")
    table.until("game-turn-interphase")
    assert table.game.outcome().winner == "soviet"
