"""The sweeping arrow of a staff map: broad and notched at the tail, tapering to the neck, with a barbed head."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import Point
from efsdesk.paint.curves import in_steps, length_of, points_along, sweep
from efsdesk.paint.pens import between, colour, heading, pen, polyline, saved, stepped

USUAL_WIDTH = 46.0
"""Across the tail, in map units."""

# As shares of the tail's width.
_NECK, _HEAD_WIDTH, _HEAD_LENGTH, _BARB, _NOTCH = 0.42, 1.2, 1.1, 0.2, 0.4
# A short arrow is made slimmer, so that it is at least this many widths long.
_LEAST_LENGTH = 2.3
_BOW = 0.09


def spine(points: Sequence[Point]) -> list[Point]:
    """The middle line of an arrow. Between just two points it is bowed a little."""
    if len(points) == 2:
        tail, tip = points
        points = [tail, stepped(between(tail, tip), heading(tail, tip), 0, -2 * _BOW * math.dist(tail, tip)), tip]
    return sweep(points)


def arrow_shape(points: Sequence[Point], width: float = USUAL_WIDTH, short_by: float = 0) -> QPainterPath:
    """The tip is `short_by` before the last point, so that it can stop at a counter's edge. Empty with no length."""
    curve = spine(points)
    length = length_of(curve) - short_by
    if length < 1:
        return QPainterPath()
    width = min(width, length / _LEAST_LENGTH)
    shaft_length = length - _HEAD_LENGTH * width
    count = max(2, min(60, round(shaft_length / 10)))
    shaft, (tip,) = in_steps(curve, shaft_length, count), points_along(curve, [length])
    ways = [heading(a, b) for a, b in zip([shaft[0], *shaft], shaft[1:], strict=False)]
    ways.append(heading(shaft[-1], tip))

    def flank(side: int) -> list[Point]:
        edge = []
        for n, (point, way) in enumerate(zip(shaft, ways, strict=True)):
            breadth = _NECK + (1 - _NECK) * (1 - n / count) ** 1.4
            edge.append(stepped(point, way, 0, side * breadth * width / 2))
        return [*edge, stepped(shaft[-1], ways[-1], -_BARB * width, side * _HEAD_WIDTH * width / 2)]

    notch = stepped(shaft[0], ways[0], _NOTCH * width)
    shape = polyline([notch, *flank(1), tip, *reversed(flank(-1))], closed=True)
    shape.setFillRule(Qt.FillRule.WindingFill)
    return shape


def paint_staff_arrow(
    painter: QPainter, points: Sequence[Point], ink: str, width: float = USUAL_WIDTH, short_by: float = 0
) -> None:
    """`ink` is #rrggbb. The map shows through the arrow, and a pale keyline lifts it off any ground."""
    shape = arrow_shape(points, width, short_by)
    with saved(painter):
        painter.strokePath(shape, pen("#ffffffb0", width * 0.15))
        painter.fillPath(shape, colour(f"{ink}b4"))
        painter.strokePath(shape, pen(ink, width * 0.055))
