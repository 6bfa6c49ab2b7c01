"""The map's shapes as data: paths, and the inks that they are drawn in."""

import math
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from efsdesk.board import Point
from efsdesk.paint.pens import lines_path

FINE_SCALE = 0.2
"""Pixels to a map unit from which sleepers, bridges and edges show."""

Curve = tuple[Point, Point, Point, Point]


class Layer(IntEnum):
    """From the paper up."""

    GROUND = auto()
    TEXTURE = auto()
    RELIEF = auto()
    CITY = auto()
    SHORE = auto()
    WATER = auto()
    GRID = auto()
    STREAM = auto()
    SHALLOWS = auto()
    BRIDGE = auto()
    ROAD_EDGE = auto()
    ROAD = auto()
    BUILDINGS = auto()
    WORKS = auto()


class Ink(NamedTuple):
    """How a path is drawn, sorting into the order of drawing. Width 0 fills it.

    It shows between `from_scale` and `to_scale`, and is never thinner than `least_pixels`.
    """

    layer: Layer
    order: float
    colour: str
    width: float = 0
    from_scale: float = 0
    least_pixels: float = 0
    flat: bool = False
    to_scale: float = math.inf


Stroke = tuple[Ink, QPainterPath]


class Sketch:
    """Strokes that lie close together, so that all are drawn or none. They are made when they are first needed.

    `box` holds their paths, but not their width. Strokes that many hexes share are moved by `shift`.
    """

    __slots__ = ("_make", "_strokes", "box", "shift")

    def __init__(self, box: QRectF, make: Callable[[], Iterable[Stroke]], shift: Point | None = None) -> None:
        self.box, self.shift = box, shift
        self._make: Callable[[], Iterable[Stroke]] | None = make
        self._strokes: tuple[Stroke, ...] = ()

    @property
    def is_made(self) -> bool:
        return self._make is None

    def strokes(self) -> tuple[Stroke, ...]:
        if self._make:
            self._strokes, self._make = tuple(self._make()), None
        return self._strokes


def order_of(kind: str, styles: Mapping[str, object]) -> float:
    """A kind's place in its theme table. Unknown kinds come first."""
    return list(styles).index(kind) if kind in styles else -1


def curve_path(curve: Curve) -> QPainterPath:
    path = QPainterPath()
    path.moveTo(*curve[0])
    path.cubicTo(*curve[1], *curve[2], *curve[3])
    return path


def rungs_path(curve: Curve, count: int, length: float) -> QPainterPath:
    """Short lines across a curve, such as a railway's sleepers."""
    rungs = []
    for index in range(count):
        t = (index + 0.5) / count
        (x, y), (ahead_x, ahead_y) = point_on(curve, t), point_on(curve, t + 0.01)
        share = length / 2 / (math.hypot(ahead_x - x, ahead_y - y) or 1)
        dx, dy = (ahead_y - y) * share, (x - ahead_x) * share
        rungs.append(((x + dx, y + dy), (x - dx, y - dy)))
    return lines_path(rungs)


def bend(start: Point, control: Point, end: Point) -> Curve:
    """The curve that leaves `start` toward `control` and arrives from it."""
    x, y = control[0] * 2 / 3, control[1] * 2 / 3
    return start, (start[0] / 3 + x, start[1] / 3 + y), (end[0] / 3 + x, end[1] / 3 + y), end


def point_on(curve: Curve, t: float) -> Point:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = curve
    s = 1 - t
    a, b, c, d = s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t
    return a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy
