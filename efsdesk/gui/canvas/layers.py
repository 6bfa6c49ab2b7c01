"""A clear layer over the terrain, kept as tiles. Marks, counters and the situation map are each such a layer."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QRegion

from efsdesk.gui.canvas.frame import TILE, Frame, TileKey, tile_area, tiles_in
from efsdesk.paint.pens import clear_pixmap, saved, sides

# In pixels. Even an empty tile counts for a few.
_KEPT_OUT_OF_SIGHT, _LEAST_WEIGHT = 40 * TILE**2, TILE**2 // 8

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in map units."""
EVERYWHERE: Box = (-math.inf, -math.inf, math.inf, math.inf)
_M = TypeVar("_M")


class Tile(Struct, Generic[_M]):
    """Its pixmap holds only the part that is `used`, in device pixels from the map's corner.

    `corner` is where that goes, in logical pixels. `outdated` surrounds the marks that have come or gone since.
    """

    box: Box
    marks: list[_M]
    pixmap: QPixmap | None = None
    used: QRect = field(default_factory=QRect)
    corner: QPointF = field(default_factory=QPointF)
    outdated: Box | None = None


class Layer(ABC, Generic[_M]):
    """Only that part of a tile is drawn again which a mark has come to or left."""

    def __init__(self) -> None:
        self._tiles: dict[TileKey, Tile[_M]] = {}
        self._scale = self._ratio = 0.0
        # The tiles of the last zoom that was drawn whole stand in for those that are missing.
        self._earlier: dict[TileKey, Tile[_M]] = {}
        self._was_whole = False

    def build(self, frame: Frame, deadline: float) -> bool:
        """Draw the tiles that a frame needs. False if time ran out first."""
        self._follow_zoom(frame)
        before = len(self._tiles)
        for key in frame.keys:
            old = self._tiles.get(key)
            if old is None or old.outdated:
                if time.perf_counter() > deadline:
                    return False
                area = tile_area(key)
                marks = self._marks_in(area)
                if not self._prepared(marks, old, deadline):
                    return False
                self._tiles[key] = self._renewed(old, marks, area)
        self._earlier, self._was_whole = {}, True
        if len(self._tiles) > before:
            self._make_room(frame)
        return True

    def paint(self, painter: QPainter, frame: Frame) -> None:
        """With a painter in map units, after `build`."""
        tiles = list(map(self._tiles.get, frame.keys))
        if not all(tiles):
            self._paint_stand_ins(painter, frame, [key for key in frame.keys if key not in self._tiles])
        world = painter.worldTransform()
        painter.setWorldTransform(frame.in_pixels)
        for tile in tiles:
            if tile and tile.pixmap:
                painter.drawPixmap(tile.corner, tile.pixmap)
        painter.setWorldTransform(world)

    def forget(self) -> None:
        self._tiles, self._earlier = {}, {}

    @abstractmethod
    def _marks_in(self, area: QRectF) -> list[_M]:
        """From the bottom up."""

    @abstractmethod
    def _box_of(self, mark: _M) -> Box: ...

    @abstractmethod
    def _draw(self, painter: QPainter, marks: list[_M], area: QRectF) -> None:
        """With a painter in map units."""

    def _prepared(self, marks: list[_M], old: Tile[_M] | None, deadline: float) -> bool:
        """For work that would take several frames' time at once. False if some is left."""
        return True

    def _lies_uppermost(self, mark: _M) -> bool:
        """Then a new one goes straight onto what is there."""
        return False

    def _paint_roughly(self, painter: QPainter, area: QRectF) -> None:
        """Where there is neither a tile nor a stand-in."""

    def _outdate(self, box: Box) -> None:
        for tile in self._tiles.values():
            if touch(box, tile.box):
                tile.outdated = around([box, tile.outdated or box])

    def _follow_zoom(self, frame: Frame) -> None:
        if (self._scale, self._ratio) != (frame.scale, frame.ratio):
            self._rescale(frame)

    def _rescale(self, frame: Frame) -> None:
        if self._was_whole:
            self._earlier = self._tiles
        self._scale, self._ratio, self._tiles, self._was_whole = frame.scale, frame.ratio, {}, False

    def _renewed(self, old: Tile[_M] | None, marks: list[_M], area: QRectF) -> Tile[_M]:
        box = sides(area)
        if not marks:
            return Tile(box, marks)
        if old and marks == old.marks:
            return replace(old, outdated=None)
        used = self._pixels(around(map(self._box_of, marks)), box)
        if old and old.pixmap and old.used.contains(used):
            pixmap, used = old.pixmap, old.used
        else:
            pixmap, old = clear_pixmap(used.width(), used.height(), self._ratio), None
        corner = QPointF(used.topLeft()) / self._ratio
        with QPainter(pixmap) as painter:
            painter.translate(-corner)
            wanted = self._clear_what_is_wrong(painter, old, marks) if old else marks
            painter.scale(self._scale, self._scale)
            self._draw(painter, wanted, area)
        return Tile(box, marks, pixmap, used, corner)

    def _clear_what_is_wrong(self, painter: QPainter, old: Tile[_M], marks: list[_M]) -> list[_M]:
        """Returns the marks that are then to be drawn, within the painter's clip."""
        kept, added = marks[: len(old.marks)], marks[len(old.marks) :]
        if kept == old.marks and all(map(self._lies_uppermost, added)):
            return added
        pixels = QRectF(self._pixels(old.outdated or old.box, old.box))
        part = QRectF(pixels.topLeft() / self._ratio, pixels.size() / self._ratio)
        painter.setClipRect(part)
        with saved(painter):
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(part, Qt.GlobalColor.transparent)
        cleared = sides(QRectF(part.topLeft() / self._scale, part.size() / self._scale))
        return [mark for mark in marks if touch(self._box_of(mark), cleared)]

    def _pixels(self, box: Box, tile: Box) -> QRect:
        """The part of a box that is in a tile, and a little more."""
        scale = self._scale * self._ratio
        x, y = round(tile[0] * scale), round(tile[1] * scale)
        left, top = (math.floor(max(box[n], tile[n]) * scale) - 1 for n in (0, 1))
        right, bottom = (math.ceil(min(box[n], tile[n]) * scale) + 1 for n in (2, 3))
        return QRect(left, top, right - left, bottom - top) & QRect(x, y, TILE, TILE)

    def _make_room(self, frame: Frame) -> None:
        """Those farthest from the view go first."""
        middle, room = (frame.visible.center().x(), frame.visible.center().y()), _KEPT_OUT_OF_SIGHT
        out_of_sight = self._tiles.keys() - tiles_in(frame.tile_scale, frame.visible)
        for key in sorted(out_of_sight, key=lambda key: math.dist(self._tiles[key].box[:2], middle)):
            used = self._tiles[key].used
            room -= max(used.width() * used.height(), _LEAST_WEIGHT)
            if room < 0:
                del self._tiles[key]

    def _paint_stand_ins(self, painter: QPainter, frame: Frame, missing: list[TileKey]) -> None:
        world, holes = painter.worldTransform(), QRegion()
        for key in missing:
            holes += world.mapRect(tile_area(key)).toRect()
        bare, seen = QRegion(holes), sides(frame.visible)
        with saved(painter):
            painter.resetTransform()
            painter.setClipRegion(holes, Qt.ClipOperation.IntersectClip)
            for key, tile in self._earlier.items():
                if touch(tile.box, seen):
                    bare -= world.mapRect(tile_area(key)).toAlignedRect()
                    if tile.pixmap:
                        place = QRectF(QPointF(tile.used.topLeft()) / key[0], tile.used.size().toSizeF() / key[0])
                        painter.drawPixmap(world.mapRect(place).toRect(), tile.pixmap)
            if not bare.isEmpty():
                painter.setClipRegion(bare, Qt.ClipOperation.IntersectClip)
                painter.setWorldTransform(world)
                self._paint_roughly(painter, world.inverted()[0].mapRect(QRectF(bare.boundingRect())))


class ListedLayer(Layer[_M]):
    """A layer that is told all its marks. Equal marks look the same."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[_M] = []
        self._boxes: dict[_M, Box] = {}

    def show(self, marks: list[_M]) -> None:
        if marks != self._shown:
            known, self._shown = self._boxes, marks
            self._boxes = {mark: known.get(mark) or self._measure(mark) for mark in marks}
            for box in {known.get(mark) or self._boxes[mark] for mark in known.keys() ^ self._boxes.keys()}:
                self._outdate(box)

    def build(self, frame: Frame, deadline: float) -> bool:
        if self._shown:
            return super().build(frame, deadline)
        self.forget()
        return True

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if self._shown:
            super().paint(painter, frame)

    def _marks_in(self, area: QRectF) -> list[_M]:
        ours = sides(area)
        parts = (self._part(mark, area) for mark, box in self._boxes.items() if touch(box, ours))
        return [part for part in parts if part is not None]

    def _box_of(self, mark: _M) -> Box:
        return self._boxes.get(mark, EVERYWHERE)

    def _part(self, mark: _M, area: QRectF) -> _M | None:
        """What of it bears on a tile, so that a change elsewhere leaves that tile alone."""
        return mark

    @abstractmethod
    def _measure(self, mark: _M) -> Box: ...


def touch(a: Box, b: Box) -> bool:
    return a[0] < b[2] and a[2] > b[0] and a[1] < b[3] and a[3] > b[1]


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
