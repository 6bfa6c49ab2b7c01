"""A bridge's or a flotilla's arrow is bold, and points at one hexside."""

import pytest
from PySide6.QtCore import QRectF

from efsdesk.board import Board, HexGrid
from efsdesk.engine.display import Counter, Face, Figure, Picture
from efsdesk.paint.counters.arrows import arrow_outline, fitted
from efsdesk.paint.counters.faces import paint_face
from efsdesk.paint.counters.position import paint_counter, paint_picture
from efsdesk.paint.pens import between, grown, sides, square
from efsdesk.paint.theme import load_theme
from efsdesk.rules import ruleset
from tests.paint.helpers import drawn, pixels

FIGURES = Figure("1"), Figure("1"), Figure("16")
EFS = ruleset("efs")
BRIDGE, FLOTILLA = (
    next(EFS.faces(unit)[0] for unit in EFS.vocabulary.templates if unit.type == kind)
    for kind in ("bridge", "flotilla")
)
INFANTRY = Counter("infantry", "axis", "", Face("german", "infantry", figures=FIGURES), 12)
GREY = load_theme("grey")


def black_share(image, rect):
    left, top, right, bottom = map(round, sides(rect))
    return (pixels(image)[top:bottom, left:right].max(axis=2) < 50).mean()


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("face", [BRIDGE, FLOTILLA], ids=["bridge", "flotilla"])
@pytest.mark.parametrize("others", [0, 1, 6])
def test_on_grey_paper_the_arrow_blackens_its_own_hexside_and_no_other(orientation, face, others):
    board = Board(HexGrid(5, 5, orientation))
    grid, whole = board.grid, QRectF(0, 0, *board.grid.size)
    middles = {near: square(between(grid.centre(12), grid.centre(near), 0.46), 12) for near in grid.neighbours(12)}
    for facing in middles:
        picture = Picture({12: (*[INFANTRY] * others, Counter("it", "axis", "", face, 12, facing))})
        image = drawn(lambda painter, picture=picture: paint_picture(painter, board, picture, GREY, whole), whole)
        assert [near for near, middle in middles.items() if black_share(image, middle) > 0.7] == [facing]


@pytest.mark.parametrize(("face", "part"), [(BRIDGE, QRectF(38, 25, 24, 20)), (FLOTILLA, QRectF(74, 18, 10, 12))])
def test_the_arrow_is_printed_on_a_counter_that_faces_nothing_yet(face, part):
    box = QRectF(0, 0, 100, 100)
    assert black_share(drawn(lambda painter: paint_face(painter, face, box, GREY, cut=True), box), part) > 0.9


def test_on_the_map_a_counter_that_faces_nothing_points_nowhere():
    box, shaft = QRectF(0, 0, 100, 100), QRectF(46, 30, 8, 40)
    bridge = Counter("it", "axis", "", BRIDGE, 12)
    assert black_share(drawn(lambda painter: paint_counter(painter, bridge, box, GREY), box), shaft) == 0


@pytest.mark.parametrize("face", [BRIDGE, FLOTILLA], ids=["bridge", "flotilla"])
def test_in_a_fan_or_a_list_the_arrow_keeps_to_its_cell(face):
    cell = QRectF(10, 20, 60, 60)
    for angle in range(0, 360, 30):
        body = fitted(face, cell, angle)
        assert grown(cell, 3).contains(body | arrow_outline(face, body, angle).boundingRect())
        assert body.width() > 40
