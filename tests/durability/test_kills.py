"""The benchmark does this fifty times."""

import pytest

from tests.durability.kills import kill_once


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_at_most_the_last_action_and_rerolls_no_die(tmp_path, seed):
    kill = kill_once(tmp_path / "kill", seed)
    assert kill.lost <= 1
    assert kill.same
