"""The terrain as cached tiles, of which a frame builds only a few."""

import math
import time
from collections import OrderedDict
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QRegion, QTransform

from efsdesk.board import Board, Space
from efsdesk.engine.display import Holding
from efsdesk.gui.style import TABLE
from efsdesk.paint.areas import AreaPainter, map_painter
from efsdesk.paint.terrain import MapPainter
from efsdesk.paint.theme import Theme

TILE = 256
MOST_TILES = 150
FRAME_BUDGET = 0.006
_OVERVIEW_PIXELS = 900
# A large map's overview stays below the scale at which the painter starts to build every shape.
_LARGE_MAP, _LARGE_MAP_SCALE = 3000, 0.085

_Key = tuple[float, int, int]


class Tiles:
    """A key is device pixels to a map unit, then column and row. `revision` counts changes to the map."""

    def __init__(self, board: Board, theme: Theme) -> None:
        self.map = map_painter(board, theme)
        self.numbers = self.names = True
        self.revision = 0
        self._tiles: OrderedDict[_Key, QPixmap] = OrderedDict()
        # The part of a tile to paint again, in device pixels from the map's corner.
        self._outdated: dict[_Key, QRect] = {}
        self._overview: QImage | None = None
        self._overview_outdated = QRectF()
        self._scale, self._complete_at, self._ratio = 1.0, 0.0, 1.0

    def __len__(self) -> int:
        return len(self._tiles)

    def set_board(self, board: Board) -> None:
        if board.geometry != self.map.board.geometry:
            self.forget()
        # Names are placed anew for each far zoom, so the painter can say only what has changed at one.
        for key in [key for key in self._tiles if key[0] != self._scale]:
            self._drop(key)
        self._outdate(self.map.changed(board, self._scale / self._ratio))

    def set_holdings(self, holdings: Mapping[Space, Holding]) -> None:
        if isinstance(self.map, AreaPainter) and (dirty := self.map.hold(holdings)):
            self._outdate(dirty)

    def forget(self) -> None:
        self._tiles.clear()
        self._outdated.clear()
        self._overview = None

    def overview(self) -> QImage:
        """The whole map, small and without lettering."""
        bounds = self.map.bounds
        if self._overview is None:
            scale = _OVERVIEW_PIXELS / max(bounds.width(), bounds.height())
            scale = min(scale, _LARGE_MAP_SCALE if self.map.board.geometry.count > _LARGE_MAP else 0.4)
            size = QSize(math.ceil(bounds.width() * scale), math.ceil(bounds.height() * scale))
            self._overview, self._overview_outdated = QImage(size, QImage.Format.Format_RGB32), bounds
            self._overview.fill(QColor(self.map.theme.paper))
        if not self._overview_outdated.isEmpty():
            image = self._overview
            to_pixels = QTransform.fromScale(image.width() / bounds.width(), image.height() / bounds.height())
            part = to_pixels.inverted()[0].mapRect(QRectF(_pixels(self._overview_outdated, to_pixels)))
            with QPainter(image) as painter:
                painter.setTransform(to_pixels)
                self.map.paint(painter, part, numbers=False, names=False)
            self._overview_outdated = QRectF()
        return self._overview

    def paint(self, painter: QPainter, visible: QRectF, ratio: float, budget: float = FRAME_BUDGET) -> bool:
        """Draw with a painter in map units. False if some tiles are still to be built."""
        if ratio != self._ratio:
            self._ratio = ratio
            self._tiles.clear()
            self._outdated.clear()
        world = painter.worldTransform()
        self._scale = round(world.m11() * ratio, 6)
        keys = _keys(self._scale, visible & self.map.bounds)
        complete = self._catch_up(keys, visible.center(), budget)
        if complete:
            self._complete_at = self._scale
        elif missing := [key for key in keys if key not in self._tiles]:
            self._paint_stand_ins(painter, visible, missing)
        painter.save()
        painter.resetTransform()
        left, top = round(world.dx() * ratio), round(world.dy() * ratio)
        for key in keys:
            if (tile := self._tiles.get(key)) is not None:
                painter.drawPixmap(QPointF((left + key[1] * TILE) / ratio, (top + key[2] * TILE) / ratio), tile)
        painter.restore()
        return complete

    def _outdate(self, dirty: Sequence[QRectF]) -> None:
        """An outdated tile is shown until its turn comes, so that a brush stroke never flickers."""
        self.revision += 1
        whole = QRectF()
        for rect in dirty:
            whole |= rect
        self._overview_outdated |= whole
        for scale in {key[0] for key in self._tiles}:
            to_pixels = QTransform.fromScale(scale, scale)
            near, parts = _pixels(whole, to_pixels), [_pixels(rect, to_pixels) for rect in dirty]
            for key in [key for key in self._tiles if key[0] == scale and near.intersects(_square(key))]:
                square = _square(key)
                for part in filter(square.intersects, parts):
                    self._outdated[key] = self._outdated.get(key, QRect()) | (part & square)

    def _catch_up(self, keys: list[_Key], middle: QPointF, budget: float) -> bool:
        """Build tiles, from the middle outward, until time runs out. True if all are up to date."""
        for key in filter(self._tiles.__contains__, keys):
            self._tiles.move_to_end(key)
        wanted = [key for key in keys if key not in self._tiles or key in self._outdated]
        wanted.sort(key=lambda key: (_area(key).center() - middle).manhattanLength())
        deadline = time.perf_counter() + budget
        while wanted:
            key = wanted[0]
            part = self._outdated.get(key, _square(key))
            area = QRectF(part.x() / key[0], part.y() / key[0], part.width() / key[0], part.height() / key[0])
            # A tile far away spans many chunks, which would take several frames' time at once.
            if not (isinstance(self.map, MapPainter) and self.map.prepare(area, key[0] / self._ratio)):
                self._build(wanted.pop(0), area)
                while len(self._tiles) > max(MOST_TILES, 2 * len(keys)):
                    self._drop(next(iter(self._tiles)))
            if time.perf_counter() > deadline:
                break
        return not wanted

    def _build(self, key: _Key, area: QRectF) -> None:
        """Paint a tile, or a part of one that is there already."""
        if key not in self._tiles:
            tile = self._tiles[key] = QPixmap(TILE, TILE)
            tile.setDevicePixelRatio(self._ratio)
            tile.fill(QColor(TABLE))
        self._outdated.pop(key, None)
        with QPainter(self._tiles[key]) as painter:
            painter.scale(key[0] / self._ratio, key[0] / self._ratio)
            painter.translate(-_area(key).topLeft())
            self.map.paint(painter, area, numbers=self.numbers, names=self.names)

    def _drop(self, key: _Key) -> None:
        del self._tiles[key]
        self._outdated.pop(key, None)

    def _paint_stand_ins(self, painter: QPainter, visible: QRectF, missing: list[_Key]) -> None:
        """The overview, and over it the tiles of the last zoom that was drawn whole."""
        world, holes, covered = painter.worldTransform(), QRegion(), QRectF()
        for key in missing:
            holes += _pixels(_area(key), world)
        earlier = [key for key in self._tiles if key[0] == self._complete_at != self._scale]
        shown = [key for key in earlier if _area(key).intersects(visible)]
        for key in shown:
            covered |= _area(key)
        painter.save()
        painter.resetTransform()
        painter.setClipRegion(holes, Qt.ClipOperation.IntersectClip)
        painter.setWorldTransform(world)
        if not covered.contains(visible & self.map.bounds):
            painter.drawImage(self.map.bounds, self.overview())
        for key in shown:
            painter.drawPixmap(_area(key), self._tiles[key], QRectF(0, 0, TILE, TILE))
        painter.restore()


def _pixels(rect: QRectF, to_pixels: QTransform) -> QRect:
    """With a margin, because a line is never much thinner than a pixel."""
    return to_pixels.mapRect(rect).toAlignedRect().adjusted(-2, -2, 2, 2)


def _square(key: _Key) -> QRect:
    return QRect(key[1] * TILE, key[2] * TILE, TILE, TILE)


def _area(key: _Key) -> QRectF:
    side = TILE / key[0]
    return QRectF(key[1] * side, key[2] * side, side, side)


def _keys(scale: float, rect: QRectF) -> list[_Key]:
    if rect.isEmpty():
        return []
    side = TILE / scale
    columns = range(int(rect.left() // side), int(rect.right() // side) + 1)
    return [(scale, x, y) for y in range(int(rect.top() // side), int(rect.bottom() // side) + 1) for x in columns]
