"""Tinted zones and lines over the map."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import HEX_SIZE, AreaMap, Board, HexGrid, Point, Space
from efsdesk.engine.display import Line, Zone
from efsdesk.paint.art import stamp, symbol_art, symbols
from efsdesk.paint.curves import without_repeats
from efsdesk.paint.devices import is_raster
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.map.area_layout import areas_path
from efsdesk.paint.map.area_routes import crossing, route
from efsdesk.paint.pens import (
    between,
    box_round,
    centred,
    colour,
    draw_box,
    draw_cased,
    draw_disc,
    grown,
    heading,
    lines_path,
    pen,
    polyline,
    saved,
    scale_of,
    sides,
    stepped,
)
from efsdesk.paint.styles import LineStyle
from efsdesk.paint.theme import Theme

WIDE_ZONE = 200
"""A zone of fewer spaces is drawn whole, so that its dashes stay put while the view moves."""
_PATTERN_SCALE = 0.25
# Lines stop this far short of a centre, so that a counter there hides neither end.
_CLEARANCE = 33.0
_BEND = 14.0


def outline_path(board: Board, spaces: Iterable[Space]) -> QPainterPath:
    """The merged outline of some spaces, holes included, to fill or to stroke."""
    if isinstance(board.geometry, AreaMap):
        return areas_path(board.geometry, spaces)
    return figures_path(rims(board.grid, spaces))


def figures_path(figures: Iterable[list[QPointF]]) -> QPainterPath:
    path = QPainterPath()
    for corners in figures:
        path.addPolygon(corners)
        path.closeSubpath()
    return path


def rims(grid: HexGrid, spaces: Iterable[Space]) -> list[list[QPointF]]:
    """The corners round each group of these hexes and round each hole in one, in turning order."""
    inside, figures = set(spaces), []
    outer: dict[tuple[Space, int], Sequence[Space | None]] = {}
    centres, offsets = {}, grid.corners
    for space in sorted(inside):
        around: Sequence[Space | None] = grid.neighbours(space)
        if len(around) < 6:
            around = grid.around(space)
        if not inside.issuperset(around):
            centres[space] = grid.centre(space)
            for side, near in enumerate(around):
                if near not in inside:
                    outer[space, side] = around
    for space, side in list(outer):
        corners = []
        while beyond := outer.pop((space, side), None):
            (x, y), (dx, dy) = centres[space], offsets[side]
            corners.append(QPointF(x + dx, y + dy))
            # The rim goes on round this hex, unless the next neighbour is one of the group.
            near = beyond[side - 5]
            space, side = (near, (side - 1) % 6) if near is not None and near in inside else (space, (side + 1) % 6)
        if corners:
            figures.append(corners)
    return figures


def paint_zone(painter: QPainter, board: Board, zone: Zone, theme: Theme, rect: QRectF) -> None:
    style, geometry, near = theme.zone(zone.style), board.geometry, grown(rect, HEX_SIZE)
    spaces = zone.spaces if len(zone.spaces) < WIDE_ZONE else zone.spaces.intersection(geometry.spaces_in(*sides(near)))
    path = outline_path(board, spaces)
    with saved(painter):
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        if style.fill:
            painter.fillPath(path, colour(style.fill))
        if style.pattern and (scale_of(painter) >= _PATTERN_SCALE or not is_raster(painter)):
            art = symbol_art(symbols()["patterns"][style.pattern], f"{style.ink[:7]}70", style.ink)
            centres = (geometry.centre(space) for space in sorted(spaces))
            stamp(painter, ((art, centre) for centre in centres if near.contains(*centre)))
        painter.strokePath(path, pen(style.ink, style.width, style.dash))


def paint_lines(painter: QPainter, board: Board, lines: Iterable[Line], theme: Theme, rect: QRectF) -> None:
    near = grown(rect, 2 * HEX_SIZE)
    for line in lines:
        style = theme.line(line.style)
        tag = len(line.text) * style.text_size / 3
        if isinstance(board.geometry, AreaMap) and style.head == "arrow" and len(line.spaces) > 1:
            parts = [_over_border(board.geometry, *hop) for hop in pairwise(line.spaces)]
        else:
            parts = course_of(board, line.spaces)
        for points in parts:
            if points and grown(box_round(points), 1 + tag).intersects(near):
                draw_line(painter, points, style, line.text)


def paint_line(painter: QPainter, board: Board, line: Line, theme: Theme) -> None:
    for points in course_of(board, line.spaces):
        draw_line(painter, points, theme.line(line.style), line.text)


def _over_border(shape: AreaMap, a: Space, b: Space) -> list[Point]:
    """A short arrow's course, since tokens would hide one from centre to centre."""
    at, way = crossing(shape, a, b)
    return [stepped(at, way, reach) for reach in (-_CLEARANCE - 24, _CLEARANCE + 30)]


def course_of(board: Board, spaces: Sequence[Space]) -> list[list[Point]]:
    """The points along a line: the centres of hexes, or a way through areas, whose bends are kept tight."""
    shape = board.geometry
    if isinstance(shape, AreaMap):
        return [_with_tight_bends(part) for part in route(shape, spaces)]
    return [list(map(shape.centre, spaces))]


def _with_tight_bends(points: Sequence[Point]) -> list[Point]:
    """A bend is rounded as far as the next point allows, and a wide one would cut through another area."""
    tight = [points[0]]
    for a, b in pairwise(points):
        if math.dist(a, b) > 3 * _BEND:
            tight += [stepped(a, heading(a, b), _BEND), stepped(b, heading(a, b), -_BEND)]
        tight.append(b)
    return tight


def draw_line(painter: QPainter, points: Sequence[Point], style: LineStyle, text: str = "") -> None:
    """A line that rounds its bends, with the style's head at its end and the text on a tag."""
    points = without_repeats(points)
    if not points:
        return
    with saved(painter):
        end, way = points[-1], (1.0, 0.0)
        if len(points) > 1:
            shaft = _shaft(tuple(points), _head_length(style) if style.head == "arrow" else 0)
            end, way = shaft.end, shaft.way
            shaft.stroke(painter, style)
        if len(points) > 1 or style.head != "arrow":
            _draw_head(painter, end, way, style)
        if text:
            middle = (len(points) - 1) // 2
            x, y = between(points[middle], points[min(middle + 1, len(points) - 1)])
            size = style.text_size
            draw_box(
                painter, centred((x, y), (text_width(text, size, True) + 12, size + 6)), 7, "#ffffff", style.ink, 1.6
            )
            draw_text(painter, text, x, y, size, style.ink[:7], bold=True)


class _Shaft:
    """A line without its head. With an arrow's head of some length, it keeps clear of the counters at its ends."""

    def __init__(self, points: tuple[Point, ...], arrow: float) -> None:
        start, self.end, self.way = points[0], points[-1], heading(points[-2], points[-1])
        if arrow:
            self.end = stepped(self.end, self.way, -_CLEARANCE - arrow + 2)
            start = stepped(start, heading(start, points[1]), _CLEARANCE)
        self._path = _rounded([start, *points[1:-1], self.end])

    def stroke(self, painter: QPainter, style: LineStyle) -> None:
        if style.halo:
            painter.strokePath(self._path, pen(style.halo, style.width + 3.5))
        if style.dash and is_raster(painter):
            # Qt dashes straight pieces several times as fast as a curve.
            painter.setPen(pen(style.ink, style.width, style.dash))
            painter.drawLines(self._pieces)
        else:
            painter.strokePath(self._path, pen(style.ink, style.width, style.dash))

    @cached_property
    def _pieces(self) -> list[QLineF]:
        return [QLineF(a, b) for polygon in self._path.toSubpathPolygons() for a, b in pairwise(polygon.toList())]


_shaft = lru_cache(maxsize=512)(_Shaft)


def _head_length(style: LineStyle) -> float:
    return 9 + style.width * 1.5


def _rounded(points: Sequence[Point]) -> QPainterPath:
    path = QPainterPath()
    path.moveTo(*points[0])
    for before, bend, after in zip(points, points[1:], points[2:], strict=False):
        path.lineTo(*between(bend, before, 0.4))
        path.quadTo(*bend, *between(bend, after, 0.4))
    path.lineTo(*points[-1])
    return path


def _draw_head(painter: QPainter, end: Point, way: Point, style: LineStyle) -> None:
    if style.head == "arrow":
        length = _head_length(style)
        corners = ((length, 0), (-2, length * 0.62), (-2, -length * 0.62))
        head = polyline([stepped(end, way, *corner) for corner in corners], closed=True)
        if style.halo:
            painter.strokePath(head, pen(style.halo, 3))
        painter.fillPath(head, colour(style.ink))
    elif style.head == "cross":
        x, y = end
        cross = lines_path([(x - 15, y - rise), (x + 15, y + rise)] for rise in (15, -15))
        draw_cased(painter, cross, pen(style.ink, 6.5), 11)
    elif style.head == "dot":
        draw_disc(painter, end, style.width * 1.5, style.ink, "#ffffff", 1.5)
