"""Victory conditions on the kit, in small EFS games."""

import dataclasses
from pathlib import Path

import pytest

from efsdesk.engine.actions import Refusal
from efsdesk.engine.events.resuming import setup_from
from efsdesk.engine.game import Game
from efsdesk.engine.scoring import ledger
from efsdesk.formats.scenarios import from_document
from efsdesk.rules.efs import boxes
from efsdesk.rules.hexwar.victory.exits import Exit
from tests.rules.efs.table import Table, german, soviet

SOURCES = {"axis": ["0101"], "soviet": ["0601"]}
EXIT = {"side": "axis", "at": ["0601"], "each-unit": 2}
LEVELS = [
    {"at-least": 5, "side": "axis", "name": "decisive"},
    {"at-least": 3, "side": "axis", "name": "marginal"},
    {"at-least": 1},
    {"side": "soviet"},
]


def table(victory, *units, turns=3, start=None, **keys):
    units = units or (german("inf", "0201"),)
    start = {"default-owner": "soviet"} | (start or {})
    return Table(*units, size=(6, 1), victory=victory, supply=SOURCES, turns=turns, start=start, **keys)


def score(table):
    return table.rules.score(table.now)


def play_to(table, turn):
    """To the Axis Movement phase of a turn, or to the end of the game."""
    while not table.game.over and (table.game.state.turn, table.phase) != (turn, "axis-movement"):
        table.act(next(offer for offer in table.prompt.offers if offer.role == "main").action)


def test_a_place_pays_its_holder_as_each_turn_in_its_dates_ends():
    places = [
        {"hex": "0301", "points": 0, "each-turn": 2, "turn": 2},
        {"hex": "0601", "points": 0, "each-turn": 1, "until": 2, "side": "soviet"},
    ]
    game = table({"places": places})
    game.move("inf", "0301")
    assert score(game) == {"axis": 0, "soviet": 0}
    play_to(game, 9)
    paid = [(gain.turn, gain.side, gain.points) for gain in ledger.gains(game.now)]
    assert paid == [(1, "soviet", 1), (2, "axis", 2), (2, "soviet", 1), (3, "axis", 2)]
    assert [(line.side, line.points) for line in game.game.outcome().sheet] == [("soviet", 2), ("axis", 4)]
    assert game.rules.lead(game.now) == 2


@pytest.mark.parametrize(("turn", "points"), [(1, 5), (2, 3), (3, 0)])
def test_a_capture_scores_by_its_date_and_is_undone_with_the_move(turn, points):
    game = table({"places": [{"hex": "0301", "points": 0, "capture": [5, 3]}]})
    play_to(game, turn)
    game.move("inf", "0301")
    assert score(game)["axis"] == points
    game.game.undo()
    assert score(game)["axis"] == 0
    game.game.redo()
    play_to(game, 9)
    assert score(game)["axis"] == points


def test_a_place_held_from_the_start_is_not_captured():
    game = table({"places": [{"hex": "0201", "points": 0, "capture": [5]}]})
    play_to(game, 2)
    assert score(game)["axis"] == 0


@pytest.mark.parametrize(("need", "goal", "points"), [({}, "0401", 0), ({}, "0501", 4), ({"need": 2}, "0401", 4)])
def test_a_zone_scores_when_enough_of_it_is_held(need, goal, points):
    game = table({"zones": [{"zone": ["ridge"], "points": 4} | need]}, zones={"ridge": ["0301", "0401", "0501"]})
    game.move("inf", goal)
    assert score(game)["axis"] == points


def test_a_unit_exits_at_the_end_of_a_move_and_stays_away():
    game = table({"exits": [EXIT | {"each-step": 1}]}, german("inf", "0201", steps=3, withdraws=2))
    game.click("0601", game.offer("Exit the map", "inf").targets)
    assert (game.where("inf"), score(game)["axis"], game.now.owner(game.hex("0501"))) == ("exited", 5, "axis")
    assert [tray.title for tray in game.rules.trays(game.now) if tray.counters] == ["Exited"]
    play_to(game, 9)
    assert (game.where("inf"), score(game)["axis"]) == ("exited", 5)


@pytest.mark.parametrize(
    ("terms", "start", "others", "cause"),
    [
        ({}, "0101", [], "1 MP"),
        ({"turn": 2}, "0401", [], "from turn 2"),
        ({"types": ["armor"]}, "0401", [], "only armor"),
        ({}, "0401", [soviet("guard", "0601")], "out of reach"),
        ({"at": ["0501"]}, "0301", [soviet("guard", "0601")], "must stop"),
        ({"supplied": True}, "0601", [soviet("cork", "0301")], "supply"),
    ],
)
def test_an_exit_is_refused_with_its_cause(terms, start, others, cause):
    game = table({"exits": [EXIT | terms]}, german("inf", start), *others)
    refusal = game.game.exits(["inf"])
    assert isinstance(refusal, Refusal) and cause in refusal.text
    game.refused(Exit(("inf",), game.hex((EXIT | terms)["at"][0])))


@pytest.mark.parametrize(
    ("terms", "points"),
    [
        ({"each-unit": 2}, 6),
        ({"each-step": 1}, 4),
        ({"each-step": 1, "every": 3}, 1),
        ({"each-unit": 1, "types": ["cavalry"]}, 1),
        ({"each-unit": 1, "turn": 2}, 0),
    ],
)
def test_losses_score_for_the_enemy(terms, points):
    victims = soviet("a", "0401", steps=2), soviet("b", "0501"), soviet("c", "0501", type="cavalry")
    game = table({"losses": [{"side": "axis"} | terms]}, german("inf", "0101"), *victims, soviet("d", "0601"))
    draft = game.game._draft()
    for id in "abc":
        boxes.destroy(draft, id)
    game.game._enter(draft.state)
    play_to(game, 3)
    assert score(game) == {"axis": points, "soviet": 0}


def test_sudden_death_ends_the_game_at_once_whatever_the_score():
    game = table({"threshold": 9, "sudden-death": [{"side": "axis", "holds": ["0401"], "level": "decisive"}]})
    game.move("inf", "0401")
    outcome = game.game.outcome()
    assert (game.game.over, outcome.winner, outcome.level, outcome.outright) == (True, "axis", "decisive", True)
    game.game.undo()
    assert not game.game.over


def test_sudden_death_may_wait_for_the_end_of_a_turn_in_its_dates():
    game = table({"sudden-death": [{"side": "soviet", "holds": ["0401"], "end-of-turn": True, "turn": 2}]})
    play_to(game, 9)
    assert (game.game.state.turn, game.game.outcome().winner) == (2, "soviet")


def test_a_set_up_from_a_game_keeps_its_points_and_does_not_bring_back_a_unit_that_exited():
    game = table({"exits": [EXIT]}, german("gone", "0501"), german("stays", "0101"))
    game.act(Exit(("gone",), game.hex("0601")))
    play_to(game, 2)
    again = Game.start(dataclasses.replace(game.scenario, setup=setup_from(game.now)), 0)
    assert list(again.state.pieces) == ["stays"]
    assert game.rules.score(again.seen) == score(game) == {"axis": 2, "soviet": 0}


def test_sudden_death_by_exits():
    units = german("a", "0401"), german("b", "0501")
    game = table({"exits": [EXIT], "sudden-death": [{"side": "axis", "exits": 2}]}, *units)
    game.act(Exit(("a",), game.hex("0601")))
    assert not game.game.over
    game.act(Exit(("b",), game.hex("0601")))
    assert game.game.over


@pytest.mark.parametrize(
    ("points", "winner", "level"),
    [(5, "axis", "decisive"), (4, "axis", "marginal"), (3, "axis", "marginal"), (1, None, ""), (0, "soviet", "")],
)
def test_the_lead_gives_the_level(points, winner, level):
    outcome = table({"levels": LEVELS[::-1]}, start={"victory-points": points}).game.outcome()
    assert (outcome.winner, outcome.level) == (winner, level)


def test_the_conditions_read_as_sentences():
    victory = {
        "places": [{"hex": "0301", "points": 0, "capture": [5, 5, 2]}],
        "exits": [EXIT | {"until": 2}],
        "sudden-death": [{"side": "soviet", "units": ["inf"]}],
        "levels": LEVELS,
    }
    game = table(victory, german("inf", "0201", name="17 Inf"))
    told = {each.topic: each.text for each in game.rules.conditions(game.scenario, game.game.state.units)}
    assert told["places"] == "The Axis side scores for 0301, in supply: 5 VP if captured by turn 2, 2 by turn 3."
    assert told["exits"] == "Axis units may exit the map at 0601 up to turn 2, for 2 VP per unit."
    assert told["sudden-death"] == "Soviet victory at once if, at any moment, the Soviet side has destroyed 17 Inf."
    assert told["levels"].endswith("Marginal Axis victory: 3 to 4. A draw: 1 to 2. Soviet victory: 0 or less.")


@pytest.mark.parametrize(
    ("victory", "severity", "place"),
    [
        ({"exits": [EXIT | {"at": ["nowhere"]}]}, "error", ("exits", 0, "at", 0)),
        ({"exits": [EXIT | {"turn": 3, "until": 2}]}, "error", ("exits", 0, "until")),
        ({"exits": [EXIT | {"types": ["armor"]}]}, "warning", ("exits", 0, "types")),
        ({"zones": [{"zone": ["0301"], "need": 2}]}, "error", ("zones", 0, "need")),
        ({"losses": [{"side": "soviet"}]}, "warning", ("losses", 0)),
        ({"sudden-death": [{"side": "axis"}]}, "error", ("sudden-death", 0)),
        ({"sudden-death": [{"side": "axis", "holds": ["0201"]}]}, "error", ("sudden-death", 0)),
        ({"sudden-death": [{"side": "axis", "exits": 1}]}, "warning", ("sudden-death", 0, "exits")),
        ({"sudden-death": [{"side": "soviet", "units": ["imf"]}]}, "error", ("sudden-death", 0, "units")),
        ({"levels": LEVELS, "threshold": 2}, "error", ("threshold",)),
        ({"levels": [*LEVELS, {"at-least": 4, "side": "soviet"}]}, "error", ("levels", 1)),
    ],
)
def test_the_checker_names_a_condition_that_cannot_work(victory, severity, place):
    document = {"map": {"columns": 6, "rows": 1}, "supply": SOURCES, "units": [german("inf", "0201")]}
    scenario = from_document(document | {"victory": victory}, Path("test.toml")).scenario
    found = [each for each in scenario.rules.problems(scenario) if each.place[0] == "victory"]
    assert [(each.severity, each.place[1:]) for each in found] == [(severity, place)]
