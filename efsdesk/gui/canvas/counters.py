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
from efsdesk.paint.position import arrow_of, as_seen, laid_out, paint_counter, stack_reach
from efsdesk.paint.theme import Theme

MOST_BYTES = 48 * 2**20
# Below this many pixels a counter is a plain square in its side's colour.
_LEGIBLE_PIXELS = 13
_LIFTED_OPACITY = 0.4

_Key = tuple[Face, bool, float | None, int, float]


class _Drawn(NamedTuple):
    """A stack at one scale and device pixel ratio. `top` is the centre of its uppermost counter, in map units.

    `corners` are its pixmaps from the bottom up, with their top left corners in logical pixels from the map's own.
    """

    made_for: tuple[float, float]
    corners: list[tuple[QPointF, QPixmap]]
    top: QPointF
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
            self._placed[space] = laid_out(self._board, space, self._stacks.get(space, ()))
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
        missing, complete, wanted, blit = [], True, (scale, ratio), painter.drawPixmap
        painter.save()
        # On whole device pixels, or the pixmaps would be blurred.
        origin = QPointF(round(world.dx() * ratio), round(world.dy() * ratio)) / ratio
        painter.resetTransform()
        painter.translate(origin)
        for space in self.visible(rect):
            drawn = earlier.get(space)
            sharp = drawn is not None and drawn.made_for == wanted
            if not sharp and budget > 0:
                began = time.perf_counter()
                drawn, sharp = self._draw(space, scale, ratio), True
                budget -= time.perf_counter() - began
            if drawn is None:
                missing.append(space)
                continue
            self._drawn[space] = drawn
            if not sharp:
                complete = False
                _draw_roughly(painter, drawn, scale)
            elif lifted and not drawn.ids.isdisjoint(lifted):
                self._paint_lifted(painter, space, lifted)
            else:
                for corner, pixmap in drawn.corners:
                    blit(corner, pixmap)
        painter.restore()
        self._paint_squares(painter, self._centres(missing), COUNTER_SIZE)
        return complete and not missing

    def _draw(self, space: Space, scale: float, ratio: float) -> _Drawn:
        seen = as_seen(self.placed(space))
        corners = [self._pixmap_at(counter, at, scale, ratio) for counter, at in seen]
        top = seen[-1][1].center() if seen else QPointF()
        return _Drawn((scale, ratio), corners, top, frozenset(counter.id for counter, _ in seen))

    def _paint_lifted(self, painter: QPainter, space: Space, lifted: Collection[str]) -> None:
        """What stays, over a ghost of the uppermost that has been lifted."""
        placed = self.placed(space)
        ghost = [each for each in placed if each[0].id in lifted][:1]
        for counter, at in ghost + as_seen([each for each in placed if each[0].id not in lifted]):
            painter.setOpacity(_LIFTED_OPACITY if counter.id in lifted else 1)
            painter.drawPixmap(*self._pixmap_at(counter, at, *self._drawn[space].made_for))
        painter.setOpacity(1)

    def _pixmap_at(self, counter: Counter, at: QRectF, scale: float, ratio: float) -> tuple[QPointF, QPixmap]:
        pixmap = self._pixmaps.get(counter, at.width() * scale, ratio, arrow_of(self._board, counter))
        return _corner(pixmap, at.center() * scale, ratio), pixmap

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
    for _, pixmap in drawn.corners[-1:]:
        side = pixmap.width() / drawn.made_for[1] * scale / drawn.made_for[0]
        painter.drawPixmap(square((drawn.top.x() * scale, drawn.top.y() * scale), side), pixmap, pixmap.rect())


def _corner(pixmap: QPixmap, centre: QPointF, ratio: float) -> QPointF:
    # On whole device pixels, or it would be blurred.
    half = pixmap.width() / 2
    return QPointF(round(centre.x() * ratio - half), round(centre.y() * ratio - half)) / ratio
