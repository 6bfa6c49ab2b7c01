"""Seas and lakes: the hexes that they fill, and the hexsides where they part two shores."""

from collections.abc import Iterable, Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from efsdesk.board import HEX_SIZE, Border, Space, link
from efsdesk.editing.geo.cover import Survey
from efsdesk.editing.geo.options import Box
from efsdesk.editing.geo.reading import Feature
from efsdesk.formats.progress import Progress

_LEAST_LAND = 0.4


class Water:
    """`hexes` starts as those that are mostly water; a town or a causeway may then claim one as land."""

    def __init__(self, survey: Survey, layers: Mapping[str, list[Feature]]) -> None:
        self.frame = frame = survey.frame
        coast = [feature.geometry for feature in layers["ocean"] + layers["land"]]
        # Layers clipped to the box say nothing about the corners of the map that stick out of it.
        known = Box(*shapely.total_bounds([shapely.box(*frame.box), *coast]).tolist())
        window = shapely.box(*known) & shapely.box(*frame.reach)
        ocean = _merged(layers["ocean"], window)
        if layers["land"] and not layers["ocean"]:
            ocean = window - _merged(layers["land"], window)
        lakes = _merged(layers["lakes"], shapely.box(*frame.reach))
        self.ocean_share = survey.mean(((part, 1) for part in _polygons(ocean)), known)
        self.share = np.minimum(1, self.ocean_share + survey.mean((part, 1) for part in _polygons(lakes)))
        self.hexes: set[Space] = set(np.flatnonzero(self.share > 1 - _LEAST_LAND).tolist())
        self._ocean = shapely.make_valid(frame.projected(ocean))
        self.shape = self._ocean | shapely.make_valid(frame.projected(lakes))
        shapely.prepare(self.shape)

    def on_coast(self, point: shapely.Point, within: float) -> bool:
        return bool(self._ocean.dwithin(point, within))

    def hexsides(self, towns: Mapping[Space, shapely.Point], tick: Progress) -> dict[Border, str]:
        """Land hexes that touch on the grid, but with no dry way from the one to the other."""
        grid = self.frame.grid
        damp = [space for space in np.flatnonzero(self.share > 0).tolist() if space not in self.hexes]
        pairs = sorted({link(a, b) for a in damp for b in grid.neighbours(a) if b not in self.hexes})
        parts = shapely.STRtree(_polygons(self.shape))
        dry: dict[Space, BaseGeometry] = {}
        for space in {space for pair in pairs for space in pair}:
            # Grown a little, so that the land of two neighbours overlaps.
            outline = shapely.Polygon(grid.outline(space)).buffer(1, join_style="mitre")
            wet = shapely.intersection(parts.geometries[parts.query(outline)], outline)
            pieces = _polygons(outline - shapely.union_all(wet)) or [outline]
            town = towns.get(space)
            dry[space] = min(pieces, key=lambda piece: piece.distance(town) if town else -piece.area)
        tick(0.9)
        found = {}
        for a, b in pairs:
            if not dry[a].intersects(dry[b]):
                gap = shapely.shortest_line(dry[a], dry[b])
                found[a, b] = "sea" if self._ocean.dwithin(gap, HEX_SIZE / 20) else "lake"
        return found


def is_reservoir(lake: Feature) -> bool:
    return "reservoir" in (lake.word("featurecla", "water", "fclass") + lake.name.lower())


def _merged(features: Iterable[Feature], window: BaseGeometry) -> BaseGeometry:
    return shapely.union_all([shapely.make_valid(feature.geometry) & window for feature in features])


def _polygons(geometry: BaseGeometry) -> list[BaseGeometry]:
    return [part for part in shapely.get_parts(shapely.get_parts(geometry)) if part.area]
