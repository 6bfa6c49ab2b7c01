"""Which places go on the map, and as what."""

import math
from dataclasses import dataclass

import shapely

from efsdesk.board import HEX_SIZE, Space
from efsdesk.editing.geo.cover import PerHex
from efsdesk.editing.geo.reading import Feature
from efsdesk.editing.geo.water import Water

_KINDS = ("major-city", "city", "town")
_MAJOR_CITY, _CITY, _PORT = 700_000, 100_000, 25_000
_CITY_CLASSES = ("city", "national-capital")
_PEOPLE_PER_KM2 = 3000


@dataclass(frozen=True)
class Place:
    name: str
    kind: str
    port: bool
    point: shapely.Point


def choose_places(features: list[Feature], water: Water, spacing: int) -> dict[Space, Place]:
    """The largest places that leave each other room. One whose `kind` is stated needs only a free hex."""
    frame, grid = water.frame, water.frame.grid
    inner = shapely.box(*frame.inner)
    chosen: dict[Space, Place] = {}
    near_place: set[Space] = set()
    suburbs: set[Space] = set()
    for feature in sorted(_once_each(features), key=_importance):
        point = shapely.transform(shapely.Point(feature.geometry.coords[0][:2]), frame.project)
        if not inner.contains(point):
            continue
        space, kind, people = _shore(point, water), _kind(feature), _population(feature)
        crowded = space in suburbs or (kind == "town" and space in near_place)
        if space in chosen or (crowded and feature.word("kind") not in _KINDS):
            continue
        stated = feature.word("port")
        port = people >= _PORT and water.on_coast(point, 4 * frame.units_per_km)
        port = stated in ("true", "yes", "1") if stated else port
        chosen[space] = Place(feature.name, kind, port, point)
        water.hexes.discard(space)
        # A place in the margin is not drawn, so it must not crowd out one that would be.
        if frame.on_map(space) is not None:
            built_up = math.sqrt(people / _PEOPLE_PER_KM2 / math.pi) * frame.units_per_km / HEX_SIZE
            near_place.update(grid.within(space, spacing - 1))
            suburbs.update(grid.within(space, max(min(1, spacing - 1), round(built_up))))
    return chosen


def settled_terrain(places: dict[Space, Place], urban: PerHex, water: Water) -> dict[str, set[Space]]:
    """The places' own hexes, and as city the built-up hexes next to a major city."""
    found = {kind: {space for space, place in places.items() if place.kind == kind} for kind in _KINDS}
    found["city"] |= {
        near
        for space in found["major-city"]
        for near in water.frame.grid.neighbours(space)
        if urban[near] >= 0.7 and near not in places and near not in water.hexes
    }
    return found | {"port": {space for space, place in places.items() if place.port}}


def _shore(point: shapely.Point, water: Water) -> Space:
    """The hex of a place: its own, or if that is water a land hex close by. An island keeps its own."""
    grid = water.frame.grid
    space = water.frame.space_at((point.x, point.y))
    if space not in water.hexes:
        return space
    ways = {near: shapely.LineString([(point.x, point.y), grid.centre(near)]) for near in grid.neighbours(space)}
    overland = [
        near
        for near, way in ways.items()
        if near not in water.hexes and way.length < HEX_SIZE and (way & water.shape).length < way.length / 3
    ]
    return min(overland, key=lambda near: ways[near].length, default=space)


def _once_each(features: list[Feature]) -> list[Feature]:
    """A town that is given both as a point and as an outline is where the point is."""
    pointed = {feature.name for feature in features if not feature.outlined}
    return [feature for feature in features if not (feature.outlined and feature.name in pointed)]


def _class(feature: Feature) -> str:
    return feature.word("place", "fclass")


def _population(feature: Feature) -> float:
    return max(0, feature.number("population", "pop_max", "pop", "pop_est") or 0)


def _kind(feature: Feature) -> str:
    if feature.word("kind") in _KINDS:
        return feature.word("kind")
    people = _population(feature)
    if people >= _MAJOR_CITY:
        return "major-city"
    return "city" if people >= _CITY or (not people and _class(feature) in _CITY_CLASSES) else "town"


def _importance(feature: Feature) -> tuple[int, bool, bool, float]:
    small = _class(feature) in ("village", "hamlet")
    return _KINDS.index(_kind(feature)), feature.word("kind") not in _KINDS, small, -_population(feature)
