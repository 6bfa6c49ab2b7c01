"""Artillery support."""

import pytest

from tests.rules.efs.fights import always, battle, choices, duel, fight, gun, hq, lit, lost, main, to_the_roll, truck
from tests.rules.efs.table import german, soviet


def guns(count, hex, side="axis"):
    return [gun(f"g{n}", hex, 1, side) for n in range(count)]


def test_support_within_range_and_never_alone():
    table = duel(8, 4, gun("near", "0301", 3), gun("far", "0201"), gun("long", "0101", range=4))
    assert (table.odds("inf,near,long", "0501").attack, table.odds("inf,near", "0501").rules[0]) == (13, "ART-1")
    assert table.odds("inf,far", "0501").refusal.rules == ("ART-1",)
    assert table.odds("near", "0501").refusal.rules == ("ART-1",)


def test_one_hex_of_a_combat_in_range_is_enough():
    """ART-1."""
    table = duel(8, 4, soviet("west", "0301"), gun("gun", "0701", 3, "soviet"))
    table.click("0501")
    table.take("0301")
    assert table.prompt.worksheet.defense == 4 + 4 + 3


def test_a_gun_supports_once_in_a_phase():
    """ART-1. The second combat cannot have it, even if the player asks."""
    units = german("a", "0301"), german("b", "0501"), soviet("x", "0201"), soviet("y", "0601")
    table = to_the_roll(battle(*units, gun("gun", "0401"), truck("0401", traits=["dump"])), "0201", "0601")
    assert table.prompt.worksheet.attack == 10
    table.take("Roll", rolls=[6])
    assert (table.prompt.worksheet.attack, table.offer("gun").refusal.rules) == (8, ("ART-1",))


def test_a_defending_gun_supports_once_too():
    """ART-1: having fired for the defense, it is spent for the phase."""
    table = to_the_roll(
        duel(8, 4, gun("gun", "0701", 4, "soviet"), german("b", "1001"), soviet("y", "0901")), "0501", "0901"
    )
    assert table.prompt.worksheet.defense == 8
    table.take("Roll", rolls=[4])
    assert (table.prompt.worksheet.defense, "ART-1" in table.prompt.worksheet.rules) == (4, True)


def test_support_cannot_exceed_the_other_units():
    found = duel(3, 2, gun("ours", "0301", 5), gun("theirs", "0601", 4, "soviet")).odds("inf,ours", "0501")
    assert (found.attack, found.defense, "ART-2" in found.rules) == (6, 4, True)
    assert "ART-2" not in duel(3, 2, gun("ours", "0301", 3)).odds("inf,ours", "0501").rules


def test_the_other_units_count_after_their_halving():
    table = duel(8, 4, gun("ours", "0301", 6), hexsides={"major-river": ["0401/0501"]})
    assert table.odds("inf,ours", "0501").attack == 4 + 4, "ART-2"


def test_the_axis_may_use_four():
    table = duel(8, 4, *guns(5, "0301"))
    assert table.odds("inf,g0,g1,g2,g3", "0501").attack == 12
    assert table.odds("inf,g0,g1,g2,g3,g4", "0501").refusal.rules == ("ART-3",)
    table.click("0501")
    assert table.prompt.worksheet.attack == 12


@pytest.mark.parametrize(
    ("hqs", "start", "most"),
    [
        ([], {}, 1),
        ([hq("0601", 2)], {}, 3),
        ([hq("0701", 2)], {}, 1),
        ([hq("0601", 2)], {"interdicted": ["0601"]}, 2),
        ([hq("0601", 2, traits=["non-op"])], {}, 1),
    ],
)
def test_the_soviets_may_use_one_and_more_with_an_hq(hqs, start, most):
    table = duel(4, 8, *guns(4, "0601", "soviet"), *hqs, start=start)
    ids = ["rifle", "g0", "g1", "g2", "g3"]
    assert table.odds(",".join(ids[: most + 1]), "0401").attack == 3 + most
    assert "ART-3" in table.odds(",".join(ids[: most + 2]), "0401").refusal.rules
    assert table.odds("inf", "0501").defense == 8 + most


def test_an_hq_raises_the_limit_only_for_the_guns_in_its_own_hex():
    """ART-3."""
    table = duel(4, 8, *guns(2, "0501", "soviet"), gun("staff", "0601", 1, "soviet"), hq("0601", 3))
    assert table.odds("rifle,g0,staff", "0401").attack == 5
    assert table.odds("rifle,g0,g1,staff", "0401").refusal.rules == ("ART-3",)


def test_a_gun_marked_do_not_move_supports_no_attack():
    table = duel(8, 4, gun("gun", "0301", traits=["do-not-move"]))
    assert table.odds("inf,gun", "0501").refusal.rules == ("REPL-4",)


@pytest.mark.parametrize(
    ("keys", "support"),
    [
        ({"weather": "mud"}, 3),
        ({"weather": "lingering-mud", "terrain": {"woods": ["0501"]}}, 3),
        ({"weather": "lingering-mud", "terrain": {"woods": ["0301"]}}, 6),
        ({"weather": "frost", "terrain": {"swamp": ["0501"]}}, 3),
        ({"weather": "snow", "terrain": {"swamp": ["0501"]}}, 6),
        ({"weather": "mud", "terrain": {"swamp": ["0501"]}}, 1),
        ({"terrain": {"swamp": ["0301"]}, "hexsides": {"major-river": ["0301/0401"]}}, 6),
    ],
)
def test_mud_and_swamp_halve_both_sides_support(keys, support):
    pieces = gun("a", "0301", 3), gun("b", "0301", 3), gun("theirs", "0601", 6, "soviet")
    found = duel(8, 8, *pieces, **keys).odds("inf,a,b", "0501")
    assert (found.attack, found.defense, "ART-4" in found.rules) == (8 + support, 8 + support, support < 6)


def test_a_gun_in_enemy_zoc_fires_only_at_its_source():
    table = duel(8, 4, gun("front", "0401"), gun("pinned", "0301"), soviet("raider", "0201"))
    assert table.odds("inf,front", "0501").attack == 10
    assert table.odds("inf,pinned", "0501").refusal.rules == ("ART-5",)
    found = duel(8, 4, gun("pinned", "0601", side="soviet"), german("raider", "0701")).odds("inf", "0501")
    assert (found.defense, found.rules) == (4, ("ART-5",))


def test_a_gun_in_the_defender_hex_gives_support_or_defense():
    """ART-6. ART-5: the attacker's ZOC does not keep it from defending its own hex."""
    found = duel(8, 4, gun("gun", "0501", 3, "soviet")).odds("inf", "0501")
    assert (found.defense, "ART-6" in found.rules) == (4 + 3, True)
    alone = battle(german("inf", "0401"), gun("a", "0501", 3, "soviet"), gun("b", "0501", 3, "soviet"))
    assert (alone.odds("inf", "0501").defense, "ART-6" in alone.odds("inf", "0501").rules) == (2, True)


def test_a_gun_attacked_alone_supports_no_other_hex():
    """ART-6, in a major city, where no ZOC pins it."""
    table = duel(8, 4, gun("gun", "0601", 3, "soviet"), german("b", "0701"), terrain={"major-city": ["0601"]})
    table.click("0501")
    assert table.prompt.worksheet.defense == 7
    assert to_the_roll(table, "0601").prompt.worksheet.defense == 4


def test_a_gun_out_of_supply_does_not_defend_and_the_sheet_says_so():
    found = duel(8, 4, gun("gun", "0601", side="soviet", traits=["out-of-supply"])).odds("inf", "0501")
    assert (found.defense, found.rules) == (4, ("SUP-13",))


def test_supporting_guns_take_no_results():
    """RES-3: 1-4 with a roll of 9 eliminates the attackers."""
    table = fight(duel(2, 8, gun("ours", "0401", 1), gun("theirs", "0601", 4, "soviet")), "0501", 9)
    assert (table.where("inf"), table.where("ours"), lost(table, "ours")) == ("eliminated", "0401", 0)


def test_the_defender_commits_guns_after_reaction_and_adds_none_later():
    """REA-4."""
    table = duel(8, 4, gun("big", "0601", 3, "soviet"), gun("small", "0601", 1, "soviet"))
    always(table, "soviet", "artillery")
    table.click("0501")
    main(table)
    assert (table.prompt.side, table.offer("big").checked) == ("soviet", True)
    assert "ART-3" in table.offer("small").refusal.rules
    table.take("big")
    table.take("small")
    main(table)
    always(table, "soviet", "artillery", "best")
    assert table.prompt.worksheet.defense == 5


def test_a_gun_defends_in_only_one_combat():
    """ART-1."""
    table = duel(8, 4, german("east", "0801"), soviet("other", "0701"), gun("gun", "0601", side="soviet"))
    always(table, "soviet", "artillery")
    table.click("0501")
    table.click("0701")
    main(table)
    assert table.offer("gun").checked
    main(table)
    assert "gun" not in choices(table)


def test_a_gun_does_not_attack_by_itself():
    """ART-1."""
    table = battle(
        gun("gun", "0401", 8), truck("0401"), soviet("rifle", "0501"), german("inf", "0901"), soviet("other", "1001")
    )
    assert lit(table) == {"1001"}
    assert "ART-1" in table.odds("gun", "0501").refusal.rules
