"""A map taken from one hex game into the other."""

import pytest

from efsdesk.editing.translation import translated
from efsdesk.formats import open_file, read_map, write_map
from efsdesk.rules import ruleset


@pytest.mark.parametrize(("name", "rules"), [("sevastopol", "europa"), ("europa-riga", "efs")])
def test_a_translated_map_is_a_sound_file_of_its_new_game(name, rules, tmp_path):
    board = open_file(name).scenario.board
    made = translated(board, ruleset(rules).vocabulary)
    write_map(made, tmp_path / "new.map.toml", rules=rules)
    assert read_map(tmp_path / "new.map.toml") == made
    assert made.routes["rail"] >= board.routes["rail"]


def test_kinds_become_their_nearest_and_a_map_in_its_own_words_is_untouched():
    board = open_file("dnieper-crossing").scenario.board
    made = translated(board, ruleset("europa").vocabulary)
    assert made.terrain["swamp"] == board.terrain["swamp"] | board.terrain["marsh"]
    assert made.routes["road"] == board.routes["motorway"] | board.routes["main-road"]
    assert translated(board, ruleset("efs").vocabulary) is board
