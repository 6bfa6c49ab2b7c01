"""Woods, marsh and relief, by how much of each hex a layer covers."""

import math
from collections.abc import Iterable, Mapping

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from efsdesk.board import HEX_SIZE, Space
from efsdesk.editing.geo.frame import Frame
from efsdesk.editing.geo.options import Box
from efsdesk.editing.geo.reading import Feature
from efsdesk.formats.progress import Progress

PerHex = NDArray[np.float64]

# Nineteen points spread evenly over a hex.
_STEP = HEX_SIZE / math.sqrt(3) / 2.5
_SPOTS = np.array(
    [(_STEP * (q + r / 2), _STEP * r * math.sqrt(3) / 2) for q in range(-2, 3) for r in range(-2, 3) if abs(q + r) <= 2]
)
_HEIGHT_NAMES = ("min_m", "elev_min", "elevation", "elev", "height")
_SURROUNDINGS_KM = 32


class Survey:
    """Sample points in every hex, kept in degrees so that no polygon has to be projected."""

    def __init__(self, frame: Frame, tick: Progress) -> None:
        self.frame = frame
        spots = []
        for number, spot in enumerate(_SPOTS):
            tick(number / len(_SPOTS))
            spots.append(frame.degrees(frame.centres + spot))
        degrees = np.concatenate(spots)
        self._order = np.argsort(degrees[:, 0])
        self._x, self._y = degrees[self._order].T.copy()

    def mean(self, values: Iterable[tuple[BaseGeometry, float]], known: Box | None = None) -> PerHex:
        """Each hex's mean of the polygons' values. A point beyond `known` reads as the nearest within it."""
        x, y = self._x, self._y
        if known:
            x = x.clip(known.west + 1e-3, known.east - 1e-3)
            y = y.clip(known.south + 1e-3, known.north - 1e-3)
        found = np.zeros(len(x))
        for polygon, value in values:
            west, south, east, north = polygon.bounds
            first, last = np.searchsorted(x, (west, east))
            near = first + np.flatnonzero((y[first:last] >= south) & (y[first:last] <= north))
            shapely.prepare(polygon)
            inside = near[shapely.intersects_xy(polygon, x[near], y[near])]
            found[self._order[inside]] = np.maximum(found[self._order[inside]], value)
        means: PerHex = found.reshape(len(_SPOTS), -1).mean(axis=0)
        return means

    def share(self, features: Iterable[Feature]) -> PerHex:
        return self.mean((feature.geometry, 1) for feature in features)


def natural_terrain(survey: Survey, layers: Mapping[str, list[Feature]], woods_cover: float) -> dict[str, set[Space]]:
    """A hex is at most one of woods, marsh and swamp, and at most one of hill, mountain and alpine."""
    swamp = survey.share(layers["swamp"]) >= 0.45
    marsh = (survey.share(layers["marsh"] + layers["swamp"]) >= 0.35) & ~swamp
    trees = survey.share(layers["woods"]) + survey.share(layers["woodland"]) / 2
    hill, mountain, alpine = _relief(survey, layers["elevation"])
    ranges = list(layers["mountains"])
    if not layers["elevation"]:
        ranges += [region for region in layers["regions"] if region.word("featurecla") == "range/mtn"]
    mountain |= survey.share(ranges) >= 0.5
    hill |= survey.share(layers["hills"]) >= 0.5
    found = {
        "woods": (trees >= woods_cover) & ~marsh & ~swamp & ~alpine,
        "hill": hill & ~mountain & ~marsh & ~swamp,
        "marsh": marsh & ~mountain,
        "swamp": swamp & ~mountain,
        "mountain": mountain & ~alpine,
        "alpine": alpine,
    }
    return {kind: set(np.flatnonzero(chosen).tolist()) for kind, chosen in found.items()}


def height_of(band: Feature) -> float | None:
    """The middle of a height band in metres, or its floor if it has no top."""
    low, high = band.number(*_HEIGHT_NAMES), band.number("max_m", "elev_max")
    return low if low is None or high is None else (low + min(high, 2 * low + 50)) / 2


def _relief(survey: Survey, bands: list[Feature]) -> tuple[NDArray[np.bool_], ...]:
    """Hills and mountains stand above their surroundings: a high plain is still a plain."""
    grid = survey.frame.grid
    height = survey.mean((band.geometry, height_of(band) or 0) for band in bands)
    # Data often has no band for the lowest ground, which must not make the next band a cliff.
    floor = min((band.number(*_HEIGHT_NAMES) or 0 for band in bands), default=0)
    height = np.maximum(height, floor)
    radius = min(8, max(1, round(_SURROUNDINGS_KM * survey.frame.units_per_km / HEX_SIZE)))
    padded = np.pad(height.reshape(grid.rows, grid.columns), radius, mode="edge")
    around = np.lib.stride_tricks.sliding_window_view(padded, (2 * radius + 1, 2 * radius + 1))
    above_valleys = height - around.min(axis=(2, 3)).ravel()
    above_plain = height - around.mean(axis=(2, 3)).ravel()
    hill = (above_valleys >= 190) | ((above_plain >= 38) & (height >= 220))
    mountain = (height >= 700) & (above_valleys >= 400) | (height >= 1100) & (above_valleys >= 250)
    return hill, mountain, mountain & (height >= 1800)
