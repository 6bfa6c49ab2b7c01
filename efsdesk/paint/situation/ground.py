"""What lies under the counters: each side's tint, the two-sided front, and hatched pockets.

Each shape is made for one `scale`, in pixels to a map unit, so that it stays bold from far away.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import Point
from efsdesk.paint.curves import length_of
from efsdesk.paint.pens import (
    between,
    box_round,
    colour,
    grown,
    heading,
    lines_path,
    outlines_path,
    pen,
    polyline,
    saved,
    stepped,
)
from efsdesk.paint.situation.outlines import Course
from efsdesk.paint.theme import Theme

# The tint is whole below the first of these scales, and gone above the second.
_TINT_FADES = 0.3, 0.6
_POINTS_IN_A_STRETCH, _POINTS_IN_A_BOX = 48, 16
# In widths of the front's line.
_POCKET_RIM = 6.5


class Wash(Struct, frozen=True):
    """A side's tint over all that the painter reaches."""

    side: int
    strength: float

    def bounds(self) -> QRectF:
        return QRectF()

    def draw(self, painter: QPainter, theme: Theme) -> None:
        with saved(painter):
            painter.resetTransform()
            painter.setOpacity(self.strength)
            painter.fillRect(painter.viewport(), colour(theme.side(self.side).tint))


class Tint(Struct, frozen=True, cache_hash=True, dict=True):
    rings: tuple[Course, ...]
    side: int
    strength: float

    def bounds(self) -> QRectF:
        return self._path.controlPointRect()

    def draw(self, painter: QPainter, theme: Theme) -> None:
        with saved(painter):
            painter.setOpacity(self.strength)
            painter.fillPath(self._path, colour(theme.side(self.side).tint))

    def within(self, rect: QRectF) -> "Tint | Wash | None":
        """What looks the same there, and is quicker to draw where its rim is far away."""
        if any(map(rect.intersects, self._rim)):
            return self
        return Wash(self.side, self.strength) if self._path.contains(rect.center()) else None

    @cached_property
    def _path(self) -> QPainterPath:
        return _area(self.rings)

    @cached_property
    def _rim(self) -> list[QRectF]:
        return _rim_boxes(self.rings)


class Hatching(Struct, frozen=True, cache_hash=True):
    """A pocket."""

    rings: tuple[Course, ...]
    side: int
    scale: float

    def bounds(self) -> QRectF:
        return grown(_area(self.rings).controlPointRect(), line_width(self.scale) * _POCKET_RIM)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        area, ink, width = _area(self.rings), theme.side(self.side).ink, line_width(self.scale)
        gap = max(18, 5.5 / self.scale)
        # A wide rim, or a pocket of one hex would be lost under its counter.
        painter.strokePath(area, pen(f"{ink}58", width * _POCKET_RIM))
        painter.fillPath(area, colour(f"{ink}30"))
        painter.strokePath(area, pen(ink, width * 0.6, (width * 1.6, width)))
        painter.strokePath(_hatches(self.rings, gap), pen(f"{ink}a0", gap * 0.22))


class Stretch(Struct, frozen=True, cache_hash=True, dict=True):
    """A short part of the front, with the first side on its right. The second side's line has teeth.

    `ways` is the direction of the whole front at each point, so that two stretches meet without a seam.
    """

    points: Course
    ways: Course
    width: float

    def bounds(self) -> QRectF:
        return grown(box_round(self.points), self.width * 3.5)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        width, first, second = self.width, theme.side(0).ink, theme.side(1).ink
        middle, right, left, teeth = self._paths
        with saved(painter):
            painter.strokePath(middle, pen("#fbfaf5", width * 3, flat=True))
            painter.strokePath(right, pen(first, width))
            painter.strokePath(left, pen(second, width))
            for tooth in teeth:
                painter.fillPath(tooth, colour(second))

    @cached_property
    def _paths(self) -> tuple[QPainterPath, QPainterPath, QPainterPath, list[QPainterPath]]:
        """Kept, because it crosses several tiles."""
        width = self.width
        corners = ((-width, -width), (0, -width * 2.7), (width, -width))
        teeth = [polyline([stepped(*tooth, *at) for at in corners], closed=True) for tooth in self._teeth()]
        return polyline(self.points), self._beside(width * 0.62), self._beside(-width * 0.62), teeth

    def _beside(self, aside: float) -> QPainterPath:
        return polyline(stepped(point, way, 0, aside) for point, way in zip(self.points, self.ways, strict=True))

    def _teeth(self) -> Iterator[tuple[Point, Point]]:
        length = length_of(self.points)
        gap = length / max(1, round(length / (self.width * 4.2)))
        ahead = gap / 2
        for a, b in pairwise(self.points):
            step = math.dist(a, b)
            while ahead < step:
                yield between(a, b, ahead / step), heading(a, b)
                ahead += gap
            ahead -= step


def line_width(scale: float) -> float:
    """Of one side's line. Close in, the two fit between counters."""
    return max(5.0, min(3.2, 1.6 + 8 * scale) / scale)


def tint_strength(scale: float) -> float:
    whole, gone = _TINT_FADES
    return max(0.0, min(1.0, (gone - scale) / (gone - whole)))


def stretches(front: Course, scale: float, width: float = 0) -> Iterator[Stretch]:
    """In parts, so that a tile draws only what crosses it."""
    # From far away, points are left out until they are a pixel or two apart.
    every = max(1, min(int(0.15 / scale), len(front) // 8))
    points = (*front[:-1:every], front[-1])
    closed = points[0] == points[-1]
    padded = (points[-2], *points, points[1]) if closed else (points[0], *points, points[-1])
    ways = tuple(heading(before, after) for before, after in zip(padded, padded[2:], strict=False))
    for start in range(0, len(points) - 1, _POINTS_IN_A_STRETCH):
        part = slice(start, start + _POINTS_IN_A_STRETCH + 1)
        yield Stretch(points[part], ways[part], width or line_width(scale))


@lru_cache(maxsize=32)
def _area(rings: tuple[Course, ...]) -> QPainterPath:
    return outlines_path(rings)


@lru_cache(maxsize=4)
def _rim_boxes(rings: tuple[Course, ...]) -> list[QRectF]:
    closed = ((*ring, ring[0]) for ring in rings)
    parts = (ring[n : n + _POINTS_IN_A_BOX + 1] for ring in closed for n in range(0, len(ring), _POINTS_IN_A_BOX))
    return [grown(box_round(part), 1) for part in parts]


@lru_cache(maxsize=64)
def _hatches(rings: tuple[Course, ...], gap: float) -> QPainterPath:
    """Slanting lines, each cut where it crosses the rings, since an SVG page is clipped only to rectangles."""
    crossings: defaultdict[int, list[Point]] = defaultdict(list)
    for ring in rings:
        for start, end in pairwise((*ring, ring[0])):
            first, last = sum(start) / gap, sum(end) / gap
            for line in range(math.ceil(min(first, last)), math.ceil(max(first, last))):
                crossings[line].append(between(start, end, (line - first) / (last - first)))
    cut = [sorted(points) for points in crossings.values()]
    return lines_path(pair for points in cut for pair in zip(points[::2], points[1::2], strict=True))
