"""Road and railway lines as chains of hexes."""

import math
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

import numpy as np
import shapely
from shapely.ops import substring

from efsdesk.board import HEX_SIZE, Border, Point, Space, link
from efsdesk.board.search import cheapest
from efsdesk.editing.geo.corners import Banks
from efsdesk.editing.geo.frame import Points
from efsdesk.editing.geo.network import Network
from efsdesk.editing.geo.osm import plain_class
from efsdesk.editing.geo.reading import Feature
from efsdesk.editing.geo.rivers import Rivers
from efsdesk.editing.geo.strokes import joined, meetings, tips
from efsdesk.editing.geo.water import Water
from efsdesk.formats.progress import Progress

ROADS = ("motorway", "main-road", "minor-road")
RAILS = ("rail",)
_ROAD_TYPES = {
    **dict.fromkeys(("major-highway", "motorway", "beltway"), "motorway"),
    **dict.fromkeys(("secondary-highway", "trunk", "primary"), "main-road"),
    **{kind: kind for kind in ROADS},
}
_MAIN_ROAD_RANK = 4

# What a search pays. Ground already built on is cheap, so lines that run side by side become one.
_STEP, _SHARED_STEP, _STRAYING, _MISSED_TOWN = 100, 45, 130, 45
_BRIDGE, _FALSE_BRIDGE, _CAUSEWAY = 160, 900, 700
_CORRIDOR = 1.45 * HEX_SIZE
_THROUGH_TOWN = 0.3 * HEX_SIZE
_STRAY_OVER_RIVER = 1.5 * HEX_SIZE


class RouteTracer:
    """Finds for each line the chain of hexes that follows it best and keeps to its side of the rivers."""

    def __init__(self, banks: Banks, rivers: Rivers, water: Water, towns: Collection[Space]) -> None:
        self._banks, self._water, self._towns = banks, water, towns
        self._frame, self._grid = banks.frame, banks.frame.grid
        self._rivers: Mapping[Border, str] = rivers.hexsides
        self._river_lines = shapely.STRtree([river.line for river in rivers.rivers])
        self._town_points = shapely.STRtree([shapely.Point(banks.points[town]) for town in towns])
        open_water = (space for space in sorted(water.hexes) if not self._passable(space))
        self._open_water = shapely.STRtree([shapely.Polygon(self._grid.outline(s)) for s in open_water])
        self._homes: dict[Point, Space] = {}

    def trace(self, features: list[Feature], kinds: tuple[str, ...], tick: Progress) -> dict[str, set[Border]]:
        """The links of each kind. Where kinds share a link, the first of them has it."""
        lines = self._frame.lines(feature for feature in features if not _is_ferry(feature))
        strokes = []
        for rank, kind in enumerate(kinds):
            for stroke in joined([line.geometry for line in lines if _kind(line, kinds) == kind]):
                strokes += [(rank, leg) for part in self._ashore(stroke) if part.length for leg in self._legs(part)]
        network = Network(self._frame, self._towns, self._rivers)
        paths = []
        for number, (rank, line) in enumerate(strokes):
            tick(0.8 * number / len(strokes))
            paths.append(self._follow(line, network))
            network.add(paths[-1], rank, line.length)
        for index, end, other in meetings([line for _, line in strokes], HEX_SIZE / 5):
            if paths[index] and paths[other] and paths[index][end] not in paths[other]:
                tick(0.8 + 0.1 * index / len(strokes))
                spur = self._connect(paths[index][end], set(paths[other]), network)
                network.add(spur, max(strokes[index][0], strokes[other][0]), 0)
        tick(0.9)
        network.tidy()
        return {kind: network.links(rank) for rank, kind in enumerate(kinds)}

    def _ashore(self, line: shapely.LineString) -> list[shapely.LineString]:
        """A line without its stretches over open water, which are ferries whatever the data calls them."""
        afloat = self._open_water.geometries[self._open_water.query(line, "intersects")]
        return list(shapely.get_parts(line - shapely.union_all(afloat))) if len(afloat) else [line]

    def _legs(self, line: shapely.LineString) -> list[shapely.LineString]:
        """A line cut at each town that it goes through, so that no short cut can miss the town."""
        stops = {0.0, line.length}
        for town in self._town_points.geometries[self._town_points.query(line, "dwithin", _THROUGH_TOWN)]:
            if not len(self._river_lines.query(shapely.shortest_line(town, line), "crosses")):
                stops.add(line.project(town))
        legs = (substring(line, start, end) for start, end in pairwise(sorted(stops)))
        return [leg for leg in legs if isinstance(leg, shapely.LineString)]

    def _follow(self, line: shapely.LineString, network: Network) -> list[Space]:
        start, finish = map(self._home, tips(line))
        if start == finish:
            return [start]
        near = self._banks.hexes_near(line, _CORRIDOR)
        away = _hexes_from(line, self._frame.centres[near])
        towns_away = _hexes_from(line, self._banks.points[near])
        straying = {start: 0, finish: 0} | {
            space: -_MISSED_TOWN if space in self._towns and town < 0.5 else round(_STRAYING * centre**2)
            for space, centre, town in zip(near, away, towns_away, strict=True)
        }
        bridges = self._bridges(line)

        def steps(space: Space) -> Iterator[tuple[Space, int]]:
            for step in self._grid.neighbours(space):
                if step in straying and self._passable(step):
                    yield step, max(1, self._price(space, step, network, bridges) + straying[step])

        found = cheapest({start: 0}, steps, goal=finish.__eq__)
        if finish not in found.costs:
            # The line ends at open water.
            finish = min(found.costs, key=lambda space: self._grid.distance(space, finish))
        path = found.path(finish)
        while path and path[-1] in self._water.hexes:
            path.pop()
        while path and path[0] in self._water.hexes:
            path.pop(0)
        return path

    def _bridges(self, line: shapely.LineString) -> list[Point]:
        """Where a line crosses a river, unless it comes straight back: then the data is only rough."""
        found: list[Point] = []
        for river in self._river_lines.geometries[self._river_lines.query(line, "intersects")]:
            crossings = [(x, y) for x, y in shapely.get_coordinates(river & line).tolist()]
            kept: list[Point] = []
            for crossing in sorted(crossings, key=lambda point: line.project(shapely.Point(point))):
                if kept and math.dist(kept[-1], crossing) < _STRAY_OVER_RIVER:
                    kept.pop()
                else:
                    kept.append(crossing)
            found += kept
        return found

    def _connect(self, start: Space, others: set[Space], network: Network) -> list[Space]:
        """Close the gap between the end of a line and the line that it runs into."""

        def steps(space: Space) -> Iterator[tuple[Space, int]]:
            for step in self._grid.neighbours(space):
                if step not in self._water.hexes:
                    built = network.has(space, step)
                    yield step, 10 if built else self._price(space, step, network, [])

        found = cheapest({start: 0}, steps, 2 * _STEP + _FALSE_BRIDGE, others.__contains__)
        last = next(reversed(found.costs))
        return found.path(last) if last in others else []

    def _price(self, a: Space, b: Space, network: Network, bridges: list[Point]) -> int:
        built = network.has(a, b)
        price = _SHARED_STEP if built else _STEP
        if not built and b in self._water.hexes:
            price += _CAUSEWAY
        if link(a, b) in self._rivers:
            middle = (self._frame.centres[a] + self._frame.centres[b]) / 2
            true = any(math.dist(middle, bridge) < 1.2 * HEX_SIZE for bridge in bridges)
            price += _BRIDGE if true else _FALSE_BRIDGE
        return price

    def _passable(self, space: Space) -> bool:
        return space not in self._water.hexes or self._water.share[space] < 1

    def _home(self, point: Point) -> Space:
        """The hex for the end of a line: on land, on the same bank, and a town if one is close."""
        if point not in self._homes:
            own = self._frame.space_at(point)
            choices = [own, *self._grid.neighbours(own)]
            ways = shapely.linestrings([[point, self._banks.points[space]] for space in choices])
            over_river = set(self._river_lines.query(ways, "crosses")[0].tolist())

            def remoteness(index: int) -> float:
                space = choices[index]
                distance = float(ways[index].length) / HEX_SIZE
                if space in self._towns and distance < 0.6:
                    return distance - 1 + (0.9 if index in over_river else 0)
                if index in over_river:
                    distance += 0.8
                return distance + 2 if space in self._water.hexes else distance

            self._homes[point] = choices[min(range(len(choices)), key=remoteness)]
        return self._homes[point]


def causeways(routes: Mapping[str, set[Border]], water: Water) -> set[Space]:
    """The water hexes that routes could not go round."""
    return {space for links in routes.values() for pair in links for space in pair} & water.hexes


def _hexes_from(line: shapely.LineString, points: Points) -> list[float]:
    distances: list[float] = (np.asarray(shapely.distance(shapely.points(points), line)) / HEX_SIZE).tolist()
    return distances


def _is_ferry(feature: Feature) -> bool:
    return any("ferry" in feature.word(name) for name in ("type", "featurecla", "route", "kind", "fclass"))


def _kind(feature: Feature, kinds: tuple[str, ...]) -> str:
    if kinds == RAILS:
        return "rail"
    stated = _ROAD_TYPES.get(plain_class(feature.word("kind", "highway", "fclass", "type")))
    if stated:
        return stated
    if (rank := feature.number("scalerank")) is not None:
        return "main-road" if rank <= _MAIN_ROAD_RANK else "minor-road"
    # Someone who draws roads without classing them expects them to carry supply.
    return "minor-road" if feature.word("highway", "fclass") else "main-road"
