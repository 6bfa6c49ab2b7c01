"""The terrain as cached tiles, of which a frame builds only a few."""

import math
import time
from collections import OrderedDict
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from efsdesk.board import Board, Space
from efsdesk.engine.display import Holding
from efsdesk.gui.style import TABLE
from efsdesk.paint.areas import AreaPainter, map_painter
from efsdesk.paint.terrain import MapPainter
from efsdesk.paint.theme import Theme

TILE = 256
MOST_TILES = 240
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
        self._outdated: set[_Key] = set()
        self._overview: QImage | None = None
        self._complete_at = 0.0
        self._ratio = 1.0

    def __len__(self) -> int:
        return len(self._tiles)

    def set_board(self, board: Board) -> None:
        if board.geometry != self.map.board.geometry:
            self.forget()
        self._outdate(self.map.changed(board))

    def set_holdings(self, holdings: Mapping[Space, Holding]) -> None:
        if isinstance(self.map, AreaPainter) and (dirty := self.map.hold(holdings)):
            self._outdate(dirty)

    def _outdate(self, dirty: Sequence[QRectF]) -> None:
        self.revision += 1
        # An outdated tile is shown until its turn comes, so that a brush stroke never flickers.
        self._outdated.update(key for key in self._tiles if any(_area(key).intersects(rect) for rect in dirty))
        if self._overview is not None:
            self._paint_overview(self._overview, dirty)

    def forget(self) -> None:
        self._tiles.clear()
        self._outdated.clear()
        self._overview = None

    def overview(self) -> QImage:
        """The whole map, small and without lettering."""
        if self._overview is None:
            bounds = self.map.bounds
            scale = _OVERVIEW_PIXELS / max(bounds.width(), bounds.height())
            scale = min(scale, _LARGE_MAP_SCALE if self.map.board.geometry.count > _LARGE_MAP else 0.4)
            size = QSize(math.ceil(bounds.width() * scale), math.ceil(bounds.height() * scale))
            self._overview = QImage(size, QImage.Format.Format_RGB32)
            self._overview.fill(QColor(self.map.theme.paper))
            self._paint_overview(self._overview, [bounds])
        return self._overview

    def paint(self, painter: QPainter, visible: QRectF, ratio: float, budget: float = FRAME_BUDGET) -> bool:
        """Draw with a painter in map units. False if some tiles are still to be built."""
        if ratio != self._ratio:
            self._ratio = ratio
            self._tiles.clear()
            self._outdated.clear()
        world = painter.worldTransform()
        scale = round(world.m11() * ratio, 6)
        keys = _keys(scale, visible & self.map.bounds)
        wanted = [key for key in keys if key not in self._tiles or key in self._outdated]
        wanted.sort(key=lambda key: (_area(key).center() - visible.center()).manhattanLength())
        deadline = time.perf_counter() + budget
        while wanted:
            # A tile far away spans many chunks, which would take several frames' time at once.
            if not (isinstance(self.map, MapPainter) and self.map.prepare(_area(wanted[0]), scale / ratio)):
                self._build(wanted.pop(0), len(keys))
            if time.perf_counter() > deadline:
                break
        if any(key not in self._tiles for key in wanted):
            self._paint_stand_ins(painter, visible, scale)
        elif not wanted:
            self._complete_at = scale
        painter.save()
        painter.resetTransform()
        left, top = round(world.dx() * ratio), round(world.dy() * ratio)
        for key in keys:
            if key in self._tiles:
                self._tiles.move_to_end(key)
                corner = QPointF(left + key[1] * TILE, top + key[2] * TILE)
                painter.drawPixmap(corner / ratio, self._tiles[key])
        painter.restore()
        return not wanted

    def _paint_stand_ins(self, painter: QPainter, visible: QRectF, scale: float) -> None:
        """The overview, and over it the tiles of the last zoom that was drawn whole."""
        earlier = [key for key in self._tiles if key[0] == self._complete_at != scale]
        shown = [key for key in earlier if _area(key).intersects(visible)]
        covered = QRectF()
        for key in shown:
            covered |= _area(key)
        if not covered.contains(visible & self.map.bounds):
            painter.drawImage(self.map.bounds, self.overview())
        for key in shown:
            painter.drawPixmap(_area(key), self._tiles[key], QRectF(0, 0, TILE, TILE))

    def _build(self, key: _Key, on_screen: int) -> None:
        tile, area = QPixmap(TILE, TILE), _area(key)
        tile.setDevicePixelRatio(self._ratio)
        tile.fill(QColor(TABLE))
        with QPainter(tile) as painter:
            painter.scale(key[0] / self._ratio, key[0] / self._ratio)
            painter.translate(-area.topLeft())
            self.map.paint(painter, area, numbers=self.numbers, names=self.names)
        self._tiles[key] = tile
        self._tiles.move_to_end(key)
        self._outdated.discard(key)
        while len(self._tiles) > max(MOST_TILES, 2 * on_screen):
            self._outdated.discard(self._tiles.popitem(last=False)[0])

    def _paint_overview(self, image: QImage, rects: Sequence[QRectF]) -> None:
        bounds, whole = self.map.bounds, QRectF()
        for rect in rects:
            whole |= rect
        with QPainter(image) as painter:
            painter.scale(image.width() / bounds.width(), image.height() / bounds.height())
            painter.setClipRect(whole, Qt.ClipOperation.ReplaceClip)
            self.map.paint(painter, whole, numbers=False, names=False)


def _area(key: _Key) -> QRectF:
    side = TILE / key[0]
    return QRectF(key[1] * side, key[2] * side, side, side)


def _keys(scale: float, rect: QRectF) -> list[_Key]:
    if rect.isEmpty():
        return []
    side = TILE / scale
    columns = range(int(rect.left() // side), int(rect.right() // side) + 1)
    return [(scale, x, y) for y in range(int(rect.top() // side), int(rect.bottom() // side) + 1) for x in columns]
