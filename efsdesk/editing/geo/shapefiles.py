"""A shapefile's records, as GeoJSON features."""

import codecs
import io
import re
import struct
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import shapefile  # type: ignore[import-untyped, unused-ignore]

from efsdesk.editing.geo.options import Box
from efsdesk.formats.errors import FileError

ENDINGS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
# Windows' numbers for the code pages that Python does not know as "cp" and the number.
_CODE_PAGES = {"20866": "koi8-r", "21866": "koi8-u", "10000": "mac-roman", "20127": "ascii", "54936": "gb18030"}
_CODE_PAGES |= {str(28590 + part): f"iso8859-{part}" for part in range(1, 17)}


def shapefile_records(path: Path, files: Mapping[str, bytes], reach: Box | None) -> list[Any]:
    """`files` holds its parts by their endings. Shapes far from `reach` are passed over, for a country has millions."""
    if files.get(".prj", b"").lstrip().upper().startswith(b"PROJ"):
        raise FileError.about(path, "the layer is projected; save it again in WGS 84 (EPSG:4326)")
    encoding = _encoding(path, files.get(".cpg", b""))
    streams: dict[str, Any] = {e: io.BytesIO(files[f".{e}"]) for e in ("shp", "shx", "dbf") if f".{e}" in files}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Latin-1 hands each text over byte for byte, to be decoded below.
            reader = shapefile.Reader(**streams, encoding="latin-1")
            in_degrees = max(map(abs, reader.bbox)) <= 180.5
            near = reader.iterShapes(bbox=tuple(reach) if reach and in_degrees else None)
            found = [(s.oid, s.__geo_interface__) for s in near if s and s.points]
            rows = [reader.record(number) if "dbf" in streams else None for number, _ in found]
    except (shapefile.ShapefileException, struct.error, ValueError, LookupError) as error:
        raise FileError.about(path, f"the shapefile is damaged ({error})") from None
    records = []
    for (number, outline), row in zip(found, rows, strict=True):
        try:
            properties = {key: _decoded(value, encoding) for key, value in (row.as_dict() if row else {}).items()}
        except UnicodeError:
            cause = f"the text of record {number + 1} is not {encoding or 'UTF-8'}"
            advice = "put its real encoding, such as 1250 or 1251, in a .cpg file with the same name as its .shp file"
            raise FileError.about(path, f"{cause}; {advice}") from None
        records.append({"type": "Feature", "geometry": outline, "properties": properties})
    return records


def _decoded(value: object, encoding: str) -> object:
    if not isinstance(value, str) or value.isascii():
        return value
    # A column's width can cut a long name in the middle of a letter, which only a stated encoding can show.
    return codecs.getincrementaldecoder(encoding or "utf-8")().decode(value.encode("latin-1"), final=not encoding)


def _encoding(path: Path, cpg: bytes) -> str:
    """What the .cpg file says, if anything. ArcGIS writes code pages as "1251", "ANSI 1251" or "88595"."""
    stated = "".join(re.findall(r"[ -~]", cpg.decode("ascii", "ignore"))).strip()
    name = re.sub(r"^(?:ansi|oem|cp|windows)[-_ ]*(?=\d+$)", "", stated.lower())
    if part := re.fullmatch(r"(?:iso)?[-_ ]*8859[-_ ]*(\d+)", name):
        name = f"iso8859-{part[1]}"
    elif name.isdigit():
        name = _CODE_PAGES.get(name, f"cp{name}")
    try:
        " ".encode(name or "utf-8")
    except (LookupError, ValueError):
        cause = f'its .cpg file names the encoding "{stated[:40]}", which is unknown'
        raise FileError.about(path, f"{cause}; write one such as UTF-8 or 1251 there") from None
    return name
