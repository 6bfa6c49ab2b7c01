from dataclasses import replace

import pytest

from efsdesk.board import Board, HexGrid, Numbering, Sheet
from efsdesk.editing.design import Design
from efsdesk.editing.reshaping import Frame, reframed
from efsdesk.formats import FileError, read_map, write_map
from efsdesk.rules import ruleset

EAST = Sheet(name="East", left=3, columns=3, rows=4, numbering=Numbering(pattern="Map E{row:A}.{column}"))
GRID = HexGrid(6, 4, numbering=Numbering(pattern="W{column:2}{row:2}"), sheets=(EAST,), labels=((7, "Kiev"),))


def test_a_pattern_pads_each_number_alone():
    grid = HexGrid(120, 3, numbering=Numbering(pattern="{column:2}{row:2}"))
    assert [grid.label(space) for space in (0, 98, 99)] == ["0101", "9901", "10001"]
    assert grid.find("10001") == 99
    assert grid.find("001001") is None


def test_patterns_and_own_labels_survive_a_file(tmp_path):
    grid = replace(GRID, absent=frozenset({0, 23}))
    board = Board(grid, {"woods": frozenset({7, 9})}, {"river": frozenset({(7, 8), (8, 9)})})
    write_map(board, tmp_path / "a.map.toml", "A", "efs")
    assert read_map(tmp_path / "a.map.toml") == board
    assert [grid.label(space) for space in (1, 7, 9)] == ["W0201", "Kiev", "Map EB.1"]
    assert [grid.find(label) for label in (" kiev", "map eb.1", "W0202", "W0101")] == [7, 9, None, None]


def test_no_two_hexes_share_a_label():
    grid = HexGrid(12, 12, numbering=Numbering(pattern="{column}{row}"), labels=((50, "11"),))
    assert [grid.find(grid.label(space)) for space in grid.spaces] == list(grid.spaces)
    assert (grid.label(50), grid.label(0)) == ("11", "11 (2)")


def test_labels_stay_with_their_hexes_when_a_map_is_cropped():
    design = reframed(Design.new(ruleset("efs"), Board(GRID), "A"), Frame(1, 1, 4, 2), keep_numbers=True)
    assert [design.grid.label(space) for space in range(4)] == ["Kiev", "W0302", "Map EB.1", "Map EB.2"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("W{column:2}", "W", "pattern"), ("W{", "W/{", "slash"), ("Kiev", "A/B", "slash"), ("W0202", "W0909", "no hex")],
)
def test_faulty_labels_are_named(old, new, cause, tmp_path):
    write_map(Board(GRID), path := tmp_path / "a.map.toml", "A", "efs")
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(FileError, match=cause):
        read_map(path)
