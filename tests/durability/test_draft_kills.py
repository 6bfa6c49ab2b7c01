"""The benchmark does this many more times."""

import pytest

from tests.durability.draft_kills import kill_once


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_at_most_the_last_edit(tmp_path, seed):
    kill = kill_once(tmp_path / "kill", seed)
    assert (kill.lost <= 1, kill.same, kill.areas) == (True, True, seed == 2)
