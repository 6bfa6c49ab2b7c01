"""Losses and orders. At 2-1 the rolls give: 1 -/1R, 3 1*/1R, 4 -/R, 5 */R, 7 1*/1, 8 */-, 9 1*/-, 10 R*/-."""

import pytest

from efsdesk.rules.efs.combat.reaction import SealOrder
from tests.rules.efs.fights import (
    always,
    battle,
    choices,
    duel,
    fight,
    hq,
    lit,
    lost,
    main,
    non_op,
    said,
    tank,
    to_the_roll,
    truck,
)
from tests.rules.efs.table import german, soviet, unit
from tests.rules.figures import figures_in

STRONGPOINT = {"strongpoints": {"soviet": ["0501"]}}
LINE = {"fortified-line": ["0501/0401"]}


def test_the_owner_assigns_losses_defender_first_and_then_retreats():
    """RES-1, CBT-1."""
    table = fight(duel(8, 4, german("b", "0401", "8-9-5", stack=1), soviet("y", "0501", steps=2)), "0501", 3)
    assert (table.where("truck"), table.prompt.side, choices(table)) == ("pool", "soviet", {"rifle", "y"})
    table.take("y")
    assert (table.prompt.side, choices(table), table.where("y")) == ("axis", {"inf", "b"}, "0501")
    table.take("b")
    assert [lost(table, id) for id in ("inf", "b", "rifle", "y")] == [0, 1, 0, 1]
    assert (table.where("rifle"), table.where("y"), table.prompt.title) == ("0701", "0701", "Advance")


@pytest.mark.parametrize(
    ("attack", "roll", "more", "terrain", "box"),
    [
        (8, 7, [], {}, "cadre"),
        (8, 7, [german("cork", "0601", "0-1-5")], {}, "eliminated"),
        (8, 7, [], {"sea": ["0601"]}, "eliminated"),
        (8, 7, [german("watcher", "0701")], {}, "cadre"),
        (40, 1, [], {}, "eliminated"),
    ],
)
def test_where_the_destroyed_go(attack, roll, more, terrain, box):
    units = german("inf", "0401", f"{attack}-9-5"), soviet("rifle", "0501"), truck("0401"), *more
    assert fight(battle(*units, terrain=terrain), "0501", roll).where("rifle") == box, "RES-2"


@pytest.mark.parametrize(
    ("supply", "keys", "roll", "steps"),
    [
        ("nearest", {}, 8, 0),
        ("none", {}, 6, 1),
        ("none", {}, 4, 0),
        ("nearest", {"start": STRONGPOINT}, 7, 1),
        ("nearest", {"hexsides": LINE}, 7, 1),
        ("nearest", {"start": STRONGPOINT, "hexsides": LINE}, 7, 1),
        ("none", {"start": STRONGPOINT}, 6, 3),
    ],
)
def test_asterisks(supply, keys, roll, steps):
    table = duel(**keys)
    always(table, "axis", "supply", supply)
    assert lost(fight(table, "0501", roll), "inf") == steps, "RES-4"


def test_a_line_that_some_go_round_costs_nothing():
    table = fight(duel(4, 4, german("flank", "0601", "4-4-5"), truck("0601", id="second"), hexsides=LINE), "0501", 8)
    assert (lost(table, "inf", "flank"), "Result */-" in said(table)) == (0, True), "RES-4"


def with_engineers(**keys):
    table = duel(6, 4, german("eng", "0401", "2-2-5", "engineer", "regiment", steps=2), **keys)
    table.click("0501")
    table.take("Engineer Effects")
    return table


@pytest.mark.parametrize(("roll", "steps"), [(6, 0), (8, 1), (9, 1)])
def test_engineers_pay_for_an_asterisk(roll, steps):
    table = to_the_roll(with_engineers(terrain={"city": ["0501"]}))
    table.take("Roll", rolls=[roll])
    assert (lost(table, "eng"), lost(table, "inf"), table.prompt.title == "Losses") == (steps, 0, False), "RES-5"


def test_only_the_first_step_must_be_an_engineers():
    """RES-5: 1* against a strongpoint is two steps."""
    table = to_the_roll(with_engineers(start=STRONGPOINT))
    table.take("Roll", rolls=[9])
    assert (lost(table, "eng"), choices(table)) == (1, {"inf", "eng"})


def test_the_engineers_step_counts_toward_a_fortifications_price_but_not_no_retreat():
    """RES-5."""
    meanings = with_engineers(start=STRONGPOINT).prompt.worksheet.meanings
    assert (figures_in(meanings["*/-"]), figures_in(meanings["1*/-"])) == (["1"], ["2"])
    table = order(with_engineers(terrain={"city": ["0501"]}), "axis", "No Retreat", declare=False)
    assert figures_in(table.prompt.worksheet.meanings["R*/-"]) == ["2"]


@pytest.mark.parametrize(("kind", "bound"), [("anti-tank", True), ("anti-aircraft", True), ("infantry", False)])
def test_armor_attrition(kind, bound):
    """RES-6."""
    units = tank("tank", "0401", steps=2), unit("other", "soviet", kind, "1-1-4", "0501", steps=2)
    table = fight(duel(6, 4, *units), "0501", 7)
    assert (lost(table, "tank"), lost(table, "other")) == (bound, bound)
    assert (table.prompt.title == "Losses") != bound


def test_no_attrition_without_an_asterisk():
    units = tank("tank", "0401", steps=2), unit("other", "soviet", "anti-tank", "1-1-4", "0501")
    assert choices(fight(duel(6, 4, *units), "0501", 1)) == {"rifle", "other"}, "RES-6"


def test_no_attrition_without_a_number_or_attacking_armor():
    """RES-6: without supply a 6 is */-, and with it a 7 is 1*/1."""
    guns = unit("other", "soviet", "anti-tank", "1-1-4", "0501")
    table = duel(6, 4, tank("tank", "0401", steps=2), guns)
    always(table, "axis", "supply", "none")
    assert choices(fight(table, "0501", 6)) == {"inf", "tank"}
    assert choices(fight(duel(10, 4, guns), "0501", 7)) == {"rifle", "other"}


def test_no_attrition_under_engineer_effects():
    """RES-6."""
    units = tank("tank", "0401", steps=2, stack=1), german("eng", "0401", "2-2-5", "engineer", "regiment")
    table = duel(4, 4, *units, unit("other", "soviet", "anti-tank", "1-1-4", "0501"), hexsides=LINE)
    table.click("0501")
    table.take("Engineer Effects")
    to_the_roll(table).take("Roll", rolls=[7])
    assert choices(table) == {"rifle", "other"}


def asked(table, side, declare=True):
    always(table, side, "order")
    if declare:
        table.click("0501" if table.prompt.side == "axis" else "0401")
    main(table)
    return table


def order(table, side, name, declare=True):
    asked(table, side, declare).take(name)
    return to_the_roll(table)


def test_the_attacker_orders_first_and_both_are_shown_at_the_roll():
    """ORD-1."""
    table = duel(8, 4, hq("0801"))
    always(table, "soviet", "order")
    assert (asked(table, "axis").phase, table.prompt.side) == ("soviet-reaction", "axis")
    table.take("Additional Retreat")
    assert table.prompt.side == "soviet"
    table.take("No Retreat")
    assert "Retreat" not in said(table)
    table.take("Roll", rolls=[5])
    assert "Axis order: Additional Retreat" in said(table)
    assert "Soviet order: No Retreat" in said(table)


def test_the_other_side_cannot_tell_one_sealed_order_from_the_other():
    """ORD-1."""
    one, other = (order(duel(8, 4, hq("0801")), "soviet", name) for name in ("No Retreat", "Additional Retreat"))
    assert one.game.view("soviet").state != other.game.view("soviet").state
    for viewer in ("axis", None):
        assert one.game.view(viewer).state == other.game.view(viewer).state
    assert (one.prompt, said(one)) == (other.prompt, said(other))
    assert one.prompt.worksheet.drm == 0


@pytest.mark.parametrize("hqs", [[], [hq("1001")], [hq("0901", 0)], [non_op("0901")]])
def test_a_soviet_order_needs_an_hq(hqs):
    table = asked(duel(8, 4, *hqs), "soviet")
    assert (table.phase, "ORD-2" in table.cited()) == ("axis-combat", True)


@pytest.mark.parametrize(("post", "sealable"), [("0901", True), ("1001", False)])
def test_a_soviet_attackers_order_needs_an_hq_in_range_of_the_attackers(post, sealable):
    """ORD-2."""
    table = asked(duel(8, 4, hq(post), attacker="soviet"), "soviet")
    assert (table.prompt.title == "Orders") == sealable


def test_each_soviet_order_costs_a_point():
    """ORD-2."""
    table = duel(8, 4, german("b", "1001"), soviet("y", "0901"), hq("0701"))
    table.click("0901")
    asked(table, "soviet").take("No Retreat")
    assert (table.phase, said(table).count("sealed")) == ("axis-combat", 1)


def test_no_additional_retreat_in_mud():
    assert asked(duel(weather="mud"), "axis").refused(SealOrder("additional-retreat")) == ("ORD-2",)


@pytest.mark.parametrize(
    ("keys", "roll", "steps"),
    [
        ({}, 3, 2),
        ({}, 1, 3),
        ({}, 6, 1),
        ({"terrain": {"town": ["0501"]}}, 3, 2),
        ({"terrain": {"woods": ["0501"]}}, 3, 1),
        ({"terrain": {"hill": ["0501"]}}, 2, 1),
        ({"terrain": {"mountain": ["0501"]}}, 1, 1),
        ({"terrain": {"city": ["0501"]}}, 2, 1),
        ({"start": STRONGPOINT}, 2, 1),
        ({"hexsides": LINE}, 2, 1),
    ],
)
def test_a_soviet_defender_under_no_retreat(keys, roll, steps):
    """ORD-3, ORD-4: the roll is 1 higher, and an R costs one step, or two in the open."""
    table = order(duel(8, 4, hq("0801"), **keys), "soviet", "No Retreat")
    table.take("Roll", rolls=[roll])
    assert (table.where("rifle"), lost(table, "rifle")) == ("0501", steps)


@pytest.mark.parametrize(("nationality", "steps"), [("german", 1), ("ss", 1), ("romanian", 2)])
def test_an_attacker_under_no_retreat(nationality, steps):
    """ORD-3, ORD-4."""
    units = german("inf", "0401", nationality=nationality), soviet("rifle", "0501"), truck("0401")
    table = order(battle(*units), "axis", "No Retreat")
    assert table.prompt.worksheet.drm == 0
    table.take("Roll", rolls=[10])
    assert (table.where("inf"), lost(table, "inf")) == ("0401", steps)


@pytest.mark.parametrize(("start", "steps"), [({}, 2), ({"strongpoints": {"axis": ["0401"]}}, 1)])
def test_one_ally_makes_a_force_non_german_but_its_own_strongpoint_shelters_it(start, steps):
    """ORD-4."""
    ally = german("ally", "0401", "2-2-4", size="regiment", nationality="romanian")
    sheet = order(duel(6, 4, ally, start=start), "axis", "No Retreat").prompt.worksheet
    assert sheet.meanings["R*/-"].startswith(f"attacker loses {steps} step")


def test_additional_retreat_spares_only_one_step():
    """ORD-5: a 1 at 4-1 is -/2R."""
    table = order(duel(16, 4, hq("0901")), "soviet", "Additional Retreat")
    table.take("Roll", rolls=[1])
    assert (table.where("rifle"), lost(table, "rifle")) == ("0801", 1)


@pytest.mark.parametrize(("roll", "place", "steps"), [(1, "0801", 0), (4, "0801", 0), (7, "0501", 1)])
def test_additional_retreat(roll, place, steps):
    table = order(duel(8, 4, hq("0901")), "soviet", "Additional Retreat")
    table.take("Roll", rolls=[roll])
    assert (table.where("rifle"), lost(table, "rifle")) == (place, steps), "ORD-5"


def test_additional_retreat_does_not_lessen_an_asterisk():
    table = duel()
    always(table, "axis", "supply", "none")
    order(table, "axis", "Additional Retreat").take("Roll", rolls=[9])
    assert (table.where("inf"), lost(table, "inf")) == ("0101", 1), "ORD-5"


def test_the_enemy_picks_a_loss_free_path_for_an_additional_retreat():
    table = order(duel(8, 4, hq("0901"), german("watcher", "0504"), size=(12, 5)), "soviet", "Additional Retreat")
    table.take("Roll", rolls=[4])
    assert (table.prompt.side, "0801" in lit(table)) == ("axis", True)
    assert table.prompt.targets.refusal(table.hex("0603")).rules == ("ORD-6",)


def test_one_zoc_hex_ends_an_additional_retreat():
    table = order(duel(8, 4, hq("0101"), german("watcher", "0901")), "soviet", "Additional Retreat")
    table.take("Roll", rolls=[4])
    assert (table.where("rifle"), "ORD-6" in table.cited()) == ("cadre", True)


def test_attackers_under_additional_retreat_never_advance():
    table = order(duel(), "axis", "Additional Retreat")
    table.take("Roll", rolls=[4])
    assert (table.where("rifle"), table.phase != "axis-combat") == ("0701", True), "ORD-6"


def test_a_sealed_order_does_not_change_which_guns_fire():
    """ORD-1. A third heavy gun would be of use only against No Retreat (ART-2, CBT-12)."""
    guns = [unit(id, "axis", "super-heavy", "4-1-0", "0301", traits=["firing"], range=4) for id in "abc"]
    table = order(duel(8, 4, *guns, hq("0801"), terrain={"city": ["0501"]}), "soviet", "No Retreat")
    shown = sum(table.offer(id).checked for id in "abc")
    table.take("Roll", rolls=[5])
    assert shown == said(table).count(" firing") == 2
