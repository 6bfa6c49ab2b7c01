"""After any edit, a map that was repainted in part equals one painted afresh."""

import dataclasses
import itertools
import math
import random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from efsdesk.board import Board, HexGrid, Name, link
from efsdesk.gui.canvas.frame import Frame
from efsdesk.gui.canvas.tiles import Tiles
from efsdesk.paint.lettering.landmarks import Landmarks
from efsdesk.paint.lettering.names import Names
from efsdesk.paint.map import overview, routes, shapes
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.pens import grown, sides, square
from efsdesk.paint.theme import load_theme
from tests.paint.helpers import differing, drawn, look_alike, map_image, varied_board

THEME = load_theme()
GRIDS = list(itertools.product(("flat", "pointy"), ("even", "odd")))
KINDS = {
    "terrain": ("woods", "swamp", "sea", "major-city", "town", "port", "lava"),
    "routes": ("rail", "minor-road", "motorway"),
    "borders": ("river", "sea", "fortified-line"),
    "names": ("add", "remove", "drag"),
}
EDITS = [(table, kind) for table, kinds in KINDS.items() for kind in kinds]


def edited(board, table, kind, chance):
    """Something comes or goes at a named place or anywhere at all."""
    name = chance.choice(board.names)
    space = chance.choice((name.space, chance.choice(board.spaces), chance.choice(board.spaces)))
    near, old = chance.choice(board.grid.neighbours(space)), getattr(board, table)
    if table == "names":
        others = tuple(other for other in old if other != name)
        dragged = dataclasses.replace(name, offset=(chance.uniform(-400, 400), chance.uniform(-90, 90)))
        new = {"add": (*old, Name("Novgorod-Seversky", near)), "remove": others, "drag": (*others, dragged)}[kind]
    else:
        items = {"terrain": {space, near}, "routes": {link(space, near)}, "borders": {(space, near)}}[table]
        new = {**old, kind: old.get(kind, frozenset()) ^ items}
    return dataclasses.replace(board, **{table: new})


def with_gaps(board, chance):
    grid = board.grid
    used = {s for layer in (board.borders, board.routes) for pairs in layer.values() for pair in pairs for s in pair}
    absent = frozenset(chance.sample(sorted(set(grid.spaces) - used), 8))
    terrain = {kind: spaces - absent for kind, spaces in board.terrain.items()}
    return dataclasses.replace(board, geometry=dataclasses.replace(grid, absent=absent), terrain=terrain)


def whole_frame(painter, rect, ratio):
    return Frame(painter.worldTransform(), ratio, rect, [rect])


def tiled(tiles, scale, budget=0.05):
    """The first frame that is complete."""
    rect, frames = QRectF(tiles.map.bounds.toAlignedRect()), []
    while not any(frames):
        image = drawn(
            lambda painter: frames.append(tiles.paint(painter, whole_frame(painter, rect, 1), budget)), rect, scale
        )
    return image


def backdrop(tiles):
    tiles.backdrop.image()
    while tiles.backdrop.renew_some():
        pass
    return tiles.backdrop.image()


@pytest.fixture
def tile_by_tile(monkeypatch):
    """Hairlines then fall on the same pixels as in a new tile, so not one pixel may differ."""
    monkeypatch.setattr("efsdesk.gui.canvas.tiles._MOST_MENDED", 0)


def identical(first, second):
    return not differing(first, second, 3).any()


def check_edits(board, scale, chance, same=identical):
    tiles = Tiles(board, THEME)
    tiled(tiles, scale), backdrop(tiles)
    for table, kind in chance.sample(EDITS, len(EDITS)):
        board = edited(board, table, kind, chance)
        tiles.set_board(board)
        tiled(tiles, scale), backdrop(tiles)
    fresh = Tiles(board, THEME)
    assert same(tiled(tiles, scale), tiled(fresh, scale))
    assert identical(backdrop(tiles), backdrop(fresh))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("scale", [0.25, 0.6])
def test_tiles_and_the_overview_follow_edits(tile_by_tile, seed, scale):
    chance, board = random.Random(seed), varied_board(15, 13, *GRIDS[seed], seed=seed)
    check_edits(with_gaps(board, chance) if seed % 2 else board, scale, chance)


@pytest.mark.parametrize("seed", range(4))
def test_an_edit_across_tiles_is_painted_in_one_piece(monkeypatch, seed):
    mended, paint = [], Tiles._paint_together

    def noting(tiles, keys, block):
        mended.extend(key for key in keys[1:] if key in tiles._outdated)
        paint(tiles, keys, block)

    monkeypatch.setattr(Tiles, "_paint_together", noting)
    check_edits(varied_board(15, 13, *GRIDS[seed], seed=seed), 0.6, random.Random(seed), look_alike)
    assert mended


@pytest.mark.parametrize("seed", range(4))
def test_a_large_map_from_afar_follows_edits(tile_by_tile, seed):
    check_edits(varied_board(62, 50, *GRIDS[seed], seed=seed), 0.07, random.Random(seed))


def test_filling_a_clearing_redraws_the_trees_round_it(tile_by_tile):
    grid = HexGrid(9, 9)
    tiles = Tiles(Board(grid, {"woods": frozenset(grid.spaces) - {40}}), THEME)
    tiled(tiles, 0.72)
    tiles.set_board(filled := Board(grid, {"woods": frozenset(grid.spaces)}))
    assert not differing(tiled(tiles, 0.72), tiled(Tiles(filled, THEME), 0.72), 3).any()


def test_a_first_screen_painted_in_one_piece_looks_like_one_painted_tile_by_tile():
    board = varied_board(15, 13)
    assert look_alike(*(tiled(Tiles(board, THEME), 0.72, budget) for budget in (math.inf, 0)))


@pytest.mark.parametrize("budget", [0.05, math.inf])
def test_tiles_on_a_dense_screen_have_every_pixel_and_follow_an_edit(budget):
    board = varied_board(9, 8)
    tiles, rect = Tiles(board, THEME), QRectF(0, 0, 700, 700)
    image = QImage(840, 840, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    for shown in (board, edited(board, "terrain", "sea", random.Random(3))):
        tiles.set_board(shown)
        with QPainter(image) as painter:
            painter.scale(0.6, 0.6)
            while not tiles.paint(painter, whole_frame(painter, rect, 2), budget):
                pass
        assert look_alike(image, map_image(MapPainter(shown, THEME), rect, 1.2, detail=0.6))


def test_the_backdrop_starts_rough_and_is_sharpened_at_rest(qtbot):
    tiles = Tiles(varied_board(15, 13), THEME)
    rough, revision = tiles.overview().copy(), tiles.revision
    qtbot.waitUntil(lambda: tiles.revision != revision)
    assert tiles.overview() == backdrop(Tiles(tiles.map.board, THEME)) != rough
    assert differing(rough, tiles.overview(), 40).mean() < 0.25


def test_names_at_one_zoom_follow_an_edit_made_at_another():
    board = varied_board(15, 13)
    tiles, renamed = Tiles(board, THEME), dataclasses.replace(board, names=board.names[3:])
    tiled(tiles, 0.21), tiled(tiles, 0.5)
    tiles.set_board(renamed)
    assert tiled(tiles, 0.21) == tiled(Tiles(renamed, THEME), 0.21)


@pytest.mark.parametrize("scale", [0.22, 0.5])
def test_crowded_names_make_room_as_they_would_afresh(tile_by_tile, scale):
    grid, chance = HexGrid(12, 10), random.Random(5)
    names = tuple(Name(f"Krasnoye {space}", space) for space in chance.sample(grid.spaces, 60))
    board = Board(grid, {"town": frozenset(name.space for name in names)}, names=names)
    tiles = Tiles(board, THEME)
    for edit in [("terrain", "major-city"), ("names", "remove"), ("names", "add"), ("borders", "river")] * 3:
        tiled(tiles, scale)
        tiles.set_board(board := edited(board, *edit, chance))
    assert not differing(tiled(tiles, scale), tiled(Tiles(board, THEME), scale), 3).any()


def test_a_brush_stroke_on_a_huge_map_redoes_one_terrain_of_a_few_hexes(monkeypatch):
    grid, built = HexGrid(600, 500), []
    board, space = Board(grid, {"woods": frozenset(range(0, grid.count, 3)), "swamp": frozenset()}), grid.at(302, 248)
    painter, near = MapPainter(board, THEME), square(grid.centre(space), 500)
    map_image(painter, near)
    monkeypatch.setattr(shapes, "sketch_ground", lambda chunk, kind: built.append(kind) or [])
    monkeypatch.setattr(shapes, "sketch_routes", lambda chunk: built.append("routes") or [])
    swampy = dataclasses.replace(board, terrain={**board.terrain, "swamp": frozenset({space})})
    (dirty,) = painter.changed(swampy)
    map_image(painter, near)
    assert square(grid.centre(space), 300).contains(dirty)
    assert built == ["swamp"]
    assert painter.changed(swampy) == []


def test_a_far_view_places_only_the_names_near_it(monkeypatch):
    grid, placed, place = HexGrid(300, 300), [], Landmarks._place
    monkeypatch.setattr(Landmarks, "_place", lambda self, name: placed.append(name) or place(self, name))
    names = tuple(Name("Krasnoye", space) for space in range(0, grid.count, 7))
    map_image(MapPainter(Board(grid, names=names), THEME), QRectF(9000, 9000, 1000, 1000), 0.25)
    assert 10 < len(placed) < len(names) / 100


def test_an_edit_while_far_lines_are_half_sorted_is_not_lost(monkeypatch):
    monkeypatch.setattr(overview, "_BATCH", 10)
    board = varied_board(62, 50)
    painter = MapPainter(board, THEME)
    assert painter.prepare(painter.bounds, 0.07)
    board = dataclasses.replace(
        board, borders={**board.borders, "canal": frozenset(sorted(board.borders["canal"])[9:])}
    )
    painter.changed(board)
    assert map_image(painter, scale=0.07) == map_image(MapPainter(board, THEME), scale=0.07)


def test_tiles_built_between_frames_look_like_those_built_in_them():
    board = varied_board(15, 13)
    tiles, rect = Tiles(board, THEME), QRectF(MapPainter(board, THEME).bounds.toAlignedRect())
    drawn(lambda painter: tiles.paint(painter, whole_frame(painter, rect, 1)), rect, 0.72)
    while not tiles.build(rect, 0.004):
        pass
    frames = []
    image = drawn(lambda painter: frames.append(tiles.paint(painter, whole_frame(painter, rect, 1), 0)), rect, 0.72)
    assert frames == [True] and look_alike(image, tiled(Tiles(board, THEME), 0.72))


def test_a_new_road_places_only_the_name_beside_it_again(monkeypatch):
    grid, placed, place = HexGrid(12, 10), [], Names._place
    names = tuple(Name(f"Krasnoye {space}", space) for space in (grid.at(2, 4), grid.at(5, 4), grid.at(7, 4)))
    painter = MapPainter(board := Board(grid, names=names), THEME)
    map_image(painter)
    monkeypatch.setattr(Names, "_place", lambda self, entry: placed.append(entry.name) or place(self, entry))
    painter.changed(dataclasses.replace(board, routes={"rail": frozenset({link(grid.at(5, 3), grid.at(5, 2))})}))
    assert placed == [names[1]]


def test_only_the_shapes_in_view_are_made_and_none_is_left_for_the_frame(monkeypatch):
    grid, made, junction = HexGrid(6, 6), [], routes._junction
    monkeypatch.setattr(routes, "_junction", lambda *what: made.append(what) or junction(*what))
    rail = frozenset(link(grid.at(2, row), grid.at(2, row + 1)) for row in range(5))
    painter, view = MapPainter(Board(grid, routes={"rail": rail}), THEME), square(grid.centre(grid.at(2, 2)), 40)
    while painter.prepare(view, 1):
        pass
    assert len(made) == 3
    map_image(painter, view)
    assert len(made) == 3


@pytest.mark.parametrize("seed", range(2))
def test_nothing_changes_outside_what_an_edit_calls_dirty(seed):
    chance, scale, board = random.Random(seed), 0.35, varied_board(9, 8, *GRIDS[3 * seed], seed=seed)
    painter = MapPainter(board, THEME)
    whole = QRectF(painter.bounds.toAlignedRect())
    before = map_image(painter, whole, scale)
    kinds = {"terrain": THEME.terrains, "routes": THEME.routes, "borders": THEME.borders}
    edits = [(table, kind) for table in kinds for kind in kinds[table]]
    for table, kind in edits[seed::2]:
        dirty = painter.changed(board := edited(board, table, kind, chance), scale)
        changed = differing(before, before := map_image(painter, whole, scale), 6)
        for rect in dirty:
            left, top, right, bottom = (max(0, round(side * scale)) for side in sides(grown(rect, 2 / scale)))
            changed[top:bottom, left:right] = False
        assert not changed.any(), kind
