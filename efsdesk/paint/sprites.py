"""Small drawings as cached images."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QTransform

from efsdesk.paint.pens import saved

_Picture = TypeVar("_Picture")
_BOOKKEEPING_BYTES = 512


class Pictures(Generic[_Picture]):
    """The least used are dropped when they take more than `most_bytes`."""

    def __init__(self, most_bytes: float) -> None:
        self.most_bytes, self.bytes = most_bytes, 0
        self._kept: OrderedDict[Hashable, tuple[_Picture, int]] = OrderedDict()

    def get(self, key: Hashable) -> _Picture | None:
        if (found := self._kept.get(key)) is None:
            return None
        self._kept.move_to_end(key)
        return found[0]

    def keep(self, key: Hashable, picture: _Picture, size: QSize) -> _Picture:
        taken = 4 * size.width() * size.height() + _BOOKKEEPING_BYTES
        self._kept[key] = picture, taken
        self.bytes += taken
        while self.bytes > self.most_bytes:
            self.bytes -= self._kept.popitem(last=False)[1][1]
        return picture


class Drawing(Protocol):
    """Equal drawings look the same."""

    def draw(self, painter: QPainter) -> None: ...

    def bounds(self) -> QRectF: ...

    def __hash__(self) -> int: ...


SPRITES = Pictures[tuple[QImage, int, int]](12 * 2**20)


def sprite(drawing: Drawing, scale: float) -> tuple[QImage, int, int]:
    """An image, and the offset of its corner from the drawing's origin."""
    if found := SPRITES.get((drawing, scale)):
        return found
    box = QTransform.fromScale(scale, scale).mapRect(drawing.bounds()).toAlignedRect().adjusted(-1, -1, 1, 1)
    image = QImage(box.size(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter, saved(painter):
        painter.translate(-box.left(), -box.top())
        painter.scale(scale, scale)
        drawing.draw(painter)
    return SPRITES.keep((drawing, scale), (image, box.left(), box.top()), box.size())
