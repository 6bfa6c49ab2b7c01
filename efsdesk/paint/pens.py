"""Colours, pens and small shapes that every part of the painter uses."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import cycle, repeat

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPainterPath, QPen, QPixmap

from efsdesk.board import Point

Pulse = Callable[[], None]
"""Called often during long work. It may raise to stop it."""

_SMOOTHLY = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing


@lru_cache(maxsize=512)
def colour(text: str) -> QColor:
    """A colour written as in CSS, #rrggbb or #rrggbbaa. It is shared, so do not change it."""
    return QColor(f"#{text[7:]}{text[1:7]}" if len(text) == 9 else text)


@lru_cache(maxsize=512)
def pen(ink: str, width: float, dash: tuple[float, ...] = (), flat: bool = False, gentle: bool = False) -> QPen:
    """`dash` is in the painter's units. Joins are round, except on a `gentle` line, which is quicker without.

    It is shared, so do not change it.
    """
    made = QPen(colour(ink), width)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if flat or dash else Qt.PenCapStyle.RoundCap)
    made.setJoinStyle(Qt.PenJoinStyle.BevelJoin if gentle else Qt.PenJoinStyle.RoundJoin)
    if dash:
        made.setDashPattern([length / width for length in dash])
    return made


class saved:
    """Draw smoothly, and leave the painter as it was found. A class, because a generator costs twice as much."""

    def __init__(self, painter: QPainter) -> None:
        self._painter = painter

    def __enter__(self) -> None:
        self._painter.save()
        self._painter.setRenderHints(_SMOOTHLY)

    def __exit__(self, *error: object) -> None:
        self._painter.restore()


def scale_of(painter: QPainter) -> float:
    """Logical pixels to one of the painter's units."""
    return math.sqrt(abs(painter.combinedTransform().determinant())) / painter.device().devicePixelRatioF()


def clear_pixmap(width: int, height: int, ratio: float = 1) -> QPixmap:
    """Its size is in device pixels."""
    pixmap = QPixmap(width, height)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def encoded(image: QImage, kind: str = "png") -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, kind.encode()).write(image)
    return bytes(buffer.data().data())


def grown(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(-margin, -margin, margin, margin)


def square(centre: Point, side: float) -> QRectF:
    return QRectF(centre[0] - side / 2, centre[1] - side / 2, side, side)


def centred(centre: Point, size: Point) -> QRectF:
    return QRectF(centre[0] - size[0] / 2, centre[1] - size[1] / 2, *size)


def middle_of(rect: QRectF) -> Point:
    centre = rect.center()
    return centre.x(), centre.y()


def nearest_in(rect: QRectF, point: Point) -> Point:
    return min(max(point[0], rect.left()), rect.right()), min(max(point[1], rect.top()), rect.bottom())


def kept_inside(box: QRectF, room: QRectF) -> QRectF:
    """Moved no further than need be. If it is too large, its top left corner is inside."""
    left, top = min(box.left(), room.right() - box.width()), min(box.top(), room.bottom() - box.height())
    return QRectF(max(room.left(), left), max(room.top(), top), box.width(), box.height())


def widened(box: QRectF, width: float, height: float, room: QRectF) -> QRectF:
    """To this size about its middle, as far as the `room` allows."""
    return kept_inside(centred(middle_of(box), (min(width, room.width()), min(height, room.height()))), room)


def sides(rect: QRectF) -> tuple[float, float, float, float]:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def polyline(points: Iterable[Point], closed: bool = False) -> QPainterPath:
    path = lines_path([points])
    if closed:
        path.closeSubpath()
    return path


def lines_path(lines: Iterable[Iterable[Point]]) -> QPainterPath:
    path = QPainterPath()
    for line in lines:
        points = iter(line)
        if first := next(points, None):
            path.moveTo(*first)
        for point in points:
            path.lineTo(*point)
    return path


def outlines_path(outlines: Iterable[Iterable[Point]]) -> QPainterPath:
    """Closed figures. One inside another makes a hole."""
    path = QPainterPath()
    for outline in outlines:
        path.addPath(polyline(outline, closed=True))
    return path


def winding_path(parts: Iterable[QPainterPath] = ()) -> QPainterPath:
    """A path in which shapes that overlap make no hole."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for part in parts:
        path.addPath(part)
    return path


def box_round(points: Iterable[Point]) -> QRectF:
    return polyline(points).controlPointRect()


def draw_box(
    painter: QPainter,
    rect: QRectF,
    radius: float,
    fill: str,
    edge: str = "",
    width: float = 1,
    dash: tuple[float, ...] = (),
) -> None:
    painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(pen(edge, width, dash) if edge else Qt.PenStyle.NoPen)
    painter.drawRoundedRect(rect, radius, radius)


def draw_cased(painter: QPainter, path: QPainterPath, line: QPen, width: float, casing: str = "#ffffff") -> None:
    """A line in a pale casing of this width, which lifts it off any ground."""
    painter.strokePath(path, pen(casing, width))
    painter.strokePath(path, line)


def draw_disc(painter: QPainter, centre: Point, radius: float, fill: str, edge: str = "", width: float = 1) -> None:
    draw_box(painter, square(centre, 2 * radius), radius, fill, edge, width)


def star(centre: Point, radius: float, waist: float, rays: int = 5) -> QPainterPath:
    """One ray points up. Between two, its radius is that share of theirs."""
    ways = (way_of(180 * n / rays - 90) for n in range(2 * rays))
    return polyline(map(stepped, repeat(centre), ways, cycle((radius, radius * waist))), closed=True)


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def heading(a: Point, b: Point) -> Point:
    """The step of length 1 from a toward b."""
    length = math.dist(a, b) or 1
    return (b[0] - a[0]) / length, (b[1] - a[1]) / length


def bearing(a: Point, b: Point) -> float:
    """Degrees clockwise from east."""
    return math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))


def way_of(angle: float) -> Point:
    """The step of length 1 on a bearing."""
    return math.cos(math.radians(angle)), math.sin(math.radians(angle))


def stepped(point: Point, direction: Point, ahead: float, aside: float = 0) -> Point:
    """A point moved along a direction, and to the right of it."""
    dx, dy = direction
    return point[0] + dx * ahead - dy * aside, point[1] + dy * ahead + dx * aside
