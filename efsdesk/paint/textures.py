"""What is drawn hex by hex: trees, tufts and peaks, and the buildings of towns."""

import math
import random
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath, QTransform

from efsdesk.board import Point
from efsdesk.paint.art import Art, symbol_art, symbols
from efsdesk.paint.theme import TerrainStyle

VARIANTS = 7


@lru_cache(maxsize=512)
def texture(style: TerrainStyle, variant: int, inland: bool) -> Art:
    """Motifs strewn over one hex. Only one that is `inland` of its shape is filled to its rim."""
    chance = random.Random(variant * 2 + inland)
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
        tries = [(reach * math.sqrt(chance.random()), chance.uniform(0, math.tau)) for _ in range(9)]
        places = [(radius * math.cos(turn), radius * math.sin(turn)) for radius, turn in tries]
        points.append(max(places, key=lambda p: min((math.dist(p, other) for other in points), default=0)))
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
    outline = turn.map(ground.simplified())
    edge = [(outline, style.edge, 1.3)] if style.edge else []
    return Art(((outline, style.tint, 0.0), *edge, *strokes))


def emblem(style: TerrainStyle) -> Art:
    return symbol_art(symbols()["map"][style.emblem], style.ink, style.tint)
