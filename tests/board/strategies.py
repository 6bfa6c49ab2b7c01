"""Grids of every layout, for property tests."""

from hypothesis import strategies as st

from efsdesk.board import HexGrid, Numbering

numberings = st.builds(
    Numbering,
    first_column=st.integers(0, 120),
    first_row=st.integers(0, 120),
    columns_run=st.sampled_from(["right", "left"]),
    rows_run=st.sampled_from(["down", "up"]),
    order=st.sampled_from(["column-row", "row-column"]),
    letters=st.sampled_from(["none", "columns", "rows"]),
    past_z=st.sampled_from(["aa-ab", "aa-bb"]),
    digits=st.integers(0, 4),
    separator=st.sampled_from(["", ".", "-"]),
).filter(Numbering.is_writable)


@st.composite
def grids(draw, gaps=True):
    """With `gaps`, any hex but the last may be absent."""
    columns, rows = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    absent = frozenset()
    if gaps:
        absent = draw(st.frozensets(st.integers(0, columns * rows - 1), max_size=8)) - {columns * rows - 1}
    orientation, stagger = draw(st.sampled_from(["flat", "pointy"])), draw(st.sampled_from(["even", "odd"]))
    return HexGrid(columns, rows, orientation, stagger, draw(numberings), absent=absent)


def hexes_of(grid, **sizes):
    return st.frozensets(st.sampled_from(grid.spaces), **sizes)


def steps_of(grid, **sizes):
    """Some pairs of neighbours, each in one direction."""
    every = [(a, b) for a in grid.spaces for b in grid.neighbours(a)]
    return st.frozensets(st.sampled_from(every), **sizes) if every else st.just(frozenset())
