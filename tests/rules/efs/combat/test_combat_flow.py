"""What playing a combat takes: few clicks, standing choices, and a worksheet that tells the truth."""

import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from efsdesk.engine import overrides
from tests.rules.efs.fights import (
    always,
    battle,
    duel,
    fight,
    gun,
    hq,
    lost,
    main,
    plane,
    said,
    tank,
    to_the_roll,
    truck,
)
from tests.rules.efs.table import german, soviet, unit


def equipped():
    """Each side has something to decide on every topic."""
    return duel(
        8,
        4,
        gun("ours", "0301"),
        gun("theirs", "0601", 1, "soviet"),
        plane("stuka", "Ju 87"),
        plane("sb", "SB-2", "soviet"),
        hq("0801"),
        truck("0101", id="far"),
    )


def titles(table):
    """Each question up to the roll."""
    found = []
    main(table)
    while not table.prompt.title.startswith("Combat at"):
        found.append(f"{table.prompt.side} {table.prompt.title}")
        main(table)
    return found


def test_by_default_nothing_is_asked_and_the_best_guns_and_nearest_supply_are_used():
    table = equipped()
    table.click("0501")
    assert titles(table) == []
    assert (table.prompt.worksheet.attack, table.prompt.worksheet.defense, table.prompt.worksheet.drm) == (10, 5, 0)
    table.take("Roll", rolls=[6])
    assert [table.where(id) for id in ("truck", "far", "stuka")] == ["pool", "0101", "ready"]


def test_a_plain_attack_takes_at_most_six_actions_to_the_end_of_its_advance():
    table = duel(8, 4, tank("reserve", "0701", side="soviet"), hq("0801"), size=(12, 3))
    fight(table, "0501", 1)
    assert "Result" in said(table)
    while table.prompt.title == "Retreat":
        table.act(next(table.prompt.targets.actions()))
    table.take("Advance all")
    assert (table.where("inf"), table.game.done <= 6) == ("0501", True)


def test_every_question_comes_in_its_place():
    """REA-4, ORD-1, then CBT-1 and AIR-5."""
    table = equipped()
    for side in ("axis", "soviet"):
        for topic in ("order", "air", "artillery"):
            always(table, side, topic)
    table.click("0501")
    assert titles(table) == [
        "soviet Defensive artillery",
        "axis Orders",
        "soviet Orders",
        "axis Close air support",
        "soviet Close air support",
    ]


def test_standing_choices_are_offered_as_settings():
    table = equipped()
    for group in ("Axis Attack Supply", "Soviet artillery"):
        table.act(next(o for o in table.rules.settings(table.now) if (o.group, o.label) == (group, "None")).action)
    sheet = to_the_roll(table, "0501").prompt.worksheet
    assert (sheet.attack, sheet.defense, sheet.drm) == (8, 4, 2)


def test_a_choice_changed_for_one_combat_leaves_the_others_alone():
    table = duel(8, 4, german("b", "1101"), soviet("y", "1201"))
    table.click("1201")
    table.click("0501")
    table.take("Axis orders")
    main(table)
    assert "0501" in table.prompt.text
    assert titles(table) == []


def test_a_choice_for_one_combat_outlasts_a_change_of_standing_choice():
    table = equipped()
    table.click("0501")
    table.take("Axis orders")
    always(table, "axis", "order")
    always(table, "axis", "air")
    table.take("Axis air support")
    assert titles(table) == ["axis Orders"]


def test_guns_and_supply_can_be_changed_for_one_combat():
    table = equipped()
    table.click("0501")
    table.take("ours")
    table.take("truck")
    assert (table.prompt.worksheet.attack, table.prompt.worksheet.drm) == (8, 2)
    table.take("far")
    to_the_roll(table).take("Roll", rolls=[6])
    assert (table.where("truck"), table.where("far")) == ("0401", "pool")


def test_the_tip_over_a_target_is_the_worksheet_that_a_click_gives():
    table = equipped()
    before = table.prompt.targets.tip(table.hex("0501")).worksheet
    table.click("0501")
    assert before == table.prompt.worksheet


def test_a_choice_with_one_answer_makes_itself():
    table = fight(duel(), "0501", 3)
    assert (lost(table, "inf"), lost(table, "rifle"), table.where("rifle")) == (1, 1, "0701")
    assert (table.prompt.title, table.game.done) == ("Advance", 3)


def test_a_typed_roll_is_used_once_and_must_be_on_the_die():
    table = to_the_roll(duel(), "0501")
    roll = table.offer("Roll")
    assert roll.die == 10
    table.refused(roll.action, rolls=[11])
    table.game.act(overrides.OwnRolls((9,)))
    table.act(roll.action)
    assert ("Rolled 9 at 2-1" in said(table), table.game.state.own_rolls) == (True, ())


def random_combat(seed):
    """On open ground, with room to retreat and steps to spare. The defender hex is 0505."""
    rng = random.Random(seed)
    side, enemy = rng.choice([("axis", "soviet"), ("soviet", "axis")])
    kinds = ["infantry", "armor", "motorized-infantry", "engineer", "anti-tank"]

    def troops(name, side, hexes, strongest):
        return [
            unit(
                f"{name}{n}",
                side,
                rng.choice(kinds),
                f"{rng.randint(2, strongest)}-{rng.randint(1, 4)}-5",
                rng.choice(hexes),
                steps=4,
                stack=1,
                traits=["no-zoc"],
            )
            for n in range(rng.randint(2, 3))
        ]

    units = [*troops("a", side, ["0404", "0405"], 12), *troops("d", enemy, ["0505"], 4), hq("0502", 2)]
    extras = [truck("0404", side), gun("ours", "0305", 3, side), gun("theirs", "0705", 2, enemy)]
    table = battle(
        *units,
        *(extra for extra in extras if rng.random() < 0.7),
        attacker=side,
        size=(10, 10),
        weather=rng.choice(["dry", "dry", "mud", "frost", "snow"]),
        terrain={rng.choice(["woods", "hill", "town", "city", "marsh"]): ["0505"]},
        hexsides=rng.choice(
            [{}, {"river": ["0404/0505", "0405/0505"]}, {"fortified-line": ["0505/0404", "0505/0405"]}]
        ),
        start={"strongpoints": {enemy: ["0505"] * rng.randint(0, 1)}, "mandated-attacks": rng.randint(0, 1)},
    )
    table.click("0505")
    for offer in table.prompt.offers:
        if offer.label in ("Engineer Effects", f"{side.capitalize()} orders") and not offer.refusal:
            table.act(offer.action)
    main(table)
    while not table.prompt.title.startswith("Combat at"):
        table.act(rng.choice(list(table.prompt.actions())))
    return table, [[u["id"] for u in units if u["id"][0] == letter] for letter in "ad"]


def promised(meaning, who):
    """Steps lost and hexes retreated, or "eliminated"."""
    part = next((part for part in meaning.split("; ") if part.startswith(who)), "")
    steps = re.search(r"loses (\d)", part)
    hexes = 3 if "3 hexes" in part else 2 if "retreats" in part else 0
    return "eliminated" if "eliminated" in part else (int(steps[1]) if steps else 0, hexes)


def suffered(table, ids, before):
    if all(table.where(id) == "eliminated" for id in ids):
        return "eliminated"
    away = [table.now.grid.distance(p.space, before[p.id].space) for p in table.now.on_map(ids)]
    assert len(set(away)) == 1
    return lost(table, *ids), away[0]


@pytest.mark.parametrize("seed", range(30))
def test_the_worksheets_chances_are_the_tally_of_ten_real_combats(seed):
    """CBT-13, RES-1."""
    table, forces = random_combat(seed)
    sheet, start, before, tally = table.prompt.worksheet, table.game.done, table.game.state.pieces, Counter()
    for face in range(1, 11):
        table.game.go_to(start)
        table.take("Roll", rolls=[face])
        while table.prompt.title in ("Losses", "Retreat"):
            prompt = table.prompt
            table.act(next(prompt.targets.actions() if prompt.targets else prompt.actions()))
        cell = re.search(r"Result (\S+):", said(table))[1]
        tally[cell] += Fraction(1, 10)
        expected = [promised(sheet.meanings[cell], who) for who in ("attacker", "defender")]
        assert [suffered(table, ids, before) for ids in forces] == expected, (face, cell)
    assert tally == sheet.chances
