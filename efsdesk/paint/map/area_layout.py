"""Where an area's name lies, and its outline as a path. Each is worked out once for a map."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from efsdesk.board import AreaMap, Point, Space
from efsdesk.paint.lettering.fonts import text_width, wrapped
from efsdesk.paint.pens import polyline

if TYPE_CHECKING:
    from efsdesk.board.shapes import Shapes

NAME_SIZE, LEADING, TAG_HEIGHT = 18.0, 18.0, 19.0

_NAME_WIDTH, _TAG_WIDTH = 112.0, 52.0
# A label has its full size in an area as large as a square of this side, and shrinks with a smaller one.
_ROOMY, _LEAST_SCALE = 230.0, 0.72
_LAYOUTS: "WeakKeyDictionary[Shapes, Layout]" = WeakKeyDictionary()


def layout_of(shape: AreaMap) -> "Layout":
    if shape.shapes not in _LAYOUTS:
        _LAYOUTS[shape.shapes] = Layout()
    return _LAYOUTS[shape.shapes]


class Room(NamedTuple):
    """The places for an area's tokens, the best first."""

    inside: list[QRectF]
    outside: list[QRectF]


class Layout:
    """It keeps no reference to its map, so that both are dropped together."""

    def __init__(self) -> None:
        self.paths: dict[Space, QPainterPath] = {}
        self.labels: dict[Space, QRectF] = {}
        self.rooms: dict[Space, Room] = {}
        self.crossings: dict[tuple[Space, Space], tuple[Point, Point]] = {}
        self.ways: dict[tuple[Space, Point, Point], list[Point]] = {}


def area_path(shape: AreaMap, space: Space) -> QPainterPath:
    """It is shared, so do not change it."""
    paths = layout_of(shape).paths
    if space not in paths:
        paths[space] = QPainterPath()
        for ring in shape.shapes.rings(space):
            paths[space].addPath(polyline(ring, closed=True))
    return paths[space]


def areas_path(shape: AreaMap, spaces: Iterable[Space]) -> QPainterPath:
    path = QPainterPath()
    for space in spaces:
        path.addPath(area_path(shape, space))
    return path


def name_lines(shape: AreaMap, space: Space) -> list[str]:
    return wrapped(shape.label(space), NAME_SIZE, _NAME_WIDTH, bold=True)[:4]


def label_scale(shape: AreaMap, space: Space) -> float:
    return max(_LEAST_SCALE, min(1.0, math.sqrt(shape.shapes.visible(space).area) / _ROOMY))


def label_box(shape: AreaMap, space: Space) -> QRectF:
    """The name, and under a territory's name its owner and value. It is kept on the map."""
    labels = layout_of(shape).labels
    if space not in labels:
        lines, (x, y) = name_lines(shape, space), shape.centre(space)
        width = min(1.4 * _NAME_WIDTH, max([_TAG_WIDTH, *(text_width(line, NAME_SIZE, True) for line in lines)]))
        height = len(lines) * LEADING + (0 if shape.areas[space].sea else TAG_HEIGHT + 2)
        scale = label_scale(shape, space)
        width, height = width * scale, height * scale
        left, top = min(x - width / 2, shape.width - width - 3), min(y - height / 2, shape.height - height - 3)
        labels[space] = QRectF(max(3, left), max(3, top), width, height)
    return labels[space]
