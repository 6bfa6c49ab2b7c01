"""Names that lie along their rivers."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from efsdesk.board import HEX_SIZE, Border, HexGrid, Name, Point, Space
from efsdesk.board.chains import chains

# In hexsides: the stretch that a name lies beside.
_STRETCH = 4
_CLEARANCE = 17
_BETWEEN_REPEATS = 11 * HEX_SIZE


class _Spot(NamedTuple):
    flaws: float
    point: Point
    angle: float
    text: str


def river_names(
    grid: HexGrid, rivers: Mapping[Border, str], towns: Collection[Space], busy: Collection[Space]
) -> list[Name]:
    """Name each river beside its straightest stretches, clear of towns and, if it can be, of `busy` hexes."""
    sides: defaultdict[str, list[tuple[Point, Point]]] = defaultdict(list)
    for side, text in rivers.items():
        if text:
            (ax, ay), (bx, by) = grid.edge(*side)
            sides[text].append(((round(ax, 1), round(ay, 1)), (round(bx, 1), round(by, 1))))
    spots = [
        spot
        for text, links in sides.items()
        for chain in chains(links)
        for spot in _spots(grid, chain, text, towns, busy)
    ]
    names = []
    taken: defaultdict[str, list[Point]] = defaultdict(list)
    covered: set[Space] = set()
    for _, (x, y), angle, text in sorted(spots):
        space = grid.space_at(x, y)
        if space is None or space in covered:
            continue
        if all(math.dist((x, y), other) > _BETWEEN_REPEATS for other in taken[text]):
            taken[text].append((x, y))
            covered.update(grid.within(space, 1))
            centre = grid.centre(space)
            names.append(Name(text, space, "river", (round(x - centre[0]), round(y - centre[1])), angle))
    return sorted(names, key=lambda name: (name.text, name.space))


def _spots(
    grid: HexGrid, chain: list[Point], text: str, towns: Collection[Space], busy: Collection[Space]
) -> Iterator[_Spot]:
    corners = np.array(chain)
    # Rivers are drawn as curves through the middles of their hexsides.
    middles = (corners[:-1] + corners[1:]) / 2
    for first in range(len(middles) - _STRETCH + 1):
        stretch = middles[first : first + _STRETCH]
        span = stretch[-1] - stretch[0]
        along = span / np.hypot(*span) * (1 if span[0] > 1 or (span[0] > -1 and span[1] < 0) else -1)
        middle, angle = stretch.mean(axis=0), round(math.degrees(math.atan2(along[1], along[0])))
        for side in (1, -1):
            out = side * np.array([along[1], -along[0]])
            bulge = float(((corners[first + 1 : first + _STRETCH] - middle) @ out).max())
            point = middle + out * (max(bulge, 0) + _CLEARANCE)
            under = [grid.space_at(*(point + along * reach).tolist()) for reach in (-45, 0, 45)]
            if all(space is not None and space not in towns for space in under):
                crowding = sum(_crowding(grid, space, busy, towns) for space in under if space is not None)
                from_middle = abs(first - len(middles) / 2) / len(middles)
                flaws = bulge - np.hypot(*span) + crowding + 20 * from_middle
                if side < 0:
                    flaws += 1
                yield _Spot(round(float(flaws), 2), (float(point[0]), float(point[1])), angle, text)


def _crowding(grid: HexGrid, space: Space, busy: Collection[Space], towns: Collection[Space]) -> int:
    """How much a name over this hex is in the way."""
    crowding = 12 if space in busy else 0
    if grid.on_edge(space):
        crowding += 15
    if any(near in towns for near in grid.neighbours(space)):
        crowding += 5
    return crowding
