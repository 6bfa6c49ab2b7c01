"""A block of hexes and the paths that draw it."""

from collections.abc import Mapping
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

from efsdesk.board import Board, Border, Point, Space
from efsdesk.paint.lattice import STEPS, Lattice, Node
from efsdesk.paint.theme import Theme

CHUNK = 6
"""Hexes along each side of a chunk."""

FINE_SCALE = 0.2
"""Pixels to a map unit from which sleepers, bridges and edges show. A chunk not `fine` may omit them."""

Key = tuple[int, int]
Curve = tuple[Point, Point, Point, Point]


class Layer(IntEnum):
    """From the paper up."""

    GROUND = auto()
    TEXTURE = auto()
    SHORE = auto()
    WATER = auto()
    GRID = auto()
    STREAM = auto()
    BRIDGE = auto()
    ROAD_EDGE = auto()
    ROAD = auto()
    BUILDINGS = auto()
    WORKS = auto()


class Ink(NamedTuple):
    """How a path is drawn, sorting into the order of drawing. Width 0 fills it.

    It is left out below `from_scale`, and is never thinner than `least_pixels`.
    """

    layer: Layer
    order: float
    colour: str
    width: float = 0
    from_scale: float = 0
    least_pixels: float = 0
    flat: bool = False


def order_of(kind: str, styles: Mapping[str, object]) -> float:
    """A kind's place in its theme table. Unknown kinds come first."""
    return list(styles).index(kind) if kind in styles else -1


class Chunk:
    """Every shape depends only on hexes at most two away, so chunks meet without a seam."""

    def __init__(self, board: Board, theme: Theme, lattice: Lattice, key: Key, fine: bool) -> None:
        self.fine = fine
        self.board, self.theme, self.lattice = board, theme, lattice
        grid = lattice.grid
        left, top = key[0] * CHUNK, key[1] * CHUNK
        right, bottom = min(left + CHUNK, grid.columns), min(top + CHUNK, grid.rows)
        self.paths: dict[Ink, QPainterPath] = {}
        # A hex off the map counts as the nearest one on it, so terrain runs out to the map's edge.
        self.stand_ins: dict[Node, Space] = {}
        self.nodes: dict[Space, Node] = {}
        self.own: set[Node] = set()
        self.overlap: set[Node] = set()
        for row in range(top - 2, bottom + 2):
            for column in range(left - 2, right + 2):
                node, space = lattice.node_at(column, row), lattice.nearest_space(column, row)
                self.stand_ins[node] = space
                if space in grid.absent:
                    self.stand_ins[node] = next((near for near in grid.around(space) if near is not None), space)
                if 0 <= column < grid.columns and 0 <= row < grid.rows:
                    self.nodes[space] = node
                if left - 1 <= column <= right and top - 1 <= row <= bottom:
                    self.overlap.add(node)
                    if left <= space % grid.columns < right and top <= space // grid.columns < bottom:
                        self.own.add(node)

    def path(self, ink: Ink) -> QPainterPath:
        path = self.paths.get(ink)
        if path is None:
            path = self.paths[ink] = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
        return path

    def add_curve(self, ink: Ink, curve: Curve) -> None:
        if not self.fine and ink.from_scale >= FINE_SCALE:
            return
        path = self.path(ink)
        path.moveTo(*curve[0])
        path.cubicTo(*curve[1], *curve[2], *curve[3])

    def add_lines(self, ink: Ink, *points: Point) -> None:
        path = self.path(ink)
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)

    def covered(self, kind: str) -> set[Node]:
        """The nearby hexes that hold a kind of terrain."""
        spaces = self.board.terrain[kind]
        if spaces.isdisjoint(self.nodes):
            return set()
        return {node for node, space in self.stand_ins.items() if space in spaces}

    def links(self, pairs: frozenset[Border]) -> list[tuple[Node, Node]]:
        """The nearby ones among a board's borders or routes."""
        return [(self.nodes[a], self.nodes[b]) for a, b in sorted(self._pairs & pairs)] if pairs else []

    @cached_property
    def _pairs(self) -> set[Border]:
        spaces = {node: space for space, node in self.nodes.items()}
        return {
            (space, there)
            for (x, y), space in spaces.items()
            for dx, dy in STEPS
            if (there := spaces.get((x + dx, y + dy))) is not None
        }


def bend(start: Point, control: Point, end: Point) -> Curve:
    """The curve that leaves `start` toward `control` and arrives from it."""
    x, y = control[0] * 2 / 3, control[1] * 2 / 3
    return start, (start[0] / 3 + x, start[1] / 3 + y), (end[0] / 3 + x, end[1] / 3 + y), end


def point_on(curve: Curve, t: float) -> Point:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = curve
    s = 1 - t
    a, b, c, d = s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t
    return a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy
