"""Small drawings as cached images."""

from collections import OrderedDict
from typing import Protocol

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from efsdesk.paint.pens import saved

MOST_BYTES = 12 * 2**20


class Drawing(Protocol):
    """Equal drawings look the same."""

    def draw(self, painter: QPainter) -> None: ...

    def bounds(self) -> QRectF: ...

    def __hash__(self) -> int: ...


class Sprites:
    """Images with the offsets of their corners. The least used are dropped when `MOST_BYTES` is reached."""

    def __init__(self) -> None:
        self.bytes = 0
        self._sprites: OrderedDict[tuple[Drawing, float], tuple[QImage, int, int]] = OrderedDict()

    def get(self, drawing: Drawing, scale: float) -> tuple[QImage, int, int]:
        key = drawing, scale
        if sprite := self._sprites.get(key):
            self._sprites.move_to_end(key)
            return sprite
        sprite = self._sprites[key] = _sprite(drawing, scale)
        self.bytes += sprite[0].sizeInBytes()
        while self.bytes > MOST_BYTES:
            self.bytes -= self._sprites.popitem(last=False)[1][0].sizeInBytes()
        return sprite


def _sprite(drawing: Drawing, scale: float) -> tuple[QImage, int, int]:
    box = QTransform.fromScale(scale, scale).mapRect(drawing.bounds()).toAlignedRect().adjusted(-1, -1, 1, 1)
    image = QImage(box.size(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter, saved(painter):
        painter.translate(-box.left(), -box.top())
        painter.scale(scale, scale)
        drawing.draw(painter)
    return image, box.left(), box.top()


SPRITES = Sprites()
