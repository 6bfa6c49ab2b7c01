"""What is carried from one position to the next must never change an answer."""

import pytest

from efsdesk.engine.game import Game
from efsdesk.engine.prompts import Targets
from efsdesk.formats import open_file
from efsdesk.opponent import PLAYERS


def answers(game):
    reaches = [game.pick_up([id]) for id in game.prompt().waiting[:2]]
    lit = [found.lit if isinstance(found, Targets) else found for found in reaches]
    return game.rules.picture(game.seen), game.rules.status(game.seen), game.prompt().waiting, lit


@pytest.mark.parametrize("name", ["dnieper-crossing", "special-units"])
def test_a_game_in_progress_answers_like_one_just_opened(name):
    game, player = open_file(name).game(1), PLAYERS["random"]("1")
    for n in range(60):
        if game.over:
            break
        fresh = Game(game.scenario, game.state) if n % 5 == 0 else None
        assert fresh is None or answers(game) == answers(fresh)
        action = player.choose(game.rules, game.seen, game.prompt())
        game.act(action)
        if fresh:
            fresh.act(action)
            assert fresh.state == game.state
    assert any(entry.action.kind == "move" for entry in game.history)
