"""What is drawn hex by hex: trees, tufts and peaks, and the buildings of towns."""

import cmath
import math
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath, QTransform

from efsdesk.board import Board, Point, Space
from efsdesk.paint.art import Art, symbol_art, symbols
from efsdesk.paint.map.lattice import Lattice, scatter
from efsdesk.paint.map.sketch import order_of
from efsdesk.paint.theme import TerrainStyle, Theme

_VARIANTS = 7


def textures_in(
    board: Board, theme: Theme, lattice: Lattice, spaces: frozenset[Space], water: bool
) -> Iterator[tuple[Art, Point]]:
    # Relief goes over trees, so that a wooded hill is still seen to be a hill.
    for kind in reversed(kinds_in_order(board, theme)):
        style, covered = theme.terrain(kind), board.terrain[kind]
        if style.motif and style.water == water:
            for space in sorted(spaces & covered):
                node = lattice.node(space)
                inland = covered.issuperset(lattice.grid.neighbours(space))
                yield _texture(style, scatter(node, len(kind)) % _VARIANTS, inland), lattice.point(node)


def buildings_in(board: Board, theme: Theme, lattice: Lattice, spaces: frozenset[Space]) -> Iterator[tuple[Art, Point]]:
    for kind in kinds_in_order(board, theme):
        style = theme.terrain(kind)
        if style.buildings or style.emblem:
            for node in map(lattice.node, sorted(spaces & board.terrain[kind])):
                if style.buildings:
                    yield settlement(style, scatter(node) % _VARIANTS), lattice.point(node)
                if style.emblem:
                    yield emblem(style), lattice.point(node)


def kinds_in_order(board: Board, theme: Theme) -> list[str]:
    """A board's terrain, from the paper up."""
    return sorted(board.terrain, key=lambda kind: (order_of(kind, theme.terrains), kind))


@lru_cache(maxsize=512)
def _texture(style: TerrainStyle, variant: int, inland: bool) -> Art:
    """Motifs strewn over one hex. Only one that is `inland` of its shape is filled to its rim."""
    chance = random.Random(variant * 2 + 1 if inland else variant * 2)
    motif = symbol_art(symbols()["map"][style.motif], style.ink, style.tint)
    box = motif.bounds()
    reach = (54 if inland else 45) - max(box.width(), box.height()) * (0.25 if inland else 0.42)
    count = style.count if inland else math.ceil(style.count * 0.75)
    paths = [_winding() for _ in motif.strokes]
    for x, y in _spread(chance, count, reach):
        size = chance.uniform(0.75, 1.15)
        for path, (part, _, _) in zip(paths, motif.strokes, strict=True):
            path.addPath(QTransform(size, 0, 0, size, x, y).map(part))
    return Art(tuple((path, ink, width) for path, (_, ink, width) in zip(paths, motif.strokes, strict=True)))


def _winding() -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def _spread(chance: random.Random, count: int, reach: float) -> list[Point]:
    """Points in a circle that look random but do not crowd: each is the loneliest of a few tries."""
    points: list[Point] = []
    for _ in range(count):
        tries = [cmath.rect(reach * math.sqrt(chance.random()), math.tau * chance.random()) for _ in range(9)]
        places = [(each.real, each.imag) for each in tries]
        rooms = [min(map(math.dist, repeat(place), points), default=0) for place in places]
        points.append(places[rooms.index(max(rooms))])
    return points


@lru_cache(maxsize=128)
def settlement(style: TerrainStyle, variant: int) -> Art:
    """Blocks of houses on a street plan, over a built-up ground for anything larger than a town."""
    chance, block = random.Random(variant), 10.5
    lots = [(column + 0.5, row + 0.5) for column in range(-5, 5) for row in range(-5, 5)]
    lots.sort(key=lambda lot: math.hypot(*lot) + chance.uniform(0, 0.9))
    ground, houses, halls = _winding(), _winding(), _winding()
    for index, (column, row) in enumerate(lots[: style.buildings]):
        wide, high = chance.uniform(6, 9), chance.uniform(5.5, 8.5)
        x, y = column * block, row * block
        (houses if index % 3 else halls).addRect(QRectF(x - wide / 2, y - high / 2, wide, high))
        ground.addRoundedRect(QRectF(x - 8, y - 8, 16, 16), 4, 4)
    turn = QTransform().rotate(chance.uniform(-35, 35))
    strokes = [(turn.map(houses), style.ink, 0.0), (turn.map(halls), f"{style.ink}c0", 0.0)]
    outline = turn.map(ground.simplified() if style.edge else ground)
    edge = [(outline, style.edge, 1.3)] if style.edge else []
    return Art(((outline, style.tint, 0.0), *edge, *strokes))


def emblem(style: TerrainStyle) -> Art:
    return symbol_art(symbols()["map"][style.emblem], style.ink, style.tint)
