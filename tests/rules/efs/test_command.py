"""Soviet headquarters (HQ-1 to HQ-9)."""

import random

import pytest

from efsdesk.engine import overrides
from efsdesk.engine.actions import Refusal
from tests.rules.efs.fights import hq, non_op, plane
from tests.rules.efs.table import Table, german, soviet
from tests.rules.figures import figures_in

MOTORIZED = "soviet-motorized-movement"


def rifles(*hexes, **more):
    return [soviet(f"u{n}", hex, size="regiment", **more) for n, hex in enumerate(hexes)]


def test_command_range_is_four_hexes_through_anything():
    """HQ-1."""
    table = Table(
        hq("0101", 2), german("enemy", "0201"), *rifles("0501", "0601"), phase=MOTORIZED, terrain={"sea": ["0301"]}
    )
    assert table.cost("u0", "0601") == 1
    assert "HQ-1" in table.why_not("u1", "0701")


@pytest.mark.parametrize(
    ("start", "points"), [({}, 2), ({"interdicted": ["0101"]}, 1), ({"heavily-interdicted": ["0101"]}, 0)]
)
def test_interdiction_lowers_the_command_value_and_it_refills(start, points):
    """HQ-2."""
    table = Table(hq("0101", 2), *rifles("0201", "0201", "0201"), phase=MOTORIZED, start=start)
    for n in range(points):
        table.move(f"u{n}", "0301")
    assert "HQ-2" in table.why_not("u2", "0301")
    table.until(MOTORIZED)
    assert table.cost("u1,u2" if points < 2 else "u0,u1", "0401")


def test_activation_gives_one_full_move_in_place_of_the_regular_one():
    """HQ-3, MOV-2."""
    horse, gun = soviet("horse", "0101", "2-2-6", "cavalry"), soviet("gun", "0101", "2-1-5", "artillery", "regiment")
    table = Table(hq("0101", 2), soviet("u", "0101", size="corps", stack=4), horse, gun, phase=MOTORIZED)
    assert (table.cost("gun", "0601"), table.cost("horse", "0501")) == (5, None)
    assert "HQ-3" in table.why_not("hq", "0201")
    table.take("Activate", "horse")
    table.move("horse", "0701")
    table.move("u", "0501")
    assert "HQ-3" in table.why_not("gun", "0201")
    table.until("soviet-movement")
    assert "MOV-2" in table.why_not("u", "0601") and table.cost("gun", "0201")


def test_a_non_op_hq_cancels_an_operational_one():
    """HQ-4."""
    table = Table(hq("0301"), non_op("0901"), *rifles("0401", "0501"), phase=MOTORIZED)
    assert table.cost("u0", "0601") == 2
    assert "HQ-4" in table.why_not("u1", "0401")


@pytest.mark.parametrize(("hex", "defense"), [("0601", 11), ("0801", 13)])
def test_near_a_non_op_hq_only_one_gun_supports(hex, defense):
    """HQ-5."""
    guns = [soviet(id, "0301", "2-1-5", "artillery", "regiment") for id in "ab"]
    units = (german("u", "0101"), soviet("held", "0201", "5-9-4"), hq("0301", 2), non_op(hex))
    assert Table(*units, *guns, phase="axis-attack-declaration").odds("u", "0201").defense == defense


@pytest.mark.parametrize("recovery", [1, 2, 3])
def test_few_units_move_near_a_non_op_hq(recovery):
    """HQ-6."""
    table = Table(non_op("0101", recovery=recovery), *rifles("0501", "0501", "0501", "0601"), phase="soviet-movement")
    assert table.why_not("u0,u1,u2", "0601") == ("HQ-6",)
    table.move("u3", "0401")
    table.move("u3", "0301")
    for n in range(recovery - 1):
        table.move(f"u{n}", "0601")
        table.move(f"u{n}", "0701")
    table.move("non-op", "0401")
    assert table.why_not("u2", "0601") == ("HQ-6",)


def test_a_non_op_hq_hinders_motorized_units_too_but_not_the_axis():
    """HQ-6."""
    units = (non_op("0101", recovery=1), soviet("tanks", "0201", type="armor"), german("u", "0401"))
    assert Table(*units, phase=MOTORIZED).why_not("tanks", "0101") == ("HQ-6",)
    assert Table(*units).cost("u", "0501") == 1


@pytest.mark.parametrize(("roll", "recovers"), [(3, True), (4, False)])
def test_recovery(roll, recovers):
    """HQ-7."""
    table = Table(non_op("0101"), phase="soviet-engineering")
    table.end_phase(roll)
    assert ("non-op" not in table.piece("non-op").marks) == recovers


def test_one_hq_is_disbanded_and_comes_back_operational():
    """HQ-8."""
    table = Table(non_op("0101"), non_op("1201", "other"), phase="soviet-engineering", supply={"soviet": ["0101"]})
    table.end_phase(9, 9)
    table.take("Disband", "non-op")
    assert (table.where("non-op"), table.now.number("vp")) == ("cadre", 2)
    assert table.offer("Disband", "other").refusal.rules == ("HQ-8",)
    table.until("soviet-movement")
    table.end_phase(9, 3)
    table.until("soviet-movement")
    table.move("non-op", "0501")
    assert "non-op" not in table.piece("non-op").marks


def test_an_hq_arrives_non_op():
    """HQ-9."""
    table = Table(hq(None, arrives=2), german("u", "1201"), supply={"soviet": ["0101"]})
    table.until("soviet-movement")
    assert table.labels(table.reach("hq")) == {"0101", "0201", "0301"}
    assert "non-op" in table.piece("hq").marks


@pytest.mark.parametrize("seed", range(4))
def test_the_units_that_wait_are_those_that_an_hq_can_still_activate(seed):
    """HQ-3, HQ-4."""
    chance = random.Random(seed)

    def anywhere():
        return f"{chance.randint(1, 24):02}{chance.randint(1, 8):02}"

    hqs = [hq(anywhere(), chance.randint(1, 2), f"hq{n}") for n in range(5)]
    table = Table(*hqs, non_op(anywhere()), *rifles(*(anywhere() for _ in range(40))), phase=MOTORIZED, size=(24, 8))
    moves = 0
    while table.phase == MOTORIZED:
        fresh = [piece.id for piece in table.now.placed("soviet") if not piece.trail]
        able = [id for id in fresh if not isinstance(table.reach(id), Refusal)]
        assert [id for id in table.prompt.waiting if id in fresh] == able
        if not able:
            break
        table.act(chance.choice(list(table.reach(chance.choice(able)).lit.values())).action)
        moves += 1
    assert 2 < moves <= 10


def test_of_many_hqs_the_first_are_named_and_the_rest_counted():
    table = Table(*(hq(f"{n:02}01", 2, f"hq{n}") for n in range(1, 12)), *rifles("1201"), phase=MOTORIZED)
    said = [note.text for note in table.prompt.reminders if "ctivations" in note.text]
    assert (len(said), figures_in(said[-1])) == (9, ["3"])


def test_a_non_op_hq_limits_the_guns_in_a_combat_even_if_they_stand_beyond_its_range():
    """HQ-5: the defender is four hexes from it, and the guns five."""
    guns = [soviet(id, "0601", "2-1-5", "artillery", "regiment") for id in "ab"]
    units = german("u", "0401"), soviet("held", "0501", "5-9-4"), hq("0601", 2), non_op("0101")
    assert Table(*units, *guns, phase="axis-attack-declaration").odds("u", "0501").defense == 11


def test_a_unit_is_activated_once_and_only_in_the_motorized_phase():
    """HQ-3."""
    table = Table(hq("0101", 2), *rifles("0201", "0201"), phase=MOTORIZED)
    table.take("Activate", "u0")
    assert table.offer("Activate", "u0").refusal.rules == ("HQ-3",)
    table.until("soviet-movement")
    assert table.offer("Activate", "u1").refusal.rules == ("HQ-3",)


def test_an_operational_hq_is_not_disbanded_and_a_disbanded_one_is_not_rebuilt():
    """HQ-8."""
    schedule = [{"side": "soviet", "turn": 2, "type-i": 1}]
    units = hq("0101"), non_op("1201"), soviet("weak", "0101", steps=2, losses=1)
    table = Table(*units, phase="soviet-engineering", supply={"soviet": ["0101"]}, schedule=schedule)
    table.end_phase(9)
    assert table.offer("Disband", "hq").refusal.rules == ("HQ-8",)
    table.take("Disband", "non-op")
    table.until("replacements")
    assert table.reach("non-op").rules == ("HQ-8",)


def test_an_hq_that_is_made_operational_holds_nobody_back():
    table = Table(non_op("0101", recovery=1), *rifles("0201"), phase="soviet-movement")
    assert table.why_not("u0", "0301") == ("HQ-6",)
    table.act(overrides.Flip("non-op"))
    assert table.cost("u0", "0301") == 1


def test_a_unit_off_the_map_is_not_activated():
    table = Table(hq("1201"), soviet("new", None, arrives=1, enters=["1201"]), phase=MOTORIZED)
    assert table.why_not("new", "1201") == ("HQ-3", "MOV-2")


def test_an_activated_marker_does_not_hold_an_axis_unit():
    """MOV-2."""
    assert Table(german("u", "0101", traits=["activated"])).cost("u", "0601") == 5


@pytest.mark.parametrize(
    ("counter", "idle"),
    [
        (hq("0101"), False),
        (soviet("u", None, arrives=2), False),
        (soviet("u", "0101"), True),
        (soviet("u", None, near="0101", within=2), True),
        (plane("u", "I-16", "soviet"), True),
    ],
)
def test_an_entry_hex_serves_a_ground_reinforcement_or_an_hq_that_may_be_disbanded(counter, idle):
    """HQ-8."""
    table = Table(counter | {"enters": ["1201"]})
    assert any(problem.place[-1] == "enters" for problem in table.rules.problems(table.scenario)) == idle
