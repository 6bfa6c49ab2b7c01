"""What is printed on a counter, and stacking (UNIT-1 to UNIT-6, GEN-3, STK-1, STK-2)."""

import pytest

from tests.rules.efs.table import Table, german, row, soviet, unit


def profile(side, type, values, **more):
    keys = {"routes": {"rail": [row(1, 2)]}, "hexsides": {"river": ["0101/0201"]}}
    table = Table(unit("u", side, type, values, "0101", **more), **keys)
    return table.now.profile(table.piece("u"))


@pytest.mark.parametrize(
    ("type", "more", "hexes"), [("artillery", {}, 2), ("rocket", {}, 1), ("artillery", {"range": 8}, 8)]
)
def test_artillery_has_a_support_strength_and_a_range(type, more, hexes):
    """UNIT-1."""
    for distance, legal in ((hexes, True), (hexes + 1, False)):
        gun = german("gun", f"{2 + distance:02}01", "4-1-5", type, "regiment", **more)
        sheet = Table(german("u", "0101"), soviet("enemy", "0201"), gun).odds("u,gun", "0201")
        assert (sheet.refusal is None and sheet.attack == 12) == legal


@pytest.mark.parametrize(
    ("type", "traits", "armor", "motorized"),
    [
        ("armor", [], True, True),
        ("assault-gun", [], True, True),
        ("anti-tank", ["armored"], True, True),
        ("anti-tank", ["motorized"], False, True),
        ("recon", [], False, True),
        ("motorized-infantry", [], False, True),
        ("motorcycle", [], False, True),
        ("engineer", ["motorized"], False, True),
        ("engineer", [], False, False),
        ("artillery", [], False, False),
    ],
)
def test_what_is_armor_and_what_is_motorized(type, traits, armor, motorized):
    """UNIT-3."""
    found = profile("axis", type, "3-3-7", traits=traits)
    assert (found.armor, found.motorized) == (armor, motorized)


@pytest.mark.parametrize(
    ("type", "values", "more", "steps"),
    [
        ("infantry", "7-8-5", {}, 4),
        ("infantry", "7-7-5", {}, 3),
        ("armor", "5-3-9", {}, 3),
        ("infantry", "4-4-9", {}, 1),
        ("infantry", "4-4-4", {"reduced": ["2-2-4"]}, 2),
        ("infantry", "8-9-5", {"steps": 2}, 2),
        ("hq", "0-5-5", {}, 1),
    ],
)
def test_steps(type, values, more, steps):
    """UNIT-4."""
    assert profile("soviet", type, values, **more).steps == steps


def test_any_armored_unit_takes_type_a_replacements():
    """REPL-3."""
    assert [profile("axis", "recon", "3-2-9", traits=t).replacement for t in ([], ["armored"])] == ["type-i", "type-a"]


def test_reduced_values_are_rounded_up_unless_the_data_gives_them():
    """UNIT-5."""
    assert list(map(str, profile("axis", "infantry", "8-9-5").levels)) == ["8-9-5", "6-7-5", "4-5-5", "2-3-5"]
    assert str(profile("axis", "infantry", "3-4-4", reduced=["1-1-3"]).levels[1]) == "1-1-3"


@pytest.mark.parametrize(
    ("side", "type", "size", "traits", "points"),
    [
        ("axis", "infantry", "division", [], 6),
        ("axis", "armor", "regiment", [], 3),
        ("axis", "motorized-infantry", "regiment", [], 2),
        ("axis", "recon", "battalion", [], 2),
        ("axis", "engineer", "regiment", [], 2),
        ("axis", "artillery", "regiment", [], 1),
        ("axis", "railroad-artillery", "company", [], 0),
        ("soviet", "infantry", "division", [], 4),
        ("soviet", "armor", "division", [], 4),
        ("soviet", "armor", "regiment", [], 2),
        ("soviet", "infantry", "regiment", ["nkvd"], 1),
        ("soviet", "hq", "army", [], 0),
        ("soviet", "rocket", "regiment", ["guards"], 1),
        ("soviet", "armored-train", "battalion", [], 0),
        ("soviet", "flotilla", "battalion", [], 0),
        ("soviet", "ur-mg", "battalion", [], 2),
        ("soviet", "ur-mg", "brigade", [], 2),
    ],
)
def test_default_stacking_points(side, type, size, traits, points):
    """UNIT-6."""
    assert profile(side, type, "1-1-4", size=size, traits=traits).stack == points


def test_halving_is_of_the_sum_and_compounds():
    """GEN-3."""
    tanks = [german(id, "0101", "3-3-7", "armor", "battalion") for id in "ab"]
    city = {"terrain": {"city": ["0201"]}}
    sheet = Table(*tanks, soviet("enemy", "0201", "1-1-4"), **city).odds("a,b", "0201")
    assert (sheet.attack, sheet.defense) == (3, 1)
    river = {"hexsides": {"major-river": ["0101/0201"]}}
    assert Table(*tanks, soviet("enemy", "0201", "1-1-4"), **city, **river).odds("a,b", "0201").attack == 1


def test_the_limit_bites_when_the_phase_ends():
    """STK-1."""
    table = Table(german("a", "0201"), german("b", "0101"), german("c", "0101", stack=4))
    assert "STK-1" not in str(table.reach("c").tip(table.hex("0201")).warnings)
    assert "Overstacked: 12 of 10 points (STK-1)" in table.reach("b").tip(table.hex("0201")).warnings
    table.move("b", "0201")
    assert "STK-1" in table.offer("End phase").warning
    table.end_phase()
    table.take("a")
    assert [table.where(id) for id in "abc"] == ["cadre", "0201", "0101"]


def test_a_scenario_that_opens_overstacked_has_its_first_phase_to_spread_out():
    """STK-1."""
    table = Table(german("a", "0101"), german("b", "0101"))
    table.move("b", "0201")
    table.end_phase()
    assert [table.where(id) for id in "ab"] == ["0101", "0201"]


def test_hqs_supply_units_and_bridges_count_nothing():
    """STK-2."""
    free = [unit(type, "soviet", type, None, "0101") for type in ("hq", "msu", "wagon", "bridge")]
    table = Table(soviet("u", "0101", stack=10), *free, phase="soviet-movement", hexsides={"river": ["0101/0201"]})
    assert not table.offer("End phase").warning
    table.end_phase()
    assert len(table.now.at(table.hex("0101"))) == 5


@pytest.mark.parametrize(
    ("type", "values", "more", "points"),
    [
        ("armored-train", "1-1-48", {}, 0),
        ("flotilla", "1-1-16", {}, 0),
        ("railroad-artillery", "0-1-48", {}, 0),
        ("super-heavy", "0-1-48", {}, 0),
        ("ur-mg", "0-2-2", {}, 2),
        ("infantry", "1-1-5", {"size": "regiment", "traits": ["nkvd"]}, 1),
        ("infantry", "1-1-5", {"traits": ["nkvd"]}, 1),
    ],
)
def test_the_stacking_points_of_special_units(type, values, more, points):
    """UNIT-6."""
    table = Table(unit("u", "soviet", type, values, "0101", **more))
    assert table.now.stacking([table.piece("u")]) == points
