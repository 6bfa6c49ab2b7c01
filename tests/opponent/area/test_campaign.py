"""Puzzles of the area game for the computer that plans: shipping, buying, mining and placing."""

from pathlib import Path

from efsdesk.engine.game import Game
from efsdesk.formats.scenarios import from_document
from efsdesk.opponent import PLAYERS, play_out
from tests.opponent.thinking import paths, think

# A chain of areas, in which landing craft cannot get from Far to anywhere.
CHAIN = ("Far", "Ocean", "Gulf", "Beach", "Fort", "Strait", "Isle")
SEAS = ("Ocean", "Gulf", "Strait")


def start(phase, ours, *units, cash=0):
    def area(n, name):
        ring = " ".join(f"{100 * (n + dx)},{100 * dy}" for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1)))
        sea = name in SEAS
        return {
            "name": name,
            "sea": sea,
            "value": 0 if sea else 8,
            "outline": [ring],
            "borders": [*CHAIN[n + 1 : n + 2]],
        }

    document = {
        "rules": "area",
        "map": {"width": 700, "height": 100, "areas": [area(n, name) for n, name in enumerate(CHAIN)]},
        "start": {"phase": phase},
        "powers": [
            {"id": "us", "side": "axis", "territories": ours, "cash": cash},
            {"id": "them", "side": "allies", "territories": [name for name in CHAIN if name not in (*SEAS, *ours)]},
        ],
        "units": [
            {"id": f"u{n}", "side": side, "type": type, "area": at, "count": count}
            for n, (side, count, type, at) in enumerate(units)
        ],
    }
    found = from_document(document, Path("test.toml"))
    assert not [str(problem) for problem in found.problems if problem.severity == "error"]
    return Game.start(found.scenario, 0)


def play_rounds(game, rounds, player="computer"):
    play_out(game, {"axis": PLAYERS[player]("0"), "allies": PLAYERS["passive"]("0")}, rounds)


def count(game, type, at=None):
    view = game.view(None)
    space = None if at is None else view.map.find(at)
    ours = [piece for piece in view.pieces.values() if piece.side == "axis" and piece.space is not None]
    return sum(view.type(piece).id == type and space in (None, piece.space) for piece in ours)


def test_it_ferries_idle_troops_to_a_friendly_shore():
    game = start(
        "non-combat-movement", ["Far", "Beach"], ("axis", 2, "infantry", "Far"), ("axis", 1, "transport", "Ocean")
    )
    think(game, level="normal")
    assert paths(game) == [["Far", "Ocean"], ["Ocean", "Gulf"], ["Gulf", "Beach"]]


def test_it_loads_sails_and_lands_in_one_assault():
    game = start(
        "combat-movement",
        ["Far"],
        ("axis", 3, "armor", "Far"),
        ("axis", 3, "transport", "Ocean"),
        ("allies", 1, "infantry", "Beach"),
    )
    think(game, level="normal")
    assert count(game, "armor", "Beach") >= 2


def test_an_empty_transport_goes_back_for_more():
    game = start(
        "non-combat-movement", ["Far", "Beach"], ("axis", 4, "infantry", "Far"), ("axis", 1, "transport", "Gulf")
    )
    think(game, level="normal")
    assert paths(game)[:2] == [["Gulf", "Ocean"], ["Far", "Ocean"]]


def test_a_distant_power_builds_transports_and_comes_to_the_war_where_easy_stays_at_home():
    def beach_after_two_rounds(player):
        game = start("purchase", ["Far"], ("axis", 1, "factory", "Far"), ("axis", 6, "infantry", "Far"), cash=24)
        play_rounds(game, 2, player)
        return count(game, "infantry", "Beach")

    assert beach_after_two_rounds("computer") >= 4
    assert beach_after_two_rounds("computer:easy") == 0


def test_across_a_strait_it_buys_craft():
    game = start("purchase", ["Isle"], ("axis", 1, "factory", "Isle"), ("axis", 7, "infantry", "Isle"), cash=9)
    play_rounds(game, 1)
    assert (count(game, "landing-craft"), count(game, "transport")) == (3, 0)


def test_it_mines_the_coast_that_transports_threaten():
    game = start(
        "purchase",
        ["Beach", "Fort", "Isle"],
        ("axis", 1, "factory", "Beach"),
        ("allies", 2, "transport", "Ocean"),
        ("allies", 4, "infantry", "Far"),
        cash=12,
    )
    play_rounds(game, 1)
    assert paths(game) == [["Beach", "Gulf"]] * 3


def test_a_purchase_is_placed_in_one_action_for_each_place():
    for player in ("computer", "computer:easy"):
        game = start("purchase", ["Beach"], ("axis", 1, "factory", "Beach"), cash=23)
        play_rounds(game, 1, player)
        (placing,) = [entry.action for entry in game.history if entry.action.kind == "place"]
        assert len(placing.pieces) >= 6
