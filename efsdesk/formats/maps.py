"""The [map] table of a file."""

import dataclasses
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise, starmap
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from efsdesk.board import AreaMap, Board, Border, HexGrid, Name, Numbering, Sheet, Space, link
from efsdesk.board.chains import chains
from efsdesk.board.numbering import PATTERN_FIELD
from efsdesk.board.review import Lines, Review
from efsdesk.engine.record_shapes import Hex, Record
from efsdesk.engine.scenario import Place
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.formats.area_maps import areas_table, read_areas
from efsdesk.formats.drawings import drawing_table, read_drawings
from efsdesk.formats.pictures.underlays import read_underlays, underlay_tables
from efsdesk.formats.records import Reader, as_table

MAX_HEXES, MAX_LABEL = 2_000_000, 100
_LABEL_RULE = f"at most {MAX_LABEL} characters, no slash and no space at either end"
_LAYERS: tuple[str, ...] = ("terrain", "hexsides", "routes", "names", "absent", "unreviewed", "labels", "drawings")
_LAYERS += ("picture", "pictures", "proposed", "rejected")
_Length = Annotated[int, Meta(ge=1, le=9999)]


class _Frame(Record, frozen=True, kw_only=True):
    columns: _Length
    rows: _Length
    orientation: Literal["flat", "pointy"] = "flat"
    stagger: Literal["even", "odd"] = "even"
    km_per_hex: Annotated[float, Meta(ge=0.001, le=10000)] | None = None
    credits: tuple[str, ...] = ()
    numbering: Numbering = Numbering()
    sheets: tuple[Sheet, ...] = ()


class _Name(Record, frozen=True, kw_only=True):
    text: str
    hex: Hex
    kind: Literal["place", "river", "region", "water"] = "place"
    x: float | None = None
    y: float | None = None
    angle: float = 0


def read_board(reader: Reader, value: object, vocabulary: Vocabulary) -> Board | None:
    """The board, without whatever was reported as faulty; None if not even its size can be read."""
    table = reader.table(value, ("map",))
    if not isinstance(value, Mapping):
        return None
    if vocabulary.areas:
        return read_areas(reader, table)
    if "areas" in table:
        reader.error(("map", "areas"), 'these rules are played on hexes; a map of areas needs rules = "area"')
        return None
    frame = reader.record({key: item for key, item in table.items() if key not in _LAYERS}, _Frame, ("map",))
    if frame is None or not _sound(reader, frame):
        return None
    grid = HexGrid(frame.columns, frame.rows, frame.orientation, frame.stagger, frame.numbering, frame.sheets)
    reader.geometry = grid
    if labels := _own_labels(reader, table.get("labels", {})):
        reader.geometry = grid = dataclasses.replace(grid, labels=labels)
    if absent := _hexes(reader, table.get("absent", []), ("map", "absent")):
        if len(absent) == grid.count:
            reader.error(("map", "absent"), "every hex is absent; a map needs at least one")
            return None
        reader.geometry = grid = dataclasses.replace(grid, absent=absent)
    underlays = read_underlays(reader, table, grid)
    unreviewed = _hexes(reader, table.get("unreviewed", []), ("map", "unreviewed"))
    terrain = {
        kind: _hexes(reader, items, place)
        for kind, items, place in _layer(reader, table, "terrain", vocabulary.terrain, "terrain")
    }
    borders = {
        kind: _hexsides(reader, grid, items, place, facing=kind in vocabulary.facing_borders)
        for kind, items, place in _layer(reader, table, "hexsides", vocabulary.borders, "hexside")
    }
    routes = {
        kind: frozenset(_route_links(reader, grid, items, place))
        for kind, items, place in _layer(reader, table, "routes", vocabulary.routes, "route")
    }
    names = tuple(_names(reader, table.get("names", [])))
    drawings = read_drawings(reader, grid, table.get("drawings", []))
    board = Board(grid, terrain, borders, routes, names, frame.km_per_hex, frame.credits, underlays, unreviewed)
    sides, steps = _reviews(reader, grid, table, vocabulary)
    return dataclasses.replace(board, drawings=drawings, border_review=sides, route_review=steps)


def board_table(board: Board, folder: Path | None = None) -> dict[str, Any]:
    """In an order that depends only on what is on the map, so that files diff well. `folder` is the file's."""
    if isinstance(board.geometry, AreaMap):
        return areas_table(board.geometry, board.credits)
    grid, label, order = board.grid, board.label, board.grid.column_row
    frame = _Frame(
        columns=grid.columns,
        rows=grid.rows,
        orientation=grid.orientation,
        stagger=grid.stagger,
        km_per_hex=board.km_per_hex,
        credits=board.credits,
        numbering=grid.numbering,
        sheets=grid.sheets,
    )

    def name_table(name: Name) -> dict[str, Any]:
        x, y = (round(part, 1) for part in name.offset) if name.offset else (None, None)
        return as_table(
            _Name(text=name.text, hex=name.space, kind=name.kind, x=x, y=y, angle=round(name.angle, 1)), grid
        )

    def listed(lines: Lines) -> dict[str, list[str]]:
        return {
            kind: [f"{label(a)}/{label(b)}" for a, b in sorted(pairs, key=lambda p: (order(p[0]), order(p[1])))]
            for kind, pairs in sorted(lines.items())
            if pairs
        }

    def by_layer(sides: Lines, steps: Lines) -> dict[str, object]:
        return {key: found for key, lines in (("hexsides", sides), ("routes", steps)) if (found := listed(lines))}

    numbered = dataclasses.replace(grid, labels=())
    layers = {
        "labels": {numbered.label(space): own for space, own in sorted(grid.labels, key=lambda item: order(item[0]))},
        "absent": [label(space) for space in sorted(grid.absent, key=order)],
        "unreviewed": [label(space) for space in sorted(board.unreviewed, key=order)],
        **underlay_tables(board, folder),
        "names": [name_table(name) for name in board.names],
        "drawings": [drawing_table(drawing, grid) for drawing in board.drawings],
        "terrain": {k: [label(s) for s in sorted(v, key=order)] for k, v in sorted(board.terrain.items()) if v},
        "hexsides": listed(board.borders),
        "routes": {k: [[label(s) for s in chain] for chain in chains(v)] for k, v in sorted(board.routes.items()) if v},
        "proposed": by_layer(board.border_review.proposed, board.route_review.proposed),
        "rejected": by_layer(board.border_review.rejected, board.route_review.rejected),
    }
    return as_table(frame) | {key: layer for key, layer in layers.items() if layer}


def _sound(reader: Reader, frame: _Frame) -> bool:
    faults = len(reader.problems)
    if frame.columns * frame.rows > MAX_HEXES:
        reader.error(("map", "columns"), f"{frame.columns} by {frame.rows} is over the limit of {MAX_HEXES:,} hexes")
    numberings: dict[Place, Numbering] = {("map", "numbering"): frame.numbering}
    for n, sheet in enumerate(frame.sheets):
        place = ("map", "sheets", n)
        inside = 0 <= sheet.left < sheet.left + sheet.columns <= frame.columns
        if not (inside and 0 <= sheet.top < sheet.top + sheet.rows <= frame.rows):
            reader.error(place, f'sheet "{sheet.name}" does not lie within the map')
        if not re.fullmatch(r"[^/\s][^/]*", sheet.name) or sheet.name.casefold() in [
            other.name.casefold() for other in frame.sheets[:n]
        ]:
            reader.error(place, "a sheet needs a name of its own, without a slash")
        if sheet.numbering:
            numberings[(*place, "numbering")] = sheet.numbering
    for where, numbering in numberings.items():
        if numbering.pattern and not _is_pattern(numbering.pattern):
            example = "W{column:2}{row:2}"
            reader.error(where, f'a pattern has {{column}} and {{row}}, as in "{example}", and {_LABEL_RULE}')
        if not numbering.is_writable() or not 0 <= numbering.digits <= 6:
            reader.error(where, "numbers start at 0 or more (letters at 1) and have at most 6 digits")
        if not re.fullmatch(r"[-.,:_]?", numbering.separator):
            reader.error(where, "the separator is one of - . , : _ or nothing")
    return len(reader.problems) == faults


def _is_pattern(text: str) -> bool:
    axes = {field[1] for field in PATTERN_FIELD.finditer(text)}
    return len(axes) == 2 and _is_label(text)


def _is_label(text: str) -> bool:
    # A slash parts the two hexes of a hexside.
    return 0 < len(text) <= MAX_LABEL and text == text.strip() and text.isprintable() and "/" not in text


def _own_labels(reader: Reader, value: object) -> tuple[tuple[Space, str], ...]:
    found: dict[Space, str] = {}
    taken: set[str] = set()
    # The keys are labels, which `Reader.table` would respell as names.
    for number, own in (value if isinstance(value, Mapping) else reader.table(value, ("map", "labels"))).items():
        place = ("map", "labels", number)
        if not isinstance(own, str) or not _is_label(own):
            reader.error(place, f"a label is text in quotes, and has {_LABEL_RULE}")
        elif own.casefold() in taken:
            reader.error(place, f'two hexes have the label "{own}"')
        elif (space := reader.space(number, place)) is not None:
            found[space] = own
            taken.add(own.casefold())
    return tuple(sorted(found.items()))


def _hexes(reader: Reader, labels: object, place: Place) -> frozenset[Space]:
    return frozenset(space for space in reader.spaces(labels, place) if space is not None)


def _layer(
    reader: Reader, table: Mapping[str, Any], key: str, known: Collection[str], what: str, within: Place = ("map",)
) -> Iterator[tuple[str, list[Any], Place]]:
    for written, items in reader.table(table.get(key, {}), (*within, key)).items():
        place = (*within, key, written)
        if reader.name(written, known, place, what) and items != []:
            yield written, reader.items(items), place


def _reviews(reader: Reader, grid: HexGrid, table: Mapping[str, Any], words: Vocabulary) -> list[Review]:
    """That of the hexsides, and that of the routes."""
    layers = {"hexsides": words.borders, "routes": words.routes}
    parts = {part: reader.table(table.get(part, {}), ("map", part)) for part in ("proposed", "rejected")}
    for part, written in parts.items():
        for key in written:
            reader.name(key, layers, ("map", part, key), "layer")

    def lines(part: str, key: str) -> dict[str, frozenset[Border]]:
        return {
            kind: _hexsides(reader, grid, items, place)
            for kind, items, place in _layer(reader, parts[part], key, layers[key], key[:-1], ("map", part))
        }

    return [Review(lines("proposed", key), lines("rejected", key)) for key in layers]


def _names(reader: Reader, value: object) -> Iterator[Name]:
    for n, item in enumerate(reader.items(value)):
        if name := reader.record(item, _Name, ("map", "names", n)):
            offset = None if name.x is None and name.y is None else (name.x or 0, name.y or 0)
            yield Name(name.text, name.hex, name.kind, offset, name.angle)


def _hexsides(reader: Reader, grid: HexGrid, items: list[Any], place: Place, facing: bool = False) -> frozenset[Border]:
    """Those of a kind that is `facing` keep the order of their two hexes."""
    pairs = filter(None, (_hexside(reader, grid, item, (*place, n)) for n, item in enumerate(items)))
    return frozenset(pairs if facing else starmap(link, pairs))


def _hexside(reader: Reader, grid: HexGrid, value: object, place: Place) -> Border | None:
    if not reader.single(value, place, 'hexside such as "0201/0301"'):
        return None
    text = str(value)
    parts = text.split("/") if "/" in text else re.split(r"\s*[-\\|,;\s]\s*", text.strip())
    if len(parts) != 2:
        reader.error(place, f'a hexside is two hexes with a slash between, such as "0201/0301", not "{text[:40]}"')
        return None
    a, b = reader.space(parts[0], place), reader.space(parts[1], place)
    if a is None or b is None:
        return None
    if grid.touch(a, b):
        return a, b
    reader.error(place, _apart(grid, a, b))
    return None


def _route_links(reader: Reader, grid: HexGrid, items: list[Any], place: Place) -> Iterator[Border]:
    """`items` are chains of hexes, or the hexes of one chain."""
    written = items if any(isinstance(item, list) for item in items) else [items]
    for n, chain in enumerate(written):
        for step, (a, b) in enumerate(pairwise(reader.spaces(chain, (*place, n))), 1):
            if a is None or b is None:
                continue
            if grid.touch(a, b):
                yield link(a, b)
            else:
                reader.error((*place, n, step), _apart(grid, a, b))


def _apart(grid: HexGrid, a: Space, b: Space) -> str:
    return f"{grid.label(a)} and {grid.label(b)} are not next to each other"
