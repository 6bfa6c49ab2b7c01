"""Whatever the order of actions, undos and redos, the game is in the state that it had at that point before."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from efsdesk.formats import open_file
from efsdesk.formats.saves import decode_progress, encode_progress
from tests.conformance.walker import Walker

DEEDS = st.lists(st.tuples(st.sampled_from(["act", "undo", "redo"]), st.integers(1, 8)), min_size=3, max_size=12)


@cache
def opening(name):
    return open_file(name).game(1)


@pytest.mark.parametrize("name", ["dnieper-crossing", "europa-cherbourg", "north-sea"])
@settings(max_examples=10, derandomize=True, deadline=None)
@given(seed=st.integers(0, 999), deeds=DEEDS)
def test_undo_and_redo_give_the_recorded_states(name, seed, deeds):
    game = opening(name).copy()
    walker, states, at = Walker(game, seed, meddling=0.2), [game.state], 0
    for deed, times in [("act", 5), *deeds]:
        for _ in range(times):
            if deed == "undo":
                game.undo()
                at = max(at - 1, 0)
            elif deed == "redo":
                game.redo()
                at = min(at + 1, len(states) - 1)
            elif not game.over:
                walker.step()
                # An override may be refused, and then nothing that was undone is lost.
                if game.done > at:
                    at += 1
                    states[at:] = [game.state]
            assert (game.done, len(game.history), game.state) == (at, len(states) - 1, states[at])

    loaded = decode_progress(game.scenario, encode_progress(game))
    for done, state in enumerate(states):
        loaded.go_to(done)
        assert loaded.state == state
