"""A small invented country on the equator, and ways to ask a map about its rivers and routes."""

import json
import math
from collections import defaultdict

import numpy as np

from efsdesk.board import link
from efsdesk.board.search import flood
from efsdesk.editing.geo.corners import ends
from efsdesk.editing.geo.frame import Frame
from efsdesk.editing.geo.importer import import_geography
from efsdesk.editing.geo.options import Box, GeoOptions

KM = 1 / 111.0
"""In degrees. Fixtures are drawn in km east and north of the box's south-west corner."""
BOX = Box(10, 0, 10 + 160 * KM, 120 * KM)
ROADS = ("motorway", "main-road", "minor-road")
RIVERS = ("major-river", "river", "canal")


def degrees(x, y):
    return [10 + x * KM, y * KM]


def feature(kind, coordinates, properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}


def point(x, y, **properties):
    return feature("Point", degrees(x, y), properties)


def line(*points, **properties):
    return feature("LineString", [degrees(*p) for p in points], properties)


def area(left, low, right, high, **properties):
    ring = [(left, low), (right, low), (right, high), (left, high), (left, low)]
    return feature("Polygon", [[degrees(*p) for p in ring]], properties)


def meander(x, swing=5, phase=0.0):
    """From beyond the north edge to beyond the south edge."""
    return [(x + swing * math.sin(y / 6 + phase), y) for y in range(150, -31, -1)]


def write_layers(folder, **layers):
    for name, features in layers.items():
        text = json.dumps({"type": "FeatureCollection", "features": features})
        (folder / f"{name}.geojson").write_text(text, encoding="utf-8")
    return folder


def imported(folder, options=None, **layers):
    return import_geography(GeoOptions(box=BOX, folder=write_layers(folder, **layers), **options or {}))


def hex_of(frame, longitude, latitude):
    (point,) = frame.project(np.array([[longitude, latitude]])).tolist()
    return frame.on_map(frame.space_at(point))


def hex_at(x, y):
    return hex_of(Frame(BOX, 8), *degrees(x, y))


def place(board, text):
    (space,) = [name.space for name in board.names if name.text == text and name.kind == "place"]
    return space


def places(board):
    return {name.text for name in board.names if name.kind == "place"}


def bank(board, space, kinds=RIVERS):
    """The land that can be reached without crossing these hexsides."""

    def onward(here):
        dry = (n for n in board.grid.neighbours(here) if "sea" not in board.terrain_at(n))
        return [n for n in dry if board.border_at(here, n).isdisjoint(kinds)]

    return set(flood([space], onward).costs)


def graph(pairs):
    joined = defaultdict(set)
    for a, b in pairs:
        joined[a].add(b)
        joined[b].add(a)
    return joined


def pieces(joined):
    found = []
    for start in list(joined):
        if not any(start in piece for piece in found):
            found.append(set(flood([start], joined.__getitem__).costs))
    return found


def waterways(board, kinds=RIVERS):
    """Each river hexside, with those that share a corner with it."""
    at = defaultdict(set)
    for kind in kinds:
        for side in board.borders.get(kind, ()):
            for corner in ends(board.grid, side):
                at[corner].add(link(*side))
    touching = defaultdict(set)
    for sides in at.values():
        for side in sides:
            touching[side] |= sides - {side}
    return touching


def network(board, kinds):
    return graph(pair for kind in kinds for pair in board.routes.get(kind, ()))


def bridges(board, kinds=RIVERS):
    return {side for kind in kinds for side in board.borders.get(kind, ()) if board.routes_at(*side)}


def triangles(joined):
    return {frozenset((a, b, c)) for a in joined for b in joined[a] for c in joined[a] & joined[b]}
