"""Plates, strength marks and badges."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF

from efsdesk.board import HexGrid
from efsdesk.engine.display import Badge, Counter, Face
from efsdesk.engine.show.situation_map import MapObjective, MapPocket, SituationMap
from efsdesk.paint.counters.faces import COUNTER_SIZE, paint_badge
from efsdesk.paint.pens import square
from efsdesk.paint.situation.ground import Stretch, Tint
from efsdesk.paint.situation.layout import SituationLayout
from efsdesk.paint.situation.plates import Plate, Unsupplied
from efsdesk.paint.situation.strengths import mark_of
from efsdesk.paint.theme import load_theme
from tests.paint.helpers import differing, drawn

GRID = HexGrid(30, 24)
TOWN = GRID.at(12, 12)
pytestmark = pytest.mark.usefixtures("qapp")


def only(kind, shapes):
    return [shape for shape in shapes if isinstance(shape, kind)]


def counter(strength, symbol="infantry", motorized=False, moved=False):
    return Counter(
        "id", "soviet", "", Face("soviet", symbol, motorized=motorized, side=1), moved=moved, strength=strength
    )


@pytest.mark.parametrize("scale", [0.2, 0.4, 1])
def test_crowded_objectives_keep_their_names_and_stay_on_the_map(scale):
    spaces = [TOWN, *GRID.neighbours(TOWN)[:3], 0, GRID.count - 1]
    situation = SituationMap(objectives=tuple(MapObjective(space, "Balaklava", 4, 1) for space in spaces))
    plates = only(Plate, SituationLayout(GRID, situation).over(scale))
    boxes = [QRectF(*plate.box) for plate in plates]
    assert [plate.wording.name for plate in plates] == ["Balaklava"] * 6
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert all(QRectF(0, 0, *GRID.size).contains(box) and box.height() * scale >= 15 for box in boxes)


def test_a_plate_keeps_off_counters_and_obstacles():
    occupied = frozenset({TOWN, GRID.at(12, 13)})
    situation = SituationMap(objectives=(MapObjective(TOWN, "Orsha", 2, 0),), occupied=occupied)
    tray = square(GRID.centre(GRID.at(12, 11)), 110)
    (plate,) = only(Plate, SituationLayout(GRID, situation, obstacles=[tray]).over(0.3))
    in_the_way = [tray, *(square(GRID.centre(space), COUNTER_SIZE) for space in occupied)]
    assert not any(map(QRectF(*plate.box).intersects, in_the_way))


def test_from_far_away_a_pocket_speaks_for_the_stacks_inside_it():
    situation = SituationMap(pockets=(MapPocket(frozenset({TOWN}), 1, 3),), unsupplied=frozenset({TOWN, 40}))
    layout = SituationLayout(GRID, situation)
    assert [len(only(Unsupplied, layout.over(scale))) for scale in (1, 0.2)] == [2, 1]
    assert [plate.wording.name for plate in only(Plate, layout.over(0.2))] == ["Pocket: 3 units"]


def test_close_in_the_tint_is_gone_and_the_front_stays():
    north = (1 << 300) - 1
    layout = SituationLayout(GRID, SituationMap(grounds=(north, (1 << GRID.count) - 1 & ~north)))
    assert [tint.side for tint in only(Tint, layout.under(0.2))] == [0, 1]
    assert {type(shape) for shape in layout.under(0.72)} == {Stretch}


@pytest.mark.parametrize(("strengths", "text"), [((4, 5), "9"), ((4, None), "4?"), ((None, None), "?"), ((0,), "")])
def test_a_mark_adds_up_what_is_known(strengths, text):
    assert mark_of([counter(strength) for strength in strengths]).text == text


def test_a_truck_neither_leads_a_stack_nor_makes_it_motorized():
    mark = mark_of([counter(0, "truck", motorized=True), counter(4, moved=True)])
    assert (mark.symbol.symbol, mark.mobile, mark.moved) == ("infantry", False, False)


@pytest.mark.parametrize("tone", ["plain", "bad"])
def test_the_sides_badges_differ_without_colour(tone):
    def badge(side):
        theme = load_theme("grey")
        return drawn(
            lambda painter: paint_badge(painter, Badge("E", "", tone), 20, 20, theme, side), square((20, 20), 40)
        )

    assert differing(badge(0), badge(1), 60).sum() > 40
