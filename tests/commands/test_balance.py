"""efsdesk balance."""

import json

import pytest

from efsdesk.cli import main
from efsdesk.opponent.arena.balance import wilson


def test_the_command_gives_the_fixed_keys(capsys):
    assert main(["balance", "europa-cherbourg", "--games", "2", "--players", "passive", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["games"], data["wins"]) == (2, {"axis": 2, "allied": 0})
    assert data["interval"] == list(wilson(2, 2))
    assert data["scores"] == [data["even-threshold"]] * 2


@pytest.mark.parametrize("words", [["--games", "0"], ["--games", "1", "--players", "nobody"], []])
def test_wrong_usage_starts_no_game(words):
    assert main(["balance", "special-units", *words]) == 2
