from fractions import Fraction

import pytest

from tests.rules.europa.table import Table, allied, axis

HALF = Fraction(1, 2)


def odds(*attackers, defenders=None, **keys):
    defenders = defenders or [allied("foe", "0202")]
    table = Table(*attackers, *defenders, size=(3, 3), phase="axis-combat", **keys)
    return table.odds(",".join(unit["id"] for unit in attackers), "0202")


def division(values="8-6", hex="0102", id="a", **more):
    return axis(id, hex, values, **more)


@pytest.mark.parametrize(
    ("terrain", "attack", "drm"),
    [
        ("rough", 8, -1),
        ("woods", 8, -1),
        ("wooded-rough", 8, -2),
        ("forest", 8, -1),
        ("swamp", 4, -1),
        ("mountain", 4, -2),
        ("dot-city", 8, -1),
        ("full-city", 4, -2),
        ("fort", 8, -1),
        ("fortress", 4, 0),
        ("ouvrage", 4, -1),
        ("improved-ouvrage", 4, -2),
    ],
)
def test_the_terrain_chart(terrain, attack, drm):
    """EU-TER-1"""
    sheet = odds(division(), terrain={terrain: ["0202"]})
    assert (sheet.attack, sheet.drm, set(sheet.rules) - {"EUE-1"}) == (attack, drm, {"EU-TER-1"})


def test_a_plain_attack_cites_nothing():
    assert odds(division()).rules == ()


def test_mountain_troops_are_not_halved_in_mountains():
    """EU-TER-1"""
    assert odds(division(type="mountain-infantry"), terrain={"mountain": ["0202"]}).attack == 8


@pytest.mark.parametrize(("weather", "attack"), [("clear", 2 + 3), ("snow", 8 + 3)])
def test_an_unfrozen_major_river_quarters_all_but_artillery(weather, attack):
    """EU-TER-2, EU-WEA-2"""
    guns = axis("guns", "0102", "3-6", "artillery", "regiment")
    assert odds(division(), guns, hexsides={"major-river": ["0102/0202"]}, weather=weather).attack == attack


def test_halvings_compound_and_are_never_rounded():
    """EU-GEN-5, EU-TER-3"""
    terrain = {"swamp": ["0202"], "fortress": ["0202"]}
    sheet = odds(division("7-6"), terrain=terrain, hexsides={"river": ["0102/0202"]})
    assert (sheet.attack, set(sheet.rules)) == (Fraction(7, 8), {"EU-TER-1", "EU-TER-3", "EU-GEN-5", "EU-CBT-3"})


def test_a_major_city_replaces_the_terrain_and_one_fortification_counts():
    """EU-TER-3"""
    sheet = odds(division(), terrain={name: ["0202"] for name in ("mountain", "partial-city", "fort", "ouvrage")})
    assert (sheet.attack, sheet.drm) == (2, -2)


def test_a_hexside_touches_only_those_who_cross_it():
    """EU-TER-1"""
    wall = {"improved-fortified": ["0202/0102"]}
    mixed = odds(division(), division(hex="0201", id="b"), hexsides=wall)
    assert (mixed.attack, mixed.drm) == (12, 0)
    guns_aside = odds(division(), axis("guns", "0201", "3-6", "artillery", "regiment"), hexsides=wall)
    assert (guns_aside.attack, guns_aside.drm) == (7, -1)


def test_works_protect_only_their_first_owner_and_the_hex_behind():
    """EU-TER-4"""
    assert odds(division(), hexsides={"fortified": ["0102/0202"]}).drm == 0
    taken = odds(division(), hexsides={"fortified": ["0202/0102"]}, terrain={"ouvrage": ["0202"]}, owner="axis")
    assert (taken.attack, taken.drm, taken.rules) == (8, 0, ("EU-TER-4",))


@pytest.mark.parametrize(
    ("attack", "defense", "column"), [(59, 17, "3:1"), (6, 4, "3:2"), (5, 4, "1:1"), (3, 4, "1:2"), (1, 4, "1:4")]
)
def test_odds_round_down_to_a_column(attack, defense, column):
    """EU-CBT-2"""
    assert odds(division(f"{attack}-6"), defenders=[allied("foe", "0202", f"{defense}-6")]).odds == column


def test_the_ends_of_the_table():
    """EU-CBT-3"""
    assert odds(division("50-6")).odds == "9:1"
    assert odds(division("1-6"), defenders=[allied("foe", "0202", "0-6")]).odds == "9:1"
    assert odds(division("1-6"), defenders=[allied("foe", "0202", "5-6")]).chances == {"AE": 1}
    assert odds(division("0-3-6")).refusal.rules == ("EU-CBT-3",)


def test_the_roll_is_modified_and_clamped():
    """EU-CBT-4, EU-WEA-2"""
    assert odds(division()).faces == ("AR", "AS", "EX", "HX", "DR", "DH")
    assert odds(division(), weather="snow").faces == ("AH", "AR", "AS", "EX", "HX", "DR")
    worst = odds(division("24-6"), weather="mud", terrain={"wooded-rough": ["0202"]})
    assert (worst.drm, worst.faces) == (-4, ("EX", "EX", "EX", "HX", "DR", "DH"))


def test_frozen_swamp_is_woods():
    """EU-WEA-2"""
    assert odds(division(), weather="frost", terrain={"swamp": ["0202"]}).attack == 8


def test_a_counter_gives_two_or_three_figures():
    """EU-GEN-3"""
    sheet = odds(division("3-2-10"), defenders=[allied("foe", "0202", "5-7-6")])
    assert (sheet.attack, sheet.defense) == (3, 7)


def test_attackers_are_adjacent_and_could_move_there():
    """EU-CBT-1"""
    assert odds(division(hex="0101")).refusal.rules == ("EU-CBT-1",)
    assert odds(division(), hexsides={"lake": ["0102/0202"]}).refusal.rules == ("EU-CBT-1", "EU-TER-1")


def test_the_attackers_from_one_hex_fit_the_target():
    """EU-STK-2"""
    three = [division(id=id) for id in "abc"]
    assert odds(*three).refusal is None
    assert "EU-STK-2" in odds(*three, terrain={"mountain": ["0202"]}).refusal.rules


def test_support():
    """EU-SPT-1, EU-SPT-2"""
    regiment, guns = axis("r", "0102", "3-6", size="regiment"), axis("guns", "0102", "2-6", "artillery", "regiment")
    assert odds(regiment).attack == 3 * HALF
    assert odds(regiment, guns).attack == 5
    assert odds(regiment, division()).attack == 11
    assert odds(regiment, division(hex="0201")).attack == 8 + 3 * HALF
    assert odds(regiment, axis("s", "0102", "2-6", size="regiment", traits=["self-supported"])).attack == 2 + 3 * HALF
    assert odds(axis("c", "0102", "3-6", size="cadre")).attack == 3
    assert Table(regiment, division(), allied("foe", "0202"), size=(3, 3)).odds("r", "0202").attack == 3 * HALF
    assert odds(division(), defenders=[allied("foe", "0202", "3-6", size="brigade")]).defense == 3 * HALF


def test_artillery_beyond_the_other_res_adds_one_point():
    """EU-ART-1, EU-ART-2"""

    def force(make, hex, *guns):
        infantry = make(f"i{hex}", hex, "2-6", size="regiment")
        return [infantry, *(make(f"g{hex}{n}", hex, v, "artillery", "regiment") for n, v in enumerate(guns))]

    sheet = odds(*force(axis, "0102", "3-6", "5-6", "4-6"), defenders=force(allied, "0202", "3-6", "4-6", "2-6"))
    assert (sheet.attack, sheet.defense) == (2 + 5 + 1, 2 + 4 + 1)
    assert odds(division(), defenders=force(allied, "0202", "3-6", "4-0-6")).defense == 2 + 3


@pytest.mark.parametrize(
    ("types", "drm"),
    [
        ("armor", 3),
        ("armor infantry", 2),
        ("mechanized", 2),
        ("armor infantry infantry", 1),
        ("mechanized infantry infantry infantry", 0),
        ("armor motorized-infantry artillery", 3),
        ("armor motorized-infantry motorized-infantry motorized-infantry", 2),
        ("assault-gun anti-tank", 3),
    ],
)
def test_the_attackers_armor_share(types, drm):
    """EU-AEC-1, EU-AEC-2, EU-AEC-3, EU-AEC-4"""
    force = [axis(f"u{n}", "0102", "4-8", type, "regiment") for n, type in enumerate(types.split())]
    assert odds(*force).drm == drm


def test_a_share_of_exactly_a_seventh_counts():
    """EU-AEC-4"""
    divisions = axis("first", "0102"), axis("second", "0102")
    assert odds(*divisions, axis("tanks", "0102", "4-8", "armor", "regiment")).drm == 1


@pytest.mark.parametrize(
    ("attacker", "defender", "drm"),
    [
        ("infantry", "armor", -2),
        ("infantry", "anti-tank", 0),
        ("infantry", "assault-gun", 0),
        ("armor", "anti-tank", 3 - 4),
        ("armor", "heavy-flak", 3 - 4),
        ("armor", "mechanized", 3 - 2),
    ],
)
def test_the_defender_applies_atec_against_armor_and_otherwise_aecd(attacker, defender, drm):
    """EU-AEC-3, EU-AEC-4"""
    assert odds(division(type=attacker), defenders=[allied("foe", "0202", type=defender)]).drm == drm


def test_units_exempt_from_stacking_are_left_out_of_atec():
    """EU-AEC-1"""
    guns = allied("at", "0202", "1-6", "anti-tank", "brigade", traits=["no-stacking"])
    assert odds(division(type="armor"), defenders=[allied("foe", "0202"), guns]).drm == 3


def test_where_armor_has_no_effect_atec_still_applies():
    """EU-AEC-5"""
    tanks = [allied("foe", "0202", type="armor")]
    assert odds(division(type="armor"), defenders=tanks, terrain={"forest": ["0202"]}).drm == -1 - 4
    assert odds(division(), defenders=tanks, weather="mud").drm == -2


def test_strength_and_armor_suffer_from_u_2():
    """EU-SUP-5"""
    first, second = (odds(division(type="armor", traits=[level])) for level in ("u-1", "u-2"))
    assert (first.attack, first.drm, second.attack, second.drm) == (8, 3, 4, 0)
    assert odds(division(), defenders=[allied("foe", "0202", traits=["u-3"])]).defense == 2


def test_an_attack_is_by_one_side_on_a_hex_of_the_other():
    """EU-CBT-1"""
    assert odds(division(), defenders=[allied("foe", "0303")]).refusal.rules == ("EU-CBT-1",)
    assert odds(division(), allied("turncoat", "0302")).refusal.rules == ("EU-CBT-1",)
