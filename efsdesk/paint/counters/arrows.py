"""The arrow of a counter that faces a hexside. Lengths are from the middle of a counter whose side is 100."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath, QTransform

from efsdesk.engine.display import Face
from efsdesk.paint.pens import colour, grown, pen, polyline, saved, square, stepped, way_of

ARROW_MARGIN = 0.56
"""How far an arrow reaches outside its counter, as a share of the side."""

UP = -90.0
_INK, _KEYLINE, _KEYLINE_WIDTH = "#16140f", "#ffffff", 9.0


class Arrow(NamedTuple):
    """`angle` is in degrees clockwise from east. It runs from `tail` to `tip`, and its head is `width` across."""

    angle: float
    tail: float
    tip: float
    width: float

    def outline(self) -> QPainterPath:
        # The barbs sweep back, since a plain triangle points three ways at once on a hex grid.
        barb, neck, shaft = self.tip - 0.8 * self.width, self.tip - 0.68 * self.width, 0.17 * self.width
        half = [(barb, self.width / 2), (neck, shaft), (self.tail, shaft)]
        corners = [(self.tip, 0.0), *half, *((ahead, -aside) for ahead, aside in reversed(half))]
        return polyline([stepped((0, 0), way_of(self.angle), *corner) for corner in corners], closed=True)

    def draw(self, painter: QPainter) -> None:
        """Black in a white line, which stands out on any counter, any ground and grey paper."""
        outline = self.outline()
        painter.strokePath(outline, pen(_KEYLINE, _KEYLINE_WIDTH * min(1, self.width / 56)))
        painter.fillPath(outline, colour(_INK))


def facing_arrow(face: Face, angle: float) -> Arrow:
    """It runs right across a counter that has no figures, and from the edge of one that has."""
    if not face.figures:
        return Arrow(angle, -34, 84, 60)
    turned = math.radians(angle)
    edge = 50 / max(abs(math.cos(turned)), abs(math.sin(turned)))
    # On a slant it starts farther out, or its shaft would cover the last figure.
    tail = edge + 6 * abs(math.sin(2 * turned))
    return Arrow(angle, tail, tail + 50, 48)


def arrow_outline(face: Face, rect: QRectF, angle: float) -> QPainterPath:
    """Where the arrow of a counter in `rect` lies."""
    return _placed(rect).map(facing_arrow(face, angle).outline())


def paint_arrow(painter: QPainter, face: Face, rect: QRectF, angle: float) -> None:
    """The arrow alone, for when a frame has been drawn across it."""
    with saved(painter):
        painter.setWorldTransform(_placed(rect), True)
        facing_arrow(face, angle).draw(painter)


def fitted(face: Face, cell: QRectF, angle: float | None) -> QRectF:
    """Where a counter lies in a list or a fan, so that its arrow keeps off its neighbours."""
    if angle is None:
        return cell
    whole = square((0, 0), 100) | facing_arrow(face, angle).outline().boundingRect()
    scale = grown(cell, cell.width() * 0.04).width() / max(whole.width(), whole.height())
    centre = cell.center() - whole.center() * scale
    return square((centre.x(), centre.y()), 100 * scale)


def _placed(rect: QRectF) -> QTransform:
    scale = rect.width() / 100
    return QTransform(scale, 0, 0, scale, rect.center().x(), rect.center().y())
