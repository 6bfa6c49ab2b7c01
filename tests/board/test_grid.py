"""The hex grid and its searches."""

from itertools import pairwise, product

import pytest

from efsdesk.board import HexGrid, Numbering, link
from efsdesk.board.chains import chains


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
