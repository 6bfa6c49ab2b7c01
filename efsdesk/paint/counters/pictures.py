"""The pictures of counters and symbols. Each is decoded when it is first drawn, at about the size that is needed."""

import math
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from efsdesk.formats.errors import FileError
from efsdesk.formats.own.counter_pictures import read_counter_picture
from efsdesk.paint.devices import draw_shared, is_raster
from efsdesk.paint.pens import saved
from efsdesk.paint.sprites import Pictures

_SMALLEST, _LARGEST = 32, 1024
# Over 800 dots to the inch on the largest usual counter.
_IN_PRINT = 512

_DECODED = Pictures[QImage](32 * 2**20)


def picture_in(file: str, side: int, grey: bool) -> QImage:
    """No more than `side` pixels long. One that cannot be read is a null image."""
    key = file, side, grey
    if (image := _DECODED.get(key)) is None:
        image = _decoded(Path(file), side, grey)
        _DECODED.keep(key, image, image.size())
    return image


def paint_picture(painter: QPainter, file: str, box: QRectF, grey: bool = False) -> bool:
    """As large as fits, in the middle of `box`. False if it cannot be read."""
    side = _IN_PRINT
    if is_raster(painter):
        pixels = math.sqrt(abs(painter.deviceTransform().determinant())) * max(box.width(), box.height())
        side = min(_LARGEST, 2 ** math.ceil(math.log2(max(_SMALLEST, pixels))))
    image = picture_in(file, side, grey)
    if image.isNull():
        return False
    scale = min(box.width() / image.width(), box.height() / image.height())

    def draw() -> None:
        painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.LosslessImageRendering)
        painter.drawImage(QRectF(image.rect()), image)

    with saved(painter):
        painter.translate(box.center())
        painter.scale(scale, scale)
        painter.translate(-image.width() / 2, -image.height() / 2)
        draw_shared(painter, (file, grey), draw)
    return True


def _decoded(path: Path, side: int, grey: bool) -> QImage:
    try:
        data = QByteArray(read_counter_picture(path, side))
    except FileError:
        return QImage()
    buffer = QBuffer(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    image = reader.read().convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    if max(image.width(), image.height()) > side:
        image = image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    if grey and not image.isNull():
        alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
        image = image.convertToFormat(QImage.Format.Format_Grayscale8)
        image.setAlphaChannel(alpha)
    return image
