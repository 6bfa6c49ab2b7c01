"""Features from GeoJSON files and shapefiles, in longitude and latitude."""

import io
import json
import math
import re
import struct
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapefile  # type: ignore[import-untyped, unused-ignore]
import shapely
from shapely.errors import GeometryTypeError, ShapelyError
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from efsdesk.editing.geo.layers import Shape
from efsdesk.editing.geo.options import GeoError

_SHAPES: dict[str, Shape] = {"Point": "points", "LineString": "lines", "Polygon": "polygons"}
_LARGEST_UNZIPPED = 1_000_000_000
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, \u00a0\u202f']\d{3})+")


@dataclass(frozen=True)
class Feature:
    """One point, line or polygon. Property names are in lower case."""

    geometry: BaseGeometry
    properties: Mapping[str, Any]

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


def read_features(path: Path, wanted: Shape) -> tuple[list[Feature], str]:
    """A file's features of one shape, with each part on its own, and the credit that the file asks for."""
    try:
        data = path.read_bytes()
        if path.suffix.lower() == ".zip" or data.startswith(b"PK"):
            records, credit = _from_zip(path, data)
        elif path.suffix.lower() == ".shp":
            beside = (other for other in path.parent.iterdir() if other.stem == path.stem)
            files = {other.suffix.lower(): other.read_bytes() for other in beside if other.is_file()}
            records, credit = _from_shapefile(path, files), ""
        else:
            records, credit = _from_geojson(path, data)
    except FileNotFoundError:
        raise GeoError(f"{path}: there is no such file.") from None
    except OSError as error:
        raise GeoError(f"{path}: {error.strerror}.") from None
    found = [part for number, record in enumerate(records, 1) for part in _parts(path, number, record)]
    features = [feature for feature in found if _SHAPES[feature.geometry.geom_type] == wanted]
    if found and not features:
        held = _SHAPES[found[0].geometry.geom_type]
        raise GeoError(f"{path}: this layer needs {wanted}, but the file holds {held}.")
    _check_degrees(path, features)
    return features, credit


def _check_degrees(path: Path, features: list[Feature]) -> None:
    points = shapely.get_coordinates([feature.geometry for feature in features])
    stray = points[~(abs(points) <= (180.5, 90.5)).all(axis=1)]
    if len(stray):
        raise GeoError(
            f"{path}: {stray[0][0]:.10g}, {stray[0][1]:.10g} is not a longitude and latitude. "
            "If the layer is projected, save it again in WGS 84 (EPSG:4326)."
        )


def _parts(path: Path, number: int, record: Any) -> Iterator[Feature]:
    try:
        geometry = record.get("geometry") if record.get("type") == "Feature" else record
        if not geometry:
            return
        properties = {name.lower(): value for name, value in (record.get("properties") or {}).items()}
        waiting = [shape(geometry)]
    except (ShapelyError, ValueError, TypeError, LookupError, AttributeError, RuntimeWarning) as error:
        unknown = isinstance(error, GeometryTypeError)
        cause = str(error) if unknown else "it needs a geometry with a type and numbers for coordinates"
        raise GeoError(f"{path}: feature {number} is not a valid GeoJSON feature ({cause}).") from None
    while waiting:
        part = waiting.pop()
        if hasattr(part, "geoms"):
            waiting.extend(reversed(part.geoms))
        elif not part.is_empty and part.geom_type in _SHAPES:
            yield Feature(part, properties)


def _from_geojson(path: Path, data: bytes) -> tuple[list[Any], str]:
    try:
        # Given bytes, `json` sees a byte-order mark and UTF-16 for itself.
        document = json.loads(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GeoError(f"{path}, line {line}: the text is not UTF-8. Save it again as UTF-8.") from None
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower() if error.doc.strip() else "the file is empty"
        raise GeoError(f"{path}, line {error.lineno}, column {error.colno}: not GeoJSON ({cause}).") from None
    except (RecursionError, ValueError):
        raise GeoError(f"{path}: not GeoJSON (its nesting or a number is too long).") from None
    if isinstance(document, list):
        return document, ""
    if not isinstance(document, dict) or not ("type" in document or "features" in document):
        raise GeoError(f"{path}: this is JSON but not GeoJSON: it has no features.")
    if document.get("type") == "Topology":
        raise GeoError(f"{path}: this is TopoJSON. Convert it to GeoJSON.")
    records = document.get("features", [document])
    if not isinstance(records, list):
        raise GeoError(f'{path}: "features" is not a list.')
    credit = document.get("attribution") or document.get("copyright")
    return records, credit if isinstance(credit, str) else ""


def _from_zip(path: Path, data: bytes) -> tuple[list[Any], str]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {
                Path(member.filename): member
                for member in archive.infolist()
                if not Path(member.filename).name.startswith(".")
            }
            layers = [name for name in members if name.suffix.lower() in (".shp", ".geojson")]
            if not layers:
                raise GeoError(f"{path}: the zip holds no shapefile (.shp) and no GeoJSON file.")
            if len(layers) > 1:
                names = ", ".join(layer.name for layer in layers)
                raise GeoError(f"{path}: the zip holds several layers ({names}). Unzip it and choose one.")
            parts = [name for name in members if name.with_suffix("") == layers[0].with_suffix("")]
            if sum(members[name].file_size for name in parts) > _LARGEST_UNZIPPED:
                raise GeoError(f"{path}: it unzips to more than 1 GB. Clip the layer to the map first.")
            files = {name.suffix.lower(): archive.read(members[name]) for name in parts}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise GeoError(f"{path}: the zip cannot be opened ({error}).") from None
    if ".shp" in files:
        return _from_shapefile(path, files), ""
    return _from_geojson(path, files[".geojson"])


def _from_shapefile(path: Path, files: Mapping[str, bytes]) -> list[Any]:
    if files.get(".prj", b"").lstrip().upper().startswith(b"PROJ"):
        raise GeoError(f"{path}: the layer is projected. Save it again in WGS 84 (EPSG:4326).")
    streams: dict[str, Any] = {e: io.BytesIO(files[f".{e}"]) for e in ("shp", "shx", "dbf") if f".{e}" in files}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            reader = shapefile.Reader(**streams, encoding=_encoding(files), encodingErrors="replace")
            outlines = [o.__geo_interface__ if o and o.points else None for o in reader.iterShapes()]
            rows = [reader.record(n) if "dbf" in streams else None for n in range(len(outlines))]
    except (shapefile.ShapefileException, struct.error, ValueError, LookupError) as error:
        raise GeoError(f"{path}: the shapefile is damaged ({error}).") from None
    return [
        {"type": "Feature", "geometry": outline, "properties": row.as_dict() if row else {}}
        for outline, row in zip(outlines, rows, strict=True)
    ]


def _encoding(files: Mapping[str, bytes]) -> str:
    """What the .cpg file says, where Windows code pages are bare numbers."""
    stated = files.get(".cpg", b"").decode("ascii", "ignore").strip()
    try:
        name = re.sub(r"^(?:ANSI )?(\d+)$", r"cp\1", stated)
        " ".encode(name)
    except (LookupError, ValueError):
        return "utf-8"
    return name
