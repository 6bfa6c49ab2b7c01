from dataclasses import replace
from itertools import product

import pytest

from efsdesk.board import HexGrid, Numbering, Sheet
from efsdesk.editing import regions
from efsdesk.editing.design import EditError
from efsdesk.editing.files import rewrite
from efsdesk.editing.reshaping import Frame, losses, reframed, regridding
from tests.editing.helpers import SAMPLE, at, blank, layout, opened

NUMBERINGS = [
    Numbering(),
    Numbering(first_column=0, first_row=0),
    Numbering(first_column=97, first_row=10),
    Numbering(columns_run="left", rows_run="up"),
    Numbering(order="row-column", digits=3),
    Numbering(letters="columns", first_column=24, digits=1),
    Numbering(letters="rows", order="row-column", separator="-"),
    Numbering(separator=".", digits=1, first_row=8),
]


@pytest.mark.parametrize(
    ("lie", "stagger", "numbering"), list(product(("flat", "pointy"), ("even", "odd"), NUMBERINGS))
)
def test_label_to_hex_to_pixel_and_back(tmp_path, lie, stagger, numbering):
    sheets = (Sheet(name="A", columns=3, rows=5), Sheet(name="B", left=3, columns=4, rows=5, numbering=numbering))
    design = regridding(blank(HexGrid(7, 5)), HexGrid(7, 5, lie, stagger, numbering, sheets)).design
    grid = opened(tmp_path, rewrite(design, tmp_path / "x").source.text).design.grid
    assert grid == design.grid
    labels = [grid.label(space) for space in range(grid.count)]
    assert len(set(labels)) == grid.count
    for label in labels:
        x, y = grid.centre(grid.find(label))
        for corner in ((x, y), *grid.outline(grid.find(label))):
            assert grid.label(grid.space_at(x + 0.95 * (corner[0] - x), y + 0.95 * (corner[1] - y))) == label


@pytest.mark.parametrize("frame", [Frame(-1, 0, 11, 8), Frame(-2, -3, 14, 12), Frame(-3, 1, 9, 5), Frame(0, 2, 4, 2)])
def test_resizing_keeps_every_shape(tmp_path, frame):
    design = opened(tmp_path).design
    resized = reframed(design, frame)
    assert layout(resized) == layout(design)
    assert losses(design, resized) == ""


def test_a_change_of_stagger_keeps_every_shape(tmp_path):
    design = opened(tmp_path).design
    assert layout(regridding(design, replace(design.grid, stagger="odd")).design) == layout(design)


def test_a_crop_tells_what_it_leaves_out_and_sends_units_to_the_tray(tmp_path):
    design = opened(tmp_path).design
    cropped = reframed(design, Frame(0, 0, 3, 8))
    assert [unit.hex is None for unit in cropped.units] == [False, True]
    assert cropped.setup.victory.places == ()
    assert cropped.setup.start.strongpoints == {}
    assert "names: 1" in losses(design, cropped)
    assert "wait to be placed: 1" in losses(design, cropped)


@pytest.mark.parametrize("numbering", NUMBERINGS)
def test_a_cut_can_keep_its_numbers(numbering):
    design = blank(HexGrid(120, 20, numbering=numbering))
    cut = reframed(design, Frame(3, 4, 5, 6), keep_numbers=True)
    assert [cut.grid.label(cut.grid.at(x, 5)) for x in range(5)] == [
        design.grid.label(design.grid.at(x + 3, 9)) for x in range(5)
    ]


def test_a_sheet_that_is_cut_keeps_its_numbers():
    design = blank(HexGrid(8, 4, sheets=(Sheet(name="B", left=2, columns=6, rows=4, numbering=Numbering()),)))
    assert reframed(design, Frame(3, 1, 4, 2)).grid.label(0) == design.grid.label(design.grid.at(3, 1)) == "B-0202"


def test_a_grid_that_no_file_could_hold_is_refused():
    with pytest.raises(EditError, match="does not lie within"):
        regridding(blank(HexGrid(4, 4)), HexGrid(4, 4, sheets=(Sheet(name="A", columns=9, rows=1),)))
    with pytest.raises(EditError, match="start at 0"):
        reframed(blank(HexGrid(4, 4)), Frame(-2, 0, 6, 4), keep_numbers=True)


@pytest.mark.parametrize("target", ["0704", "0805", "0806"])
def test_a_pasted_region_keeps_its_shape_on_odd_and_even_columns(tmp_path, target):
    design = opened(tmp_path).design
    spaces = frozenset(Frame(0, 2, 4, 2).spaces(design.grid))
    clip = regions.Clip(design, spaces, at(design, "0304"))
    pasted = regions.pasted(design, clip, at(design, target))
    assert layout(pasted, clip.footprint(design.grid, at(design, target))) == layout(design)
    assert layout(pasted, spaces) == layout(design)
    assert len({unit.id for unit in pasted.units}) == 4


def test_a_moved_region_leaves_nothing_behind_and_keeps_its_ids(tmp_path):
    design = opened(tmp_path, SAMPLE).design
    clip = regions.Clip(design, frozenset(Frame(0, 2, 4, 2).spaces(design.grid)), at(design, "0304"))
    moved = regions.shifted(design, clip, at(design, "0405"))
    assert layout(moved) == layout(design)
    assert [(unit.id, moved.board.label(unit.hex)) for unit in moved.units] == [("pontoon", "0305"), ("rifle", "0506")]
    assert [moved.board.label(place.hex) for place in moved.setup.victory.places] == ["0506"]
