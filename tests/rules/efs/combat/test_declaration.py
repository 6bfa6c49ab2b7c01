"""Declaring attacks, reaction, and Mandated Attacks."""

import pytest

from efsdesk.engine.answers import EndPhase
from efsdesk.rules.efs.combat.eligibility import obligations, unmet_obligations
from tests.rules.efs.fights import battle, duel, fight, gun, hq, lit, lost, main, tank, to_the_roll, truck
from tests.rules.efs.table import Table, german, soviet, unit
from tests.rules.figures import figures_in

END = EndPhase()


def test_nobody_must_attack_but_a_marked_hex_must_be():
    """DEC-1."""
    table = duel()
    table.end_phase()
    assert lost(table, "inf", "rifle") == 0
    assert table.phase not in ("axis-attack-declaration", "axis-combat")
    assert to_the_roll(duel(), "0501").refused(END) == ("DEC-1",)


def test_opening_odds_leave_out_artillery():
    assert lit(duel(2, 8)) == {"0501"}
    table = duel(2, 9, gun("gun", "0301"))
    assert table.prompt.targets.refusal(table.hex("0501")).rules == ("DEC-1",)
    assert table.odds("inf,gun", "0501").refusal.rules == ("DEC-1", "DEC-5")
    assert lit(duel(2, 8, gun("gun", "0601", 4, "soviet"))) == {"0501"}


def test_too_weak_an_attack_cites_its_halving():
    assert {"DEC-1", "CBT-4"} <= set(duel(3, 8, terrain={"swamp": ["0401"]}).odds("inf", "0501").refusal.rules)


def test_every_enemy_with_a_zoc_on_an_attacker_is_attacked():
    table = duel(8, 4, soviet("behind", "0301"), german("other", "0201"))
    table.click("0501")
    assert table.refused(END) == ("DEC-2",)
    table.click("0301")
    assert to_the_roll(table).phase == "axis-combat"
    assert to_the_roll(duel(8, 4, hq("0301")), "0501").phase == "axis-combat"


@pytest.mark.parametrize(
    ("keys", "defender", "legal"),
    [
        ({"terrain": {"swamp": ["0501"]}}, [], True),
        ({"terrain": {"swamp": ["0501"]}}, ["no-zoc"], False),
        ({"terrain": {"swamp": ["0501"]}, "weather": "frost"}, ["no-zoc"], True),
        ({"terrain": {"swamp": ["0501"]}, "routes": {"minor-road": [["0401", "0501"]]}}, ["no-zoc"], True),
        ({"hexsides": {"major-river": ["0401/0501"]}}, [], True),
        ({"hexsides": {"major-river": ["0401/0501"]}, "weather": "mud"}, [], True),
        ({"hexsides": {"major-river": ["0401/0501"]}, "terrain": {"swamp": ["0501"]}}, [], False),
        ({"hexsides": {"lake": ["0401/0501"]}}, [], False),
        ({"hexsides": {"lake": ["0401/0501"]}, "weather": "snow"}, [], True),
    ],
)
def test_a_unit_attacks_where_it_could_go_or_is_threatened_from(keys, defender, legal):
    table = battle(tank("tank", "0401"), soviet("rifle", "0501", traits=defender), **keys)
    assert bool(lit(table)) == legal
    assert legal or table.odds("tank", "0501").refusal.rules == ("DEC-3",)


def test_another_enemys_zoc_does_not_open_a_barred_hex():
    units = tank("tank", "0401"), soviet("rifle", "0501", traits=["no-zoc"]), soviet("behind", "0301")
    assert battle(*units, terrain={"swamp": ["0501"]}).odds("tank", "0501").refusal.rules == ("DEC-3",)


def test_only_neighbours_attack():
    assert duel(8, 4, german("far", "0301")).odds("inf,far", "0501").refusal.rules == ("DEC-3",)


def test_one_combat_against_two_hexes():
    """DEC-4."""
    table = duel(14, 4, soviet("west", "0301", "3-3-4"), german("far", "0601"), terrain={"hill": ["0301"]})
    table.click("0501")
    table.take("inf")
    assert not any("0301" in offer.label for offer in table.prompt.offers)
    table.take("far")
    table.take("0301")
    sheet = table.prompt.worksheet
    assert (sheet.attack, sheet.defense, sheet.drm) == (14, 7, 1)
    assert table.offer("far").refusal.rules == ("DEC-4",)


def test_the_hex_that_halves_the_attacker_can_be_the_more_favourable():
    """DEC-4: 12 halved over the river is 3-2, which is worse than 3-1 with +1 for the hill."""
    keys = {"terrain": {"hill": ["0501"]}, "hexsides": {"major-river": ["0301/0401"]}}
    table = duel(12, 2, soviet("west", "0301", "3-2-4"), **keys)
    table.click("0501")
    table.take("0301")
    assert (table.prompt.worksheet.odds, table.prompt.worksheet.drm) == ("3-2", 0)


def test_untried_units_and_those_without_strength_do_not_attack():
    militia = soviet("militia", "0501", "?-?-4", traits=["militia"], back="2-3-4", home="0501")
    table = duel(8, 4, militia, soviet("weak", "0501", "0-2-2", size="battalion"), terrain={"city": ["0501"]})
    assert "DEC-5" in table.odds("militia", "0401").refusal.rules
    assert "DEC-5" in table.odds("rifle,weak", "0401").refusal.rules
    found = table.odds("inf", "0501")
    assert (found.defense, bool(found.provisional), "DEC-5" in found.rules) == (4 + 2 + 1, True, True)


def two_attacks():
    """`mid` touches both defenders, neither of which has a ZOC."""
    defenders = (soviet(id, hex, "3-9-4", traits=["no-zoc"]) for id, hex in (("x", "0301"), ("y", "0501")))
    attackers = german("a", "0201", "2-9-5"), german("mid", "0401"), german("b", "0601")
    return to_the_roll(battle(*attackers, *defenders, truck("0401")), "0301", "0501")


def test_attackers_are_reassigned_until_the_roll_and_fight_once():
    """DEC-6, and CBT-1: the attacker picks the order."""
    table = two_attacks()
    table.click("0501")
    assert table.offer("b").refusal.rules == ("DEC-6",)
    table.take("mid")
    assert table.prompt.worksheet.attack == 16
    table.take("Roll", rolls=[3])
    assert (table.prompt.worksheet.attack, table.offer("mid").refusal.rules) == (2, ("DEC-6",))


def test_final_odds_below_the_table_eliminate_the_attackers():
    table = two_attacks()
    table.take("mid")
    assert "CBT-3" in table.offer("Roll").warning
    table.take("Roll", rolls=[1])
    assert (table.where("a"), table.where("x")) == ("eliminated", "0301")


def test_a_hex_emptied_by_revealing_means_no_combat():
    """CBT-2."""
    blank = soviet("blank", "0501", "?-?-0", "ur-mg", "battalion", back="0-0-0")
    table = fight(battle(german("inf", "0401"), blank, truck("0401")), "0501")
    table.move("inf", "0501")
    assert (table.where("inf"), table.where("truck"), "CBT-13" in table.cited()) == ("0501", "0401", False)


def test_those_who_attacked_an_empty_hex_join_no_other_attack():
    """CBT-2."""
    blank = soviet("blank", "0301", "?-?-0", "ur-mg", "battalion", back="0-0-0")
    table = to_the_roll(duel(8, 4, blank, german("b", "0601")), "0301", "0501")
    table.take("Roll")
    table.take("Do not advance")
    assert table.offer("inf").refusal.rules == ("DEC-6",)


def reacting(*units, attacker="soviet", **keys):
    """The Soviets attack 0401, or the Axis 0501."""
    table = duel(8, 4, *units, attacker=attacker, **keys)
    table.click("0401" if attacker == "soviet" else "0501")
    table.end_phase()
    return table


def test_who_reacts_and_how_far():
    """REA-1."""
    barred = [
        tank("held", "0401", "1-1-7"),
        tank("pinned", "0601", traits=["no-zoc"]),
        tank("far", "0801"),
        tank("dry", "0201", traits=["out-of-supply"]),
        tank("shaken", "0201", traits=["overrun"]),
        german("foot", "0301"),
        gun("orange", "0301"),
    ]
    table = reacting(tank("tank", "0101", "4-4-4"), *barred, size=(12, 5))
    assert table.prompt.waiting == ("tank",)
    assert (table.cost("tank", "0103"), table.cost("tank", "0104")) == (2, None)
    for piece in barred:
        assert "REA-1" in table.reach(piece["id"]).rules, piece["id"]


def test_a_unit_under_attack_does_not_react_even_outside_enemy_zoc():
    """REA-1."""
    table = reacting(tank("held", "0401", "1-1-7"), tank("tank", "0201"), terrain={"major-city": ["0401"]})
    assert table.prompt.waiting == ("tank",)


def test_a_reacting_unit_enters_zoc_only_among_friends_and_defends_in_full():
    table = reacting(tank("tank", "0201", "4-3-9"), size=(12, 3))
    assert "REA-3" in table.why_not("tank", "0502")
    assert table.cost("tank", "0401") == 2, "REA-3: no ZOC charge"
    table.move("tank", "0401")
    assert to_the_roll(table).prompt.worksheet.defense == 9 + 3


def test_reaction_is_plain_movement():
    road = {"main-road": [["0101", "0201"]], "rail": [["0101", "0201"]]}
    table = reacting(tank("tank", "0201", "9-9-8"), hq("0101"), routes=road)
    for mode in ("strategic", "rail", "overrun"):
        assert "REA-4" in table.why_not("tank", "0101", mode)


def test_each_soviet_reaction_takes_an_hq_point():
    tanks = [tank(id, "0701", "2-2-5", "soviet") for id in "ab"]
    assert reacting(*tanks, attacker="axis").phase == "axis-combat"
    table = reacting(*tanks, hq("0901"), attacker="axis")
    table.move("a", "0501")
    assert "REA-2" in table.why_not("b", "0601")


def mandated(defense=4, steps=3, *more):
    attackers = [soviet("a", "0501", steps=3), soviet("b", "0501", steps=steps)]
    units = german("inf", "0401", f"4-{defense}-5"), *attackers, truck("0501", "soviet"), *more
    return battle(*units, attacker="soviet", start={"mandated-attacks": 2})


@pytest.mark.parametrize(("defense", "steps", "owed"), [(4, 3, 1), (5, 3, 2), (4, 2, 2)])
def test_paying_a_mandated_attack(defense, steps, owed):
    table = fight(mandated(defense, steps, gun("gun", "0601", 4, "soviet")), "0401", 6)
    assert table.now.number("mandated") == owed, "MAN-1"


def test_an_axis_attack_pays_no_mandate():
    table = fight(duel(8, 4, german("b", "0601"), start={"mandated-attacks": 2}), "0501", 6)
    assert table.now.number("mandated") == 2, "MAN-1"


def test_a_reaction_does_not_spoil_the_opening_odds():
    """MAN-1, and its price under RES-4."""
    table = mandated(4, 3, tank("tank", "0301"))
    table.click("0401")
    main(table)
    table.move("tank", "0401")
    assert figures_in(to_the_roll(table).prompt.worksheet.meanings["*/-"]) == ["1"]
    table.take("Roll", rolls=[3])
    assert table.now.number("mandated") == 1


@pytest.mark.parametrize(("march", "points", "owed"), [(["0201"], 4, 0), ([], 0, 2)])
def test_unpaid_mandates_score_when_the_axis_takes_an_objective(march, points, owed):
    """MAN-2. The objective in 0101 is held from the start."""
    victory = {"places": [{"hex": "0101"}, {"hex": "0201"}]}
    units = german("inf", "0101"), unit("rifle", "soviet", "infantry", "3-4-4", "1201")
    table = Table(*units, victory=victory, start={"mandated-attacks": 2})
    for label in march:
        table.move("inf", label)
    table.until("axis-movement")
    assert (table.now.number("vp"), table.now.number("mandated")) == (points, owed)


@pytest.mark.parametrize("flank_is", ["left alone", "still to be attacked", "already attacked"])
def test_a_unit_added_after_declarations_may_not_be_in_the_zoc_of_a_spared_enemy(flank_is):
    """DEC-6, DEC-2. `late` stands between the defender in 0301 and a flank in 0501."""
    ours = german("first", "0201"), german("late", "0401"), german("other", "0601")
    table = Table(
        *ours, soviet("main", "0301", "3-9-4"), soviet("flank", "0501", "3-9-4"), phase="axis-attack-declaration"
    )
    for label in ["0301"] if flank_is == "left alone" else ["0501", "0301"]:
        table.click(label)
        if table.offer("late").checked:
            table.take("late")
    table.end_phase()
    if flank_is == "already attacked":
        table.take("Roll", rolls=[table.prompt.worksheet.faces.index("*/-") + 1])
        assert table.where("flank") == "0501"
    elif flank_is == "still to be attacked":
        table.click("0301")
    if flank_is == "left alone":
        assert set(table.refused(table.offer("late").action)) == {"DEC-2", "DEC-6"}
    else:
        table.take("late")
        assert table.prompt.worksheet.attack == 16


def test_only_a_hex_with_an_enemy_is_attacked():
    """DEC-1."""
    table = duel()
    assert (
        table.prompt.targets.refusal(table.hex("0301")).rules == table.odds("inf", "0301").refusal.rules == ("DEC-1",)
    )


def test_a_neighbour_without_a_zoc_need_not_be_attacked():
    """DEC-2."""
    table = duel(8, 4, soviet("behind", "0301", traits=["no-zoc"]))
    table.click("0501")
    table.end_phase()
    assert table.phase == "axis-combat"


def test_an_empty_hex_is_not_attacked():
    table = duel()
    assert {table.prompt.targets.refusal(table.hex(label)).rules for label in ("0301", "0901")} == {("DEC-1",)}


def test_a_unit_off_the_map_does_not_attack():
    assert duel(8, 4, german("late", None, arrives=2)).odds("inf,late", "0501").refusal.rules == ("DEC-3",)


def test_a_beaten_unit_that_retreats_onto_one_without_a_zoc_is_not_owed_another_attack():
    """DEC-2."""
    behind = soviet("clerk", "0701", traits=["no-zoc"]), german("spare", "0801", traits=["no-zoc"])
    table = to_the_roll(duel(8, 4, *behind, german("b", "1101"), soviet("y", "1201")), "0501", "1201")
    table.take("Roll", rolls=[4])
    spare = table.piece("spare")
    assert (obligations(table.now, [spare]), unmet_obligations(table.now, spare)) == ([table.hex("0701")], [])
