import itertools
import math
from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF

from efsdesk.board import Board, HexGrid
from efsdesk.engine.display import Badge, Counter, Face, Figure, Line, Marker, Overlay, Picture, Zone
from efsdesk.paint import sprites
from efsdesk.paint.art import symbols
from efsdesk.paint.colours import lightness
from efsdesk.paint.counters.arrows import ARROW_MARGIN
from efsdesk.paint.counters.faces import COUNTER_SIZE, FACE_MARGIN, paint_face, paint_shadow
from efsdesk.paint.counters.overlays import outline_path
from efsdesk.paint.counters.position import paint_counter, paint_picture, stack_rects
from efsdesk.paint.pens import grown
from efsdesk.paint.theme import load_theme
from efsdesk.rules import ruleset
from tests.paint.helpers import differing, drawn

THEME, GREY = load_theme(), load_theme("grey")
BOARD = Board(HexGrid(5, 5))
WHOLE = QRectF(0, 0, *BOARD.grid.size)
FACE = Face("german", "infantry", "XX", "263", (Figure("8"), Figure("9"), Figure("5")))
INFANTRY = Counter("inf", "axis", "263rd", FACE, 12)


def face_image(face, theme=THEME, pixels=68, **options):
    box = QRectF(0, 0, pixels, pixels)
    return drawn(lambda painter: paint_face(painter, face, box, theme, **options), grown(box, 12))


def picture_image(picture, theme=THEME, **options):
    return drawn(lambda painter: paint_picture(painter, BOARD, picture, theme, WHOLE, **options), WHOLE)


def assert_all_differ(images, least):
    for a, b in itertools.combinations(images, 2):
        assert differing(images[a], images[b], 30).sum() >= least, (a, b)


def test_every_symbol_can_be_told_from_every_other_on_a_small_counter():
    names = [*symbols()["units"], "combat-engineer"]
    faces = [replace(FACE, symbol=name) for name in names]
    printed = [ruleset("efs").faces(unit)[0] for unit in ruleset("efs").vocabulary.templates]
    faces += [replace(FACE, symbol=face.symbol, art=face.art) for face in printed if face.art]
    assert_all_differ({face.symbol: face_image(face, pixels=28) for face in faces}, 4)


@pytest.mark.parametrize(
    "change",
    [
        {"size": "III"},
        {"designation": "7"},
        {"corner": "2"},
        {"stacking": "6"},
        {"band": "yellow"},
        {"motorized": True},
        {"reduced": True},
        {"badges": (Badge("G", "Garrison"),)},
        {"figures": (Figure("?"), Figure("?"), Figure("5"))},
        {"figures": (Figure("8", ink="red"), Figure("9"), Figure("5"))},
        {"figures": (Figure("8"), Figure("9"), Figure("5", box="red"))},
    ],
)
def test_all_that_a_face_says_is_drawn(change):
    assert differing(face_image(FACE), face_image(replace(FACE, **change)), 30).sum() > 10


@pytest.mark.parametrize("pixels", [20, 49, 150])
def test_a_counter_stamped_from_a_shared_picture_looks_like_one_drawn_whole(pixels):
    box = QRectF(0, 0, pixels, pixels)
    for designation in ("263", "7", ""):
        face = replace(FACE, designation=designation, badges=(Badge("G", "Garrison"),))
        stamped = partial(paint_counter, counter=replace(INFANTRY, face=face), rect=box, theme=THEME)

        def whole(painter, face=face):
            paint_shadow(painter, face, box, THEME)
            paint_face(painter, face, box, THEME)

        assert not differing(drawn(stamped, grown(box, 30)), drawn(whole, grown(box, 30)), 6).any()


def test_shared_pictures_are_bounded(monkeypatch):
    monkeypatch.setattr(sprites.SPRITES, "most_bytes", 100_000)
    for pixels in range(51, 70):
        drawn(partial(paint_counter, counter=INFANTRY, rect=QRectF(0, 0, pixels, pixels), theme=THEME), WHOLE)
    assert 0 < sprites.SPRITES.bytes <= 100_000


def test_figures_and_palettes_stay_apart_without_colour():
    inks = {ink: replace(FACE, figures=(Figure("8", ink=ink),)) for ink in ("", "red", "yellow")}
    boxes = ("red", "orange", "green", "gray", "blue")
    faces = inks | {f"{box} box": replace(FACE, figures=(Figure("8", box=box),)) for box in boxes}
    assert_all_differ({name: face_image(face, GREY) for name, face in faces.items()}, 20)
    axis = [lightness(GREY.palette(name).fill) for name in ("german", "ss", "axis-ally")]
    soviet = [lightness(GREY.palette(name).fill) for name in ("soviet", "guards", "nkvd", "militia", "soviet-navy")]
    assert min(soviet) - max(axis) > 0.2


def test_wheels_are_not_added_to_a_symbol_that_implies_them():
    tanks = replace(FACE, symbol="armor")
    assert face_image(tanks) == face_image(replace(tanks, motorized=True))


@pytest.mark.parametrize("arrow", [None, *range(0, 360, 30)])
def test_nothing_reaches_past_the_stated_margin(arrow):
    badges = tuple(Badge("WWW", "") for _ in range(6))
    counter = replace(INFANTRY, face=replace(FACE, badges=badges), moved=True)
    box = QRectF(0, 0, 100, 100)
    image = drawn(lambda painter: paint_counter(painter, counter, box, THEME, arrow), grown(box, 80))
    rows, columns = differing(image, drawn(lambda painter: None, grown(box, 80)), 40).nonzero()
    reach = max(abs(edge - 129.5) for edge in (rows.min(), rows.max(), columns.min(), columns.max())) - 50
    assert reach <= (FACE_MARGIN if arrow is None else ARROW_MARGIN) * 100


def test_a_tall_stack_stays_in_its_hex():
    rects = stack_rects(BOARD, 12, [INFANTRY] * 14)
    assert all(rect.width() == COUNTER_SIZE for rect in rects)
    assert all(math.dist(rect.center().toTuple(), BOARD.grid.centre(12)) < 10 for rect in rects)


def test_every_marker_shows_and_can_be_told_apart_under_a_stack():
    stacks = {12: (INFANTRY,) * 3}
    images = {s: picture_image(Picture(stacks, (Marker(12, s, "soviet", ""),)), GREY) for s in symbols()["markers"]}
    assert_all_differ(images | {"none": picture_image(Picture(stacks), GREY)}, 40)


def test_zones_and_lines_can_be_told_apart_without_colour():
    zones = {s: Overlay(zones=(Zone(frozenset({12, 13}), s, ""),)) for s in THEME.zones}
    lines = {f"{s} line": Overlay(lines=(Line((11, 12, 13), s),)) for s in THEME.lines}
    assert_all_differ({name: picture_image(Picture(overlay=each), GREY) for name, each in (zones | lines).items()}, 50)


def test_counters_and_trails_can_be_left_out():
    picture = Picture({12: (INFANTRY,)}, trails=(Line((2, 7, 12), "trail"),))
    assert picture_image(picture, counters=False, trails=False) == picture_image(Picture())
    assert picture_image(picture, counters=False) != picture_image(Picture())


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_an_outline_merges_neighbours_and_keeps_holes(orientation):
    grid = HexGrid(300, 300, orientation)
    for hole in (301, 45_150, 89_698):
        path = outline_path(Board(grid), grid.neighbours(hole))
        assert sorted(len(loop) - 1 for loop in path.toSubpathPolygons()) == [6, 18]
        assert not path.contains(QPointF(*grid.centre(hole)))
        assert all(path.contains(QPointF(*grid.centre(near))) for near in grid.neighbours(hole))
