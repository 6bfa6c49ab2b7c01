"""Counters as cached pixmaps, drawn only where they can be seen."""

import math
import time
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QPolygonF

from efsdesk.board import HEX_SIZE, Board, Space
from efsdesk.engine.display import Counter, Face
from efsdesk.paint.counters import COUNTER_SIZE, FACE_MARGIN
from efsdesk.paint.pens import colour, grown, sides, square
from efsdesk.paint.position import arrow_of, paint_counter, stack_reach, stack_rects
from efsdesk.paint.theme import Theme

MOST_BYTES = 48 * 2**20
# Below this many pixels a counter is a plain square in its side's colour.
_LEGIBLE_PIXELS = 13
_LIFTED_OPACITY = 0.4

_Key = tuple[Face, bool, float | None, int, float]


class _Drawn(NamedTuple):
    """A stack's ids, pixmaps and centres, bottom first, for one scale and device pixel ratio.

    `corners` are the same pixmaps with their top left corners, in logical pixels from the map's own corner.
    """

    made_for: tuple[float, float]
    counters: list[tuple[str, QPixmap, QPointF]]
    corners: list[tuple[QPointF, QPixmap]]
    ids: frozenset[str]


class CounterPixmaps:
    """Equal faces share a picture. The least used are dropped when `MOST_BYTES` is reached."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.bytes = 0
        self._pixmaps: OrderedDict[_Key, QPixmap] = OrderedDict()

    def get(self, counter: Counter, side: float, ratio: float, arrow: float | None = None) -> QPixmap:
        """A counter `side` logical pixels wide, in the middle of a margin for its badges and shadow."""
        key = counter.face, counter.moved, arrow, max(1, round(side * ratio)), ratio
        if (found := self._pixmaps.get(key)) is not None:
            self._pixmaps.move_to_end(key)
            return found
        pixels = key[3]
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
        pixmap = self.get(counter, rect.width(), ratio, arrow)
        painter.drawPixmap(_corner(pixmap, rect.center(), ratio), pixmap)


class Stacks:
    """The counters on the map, with where each lies."""

    def __init__(self, board: Board, stacks: Mapping[Space, tuple[Counter, ...]], pixmaps: CounterPixmaps) -> None:
        self._board, self._stacks, self._pixmaps = board, stacks, pixmaps
        self._placed: dict[Space, list[tuple[Counter, QRectF]]] = {}
        self._drawn: dict[Space, _Drawn] = {}
        self._points: dict[Space, QPointF] = {}

    def take_over(self, earlier: "Stacks") -> None:
        """Keep what was drawn of the stacks that have not changed."""
        if earlier.fits(self._board):
            same = (space for space in earlier._drawn if earlier._stacks[space] == self._stacks.get(space))
            self._drawn = {space: earlier._drawn[space] for space in same}
            self._points = earlier._points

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
        geometry, near = self._board.geometry, grown(rect, stack_reach(self._board) - HEX_SIZE / 2)
        if near.width() * near.height() / HEX_SIZE**2 < 8 * len(self._stacks):
            return [space for space in geometry.spaces_in(*sides(near)) if space in self._stacks]
        return [space for space in sorted(self._stacks) if near.contains(*geometry.centre(space))]

    def paint(self, painter: QPainter, rect: QRectF, lifted: Collection[str], budget: float) -> bool:
        """False if time ran out, so that some stacks are shown only roughly."""
        world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
        scale = world.m11()
        if COUNTER_SIZE * scale < _LEGIBLE_PIXELS:
            self.paint_dots(painter, max(COUNTER_SIZE, 3 / scale))
            return True
        earlier, self._drawn = self._drawn, {}
        missing, complete = [], True
        painter.save()
        # On whole device pixels, or the pixmaps would be blurred.
        origin = QPointF(round(world.dx() * ratio), round(world.dy() * ratio)) / ratio
        painter.resetTransform()
        painter.translate(origin)
        for space in self.visible(rect):
            drawn = earlier.get(space)
            if budget > 0 and (drawn is None or drawn.made_for != (scale, ratio)):
                began = time.perf_counter()
                drawn = self._draw(space, scale, ratio)
                budget -= time.perf_counter() - began
            if drawn is None:
                missing.append(space)
                continue
            self._drawn[space] = drawn
            if drawn.made_for != (scale, ratio):
                complete = False
                _draw_roughly(painter, drawn, scale)
            elif drawn.ids.isdisjoint(lifted):
                for corner, pixmap in drawn.corners:
                    painter.drawPixmap(corner, pixmap)
            else:
                _draw_lifted(painter, drawn, lifted)
        painter.restore()
        self._paint_squares(painter, self._centres(missing), COUNTER_SIZE)
        return complete and not missing

    def _draw(self, space: Space, scale: float, ratio: float) -> _Drawn:
        counters = [
            (
                counter.id,
                self._pixmaps.get(counter, at.width() * scale, ratio, arrow_of(self._board, counter)),
                at.center(),
            )
            for counter, at in reversed(self.placed(space))
        ]
        corners = [(_corner(pixmap, centre * scale, ratio), pixmap) for _, pixmap, centre in counters]
        return _Drawn((scale, ratio), counters, corners, frozenset(id for id, _, _ in counters))

    def paint_dots(self, painter: QPainter, side: float) -> None:
        """Each stack as one square, `side` map units wide."""
        self._paint_squares(painter, self._all_centres, side)

    @cached_property
    def _all_centres(self) -> dict[str, QPolygonF]:
        return self._centres(self._stacks)

    def _centres(self, spaces: Iterable[Space]) -> dict[str, QPolygonF]:
        """By the palette of the uppermost counter."""
        centres, points = defaultdict(list), self._points
        for space in spaces:
            if space not in points:
                points[space] = QPointF(*self._board.geometry.centre(space))
            if stack := self._stacks[space]:
                centres[stack[0].face.palette].append(points[space])
        return {palette: QPolygonF(centres[palette]) for palette in sorted(centres)}

    def _paint_squares(self, painter: QPainter, centres: dict[str, QPolygonF], side: float) -> None:
        pixel = 1 / painter.worldTransform().m11()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for palette, points in centres.items():
            fill = colour(self._pixmaps.theme.palette(palette).fill)
            for ink, width in ((fill.darker(220), side + pixel), (fill, side - pixel)):
                if width >= pixel / 2:
                    painter.setPen(QPen(ink, width, c=Qt.PenCapStyle.SquareCap))
                    painter.drawPoints(points)
        painter.restore()


def _draw_roughly(painter: QPainter, drawn: _Drawn, scale: float) -> None:
    """Its uppermost counter, stretched from another zoom."""
    for _, pixmap, centre in drawn.counters[-1:]:
        side = pixmap.width() / drawn.made_for[1] * scale / drawn.made_for[0]
        painter.drawPixmap(square((centre.x() * scale, centre.y() * scale), side), pixmap, pixmap.rect())


def _draw_lifted(painter: QPainter, drawn: _Drawn, lifted: Collection[str]) -> None:
    """What stays, over a ghost of the uppermost that has been lifted."""
    placed = [(id in lifted, *at) for (id, _, _), at in zip(drawn.counters, drawn.corners, strict=True)]
    for faint, corner, pixmap in [each for each in placed if each[0]][-1:] + [each for each in placed if not each[0]]:
        painter.setOpacity(_LIFTED_OPACITY if faint else 1)
        painter.drawPixmap(corner, pixmap)
    painter.setOpacity(1)


def _corner(pixmap: QPixmap, centre: QPointF, ratio: float) -> QPointF:
    # On whole device pixels, or it would be blurred.
    half = pixmap.width() / 2
    return QPointF(round(centre.x() * ratio - half), round(centre.y() * ratio - half)) / ratio
