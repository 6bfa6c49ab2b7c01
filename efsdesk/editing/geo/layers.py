"""The layers of a map, and which files in a folder hold them."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from efsdesk.editing.geo.options import GeoError, GeoOptions
from efsdesk.formats.archives import Zip
from efsdesk.formats.errors import FileError

Shape = Literal["points", "lines", "polygons"]


class Layer(NamedTuple):
    shape: Shape
    # File names that are recognised besides the layer's own.
    names: tuple[str, ...] = ()


LAYERS: Mapping[str, Layer] = {
    "land": Layer("polygons", ("minor_islands",)),
    "ocean": Layer("polygons", ("sea",)),
    "lakes": Layer("polygons"),
    "rivers": Layer("lines", ("rivers_lake_centerlines", "waterways")),
    "roads": Layer("lines"),
    "railways": Layer("lines", ("railroads", "rail")),
    "places": Layer("points", ("populated_places", "towns")),
    "urban": Layer("polygons", ("urban_areas",)),
    "woods": Layer("polygons", ("forest", "forests")),
    "woodland": Layer("polygons"),
    "marsh": Layer("polygons", ("wetland", "wetlands")),
    "swamp": Layer("polygons"),
    "elevation": Layer("polygons"),
    "regions": Layer("polygons", ("geography_regions_polys",)),
    "hills": Layer("polygons"),
    "mountains": Layer("polygons"),
    "countries": Layer("polygons", ("admin_0_countries", "admin_0_sovereignty")),
    "borders": Layer("lines", ("admin_0_boundary_lines_land",)),
}

_BY_NAME = {name: layer for layer, about in LAYERS.items() for name in (layer, *about.names)}
# In order of preference, where one layer was saved in several forms.
_ENDINGS = (".geojson", ".json", ".zip", ".shp")
_FILE_NAME = re.compile(
    r"(?:ne_(?P<scale>\d+)m_)?(?P<name>.+?)(?P<edition>_simple|_scale_rank|_ne)?"
    r"(?P<supplement>_europe|_north_america|_australia)?"
)
# Geofabrik's extracts of OpenStreetMap. "_a" marks areas, and a layer too large for one file goes on in "_2".
_GEOFABRIK_NAME = re.compile(r"gis[._]osm_(?P<name>[a-z]+(?:_a)?)_(?:free|v?\d+)_\d+")
_GEOFABRIK_LAYERS = {
    "roads": ("roads",),
    "railways": ("railways",),
    "waterways": ("rivers",),
    "places": ("places",),
    "places_a": ("places",),
    "water_a": ("lakes", "marsh"),
    "landuse_a": ("woods", "urban"),
}
_CREDITS = {
    "Made with Natural Earth.": ("scalerank", "featurecla"),
    "Place data from GeoNames (geonames.org), CC BY 4.0; filtered and rounded.": ("geonameid",),
    "© OpenStreetMap contributors, ODbL.": ("osm_id", "@id"),
}


def find_layers(folder: Path) -> dict[str, tuple[Path, ...]]:
    """The layers that a folder provides, each with its files. Of several scales the finest is taken."""
    try:
        paths = [*folder.iterdir(), *folder.glob("ne_*/*.shp"), *folder.glob("*/gis[._]osm_*.shp")]
    except FileNotFoundError:
        raise FileError.about(folder, "there is no such folder") from None
    except NotADirectoryError:
        raise FileError.about(folder, "this is a file; name the folder that holds the layers") from None
    except OSError as error:
        raise FileError.unreadable(folder, error) from None
    rivals: defaultdict[tuple[str, str], list[tuple[int, bool, int, Path]]] = defaultdict(list)
    for path in paths:
        if path.suffix.lower() not in _ENDINGS:
            continue
        parts = _FILE_NAME.fullmatch(_plain_stem(path))
        if _is_geofabrik(path):
            for layer in layers_in(path):
                rivals[layer, str(path.with_suffix(""))].append((0, False, _ENDINGS.index(path.suffix.lower()), path))
        elif path.name.lower().endswith(".shp.zip") and (inside := _geofabrik_layers(path)):
            # Once it is unzipped, its files are found in their own right.
            if not any(other.parent in (folder, path.with_suffix("")) and _is_geofabrik(other) for other in paths):
                for layer in inside:
                    rivals[layer, str(path)].append((0, False, 0, path))
        elif parts and parts["name"] in _BY_NAME:
            supplement = parts["supplement"] or ("islands" if parts["name"] == "minor_islands" else "")
            rivals[_BY_NAME[parts["name"]], supplement].append(
                (int(parts["scale"] or 0), bool(parts["edition"]), _ENDINGS.index(path.suffix.lower()), path)
            )
    found = {layer: tuple(min(rivals[key])[-1] for key in sorted(rivals) if key[0] == layer) for layer in LAYERS}
    return {layer: files for layer, files in found.items() if files}


def layers_in(path: Path) -> tuple[str, ...]:
    """The layers that a file holds, going by its name."""
    if extract := _GEOFABRIK_NAME.fullmatch(_plain_stem(path)):
        return _GEOFABRIK_LAYERS.get(extract["name"], ())
    parts = _FILE_NAME.fullmatch(_plain_stem(path))
    return (_BY_NAME[parts["name"]],) if parts and parts["name"] in _BY_NAME else ()


def _plain_stem(path: Path) -> str:
    return re.sub(r"[- ]", "_", path.stem.lower())


def _is_geofabrik(path: Path) -> bool:
    return bool(_GEOFABRIK_NAME.fullmatch(_plain_stem(path)))


def _geofabrik_layers(path: Path) -> set[str]:
    with closing(Zip(path, path)) as archive:
        names = list(map(Path, archive.members))
    return {layer for name in names if _is_geofabrik(name) for layer in layers_in(name)}


def layer_named(name: str) -> str:
    """The layer that a user means by a name such as "Railroads"."""
    layer = _BY_NAME.get(name.strip().lower())
    if layer is None:
        close = difflib.get_close_matches(name.lower(), _BY_NAME, 1)
        hint = f'Did you mean "{_BY_NAME[close[0]]}"?' if close else f"The layers are {', '.join(LAYERS)}."
        raise GeoError(f'There is no layer "{name}". {hint}')
    return layer


def chosen_layers(options: GeoOptions) -> dict[str, Sequence[Path]]:
    """The files that an import will read: the folder's, and over them the user's own."""
    chosen: dict[str, Sequence[Path]] = dict(find_layers(options.folder)) if options.folder else {}
    chosen |= {layer_named(name): files for name, files in options.layers.items()}
    chosen = {layer: chosen[layer] for layer in LAYERS if chosen.get(layer)}
    if not chosen:
        cause = "no file here is a known layer" if options.folder else "no layer is given"
        advice = "name files after layers, such as rivers.geojson, or assign them to layers"
        raise FileError.about(options.folder or "", f"{cause}; {advice}")
    return chosen


def credits_for(property_names: Iterable[str]) -> list[str]:
    """The credit lines of the sources that are known by their properties."""
    names = set(property_names)
    return [line for line, marks in _CREDITS.items() if names.intersection(marks)]
