import dataclasses
import itertools
import math
import random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from efsdesk.board import Board, HexGrid, Name, link
from efsdesk.paint.map.chunk import Chunk
from efsdesk.paint.map.lattice import Lattice
from efsdesk.paint.map.swatches import swatch
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.pens import between
from efsdesk.paint.theme import load_theme, theme_names
from tests.paint.helpers import differing, drawn, map_image, pixels, varied_board

THEME = load_theme()
GRIDS = list(itertools.product(("flat", "pointy"), ("even", "odd")))


def colour_at(image, point):
    return image.pixelColor(round(point[0]), round(point[1])).name()


@pytest.mark.parametrize(("orientation", "stagger"), GRIDS)
@pytest.mark.parametrize("scale", [0.16, 0.5])
def test_tiles_painted_apart_make_the_same_picture_as_the_whole(orientation, stagger, scale):
    board, side = varied_board(14, 13, orientation, stagger), 300

    def in_tiles(painter):
        for x, y in itertools.product(range(4), repeat=2):
            MapPainter(board, THEME).paint(painter, QRectF(x * side, y * side, side, side))

    whole = QRectF(0, 0, 4 * side, 4 * side)
    assert not differing(drawn(in_tiles, whole, scale), map_image(MapPainter(board, THEME), whole, scale), 3).any()


@pytest.mark.parametrize(("orientation", "stagger"), GRIDS)
def test_terrain_covers_its_own_hexes_and_no_others(orientation, stagger):
    grid = HexGrid(9, 8, orientation, stagger)
    lakes = frozenset(random.Random(2).sample(range(grid.count), 35))
    image = map_image(MapPainter(Board(grid, {"lake": lakes}), THEME), numbers=False)
    for space in range(grid.count):
        for corner in grid.outline(space):
            expected = THEME.terrain("lake").fill if space in lakes else THEME.paper
            assert colour_at(image, between(grid.centre(space), corner, 0.55)) == expected


@pytest.mark.parametrize(("orientation", "stagger"), GRIDS)
def test_on_a_map_with_absent_hexes_no_terrain_lies_outside_the_rim(orientation, stagger):
    grid = HexGrid(5, 5, orientation, stagger, absent=frozenset({0}))
    image = map_image(MapPainter(Board(grid, {"woods": frozenset(grid.spaces)}), THEME), numbers=False)
    for x, y in itertools.product(range(5, image.width() - 5, 10), range(5, image.height() - 5, 10)):
        if all(math.dist((x, y), grid.centre(space)) > 61 for space in grid.spaces):
            assert colour_at(image, (x, y)) == "#ffffff"


def test_no_paper_shows_where_chunks_of_one_terrain_meet():
    grid = HexGrid(14, 14)
    board = Board(grid, {"lake": frozenset(range(grid.count))})
    image = map_image(MapPainter(board, THEME), QRectF(0, 0, 1200, 1400), 0.13)
    assert len({tuple(pixel) for row in pixels(image) for pixel in row}) == 1


@pytest.mark.parametrize(("orientation", "stagger"), GRIDS)
def test_a_river_lies_on_its_hexsides_and_a_road_crosses_its_own(orientation, stagger):
    grid = HexGrid(5, 5, orientation, stagger)
    near = grid.neighbours(12)
    board = Board(
        grid,
        borders={"major-river": frozenset(link(12, there) for there in near[:3])},
        routes={"main-road": frozenset({link(12, near[4])})},
    )
    image = map_image(MapPainter(board, THEME), numbers=False)
    found = [colour_at(image, between(grid.centre(12), grid.centre(there))) for there in near]
    water = [bytes.fromhex(shade[1:])[2] > bytes.fromhex(shade[1:])[0] for shade in found]
    assert water == [True, True, True, False, False, False]
    assert found[4] == THEME.route("main-road").ink


@pytest.mark.parametrize("protected", [(6, 7), (7, 6)])
def test_a_fortified_line_stands_in_the_hex_that_it_protects(protected):
    grid = HexGrid(4, 4)
    bare = map_image(MapPainter(Board(grid), THEME))
    fortified = map_image(MapPainter(Board(grid, borders={"fortified-line": frozenset({protected})}), THEME))
    rows, columns = differing(bare, fortified, 60).nonzero()
    inked = [grid.space_at(x + 0.5, y + 0.5) for x, y in zip(columns, rows, strict=True)]
    # Its ends run on a little, to meet the line of the next hex.
    assert inked.count(protected[0]) > 0.8 * len(inked) and protected[1] not in inked


def test_a_road_and_a_railway_on_one_link_both_show():
    grid, links = HexGrid(3, 4), frozenset({(4, 7)})
    image = map_image(MapPainter(Board(grid, routes={"main-road": links, "rail": links}), THEME), numbers=False)
    x, y = between(grid.centre(4), grid.centre(7))
    across = [colour_at(image, (x + dx, y + 4)) for dx in range(-12, 13)]
    assert {THEME.route("main-road").ink, THEME.route("rail").ink} <= set(across)


@pytest.mark.parametrize("seed", range(4))
def test_after_an_edit_only_the_dirty_rectangles_change_and_all_is_as_if_drawn_afresh(seed):
    chance, board = random.Random(seed), varied_board(15, 13, *GRIDS[seed], seed=seed)
    painter, scale = MapPainter(board, THEME), 0.5
    before = map_image(painter, scale=scale)
    for table, kind in (
        ("terrain", "sea"),
        ("terrain", "major-city"),
        ("routes", "rail"),
        ("borders", "river"),
        ("names", ""),
    ):
        space = chance.choice(board.names).space
        pair = link(space, chance.choice(board.grid.neighbours(space)))
        old = getattr(board, table)
        if table == "names":
            new = (*old[1:], Name("Novgorod-Seversky", space))
        else:
            new = {**old, kind: old[kind] ^ {space if table == "terrain" else pair}}
        board = dataclasses.replace(board, **{table: new})
        dirty = painter.changed(board)
        after = map_image(painter, scale=scale)
        assert after == map_image(MapPainter(board, THEME), scale=scale)
        changed = differing(before, after, 2)
        assert changed.any()
        for rect in dirty:
            top, left = max(0, int(rect.top() * scale)), max(0, int(rect.left() * scale))
            changed[top : int(rect.bottom() * scale) + 1, left : int(rect.right() * scale) + 1] = False
        assert not changed.any()
        before = after


@pytest.mark.parametrize(("orientation", "stagger"), GRIDS)
def test_from_afar_terrain_is_where_it_belongs(orientation, stagger):
    grid = HexGrid(80, 60, orientation, stagger)
    painter = MapPainter(Board(grid), THEME)
    map_image(painter, scale=0.05)
    painter.changed(Board(grid, {"sea": frozenset(grid.within(grid.at(60, 10), 2))}))
    image = map_image(painter, scale=0.05)
    for place, shade in (((60, 10), THEME.terrain("sea").fill), ((60, 15), THEME.paper), ((10, 50), THEME.paper)):
        assert colour_at(image, [v * 0.05 for v in grid.centre(grid.at(*place))]) == shade


def test_crowded_names_avoid_each_other_and_stay_on_the_map():
    grid = HexGrid(7, 7)
    spaces = [0, 6, 48, *grid.within(24, 1)]
    names = tuple(Name(f"Krasnoye {space}", space) for space in spaces)
    painter = MapPainter(Board(grid, {"town": frozenset(spaces)}, names=names), THEME)
    boxes = [painter.name_box(name) for name in names]
    assert all(painter.bounds.contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))


@pytest.mark.parametrize("scale", [0.25, 0.5])
def test_hundreds_of_names_in_one_hex_are_still_drawn(scale):
    painter = MapPainter(Board(HexGrid(5, 5), names=tuple(Name(f"{n:03}", 12) for n in range(340))), THEME)
    assert differing(map_image(painter, scale=scale), map_image(painter, scale=scale, names=False), 60).any()


def test_from_afar_a_city_keeps_a_readable_name_and_follows_an_edit():
    grid, scale = HexGrid(80, 60), 0.05
    city = grid.at(40, 30)
    board = Board(grid, {"major-city": frozenset({city})}, names=(Name("Smolensk", city), Name("Hamlet", 500)))
    painter = MapPainter(board, THEME)
    rows, columns = differing(
        map_image(painter, scale=scale), map_image(painter, scale=scale, names=False), 60
    ).nonzero()
    assert 7 <= rows.max() - rows.min() <= 12
    (dirty, *_) = sorted(painter.changed(dataclasses.replace(board, names=()), scale), key=QRectF.width, reverse=True)
    assert dirty.left() * scale <= columns.min() < columns.max() <= dirty.right() * scale


def test_a_name_with_an_offset_goes_where_it_was_put():
    grid, name = HexGrid(5, 5), Name("Dnieper", 12, "river", (30, -20), 45)
    centre = MapPainter(Board(grid, names=(name,)), THEME).name_box(name).center()
    assert (centre.x() - 30, centre.y() + 20) == pytest.approx(grid.centre(12))


@pytest.mark.parametrize("theme", theme_names())
def test_every_kind_looks_different_even_one_that_the_theme_does_not_know(theme):
    kinds = {
        "terrain": [
            "clear",
            "woods",
            "hill",
            "marsh",
            "swamp",
            "mountain",
            "alpine",
            "sea",
            "town",
            "city",
            "major-city",
            "port",
            "lava",
        ],
        "border": ["river", "major-river", "canal", "lake", "sea", "fortified-line", "hedge"],
        "route": ["motorway", "main-road", "minor-road", "rail", "pipeline"],
    }
    images = {(g, kind): swatch(g, kind, load_theme(theme)).toImage() for g in kinds for kind in kinds[g]}
    for a, b in itertools.combinations(images, 2):
        assert differing(images[a], images[b], 25).sum() > 15, (a, b)


def test_the_grey_theme_has_no_colour_and_uses_less_ink():
    grey, paper = (pixels(map_image(MapPainter(varied_board(), load_theme(n)), scale=0.5)) for n in ("grey", "paper"))
    assert (grey.max(axis=2) == grey.min(axis=2)).all()
    assert (255 - grey).sum() < (255 - paper).sum() / 2


@pytest.mark.parametrize("ratio", [1.5, 2])
def test_a_dense_screen_gets_every_pixel(ratio):
    rect, map_painter = QRectF(300, 200, 800, 800), MapPainter(varied_board(), THEME)
    image = QImage(round(600 * ratio), round(600 * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.scale(0.75, 0.75)
        painter.translate(-rect.topLeft())
        map_painter.paint(painter, rect)
    assert not differing(image, map_image(map_painter, rect, 0.75 * ratio, detail=0.75), 3).any()


def test_a_chunk_of_a_shallow_map_finds_each_link_once():
    grid = HexGrid(6, 2)
    pairs = frozenset((a, b) for a in grid.spaces for b in grid.neighbours(a) if a < b)
    links = Chunk(Board(grid, routes={"rail": pairs}), load_theme(), Lattice(grid), (0, 0)).routes["rail"]
    assert len(set(links)) == len(pairs)
