"""Small positions of the area game in which one idea is plainly right."""

from pathlib import Path

from efsdesk.engine.game import Game
from efsdesk.formats.scenarios import from_document
from tests.opponent.thinking import paths, think

# Home  Road  Goal  Sea  Isle
# Moor  Lane
PLACES = {"Home": (0, 0), "Road": (1, 0), "Goal": (2, 0), "Sea": (3, 0), "Isle": (4, 0), "Moor": (0, 1), "Lane": (1, 1)}
BORDERS = {
    "Home": ["Road", "Moor"],
    "Road": ["Goal", "Lane"],
    "Goal": ["Sea", "Lane"],
    "Sea": ["Isle"],
    "Moor": ["Lane"],
}


def start(phase, *units):
    def area(name, x, y):
        ring = " ".join(f"{100 * (x + dx)},{100 * (y + dy)}" for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1)))
        return {"name": name, "sea": name == "Sea", "value": 3 * (name != "Sea"), "outline": [ring]} | {
            "borders": BORDERS.get(name, [])
        }

    document = {
        "rules": "area",
        "map": {"width": 500, "height": 200, "areas": [area(name, *at) for name, at in PLACES.items()]},
        "start": {"phase": phase},
        "powers": [
            {"id": "us", "side": "axis", "territories": ["Home", "Road", "Moor", "Lane", "Isle"]},
            {"id": "them", "side": "allies", "territories": ["Goal"]},
        ],
        "units": [
            {"id": f"u{n}", "side": side, "type": type, "area": at, "count": count, **dict(more)}
            for n, (side, count, type, at, *more) in enumerate(units)
        ],
    }
    found = from_document(document, Path("test.toml"))
    assert not found.problems, [str(problem) for problem in found.problems]
    return Game.start(found.scenario, 0)


def test_it_goes_round_a_minefield():
    game = start(
        "combat-movement",
        ("axis", 4, "armor", "Road"),
        ("allies", 1, "infantry", "Goal"),
        ("allies", 6, "mine", "Goal", ("facing", "Road")),
    )
    think(game)
    assert paths(game) == [["Road", "Lane", "Goal"]]


def test_it_lands_from_craft():
    game = start(
        "combat-movement",
        ("axis", 4, "infantry", "Isle"),
        ("axis", 2, "landing-craft", "Isle"),
        ("allies", 1, "infantry", "Goal"),
    )
    think(game)
    assert paths(game) == [["Isle", "Sea", "Goal"]]


def test_it_lays_mines_toward_the_enemy():
    game = start("non-combat-movement", ("axis", 1, "mine", "Road"), ("allies", 3, "infantry", "Goal"))
    think(game)
    assert paths(game) == [["Road", "Goal"]]
    assert game.history[0].action.kind == "lay"


def test_it_declines_a_hopeless_attack():
    game = start("combat-movement", ("axis", 2, "infantry", "Road"), ("allies", 4, "infantry", "Goal"))
    think(game)
    assert paths(game) == []
