"""Lines given as points: their length, places along them, and rounding them off."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, pairwise

from efsdesk.board import Point
from efsdesk.paint.pens import between


def length_of(line: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(line))


def along(line: Sequence[Point], share: float) -> Point:
    """The point at this share of a line's length."""
    return points_along(line, [share * length_of(line)])[0] if len(line) > 1 else line[0]


def points_along(line: Sequence[Point], distances: Iterable[float]) -> list[Point]:
    """The points at these distances from the line's start, which are in rising order."""
    reached = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(line))]
    found, leg = [], 0
    for distance in distances:
        while leg < len(line) - 2 and reached[leg + 1] < distance:
            leg += 1
        share = (distance - reached[leg]) / (reached[leg + 1] - reached[leg] or 1)
        found.append(between(line[leg], line[leg + 1], share))
    return found


def in_steps(line: Sequence[Point], length: float, steps: int) -> list[Point]:
    """The ends of equal steps along the first `length` of a line."""
    return points_along(line, (length * step / steps for step in range(steps + 1)))


def without_repeats(points: Iterable[Point]) -> list[Point]:
    return [point for point, _ in groupby(points)]


def sweep(points: Sequence[Point], roundings: int = 4, closed: bool = False) -> list[Point]:
    """A smooth curve from the first point to the last, which bends toward the others (Chaikin's corner cutting)."""
    curve = without_repeats(points)
    if len(curve) < 3:
        return curve
    for _ in range(roundings):
        cuts = [between(a, b, share) for a, b in pairwise(curve) for share in (0.25, 0.75)]
        curve = [*cuts, cuts[0]] if closed else [curve[0], *cuts[1:-1], curve[-1]]
    return curve
