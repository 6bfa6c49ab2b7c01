"""Features from GeoJSON files and shapefiles, in longitude and latitude."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import shapely
from shapely.errors import GeometryTypeError, ShapelyError
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from efsdesk.editing.geo.layers import LAYERS, Shape, layers_in
from efsdesk.editing.geo.options import Box
from efsdesk.editing.geo.shapefiles import ENDINGS, shapefile_records
from efsdesk.formats.archives import Zip
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.parsing import parse_json
from efsdesk.formats.reading import start_of

_SHAPES: dict[str, Shape] = {"Point": "points", "LineString": "lines", "Polygon": "polygons"}
_MAX_UNZIPPED_BYTES = 2**30
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, \u00a0\u202f']\d{3})+")


@dataclass(frozen=True)
class Feature:
    """One point, line or polygon. Property names are in lower case. If `outlined`, it was drawn in another shape."""

    geometry: BaseGeometry
    properties: Mapping[str, Any]
    outlined: bool = False

    @property
    def shape(self) -> Shape:
        return _SHAPES[self.geometry.geom_type]

    def text(self, *names: str) -> str:
        """The first of these properties that holds anything."""
        values = (self.properties.get(name) for name in names)
        texts = (" ".join(_UNPRINTABLE.sub(" ", str(value)).split()) for value in values if value is not None)
        return next((text for text in texts if text), "")

    def word(self, *names: str) -> str:
        """`text` as a keyword: "Major River" and "major_river" are "major-river"."""
        return re.sub("[ _]", "-", self.text(*names).lower())

    def number(self, *names: str) -> float | None:
        text = self.text(*names)
        try:
            number = float(re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text)
        except ValueError:
            return None
        return number if math.isfinite(number) else None

    @property
    def name(self) -> str:
        return self.text("name:en", "name_en", "name", "nameascii", "title", "label")


class Read(NamedTuple):
    """`strays` are the parts whose shape is of no use to the layer, and `credit` what the file asks for."""

    features: list[Feature]
    strays: list[Feature]
    credit: str


def read_features(path: Path, layer: str, reach: Box | None = None) -> Read:
    """A file's features in the layer's shape, with each part on its own. Those beyond `reach` may be left out."""
    if not path.exists():
        raise FileError.about(path, "there is no such file")
    try:
        records, credit = _records(path, layer, reach)
    except OSError as error:
        raise FileError.unreadable(path, error) from None
    wanted, features, strays = LAYERS[layer].shape, [], []
    for number, record in enumerate(records, 1):
        for part in _parts(path, number, record):
            if (geometry := _as_shape(part.geometry, layer)) is None:
                strays.append(part)
            else:
                features.append(Feature(geometry, part.properties, outlined=geometry is not part.geometry))
    if strays and not features:
        raise FileError.about(path, f"this layer needs {wanted}, but the file holds {strays[0].shape}")
    _check_degrees(path, features)
    return Read(features, strays, credit)


def _records(path: Path, layer: str, reach: Box | None) -> tuple[list[Any], str]:
    if path.suffix.lower() == ".zip" or start_of(path).startswith(b"PK"):
        return _from_zip(path, layer, reach)
    if path.suffix.lower() != ".shp":
        return _from_geojson(path, path.read_bytes())
    # The parts of a shapefile often differ in letter case. One that is spelt as the .shp is comes last, and counts.
    beside = sorted(filter(_part_of(path), path.parent.iterdir()), key=lambda other: other.stem == path.stem)
    return shapefile_records(path, {other.suffix.lower(): other.read_bytes() for other in beside}, reach), ""


def _part_of(shp: Path) -> Callable[[Path], bool]:
    stem = shp.stem.lower()
    return lambda other: other.parent == shp.parent and other.stem.lower() == stem and other.suffix.lower() in ENDINGS


def _as_shape(geometry: BaseGeometry, layer: str) -> BaseGeometry | None:
    """A town may be drawn as its outline, a ring road as an area, and a wood as a line that closes."""
    wanted, held = LAYERS[layer].shape, _SHAPES[geometry.geom_type]
    if held == wanted:
        return geometry
    if isinstance(geometry, shapely.Polygon) and wanted == "points":
        return geometry.representative_point()
    if isinstance(geometry, shapely.Polygon) and layer in ("roads", "railways"):
        return shapely.LineString(geometry.exterior)
    closed = isinstance(geometry, shapely.LineString) and geometry.is_closed and len(geometry.coords) > 3
    return shapely.Polygon(geometry.coords) if closed and wanted == "polygons" else None


def _check_degrees(path: Path, features: list[Feature]) -> None:
    points = shapely.get_coordinates([feature.geometry for feature in features])
    stray = points[~(abs(points) <= (180.5, 90.5)).all(axis=1)]
    if len(stray):
        point = f"{stray[0][0]:.10g}, {stray[0][1]:.10g}"
        advice = "if the layer is projected, save it again in WGS 84 (EPSG:4326)"
        raise FileError.about(path, f"{point} is not a longitude and latitude; {advice}")


def _parts(path: Path, number: int, record: Any) -> Iterator[Feature]:
    try:
        geometry = record.get("geometry") if record.get("type") == "Feature" else record
        if not geometry:
            return
        properties = {name.lower(): value for name, value in (record.get("properties") or {}).items()}
        waiting = [shape(_flattened(geometry))]
    except (ShapelyError, ValueError, TypeError, LookupError, AttributeError, RuntimeWarning, RecursionError) as error:
        unknown = isinstance(error, GeometryTypeError)
        cause = str(error) if unknown else "it needs a geometry with a type and numbers for coordinates"
        raise FileError.about(path, f"feature {number} is not a valid GeoJSON feature ({cause})") from None
    while waiting:
        part = waiting.pop()
        if hasattr(part, "geoms"):
            waiting.extend(reversed(part.geoms))
        elif not part.is_empty and part.geom_type in _SHAPES:
            yield Feature(part, properties)


def _flattened(geometry: Mapping[str, Any]) -> dict[str, Any]:
    """Without altitudes, which shapely takes only if every point has one."""

    def flat(nested: Any) -> Any:
        if nested and isinstance(nested[0], list | tuple):
            return [flat(inner) for inner in nested]
        return nested[:2]

    if "geometries" in geometry:
        return {**geometry, "geometries": [_flattened(part) for part in geometry["geometries"] if part]}
    return {**geometry, "coordinates": flat(geometry.get("coordinates"))}


def _from_geojson(path: Path, data: bytes) -> tuple[list[Any], str]:
    document = parse_json(data, path)
    if isinstance(document, list):
        return document, ""
    if not isinstance(document, dict) or not ("type" in document or "features" in document):
        raise FileError.about(path, "this is JSON but not GeoJSON: it has no features")
    if document.get("type") == "Topology":
        raise FileError.about(path, "this is TopoJSON; convert it to GeoJSON")
    records = document.get("features", [document])
    if not isinstance(records, list):
        raise FileError.about(path, '"features" is not a list')
    credit = document.get("attribution") or document.get("copyright")
    return records, credit if isinstance(credit, str) else ""


def _from_zip(path: Path, layer: str, reach: Box | None) -> tuple[list[Any], str]:
    """Of several layers in one zip, those whose names say that they are this one."""
    records: list[Any] = []
    credit = ""
    with closing(Zip(path, path)) as archive:
        members = {Path(name): name for name in archive.members}
        held = [name for name in members if name.suffix.lower() in (".shp", ".geojson") and name.name[0] != "."]
        for chosen in _chosen(path, held, layer):
            parts = list(filter(_part_of(chosen), members)) if chosen.suffix.lower() == ".shp" else [chosen]
            if sum(archive.members[members[part]].file_size for part in parts) > _MAX_UNZIPPED_BYTES:
                raise FileError.about(path, f"{chosen.name} unzips to more than 1 GB; clip the layer to the map first")
            files = {part.suffix.lower(): archive.read(members[part], _MAX_UNZIPPED_BYTES) for part in parts}
            if ".shp" in files:
                records += shapefile_records(path, files, reach)
            else:
                found, credit = _from_geojson(path, files[".geojson"])
                records += found
    return records, credit


def _chosen(path: Path, held: list[Path], layer: str) -> list[Path]:
    if not held:
        raise FileError.about(path, "the zip holds no shapefile (.shp) and no GeoJSON file")
    if chosen := held if len(held) == 1 else [name for name in held if layer in layers_in(name)]:
        return chosen
    names = ", ".join(name.name for name in held)
    raise FileError.about(path, f"the zip holds several layers ({names}); unzip it and choose one")
