"""Reinforcements and withdrawals (REIN-1 to REIN-3)."""

import pytest

from tests.rules.efs.fights import duel, hq, plane, tank, truck
from tests.rules.efs.table import SOURCES, Table, german, row, soviet, unit
from tests.rules.figures import figures_in


def test_a_reinforcement_waits_for_its_turn_and_pays_for_its_first_hex():
    """REIN-1. REIN-2: it may be put off."""
    late = german("late", None, arrives=2, enters=["0101"])
    table = Table(late, german("inf", "0501"), terrain={"hill": ["0101"]}, supply=SOURCES)
    assert (table.reach("late").rules, figures_in(table.reach("late").text)) == (("REIN-1",), ["2"])
    for _ in range(2):
        table.until("axis-movement")
        assert (table.cost("late", "0101"), table.cost("late", "0401"), table.cost("late", "0601")) == (2, 5, None)


def test_nothing_arrives_or_leaves_a_turn_early():
    """REIN-1, REIN-3."""
    units = german("late", None, arrives=2), german("due", "0201", withdraws=2)
    table = Table(*units, phase="supply", supply=SOURCES)
    table.until("axis-movement")
    assert (table.where("late"), table.where("due")) == ("later", "0201")
    table.until("axis-movement")
    assert (table.where("late"), table.where("due")) == ("arriving", "out")


def test_it_enters_only_in_a_phase_open_to_it():
    arrivals = german("foot", None, arrives=1), tank("tank", None, arrives=1)
    table = Table(*arrivals, phase="axis-motorized-movement", supply=SOURCES)
    assert (table.cost("tank", "0101"), table.cost("foot", "0101")) == (1, None), "REIN-1"


def test_it_may_enter_by_rail_against_capacity():
    """REIN-1: a division is 4 stacking points."""
    arrivals = (soviet(id, None, arrives=1) for id in "ab")
    keys = {"routes": {"rail": [row(1, 12)]}, "options": {"rail-capacity": {"soviet": 7}}}
    table = Table(*arrivals, phase="soviet-movement", supply=SOURCES, **keys)
    table.move("a", "0301", "rail")
    assert (table.where("a"), "RAIL-4" in table.why_not("b", "0301", "rail")) == ("0301", True)


def test_a_blocked_entry_moves_to_the_nearest_friendly_edge_hex():
    """REIN-2."""
    start = {"default-owner": "axis", "owner": {"soviet": ["0102"]}}
    table = Table(german("late", None, arrives=1, enters=["0103"]), hq("0103"), size=(6, 6), start=start)
    assert {label for label in table.labels(table.reach("late")) if table.cost("late", label) == 1} == {"0104"}


def test_a_unit_that_is_placed_may_be_put_off_too():
    """REIN-2."""
    bunker = unit("bunker", "soviet", "infantry", "0-3-0", arrives=1, enters=["0801"])
    table = Table(bunker, german("inf", "0101"), phase="supply")
    table.until("reinforcement-and-withdrawal")
    table.until("reinforcement-and-withdrawal")
    assert (table.game.state.turn, table.where("bunker")) == (2, "arriving")
    table.move("bunker", "0801")
    assert table.where("bunker") == "0801"


def test_supply_appears_at_a_source_and_aircraft_in_the_ready_box():
    units = truck(None), plane("stuka", "Ju 87", arrives=1)
    table = Table(*units, phase="reinforcement-and-withdrawal", supply=SOURCES, schedule=[{"side": "axis", "asp": 1}])
    assert (table.where("truck"), table.where("stuka")) == ("0101", "ready"), "REIN-2"


def test_supply_that_is_not_placed_goes_to_the_source_nearest_the_army():
    """REIN-2."""
    units = truck(None), german("a", "0801"), german("b", "0901"), soviet("raider", "0301")
    keys = {"supply": {"axis": ["0101", "1201"]}, "schedule": [{"side": "axis", "asp": 1}]}
    table = Table(*units, phase="reinforcement-and-withdrawal", **keys)
    assert table.labels(table.reach("truck")) == {"0101", "1201"}
    table.end_phase()
    assert table.where("truck") == "1201"


def test_supply_does_not_appear_at_a_source_that_the_enemy_controls():
    """REIN-2."""
    keys = {"supply": {"axis": ["0101", "0601", "1201"]}, "schedule": [{"side": "axis", "asp": 1}]}
    table = Table(truck(None), soviet("raider", "0201"), phase="reinforcement-and-withdrawal", **keys)
    assert table.labels(table.reach("truck")) == {"0601", "1201"}


def withdrawing(**keys):
    units = german("due", withdraws=1, **keys), german("like", "0201"), tank("tank", "0201")
    return Table(*units, phase="reinforcement-and-withdrawal")


def test_a_unit_is_withdrawn_from_wherever_it_is():
    table = withdrawing(hex="0901")
    assert (table.where("due"), table.where("like"), table.now.number("vp")) == ("out", "0201", 0), "REIN-3"


@pytest.mark.parametrize("keys", [{"hex": None, "box": "cadre"}, {"hex": "0901", "traits": ["out-of-supply"]}])
def test_a_similar_unit_or_a_point_stands_in_for_one_that_cannot_leave(keys):
    """REIN-3."""
    table = withdrawing(**keys)
    assert [offer.piece for offer in table.prompt.offers] == ["", "like"]
    table.take("like")
    assert (table.where("like"), table.now.number("vp")) == ("out", 0)
    table.game.undo()
    table.take("Concede")
    assert (table.where("like"), table.now.number("vp")) == ("0201", -1)


def test_no_supply_counter_is_placed_unless_an_asp_is_arriving():
    """ASP-5."""
    assert Table(truck(None), german("inf", "0101"), supply=SOURCES).reach("truck").rules == ("ASP-5",)


def test_a_reinforcement_neither_reacts_nor_is_activated():
    """REIN-1, HQ-3."""
    arriving = {"arrives": 1, "enters": ["0701"]}
    units = tank("late", None, side="soviet", **arriving), tank("near", "0801", side="soviet"), hq("0801", 2)
    table = duel(8, 4, *units, soviet("foot", None, **arriving))
    table.click("0501")
    table.end_phase()
    assert (table.phase, table.reach("late").rules) == ("soviet-reaction", ("REIN-1",))
    table = Table(*units, soviet("foot", None, **arriving), phase="soviet-motorized-movement")
    assert "HQ-3" in table.reach("foot").rules


def test_a_unit_that_is_placed_waits_for_its_sides_phase():
    """REIN-1."""
    table = Table(
        soviet("new", None, arrives=1, enters=["1201"], traits=["placed"]), german("inf", "0101"), supply=SOURCES
    )
    assert (table.where("new"), table.why_not("new", "1201")) == ("arriving", ("REIN-1",))
