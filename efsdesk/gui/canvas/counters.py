"""The layer of counters."""

import math
import time
from collections.abc import Collection
from itertools import compress
from operator import ne

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from efsdesk.board import Space
from efsdesk.engine.display import Counter
from efsdesk.gui.canvas.frame import Frame
from efsdesk.gui.canvas.layers import EVERYWHERE, Box, Layer, Tile, around, touch
from efsdesk.gui.canvas.pixmaps import CounterPixmaps, corner_of
from efsdesk.gui.canvas.stacks import Stacks
from efsdesk.paint.counters.arrows import ARROW_MARGIN
from efsdesk.paint.counters.faces import COUNTER_SIZE, FACE_MARGIN
from efsdesk.paint.counters.position import arrow_of, as_seen
from efsdesk.paint.pens import grown, sides, square
from efsdesk.paint.situation.strengths import DOT_SCALE, MARK_SCALE, MARK_SIZE, mark_of

# Below this many pixels a counter is a plain square in its side's colour.
_LEGIBLE_PIXELS = 13
_LIFTED_OPACITY = 0.4
# With more changed stacks than this, it is quicker to look at every tile.
_MANY_CHANGES = 60

_Picture = tuple[QPointF, QPixmap, float]
"""A corner in logical pixels from the map's own, a pixmap and its opacity."""


class _Pile(Struct, frozen=True):
    """A stack as it is to be drawn."""

    space: Space
    counters: tuple[Counter, ...]
    lifted: frozenset[str]
    box: Box


class Counters(Layer[_Pile]):
    """With `as_marks`, a stack is a strength mark from far away."""

    def __init__(self, stacks: Stacks, pixmaps: CounterPixmaps, as_marks: bool = False) -> None:
        super().__init__()
        self.as_marks, self._stacks, self._pixmaps = as_marks, stacks, pixmaps
        self._lifted: frozenset[str] = frozenset()
        self._piles: dict[Space, _Pile] = {}
        self._space_of: dict[str, Space] = {}
        self._pictures: dict[Space, list[_Picture]] = {}
        # The stacks outside the first view wait until it moves.
        self._first_view: Box | None = None
        self._is_new = True

    def show(self, stacks: Stacks, lifted: Collection[str]) -> None:
        changed: set[Space] = set()
        if stacks is not self._stacks:
            was, now = self._stacks.counters, stacks.counters
            changed = {*compress(now, map(ne, map(was.get, now), now.values())), *(was.keys() - now.keys())}
        changed.update(self._space_of[id] for id in self._lifted.symmetric_difference(lifted) if id in self._space_of)
        self._stacks, self._lifted = stacks, frozenset(lifted)
        for space in changed:
            self._pictures.pop(space, None)
        gone = [self._piles.pop(space).box for space in changed if space in self._piles]
        if len(changed) > _MANY_CHANGES:
            self._outdate(EVERYWHERE)
        elif self._tiles:
            for box in (*gone, *(self._pile(space).box for space in changed if stacks.counters.get(space))):
                self._outdate(box)

    def build(self, frame: Frame, deadline: float) -> bool:
        if self._shows_dots(frame.scale):
            return True
        view = sides(frame.visible)
        if self._is_new:
            self._is_new, self._first_view = False, view
        elif self._first_view and self._first_view != view:
            for box in _outside(self._first_view):
                self._outdate(box)
            self._first_view = None
        if complete := super().build(frame, deadline):
            self._pictures = {}
        return complete

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if self._shows_dots(frame.scale):
            self.paint_dots(painter, max(COUNTER_SIZE, 3 / frame.scale))
        else:
            super().paint(painter, frame)

    def paint_dots(self, painter: QPainter, side: float, area: QRectF | None = None) -> None:
        """Each stack as one square, `side` map units wide."""
        self._stacks.paint_dots(painter, side, self._pixmaps.theme, self.as_marks, area)

    def _shows_dots(self, scale: float) -> bool:
        return scale < (DOT_SCALE if self.as_marks else _LEGIBLE_PIXELS / COUNTER_SIZE)

    @property
    def _shows_marks(self) -> bool:
        return self.as_marks and self._scale < MARK_SCALE

    def _rescale(self, frame: Frame) -> None:
        showed_marks = self._shows_marks
        super()._rescale(frame)
        self._pictures = {}
        if showed_marks != self._shows_marks:
            self._piles = {}

    def _marks_in(self, area: QRectF) -> list[_Pile]:
        ours, view = sides(area), self._first_view or EVERYWHERE
        piles = map(self._pile, self._stacks.near(area))
        return [pile for pile in piles if touch(pile.box, ours) and touch(pile.box, view)]

    def _box_of(self, mark: _Pile) -> Box:
        return mark.box

    def _pile(self, space: Space) -> _Pile:
        if space not in self._piles:
            counters = self._stacks.counters[space]
            ids = [counter.id for counter in counters]
            self._space_of.update(dict.fromkeys(ids, space))
            self._piles[space] = _Pile(space, counters, self._lifted.intersection(ids), self._measure(space))
        return self._piles[space]

    def _measure(self, space: Space) -> Box:
        if self._shows_marks:
            return sides(square(self._stacks.board.geometry.centre(space), MARK_SIZE * (1 + 2 * FACE_MARGIN)))
        return around(
            sides(grown(rect, rect.width() * (FACE_MARGIN if counter.facing is None else ARROW_MARGIN)))
            for counter, rect in self._stacks.placed(space)
        )

    def _prepared(self, marks: list[_Pile], old: Tile[_Pile] | None, deadline: float) -> bool:
        changed = old.outdated if old and old.outdated else EVERYWHERE
        for pile in marks:
            if pile.space not in self._pictures and touch(pile.box, changed):
                self._pictures_of(pile)
                if time.perf_counter() > deadline:
                    return False
        return True

    def _draw(self, painter: QPainter, marks: list[_Pile], area: QRectF) -> None:
        corner = painter.worldTransform().map(QPointF())
        painter.resetTransform()
        painter.translate(corner)
        for pile in marks:
            for at, pixmap, opacity in self._pictures_of(pile):
                painter.setOpacity(opacity)
                painter.drawPixmap(at, pixmap)

    def _paint_roughly(self, painter: QPainter, area: QRectF) -> None:
        self.paint_dots(painter, COUNTER_SIZE, area)

    def _pictures_of(self, pile: _Pile) -> list[_Picture]:
        if pile.space not in self._pictures:
            self._pictures[pile.space] = [self._mark(pile)] if self._shows_marks else self._faces(pile)
        return self._pictures[pile.space]

    def _mark(self, pile: _Pile) -> _Picture:
        centre = QPointF(*self._stacks.board.geometry.centre(pile.space))
        mark = self._pixmaps.mark(mark_of(pile.counters), MARK_SIZE * self._scale, self._ratio)
        return corner_of(mark, centre * self._scale, self._ratio), mark, _LIFTED_OPACITY if pile.lifted else 1

    def _faces(self, pile: _Pile) -> list[_Picture]:
        """What stays, over a ghost of the uppermost that has been lifted."""
        placed = self._stacks.placed(pile.space)
        lifted = [each for each in placed if each[0].id in pile.lifted]
        staying = [each for each in placed if each[0].id not in pile.lifted]
        ghost = [self._face(counter, rect, _LIFTED_OPACITY) for counter, rect in lifted[:1]]
        return ghost + [self._face(counter, rect, 1) for counter, rect in as_seen(staying)]

    def _face(self, counter: Counter, rect: QRectF, opacity: float) -> _Picture:
        arrow = arrow_of(self._stacks.board, counter)
        pixmap = self._pixmaps.get(counter, rect.width() * self._scale, self._ratio, arrow)
        return corner_of(pixmap, rect.center() * self._scale, self._ratio), pixmap, opacity


def _outside(box: Box) -> list[Box]:
    (left, top, right, bottom), far = box, math.inf
    return [(-far, -far, far, top), (-far, bottom, far, far), (-far, -far, left, far), (right, -far, far, far)]
