"""Roads and railways: curves from hexside to hexside, side by side where they share a link."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations

from efsdesk.board import HEX_SIZE, Point
from efsdesk.paint.map.chunk import Chunk, first_lattice
from efsdesk.paint.map.lattice import STEPS, Node
from efsdesk.paint.map.sketch import (
    FINE_SCALE,
    Curve,
    Ink,
    Layer,
    Sketch,
    Stroke,
    curve_path,
    order_of,
    point_on,
    rungs_path,
)
from efsdesk.paint.pens import between, heading, lines_path, square, stepped
from efsdesk.paint.styles import RouteStyle
from efsdesk.paint.theme import Theme

_GAP = 3.0
# How far a gentle bend is pulled straight, so that a route across the grain does not zigzag.
_EASE = 0.32
# A set of a hex's sides has one bit for each.
_SIDES = [[side for side in range(6) if bits >> side & 1] for bits in range(64)]
# For the two sides that make a gentle bend, the side between them.
_GENTLE = {1 << (side - 1) % 6 | 1 << (side + 1) % 6: side for side in range(6)}
# A link belongs to the hex that has it on one of these sides.
_FORWARD = (1, 2, 3)
# Sides of the squares that hold the routes of a hex, and one that runs off the map.
_JUNCTION, _OFF_THE_MAP = 1.5 * HEX_SIZE, 3 * HEX_SIZE

_Gate = tuple[Point, Point]


def sketch_routes(chunk: Chunk) -> list[Sketch]:
    """One sketch for each hex. A map has few different ones, so they are shared."""
    board, theme, lattice = chunk.board, chunk.theme, chunk.lattice
    exits: defaultdict[Node, list[tuple[str, int]]] = defaultdict(list)
    used: defaultdict[Node, int] = defaultdict(int)
    for kind in sorted(board.routes, key=lambda kind: (-order_of(kind, theme.routes), kind)):
        sides: defaultdict[Node, int] = defaultdict(int)
        for a, b, side in chunk.routes[kind]:
            sides[a] |= 1 << side
            sides[b] |= 1 << (side + 3) % 6
        for node, bits in sides.items():
            exits[node].append((kind, bits))
            used[node] |= bits
    settled = [kind for kind in board.terrain if theme.terrain(kind).buildings] if exits else []
    towns = {node for kind in settled for node in chunk.covered(kind)}
    leans = {node: _GENTLE[bits] for node, bits in used.items() if bits in _GENTLE and node not in towns}
    sketches = []
    for node in sorted(chunk.own.intersection(exits)):
        (x, y), ways = node, _SIDES[used[node]]
        dx, dy = STEPS[ways[0]]
        leaves_map = len(ways) == 1 and node not in towns and lattice.space((x - dx, y - dy)) is None
        junction = partial(
            _junction,
            theme,
            lattice.flat,
            tuple(exits[node]),
            leans.get(node),
            tuple([(side, leans.get((x + STEPS[side][0], y + STEPS[side][1]))) for side in ways]),
            tuple([side for side in ways if side in _FORWARD and (node, side) in chunk.wet]),
            leaves_map,
        )
        centre = lattice.point(node)
        sketches.append(Sketch(square(centre, _OFF_THE_MAP if leaves_map else _JUNCTION), junction, centre))
    return sketches


@lru_cache(maxsize=2048)
def _junction(
    theme: Theme,
    flat: bool,
    exits: tuple[tuple[str, int], ...],
    lean: int | None,
    neighbours: tuple[tuple[int, int | None], ...],
    bridges: tuple[int, ...],
    leaves_map: bool,
) -> tuple[Stroke, ...]:
    """The routes in a hex at (0, 0). It and its `neighbours` may lean toward a side, to ease a bend."""
    point = first_lattice(flat, False).point

    def knot(node: Node, lean: int | None) -> Point:
        return point(node) if lean is None else stepped(point(node), point(STEPS[lean]), _EASE / 2)

    knots = {side: knot(STEPS[side], lean) for side, lean in neighbours}
    hex = _Junction(theme, {kind: _SIDES[bits] for kind, bits in exits}, knot((0, 0), lean), knots, leaves_map)
    return (*hex.routes(), *(stroke for side in bridges for stroke in hex.bridge(side)))


@dataclass
class _Junction:
    """Routes steer by one point in each hex: `knot` in this one, and `knots` beyond its sides.

    A route that `leaves_map` ends heading off it, with no town or other route to lead to.
    """

    theme: Theme
    exits: dict[str, list[int]]
    knot: Point
    knots: dict[int, Point]
    leaves_map: bool

    def routes(self) -> Iterator[Stroke]:
        # Roads join roads, and railways join railways.
        hubs: dict[bool, Point] = {}
        for kind in self.exits:
            style, order = self.theme.route(kind), order_of(kind, self.theme.routes)
            rail = bool(style.ties)
            curves, middle = self._curves(kind, hubs.get(rail))
            hubs.setdefault(rail, middle)
            for curve in curves:
                yield from _strokes(style, order, curve)

    def bridge(self, side: int) -> Iterator[Stroke]:
        middle, way = between(self.knot, self.knots[side]), heading(self.knot, self.knots[side])
        half = self._lanes(side)[1] / 2 + 2.2
        deck = [stepped(middle, way, *corner) for corner in ((-12, -half), (12, -half), (12, half), (-12, half))]
        yield Ink(Layer.BRIDGE, 0, self.theme.paper, 0, FINE_SCALE), lines_path([deck])
        rail = ((-16, half + 4), (-12, half), (12, half), (16, half + 4))
        rails = ([stepped(middle, way, ahead, aside * hand) for ahead, aside in rail] for hand in (-1, 1))
        yield Ink(Layer.BRIDGE, 1, self.theme.ink, 1.7, FINE_SCALE), lines_path(rails)

    def _lanes(self, side: int) -> tuple[dict[str, float], float]:
        return _lanes(self.theme, tuple([kind for kind, sides in self.exits.items() if side in sides]))

    def _gate(self, side: int, kind: str) -> _Gate:
        """Where a route crosses into the hex, and its direction."""
        way, aside = heading(self.knots[side], self.knot), self._lanes(side)[0][kind]
        return stepped(between(self.knot, self.knots[side]), way, 0, aside if side in _FORWARD else -aside), way

    def _curves(self, kind: str, hub: Point | None) -> tuple[list[Curve], Point]:
        """The straightest pair of exits makes a through route. The others join it, at the point returned."""
        gates = [self._gate(side, kind) for side in self.exits[kind]]
        if self.leaves_map:
            return [_spur(gates[0], stepped(*gates[0], 1.6 * HEX_SIZE))], self.knot
        if len(gates) == 1:
            return [_spur(gates[0], hub or self.knot)], hub or self.knot
        first, second = max(combinations(gates, 2), key=lambda pair: math.dist(pair[0][0], pair[1][0]))
        through = _through(first, second)
        middle = point_on(through, 0.5)
        curves = [through, *(_spur(gate, middle) for gate in gates if gate not in (first, second))]
        if hub and math.dist(hub, middle) > 16:
            curves.append((middle, middle, hub, hub))
        return curves, middle


@lru_cache(maxsize=256)
def _lanes(theme: Theme, kinds: tuple[str, ...]) -> tuple[dict[str, float], float]:
    """For routes side by side: how far each runs from their middle, and the breadth of all."""
    breadths = [max(style.width + (2.2 if style.edge else 0), style.ties) for style in map(theme.route, kinds)]
    span = sum(breadths) + _GAP * (len(kinds) - 1)
    return {kind: sum(breadths[:n]) + _GAP * n + (breadths[n] - span) / 2 for n, kind in enumerate(kinds)}, span


def _strokes(style: RouteStyle, order: float, curve: Curve) -> Iterator[Stroke]:
    path, length = curve_path(curve), (math.dist(curve[0], curve[3]) + sum(map(math.dist, curve, curve[1:]))) / 2
    if style.edge:
        yield Ink(Layer.ROAD_EDGE, order, style.edge, style.width + 2.2, 0, 0.9), path
    # From afar an edged road is only its edge, and a dashed one is solid.
    solid = Ink(Layer.ROAD, order, style.ink, style.width, FINE_SCALE if style.edge else 0, 0.6)
    yield solid._replace(to_scale=FINE_SCALE) if style.dash else solid, path
    if style.dash:
        count = max(1, round(length / style.dash / 1.55))
        dashes = ([point_on(curve, (index + t) / count) for t in (0.17, 0.5, 0.83)] for index in range(count))
        yield Ink(Layer.ROAD_EDGE, order, style.ink, style.width, FINE_SCALE, 0.6, flat=True), lines_path(dashes)
    if style.centre:
        yield Ink(Layer.ROAD, order + 0.5, style.centre, 1.1, 0.35), path
    if style.ties:
        sleepers = rungs_path(curve, max(1, round(length / 15)), style.ties)
        yield Ink(Layer.ROAD, order, style.ink, 1.5, FINE_SCALE, flat=True), sleepers


def _through(first: _Gate, second: _Gate) -> Curve:
    pull = max(math.dist(first[0], second[0]) * 0.36, 30)
    return first[0], stepped(*first, pull), stepped(*second, pull), second[0]


def _spur(gate: _Gate, end: Point) -> Curve:
    pulled = stepped(*gate, math.dist(gate[0], end) / 3)
    return gate[0], pulled, between(pulled, end), end
