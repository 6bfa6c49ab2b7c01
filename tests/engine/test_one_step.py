"""Several actions as one step for undo, redo and the timeline."""

import pytest

from efsdesk.engine.actions import RefusedError
from efsdesk.engine.chronicle import starts
from efsdesk.rules.hexwar.actions import Move
from tests.rules.efs.table import Table, german


@pytest.fixture
def game():
    return Table(german("a", "0101"), german("b", "0102"), german("c", "0103"), size=(4, 3)).game


def moves(game, *ids):
    return [Move((id,), game.state.pieces[id].space + 1) for id in ids]


def test_a_group_is_undone_and_redone_whole(game):
    game.act(*moves(game, "a"))
    game.act_all(moves(game, "b", "c"))
    assert starts(game.history, "action") == [0, 1, 3]
    game.undo()
    assert game.done == 1
    game.redo()
    assert game.done == 3


def test_a_refusal_takes_back_the_group_and_keeps_what_could_be_redone(game):
    game.act(*moves(game, "a"))
    game.undo()
    state, history = game.state, list(game.history)
    with pytest.raises(RefusedError):
        game.act_all([*moves(game, "b"), Move(("nobody",), 0)])
    assert (game.state, game.history, game.done) == (state, history, 0)
