"""The front as a curve."""

import math
import random
from itertools import pairwise

import pytest
from PySide6.QtCore import QPointF

from efsdesk.board import HexGrid
from efsdesk.board.bits import bits_of
from efsdesk.paint.pens import bearing, between, heading, polyline, stepped
from efsdesk.paint.situation.outlines import outline

GRIDS = [HexGrid(14, 12, orientation, stagger) for orientation in ("flat", "pointy") for stagger in ("even", "odd")]


def outlines(grid, ours, occupied=()):
    ground, enemy = bits_of(ours), bits_of(set(grid.spaces) - set(ours))
    return outline(grid, ground, enemy, occupied), outline(grid, enemy, ground, occupied)


def encloses(rings, point):
    return sum(polyline(ring, closed=True).contains(QPointF(*point)) for ring in rings) % 2 == 1


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("seed", range(4))
def test_every_hex_stays_on_its_own_side_however_ragged_the_front(grid, seed):
    ours = set(random.Random(seed).sample(grid.spaces, grid.count // 2))
    first, second = outlines(grid, ours)
    assert {space for space in grid.spaces if encloses(first.rings, grid.centre(space))} == ours
    assert {space for space in grid.spaces if not encloses(second.rings, grid.centre(space))} == ours


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("axis", [0, 1])
def test_a_straight_front_is_no_staircase_and_has_its_ground_on_the_right(grid, axis):
    ours = {space for space in grid.spaces if grid.column_row(space)[axis] < 6}
    (front,) = outlines(grid, ours)[0].fronts
    middle = front[8:-8]
    bearings = [bearing(a, b) for a, b in pairwise(middle)]
    assert max(abs((b - a + 180) % 360 - 180) for a, b in pairwise(bearings)) < 10
    for a, b in pairwise(middle):
        assert grid.space_at(*stepped(between(a, b), heading(a, b), 0, 45)) in ours


def test_a_ring_goes_round_a_counter_and_not_under_it():
    grid = GRIDS[0]
    lone = grid.at(5, 5)
    (ring,) = outlines(grid, {lone}, {lone})[0].fronts
    assert ring[0] == ring[-1]
    assert min(math.dist(point, grid.centre(lone)) for point in ring) > 38


def test_a_coast_is_no_front():
    grid = GRIDS[0]
    assert outline(grid, bits_of([grid.at(2, 2)]), bits_of([grid.at(8, 8)]), ()).fronts == ()
