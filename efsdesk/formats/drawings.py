"""The [[map.drawings]] of a file, whose points are given from the centres of hexes."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta

from efsdesk.board import HexGrid
from efsdesk.board.drawings import MOST_DRAWINGS, MOST_LETTERS, MOST_POINTS, Drawing, Ink, Kind, Size
from efsdesk.engine.record_shapes import Hex, Record
from efsdesk.engine.scenario import Place
from efsdesk.formats.records import Reader, as_table

_PLACE = ("map", "drawings")
_Offset = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]


class _Point(Record, frozen=True, kw_only=True):
    hex: Hex
    x: _Offset = 0
    y: _Offset = 0


class _Style(Record, frozen=True, kw_only=True):
    kind: Kind
    text: str = ""
    ink: Ink = "blue"
    size: Size = "medium"


def read_drawings(reader: Reader, grid: HexGrid, value: object) -> tuple[Drawing, ...]:
    items = reader.items(value)
    if len(items) > MOST_DRAWINGS:
        reader.error(_PLACE, f"{len(items):,} drawings are over the limit of {MOST_DRAWINGS:,}")
        return ()
    read = (_drawing(reader, grid, item, (*_PLACE, n)) for n, item in enumerate(items))
    return tuple(drawing for drawing in read if drawing)


def drawing_table(drawing: Drawing, grid: HexGrid) -> dict[str, Any]:
    def written(x: int, y: int) -> object:
        space = grid.nearest(x, y)
        centre_x, centre_y = map(round, grid.centre(space))
        if (x, y) == (centre_x, centre_y):
            return grid.label(space)
        return as_table(_Point(hex=space, x=x - centre_x, y=y - centre_y), grid)

    style = _Style(kind=drawing.kind, text=drawing.text, ink=drawing.ink, size=drawing.size)
    return as_table(style) | {"points": [written(x, y) for x, y in drawing.points]}


def _drawing(reader: Reader, grid: HexGrid, value: object, place: Place) -> Drawing | None:
    table = reader.table(value, place)
    if not isinstance(value, Mapping):
        return None
    written = reader.items(table.pop("points", []))
    style = reader.record(table, _Style, place)
    if style is None:
        return None
    if style.kind == "label" and (len(written) != 1 or not style.text.strip()):
        reader.error(place, 'a label needs "text", and one hex in "points"')
    elif style.kind != "label" and not 2 <= len(written) <= MOST_POINTS:
        reader.error(place, f'this {style.kind} needs 2 to {MOST_POINTS} hexes in "points", not {len(written)}')
    elif len(style.text) > MOST_LETTERS:
        reader.error((*place, "text"), f"a drawing's text has at most {MOST_LETTERS} characters")
    elif len(points := tuple(_points(reader, grid, written, (*place, "points")))) == len(written):
        return Drawing(style.kind, points, style.text, style.ink, style.size)
    return None


def _points(reader: Reader, grid: HexGrid, written: list[object], place: Place) -> Iterator[tuple[int, int]]:
    for n, item in enumerate(written):
        if point := reader.record(item if isinstance(item, Mapping) else {"hex": item}, _Point, (*place, n)):
            x, y = map(round, grid.centre(point.hex))
            yield x + round(point.x), y + round(point.y)
