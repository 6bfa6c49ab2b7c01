"""Strokes that begin, end or pass off the map, and lines without gaps."""

import math

import pytest
from PySide6.QtCore import QRectF

from efsdesk.board import Board, HexGrid
from efsdesk.board.search import flood
from efsdesk.editing import tracing
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.pens import between
from efsdesk.paint.theme import load_theme
from tests.paint.helpers import map_image, pixels

GRIDS = [HexGrid(7, 6, lie, stagger) for lie in ("flat", "pointy") for stagger in ("even", "odd")]


def traced(kind, grid, start, end, steps):
    trace = kind(grid, start)
    for step in range(1, steps + 1):
        trace.extend(between(start, end, step / steps), final=step == steps)
    return trace.pairs()


def cuts_in_two(grid, sides):
    walls = {frozenset(side) for side in sides}
    reached = flood([0], lambda a: [b for b in grid.neighbours(a) if frozenset((a, b)) not in walls]).costs
    return len(reached) < grid.count


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("steps", [1, 40])
@pytest.mark.parametrize("beyond", [0, 30, 400])
def test_a_river_from_edge_to_edge_cuts_the_map_in_two(grid, steps, beyond):
    width, height = grid.size
    for along in range(150, 400, 17):
        down = (along, -beyond), (along + 40, height + beyond)
        across = (width + beyond, along), (-beyond, along + 40)
        for start, end in (down, across):
            assert cuts_in_two(grid, traced(tracing.SideTrace, grid, start, end, steps)), (start, end)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_river_can_begin_at_any_corner(grid):
    goal = grid.outline(grid.at(3, 3))[0]
    for corner in {corner for space in grid.spaces for corner in grid.outline(space)}:
        if math.dist(corner, goal) > 1:
            last = traced(tracing.SideTrace, grid, corner, goal, 1)[-1]
            assert min(math.dist(end, goal) for end in grid.edge(*last)) < 1


@pytest.mark.parametrize("ink", [("border", "canal"), ("route", "motorway"), ("terrain", "marsh")])
def test_every_pen_draws_from_off_the_map_and_nothing_while_it_stays_off(hands, edit, ink):
    edit()
    hands.keys("F5", "B")
    hands.ink(*ink)
    before, (width, height) = hands.design, hands.design.grid.size
    hands.stroke((-90, 100), (-90, 500))
    assert hands.design == before
    hands.stroke((-90, 450), (width + 90, 450), (width + 90, height + 190), (300, height + 190))
    board = hands.design.board
    drawn = (board.borders | board.routes | board.terrain)[ink[1]]
    spaces = drawn if ink[0] == "terrain" else {space for pair in drawn for space in pair}
    assert {board.grid.column_row(space)[0] for space in spaces} == set(range(10))
    assert {board.grid.column_row(space)[1] for space in spaces} <= {3, 4, 5}


def test_the_eraser_and_the_fill_may_be_pressed_off_the_map(hands, edit):
    edit()
    hands.keys("F5", "F")
    before = hands.design
    hands.stroke((-90, 100))
    assert hands.design == before
    hands.keys("E")
    hands.stroke((hands.design.grid.centre(hands.at("0303"))[0], -90), "0301", "0304")
    assert hands.design.board.terrain["woods"] == {hands.at("0203")}


@pytest.mark.parametrize("grid", GRIDS)
def test_a_fortified_line_is_painted_in_one_piece(qapp, grid):
    sides = traced(tracing.SideTrace, grid, (60, 130), (560, 400), 1)
    painter = MapPainter(Board(grid, borders={"fortified-line": frozenset(sides)}), load_theme())
    image = pixels(map_image(painter, QRectF(0, 0, *map(round, grid.size))))
    inked = {(y, x) for y, x in zip(*(abs(image - (0x8A, 0x2B, 0x22)).max(axis=2) < 30).nonzero(), strict=True)}

    def touching(spot):
        return inked.intersection((spot[0] + dy, spot[1] + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1))

    assert len(sides) > 8
    assert len(flood([min(inked)], touching).costs) > 0.98 * len(inked)
