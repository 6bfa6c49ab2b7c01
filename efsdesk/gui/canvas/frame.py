"""The canvas is cut into square tiles of device pixels, and a frame paints those that are exposed."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

TILE = 256

TileKey = tuple[float, int, int]
"""Device pixels to a map unit, then column and row."""


class Frame:
    """One painting. `visible` and its `exposed` parts are in map units, and `keys` are the tiles under those parts.

    `scale` is in logical pixels to a map unit, and `in_pixels` paints in those from the map's corner.
    """

    def __init__(self, world: QTransform, ratio: float, visible: QRectF, exposed: Iterable[QRectF]) -> None:
        self.scale, self.ratio, self.visible = world.m11(), ratio, visible
        self.tile_scale = round(self.scale * ratio, 6)
        self.exposed = [part & visible for part in exposed]
        self.keys = list(dict.fromkeys(key for part in self.exposed for key in tiles_in(self.tile_scale, part)))
        self.in_pixels = in_pixels(world, ratio)

    def exposes(self, rect: QRectF) -> bool:
        return any(map(rect.intersects, self.exposed))


def in_pixels(world: QTransform, ratio: float) -> QTransform:
    """Logical pixels from the map's corner. That is put on a whole device pixel, or pictures would be blurred."""
    return QTransform.fromTranslate(round(world.dx() * ratio) / ratio, round(world.dy() * ratio) / ratio)


def tile_area(key: TileKey) -> QRectF:
    side = TILE / key[0]
    return QRectF(key[1] * side, key[2] * side, side, side)


def tiles_in(scale: float, rect: QRectF) -> list[TileKey]:
    if rect.isEmpty():
        return []
    side = TILE / scale
    columns = range(int(rect.left() // side), int(rect.right() // side) + 1)
    return [(scale, x, y) for y in range(int(rect.top() // side), int(rect.bottom() // side) + 1) for x in columns]
