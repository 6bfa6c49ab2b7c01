"""Where the hexes lie on the earth."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import Proj
from shapely.geometry.base import BaseGeometry

from efsdesk.board import HEX_SIZE, HexGrid, Point, Space
from efsdesk.editing.geo.options import Box, GeoError
from efsdesk.editing.geo.reading import Feature
from efsdesk.formats.importers.imported import MAX_HEXES, MAX_LENGTH

Points = NDArray[np.float64]
_Geometry = TypeVar("_Geometry", bound=BaseGeometry)

_WIDEST_KM = 6000
_PITCH = HEX_SIZE * math.sqrt(3) / 2
# Even, so that a hex stands as high in the working grid as on the map.
_MARGIN = 4


class Frame:
    """The smallest map that holds a box, north up at its middle.

    The projection is azimuthal equidistant: 1000 km from the middle, a hex is true to 0.4%.
    Work is done on `grid`, which has a margin round `map_grid` so that rivers and roads run off
    the map as they do on the ground. Points are in the map units of `grid`.
    """

    def __init__(self, box: Box, km_per_hex: float) -> None:
        self.box = box
        self.units_per_km = HEX_SIZE / km_per_hex
        longitude, latitude = (box.west + box.east) / 2, (box.south + box.north) / 2
        self._projection = Proj(proj="aeqd", ellps="WGS84", units="km", lon_0=longitude, lat_0=latitude)
        x, y = self._projection(*_rim(*box).T)
        self.map_grid = _grid_for(float(np.ptp(x)), float(np.ptp(y)), km_per_hex)
        self.grid = HexGrid(self.map_grid.columns + 2 * _MARGIN, self.map_grid.rows + 2 * _MARGIN)
        self._scale = np.array([self.units_per_km, -self.units_per_km])
        self._origin = np.array(self.grid.size) / 2 - self._scale * (0, (y.min() + y.max()) / 2)

    def project(self, degrees: Points) -> Points:
        points: Points = np.column_stack(self._projection(*degrees.T)) * self._scale + self._origin
        return points

    def degrees(self, points: Points) -> Points:
        x, y = ((points - self._origin) / self._scale).T
        return np.column_stack(self._projection(x, y, inverse=True))

    def projected(self, geometry: _Geometry) -> _Geometry:
        # A long straight side in degrees is a curve on the map.
        return shapely.transform(shapely.segmentize(geometry, 0.2), self.project)

    def on_map(self, space: Space) -> Space | None:
        """A hex of the working grid as the finished map numbers it, or None in the margin."""
        column, row = self.grid.column_row(space)
        return self.map_grid.at(column - _MARGIN, row - _MARGIN)

    def space_at(self, point: Point) -> Space:
        """The hex of a point that is known to be within `inner`."""
        space = self.grid.space_at(*point)
        assert space is not None
        return space

    @cached_property
    def centres(self) -> Points:
        return np.array([self.grid.centre(space) for space in range(self.grid.count)])

    @cached_property
    def inner(self) -> tuple[float, float, float, float]:
        """The part of the working grid in which every hex has six neighbours."""
        (width, height), inset = self.grid.size, 1.7 * HEX_SIZE
        return inset, inset, width - inset, height - inset

    @cached_property
    def reach(self) -> Box:
        """A box that holds the whole working grid."""
        rim = self.degrees(_rim(0, 0, *self.grid.size))
        middle = (self.box.west + self.box.east) / 2
        rim[:, 0] = (rim[:, 0] - middle + 180) % 360 - 180 + middle
        return Box(*rim.min(axis=0).tolist(), *rim.max(axis=0).tolist())

    def near(self, features: list[Feature]) -> list[Feature]:
        """The features that may touch the working grid, still in degrees."""
        tree = shapely.STRtree([feature.geometry for feature in features])
        return [features[index] for index in sorted(tree.query(shapely.box(*self.reach)))]

    def lines(self, features: Iterable[Feature]) -> list[Feature]:
        """Line features in map units, cut off in the margin."""
        found = []
        for feature in features:
            line = self.projected(shapely.clip_by_rect(feature.geometry, *self.reach))
            parts = shapely.get_parts(shapely.clip_by_rect(line, *self.inner))
            found += [replace(feature, geometry=part) for part in parts if part.length]
        return found


def _grid_for(wide_km: float, high_km: float, km_per_hex: float) -> HexGrid:
    size = f"The box is {wide_km:,.0f} by {high_km:,.0f} km"
    if not max(wide_km, high_km) <= _WIDEST_KM:
        raise GeoError(f"{size}. A flat map cannot keep its scale over more than {_WIDEST_KM:,} km.")
    columns, rows = wide_km / km_per_hex * HEX_SIZE / _PITCH, high_km / km_per_hex
    if max(columns, rows) > MAX_LENGTH or columns * rows > MAX_HEXES:
        raise GeoError(
            f"{size}, too large at {km_per_hex:g} km a hex. A map has at most {MAX_HEXES:,} hexes, "
            f"and {MAX_LENGTH} a side: take a smaller box or larger hexes."
        )
    if min(columns, rows) <= 1:
        raise GeoError(f"{size}, less than two hexes of {km_per_hex:g} km. Take a larger box or smaller hexes.")
    return HexGrid(math.ceil(columns), math.ceil(rows))


def _rim(left: float, low: float, right: float, high: float) -> Points:
    outline = shapely.box(left, low, right, high)
    return shapely.get_coordinates(shapely.segmentize(outline, outline.length / 200))
