import math
from itertools import pairwise

import pytest

from efsdesk.board import HexGrid, link
from efsdesk.editing import drawing, tracing
from efsdesk.paint.pens import between
from tests.editing.helpers import at, blank, opened

GRIDS = [HexGrid(9, 8, lie, stagger) for lie in ("flat", "pointy") for stagger in ("even", "odd")]


def test_terrain_replaces_only_what_it_cannot_share_a_hex_with(tmp_path):
    design = opened(tmp_path).design
    words, space = design.rules.vocabulary, at(design, "0203")
    board = drawing.paint_terrain(design.board, words, "hill", [space])
    assert board.terrain_at(space) == {"woods", "hill"}
    board = drawing.paint_terrain(board, words, "marsh", [space])
    assert board.terrain_at(space) == {"woods", "marsh"}
    assert drawing.paint_terrain(board, words, "sea", [space]).terrain_at(space) == {"sea"}
    assert drawing.paint_terrain(board, words, drawing.CLEAR, [space]).terrain_at(space) == set()


def test_a_fill_stops_at_other_terrain(tmp_path):
    design = opened(tmp_path).design
    assert set(drawing.patch_around(design.board, at(design, "0303"), design.board.terrain.values())) == set(
        at(design, "0203", "0303", "0304")
    )
    assert len(drawing.patch_around(design.board, 0, design.board.terrain.values())) == 80 - 4


def test_a_major_river_replaces_a_river_and_a_redrawn_fortified_line_turns_round(tmp_path):
    design = opened(tmp_path).design
    words, (a, b, c) = design.rules.vocabulary, at(design, "0203", "0304", "0404")
    assert drawing.draw_borders(design.board, words, "major-river", [(b, a)]).border_at(a, b) == {"major-river"}
    assert drawing.draw_borders(design.board, words, "fortified-line", [(b, c)]).borders["fortified-line"] == {(b, c)}


def test_a_better_road_replaces_a_road_but_not_the_railway(tmp_path):
    design = opened(tmp_path).design
    words, step = design.rules.vocabulary, tuple(at(design, "0304", "0203"))
    board = drawing.draw_route(design.board, words, "minor-road", [step])
    assert drawing.draw_route(board, words, "motorway", [step]).routes_at(*step) == {"motorway", "rail"}


def test_drawing_and_erasing_leaves_no_trace():
    design = blank(GRIDS[0])
    board = drawing.paint_terrain(design.board, design.rules.vocabulary, "woods", [3, 4])
    board = drawing.draw_route(board, design.rules.vocabulary, "rail", [(4, 3)])
    assert drawing.erase_all(board, {3, 4}) == design.board


@pytest.mark.parametrize("grid", GRIDS)
def test_a_line_is_a_shortest_chain(grid):
    for end in grid.block(range(1, 8), range(1, 7)):
        trace = tracing.CentreTrace(grid, grid.centre(9))
        trace.extend(grid.centre(end))
        chain = [9, *(b for _, b in trace.pairs())]
        assert (chain[0], chain[-1], len(chain)) == (9, end, grid.distance(9, end) + 1)
        assert all(b in grid.neighbours(a) for a, b in pairwise(chain))


@pytest.mark.parametrize("grid", GRIDS)
def test_a_fast_stroke_along_hexsides_has_no_gap(grid):
    start, end = grid.outline(10)[0], grid.outline(61)[3]
    trace = tracing.SideTrace(grid, start)
    trace.extend(end, final=True)
    corner = start
    for side in trace.pairs():
        near, corner_beyond = sorted(grid.edge(*side), key=lambda point: math.dist(point, corner))
        assert math.dist(near, corner) < 1
        corner = corner_beyond
    assert math.dist(corner, end) < 1


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("way", [1, -1])
def test_a_line_drawn_round_a_hex_from_inside_protects_that_hex(grid, way):
    corners = [between(corner, grid.centre(31), 0.2) for corner in grid.outline(31)][::way]
    trace = tracing.SideTrace(grid, corners[0])
    for point in [*corners[1:], corners[0]]:
        trace.extend(point)
    assert set(trace.pairs()) == {(31, near) for near in grid.neighbours(31)}


def test_going_back_takes_back_the_end_of_a_road():
    grid = GRIDS[0]
    trace = tracing.CentreTrace(grid, grid.centre(0))
    for space in (27, 18):
        trace.extend(grid.centre(space))
    assert [link(*pair) for pair in trace.pairs()] == [(0, 9), (9, 18)]
