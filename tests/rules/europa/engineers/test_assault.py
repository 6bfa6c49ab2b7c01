from fractions import Fraction

import pytest

from tests.rules.europa.table import Table, allied, axis
from tests.rules.figures import figures_in

SELF = {"traits": ["self-supported"]}
ASSAULT = allied("aslt", "0101", "4-8", "assault-engineer", "brigade", **SELF)
SAPPERS = allied("eng", "0101", "2-6", "combat-engineer", "regiment", **SELF)
GUNS = allied("guns", "0101", "3-6", "artillery", "regiment")
DIVISIONS = (allied("a", "0101", "7-6"), allied("b", "0101", "7-6"))


def assault(features, *units, defense="4-6", **keys):
    names = features.split()
    terrain = {name: ["0201"] for name in names if "fortified" not in name}
    hexsides = {name: ["0201/0101"] for name in names if "fortified" in name}
    return Table(
        *units, axis("foe", "0201", defense), phase="allied-combat", terrain=terrain, hexsides=hexsides, **keys
    )


@pytest.mark.parametrize(
    "target", ["partial-city", "full-city", "improved-fortress", "improved-fortified", "port-fortification"]
)
def test_five_targets_halve_all_but_artillery_and_combat_engineers(target):
    """EUE-1"""
    builders = allied("con", "0101", "2-5", "construction-engineer", "regiment")
    sheet = assault(target, DIVISIONS[0], SAPPERS, GUNS, builders).odds("a,eng,guns,con", "0201")
    assert [item.value for item in sheet.attack_items] == [Fraction(7, 2), 2, 3, 1]
    assert "EUE-1" in sheet.rules


def test_an_improved_ouvrage_halves_engineers_too():
    """EUE-2"""
    sheet = assault("improved-ouvrage", SAPPERS, ASSAULT).odds("eng,aslt", "0201")
    assert sheet.attack == 3
    assert "EUE-2" in sheet.rules


def test_an_assault_engineer_is_a_combat_engineer():
    """EUE-3, EUE-7: spared by the hexside and counted for the modifier, but not doubled."""
    sheet = assault("improved-fortified", ASSAULT).odds("aslt", "0201")
    assert (sheet.attack, sheet.drm) == (4, 0)
    assert {"EUE-3", "EUE-5"} <= set(sheet.rules)


@pytest.mark.parametrize(
    "target", ["partial-city", "full-city", "improved-fortress", "port-fortification", "full-city port-fortification"]
)
def test_assault_engineers_are_doubled_once(target):
    """EUE-4"""
    assert assault(target, ASSAULT).odds("aslt", "0201").attack == 8
    assert assault(target, ASSAULT | {"type": "combat-engineer"}).odds("aslt", "0201").attack == 4


def test_one_engineer_re_in_seven_earns_the_modifier_and_artillery_is_left_out():
    """EUE-5"""
    table = assault("partial-city", *DIVISIONS, SAPPERS, GUNS)
    sheet = table.odds("a,b,eng,guns", "0201")
    bonus = sheet.modifiers[-1]
    assert (bonus.value, figures_in(bonus.text)) == (1, ["1", "7"]) and "EUE-5" in bonus.rules
    without = table.odds("a,b,guns", "0201")
    assert without.drm == -1
    assert "EUE-5" not in without.rules
    assert figures_in(without.hint)[-4:] == ["0", "6", "1", "+1"]


def test_just_under_a_seventh_earns_nothing_and_says_what_is_missing():
    """EUE-5"""
    extra = allied("bn", "0101", "1-6", size="battalion")
    sheet = assault("fort", *DIVISIONS, SAPPERS, extra).odds("a,b,eng,bn", "0201")
    assert sheet.drm == -1
    assert figures_in(sheet.hint)[-4:] == ["1", "7½", "½", "+1"]


@pytest.mark.parametrize(("target", "drm"), [("woods", -1), ("dot-city", -1), ("fort", 0), ("ouvrage", 0)])
def test_the_modifier_needs_a_city_or_a_marked_fortification(target, drm):
    """EUE-5"""
    assert assault(target, SAPPERS).odds("eng", "0201").drm == drm


@pytest.mark.parametrize(("target", "drm", "rule"), [("port-fortification", 0, "EUE-6"), ("fort", -1, "EUE-7")])
def test_an_assault_battalion_counts_double_only_against_its_targets(target, drm, rule):
    """EUE-6, EUE-7"""
    battalion = allied("aslt", "0101", "1-8", "assault-engineer", "battalion")
    guns = allied("guns", "0101", "8-6", "artillery")
    sheet = assault(target, *DIVISIONS, battalion, guns).odds("a,b,aslt,guns", "0201")
    assert sheet.drm == drm
    assert sheet.attack == (17 if drm == 0 else 23)
    assert rule in sheet.rules


def test_doubled_res_raise_the_total_too():
    """EUE-6: 1 of 7½, where 1 of 7 would earn it."""
    small = [
        allied(id, "0101", "1-8", type, "battalion") for id, type in (("e", "assault-engineer"), ("i", "infantry"))
    ]
    assert assault("full-city", *DIVISIONS, *small).odds("a,b,e,i", "0201").drm == -2


def test_engineers_that_changed_the_roll_bear_the_losses():
    """EUE-8, EU-LOS-3: an exchange costs 3, which a division alone would meet."""
    table = assault("partial-city", *DIVISIONS, SAPPERS, defense="3-6")
    table.attack("0201", 2)
    table.take("eng")
    assert table.offer("Take the losses").refusal.rules == ("EUE-8", "EU-LOS-3")
    table.take("eng")
    table.take("Take the losses")
    assert table.where("eng") == "eliminated"


def test_declining_the_modifier_spares_them():
    """EUE-5, EUE-8"""
    table = assault("partial-city", *DIVISIONS, SAPPERS, defense="3-6")
    table.click("0201")
    table.take("1 of 7 REs are engineers: +1")
    assert table.prompt.worksheet.drm == -1
    table.take("Roll", rolls=[3])
    table.take("Take the losses")
    assert table.where("eng") == "0101"
    assert "eliminated" in (table.where("a"), table.where("b"))


@pytest.mark.parametrize(("target", "with_option"), [("full-city", 2), ("fortress", 2), ("fort", 2), ("woods", 1)])
def test_the_option_makes_engineers_self_supported_in_cities_and_forts(target, with_option):
    """EUE-9"""
    ours = allied("eng", "0101", "2-6", "combat-engineer", "regiment")
    theirs = axis("pio", "0201", "2-6", "combat-engineer", "regiment")
    for options, strength in (((), 1), (["engineer-self-support"], with_option)):
        sheet = Table(ours, theirs, terrain={target: ["0201"]}, options=options).odds("eng", "0201")
        assert (sheet.attack, sheet.defense) == (strength, strength)


def test_engineers_too_weak_for_their_share_are_all_lost():
    """EU-LOS-3, EUE-8: the exchange costs 7, and the engineers have 2 of the 3½ that they owe."""
    table = assault("fort", *DIVISIONS, SAPPERS, defense="7-6")
    table.attack("0201", 3)
    table.take("eng")
    assert "EUE-8" in table.offer("Take the losses").refusal.rules


def test_construction_engineers_earn_no_modifier_and_no_self_support():
    """EUE-5, EUE-9, EU-ENG-1"""
    builders = allied("con", "0101", "2-5", "construction-engineer", "regiment")
    sheet = assault("fort", builders, options=["engineer-self-support"]).odds("con", "0201")
    assert (sheet.attack, sheet.drm) == (1, -1)


@pytest.mark.parametrize(("target", "attack"), [("fortress", 4), ("ouvrage", 2), ("dot-city", 4), ("fortified", 4)])
def test_assault_engineers_are_not_doubled_against_other_works(target, attack):
    """EUE-7"""
    assert assault(target, ASSAULT).odds("aslt", "0201").attack == attack


def test_a_port_fortification_is_a_fortress_for_self_support():
    """EUE-9"""
    ours = allied("eng", "0101", "2-6", "combat-engineer", "regiment")
    theirs = axis("pio", "0201", "2-6", "combat-engineer", "regiment")
    for options, strength in (((), 1), (["engineer-self-support"], 2)):
        sheet = Table(ours, theirs, terrain={"port-fortification": ["0201"]}, options=options).odds("eng", "0201")
        assert (sheet.attack, sheet.defense) == (strength, strength)


def test_artillery_alone_earns_no_engineer_modifier():
    """EUE-5: none of no REs is not a seventh."""
    assert assault("partial-city", GUNS, defense="1-6").odds("guns", "0201").drm == -1
