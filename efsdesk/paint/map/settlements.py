"""Towns, cities and the emblems of ports and forts."""

import cmath
import math
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from efsdesk.board import Board, Point, Space
from efsdesk.paint.art import Art, symbol_art, symbols
from efsdesk.paint.map.chunk import CHUNK, Chunk
from efsdesk.paint.map.lattice import STEPS, Lattice
from efsdesk.paint.map.rims import coast_mark
from efsdesk.paint.pens import between, polyline, winding_path
from efsdesk.paint.styles import TerrainStyle
from efsdesk.paint.theme import Theme

_STREET, _AVENUE = 1.7, 3.2
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
# A hex's sides, those first that its name and its number leave free.
_QUAYS = (1, 5, 2, 4, 0, 3)


def is_city(style: TerrainStyle) -> bool:
    """A city has limits, and roads run through it. A town is a few houses by the roadside."""
    return bool(style.buildings and style.edge)


@lru_cache(maxsize=128)
def settlement(style: TerrainStyle, variant: int) -> Art:
    """Its area is in proportion to its `buildings`."""
    make = _city if is_city(style) else _town
    return make(style, random.Random(variant))


def _town(style: TerrainStyle, chance: random.Random) -> Art:
    """Houses on both sides of a high street, and a few behind them."""
    lots = [(column + 0.5, row + 0.5) for column in range(-4, 4) for row in range(-3, 3)]
    lots.sort(key=lambda lot: math.hypot(lot[0], lot[1] * 1.5) + chance.uniform(0, 0.7))
    ground, houses = winding_path(), winding_path()
    for column, row in lots[: round(style.buildings * 1.7)]:
        wide, high = chance.uniform(4.4, 6.8), chance.uniform(4.2, 6.2)
        x, y = column * 8, row * 7.6 + math.copysign(1.2, row)
        houses.addRect(QRectF(x - wide / 2, y - high / 2, wide, high))
        ground.addRoundedRect(QRectF(x - 6, y - 6, 12, 12), 3, 3)
    turn = QTransform().rotate(chance.uniform(-45, 45))
    return Art(((turn.map(ground), style.tint, 0.0), (turn.map(houses), style.ink, 0.0)))


def _city(style: TerrainStyle, chance: random.Random) -> Art:
    """Avenues run out from the middle. Each quarter between them has its own grid of streets, and thins to suburbs."""
    radius, count = 8.4 * math.sqrt(style.buildings), 3 + style.buildings // 18
    first, lobe = chance.uniform(0, math.tau), chance.uniform(0, math.tau)
    turns = [first + math.tau * (n + chance.uniform(-0.14, 0.14)) / count for n in range(count)]
    limits, ground, core, suburbs = (winding_path() for _ in range(4))
    for start, end in pairwise((*turns, turns[0] + math.tau)):
        way, beyond = cmath.rect(1, start), cmath.rect(1, end - start)
        wide, high = chance.uniform(9, 12.5), chance.uniform(7.5, 9)
        for column, row in product(range(-4, 7), range(8)):
            middle = complex((column + 0.5) * wide, (row + 0.5) * high + (_AVENUE - _STREET) / 2)
            out = abs(middle) / radius / (0.92 + 0.13 * math.sin(3 * cmath.phase(middle * way) + lobe))
            if out > chance.uniform(0.88, 1.04):
                continue
            blocks = suburbs if out > chance.uniform(0.45, 0.85) else core
            for path, margin in ((blocks, -_STREET / 2), (ground, 1), (limits, 1 + style.edge_width)):
                corners = [middle + complex(x * (wide / 2 + margin), y * (high / 2 + margin)) for x, y in _CORNERS]
                if kept := _cut(corners, beyond, _AVENUE / 2 if margin < 0 else -margin):
                    path.addPath(polyline([((point * way).real, (point * way).imag) for point in kept], closed=True))
    fills = (limits, style.edge), (ground, style.tint), (core, style.ink), (suburbs, f"{style.ink[:7]}90")
    return Art(tuple((path, ink, 0.0) for path, ink in fills))


def _cut(corners: list[complex], avenue: complex, back: float) -> list[complex]:
    """The part of a block that stands at least `back` short of an avenue."""
    kept = []
    for here, there in pairwise((*corners, corners[0])):
        room, next_room = (-(point / avenue).imag - back for point in (here, there))
        if room > 0:
            kept.append(here)
        if (room > 0) != (next_room > 0):
            kept.append(here + (there - here) * room / (room - next_room))
    return kept


def emblem(style: TerrainStyle) -> Art:
    return symbol_art(symbols()["map"][style.emblem], style.ink, style.tint)


def mooring(board: Board, theme: Theme, lattice: Lattice, space: Space) -> Point:
    """Where a port meets its water: on the coast, or else on its widest river."""
    return max(_moorings(board, theme, lattice, space), key=lambda found: found[0])[1]


def _moorings(board: Board, theme: Theme, lattice: Lattice, space: Space) -> Iterator[tuple[float, Point]]:
    column, row = lattice.grid.column_row(space)
    chunk, (x, y) = Chunk(board, theme, lattice, (column // CHUNK, row // CHUNK)), lattice.node(space)
    centre = lattice.point((x, y))
    yield 0, (centre[0] + 44, centre[1])
    for side in _QUAYS:
        beyond = x + STEPS[side][0], y + STEPS[side][1]
        if (near := lattice.space(beyond)) is None:
            continue
        if beyond in chunk.water:
            shore = coast_mark(lattice, chunk.water, (), beyond, (side + 3) % 6)
            yield math.inf, between(shore[:2], lattice.point(beyond), 0.08)
        for kind, pairs in board.borders.items():
            if theme.border(kind).shape == "flow" and ((space, near) in pairs or (near, space) in pairs):
                yield theme.border(kind).width, between(centre, lattice.point(beyond))
