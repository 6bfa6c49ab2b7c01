"""A scanned map. Only the part in view is drawn, from a copy that is halved until it suits the scale."""

import math
import os
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QTransform

from efsdesk.board import HEX_SIZE
from efsdesk.board.underlay import Underlay
from efsdesk.formats.pictures import MAX_PIXELS, MAX_SIDE
from efsdesk.paint.pens import is_raster, saved

_FORMATS = (b"png", b"jpeg", b"gif", b"bmp", b"tiff", b"webp")
_PRINT_DPI = 300
# A JPEG can be decoded at an eighth of its size, which is all that a thumbnail needs.
_QUICK_LEVEL = 3


class Scan:
    """Level n is the picture halved n times. Nothing is decoded until it is drawn."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._levels: dict[int, QImage] = {}
        reader = self._reader()
        self._format, self._stored = bytes(reader.format().data()), reader.size()
        wide, high = self._stored.width(), self._stored.height()
        self.longest = max(wide, high)
        self.usable = self._format in _FORMATS and 0 < wide * high <= MAX_PIXELS and 0 < self.longest <= MAX_SIDE

    def level(self, number: int) -> QImage:
        if number not in self._levels:
            if number == 0 or (number == _QUICK_LEVEL and self._format == b"jpeg" and 0 not in self._levels):
                self._levels[number] = self._decoded(number)
            elif (larger := self.level(number - 1)).isNull():
                return larger
            else:
                smoothly = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
                self._levels[number] = larger.scaled(_halved(larger.size(), 1), *smoothly)
        return self._levels[number]

    def _decoded(self, number: int) -> QImage:
        reader = self._reader()
        if number:
            reader.setScaledSize(_halved(self._stored, number))
        # Qt's own limit is just under a 22 by 34 inch sheet at 300 dpi.
        QImageReader.setAllocationLimit(8 * MAX_PIXELS // 2**20)
        image = reader.read()
        self.usable = not image.isNull()
        return image

    def _reader(self) -> QImageReader:
        reader = QImageReader(self._file)
        reader.setDecideFormatFromContent(True)
        reader.setAutoTransform(True)
        return reader


def open_scan(underlay: Underlay | None) -> Scan | None:
    """None if there is nothing to show: no picture, a hidden one, or one that is lost or unreadable."""
    if underlay is None or not underlay.opacity or not os.path.isfile(underlay.file):  # noqa: PTH113
        return None
    scan = _cached(underlay.file, os.path.getmtime(underlay.file))  # noqa: PTH204
    return scan if scan.usable else None


@lru_cache(maxsize=1)
def _cached(file: str, modified: float) -> Scan:
    return Scan(file)


def to_pixels(underlay: Underlay) -> QTransform:
    """From map units to the picture's pixels."""
    (ax, ay), (dx, dy), (x, y) = underlay.across, underlay.down, underlay.origin
    return QTransform(ax / HEX_SIZE, ay / HEX_SIZE, dx / HEX_SIZE, dy / HEX_SIZE, x, y)


def paint_scan(painter: QPainter, scan: Scan, underlay: Underlay, rect: QRectF) -> None:
    """Draw at least what lies in `rect`, which is in map units."""
    placing = to_pixels(underlay)
    shown = math.sqrt(abs(painter.deviceTransform().determinant() / placing.determinant()))
    if not is_raster(painter):
        shown *= min(1, _PRINT_DPI / painter.device().logicalDpiX())
    shrink = scan.longest / max(underlay.size) / max(shown, 1e-6)
    image = scan.level(max(0, min(int(math.log2(shrink) + 0.2), 10)))
    if image.isNull():
        return
    placing *= QTransform.fromScale(image.width() / underlay.size[0], image.height() / underlay.size[1])
    part = (placing.mapRect(rect).adjusted(-2, -2, 2, 2) & QRectF(image.rect())).toAlignedRect()
    if part.isEmpty():
        return
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(underlay.opacity / 100)
        painter.setTransform(placing.inverted()[0], True)
        painter.drawImage(part.topLeft(), image.copy(part))


def _halved(size: QSize, times: int) -> QSize:
    return QSize(max(1, size.width() >> times), max(1, size.height() >> times))
