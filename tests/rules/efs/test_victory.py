"""Surrender, the capture of fortifications, and victory points."""

import pytest

from tests.rules.efs.fights import battle, fight, gun, hq, said, tank, truck
from tests.rules.efs.table import Table, german, row, soviet, unit

SOURCES = {"axis": ["0101"], "soviet": ["1201"]}
CORK = german("cork", "0601")


def pocket(roll, *units, traits=(), **keys):
    """The end of the Soviet half, with `rifle` in 0501."""
    rifle = soviet("rifle", "0501", traits=list(traits))
    table = Table(rifle, *units, phase="soviet-engineering", supply=SOURCES, turns=1, **keys)
    table.end_phase(roll)
    return table


@pytest.mark.parametrize(
    ("others", "rolls"),
    [
        ([CORK], 1),
        ([CORK, soviet("second", "0501")], 1),
        ([CORK, soviet("second", "0701"), german("far", "0801")], 2),
        ([german("behind", "0401")], 0),
        ([german("far", "0801")], 0),
        ([german("cork", "0601", traits=["no-zoc"])], 0),
    ],
)
def test_one_roll_for_each_hex_that_is_cut_off_and_pressed(others, rolls):
    assert said(pocket(1, *others)).count("is cut off") == rolls, "SUR-1"


def test_the_axis_never_surrenders():
    table = Table(german("inf", "0501"), soviet("a", "0401"), soviet("b", "0601"), phase="soviet-engineering", turns=1)
    table.end_phase(1, 1, 10)
    assert (table.where("inf"), said(table).count("is cut off")) == ("0501", 2), "SUR-1"


@pytest.mark.parametrize(
    ("keys", "others", "safe"),
    [
        ({"terrain": {"port": ["0201"]}}, [], True),
        ({"terrain": {"major-city": ["0201"]}}, [], True),
        ({"terrain": {"city": ["0201"]}}, [], False),
        ({"terrain": {"major-city": ["0201"]}, "start": {"default-owner": "axis"}}, [], False),
        ({"terrain": {"major-city": ["0501"]}}, [german("behind", "0401")], True),
        ({"terrain": {"port": ["0501"]}}, [german("behind", "0401")], False),
        ({"terrain": {"port": ["0501"], "sea": ["0401"]}}, [], True),
    ],
)
def test_ports_and_major_cities_are_a_way_out(keys, others, safe):
    table = pocket(10, CORK, *others, **{"start": {"default-owner": "soviet"}} | keys)
    assert (table.where("rifle") == "0501") == safe, "SUR-2"


def test_an_inland_source_is_no_way_out():
    """SUR-2."""
    ring = [german(f"ring{n}", label) for n, label in enumerate(("0301", "0202", "0402"))]
    table = Table(soviet("rifle", "0302"), *ring, size=(5, 4), phase="soviet-engineering", supply={"soviet": ["0302"]})
    table.end_phase(10)
    assert table.where("rifle") == "eliminated"


@pytest.mark.parametrize(("friends", "safe"), [([], False), ([soviet("gate", "0802")], True)])
def test_a_zoc_cuts_the_path_unless_a_friend_stands_in_it(friends, safe):
    axis = german("behind", "0401"), german("watcher", "0801")
    sea = {"sea": ["0701", "0901", *row(1, 12, 3)[:6], *row(10, 12, 3), "0803"]}
    table = pocket(10, *axis, *friends, size=(12, 3), terrain=sea)
    assert (table.where("rifle") == "0501") == safe, "SUR-2"


@pytest.mark.parametrize(
    ("others", "keys", "needed"),
    [
        ([], {}, 8),
        ([hq("0101")], {}, 9),
        ([hq("0101", traits=["non-op"])], {}, 8),
        ([hq("0101"), hq("0201", id="lost", traits=["non-op"])], {}, 8),
        ([unit("battery", "soviet", "coastal-artillery", "0-1-0", "0501")], {"traits": ["militia"]}, 7),
        ([], {"traits": ["guards"]}, 9),
        ([soviet("nkvd", "0501", traits=["nkvd"])], {"traits": ["guards"]}, 9),
        ([], {"terrain": {"city": ["0501"]}}, 9),
        ([], {"terrain": {"town": ["0501"]}}, 8),
        ([], {"start": {"strongpoints": {"soviet": ["0501"]}}}, 9),
        ([], {"hexsides": {"fortified-line": ["0501/0601"]}, "terrain": {"city": ["0501"]}}, 10),
        ([], {"traits": ["emergency-supply"]}, 7),
        ([soviet("dry", "0501", traits=["out-of-supply"])], {"traits": ["emergency-supply"]}, 6),
        ([], {"traits": ["militia"], "terrain": {"city": ["0501"]}}, 8),
        ([soviet("regular", "0501")], {"traits": ["militia"], "terrain": {"city": ["0501"]}}, 9),
    ],
)
def test_the_surrender_roll(others, keys, needed):
    held = [pocket(roll, CORK, *others, **keys).where("rifle") == "0501" for roll in (needed - 1, needed)]
    assert held == [True, False], "SUR-3, SUR-4"


def test_all_but_trains_and_flotillas_go_to_the_eliminated_box():
    afloat = (
        unit("boat", "soviet", "flotilla", "1-1-16", "0501"),
        unit("train", "soviet", "armored-train", "1-1-48", "0501"),
    )
    keys = {"routes": {"rail": [["0401", "0501"]]}, "hexsides": {"river": ["0401/0501"]}}
    table = pocket(10, CORK, *afloat, gun("gun", "0501", side="soviet"), **keys)
    assert [table.where(id) for id in ("rifle", "gun")] == ["eliminated"] * 2, "SUR-3"
    assert [table.where(id) for id in ("boat", "train")] == ["0501"] * 2, "SUR-5"


@pytest.mark.parametrize(
    ("kind", "size", "standing"),
    [("infantry", "division", False), ("engineer", "battalion", False), ("infantry", "regiment", True)],
)
def test_a_division_or_an_engineer_destroys_a_fortified_line(kind, size, standing):
    """FORT-4."""
    units = german("inf", "0501", "2-2-5", kind, size), german("outside", "0401")
    table = Table(*units, phase="axis-motorized-movement", hexsides={"fortified-line": ["0501/0401"]})
    table.until("axis-movement")
    assert table.cost("outside", "0501") == 1 + standing


def test_an_unfinished_strongpoint_falls_to_whoever_enters():
    """FORT-3."""
    table = Table(german("inf", "0401"), start={"under-construction": {"soviet": ["0501"]}})
    assert table.cost("inf", "0501") == 1
    table.move("inf", "0601")
    assert not table.rules.as_setup(table.now).start.under_construction


def test_a_soviet_strongpoint_is_finished_in_the_next_turns_engineering():
    """FORT-3."""
    units = german("inf", "0401"), soviet("rifle", "0501")
    table = Table(*units, supply=SOURCES, start={"under-construction": {"soviet": ["0501"]}})
    table.until("soviet-movement")
    assert table.odds("inf", "0501").drm == 0
    table.until("axis-movement")
    assert table.odds("inf", "0501").drm == 1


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


def test_units_in_a_surrounded_major_city_never_roll():
    """SUR-2, SUR-4."""
    table = pocket(10, CORK, german("behind", "0401"), traits=["out-of-supply"], terrain={"major-city": ["0501"]})
    assert table.where("rifle") == "0501" and "SUR-3" not in table.cited()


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
