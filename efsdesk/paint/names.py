"""Finding each name a place where it hides little and meets no other name."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from efsdesk.board import Board, Name, Point, Space, link
from efsdesk.paint.fonts import draw_text, text_width
from efsdesk.paint.lattice import scatter
from efsdesk.paint.pens import between, grown, square
from efsdesk.paint.theme import Theme

_CELL = 400.0
_WIDEST = 520.0
_PLACE_SIZES = (17.5, 19.0, 23.0, 28.0)
_OTHER_SIZES = {"river": 19.0, "water": 28.0, "region": 30.0}


class Label(NamedTuple):
    text: str
    centre: Point
    size: float
    bold: bool
    angle: float
    box: QRectF


class Names:
    """A name gives way only to nearby names that outrank it, so any part of a map can be laid out alone."""

    def __init__(self, board: Board, theme: Theme) -> None:
        self._board, self._theme = board, theme
        self._cells: defaultdict[tuple[int, int], list[Name]] | None = None
        self._labels: dict[Name, Label] = {}

    def paint(self, painter: QPainter, rect: QRectF, frame: QRectF | None) -> None:
        theme = self._theme
        for name in sorted(self._near(rect), key=self._standing):
            label = self.label(name)
            if grown(label.box, 8).intersects(rect) and (frame is None or frame.contains(label.box)):
                ink = {"place": theme.ink, "region": theme.region_name}.get(name.kind, theme.water_name)
                draw_text(
                    painter,
                    label.text,
                    *label.centre,
                    label.size,
                    ink,
                    bold=label.bold,
                    italic=name.kind in ("river", "water"),
                    halo="" if name.kind == "water" else theme.halo,
                    angle=label.angle,
                    fit=_WIDEST,
                )

    def label(self, name: Name) -> Label:
        if name not in self._labels:
            self._labels[name] = self._place(name)
        return self._labels[name]

    def changed(self, board: Board, spaces: Iterable[Space]) -> list[QRectF]:
        """Take up an edited board, and return where lettering has come or gone."""
        old, geometry = self._board, board.geometry
        self._board = board
        edited: set[Name] = set()
        if board.names is not old.names and board.names != old.names:
            edited, self._cells = set(board.names) ^ set(old.names), None
        present = set(board.names) if edited else set()
        dirty = [self._labels.pop(name).box for name in edited - present if name in self._labels]
        zones = [square(geometry.centre(space), 420) for space in spaces]
        zones += [square(self._anchor(name), _WIDEST) for name in edited]
        stale = {name for zone in zones for name in self._near(zone)}
        while stale:
            before = {name: self._labels.pop(name) for name in stale if name in self._labels}
            moved = [box for n, was in before.items() if self.label(n) != was for box in (was.box, self.label(n).box)]
            dirty += moved
            stale = {name for box in moved for name in self._near(box)}
        # A name that is new, or was never laid out, has no old place to compare with.
        fresh = {name for zone in zones for name in self._near(zone) if name not in self._labels}
        dirty += [self.label(name).box for name in fresh | (edited & present)]
        return [grown(box, 8) for box in dirty]

    def _anchor(self, name: Name) -> Point:
        (x, y), (dx, dy) = self._board.geometry.centre(name.space), name.offset or (0, 0)
        return x + dx, y + dy

    def _near(self, rect: QRectF) -> Iterator[Name]:
        """Every name that could be lettered in a rectangle."""
        if self._cells is None:
            self._cells = defaultdict(list)
            for name in self._board.names:
                x, y = self._anchor(name)
                self._cells[int(x // _CELL), int(y // _CELL)].append(name)
        wide = grown(rect, _WIDEST + 80)
        for column in range(int(wide.left() // _CELL), int(wide.right() // _CELL) + 1):
            for row in range(int(wide.top() // _CELL), int(wide.bottom() // _CELL) + 1):
                for name in self._cells.get((column, row), ()):
                    if grown(rect, min(len(name.text) * 24, _WIDEST) + 80).contains(*self._anchor(name)):
                        yield name

    def _rank(self, space: Space) -> int:
        terrain = self._board.terrain
        return max((self._theme.terrain(kind).rank for kind in terrain if space in terrain[kind]), default=0)

    def _size(self, name: Name) -> float:
        return _OTHER_SIZES.get(name.kind) or _PLACE_SIZES[min(self._rank(name.space), 3)]

    def _standing(self, name: Name) -> tuple[bool, int, int, str, str]:
        # Scattered, or each name would wait for its neighbour, right across the map.
        rank = self._rank(name.space) if name.kind == "place" else -1
        return name.offset is not None, rank, scatter((name.space, 0)), name.text, name.kind

    def _place(self, name: Name) -> Label:
        size, bold = self._size(name), name.kind == "place" and self._rank(name.space) >= 2
        text = name.text.upper() if name.kind == "region" else name.text
        width = min(text_width(text, size, bold, name.kind in ("river", "water")), _WIDEST)
        shape = QTransform().rotate(name.angle).mapRect(QRectF(-width / 2 - 2, -size / 2, width + 4, size))
        x, y = self._anchor(name)
        if name.offset is None:
            boxes = [shape.translated(x + dx, y + dy) for dx, dy in _choices(name, shape)]
            boxes = [self._on_map(box) for box in boxes]
            obstacles = self._obstacles(name, grown(shape.translated(x, y), shape.width() / 2 + 90))
            costs = [
                order * 0.6 + sum(cost for other, cost in obstacles if other.intersects(box))
                for order, box in enumerate(boxes)
            ]
            best = boxes[costs.index(min(costs))].center()
            x, y = best.x(), best.y()
        return Label(text, (x, y), size, bold, name.angle, shape.translated(x, y))

    def _on_map(self, box: QRectF) -> QRectF:
        width, height = self._board.geometry.size
        left = max(3, min(box.left(), width - 3 - box.width()))
        return QRectF(left, max(3, min(box.top(), height - 3 - box.height())), box.width(), box.height())

    def _obstacles(self, name: Name, room: QRectF) -> list[tuple[QRectF, float]]:
        geometry, standing = self._board.geometry, self._standing(name)
        found: list[tuple[QRectF, float]] = []
        for other in self._near(room):
            if self._standing(other) > standing:
                found.append((grown(self.label(other).box, 2), 200))
            if other.kind == "place":
                found.append((square(geometry.centre(other.space), 62), 20))
        return found + list(self._lines_near(name.space))

    def _lines_near(self, space: Space) -> Iterator[tuple[QRectF, float]]:
        """Hiding a river costs more than hiding a road, whose course can be guessed."""
        board, geometry = self._board, self._board.geometry
        ring = (space, *geometry.neighbours(space))
        pairs = {link(here, there) for here in ring for there in geometry.neighbours(here)}
        both_ways = pairs | {(b, a) for a, b in pairs}
        for a, b in sorted({pair for found in board.routes.values() for pair in pairs & found}):
            for share in (0.1, 0.3, 0.5, 0.7, 0.9):
                yield square(between(geometry.centre(a), geometry.centre(b), share), 8), 1.2
        for a, b in sorted({pair for found in board.borders.values() for pair in both_ways & found}):
            start, *_, end = geometry.edge(a, b)
            for share in (0.17, 0.5, 0.83):
                yield square(between(start, end, share), 14), 3.5


def _choices(name: Name, shape: QRectF) -> list[Point]:
    """Offsets from the hex's centre, the best first. A place's name stays clear of a counter there."""
    across, down = shape.width() / 2, shape.height() / 2
    if name.kind != "place":
        return [(0, 0), *((math.cos(n * math.pi / 2) * 40, math.sin(n * math.pi / 2) * 36) for n in (1, 3, 0, 2))]
    # Further off on the left, where an objective's star stands.
    right, left, below = 40 + across, -60 - across, 37 + down
    return [
        (0, below),
        (right, -8),
        (left, -8),
        (0, -below),
        (across + 8, below),
        (-across - 8, below),
        (across + 8, -below),
        (-across - 8, -below),
        (right, 26),
        (left, 26),
        (right, -26),
        (left, -26),
    ]
