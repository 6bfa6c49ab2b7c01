"""Many games in worker processes, and what is made of them."""

import multiprocessing
import threading

import pytest

from efsdesk.formats import open_file
from efsdesk.opponent import PLAYERS, play_out
from efsdesk.opponent.arena.balance import Balance, wilson
from efsdesk.opponent.arena.match import Match, MatchError, Result, play, play_all
from efsdesk.opponent.packing import packed
from tests.benchmark.opponent import mean_and_margin


def matches(name, player, seeds):
    scenario = open_file(name).scenario
    return [Match(packed(scenario), dict.fromkeys(scenario.rules.vocabulary.sides, player), seed) for seed in seeds]


def balance_of(leads, outright=()):
    results = [Result(seed, "axis" if lead > 0 else "soviet", lead) for seed, lead in enumerate(leads)]
    results += [Result(-1 - n, winner, 0, outright=True) for n, winner in enumerate(outright)]
    return Balance(open_file("special-units").game(), results)


def test_wilson_intervals_agree_with_worked_values():
    assert wilson(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(10, 10)[1] == 1


def test_the_margin_of_a_mean_is_by_students_t():
    assert mean_and_margin(range(10)) == pytest.approx((4.5, 2.166), abs=0.005)


@pytest.mark.parametrize(
    ("leads", "outright", "even"),
    [([1, 2, 3, 4], [], 3), ([0, 10], [], 5), ([-7, -7, -3, -3], [], -5), ([1, 2, 3, 4], ["axis", "axis"], 4)],
)
def test_the_even_threshold_halves_the_wins(leads, outright, even):
    balance = balance_of(leads, outright)
    assert balance.even_threshold == even
    assert 2 * balance.wins_at(even) == balance.games


@pytest.mark.parametrize("name", ["special-units", "europa-cherbourg", "north-sea"])
def test_a_match_is_the_game_that_autoplay_plays(name):
    (match,) = matches(name, "random" if name == "special-units" else "passive", [3])
    game = open_file(name).game(3)
    play_out(game, {side: PLAYERS[player](f"3/{side}") for side, player in match.players.items()})
    result, (first, second) = play(match), game.rules.score(game.view(None)).values()
    assert (result.winner, result.lead) == (game.outcome().winner, first - second)
    assert result.halves[-1].lead_after == result.lead
    assert result.front
    assert all(own in result.ground and other not in result.ground for own, other in result.front)
    assert set(result.taken) <= set(result.falls)


def test_results_are_the_same_on_any_number_of_cores_and_no_worker_is_left():
    wanted = matches("special-units", "random", [1, 2, 3])

    def results(processes):
        return {result.seed: (result.lead, result.front, result.falls) for _, result in play_all(wanted, processes)}

    assert results(1) == results(2)
    assert not multiprocessing.active_children()


def test_stop_ends_the_workers_in_the_middle_of_their_games():
    stop = threading.Event()
    stop.set()
    assert not list(play_all(matches("special-units", "random", [1, 2]), 1, stop))
    assert not multiprocessing.active_children()


def test_a_game_that_fails_names_its_seed():
    with pytest.raises(MatchError, match="seed 7"):
        list(play_all(matches("special-units", "nobody", [7])))
    assert not multiprocessing.active_children()
