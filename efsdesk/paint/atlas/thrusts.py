"""From the marches of many units to the few arrows that sum them up."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy

from efsdesk.board import HEX_SIZE, Point
from efsdesk.paint.atlas.marks import Kind
from efsdesk.paint.curves import in_steps, length_of, points_along
from efsdesk.paint.pens import between, heading, stepped
from efsdesk.paint.staff_arrow import spine

_POINTS = 6
# In millimetres on paper: how far apart the ends of two marches may be for one arrow, in a formation and out of it.
_TOGETHER, _ALIKE = 15.0, 7.0
_SHORTEST: dict[Kind, float] = {"advance": 0.0, "retreat": 8.0, "move": 18.0}
_MOST: dict[Kind, int] = {"advance": 18, "retreat": 7, "move": 4}
_LEAST_ADVANCE, _CLEAR = 11.0, 2.8


class March(NamedTuple):
    """The way of one unit, or of several. `side` is a place in the order of the sides."""

    side: int
    formation: str
    kind: Kind
    points: tuple[Point, ...]
    strength: float

    @property
    def length(self) -> float:
        return math.dist(self.points[0], self.points[-1])


def thrusts(marches: Iterable[March], mm: float) -> list[March]:
    """A formation that has split gets an arrow for each part, and two that went the same way share one."""
    evened = [march._replace(points=_evened(march.points)) for march in marches if march.length > HEX_SIZE / 2]
    own = _joined(evened, max(_TOGETHER * mm, 1.2 * HEX_SIZE), mm)
    shared = _joined((march._replace(formation="") for march in own), _ALIKE * mm, mm)
    shared.sort(key=lambda march: (list(_MOST).index(march.kind), -march.strength * math.sqrt(march.length)))
    kept, crowd = list[March](), list[Point]()
    for whole in shared:
        alike = sum((other.side, other.kind) == (whole.side, whole.kind) for other in kept)
        if whole.length >= _SHORTEST[whole.kind] * mm and alike < _MOST[whole.kind]:
            for march in _clear_of(crowd, _lengthened(whole, _LEAST_ADVANCE * mm), mm):
                kept.append(march)
                crowd += _dotted(march, mm)
    return kept


def _clear_of(others: Sequence[Point], march: March, mm: float) -> list[March]:
    """Arrows do not cross. A lesser one branches from the last that it meets, if enough of it is then left."""
    curve, reach = _dotted(march, mm), (_CLEAR if march.kind == "advance" else _CLEAR * 0.7) * mm
    # The head of one arrow may come up to the head of another.
    body = curve[: max(1, len(curve) - 3)]
    crowd = numpy.array(others).reshape(-1, 1, 2)
    met = numpy.flatnonzero((numpy.linalg.norm(crowd - numpy.array(body), axis=2) < reach).any(axis=0))
    if not met.size:
        return [march]
    rest = curve[int(met[-1]) :]
    if math.dist(rest[0], rest[-1]) < max(_SHORTEST[march.kind], _LEAST_ADVANCE * 0.8) * mm:
        return []
    return [march._replace(points=tuple(rest[round(n * (len(rest) - 1) / 4)] for n in range(5)))]


def _dotted(march: March, mm: float) -> list[Point]:
    """A point for each millimetre of its arrow."""
    curve = spine(march.points)
    length = length_of(curve)
    return in_steps(curve, length, max(4, round(length / mm)))


def _joined(marches: Iterable[March], reach: float, mm: float) -> list[March]:
    """The longest march leads each group."""
    groups: list[list[March]] = []
    for march in sorted(marches, key=lambda march: -march.length):
        group = next((group for group in groups if _follows(march, group[0], reach)), None)
        if group is None:
            groups.append([march])
        else:
            group.append(march)
    return [_mean(group) for group in groups]


def _follows(march: March, leader: March, reach: float) -> bool:
    """Whether it kept near the leader's way, and went in the same direction."""
    if march[:3] != leader[:3]:
        return False
    (x, y), (lead_x, lead_y) = (heading(each.points[0], each.points[-1]) for each in (march, leader))
    way = [between(a, b, share / 4) for a, b in pairwise(leader.points) for share in range(5)]
    astray = [min(math.dist(point, other) for other in way) for point in march.points]
    return x * lead_x + y * lead_y > 0.5 and astray[-1] <= reach and sum(astray) / len(astray) <= reach


def _mean(group: Sequence[March]) -> March:
    """It starts among those that went most of the way, and ends where the leader did."""
    leader = group[0]
    near = [march for march in group if march.length >= 0.7 * leader.length]
    weight, points = sum(march.strength for march in near), []
    for n, lead in enumerate(leader.points):
        x, y = (sum(march.points[n][axis] * march.strength for march in near) / weight for axis in (0, 1))
        points.append(between((x, y), lead, (n / (_POINTS - 1)) ** 2))
    return leader._replace(points=tuple(points), strength=sum(march.strength for march in group))


def _evened(points: Sequence[Point]) -> tuple[Point, ...]:
    """A few points at equal steps, drawn toward the straight line: the further, the more the unit wandered."""
    way = [points[0]]
    for point in points[1:]:
        # A step that leads no nearer to the end would put a kink in the arrow.
        if math.dist(point, points[-1]) < math.dist(way[-1], points[-1]) - HEX_SIZE / 5 and point != points[-1]:
            way.append(point)
    way.append(points[-1])
    length = length_of(way)
    shares = [n / (_POINTS - 1) for n in range(_POINTS)]
    pull = max(0.35, 1 - math.dist(way[0], way[-1]) / length, 1 - length / (4 * HEX_SIZE))
    even = points_along(way, [share * length for share in shares])
    return tuple(between(at, between(way[0], way[-1], share), pull) for at, share in zip(even, shares, strict=True))


def _lengthened(march: March, least: float) -> March:
    """An advance of one hex would be hidden by its own symbol, so its tail is drawn back."""
    if march.length >= least:
        return march
    tip = march.points[-1]
    return march._replace(points=(stepped(tip, heading(tip, march.points[0]), least), tip))
