"""Bending a river's name along its bank."""

import cmath
import math
from collections import defaultdict
from itertools import accumulate, pairwise
from typing import NamedTuple

from efsdesk.board import HEX_SIZE, Board, Point, Space
from efsdesk.paint.map.borders import MEANDER
from efsdesk.paint.map.lattice import Lattice, Node, corner
from efsdesk.paint.pens import sides, square
from efsdesk.paint.theme import Theme

# A name further than this from any river, or turned more than this across it, stays as it was put.
_NEAR, _ASKEW = 58, math.radians(50)
# Letters fall over each other on a tighter curve.
_LEAST_RADIUS = 62
_GAP = 4.5
BANK_REACH = 2.6 * HEX_SIZE
"""Across or down, how far from its anchor the centres of the hexes may lie whose rivers bend a name."""


class Bank(NamedTuple):
    """The middle of a name, its slope in degrees, and one over the radius of its curve, positive for an arch."""

    middle: Point
    angle: float
    bend: float


def bank_near(board: Board, theme: Theme, anchor: Point, angle: float, width: float, size: float) -> Bank | None:
    """Where a name lies along the nearest river, on the side where its anchor is."""
    at, lattice = complex(*anchor), Lattice(board.grid)
    reaches = _reaches(board, theme, lattice, anchor)
    place = {node: complex(*lattice.shaken(node, MEANDER)) for node in reaches}
    nearby = sorted((abs((place[a] + place[b]) / 2 - at), a, b) for a in reaches for b in reaches[a] if a < b)
    if not nearby or nearby[0][0] > _NEAR:
        return None
    _, a, b = nearby[0]
    course = _course([place[node] for node in (*_onward(reaches, b, a)[::-1], *_onward(reaches, a, b))])
    lengths = [0, *accumulate(abs(there - here) for here, there in pairwise(course))]
    nearest = min(range(len(course)), key=lambda n: abs(course[n] - at))
    beside = [point for point, far in zip(course, lengths, strict=True) if abs(far - lengths[nearest]) < width / 2 + 14]
    way = (beside[-1] - beside[0]) / (abs(beside[-1] - beside[0]) or 1) or 1
    # Upright, and on a steep river reading the way that it was put.
    wanted = cmath.rect(1, math.radians(angle or -10))
    reading = wanted if abs(way.real) < 0.3 else 1
    if (way / reading).real < 0:
        way = -way
    if angle and abs(cmath.phase(way / wanted)) > _ASKEW:
        return None
    points = [(point - course[nearest]) / way for point in beside]
    bend = max(-1 / _LEAST_RADIUS, min(2 * _bowing(points), 1 / _LEAST_RADIUS))
    hand = 1 if ((at - course[nearest]) / way).imag > 0 else -1
    clear = max(hand * (point.imag - bend * point.real**2 / 2) for point in points)
    middle = course[nearest] + way * 1j * hand * (clear + reaches[a][b] / 2 + _GAP + size * 0.4)
    return Bank((middle.real, middle.imag), math.degrees(cmath.phase(way)), bend)


def _reaches(board: Board, theme: Theme, lattice: Lattice, anchor: Point) -> dict[Node, dict[Node, float]]:
    """The width of the water from each nearby corner to the next."""
    grid, reaches = board.grid, defaultdict[Node, dict[Node, float]](dict)
    hexsides: dict[tuple[Space | None, Space | None], tuple[Space, int]] = {}
    for space in grid.spaces_in(*sides(square(anchor, 2 * HEX_SIZE))):
        for side, near in enumerate(grid.around(space)):
            hexsides[space, near] = hexsides[near, space] = space, side
    for kind, pairs in board.borders.items():
        if (style := theme.border(kind)).shape == "flow":
            for space, side in map(hexsides.__getitem__, pairs.intersection(hexsides)):
                a, b = (corner(lattice.node(space), number) for number in (side, side + 1))
                reaches[a][b] = reaches[b][a] = max(style.width, reaches[a].get(b, 0))
    return reaches


def _onward(reaches: dict[Node, dict[Node, float]], behind: Node, here: Node) -> list[Node]:
    """Three corners from `here`. At a fork it keeps to the water that is most like its own."""
    corners, width = [behind, here], reaches[behind][here]
    while len(corners) < 4 and (ways := reaches[corners[-1]].keys() - set(corners)):
        corners.append(min((abs(reaches[corners[-1]][way] - width), way) for way in ways)[1])
    return corners[1:]


def _course(corners: list[complex]) -> list[complex]:
    """Points along the river as it is drawn, which rounds each corner from the middle of one hexside to the next."""
    points = [corners[0], (3 * corners[0] + corners[1]) / 4]
    for before, here, after in zip(corners, corners[1:], corners[2:], strict=False):
        start, end = (before + here) / 2, (here + after) / 2
        points += [(1 - t) ** 2 * start + 2 * t * (1 - t) * here + t * t * end for t in (n / 8 for n in range(8))]
    return [*points, *(corners[-2] + (corners[-1] - corners[-2]) * share for share in (0.5, 0.75, 1))]


def _bowing(points: list[complex]) -> float:
    """The c of the parabola y = a + c x² that fits best."""
    mean = sum(point.real**2 for point in points) / len(points)
    spread = sum((point.real**2 - mean) ** 2 for point in points)
    return sum((point.real**2 - mean) * point.imag for point in points) / (spread or 1)
