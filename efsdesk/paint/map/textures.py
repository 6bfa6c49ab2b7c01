"""What is drawn hex by hex: trees, tufts and slopes, settlements and emblems."""

import cmath
import math
import random
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import repeat

from PySide6.QtGui import QTransform

from efsdesk.board import Board, Point, Space
from efsdesk.paint.art import Art, symbol_art, symbols
from efsdesk.paint.map.lattice import Lattice, scatter
from efsdesk.paint.map.relief import relief
from efsdesk.paint.map.settlements import emblem, is_city, mooring, settlement
from efsdesk.paint.map.sketch import Layer, order_of
from efsdesk.paint.pens import winding_path
from efsdesk.paint.styles import TerrainStyle
from efsdesk.paint.theme import Theme

_VARIANTS = 7


def stamps_in(
    board: Board, theme: Theme, lattice: Lattice, spaces: frozenset[Space], textured: bool
) -> Mapping[Layer, list[tuple[Art, Point]]]:
    """The drawings of some hexes, by the layer that they lie on."""
    stamps: defaultdict[Layer, list[tuple[Art, Point]]] = defaultdict(list)
    for kind in kinds_in_order(board, theme):
        style, found = theme.terrain(kind), sorted(spaces & board.terrain[kind])
        places = [(scatter(node, len(kind)) % _VARIANTS, lattice.point(node)) for node in map(lattice.node, found)]
        if style.motif and textured:
            layer = Layer.WATER if style.water else Layer.TEXTURE
            stamps[layer] += [(_texture(style, variant), place) for variant, place in places]
        if style.relief and textured:
            # Over trees, so that a wooded hill is still seen to be a hill.
            stamps[Layer.RELIEF] += [(relief(style, theme.shade, theme.light, variant), at) for variant, at in places]
        if style.buildings:
            layer = Layer.CITY if is_city(style) else Layer.BUILDINGS
            stamps[layer] += [(settlement(style, variant), place) for variant, place in places]
        if style.emblem and style.moored:
            stamps[Layer.WORKS] += [(emblem(style), mooring(board, theme, lattice, space)) for space in found]
        elif style.emblem:
            stamps[Layer.BUILDINGS] += [(emblem(style), place) for _, place in places]
    return stamps


def kinds_in_order(board: Board, theme: Theme) -> list[str]:
    """A board's terrain, from the paper up."""
    return sorted(board.terrain, key=lambda kind: (order_of(kind, theme.terrains), kind))


@lru_cache(maxsize=512)
def _texture(style: TerrainStyle, variant: int) -> Art:
    """Motifs strewn over one hex. They keep off its sides, so that the grid shows."""
    chance = random.Random(variant)
    motif = symbol_art(symbols()["map"][style.motif], style.ink, style.tint)
    box = motif.bounds()
    paths = [winding_path() for _ in motif.strokes]
    for x, y in _spread(chance, style.count, 48 - max(box.width(), box.height()) * 0.45):
        size = chance.uniform(0.75, 1.15)
        for path, (part, _, _) in zip(paths, motif.strokes, strict=True):
            path.addPath(QTransform(size, 0, 0, size, x, y).map(part))
    return Art(tuple((path, ink, width) for path, (_, ink, width) in zip(paths, motif.strokes, strict=True)))


def _spread(chance: random.Random, count: int, reach: float) -> list[Point]:
    """Points in a circle that look random but do not crowd: each is the loneliest of a few tries.

    They keep away from the hex's number.
    """
    points: list[Point] = [(-10, -41), (10, -41)]
    for _ in range(count):
        tries = [cmath.rect(reach * math.sqrt(chance.random()), math.tau * chance.random()) for _ in range(9)]
        places = [(each.real, each.imag) for each in tries]
        rooms = [min(map(math.dist, repeat(place), points)) for place in places]
        points.append(places[rooms.index(max(rooms))])
    return points[2:]
