"""Tiled's two formats, TMX and JSON, read into one form. XML is first turned into the tables that JSON has."""

import base64
import gzip
import io
import json
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import zstandard

from efsdesk.engine.wording import counted
from efsdesk.formats.disk import linked
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.parsing import MAX_DEPTH, MAX_TEXT_BYTES, parse_json, parse_xml
from efsdesk.formats.importers.tiled.tilesets import Table, Tile, Tileset
from efsdesk.formats.reading import read_file

MAX_CELLS = 16_000_000
# The top four bits flip and turn a tile.
_TILE_BITS = 0x0FFFFFFF
_LISTS = {
    "tileset": "tilesets",
    "tile": "tiles",
    "chunk": "chunks",
    "object": "objects",
    "wangset": "wangsets",
    "wangcolor": "colors",
    "wangcornercolor": "cornercolors",
    "wangedgecolor": "edgecolors",
    "wangtile": "wangtiles",
    "terrain": "terrains",
}
_LAYERS = {"layer": "tilelayer", "group": "group", "objectgroup": "objectgroup", "imagelayer": "imagelayer"}
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError)

Cell = tuple[int, int]


@dataclass(frozen=True)
class Layer:
    name: str
    cells: dict[Cell, int]
    visible: bool


class TiledMap:
    """`layers` are the tile layers from the bottom up, and `skipped` says what else the file has."""

    def __init__(self, source: Path) -> None:
        self.source = source
        self.layers: list[Layer] = []
        self.skipped: list[str] = []
        self._cells = 0
        self._tiles: dict[int, Tile] = {}
        table = _load(source)
        if "orientation" not in table:
            what = "a tileset; choose the map that uses it" if "tilecount" in table else "no Tiled map"
            raise FileError.about(source, f"this is {what}")
        if str(table["orientation"]).strip().casefold() != "hexagonal":
            raise FileError.about(source, f"this map is {str(table['orientation'])[:20]}, not hexagonal")
        axis, index = (str(table.get(key, "")).strip().casefold() for key in ("staggeraxis", "staggerindex"))
        if axis not in ("x", "y", "") or index not in ("odd", "even", ""):
            raise FileError.about(source, "its stagger axis should be x or y, and its stagger index odd or even")
        self.flat, self.odd_shifted = axis == "x", index != "even"
        try:
            self._read_layers(table.get("layers", []), True, 0)
            sets = sorted(table.get("tilesets", []), key=lambda each: _whole(each["firstgid"], "firstgid"))
            self._firsts = [_whole(each["firstgid"], "firstgid") for each in sets]
            self._sets = [self._tileset(each) for each in sets]
        except _MALFORMED as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
            raise FileError.about(source, f"this is not as Tiled writes a map: {cause}") from error
        if not any(layer.cells for layer in self.layers):
            raise FileError.about(source, "the map has no tiles, so there are no hexes to make")

    def tile(self, gid: int) -> Tile:
        if gid not in self._tiles:
            self._tiles[gid] = self._read_tile(gid)
        return self._tiles[gid]

    def _read_tile(self, gid: int) -> Tile:
        index = bisect_right(self._firsts, gid) - 1
        try:
            return self._sets[index].tile(gid - self._firsts[index]) if index >= 0 else Tile()
        except (*_MALFORMED, ZeroDivisionError, RecursionError):
            # A tile's name and picture only help to choose its terrain.
            return Tile()

    def _tileset(self, table: Table) -> Tileset:
        if "source" not in table:
            return Tileset(table, self.source.parent)
        path = linked(self.source.parent, str(table["source"]))
        try:
            return Tileset(_load(path), path.parent)
        except FileError as error:
            self.skipped.append(f"The names of the tiles in {path.name}: {error.problems[0].message}.")
            return Tileset({}, path.parent)

    def _read_layers(self, layers: list[Table], visible: bool, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise FileError.about(self.source, f"its groups are nested deeper than the limit of {MAX_DEPTH} levels")
        for layer in layers:
            name, kind = " ".join(str(layer.get("name") or "Unnamed").split()), layer.get("type")
            shown = visible and layer.get("visible", True) not in (False, "0")
            if kind == "group":
                self._read_layers(layer.get("layers", []), shown, depth + 1)
            elif kind == "tilelayer":
                cells = dict(cell for part in layer.get("chunks", [layer]) for cell in self._block(name, layer, part))
                self.layers.append(Layer(name, cells, shown))
            elif kind == "objectgroup":
                self.skipped.append(f'Object layer "{name}", with {counted(len(layer.get("objects", [])), "object")}.')
            else:
                self.skipped.append(f'Image layer "{name}".')

    def _block(self, name: str, layer: Table, part: Table) -> Iterator[tuple[Cell, int]]:
        wide, high = _whole(part["width"], "width"), _whole(part["height"], "height")
        left, top = (0, 0) if part is layer else (_whole(part["x"], "x"), _whole(part["y"], "y"))
        self._cells += abs(wide * high)
        if self._cells > MAX_CELLS:
            raise FileError.about(self.source, f"its layers have more than the limit of {MAX_CELLS:,} cells")
        try:
            gids = _gids(part.get("data", []), layer.get("encoding"), layer.get("compression"), abs(wide * high))
        except (ValueError, OSError, EOFError, zlib.error, zstandard.ZstdError, struct.error) as error:
            raise FileError.about(self.source, f'the tiles of layer "{name}" cannot be read: {error}') from error
        if gids and len(gids) != wide * high:
            amount = "more" if len(gids) > wide * high else f"only {len(gids):,}"
            raise FileError.about(self.source, f'layer "{name}" should have {wide} by {high} cells, but has {amount}')
        return (
            ((left + n % wide, top + n // wide), gid & _TILE_BITS) for n, gid in enumerate(gids) if gid & _TILE_BITS
        )


def _whole(value: Any, what: str) -> int:
    try:
        return int(value)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{what} should be a whole number, not {json.dumps(value)[:30]}") from None


def _gids(data: Any, encoding: str | None, compression: str | None, cells: int) -> list[int]:
    if isinstance(data, list):
        return [_whole(gid, "a tile") for gid in data]
    if encoding != "base64":
        return [_whole(word, "a tile") for word in data.replace(",", " ").split()]
    # One cell more than is wanted shows that there are too many, without unpacking them all.
    raw, most = base64.b64decode(data), 4 * cells + 4
    if compression == "zlib":
        raw = zlib.decompressobj().decompress(raw, most)
    elif compression == "gzip":
        raw = gzip.GzipFile(fileobj=io.BytesIO(raw)).read(most)
    elif compression == "zstd":
        raw = zstandard.ZstdDecompressor().stream_reader(raw).read(most)
    elif compression:
        raise ValueError(f'"{compression}" is no compression that Tiled has')
    if data.strip() and not raw:
        raise ValueError("they are cut short")
    return list(struct.unpack_from(f"<{len(raw) // 4}I", raw))


def _load(path: Path) -> Table:
    data = read_file(path, MAX_TEXT_BYTES)
    start = data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
    if start == b"<" or (start not in (b"{", b"[") and path.suffix.casefold() in (".tmx", ".tsx", ".xml")):
        return _table(parse_xml(data, path))
    if start not in (b"{", b"["):
        raise FileError.about(path, "this is no Tiled map: it starts as neither XML nor JSON does")
    table = parse_json(data, path)
    return table if isinstance(table, dict) else {}


def _table(element: Element) -> Table:
    table: Table = dict(element.attrib)
    for child in element:
        if child.tag in _LAYERS:
            _append(table, "layers", _table(child) | {"type": _LAYERS[child.tag]})
        elif child.tag == "tile" and element.tag in ("data", "chunk"):
            _append(table, "data", child.get("gid", "0"))
        elif child.tag in _LISTS:
            _append(table, _LISTS[child.tag], _table(child))
        elif child.tag in ("data", "wangsets", "terraintypes"):
            table |= _table(child)
        elif child.tag == "image":
            table |= {"image": child.get("source", ""), "imagewidth": child.get("width", "0")}
        elif child.tag == "properties":
            table["properties"] = [{"value": each.text, **each.attrib} for each in child.iter("property")]
    if element.tag in ("data", "chunk") and not len(element):
        table["data"] = element.text or ""
    return table


def _append(table: Table, key: str, item: object) -> None:
    if not isinstance(table.get(key), list):
        table[key] = []
    table[key].append(item)
