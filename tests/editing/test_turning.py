from collections import Counter
from dataclasses import replace

import pytest

from efsdesk.board import Board, HexGrid, link
from efsdesk.board.search import flood
from efsdesk.editing.files import open_source, rewrite
from efsdesk.editing.reshaping import regridding
from efsdesk.formats import resolve
from tests.editing.helpers import blank, opened


def turned(design, stagger="even"):
    other = "pointy" if design.grid.orientation == "flat" else "flat"
    return regridding(design, replace(design.grid, orientation=other, stagger=stagger)).design


def loose_ends(board):
    """Corners inside the map at which a river stops."""
    grid = board.grid
    sides = (pair for pairs in board.borders.values() for pair in pairs)
    corners = Counter(frozenset((a, b, c)) for a, b in sides for c in grid.neighbours(a) if c in grid.neighbours(b))
    return sum(count == 1 for count in corners.values())


@pytest.mark.parametrize("stagger", ["even", "odd"])
def test_rivers_and_roads_stay_joined_there_and_back(tmp_path, stagger):
    before = open_source(resolve("smolensk")).design
    for _ in range(2):
        after = turned(before, stagger)
        assert loose_ends(after.board) <= loose_ends(before.board)
        assert (after.board.terrain, after.board.borders.keys()) == (before.board.terrain, before.board.borders.keys())
        for kinds in (["rail"], ["motorway", "main-road", "minor-road"]):
            steps = {step for kind in kinds for step in after.board.routes[kind]}
            for a, b in (step for kind in kinds for step in before.board.routes[kind]):
                assert (a, b) in steps or any({link(a, c), link(b, c)} <= steps for c in after.grid.neighbours(a))
        saved = opened(tmp_path, rewrite(after, tmp_path / "x").source.text)
        assert (saved.design.board, saved.faults) == (after.board, ())
        before = after


@pytest.mark.parametrize("lie", ["flat", "pointy"])
@pytest.mark.parametrize("stagger", ["even", "odd"])
def test_a_fortified_ring_stays_closed_and_still_protects_its_inside(lie, stagger):
    grid = HexGrid(11, 11, lie)
    inside = set(grid.within(60, 3))
    ring = frozenset((a, b) for a in inside for b in grid.neighbours(a) if b not in inside)
    board = turned(blank(grid).with_board(Board(grid, borders={"fortified-line": ring})), stagger).board
    reached = flood([60], lambda a: [b for b in board.grid.neighbours(a) if not board.border_at(a, b)]).costs
    assert set(reached) == inside
    assert all(a in inside and b not in inside for a, b in board.borders["fortified-line"])
