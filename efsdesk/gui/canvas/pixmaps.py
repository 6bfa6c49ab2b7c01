"""Counters as cached pixmaps."""

import math
from collections import OrderedDict

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from efsdesk.engine.display import Counter, Face
from efsdesk.paint.counters.arrows import ARROW_MARGIN
from efsdesk.paint.counters.faces import FACE_MARGIN, as_legible
from efsdesk.paint.counters.position import face_of, paint_counter
from efsdesk.paint.pens import clear_pixmap
from efsdesk.paint.situation.strengths import StrengthMark, paint_strength
from efsdesk.paint.theme import Theme

MOST_BYTES = 8 * 2**20
"""About a screenful. A dense screen may have up to twice as much."""
_SHADOW_MARGIN = 0.06

_Key = tuple[Face | StrengthMark, bool, float | None, int, float]


class CounterPixmaps:
    """Equal faces share a picture. The least used are dropped when `MOST_BYTES` is reached."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.bytes = 0
        self._pixmaps: OrderedDict[_Key, QPixmap] = OrderedDict()

    def get(self, counter: Counter, side: float, ratio: float, arrow: float | None = None) -> QPixmap:
        """A counter `side` logical pixels wide, in the middle of a margin for its badges and shadow."""
        pixels = max(1, round(side * ratio))
        face = as_legible(face_of(counter), pixels)
        key = face, counter.moved, arrow, pixels, ratio
        if (found := self._pixmaps.get(key)) is not None:
            self._pixmaps.move_to_end(key)
            return found
        # Every frame copies hundreds of these, so one with nothing but its shadow outside it gets less margin.
        plain = not (counter.face.badges or counter.moved or counter.face.count > 1)
        share = _SHADOW_MARGIN if plain else FACE_MARGIN
        margin = math.ceil(pixels * (share if arrow is None else ARROW_MARGIN))
        made = clear_pixmap(pixels + 2 * margin, pixels + 2 * margin)
        with QPainter(made) as painter:
            box = QRectF(margin, margin, pixels, pixels)
            paint_counter(painter, replace(counter, face=face), box, self.theme, arrow)
        return self._kept(key, made)

    def mark(self, mark: StrengthMark, side: float, ratio: float) -> QPixmap:
        """A strength mark `side` logical pixels wide."""
        pixels = round(side * ratio)
        key, margin = (mark, False, None, pixels, ratio), math.ceil(pixels * _SHADOW_MARGIN)
        if (found := self._pixmaps.get(key)) is not None:
            self._pixmaps.move_to_end(key)
            return found
        made = clear_pixmap(pixels + 2 * margin, pixels + 2 * margin)
        with QPainter(made) as painter:
            paint_strength(painter, mark, QRectF(margin, margin, pixels, pixels), self.theme, pixels / ratio)
        return self._kept(key, made)

    def _kept(self, key: _Key, made: QPixmap) -> QPixmap:
        made.setDevicePixelRatio(key[-1])
        self._pixmaps[key] = made
        self.bytes += 4 * made.width() ** 2
        while self.bytes > MOST_BYTES * min(key[-1], 2):
            self.bytes -= 4 * self._pixmaps.popitem(last=False)[1].width() ** 2
        return made

    def draw(self, painter: QPainter, counter: Counter, rect: QRectF, arrow: float | None = None) -> None:
        """With a painter in logical pixels."""
        ratio = painter.device().devicePixelRatioF()
        pixmap = self.get(counter, rect.width(), ratio, arrow)
        painter.drawPixmap(corner_of(pixmap, rect.center(), ratio), pixmap)


def corner_of(pixmap: QPixmap, centre: QPointF, ratio: float) -> QPointF:
    # On whole device pixels, or it would be blurred.
    half = pixmap.width() / 2
    return QPointF(round(centre.x() * ratio - half), round(centre.y() * ratio - half)) / ratio
