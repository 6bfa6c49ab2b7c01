"""The combat desk, the plans made on it, and the standing choices about results. At 2-1 a roll of 4 is -/R."""

import pytest

from efsdesk.engine.overrides import Choose
from efsdesk.rules.efs.air.plans import PlanAir
from efsdesk.rules.efs.combat.model import attacks_by_hex
from efsdesk.rules.efs.combat.reaction import PlanOrder
from tests.rules.efs.fights import battle, duel, fight, lost, plane, tank, truck
from tests.rules.efs.table import german, soviet


def desk(table, viewer="axis", earlier=""):
    return table.rules.desk(table.game.view(viewer), viewer, earlier)


def two_attacks(*more):
    second = german("b", "0901"), soviet("y", "1001"), truck("0901", id="second")
    table = duel(8, 4, *second, *more, size=(13, 3))
    table.click("0501")
    table.click("1001")
    return table


def bombers(count):
    return [plane(f"stuka{n}", "Ju 87") for n in range(count)]


def test_every_declared_attack_is_listed_with_the_odds_that_are_rolled():
    table = two_attacks()
    rows = desk(table).rows
    assert [table.label(row.space) for row in rows] == ["0501", "1001"]
    assert all({"Supply", "Artillery", "Air", "Order"} <= row.cells.keys() for row in rows)
    table.end_phase()
    table.take("Roll", rolls=[6])
    assert [(result.space, result.odds) for result in desk(table).results] == [(rows[0].space, rows[0].sheet.odds)]


@pytest.mark.parametrize(("remedy", "attacks"), [(0, 2), (1, 0)])
def test_an_obligation_is_listed_with_the_ways_to_settle_it(remedy, attacks):
    """DEC-2."""
    table = duel(8, 4, soviet("watcher", "0301"), german("b", "0201"), truck("0201", id="second"))
    table.click("0501")
    (duty,) = desk(table).duties
    assert table.label(duty.space) == "0301" and "DEC-2" in desk(table).go_on.refusal.rules
    table.game.act_all(duty.remedies[remedy][1])
    assert (desk(table).duties, len(desk(table).rows)) == ((), attacks)
    table.end_phase()


def test_planned_air_and_orders_are_secret_and_are_carried_out_unasked():
    """AIR-5, ORD-1."""
    table = two_attacks(*bombers(1))
    seen = table.game.view("soviet").state
    table.act(PlanAir(2, "stuka0"))
    table.act(PlanOrder(1, "no-retreat"))
    assert table.game.view("soviet").state == seen
    assert not any(entry.action.pieces or entry.log for entry in table.game.history[-2:])
    table.end_phase(1)
    assert (table.where("stuka0"), [row.sheet.drm for row in desk(table).rows]) == ("flown", [0, -2])
    assert [desk(table, side).rows[0].cells["Order"].text for side in ("axis", "soviet")] == ["No Retreat", "Sealed"]
    table.take("Roll", rolls=[10])
    assert table.where("inf") == "0401" and "ORD-3" in table.cited()


def test_no_more_than_three_aircraft_are_planned_for_a_hex():
    table = two_attacks(*bombers(4))
    table.game.act_all(PlanAir(1, f"stuka{n}") for n in range(3))
    assert table.refused(PlanAir(1, "stuka3")) == ("AIR-5",)


def test_a_standing_choice_spreads_the_aircraft_less_one_that_is_taken_off():
    table = two_attacks(*bombers(3))
    table.act(Choose("standing.axis.air", "spread"))
    table.act(PlanAir(1, "stuka2"))
    table.end_phase(1, 1)
    assert ([row.sheet.drm for row in desk(table).rows], table.where("stuka2")) == ([-2, -2], "ready")


@pytest.mark.parametrize(("advance", "place"), [("all", "0501"), ("none", "0401")])
def test_standing_choices_answer_the_retreat_and_the_advance(advance, place):
    table = duel(8, 4, size=(9, 3))
    table.act(Choose("standing.soviet.retreat", "safest"))
    table.act(Choose("standing.axis.advance", advance))
    fight(table, "0501", 4)
    assert table.phase != "axis-combat" and table.where("inf") == place and table.where("rifle") != "0501"


@pytest.mark.parametrize(
    ("other", "standing", "asked"), [("4-4-5", "ask", 0), ("5-4-5", "ask", 1), ("5-4-5", "least", 0)]
)
def test_a_loss_is_asked_about_only_if_it_matters_and_the_player_wants_it(other, standing, asked):
    force = german("a", "0401", "4-4-5", stack=2, steps=2), german("b", "0401", other, stack=2, steps=2)
    table = battle(*force, soviet("rifle", "0501"), truck("0401"))
    table.act(Choose("standing.axis.losses", standing))
    table.click("0501")
    table.end_phase()
    table.take("Roll", rolls=[next(n for n, face in enumerate(table.prompt.worksheet.faces, 1) if face[0] == "1")])
    assert (table.prompt.title == "Losses", lost(table, "a"), lost(table, "b")) == (asked, 1 - asked, 0)


def test_more_units_may_follow_a_stack_that_was_dragged_in():
    """ADV-1."""
    table = fight(duel(8, 1, tank("tank", "0401"), german("b", "0401", "1-1-5", stack=1)), "0501", 1)
    table.move("tank", "0501")
    assert set(table.prompt.waiting) == {"inf", "b"}
    table.move("b", "0501")
    table.take("Advance no more")
    assert [table.where(id) for id in ("tank", "b", "inf")] == ["0501", "0501", "0401"]


def test_leaving_one_unit_out_keeps_the_attack_of_the_others():
    """DEC-2."""
    table = duel(8, 4, soviet("watcher", "0301"), german("east", "0601"))
    table.click("0501")
    table.take("inf")
    (duty,) = desk(table).duties
    table.game.act_all(duty.remedies[-1][1])
    assert (desk(table).duties, len(desk(table).rows)) == ((), 1)


def test_a_hex_too_strong_to_attack_is_settled_only_by_leaving_out():
    """DEC-1, DEC-2."""
    table = duel(8, 4, soviet("watcher", "0301", "3-40-4"))
    table.click("0501")
    (duty,) = desk(table).duties
    assert len(duty.remedies) == 1


def test_only_a_declared_combat_can_be_taken_first():
    table = two_attacks()
    table.end_phase()
    assert table.labels(table.prompt.targets) < {"0501", "1001"}
    assert table.prompt.targets.refusal(table.hex("0701")).rules == ("DEC-1",)


def test_leaving_a_unit_out_does_not_call_off_an_attack_that_waits_for_its_units():
    """DEC-2."""
    table = two_attacks(soviet("watcher", "0301"))
    table.take("b")
    (duty,) = desk(table).duties
    table.game.act_all(duty.remedies[-1][1])
    assert [table.label(space) for space in attacks_by_hex(table.now)] == ["1001"]
