"""A large map from far away, where a hex is a few pixels: a small picture of its terrain, and plain lines."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from efsdesk.board import Board, Border
from efsdesk.paint.chunk import order_of
from efsdesk.paint.lattice import Lattice, corner, side_between
from efsdesk.paint.pens import colour, grown, pen
from efsdesk.paint.theme import Theme

_BLOCK = 32
# With hexes smaller than this many pixels, only the widest rivers and roads are drawn.
_ALL_LINES_PIXELS = 3.5
_WIDE = 4.0

# A block's lines are made when it is first seen.
_Lines = list[tuple[QRectF, Callable[[], list[QLineF]]]]


class Overview:
    """Each layer is kept until the board's set for it is replaced, so an edit redoes one layer."""

    def __init__(self, lattice: Lattice, theme: Theme) -> None:
        self._lattice, self._theme = lattice, theme
        self._image: QImage | None = None
        self._lines: dict[tuple[bool, str], tuple[object, _Lines]] = {}

    def forget(self, dirty: Sequence[QRectF]) -> None:
        if dirty:
            self._image = None

    def paint(self, painter: QPainter, board: Board, rect: QRectF, scale: float) -> None:
        theme, lattice = self._theme, self._lattice
        if self._image is None:
            self._image = self._terrain_image(board)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if not lattice.flat:
            painter.setTransform(QTransform(0, 1, 1, 0, 0, 0), True)
        pitch = min(lattice.pitch)
        painter.drawImage(QRectF(pitch / 6, 0, self._image.width() * pitch, self._image.height() * 50), self._image)
        painter.restore()
        for is_route, kinds in ((False, board.borders), (True, board.routes)):
            for kind in sorted(kinds):
                style = theme.route(kind) if is_route else theme.border(kind)
                if style.width < _WIDE and scale * 100 < _ALL_LINES_PIXELS:
                    continue
                strength = min(1.0, 0.08 + style.width * (0.03 + scale * 1.2))
                ink = f"{(style.edge or style.ink)[:7]}{round(strength * 255):02x}"
                painter.setPen(pen(ink, 0))
                for box, lines in self._blocks(board, is_route, kind):
                    if box.intersects(rect):
                        painter.drawLines(lines())

    def _terrain_image(self, board: Board) -> QImage:
        """One column of pixels to a lane of hexes and two rows to a hex, which keeps the stagger."""
        grid, theme = self._lattice.grid, self._theme
        shades, table = bytearray(grid.count), [colour(theme.paper).rgb()]
        for kind in sorted(board.terrain, key=lambda kind: order_of(kind, theme.terrains))[:255]:
            style = theme.terrain(kind)
            if shade := style.fill or (style.ink if style.rank > 1 else ""):
                index = len(table)
                table.append(colour(shade).rgb())
                for space in board.terrain[kind]:
                    shades[space] = index
        flat = self._lattice.flat
        lanes, length = (grid.columns, grid.rows) if flat else (grid.rows, grid.columns)
        pixels = bytearray(lanes * (2 * length + 1))
        for lane in range(lanes):
            run = shades[lane::lanes] if flat else shades[lane * length : (lane + 1) * length]
            doubled = bytearray(2 * length)
            doubled[::2] = doubled[1::2] = run
            lower = (lane + (grid.stagger == "odd")) % 2
            pixels[lane::lanes] = doubled[:1] + doubled if lower else doubled + doubled[-1:]
        image = QImage(pixels, lanes, 2 * length + 1, lanes, QImage.Format.Format_Indexed8)
        image.setColorTable(table)
        return image.convertToFormat(QImage.Format.Format_RGB32)

    def _blocks(self, board: Board, is_route: bool, kind: str) -> _Lines:
        pairs, lattice = (board.routes if is_route else board.borders)[kind], self._lattice
        made_from, blocks = self._lines.get((is_route, kind), (None, []))
        if made_from is pairs:
            return blocks
        grouped: defaultdict[tuple[int, int], list[Border]] = defaultdict(list)
        columns, (wide, high) = lattice.grid.columns, (_BLOCK * step for step in lattice.pitch)
        for pair in pairs:
            grouped[pair[0] % columns // _BLOCK, pair[0] // columns // _BLOCK].append(pair)
        blocks = [
            (grown(QRectF(x * wide, y * high, wide, high), 200), cache(partial(_lines, lattice, is_route, within)))
            for (x, y), within in grouped.items()
        ]
        self._lines[is_route, kind] = pairs, blocks
        return blocks


def _lines(lattice: Lattice, is_route: bool, pairs: list[Border]) -> list[QLineF]:
    lines = []
    for a, b in pairs:
        start, end = lattice.node(a), lattice.node(b)
        if not is_route:
            side = side_between(start, end)
            start, end = corner(start, side), corner(start, side + 1)
        lines.append(QLineF(*lattice.point(start), *lattice.point(end)))
    return lines
