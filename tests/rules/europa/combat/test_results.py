import pytest

from efsdesk.engine import overrides
from efsdesk.engine.answers import Confirm
from tests.rules.europa.table import Table, allied, axis

# The die for each result at 1:1, and at 3:1.
AE, AH, AR, AS, EX, HX = 1, 2, 3, 4, 5, 6
DR, DH, DE = 4, 5, 6


def fight(*units, size=(6, 1), **keys):
    return Table(*units, size=size, phase="axis-combat", **keys)


def places(table, ids):
    return [table.where(id) for id in ids]


@pytest.mark.parametrize(
    ("roll", "after"),
    [(AE, ["eliminated"] * 2), (AH, ["0101", "eliminated"]), (AR, ["0101", "0101"]), (AS, ["0201", "0201"])],
)
def test_results_against_the_attacker(roll, after):
    """EU-CBT-5"""
    table = fight(axis("a", "0201", "3-6"), axis("b", "0201", "5-6"), allied("x", "0301", "8-6"))
    table.attack("0301", roll)
    assert places(table, "abx") == [*after, "0301"]


@pytest.mark.parametrize(
    ("roll", "after"), [(DR, ["0401", "0401"]), (DH, ["0401", "eliminated"]), (DE, ["eliminated"] * 2)]
)
def test_results_against_the_defender(roll, after):
    """EU-CBT-6"""
    table = fight(axis("a", "0201", "12-6"), allied("x", "0301", "1-6"), allied("y", "0301", "3-6"))
    table.attack("0301", roll)
    assert places(table, "xy") == after


@pytest.mark.parametrize(("roll", "lost"), [(EX, 2), (HX, 1)])
def test_an_exchange_eliminates_the_defender_on_a_tie(roll, lost):
    """EU-CBT-7"""
    table = fight(axis("a", "0201", "2-6"), axis("b", "0201", "2-6"), allied("x", "0301", "4-6"))
    table.attack("0301", roll)
    if roll == HX:
        table.take("Take the losses")
    assert table.where("x") == "eliminated"
    assert sorted(places(table, "ab")) == ["0201"] * (2 - lost) + ["eliminated"] * lost


def test_a_stronger_defender_pays_the_exchange_and_retreats():
    """EU-CBT-7"""
    table = fight(axis("a", "0201", "3-6"), allied("x", "0301", "1-6"), allied("y", "0301", "3-6"))
    table.attack("0301", 6)
    table.click("0401")
    assert places(table, "axy") == ["eliminated", "0401", "eliminated"]


def test_losses_go_by_printed_strength_and_spare_nobody():
    """EU-LOS-1: the river halves the attack to 1:1, but the quota is half of the printed 12."""
    force = [axis(id, "0201", f"{n}-1-6") for id, n in (("a", 2), ("b", 4), ("c", 6))]
    table = fight(*force, allied("x", "0301", "6-6"), hexsides={"river": ["0201/0301"]})
    table.attack("0301", AH)
    assert {offer.piece for offer in table.prompt.offers if offer.checked} == {"a", "b"}
    table.take("c")
    assert "could be spared" in table.offer("Take the losses").refusal.text
    table.take("c")
    table.take("a")
    assert table.refused(Confirm()) == ("EU-LOS-1",)
    table.take("b")
    table.take("c")
    table.take("Take the losses")
    assert places(table, "abc") == ["0101", "0101", "eliminated"]


def test_an_eliminated_division_leaves_a_cadre_that_retreats():
    """EU-LOS-2, EU-GEN-2"""
    table = fight(axis("a", "0201", "12-6"), allied("x", "0301", back="1-5"))
    table.attack("0301", DE)
    assert (table.where("x"), table.now.profile(table.piece("x")).values) == ("0401", (1, 1, 5))
    assert not table.now.zoc("allied")


def test_a_result_hits_a_unit_once():
    """EU-LOS-2"""
    table = fight(axis("a", "0201", "12-6"), allied("x", "0301", back="1-5"), axis("b", "0501"))
    table.attack("0301", DE)
    assert table.where("x") == "0401"


def test_armor_that_gave_its_modifier_bears_half_the_losses():
    """EU-LOS-3"""
    force = axis("pz", "0201", "6-10", "armor"), axis("inf", "0201", "6-6"), allied("x", "0301", "6-6")
    table = fight(*force)
    table.attack("0301", 1)
    assert places(table, ["pz", "inf"]) == ["eliminated", "0201"]
    table = fight(*force)
    table.attack("0301", 3, "3 of 6 REs have AECA: +2")
    assert table.prompt.title == "Losses"


def test_the_defender_may_decline_atec_and_chooses_his_fortification():
    """EU-LOS-3, EU-TER-3"""
    units = axis("pz", "0201", "8-10", "armor"), allied("at", "0301", "2-6", "anti-tank")
    table = fight(*units, terrain={"fort": ["0301"], "ouvrage": ["0301"]})
    table.click("0301")
    table.take("Attack")
    assert (table.prompt.side, table.prompt.worksheet.attack, table.prompt.worksheet.drm) == ("allied", 4, -5)
    table.take("have ATEC: -4")
    table.take("Fort")
    assert (table.prompt.worksheet.attack, table.prompt.worksheet.drm) == (8, -1)


def test_each_unit_and_hex_fights_once_a_phase():
    """EU-CBT-1"""
    table = fight(axis("a", "0201", "4-6"), axis("b", "0401"), allied("x", "0301"), allied("y", "0101"))
    table.attack("0301", AS, "b")
    assert table.odds("b", "0301").rules == table.odds("a", "0101").rules == ("EU-CBT-1",)


def test_units_retreat_singly_and_out_of_zoc_if_they_can():
    """EU-RET-1, EU-RET-2"""
    table = fight(axis("a", "0102", "12-6"), allied("x", "0202", "2-6"), allied("y", "0202", "2-6"), size=(4, 3))
    table.attack("0202", DR)
    assert table.labels(table.prompt.targets) == {"0203", "0302", "0303"}
    assert table.why_not("x", "0201") == ("EU-RET-2",)
    table.move("x", "0302")
    table.move("y", "0203")
    assert places(table, "xy") == ["0302", "0203"]


def test_a_retreat_overstacks_only_if_it_must_and_the_excess_is_idle_until_it_is_lost():
    """EU-RET-2, EU-STK-3"""
    roomy = fight(axis("a", "0102", "12-6"), allied("x", "0202"), *(allied(id, "0302") for id in "pqr"), size=(4, 3))
    roomy.attack("0202", DR)
    assert roomy.labels(roomy.prompt.targets) == {"0203", "0303"}
    crowd = [allied(id, "0401") for id in "pqr"]
    table = fight(axis("a", "0201", "12-6"), allied("x", "0301"), *crowd)
    table.attack("0301", DR)
    table.take("p")
    table.take("Advance")
    table.until("allied-movement")
    assert table.odds("a", "0401").defense == 12
    assert table.odds("p", "0301").rules == ("EU-STK-3",)
    table.end_phase()
    assert places(table, "pqrx") == ["eliminated", "0401", "0401", "0401"]


def test_a_unit_with_no_retreat_leaves_no_cadre():
    """EU-RET-2"""
    table = fight(axis("a", "0501", "12-6"), allied("x", "0601", back="1-5"))
    table.attack("0601", DR)
    assert table.where("x") == "eliminated"


def test_artillery_cannot_retreat_into_snowy_mountains():
    """EU-TER-5"""
    units = axis("a", "0201", "12-6"), allied("x", "0301", "3-6"), allied("g", "0301", "1-6", "artillery", "regiment")
    table = fight(*units, terrain={"mountain": ["0401"]}, weather="snow")
    table.attack("0301", DR + 1)
    assert places(table, "xg") == ["0401", "eliminated"]


def test_a_retreat_into_a_zoc_costs_a_step_even_among_friends():
    """EU-RET-3"""
    defenders = allied("x", "0301", "2-6", back="1-5"), allied("y", "0301", "2-6"), allied("z", "0401", "2-6")
    table = fight(axis("a", "0201", "12-6"), *defenders, axis("b", "0501", "18-6"))
    table.attack("0301", DR)
    assert (places(table, "xy"), table.piece("x").losses) == (["0401", "eliminated"], 1)
    table.take("Do not advance")
    assert table.odds("b", "0401").defense == 2
    table.attack("0401", 6)
    assert places(table, "xz") == ["eliminated"] * 2


def test_attackers_advance_within_stacking():
    """EU-RET-4, EU-STK-2, EU-OWN-1"""
    force = [axis(id, hex, "9-6") for id, hex in zip("abcd", ("0201", "0201", "0401", "0401"), strict=True)]
    table = fight(*force, allied("x", "0301"))
    table.attack("0301", 6)
    assert not any(offer.checked for offer in table.prompt.offers)
    table.move("a,b", "0301")
    assert "EU-STK-2" in table.why_not("c,d", "0301")
    table.move("c", "0301")
    assert table.prompt.title != "Advance"
    assert (places(table, "abcd").count("0301"), table.owner("0301")) == (3, "axis")


def test_a_retreating_brigade_carries_one_point_and_the_enemy_takes_half_the_rest():
    """EU-RES-1"""
    brigade = allied("x", "0301", size="brigade", traits=["self-supported"])
    table = fight(axis("a", "0201", "12-6"), brigade, start={"resources": [{"hex": "0301", "points": 6}]})
    table.attack("0301", DR)
    table.take("Advance")
    assert table.layer("resource-points") == {"0301": 2, "0401": 1}


def test_a_decision_copes_with_its_units_being_lifted():
    table = fight(axis("a", "0201", "2-6"), axis("b", "0201", "2-6"), allied("x", "0301", "4-6"))
    table.attack("0301", HX)
    table.act(overrides.SendToBox(("a", "b"), "eliminated"))
    assert table.prompt is None or table.prompt.title != "Losses"


def test_defenders_count_their_losses_in_defense_strength():
    """EU-LOS-1: half of 6 is met only by the unit that defends with 5."""
    table = fight(axis("a", "0201", "18-6"), allied("x", "0301", "9-1-6"), allied("y", "0301", "1-5-6"))
    table.attack("0301", DH)
    assert places(table, "xy") == ["0401", "eliminated"]


def test_antitank_units_that_gave_the_modifier_bear_required_losses():
    """EU-LOS-3: the roll of 4 is at +3 and -2, and the division alone would meet the quota of 3."""
    guns = allied("at", "0301", "2-6", "anti-tank")
    table = fight(axis("pz", "0201", "18-10", "armor"), guns, allied("x", "0301"))
    table.click("0301")
    table.take("Attack")
    table.take("Roll", rolls=[4])
    assert table.where("at") == "eliminated"


def test_a_retreat_is_one_hex_and_no_more():
    table = fight(axis("a", "0102", "12-6"), allied("x", "0202"), size=(4, 3))
    table.attack("0202", DR)
    assert table.why_not("x", "0402") == ("EU-RET-2",)
    assert "one hex" in table.reach("x").refusal(table.hex("0402")).text
