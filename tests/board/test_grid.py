"""The hex grid and its searches."""

import math
import random
from itertools import pairwise, product

import pytest

from efsdesk.board import HEX_SIZE, HexGrid, Numbering, link
from efsdesk.board.chains import chains
from efsdesk.board.search import cheapest, flood

GRIDS = [HexGrid(7, 6, *layout) for layout in product(("flat", "pointy"), ("even", "odd"))]
every_grid = pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: f"{grid.orientation}-{grid.stagger}")


def test_by_default_even_columns_stand_lower_and_labels_are_column_then_row():
    grid = HexGrid(4, 3)
    assert {grid.label(near) for near in grid.neighbours(grid.find("0201"))} == {"0101", "0102", "0202", "0301", "0302"}
    assert HexGrid(100, 2).label(99) == "100001"
    assert HexGrid(100, 2).find("0101") is None


@pytest.mark.parametrize(
    ("numbering", "label"),
    [
        (Numbering(order="row-column"), "0203"),
        (Numbering(first_column=0, first_row=10), "0211"),
        (Numbering(columns_run="left", rows_run="up"), "2802"),
        (Numbering(letters="columns", digits=1, first_column=25), "AA2"),
        (Numbering(separator=".", digits=1), "3.2"),
    ],
)
def test_numberings(numbering, label):
    grid = HexGrid(30, 3, numbering=numbering)
    assert grid.label(grid.at(2, 1)) == label
    assert grid.find(f" {label.lower()} ") == grid.at(2, 1)


@every_grid
def test_neighbours_are_a_hex_apart_and_share_an_edge(grid):
    for a, b in product(range(grid.count), repeat=2):
        touching = math.isclose(math.dist(grid.centre(a), grid.centre(b)), HEX_SIZE)
        assert (b in grid.neighbours(a)) == touching
        if touching:
            assert all(any(math.dist(p, q) < 1e-6 for q in grid.edge(b, a)) for p in grid.edge(a, b))


@every_grid
def test_distance_is_the_number_of_steps(grid):
    for start in range(grid.count):
        steps = flood([start], grid.neighbours).costs
        assert steps == {space: grid.distance(start, space) for space in range(grid.count)}
        assert set(grid.within(start, 2)) == {space for space, count in steps.items() if count <= 2}


@every_grid
def test_a_point_just_inside_a_corner_is_in_that_hex(grid):
    for space in range(grid.count):
        x, y = grid.centre(space)
        for corner_x, corner_y in grid.outline(space):
            point = (x + 0.98 * (corner_x - x), y + 0.98 * (corner_y - y))
            assert grid.space_at(*point) == space
            assert space in grid.spaces_in(*point, *point)
    assert grid.space_at(-5, -5) is None


def test_cheapest_agrees_with_plain_relaxation():
    grid, chance = HexGrid(6, 6), random.Random(0)
    price = {(a, b): chance.randint(0, 5) for a in range(grid.count) for b in grid.neighbours(a)}
    best = {0: 0}
    for _, ((a, b), cost) in product(range(grid.count), price.items()):
        if a in best:
            best[b] = min(best.get(b, math.inf), best[a] + cost)
    found = cheapest({0: 0}, lambda a: [(b, price[a, b]) for b in grid.neighbours(a)], limit=6)
    assert found.costs == {space: cost for space, cost in best.items() if cost <= 6}
    assert all(sum(price[step] for step in pairwise(found.path(space))) == cost for space, cost in found.costs.items())


def test_chains_break_at_junctions_and_close_loops():
    links = {(0, 1), (1, 2), (2, 3), (2, 4), (7, 8), (8, 9), (7, 9)}
    found = chains(links)
    assert found == [[0, 1, 2], [2, 3], [2, 4], [7, 8, 9, 7]]
    assert {link(*step) for chain in found for step in pairwise(chain)} == links


@pytest.mark.parametrize(
    ("order", "run", "first"), list(product(["column-row", "row-column"], ["right", "left"], [0, 1, 97]))
)
def test_the_quick_look_up_of_a_label_agrees_with_parsing_it(order, run, first):
    grid = HexGrid(5, 4, numbering=Numbering(order=order, columns_run=run, first_column=first), absent=frozenset({7}))
    labels = [grid.label(space) for space in range(grid.count)]
    assert [grid.find(label) for label in labels] == [None if space == 7 else space for space in range(grid.count)]
    for label in (*labels, *(label[:-1] for label in labels), *(label[::-1] for label in labels), "", "00000"):
        # A space in front sends it the long way.
        assert grid.find(label) == grid.find(f" {label}")
