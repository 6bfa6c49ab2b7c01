"""A stack spread out beside its space, at one size whatever the zoom."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Space
from efsdesk.engine.display import Counter
from efsdesk.gui.inks import CARD
from efsdesk.paint.pens import draw_box, grown, saved

COUNTER = 62
_GAP = 12
_IN_A_ROW = 6


class Fan:
    """All in viewport pixels. It stands above `stack`, or below where there is no room, and clear of any `cards`."""

    def __init__(
        self, space: Space, counters: Sequence[Counter], stack: QRectF, room: QRectF, cards: Sequence[QRectF] = ()
    ) -> None:
        self.space = space
        pitch = COUNTER + _GAP
        wide = max(_IN_A_ROW, math.ceil(len(counters) / 3))
        columns = max(1, min(len(counters), wide, int((room.width() - _GAP) // pitch)))
        self.box = QRectF(0, 0, columns * pitch + _GAP, math.ceil(len(counters) / columns) * pitch + _GAP)
        self.box.moveCenter(stack.center())
        self.box.moveBottom(stack.top() - 4)
        if self.box.top() < room.top():
            self.box.moveTop(max(room.top(), min(stack.bottom() + 4, room.bottom() - self.box.height())))
        self.box.moveLeft(max(room.left(), min(self.box.left(), room.right() - self.box.width())))
        for card in filter(self.box.intersects, cards):
            # It must still touch the stack, or the pointer would lose it on the way.
            places = [QRectF(self.box) for _ in range(3)]
            places[0].moveLeft(card.right() + 4)
            places[1].moveRight(card.left() - 4)
            places[2].moveTop(stack.bottom() + 4)
            fitting = (at for at in places if room.contains(at) and not at.intersects(card))
            self.box = next((at for at in fitting if at.left() < stack.center().x() < at.right()), self.box)
        left, top = self.box.left() + _GAP, self.box.top() + _GAP
        self.cells = [
            (counter, QRectF(left + index % columns * pitch, top + index // columns * pitch, COUNTER, COUNTER))
            for index, counter in enumerate(counters)
        ]
        # The way from the stack to the fan, on which the pointer must not lose it.
        self._bridge = grown(stack, 8)

    def keeps(self, pixel: QPointF) -> bool:
        return self.box.contains(pixel) or self._bridge.contains(pixel)

    def counter_at(self, pixel: QPointF) -> Counter | None:
        return next((counter for counter, rect in self.cells if grown(rect, _GAP / 2).contains(pixel)), None)

    def paint_ground(self, painter: QPainter) -> None:
        with saved(painter):
            draw_box(painter, self.box.translated(1, 3), 9, "#00000040")
            draw_box(painter, self.box, 8, CARD, "#8a8577")
