"""The computer on every bundled scenario."""

import os
import subprocess
import sys

import pytest

from efsdesk.formats import bundled_scenarios, open_file
from efsdesk.opponent.computer import ComputerPlayer
from tests.conformance.effort import actions_for
from tests.conformance.walker import Walker


@pytest.mark.parametrize(
    ("name", "level"),
    [*((name, "easy") for name in bundled_scenarios()), ("dnieper-crossing", "normal"), ("europa-cherbourg", "normal")],
)
def test_it_can_take_over_at_any_moment_and_gives_a_legal_action_with_a_reason(name, level):
    game = open_file(name).game(3)
    walker, players = Walker(game, 3, meddling=0.2), {}
    while not game.over and game.done < actions_for(name, 120):
        if walker.random.random() < 0.06:
            walker.step()
            players.clear()
            continue
        advice = players.setdefault(game.side, ComputerPlayer(level)).advise(game.seen, game.prompt())
        assert advice.reason and "\n" not in advice.reason
        game.act(advice.action)


@pytest.mark.parametrize("name", ["dnieper-crossing", "europa-cherbourg"])
def test_the_same_seed_gives_the_same_game_in_another_process(name, tmp_path):
    command = [sys.executable, "-m", "efsdesk", "autoplay", name, "--seed", "4", "--players", "computer"]
    for n in ("1", "2"):
        line = [*command, "--max-turns", "1", "--save", tmp_path / n]
        subprocess.run(line, env=os.environ | {"PYTHONHASHSEED": n}, stdout=subprocess.DEVNULL, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
