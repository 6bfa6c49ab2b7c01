from fractions import Fraction

import pytest
from msgspec.structs import replace

from efsdesk.engine.game import Game
from efsdesk.opponent.simple import PassivePlayer
from efsdesk.rules.area.battle import chances, preview
from efsdesk.rules.area.mines import chance_of_losing
from tests.rules.area.helpers import Board

WINS = "Attacker wins"


def test_the_published_chances():
    def wins(units, attackers, target="East"):
        return Board(units, "su").odds(attackers, target).chances[WINS]

    assert wins("su infantry March, ger infantry East", "u1") == Fraction(1, 4)
    assert wins("su 2 infantry March, ger infantry East", "u1") == Fraction(157, 232)
    assert wins("su 2 infantry March, ger infantry East", "u1#2") == Fraction(1, 4)
    assert round(float(wins("su 2 infantry March, su 2 armor Steppe, ger 3 infantry East", "u1 u2")), 6) == 0.849597
    assert wins("su submarine Ocean, ger battleship Strait", "u1", "Strait") == Fraction(3, 7)


def test_the_published_mine_figures():
    """MIN-3 MIN-6 MIN-8"""
    assert [
        round(float(chance_of_losing([need] * mines, units)), 4)
        for need, mines, units in ((1, 10, 2), (2, 10, 2), (2, 3, 1))
    ] == [0.5155, 0.896, 0.7037]
    t = Board("uk 2 infantry Rus, su 10 mine March>Rus", phase="non-combat-movement")
    assert "51.5% to lose both" in t.reach("2 infantry", "Rus").tip(t.space("March")).warnings[0]
    sheet = Board("ger 2 infantry East, su 10 mine March>East", "ger").odds("u1", "March")
    assert round(float(1 - sheet.chances[WINS]), 4) == 0.896
    assert "89.6%" in sheet.modifiers[0].text


def test_an_illegal_attack_has_a_reason_and_no_chances():
    t = Board("su infantry Rus, uk infantry March, ger infantry East")
    assert t.odds("u1", "East").refusal.rules == ("AA-MOV-1",)
    assert t.odds("u1 u2", "East").refusal.rules == ("AA-UNI-2",)


@pytest.mark.parametrize("first", [chances.Fighter(0, "craft"), chances.Fighter(2, "sea", submarine=True)])
def test_floating_point_agrees_with_fractions(first):
    attack, defense = (first, *map(chances.Fighter, (1, 1, 1, 3, 3, 4))), (first, *map(chances.Fighter, (2, 2, 2, 4)))
    exact = chances.fight({attack: Fraction(1, 4), attack[:-1]: Fraction(3, 4)}, defense, (4,))
    assert sum(exact.values()) == 1
    rough = chances.fight({attack: 0.25, attack[:-1]: 0.75}, defense, (4,), 1.0)
    assert rough == pytest.approx({ends: float(chance) for ends, chance in exact.items()})


CASES = {
    "craft, mines, flak and bombardment": (
        "uk 2 infantry Home, uk landing-craft Home, uk fighter Home, uk battleship Strait, ger 3 infantry Coast,"
        "ger aa-gun Coast, ger 2 mine Coast>Strait, ger landing-craft Coast",
        [("2 infantry + fighter", "Home", "Strait", "Coast")],
        "Coast",
    ),
    "submarines and aircraft": (
        "uk 2 submarine Ocean, uk bomber Home, ger carrier Strait, ger fighter Strait, ger transport Strait",
        [("2 submarine", "Ocean", "Strait"), ("bomber", "Home", "Strait")],
        "Strait",
    ),
    "a sea battle and then a landing": (
        "uk transport Ocean, uk armor Ocean, uk submarine Ocean, ger transport Strait, ger infantry Coast",
        [("transport + submarine", "Ocean", "Strait"), ("armor", "Strait", "Coast")],
        "Coast",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_seeded_battles_agree_with_the_preview(case):
    units, moves, target = CASES[case]
    t, player, battles, won = Board(units), PassivePlayer(""), 400, 0
    for move in moves:
        t.move(*move)
    space = t.space(target)
    expected = float(preview.worksheet(t.now, space).chances[WINS])
    for seed in range(battles):
        game = Game(t.game.scenario, replace(t.game.state, seed=seed))
        while game.state.phase in ("uk-combat-movement", "uk-combat"):
            game.act(player.choose(game.rules, game.seen, game.prompt()))
        sides = {piece.side for piece in game.seen.at(space)}
        won += sides == {"allies"} if game.seen.is_sea(space) else game.seen.owner(space).id == "uk"
    assert 0.05 < expected < 0.95
    assert abs(won / battles - expected) < 3 * (expected * (1 - expected) / battles) ** 0.5
