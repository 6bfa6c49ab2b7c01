"""Where an area's name and tokens lie, and its outline as a path. Each is worked out once for a map."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from efsdesk.board import AreaMap, Point, Space
from efsdesk.paint.lettering.fonts import text_width, wrapped
from efsdesk.paint.pens import grown, polyline, square

if TYPE_CHECKING:
    from efsdesk.board.shapes import Shapes

NAME_SIZE, LEADING, TAG_HEIGHT = 18.0, 18.0, 19.0
TOKEN_SIZES = (56.0, 48.0, 40.0)
TOKEN_REACH = 330.0
"""How far from its area's centre a token may lie."""

_NAME_WIDTH, _TAG_WIDTH, _GAP = 112.0, 52.0, 5.0
_LAYOUTS: "WeakKeyDictionary[Shapes, Layout]" = WeakKeyDictionary()


def layout_of(shape: AreaMap) -> "Layout":
    if shape.shapes not in _LAYOUTS:
        _LAYOUTS[shape.shapes] = Layout()
    return _LAYOUTS[shape.shapes]


class Layout:
    """It keeps no reference to its map, so that both are dropped together."""

    def __init__(self) -> None:
        self.paths: dict[Space, QPainterPath] = {}
        self.labels: dict[Space, QRectF] = {}
        self.tokens: dict[tuple[Space, int], list[QRectF]] = {}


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


def label_box(shape: AreaMap, space: Space) -> QRectF:
    """The name, and under a territory's name its owner and value. It is kept on the map."""
    labels = layout_of(shape).labels
    if space not in labels:
        lines, (x, y) = name_lines(shape, space), shape.centre(space)
        width = min(1.4 * _NAME_WIDTH, max([_TAG_WIDTH, *(text_width(line, NAME_SIZE, True) for line in lines)]))
        height = len(lines) * LEADING + (0 if shape.areas[space].sea else TAG_HEIGHT + 2)
        left, top = min(x - width / 2, shape.width - width - 3), min(y - height / 2, shape.height - height - 3)
        labels[space] = QRectF(max(3, left), max(3, top), width, height)
    return labels[space]


def token_rects(shape: AreaMap, space: Space, count: int) -> list[QRectF]:
    """Round the name, as large as will fit inside the area. Those of a small island spill into the sea."""
    known = layout_of(shape).tokens
    if (space, count) not in known:
        for side in TOKEN_SIZES:
            cells = sorted(_cells(shape, space, side))[:count]
            if len(cells) == count and not any(spills for spills, _, _ in cells):
                break
        points = sorted((point for _, _, point in cells), key=lambda point: point[::-1])
        # More tokens than there are places lie on the last one, fanned a little.
        x, y = points[-1] if points else shape.centre(space)
        points += [(x + 4 * n, y + 4 * n) for n in range(1, count - len(points) + 1)]
        known[space, count] = [square(point, side) for point in points]
    return known[space, count]


def _cells(shape: AreaMap, space: Space, side: float) -> list[tuple[int, float, Point]]:
    """Each place for a token: how badly it spills out of the area, how far it is from the name, and its centre."""
    import shapely

    label, pitch = label_box(shape, space), side + _GAP
    x, y, reach = label.center().x(), label.center().y(), 4
    rows = [
        edge + way * (n + 0.5) * pitch for edge, way in ((label.bottom(), 1), (label.top(), -1)) for n in range(reach)
    ]
    points = [(x + n * pitch, row) for row in rows for n in range(-reach, reach + 1)]
    if label.height() + _GAP >= side:
        points += [(x + way * (label.width() / 2 + (n + 0.5) * pitch), y) for way in (-1, 1) for n in range(reach - 1)]
    near = shape.spaces_in(x - TOKEN_REACH, y - TOKEN_REACH, x + TOKEN_REACH, y + TOKEN_REACH)
    labels = [grown(label_box(shape, other), side / 2 - 2) for other in near if other != space]
    whole = grown(QRectF(0, 0, *shape.size), -side / 2)
    points = [point for point in points if whole.contains(*point) and not any(box.contains(*point) for box in labels)]
    if not points:
        return []
    step, own = side * 0.33, shape.shapes.visible(space)
    probes = [
        (px + dx, py + dy)
        for px, py in points
        for dx, dy in ((0, 0), *((a, b) for a in (-step, step) for b in (-step, step)))
    ]
    inside = shapely.contains_xy(own, probes).reshape(-1, 5).sum(axis=1).tolist()
    cells = []
    for point, hits in zip(points, inside, strict=True):
        distance = math.hypot(point[0] - x, (point[1] - y) * 1.1 - 8)
        if hits >= 4:
            cells.append((0, distance + 25 * (5 - hits), point))
        elif distance < 3.2 * pitch:
            under = shape.space_at(*point)
            trespass = under not in (None, space) and not shape.areas[under or 0].sea
            cells.append((1, distance - 18 * hits + 90 * trespass, point))
    return cells
