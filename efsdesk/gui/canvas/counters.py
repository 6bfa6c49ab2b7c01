"""Counters as cached pixmaps, drawn only where they can be seen."""

import math
from collections import OrderedDict
from collections.abc import Collection, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from efsdesk.board import HEX_SIZE, Board, Space
from efsdesk.engine.display import Counter, Face
from efsdesk.paint.counters import COUNTER_SIZE, FACE_MARGIN
from efsdesk.paint.pens import colour, grown, sides, square
from efsdesk.paint.position import arrow_of, paint_counter, stack_rects
from efsdesk.paint.theme import Theme

MOST_BYTES = 48 * 2**20
# Below this many pixels a counter is a plain square in its side's colour.
_LEGIBLE_PIXELS = 13
_LIFTED_OPACITY = 0.4

_Key = tuple[Face, bool, float | None, int, float]


class CounterPixmaps:
    """Equal faces share a picture. The least used are dropped when `MOST_BYTES` is reached."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.bytes = 0
        self._pixmaps: OrderedDict[_Key, QPixmap] = OrderedDict()

    def get(self, counter: Counter, side: float, ratio: float, arrow: float | None = None) -> QPixmap:
        """A counter `side` logical pixels wide, in the middle of a margin for its badges and shadow."""
        pixels = max(1, round(side * ratio))
        key = counter.face, counter.moved, arrow, pixels, ratio
        if (found := self._pixmaps.get(key)) is not None:
            self._pixmaps.move_to_end(key)
            return found
        margin = math.ceil(pixels * FACE_MARGIN)
        made = QPixmap(pixels + 2 * margin, pixels + 2 * margin)
        made.fill(Qt.GlobalColor.transparent)
        with QPainter(made) as painter:
            paint_counter(painter, counter, QRectF(margin, margin, pixels, pixels), self.theme, arrow)
        made.setDevicePixelRatio(ratio)
        self._pixmaps[key] = made
        self.bytes += 4 * made.width() ** 2
        while self.bytes > MOST_BYTES:
            self.bytes -= 4 * self._pixmaps.popitem(last=False)[1].width() ** 2
        return made

    def draw(self, painter: QPainter, counter: Counter, rect: QRectF, arrow: float | None = None) -> None:
        """With a painter in logical pixels."""
        ratio = painter.device().devicePixelRatioF()
        _draw_centred(painter, self.get(counter, rect.width(), ratio, arrow), rect.center(), ratio)


class Stacks:
    """The counters on the map, with where each lies."""

    def __init__(self, board: Board, stacks: Mapping[Space, tuple[Counter, ...]], pixmaps: CounterPixmaps) -> None:
        self._board, self._stacks, self._pixmaps = board, stacks, pixmaps
        self._placed: dict[Space, list[tuple[Counter, QRectF]]] = {}
        self._drawn: dict[Space, list[tuple[str, QPixmap, QPointF]]] = {}
        self._drawn_at = 0.0, 0.0

    def fits(self, board: Board) -> bool:
        return board.geometry == self._board.geometry

    def placed(self, space: Space) -> list[tuple[Counter, QRectF]]:
        """A space's counters and their rectangles in map units, the uppermost first."""
        if space not in self._placed:
            stack = self._stacks.get(space, ())
            pairs = zip(stack, stack_rects(self._board, space, stack) if stack else (), strict=True)
            self._placed[space] = sorted(pairs, key=lambda pair: pair[0].facing is None)
        return self._placed[space]

    def counter_at(self, point: QPointF) -> Counter | None:
        geometry = self._board.geometry
        space = geometry.space_at(point.x(), point.y())
        near = () if space is None else (space, *geometry.neighbours(space))
        return next((counter for each in near for counter, rect in self.placed(each) if rect.contains(point)), None)

    def visible(self, rect: QRectF) -> list[Space]:
        geometry, near = self._board.geometry, grown(rect, HEX_SIZE / 2)
        if near.width() * near.height() / HEX_SIZE**2 < 8 * len(self._stacks):
            return [space for space in geometry.spaces_in(*sides(near)) if space in self._stacks]
        return [space for space in sorted(self._stacks) if near.contains(*geometry.centre(space))]

    def paint(self, painter: QPainter, rect: QRectF, lifted: Collection[str]) -> None:
        world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
        scale = world.m11()
        if COUNTER_SIZE * scale < _LEGIBLE_PIXELS:
            self.paint_dots(painter, rect, max(COUNTER_SIZE, 3 / scale))
            return
        if self._drawn_at != (scale, ratio):
            self._drawn, self._drawn_at = {}, (scale, ratio)
        earlier, self._drawn = self._drawn, {}
        painter.save()
        painter.resetTransform()
        for space in self.visible(rect):
            self._drawn[space] = earlier.get(space) or [
                (c.id, self._pixmaps.get(c, at.width() * scale, ratio, arrow_of(self._board, c)), at.center())
                for c, at in reversed(self.placed(space))
            ]
            for id, pixmap, centre in self._drawn[space]:
                painter.setOpacity(_LIFTED_OPACITY if id in lifted else 1)
                _draw_centred(painter, pixmap, world.map(centre), ratio)
        painter.restore()

    def paint_dots(self, painter: QPainter, rect: QRectF, side: float) -> None:
        """Each stack as one square, `side` map units wide."""
        theme = self._pixmaps.theme
        squares: dict[str, list[QRectF]] = {}
        for space in self.visible(rect):
            for top in self._stacks[space][:1]:
                squares.setdefault(top.face.palette, []).append(square(self._board.geometry.centre(space), side))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for palette, rects in squares.items():
            fill = colour(theme.palette(palette).fill)
            edge = painter.pen()
            edge.setStyle(Qt.PenStyle.SolidLine)
            edge.setColor(fill.darker(220))
            edge.setWidth(0)
            painter.setPen(edge)
            painter.setBrush(fill)
            painter.drawRects(rects)
        painter.restore()


def _draw_centred(painter: QPainter, pixmap: QPixmap, centre: QPointF, ratio: float) -> None:
    # On whole device pixels, or it would be blurred.
    half = pixmap.width() / 2
    painter.drawPixmap(QPointF(round(centre.x() * ratio - half), round(centre.y() * ratio - half)) / ratio, pixmap)
