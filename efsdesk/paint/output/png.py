"""PNG written a strip at a time, so that a huge picture needs little memory."""

import struct
import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import BinaryIO

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from efsdesk.paint.output.options import MM_PER_INCH
from efsdesk.paint.pages.page import Page
from efsdesk.paint.pens import Pulse

LONGEST_SIDE = 32_000
"""Qt draws wrongly past 32,767 pixels."""

_STRIP_PIXELS = 2_600_000
# Converting a few rows at a time needs no second copy of a strip.
_BAND_ROWS = 4


def pixel_size(page: Page, dpi: float) -> tuple[int, int]:
    return max(1, round(page.width * dpi / MM_PER_INCH)), max(1, round(page.height * dpi / MM_PER_INCH))


def page_image(page: Page, dpi: float, rows: range | None = None, pulse: Pulse = lambda: None) -> QImage:
    """The page on white, or some of its rows of pixels."""
    (width, height), scale = pixel_size(page, dpi), dpi / MM_PER_INCH
    rows = rows or range(height)
    image = QImage(width, len(rows), QImage.Format.Format_RGB32)
    image.fill(0xFFFFFFFF)
    with QPainter(image) as painter:
        painter.translate(0, -rows.start)
        painter.scale(scale, scale)
        page.paint(painter, QRectF(0, rows.start / scale, width / scale, len(rows) / scale), pulse)
    return image


def write_png(page: Page, path: Path, dpi: float, progress: Callable[[float], None]) -> None:
    width, height = pixel_size(page, dpi)
    step, packer = max(16, _STRIP_PIXELS // width), zlib.compressobj(1 if width * height > 2e7 else 6)
    per_metre = round(dpi / MM_PER_INCH * 1000)
    with path.open("wb") as file, ThreadPoolExecutor(1) as worker:

        def pack(lines: bytearray) -> None:
            _write_chunk(file, b"IDAT", packer.compress(lines))

        file.write(b"\x89PNG\r\n\x1a\n")
        _write_chunk(file, b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        _write_chunk(file, b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
        # One strip is compressed on another core while the next is drawn.
        packing: Future[None] | None = None
        for top in range(0, height, step):
            rows = range(top, min(top + step, height))
            lines = _scanlines(page_image(page, dpi, rows, partial(progress, top / height)))
            if packing:
                packing.result()
            packing = worker.submit(pack, lines)
        if packing:
            packing.result()
        _write_chunk(file, b"IDAT", packer.flush())
        _write_chunk(file, b"IEND", b"")


def _scanlines(image: QImage) -> bytearray:
    """Each row as a zero, which means unfiltered, and its red, green and blue."""
    length = 3 * image.width()
    lines = bytearray((length + 1) * image.height())
    view = memoryview(lines)
    for top in range(0, image.height(), _BAND_ROWS):
        band = image.copy(0, top, image.width(), min(_BAND_ROWS, image.height() - top))
        band.convertTo(QImage.Format.Format_RGB888)
        bits, stride = memoryview(band.constBits()), band.bytesPerLine()
        for row in range(band.height()):
            start = (top + row) * (length + 1) + 1
            view[start : start + length] = bits[row * stride : row * stride + length]
    return lines


def _write_chunk(file: BinaryIO, kind: bytes, data: bytes) -> None:
    if data or kind != b"IDAT":
        file.writelines(
            (struct.pack(">I", len(data)), kind, data, struct.pack(">I", zlib.crc32(data, zlib.crc32(kind))))
        )
