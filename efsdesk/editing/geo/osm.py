"""Which of OpenStreetMap's classes belong in a layer, whether they come as tags or as Geofabrik's `fclass`."""

import math
import re
from collections.abc import Mapping

from efsdesk.editing.geo.reading import Feature

_KEYS = ("fclass", "highway", "railway", "waterway", "place", "landuse", "natural", "building", "leisure", "boundary")
# Other sources use some of these keys too, for values such as "P" or "US 101".
_CLASS = re.compile(r"[a-z][a-z_]+\d?")
_ROADS = ("motorway", "trunk", "primary", "secondary")
_WOODS, _WETLAND = ("forest", "wood"), ("wetland", "marsh", "swamp")


def _always(*classes: str) -> dict[str, float]:
    return dict.fromkeys(classes, math.inf)


# Each class with the largest hex, in km, at which it is drawn. On larger ones it would be in nearly every hex.
_CLASSES: Mapping[str, Mapping[str, float]] = {
    "roads": _always(*_ROADS) | {"tertiary": 4, "unclassified": 1},
    "railways": _always("rail", "narrow_gauge"),
    "rivers": _always("river", "canal") | {"stream": 1},
    "places": _always("national_capital", "city", "town") | {"village": 4, "hamlet": 1},
    "lakes": _always("water", "reservoir"),
    "urban": _always("residential", "commercial", "industrial", "retail"),
    "woods": _always(*_WOODS),
    "woodland": _always(*_WOODS, "scrub", "orchard"),
    "marsh": _always(*_WETLAND),
    "swamp": _always(*_WETLAND),
}


def belongs(feature: Feature, layer: str, km_per_hex: float) -> bool:
    """A feature without such a class does, and so does one that is given a `kind`."""
    classes = [plain_class(text) for key in _KEYS if _CLASS.fullmatch(text := feature.text(key))]
    if layer not in _CLASSES or not classes or feature.text("kind"):
        return True
    if layer == "railways" and feature.word("service") in ("yard", "siding", "spur", "crossover"):
        return False
    # A river's surface is left to its line, which makes hexsides that can be bridged.
    if layer == "lakes" and feature.word("water") in ("river", "canal", "stream", "ditch"):
        return False
    return any(km_per_hex <= _CLASSES[layer].get(name, 0) for name in classes)


def plain_class(text: str) -> str:
    """A slip road counts as the road that it serves, and any sort of wetland as wetland."""
    return "wetland" if text.startswith("wetland") else re.sub("[-_]link$", "", text)
