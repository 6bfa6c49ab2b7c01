from dataclasses import replace

import pytest

from efsdesk.board import Board, HexGrid
from efsdesk.editing import tracing
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.reshaping import Frame, reframed, regridding, without_hexes
from efsdesk.formats import read_scenario, write_scenario
from efsdesk.formats.library import resolve
from efsdesk.rules import ruleset
from tests.helpers import run

WALLED = """
[map]
columns = 3
rows = 3
absent = ["0201", "0202"]

[start]
phase = "axis-movement"

[[units]]
id = "inf"
side = "axis"
type = "infantry"
size = "division"
values = "8-9-5"
hex = "0101"
"""
HOLED = HexGrid(5, 5, absent=frozenset({12}))


def test_no_look_up_finds_an_absent_hex():
    assert HOLED.find("0303") is HOLED.space_at(*HOLED.centre(12)) is HOLED.at(2, 2) is None
    assert not any(12 in HOLED.neighbours(space) for space in range(25))
    assert 12 not in [*HOLED.spaces, *HOLED.within(7, 2), *HOLED.spaces_in(0, 0, *HOLED.size)]
    assert Board(HOLED).border_count() == Board(HOLED.whole).border_count() - 6


def test_a_unit_goes_round_a_gap_and_cannot_start_in_it(tmp_path, capsys):
    path = tmp_path / "walled.toml"
    path.write_text(WALLED)
    hexes = run(capsys, "moves", path, "inf")[1]["hexes"]
    assert (hexes["0302"], "0201" in hexes) == (5, False)
    assert run(capsys, "check", path)[1]["spaces"] == 7
    path.write_text(WALLED.replace('hex = "0101"', 'hex = "0202"'))
    assert "absent" in run(capsys, "check", path)[1]["problems"][0]["message"]


def test_gaps_move_with_the_map():
    design = Design.new(ruleset("efs"), Board(HOLED))
    grown = reframed(design, Frame(-1, -1, 7, 7)).grid
    assert [grown.label(space) for space in grown.absent] == ["0404"]
    assert len(regridding(design, replace(HOLED, stagger="odd")).design.grid.absent) == 1
    with pytest.raises(EditError):
        reframed(design, Frame(2, 2, 1, 1))


def test_a_road_drawn_over_a_gap_stops_at_its_rim():
    trace = tracing.CentreTrace(HOLED, HOLED.centre(2))
    trace.extend(HOLED.centre(22), final=True)
    assert trace.pairs() == [(2, 7), (17, 22)]


@pytest.mark.parametrize("name", ["dnieper-crossing", "europa-cherbourg"])
def test_a_game_is_played_on_a_map_with_gaps(name, tmp_path, capsys):
    scenario = read_scenario(resolve(name))
    board, held = scenario.board, {unit.hex for unit in scenario.setup.units}
    gaps = frozenset(s for s in board.spaces if s % 7 == 0 and s not in held and not board.routes_in(s))
    write_scenario(without_hexes(Design(scenario.rules, board, scenario.setup), gaps).scenario(), tmp_path / "a.toml")
    words = "--seed", "1", "--players", "computer,random", "--max-turns", "1", "--save", tmp_path / "a.efsgame"
    code, data = run(capsys, "autoplay", tmp_path / "a.toml", *words)
    assert code == 0, data
    assert run(capsys, "check", tmp_path / "a.efsgame")[1]["spaces"] == len(board.spaces) - len(gaps)
