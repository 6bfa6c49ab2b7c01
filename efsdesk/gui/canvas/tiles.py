"""The terrain as cached tiles, of which a frame builds only a few."""

import time
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import product

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QRegion, QTransform

from efsdesk.board import HEX_SIZE, Board, Space
from efsdesk.engine.display import Holding
from efsdesk.gui.canvas.backdrop import Backdrop
from efsdesk.gui.canvas.frame import TILE, Frame, TileKey, tile_area, tiles_in
from efsdesk.gui.style import TABLE
from efsdesk.paint.map.areas import AreaPainter, map_painter
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.pens import grown, saved
from efsdesk.paint.theme import Theme

MOST_TILES = 110
FRAME_BUDGET = 0.003
# With this many seconds to spend, a blank screen is painted in one piece, which is a third quicker,
# unless it shows more than this area.
_AMPLE_BUDGET, _MOST_AT_ONCE = 0.1, 4000 * HEX_SIZE**2
# The columns and rows of tiles that are painted in one piece between frames.
_GROUP = (3, 2)
# Enough for a brush stroke to appear whole.
_EDIT_BUDGET, _MOST_MENDED = 0.015, 4 * TILE**2
# How far a name may lie from its hex: in map units close in, and in pixels from far away.
_NAME_REACH, _NAME_PIXELS = 8 * HEX_SIZE, 200


class Tiles:
    """`revision` counts changes to the map."""

    def __init__(self, board: Board, theme: Theme) -> None:
        self.map = map_painter(board, theme)
        self.numbers = self.names = True
        self.revision = 0
        self.backdrop = Backdrop(self.map)
        self.backdrop.renewed.connect(self._count_revision)
        self._tiles: OrderedDict[TileKey, QPixmap] = OrderedDict()
        # The part of a tile to paint again, in device pixels from the map's corner.
        self._outdated: dict[TileKey, QRect] = {}
        # Of a tile at the rim of the first view, only this part is sharp.
        self._sharp_parts: dict[TileKey, QRect] = {}
        self._view = QRect()
        self._scale, self._complete_at, self._ratio = 1.0, 0.0, 1.0

    def __len__(self) -> int:
        return len(self._tiles)

    def set_board(self, board: Board) -> QRectF:
        """Returns the part of the map that looks different."""
        if board.geometry != self.map.board.geometry:
            self.forget()
        # Names are placed anew for each far zoom, so the painter can say only what has changed at one.
        for key in [key for key in self._tiles if key[0] != self._scale]:
            self._drop(key)
        return self._outdate(self.map.changed(board, self._scale / self._ratio))

    def set_theme(self, theme: Theme) -> None:
        old = self.map
        self.map = self.backdrop.map = map_painter(old.board, theme)
        if isinstance(old, MapPainter) and isinstance(self.map, MapPainter):
            self.map.unlettered = old.unlettered
        self.revision += 1
        self.forget()

    def set_holdings(self, holdings: Mapping[Space, Holding]) -> None:
        if isinstance(self.map, AreaPainter) and (dirty := self.map.hold(holdings)):
            self._outdate(dirty)

    def leave_unlettered(self, spaces: frozenset[Space]) -> None:
        if isinstance(self.map, MapPainter):
            changed, self.map.unlettered = spaces ^ self.map.unlettered, spaces
            centres = [QPointF(*self.map.board.geometry.centre(space)) for space in changed]
            for key in self._tiles:
                near = grown(tile_area(key), max(_NAME_REACH, _NAME_PIXELS * self._ratio / key[0]))
                if any(map(near.contains, centres)):
                    self._outdated[key] = _square(key)

    def forget(self) -> None:
        self._drop_all()
        self.backdrop.forget()

    def overview(self) -> QImage:
        return self.backdrop.image()

    def paint(self, painter: QPainter, frame: Frame, budget: float = FRAME_BUDGET) -> bool:
        """Draw with a painter in map units. False if some tiles are still to be built."""
        visible, ratio = frame.visible, frame.ratio
        if ratio != self._ratio:
            self._ratio = ratio
            self._drop_all()
        before, self._scale = self._scale, frame.tile_scale
        self._view = _pixels(visible, QTransform.fromScale(self._scale, self._scale))
        keys = tiles_in(self._scale, visible & self.map.bounds)
        for key in filter(self._tiles.__contains__, keys):
            self._tiles.move_to_end(key)
        wanted = self._wanted(keys, visible)
        # A zoom is answered at once, with what there is. The wheel's next notch would waste any new tile.
        if wanted and (self._scale == before or budget > FRAME_BUDGET):
            self._catch_up(wanted, keys, budget)
        self.backdrop.wait()
        complete = not wanted
        if complete:
            self._complete_at = self._scale
        elif missing := [key for key in keys if key not in self._tiles and key in frame.keys]:
            self._paint_stand_ins(painter, visible, missing)
        with saved(painter):
            painter.setWorldTransform(frame.in_pixels)
            side = TILE / ratio
            for key in filter(self._tiles.__contains__, frame.keys):
                painter.drawPixmap(QPointF(key[1] * side, key[2] * side), self._tiles[key])
        return complete

    def build(self, visible: QRectF, budget: float) -> bool:
        """Go on with the last frame's tiles, several at a time, which is quicker. True if none is left."""
        keys, deadline = tiles_in(self._scale, visible & self.map.bounds), time.perf_counter() + budget
        self.backdrop.wait()
        while (wanted := self._wanted(keys, visible)) and time.perf_counter() < deadline:
            group = [key for key in keys if key not in self._tiles and _group(key, keys) == _group(wanted[0], keys)]
            if wanted[0] in self._tiles:
                self._catch_up(wanted, keys, budget)
            elif self._prepared(block := reduce(QRect.united, map(_square, group)), deadline):
                self._paint_together(group, block)
        self._make_room(keys)
        return not wanted

    def _wanted(self, keys: list[TileKey], visible: QRectF) -> list[TileKey]:
        """From the middle outward."""
        wanted = [key for key in keys if key in self._outdated or self._is_lacking(key)]
        x, y = (middle * self._scale / TILE - 0.5 for middle in (visible.center().x(), visible.center().y()))
        return sorted(wanted, key=lambda key: abs(key[1] - x) + abs(key[2] - y))

    def _is_lacking(self, key: TileKey) -> bool:
        if key in self._sharp_parts:
            return not self._sharp_parts[key].contains(_square(key) & self._view)
        return key not in self._tiles

    def _part_to_paint(self, key: TileKey) -> QRect:
        return _square(key) if self._is_lacking(key) else self._outdated[key]

    def _count_revision(self) -> None:
        self.revision += 1

    def _outdate(self, dirty: Sequence[QRectF]) -> QRectF:
        """An outdated tile is shown until its turn comes, so that a brush stroke never flickers."""
        self.revision += 1
        whole = reduce(QRectF.united, dirty, QRectF())
        self.backdrop.outdate(dirty)
        for scale in {key[0] for key in self._tiles}:
            to_pixels = QTransform.fromScale(scale, scale)
            for part in (_pixels(rect, to_pixels) for rect in dirty):
                columns = range(part.left() // TILE, part.right() // TILE + 1)
                rows = range(part.top() // TILE, part.bottom() // TILE + 1)
                for key in self._tiles.keys() & product([scale], columns, rows):
                    self._outdated[key] = self._outdated.get(key, QRect()) | (part & _square(key))
        return whole

    def _catch_up(self, wanted: list[TileKey], keys: list[TileKey], budget: float) -> None:
        """Build the `wanted` ones among the tiles in view, and take them off that list, until time runs out."""
        if only_edited := not any(map(self._is_lacking, wanted)):
            budget = max(budget, _EDIT_BUDGET)
        deadline = time.perf_counter() + budget
        if only_edited and wanted[1:]:
            parts = [self._outdated[key] for key in wanted]
            block = reduce(QRect.united, parts)
            if _size(block) < min(1.5 * sum(map(_size, parts)), _MOST_MENDED) and self._prepared(block, deadline):
                self._paint_together(wanted, block)
                wanted.clear()
        if budget >= _AMPLE_BUDGET and self._tiles.keys().isdisjoint(keys):
            # What lies outside the view, nearly a third of these tiles, waits for a pan.
            block = (_square(keys[0]) | _square(keys[-1])) & self._view
            shown = self._on_map(block) & self.map.bounds
            if shown.width() * shown.height() < _MOST_AT_ONCE and self._prepared(block, deadline):
                self._paint_together(keys, block)
                wanted.clear()
        while wanted and self._prepared(part := self._part_to_paint(wanted[0]), deadline):
            self._build(wanted.pop(0), part)
            if time.perf_counter() > deadline:
                break
        self._make_room(keys)

    def _make_room(self, keys: list[TileKey]) -> None:
        while len(self._tiles) > max(MOST_TILES, 2 * len(keys)):
            self._drop(next(iter(self._tiles)))

    def _prepared(self, part: QRect, deadline: float) -> bool:
        """A tile far away spans many chunks, which would take several frames' time at once."""
        while self.map.prepare(self._on_map(part), self._scale / self._ratio):
            if time.perf_counter() > deadline:
                return False
        return True

    def _build(self, key: TileKey, part: QRect) -> None:
        """Paint a tile, or a part of one that is there already."""
        if key not in self._tiles:
            self._tiles[key] = self._blank(part)
        if part == _square(key):
            self._sharp_parts.pop(key, None)
        self._outdated.pop(key, None)
        self._paint_on(self._tiles[key], _square(key), part)

    def _paint_together(self, keys: list[TileKey], block: QRect) -> None:
        """Paint what lies in a block of several tiles at once, since each painting has a fixed cost."""
        patch = self._blank(block)
        self._paint_on(patch, block, block)
        for key in keys:
            square = _square(key)
            self._outdated.pop(key, None)
            if block.contains(square):
                self._tiles[key] = patch.copy(square.translated(-block.topLeft()))
                continue
            if key not in self._tiles:
                self._tiles[key], self._sharp_parts[key] = self._blurred(key), block
            with QPainter(self._tiles[key]) as painter:
                painter.drawPixmap(QPointF(block.topLeft() - square.topLeft()) / self._ratio, patch)

    def _blurred(self, key: TileKey) -> QPixmap:
        tile = self._blank(_square(key))
        with QPainter(tile) as painter:
            painter.scale(self._scale / self._ratio, self._scale / self._ratio)
            painter.translate(-tile_area(key).topLeft())
            painter.drawImage(self.map.bounds, self.backdrop.image())
        return tile

    def _blank(self, pixels: QRect) -> QPixmap:
        pixmap = QPixmap(pixels.size())
        pixmap.setDevicePixelRatio(self._ratio)
        pixmap.fill(QColor(TABLE))
        return pixmap

    def _paint_on(self, pixmap: QPixmap, shown: QRect, part: QRect) -> None:
        with QPainter(pixmap) as painter:
            painter.translate(-QPointF(shown.topLeft()) / self._ratio)
            painter.scale(self._scale / self._ratio, self._scale / self._ratio)
            self.map.paint(painter, self._on_map(part), numbers=self.numbers, names=self.names)

    def _on_map(self, pixels: QRect) -> QRectF:
        return QTransform.fromScale(1 / self._scale, 1 / self._scale).mapRect(QRectF(pixels))

    def _drop(self, key: TileKey) -> None:
        del self._tiles[key]
        self._outdated.pop(key, None)
        self._sharp_parts.pop(key, None)

    def _drop_all(self) -> None:
        for key in list(self._tiles):
            self._drop(key)

    def _paint_stand_ins(self, painter: QPainter, visible: QRectF, missing: list[TileKey]) -> None:
        """The overview, and over it the tiles of the last zoom that was drawn whole."""
        world, holes, covered = painter.worldTransform(), QRegion(), QRectF()
        for key in missing:
            holes += _pixels(tile_area(key), world)
        earlier = [key for key in self._tiles if key[0] == self._complete_at != self._scale]
        shown = [key for key in earlier if tile_area(key).intersects(visible)]
        for key in shown:
            covered |= tile_area(key)
        painter.save()
        painter.resetTransform()
        painter.setClipRegion(holes, Qt.ClipOperation.IntersectClip)
        painter.setWorldTransform(world)
        gaps = shown and covered.width() * covered.height() > (len(shown) + 0.5) * tile_area(shown[0]).width() ** 2
        if gaps or not covered.contains(visible & self.map.bounds):
            painter.drawImage(self.map.bounds, self.backdrop.image())
        for key in shown:
            painter.drawPixmap(tile_area(key), self._tiles[key], QRectF(0, 0, TILE, TILE))
        painter.restore()


def _pixels(rect: QRectF, to_pixels: QTransform) -> QRect:
    """With a margin, because a line is never much thinner than a pixel."""
    return to_pixels.mapRect(rect).toAlignedRect().adjusted(-2, -2, 2, 2)


def _group(key: TileKey, keys: list[TileKey]) -> tuple[int, int]:
    return (key[1] - keys[0][1]) // _GROUP[0], (key[2] - keys[0][2]) // _GROUP[1]


def _size(pixels: QRect) -> int:
    return pixels.width() * pixels.height()


def _square(key: TileKey) -> QRect:
    return QRect(key[1] * TILE, key[2] * TILE, TILE, TILE)
