"""Roads and railways: curves from hexside to hexside, side by side where they share a link."""

import math
from collections import defaultdict
from itertools import combinations

from efsdesk.board import HEX_SIZE, Point
from efsdesk.paint.chunk import FINE_SCALE, Chunk, Curve, Ink, Layer, order_of, point_on
from efsdesk.paint.lattice import Node
from efsdesk.paint.pens import between, heading, stepped
from efsdesk.paint.theme import RouteStyle

_GAP = 3.0
# How far a gentle bend is pulled straight, so that a route across the grain does not zigzag.
_EASE = 0.32


def _breadth(style: RouteStyle) -> float:
    return max(style.width + (2.2 if style.edge else 0), style.ties)


class Routes:
    def __init__(self, chunk: Chunk, wet: set[tuple[Node, Node]]) -> None:
        self._chunk, self._wet, self._point = chunk, wet, chunk.lattice.point
        theme = chunk.theme
        self._exits: defaultdict[Node, dict[str, list[Node]]] = defaultdict(dict)
        self._kinds: defaultdict[tuple[Node, Node], list[str]] = defaultdict(list)
        for kind in sorted(chunk.board.routes, key=lambda kind: (-order_of(kind, theme.routes), kind)):
            for a, b in chunk.links(chunk.board.routes[kind]):
                for here, there in ((a, b), (b, a)):
                    self._exits[here].setdefault(kind, []).append(there)
                    self._kinds[here, there].append(kind)
        settled = (kind for kind in chunk.board.terrain if theme.terrain(kind).buildings)
        self._towns = {node for kind in settled for node in chunk.covered(kind)} if self._exits else set()
        self._knots: dict[Node, Point] = {}

    def add(self) -> None:
        for node in sorted(self._chunk.own.intersection(self._exits)):
            # Roads join roads, and railways join railways.
            hubs: dict[bool, Point] = {}
            for kind, exits in self._exits[node].items():
                rail = bool(self._chunk.theme.route(kind).ties)
                for curve, middle in self._curves(node, kind, exits, hubs.get(rail)):
                    self._draw(kind, curve)
                    hubs.setdefault(rail, middle)
            for there in self._neighbours(node):
                if self._chunk.fine and node < there and (node, there) in self._wet:
                    self._add_bridge(node, there)

    def _neighbours(self, node: Node) -> list[Node]:
        return sorted({there for exits in self._exits[node].values() for there in exits})

    def _knot(self, node: Node) -> Point:
        """The point in a hex that its routes steer by."""
        if node not in self._knots:
            centre, ends = self._point(node), [self._point(there) for there in self._neighbours(node)]
            gentle = len(ends) == 2 and math.dist(*ends) > 150 and node not in self._towns
            self._knots[node] = between(centre, between(ends[0], ends[1]), _EASE) if gentle else centre
        return self._knots[node]

    def _span(self, a: Node, b: Node) -> float:
        return sum(_breadth(self._chunk.theme.route(kind)) + _GAP for kind in self._kinds[a, b]) - _GAP

    def _gate(self, node: Node, there: Node, kind: str) -> tuple[Point, Point]:
        """Where a route crosses into a hex, and its direction."""
        inside, outside = self._knot(node), self._knot(there)
        way, aside = heading(outside, inside), -self._span(node, there) / 2
        for other in self._kinds[node, there]:
            breadth = _breadth(self._chunk.theme.route(other))
            if other == kind:
                aside += breadth / 2
                break
            aside += breadth + _GAP
        return stepped(between(inside, outside), way, 0, aside if node < there else -aside), way

    def _leaves_map(self, node: Node, came_from: Node) -> bool:
        """Whether a route ends heading off the map, with no town or other route to lead to."""
        ahead = 2 * node[0] - came_from[0], 2 * node[1] - came_from[1]
        alone = node not in self._towns and len(self._neighbours(node)) == 1
        return alone and self._chunk.lattice.space(ahead) is None

    def _curves(self, node: Node, kind: str, exits: list[Node], hub: Point | None) -> list[tuple[Curve, Point]]:
        """The straightest pair of exits makes a through route. The others join it."""
        gates = [self._gate(node, there, kind) for there in exits]
        if len(gates) == 1 and self._leaves_map(node, exits[0]):
            return [(_spur(gates[0], stepped(*gates[0], 1.6 * HEX_SIZE)), self._point(node))]
        if len(gates) == 1:
            end = hub or self._knot(node)
            return [(_spur(gates[0], end), end)]
        first, second = max(combinations(gates, 2), key=lambda pair: math.dist(pair[0][0], pair[1][0]))
        through = _through(first, second)
        middle = point_on(through, 0.5)
        curves = [through]
        for gate in gates:
            if gate not in (first, second):
                curves.append(_spur(gate, middle))
        if hub and math.dist(hub, middle) > 16:
            curves.append((middle, middle, hub, hub))
        return [(curve, middle) for curve in curves]

    def _draw(self, kind: str, curve: Curve) -> None:
        chunk, style = self._chunk, self._chunk.theme.route(kind)
        order = order_of(kind, chunk.theme.routes)
        length = (math.dist(curve[0], curve[3]) + sum(map(math.dist, curve, curve[1:]))) / 2
        if style.edge:
            chunk.add_curve(Ink(Layer.ROAD_EDGE, order, style.edge, style.width + 2.2, 0, 0.9), curve)
        if style.dash and chunk.fine:
            count = max(1, round(length / style.dash / 1.55))
            ink = Ink(Layer.ROAD_EDGE, order, style.ink, style.width, 0, 0.6, flat=True)
            for index in range(count):
                chunk.add_lines(ink, *(point_on(curve, (index + t) / count) for t in (0.17, 0.5, 0.83)))
        else:
            from_scale = FINE_SCALE if style.edge else 0
            chunk.add_curve(Ink(Layer.ROAD, order, style.ink, style.width, from_scale, 0.6), curve)
        if style.centre:
            chunk.add_curve(Ink(Layer.ROAD, order + 0.5, style.centre, 1.1, 0.35), curve)
        if style.ties and chunk.fine:
            count = max(1, round(length / 15))
            ink = Ink(Layer.ROAD, order, style.ink, 1.5, FINE_SCALE, flat=True)
            for index in range(count):
                t = (index + 0.5) / count
                place = point_on(curve, t)
                way = heading(place, point_on(curve, t + 0.01))
                chunk.add_lines(ink, *(stepped(place, way, 0, side * style.ties / 2) for side in (-1, 1)))

    def _add_bridge(self, a: Node, b: Node) -> None:
        chunk, start, end = self._chunk, self._knot(a), self._knot(b)
        middle, way, half = between(start, end), heading(start, end), self._span(a, b) / 2 + 2.2
        deck = ((-12, -half), (12, -half), (12, half), (-12, half))
        chunk.add_lines(
            Ink(Layer.BRIDGE, 0, chunk.theme.paper, 0, FINE_SCALE), *(stepped(middle, way, *c) for c in deck)
        )
        for side in (-1, 1):
            rail = ((-16, half + 4), (-12, half), (12, half), (16, half + 4))
            points = (stepped(middle, way, ahead, aside * side) for ahead, aside in rail)
            chunk.add_lines(Ink(Layer.BRIDGE, 1, chunk.theme.ink, 1.7, FINE_SCALE), *points)


def _through(first: tuple[Point, Point], second: tuple[Point, Point]) -> Curve:
    pull = max(math.dist(first[0], second[0]) * 0.36, 30)
    return first[0], stepped(*first, pull), stepped(*second, pull), second[0]


def _spur(gate: tuple[Point, Point], end: Point) -> Curve:
    pulled = stepped(*gate, math.dist(gate[0], end) / 3)
    return gate[0], pulled, between(pulled, end), end
