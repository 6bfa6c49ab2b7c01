"""The report names who really played."""

import pytest

from efsdesk.cli import main
from efsdesk.formats import open_file
from efsdesk.opponent import PLAYERS, play_out
from efsdesk.paint.atlas.report import played_by


@pytest.mark.parametrize("turns", [["--max-turns", "1"], []], ids=["stopped", "finished"])
def test_the_players_of_autoplay_are_named(tmp_path, turns):
    save = tmp_path / "game.efsgame"
    main(["autoplay", "dnieper-crossing", "--seed", "1", "--players", "random,passive", "--save", str(save), *turns])
    game = open_file(save).game()
    assert (played_by(game, "axis"), played_by(game, "soviet")) == ("the random player", "the passive player")


def test_a_side_that_changed_hands_names_both_unless_that_was_taken_back():
    game = open_file("dnieper-crossing").game(1)
    players = {side: PLAYERS["passive"](side) for side in ("axis", "soviet")}
    play_out(game, players, 1)
    handed_at = game.done
    game.journal = game.journal.seated("axis", "computer", handed_at)
    assert played_by(game, "axis") == "a person"
    play_out(game, players, 1)
    assert played_by(game, "axis") == "a person, then the computer (normal)"
    game.take_back(0)
    play_out(game, players, 1)
    assert played_by(game, "axis") == "the computer (normal)"
