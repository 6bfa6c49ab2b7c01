"""Counters as cached pixmaps."""

import math
from collections.abc import Hashable

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from efsdesk.engine.display import Counter
from efsdesk.paint.counters.arrows import ARROW_MARGIN
from efsdesk.paint.counters.faces import FACE_MARGIN, as_legible
from efsdesk.paint.counters.position import face_of, paint_counter
from efsdesk.paint.pens import clear_pixmap
from efsdesk.paint.situation.strengths import StrengthMark, paint_strength
from efsdesk.paint.sprites import Pictures
from efsdesk.paint.theme import Theme

MOST_BYTES = 8 * 2**20
"""About a screenful. A dense screen may have up to twice as much."""
_SHADOW_MARGIN = 0.06


class CounterPixmaps:
    """Equal faces share a picture."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.kept = Pictures[QPixmap](MOST_BYTES)

    def get(self, counter: Counter, side: float, ratio: float, arrow: float | None = None) -> QPixmap:
        """A counter `side` logical pixels wide, in the middle of a margin for its badges and shadow."""
        pixels = max(1, round(side * ratio))
        face = as_legible(face_of(counter), pixels)
        key = face, counter.moved, arrow, pixels, ratio
        if (found := self.kept.get(key)) is not None:
            return found
        # Every frame copies hundreds of these, so one with nothing but its shadow outside it gets less margin.
        plain = not (counter.face.badges or counter.moved or counter.face.count > 1)
        share = _SHADOW_MARGIN if plain else FACE_MARGIN
        margin = math.ceil(pixels * (share if arrow is None else ARROW_MARGIN))
        made = clear_pixmap(pixels + 2 * margin, pixels + 2 * margin)
        with QPainter(made) as painter:
            box = QRectF(margin, margin, pixels, pixels)
            paint_counter(painter, replace(counter, face=face), box, self.theme, arrow)
        return self._keep(key, made, ratio)

    def mark(self, mark: StrengthMark, side: float, ratio: float) -> QPixmap:
        """A strength mark `side` logical pixels wide."""
        pixels = round(side * ratio)
        key, margin = (mark, pixels, ratio), math.ceil(pixels * _SHADOW_MARGIN)
        if (found := self.kept.get(key)) is not None:
            return found
        made = clear_pixmap(pixels + 2 * margin, pixels + 2 * margin)
        with QPainter(made) as painter:
            paint_strength(painter, mark, QRectF(margin, margin, pixels, pixels), self.theme, pixels / ratio)
        return self._keep(key, made, ratio)

    def _keep(self, key: Hashable, made: QPixmap, ratio: float) -> QPixmap:
        made.setDevicePixelRatio(ratio)
        self.kept.most_bytes = MOST_BYTES * min(ratio, 2)
        return self.kept.keep(key, made, made.size())

    def draw(self, painter: QPainter, counter: Counter, rect: QRectF, arrow: float | None = None) -> None:
        """With a painter in logical pixels."""
        ratio = painter.device().devicePixelRatioF()
        pixmap = self.get(counter, rect.width(), ratio, arrow)
        painter.drawPixmap(corner_of(pixmap, rect.center(), ratio), pixmap)


def corner_of(pixmap: QPixmap, centre: QPointF, ratio: float) -> QPointF:
    # On whole device pixels, or it would be blurred.
    half = pixmap.width() / 2
    return QPointF(round(centre.x() * ratio - half), round(centre.y() * ratio - half)) / ratio
