"""A scanned map. Only the part in view is drawn, from a copy that is halved until it suits the scale."""

import math
import os
from typing import ClassVar
from weakref import WeakValueDictionary

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPainterPath, QTransform

from efsdesk.board import HEX_SIZE, Board, HexGrid, Sheet, Space
from efsdesk.board.underlay import Underlay
from efsdesk.formats.pictures.checks import MAX_PIXELS, MAX_SIDE
from efsdesk.paint.devices import is_raster
from efsdesk.paint.pens import grown, outlines_path, saved, sides

_FORMATS = (b"png", b"jpeg", b"gif", b"bmp", b"tiff", b"webp")
_PRINT_DPI = 300
# A JPEG can be decoded at an eighth of its size, which is all that a thumbnail needs.
_QUICK_LEVEL = 3
_NONE: frozenset[Space] = frozenset()
# Pictures at full size are let go past this, the longest unseen first. Their smaller copies stay.
_MOST_BYTES = 600 * 2**20


class Scan:
    """Level n is the picture halved n times. Nothing is decoded until it is drawn."""

    _at_full_size: ClassVar["WeakValueDictionary[int, Scan]"] = WeakValueDictionary()

    def __init__(self, file: str) -> None:
        self._file = file
        self._levels: dict[int, QImage] = {}
        reader = self._reader()
        self._format, self._stored = bytes(reader.format().data()), reader.size()
        wide, high = self._stored.width(), self._stored.height()
        self.longest = max(wide, high)
        self.usable = self._format in _FORMATS and 0 < wide * high <= MAX_PIXELS and 0 < self.longest <= MAX_SIDE

    def level(self, number: int) -> QImage:
        if number == 0:
            self._make_room()
        if number not in self._levels:
            if number == 0 or (number == _QUICK_LEVEL and self._format == b"jpeg" and 0 not in self._levels):
                self._levels[number] = self._decoded(number)
            elif (larger := self.level(number - 1)).isNull():
                return larger
            else:
                smoothly = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
                self._levels[number] = larger.scaled(_halved(larger.size(), 1), *smoothly)
        return self._levels[number]

    def _make_room(self) -> None:
        held = self._at_full_size
        held.pop(id(self), None)
        others = list(held.values())
        while others and sum(4 * s._stored.width() * s._stored.height() for s in (self, *others)) > _MOST_BYTES:
            held.pop(id(others[0]))
            others.pop(0)._levels.pop(0, None)
        held[id(self)] = self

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


class Scans:
    """The pictures of a map that there is something to show of: not hidden, lost or unreadable."""

    # The last map's are kept, since a new painter often follows an old one.
    _last: ClassVar[dict[tuple[str, float], Scan]] = {}

    def __init__(self, board: Board) -> None:
        shown = [each for each in board.underlays if each.opacity and os.path.isfile(each.file)]  # noqa: PTH113
        keys = [(each.file, os.path.getmtime(each.file)) for each in shown]  # noqa: PTH204
        if keys:
            Scans._last = {key: Scans._last.get(key) or Scan(key[0]) for key in keys}
        self._grid = board.grid
        self._all = [(underlay, Scans._last[key]) for underlay, key in zip(shown, keys, strict=True)]
        by_sheets = shown and (len(board.underlays) > 1 or shown[0].sheet)
        self._bare = frozenset(s for s in board.spaces if board.underlay_at(s) not in shown) if by_sheets else _NONE

    def __bool__(self) -> bool:
        return any(scan.usable for _, scan in self._all)

    @property
    def are_the_board(self) -> bool:
        return bool(self._all) and all(scan.usable and underlay.opacity == 100 for underlay, scan in self._all)

    def bare_hexes(self, rect: QRectF) -> QPainterPath:
        """Those in `rect` that have no picture, on a map that is scanned sheet by sheet."""
        if not self._bare:
            return QPainterPath()
        near = self._bare.intersection(self._grid.spaces_in(*sides(grown(rect, HEX_SIZE))))
        return outlines_path(map(self._grid.outline, near))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        """Draw at least what lies in `rect`, which is in map units."""
        owners = {underlay.sheet: underlay for underlay, scan in self._all if scan.usable}
        for underlay, scan in self._all:
            whole = to_pixels(underlay).inverted()[0].mapRect(QRectF(0, 0, *underlay.size))
            if not scan.usable or not whole.intersects(grown(rect, 2)):
                continue
            with saved(painter):
                for sheet in self._grid.sheets:
                    if owners.get(sheet.name, underlay) is not underlay:
                        _keep_out(painter, self._grid, sheet, whole & grown(rect, 2))
                _paint_scan(painter, scan, underlay, rect)


def _keep_out(painter: QPainter, grid: HexGrid, sheet: Sheet, rect: QRectF) -> None:
    columns, rows = grid.span(*sides(grown(rect, HEX_SIZE)))
    columns = range(max(columns.start, sheet.left), min(columns.stop, sheet.left + sheet.columns))
    rows = range(max(rows.start, sheet.top), min(rows.stop, sheet.top + sheet.rows))
    if theirs := [space for space in grid.block(columns, rows) if grid.sheet_of(space) is sheet]:
        rest = outlines_path(map(grid.outline, theirs))
        rest.addRect(grown(rect, 4 * HEX_SIZE))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setClipPath(rest, Qt.ClipOperation.IntersectClip)


def to_pixels(underlay: Underlay) -> QTransform:
    """From map units to the picture's pixels."""
    (ax, ay), (dx, dy), (x, y) = underlay.across, underlay.down, underlay.origin
    return QTransform(ax / HEX_SIZE, ay / HEX_SIZE, dx / HEX_SIZE, dy / HEX_SIZE, x, y)


def _paint_scan(painter: QPainter, scan: Scan, underlay: Underlay, rect: QRectF) -> None:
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
