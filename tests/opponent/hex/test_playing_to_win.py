"""The computer and the balance lab, with conditions other than places held at the end."""

import pytest

from efsdesk.engine.scoring.casualties import exited
from efsdesk.opponent.arena.balance import Balance
from efsdesk.opponent.arena.match import Result
from efsdesk.opponent.games import commander_for
from tests.opponent.thinking import think
from tests.rules.classic import table as classic
from tests.rules.efs.table import Table, german, soviet

SUPPLY = {"axis": ["0101"], "soviet": ["0805"]}
EXIT = {"side": "axis", "at": ["0801"], "each-unit": 3}
every_level = pytest.mark.parametrize("level", ["easy", "normal"])


def table(victory, *units, phase="axis-movement", turns=2):
    start = {"default-owner": "soviet"}
    return Table(*units, size=(8, 5), victory=victory, supply=SUPPLY, start=start, phase=phase, turns=turns)


@every_level
def test_it_marches_to_an_exit_and_leaves(level):
    game = table({"exits": [EXIT]}, german("near", "0501"), german("far", "0101"), soviet("rifle", "0105")).game
    think(game, level=level)
    assert [piece.id for piece in exited(game.seen)] == ["near"]
    assert game.scenario.board.label(game.state.pieces["far"].space)[:2] == "06"


@every_level
def test_it_keeps_a_place_that_is_worth_more_than_the_exit(level):
    victory = {"exits": [EXIT | {"each-unit": 1}], "places": [{"hex": "0501", "points": 9}]}
    position = table(victory, german("guard", "0501"), soviet("rifle", "0504"))
    think(position.game, level=level)
    assert not exited(position.now)


@every_level
@pytest.mark.parametrize(
    "victory",
    [
        {"sudden-death": [{"side": "axis", "holds": ["0405"]}]},
        {"zones": [{"zone": ["0405", "0505"], "need": 1, "points": 0, "each-turn": 5, "supplied": False}]},
        {"zones": [{"zone": ["0405"], "points": 0, "capture": [9], "supplied": False}]},
    ],
)
def test_it_prefers_the_richer_condition_to_a_plain_place(level, victory):
    position = table(victory | {"places": [{"hex": "0701"}]}, german("inf", "0302", "8-9-4"), soviet("rifle", "0805"))
    think(position.game, level=level)
    assert position.where("inf") in ("0405", "0505")


@every_level
def test_it_blocks_the_enemys_exit(level):
    units = german("runner", "0101"), soviet("rifle", "0704")
    position = table({"exits": [EXIT]}, *units, phase="soviet-movement", turns=3)
    think(position.game, level=level)
    assert position.now.grid.distance(position.piece("rifle").space, position.hex("0801")) <= 1


def test_a_wide_zone_is_worth_no_more_than_its_points():
    zone = {"zone": ["0404", "0405", "0504", "0505", "0604", "0605"], "points": 1, "supplied": False}
    position = table({"zones": [zone]}, german("inf", "0302"), soviet("rifle", "0805"))
    assert sum(
        each.points["axis"] for each in position.rules.outlook(position.now, "axis").objectives
    ) == pytest.approx(1)


def test_it_leaves_a_prize_whose_date_it_cannot_meet():
    places = [{"hex": "0805", "points": 0, "capture": [9], "supplied": False}, {"hex": "0801", "points": 2}]
    position = table({"places": places}, german("inf", "0103", "8-9-3"), soviet("fort", "0105", "0-1-0"), turns=5)
    (task,) = commander_for(position.rules, "normal").think(position.now, "axis").tasks
    assert task.hexes == (position.hex("0801"),)


def test_it_holds_the_only_bridge_on_the_way_to_an_exit():
    river = [f"04{row:02}/05{other:02}" for row in range(1, 6) for other in (row, row + 1) if other < 6]
    board = {"hexsides": {"major-river": river}, "routes": {"road": [["0303", "0403", "0503", "0603"]]}}
    victory = {"exits": [{"side": "blue", "at": ["0901", "0905"], "each-unit": 3}]}
    units = classic.blue("runner", "0103"), classic.blue("second", "0102"), classic.grey("guard", "0703", "4-6-3")
    start = {"default-owner": "grey", "phase": "grey-movement"}
    position = classic.Table(*units, size=(9, 5), map=board, victory=victory, start=start, turns=6)
    think(position.game, level="normal")
    assert position.where("guard") in ("0403", "0503")


def test_the_lab_counts_levels_and_centres_the_draws_between_the_wins():
    levels = [{"at-least": 3, "side": "axis", "name": "marginal"}, {"at-least": 1}]
    results = [Result(lead, "axis", lead, level="Marginal Axis victory") for lead in range(3, 9)]
    balance = Balance(table({"levels": levels}, german("inf", "0101")).game, results)
    assert balance.levels == {"Marginal Axis victory": 6}
    assert (balance.even_threshold, balance.wins_at(7)) == (7, 2)
