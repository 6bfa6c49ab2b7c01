import math

import numpy
import pytest
from PySide6.QtCore import QRectF

from efsdesk.board import Board, HexGrid, Name, link
from efsdesk.engine.display import Marker
from efsdesk.paint.art import symbols
from efsdesk.paint.counters.position import paint_lone_marker
from efsdesk.paint.lettering.gazetteer import Gazetteer
from efsdesk.paint.lettering.names import Names
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.pens import between, square
from efsdesk.paint.theme import bundled_themes, load_theme
from tests.paint.helpers import differing, drawn, map_image, pixels

THEME = load_theme()
GRID, MIDDLE = HexGrid(7, 7), 24


def picture(board, rect=None, theme=THEME):
    return map_image(MapPainter(board, theme), rect, numbers=False)


def added(board, bare, tolerance=40):
    """The columns and rows of the pixels that one board has more than another."""
    return differing(picture(board), picture(bare), tolerance).nonzero()[::-1]


def test_a_straight_coast_does_not_follow_the_zigzag_of_its_hexes():
    grid = HexGrid(20, 4)
    image = pixels(picture(Board(grid, {"lake": frozenset(range(40))})))[:, 100:-100]
    shore = (image[:, :, 2] > image[:, :, 0] + 20).sum(axis=0)
    # The hexes swing 25 to each side, every two columns.
    swing = abs((shore - shore.mean()) @ numpy.exp(1j * math.tau * numpy.arange(len(shore)) / 173.2)) * 2 / len(shore)
    assert swing < 14 and shore.std() > 3


@pytest.mark.parametrize("side", range(6))
def test_an_anchor_stands_on_the_waters_edge(side):
    near = GRID.around(MIDDLE)[side]
    shore = between(GRID.centre(MIDDLE), GRID.centre(near))
    for terrain, borders in (({"sea": frozenset({near})}, {}), ({}, {"river": frozenset({link(MIDDLE, near)})})):
        xs, ys = added(Board(GRID, terrain | {"port": frozenset({MIDDLE})}, borders), Board(GRID, terrain, borders))
        assert math.dist((xs.mean(), ys.mean()), shore) < 15


def test_a_greater_place_covers_more_ground_and_has_streets():
    areas = []
    for kind in ("town", "city", "major-city"):
        xs, ys = added(Board(GRID, {kind: frozenset({MIDDLE})}), Board(GRID))
        areas.append(len(xs))
        x, y = map(round, GRID.centre(MIDDLE))
        built = [(across, y + 6) in set(zip(xs, ys, strict=True)) for across in range(x - 25, x + 25)]
        assert numpy.count_nonzero(numpy.diff(built)) >= 4
    assert areas[2] > 1.5 * areas[1] > 3 * areas[0]


@pytest.mark.parametrize("name", bundled_themes())
def test_the_grid_shows_in_woods(name):
    theme, (x, y) = load_theme(name), GRID.centre(MIDDLE)
    for kind in ("woods", "forest"):
        grey = pixels(picture(Board(GRID, {kind: frozenset(GRID.spaces)}), QRectF(x - 20, y + 45, 40, 10), theme))
        rows = grey.mean(axis=(1, 2))
        assert (numpy.median(rows) - rows[3:7]).sum() > 40


@pytest.mark.parametrize("kind", ["hill", "mountain"])
def test_high_ground_is_lit_from_the_north_west(kind):
    grey = pixels(picture(Board(GRID, {kind: frozenset({MIDDLE})}), square(GRID.centre(MIDDLE), 60))).mean(axis=2)
    assert grey[:25, :25].mean() > grey[35:, 35:].mean() + 20


@pytest.mark.parametrize("offset", [None, (0, -35), (0, -66)])
def test_a_rivers_name_bends_along_its_bank_and_keeps_off_the_water(offset):
    banks = {"river": frozenset(link(MIDDLE, GRID.around(MIDDLE)[side]) for side in (5, 0, 1))}
    name = Name("Berezina", MIDDLE, "river", offset)
    board = Board(GRID, borders=banks, names=(name,))
    gazetteer = Gazetteer(board, THEME)
    label = Names(gazetteer).label(gazetteer.entry(name))
    assert label.bend > 0.005
    letters = set(zip(*added(board, Board(GRID, borders=banks), 90), strict=True))
    water = set(zip(*added(Board(GRID, borders=banks), Board(GRID), 60), strict=True))
    assert len(letters) > 100 and letters.isdisjoint(water)
    if offset:
        assert (label.box.center().y() < GRID.centre(MIDDLE)[1] - 50) == (offset[1] < -50)


def test_no_two_markers_have_one_outline():
    box, outlines = QRectF(0, 0, 40, 40), {}
    for symbol in symbols()["markers"].keys() - {"other"}:
        image = drawn(lambda painter, s=symbol: paint_lone_marker(painter, Marker(0, s, "ss", ""), box, THEME), box)
        inked = pixels(image).min(axis=2) < 200
        within = [numpy.maximum.accumulate(inked[:, ::way], axis=1)[:, ::way] for way in (1, -1)]
        outlines[symbol] = inked if symbol.startswith("strongpoint") else within[0] & within[1]
    for symbol, outline in outlines.items():
        assert [other for other in outlines if (outline ^ outlines[other]).sum() < 90] == [symbol]


def test_a_hexs_number_makes_way_for_a_name():
    board = Board(GRID, names=(Name("Zuya", MIDDLE, offset=(0, 52)),))
    painter, (x, y) = MapPainter(board, THEME), GRID.centre(MIDDLE + GRID.columns)
    rows = differing(map_image(painter), map_image(painter, numbers=False), 30)[:, round(x) - 9 : round(x) + 9]
    top = rows[round(y) - 60 :].any(axis=1).argmax() + round(y) - 60
    assert painter.name_box(board.names[0]).bottom() < top < y - 20
