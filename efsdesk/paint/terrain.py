"""The printed map. Its shapes are built a chunk at a time, when first seen."""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath

from efsdesk.board import HEX_SIZE, Board, HexGrid, Name, Point, Space
from efsdesk.paint.art import Art, stamp
from efsdesk.paint.borders import add_borders
from efsdesk.paint.chunk import CHUNK, FINE_SCALE, Chunk, Ink, Key, Layer, order_of
from efsdesk.paint.fonts import font
from efsdesk.paint.gaps import paint_gaps
from efsdesk.paint.ground import add_ground
from efsdesk.paint.landmarks import FAR_SCALE, Landmarks
from efsdesk.paint.lattice import Lattice, around, corner, scatter
from efsdesk.paint.names import Names
from efsdesk.paint.overview import Overview
from efsdesk.paint.pens import Pulse, colour, draw_shared, grown, is_raster, pen, saved, scale_of, sides, square
from efsdesk.paint.routes import Routes
from efsdesk.paint.scans import open_scan, paint_scan
from efsdesk.paint.textures import VARIANTS, emblem, settlement, texture
from efsdesk.paint.theme import Theme

_Item = TypeVar("_Item")
_Paths = list[tuple[Ink, QPainterPath, QRectF]]

# Coarse, then fine: a screenful of each at its farthest zoom.
_MOST_CHUNKS = 600, 300
# Pixels to a map unit at which each kind of detail appears.
_SHAPES_SCALE, _GRID_SCALE, _TEXTURE_SCALE, _NUMBER_SCALE = 0.125, 0.14, 0.2, 0.48
_FEW_HEXES = 3000
_NUMBER_SIZE = 12


class MapPainter:
    """Draws any part of a board, so that tiles meet without a seam. Making one costs nothing."""

    def __init__(self, board: Board, theme: Theme) -> None:
        self.theme = theme
        self._start(board)

    def _start(self, board: Board) -> None:
        self.board = board
        self._scan = open_scan(board.underlay)
        self._lattice = Lattice(board.grid)
        self._chunks: OrderedDict[tuple[Key, bool], _Paths] = OrderedDict()
        self._names = Names(board, self.theme)
        self._landmarks = Landmarks(board, self.theme)
        self._overview = Overview(self._lattice, self.theme)

    @property
    def bounds(self) -> QRectF:
        return QRectF(0, 0, *self.board.geometry.size)

    def name_box(self, name: Name) -> QRectF:
        return self._names.label(name).box

    def changed(self, new_board: Board) -> list[QRectF]:
        """Draw this board from now on. Returns the rectangles that no longer look the same."""
        old, before = self.board, self.bounds
        if new_board.geometry != old.geometry:
            self._start(new_board)
            return [before | self.bounds]
        self.board = new_board
        spaces = _differences(old.terrain, new_board.terrain)
        for pairs in _differences(old.borders, new_board.borders), _differences(old.routes, new_board.routes):
            spaces.update(space for pair in pairs for space in pair)
        if len(spaces) > 400:
            self._start(new_board)
            return [before]
        dirty = [square(old.geometry.centre(space), 3.6 * HEX_SIZE) for space in sorted(spaces)]
        for rect in dirty:
            for key in self._keys(rect):
                self._chunks.pop((key, False), None)
                self._chunks.pop((key, True), None)
        self._overview.forget(dirty)
        if new_board.underlay != old.underlay:
            self._scan = open_scan(new_board.underlay)
            dirty.append(before)
        return dirty + self._names.changed(new_board, spaces) + self._landmarks.changed(new_board)

    def prepare(self, rect: QRectF, scale: float) -> bool:
        """Build one of the chunks that painting `rect` would need. False if there is none left to build."""
        fine, far = scale >= FINE_SCALE, scale < _SHAPES_SCALE and self.board.geometry.count > _FEW_HEXES
        missing = [] if far else [key for key in self._keys(rect & self.bounds) if (key, fine) not in self._chunks]
        if missing:
            self._paths(missing[0], fine)
        return bool(missing)

    def paint(
        self,
        painter: QPainter,
        rect: QRectF,
        *,
        numbers: bool = True,
        names: bool = True,
        detail: float | None = None,
        frame: QRectF | None = None,
        pulse: Pulse = lambda: None,
    ) -> None:
        """Draw what lies in `rect`, and nothing outside it or the map.

        Fine detail is left out by the painter's scale, or by `detail` in pixels to a map unit.
        A name that `frame` would cut through is left out.
        """
        shown = rect & self.bounds
        if shown.isEmpty():
            return
        scale = scale_of(painter) if detail is None else detail
        with saved(painter):
            # Clipped at whole pixels, or the edges of two tiles would blend into a line.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setClipRect(shown, Qt.ClipOperation.IntersectClip)
            painter.fillRect(grown(shown, HEX_SIZE), colour(self.theme.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            far = scale_of(painter) < _SHAPES_SCALE and self.board.geometry.count > _FEW_HEXES
            underlay = self.board.underlay if self._scan and self._scan.usable else None
            if underlay and underlay.opacity == 100:
                # The picture is the board, and has its own lettering.
                self._paint_scan(painter, shown)
                return
            if far and is_raster(painter):
                self._overview.paint(painter, self.board, shown, scale_of(painter))
                self._paint_scan(painter, shown)
            else:
                self._paint_layers(painter, shown, scale, pulse)
            if self.board.grid.absent:
                paint_gaps(painter, self.board.grid, shown, self.theme, veiled=underlay is not None)
            if numbers and scale >= _NUMBER_SCALE:
                self._paint_numbers(painter, shown)
            if names and scale < FAR_SCALE:
                self._landmarks.paint(painter, shown, scale)
            elif names:
                self._names.paint(painter, shown, frame)

    def _paint_scan(self, painter: QPainter, rect: QRectF) -> None:
        if self._scan and self.board.underlay:
            paint_scan(painter, self._scan, self.board.underlay, rect)

    def _keys(self, rect: QRectF) -> list[Key]:
        """The chunks whose shapes can reach into a rectangle."""
        grid, (wide, high) = self._lattice.grid, self._lattice.pitch
        left, top, right, bottom = sides(grown(rect, HEX_SIZE))
        columns = range(max(0, int(left / wide - 1) // CHUNK), min(int(right / wide), grid.columns - 1) // CHUNK + 1)
        rows = range(max(0, int(top / high - 1) // CHUNK), min(int(bottom / high), grid.rows - 1) // CHUNK + 1)
        return [(column, row) for row in rows for column in columns]

    def _paths(self, place: Key, fine: bool) -> _Paths:
        key = place, fine
        if key in self._chunks:
            self._chunks.move_to_end(key)
            return self._chunks[key]
        chunk = Chunk(self.board, self.theme, self._lattice, place, fine)
        add_ground(chunk)
        Routes(chunk, add_borders(chunk)).add()
        paths = [(ink, path, grown(path.controlPointRect(), 20)) for ink, path in chunk.paths.items()]
        self._chunks[key] = paths
        alike = [each for each in self._chunks if each[1] == fine]
        if len(alike) > _MOST_CHUNKS[fine]:
            del self._chunks[alike[0]]
        return paths

    def _paint_layers(self, painter: QPainter, rect: QRectF, scale: float, pulse: Pulse) -> None:
        layers: defaultdict[Layer, defaultdict[Ink, list[QPainterPath]]] = defaultdict(lambda: defaultdict(list))
        for key in self._keys(rect):
            pulse()
            for ink, path, box in self._paths(key, scale >= FINE_SCALE):
                if scale >= ink.from_scale and box.intersects(rect):
                    layers[ink.layer][ink].append(path)
        spaces = frozenset(self.board.geometry.spaces_in(*sides(grown(rect, 20))))
        for layer in Layer:
            if layer == Layer.GRID:
                # Over the fills, or woods would hide the river that is still to be traced through them.
                self._paint_scan(painter, rect)
            for ink, paths in sorted(layers[layer].items()):
                pulse()
                line = pen(ink.colour, max(ink.width, ink.least_pixels / scale), flat=ink.flat)
                for path in paths:
                    if ink.width:
                        painter.strokePath(path, line)
                    else:
                        painter.fillPath(path, colour(ink.colour))
            if layer in (Layer.TEXTURE, Layer.WATER) and scale >= _TEXTURE_SCALE:
                stamp(painter, self._textures(spaces, water=layer == Layer.WATER))
            elif layer == Layer.GRID and scale >= _GRID_SCALE:
                self._paint_grid(painter, rect)
            elif layer == Layer.BUILDINGS:
                stamp(painter, self._buildings(spaces))

    def _kinds(self) -> list[str]:
        return sorted(self.board.terrain, key=lambda kind: (order_of(kind, self.theme.terrains), kind))

    def _textures(self, spaces: frozenset[Space], water: bool) -> Iterable[tuple[Art, Point]]:
        lattice = self._lattice
        # Relief goes over trees, so that a wooded hill is still seen to be a hill.
        for kind in reversed(self._kinds()):
            style, covered = self.theme.terrain(kind), self.board.terrain[kind]
            if style.motif and style.water == water:
                for space in sorted(spaces & covered):
                    node = lattice.node(space)
                    inland = covered.issuperset(lattice.grid.neighbours(space))
                    yield texture(style, scatter(node, len(kind)) % VARIANTS, inland), lattice.point(node)

    def _buildings(self, spaces: frozenset[Space]) -> Iterable[tuple[Art, Point]]:
        for kind in self._kinds():
            style = self.theme.terrain(kind)
            if style.buildings or style.emblem:
                for space in sorted(spaces & self.board.terrain[kind]):
                    node = self._lattice.node(space)
                    if style.buildings:
                        yield settlement(style, scatter(node) % VARIANTS), self._lattice.point(node)
                    if style.emblem:
                        yield emblem(style), self._lattice.point(node)

    def _paint_grid(self, painter: QPainter, rect: QRectF) -> None:
        lattice, grid = self._lattice, self._lattice.grid
        # At most a pixel wide, which Qt draws several times faster, until the map is seen close up.
        pixel = 0.99 / painter.deviceTransform().m11() if is_raster(painter) else math.inf
        line = pen(self.theme.grid, 1.1 if pixel < 0.6 else min(1.1, pixel), flat=True)
        for column, row in self._keys(grown(rect, -HEX_SIZE / 2)):
            left, top = column * CHUNK, row * CHUNK
            room = min(grid.columns - left, CHUNK + 1), min(grid.rows - top, CHUNK + 1)
            shape = (lattice.flat, grid.stagger == "odd", left == 0, top == 0, *room)
            draw = partial(painter.strokePath, _grid_path(*shape), line)
            draw_shared(painter, (shape, self.theme), draw, [(left * lattice.pitch[0], top * lattice.pitch[1])])

    def _paint_numbers(self, painter: QPainter, rect: QRectF) -> None:
        grid, lettering = self._lattice.grid, font(_NUMBER_SIZE)
        metrics, rise = QFontMetricsF(font(_NUMBER_SIZE * 10)), 37.5 if self._lattice.flat else 35
        digit = metrics.horizontalAdvance("0") / 10
        painter.setFont(lettering)
        painter.setPen(colour(self.theme.number))
        near = rect.adjusted(-50, -4, 50, 14)
        for space in grid.spaces_in(*sides(near)):
            x, y = self._lattice.point(self._lattice.node(space))
            if near.contains(x, y - rise):
                label = grid.label(space)
                width = digit * len(label) if label.isdigit() else metrics.horizontalAdvance(label) / 10
                painter.drawText(QPointF(x - width / 2, y - rise), label)


@lru_cache(maxsize=64)
def _grid_path(flat: bool, odd: bool, first_column: bool, first_row: bool, columns: int, rows: int) -> QPainterPath:
    """The hexsides of one chunk, each once. `columns` and `rows` count one more where the map goes on."""
    lattice = Lattice(HexGrid(CHUNK, CHUNK, "flat" if flat else "pointy", "odd" if odd else "even"))
    on_map = {
        lattice.node_at(column, row)
        for column in range(0 if first_column else -1, columns)
        for row in range(0 if first_row else -1, rows)
    }
    path = QPainterPath()
    for column in range(min(columns, CHUNK)):
        for row in range(min(rows, CHUNK)):
            node, drawing = lattice.node_at(column, row), False
            for side, beyond in enumerate(around(node)):
                wanted = side < 3 or beyond not in on_map
                if wanted and not drawing:
                    path.moveTo(*lattice.point(corner(node, side)))
                if wanted:
                    path.lineTo(*lattice.point(corner(node, side + 1)))
                drawing = wanted
    return path


def _differences(old: Mapping[str, frozenset[_Item]], new: Mapping[str, frozenset[_Item]]) -> set[_Item]:
    found: set[_Item] = set()
    for kind in old.keys() | new.keys():
        before, after = old.get(kind, frozenset()), new.get(kind, frozenset())
        if before is not after:
            found |= before ^ after
    return found
