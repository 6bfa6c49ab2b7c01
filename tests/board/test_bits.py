import random
from itertools import product

import pytest

from efsdesk.board import HexGrid
from efsdesk.board.bits import HexSet, Steps, bits_of

SHAPES = list(product([1, 2, 3, 8], [1, 2, 7], ["flat", "pointy"], ["even", "odd"]))


def test_the_steps_all_over_a_grid_are_its_neighbours():
    for shape, holes in product(SHAPES, (0, 3)):
        count = shape[0] * shape[1]
        grid = HexGrid(*shape, absent=frozenset(random.Random(count).choices(range(count), k=holes)))
        assert set(Steps.all_over(grid)) == {(a, b) for a in grid.spaces for b in grid.neighbours(a)}, grid


@pytest.mark.parametrize("seed", range(5))
def test_steps_behave_like_sets_of_pairs(seed):
    chance, grid = random.Random(seed), HexGrid(9, 6)
    every = sorted(Steps.all_over(grid))
    a, b = (set(chance.sample(every, 60)) for _ in range(2))
    hexes = set(chance.sample(grid.spaces, 20))
    first, second, bits = Steps.of(a), Steps.of(b), bits_of(hexes)
    assert (set(first | second), set(first & second), set(first - second)) == (a | b, a & b, a - b)
    assert set(first.both_ways()) == a | {(to, start) for start, to in a}
    assert set(first.into(bits)) == {step for step in a if step[1] in hexes}
    assert set(first.out_of(~bits)) == {step for step in a if step[0] not in hexes}
    assert HexSet(first.onward(bits)) == {to for start, to in a if start in hexes}
    assert [step for step in every if step in first] == sorted(a)


def test_a_set_holds_nothing_beyond_its_bits():
    hexes = HexSet(bits_of([0, 5, 6]))
    assert [space for space in (None, -2, -1, *range(99)) if space in hexes] == [0, 5, 6] == list(hexes)
    assert (len(hexes), hexes - {5}, list(HexSet(0))) == (3, {0, 6}, [])
