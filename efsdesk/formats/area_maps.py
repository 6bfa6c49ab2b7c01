"""The [map] table of a file whose map has areas instead of hexes."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from efsdesk.board import Board, Point, link
from efsdesk.board.areas import Area, AreaMap, name_key
from efsdesk.board.geometry import Ring
from efsdesk.engine.record_shapes import Record
from efsdesk.engine.scenario import Place
from efsdesk.formats.records import Reader, as_table

MAX_AREAS = 5000
MAX_LENGTH = 100_000
_Length = Annotated[float, Meta(ge=10, le=MAX_LENGTH)]
_NUMBER = r"-?\d{1,9}(?:\.\d+)?"
_POINT = re.compile(rf"\(?\s*({_NUMBER})\s*,\s*({_NUMBER})\s*\)?")


class _Frame(Record, frozen=True, kw_only=True):
    width: _Length
    height: _Length
    wraps: bool = False
    credits: tuple[str, ...] = ()


class _Area(Record, frozen=True, kw_only=True):
    name: str
    sea: bool = False
    value: Annotated[int, Meta(ge=0, le=999)] = 0
    borders: tuple[str, ...] = ()
    centre: str = ""
    outline: tuple[str, ...]


def read_areas(reader: Reader, table: Mapping[str, Any]) -> Board | None:
    """None if an area cannot be read, since all that names it would then be reported too."""
    frame = reader.record({key: item for key, item in table.items() if key != "areas"}, _Frame, ("map",))
    items = reader.items(table.get("areas", []))
    if len(items) > MAX_AREAS:
        reader.error(("map", "areas"), f"{len(items):,} areas is over the limit of {MAX_AREAS:,}")
        return None
    records = [reader.record(item, _Area, ("map", "areas", n)) for n, item in enumerate(items)]
    areas = [record and _area(reader, record, ("map", "areas", n)) for n, record in enumerate(records)]
    sound = tuple(area for area in areas if area)
    if frame is None or len(sound) < len(items) or not _named_apart(reader, sound):
        return None
    reader.geometry = AreaMap(sound, frozenset(), frame.width, frame.height)
    links = set()
    for space, record in enumerate(filter(None, records)):
        for n, name in enumerate(record.borders):
            place = ("map", "areas", space, "borders", n)
            if (other := reader.space(name, place)) == space:
                reader.error(place, "an area cannot border itself")
            elif other is not None:
                links.add(link(space, other))
    reader.geometry = AreaMap(sound, frozenset(links), frame.width, frame.height, frame.wraps)
    return Board(reader.geometry, credits=frame.credits)


def areas_table(shape: AreaMap, credits: tuple[str, ...]) -> dict[str, Any]:
    """A border is written on both its areas, so that each one's entry reads whole."""
    table = as_table(_Frame(width=_short(shape.width), height=_short(shape.height), wraps=shape.wraps, credits=credits))
    records = [
        _Area(
            name=area.name,
            sea=area.sea,
            value=area.value,
            borders=tuple(map(shape.label, shape.neighbours(space))),
            centre=_text((area.centre,)) if area.centre else "",
            outline=tuple(map(_text, area.rings)),
        )
        for space, area in enumerate(shape.areas)
    ]
    return table | {"areas": [as_table(record) for record in records]}


def points_in(text: str) -> Ring | None:
    """Pairs such as "10,20 30,40", or None if anything else is among them."""
    points = tuple((float(x), float(y)) for x, y in _POINT.findall(text))
    sound = all(abs(number) <= 2 * MAX_LENGTH for point in points for number in point)
    return points if sound and not _POINT.sub("", text).strip(" \t\n;,") else None


def _area(reader: Reader, record: _Area, place: Place) -> Area | None:
    rings = []
    for n, text in enumerate(record.outline or ("",)):
        ring = points_in(text)
        if ring is None or len(set(ring)) < 3:
            reader.error((*place, "outline", n), 'an outline is three or more corners, such as "0,0 90,0 90,60"')
            return None
        rings.append(ring)
    centre = points_in(record.centre)
    if centre is None or len(centre) > 1:
        reader.error((*place, "centre"), 'a centre is one point, such as "45,30"')
    return Area(record.name.strip(), tuple(rings), record.sea, record.value, centre[0] if centre else None)


def _named_apart(reader: Reader, areas: tuple[Area, ...]) -> bool:
    faults, first = len(reader.problems), dict[str, int]()
    for n, area in enumerate(areas):
        if not area.name:
            reader.error(("map", "areas", n, "name"), "an area needs a name")
        elif (earlier := first.setdefault(name_key(area.name), n)) != n:
            reader.error(("map", "areas", n, "name"), f'area {earlier + 1} is already called "{areas[earlier].name}"')
    return len(reader.problems) == faults


def _short(number: float) -> float:
    return int(number) if number == int(number) else round(number, 1)


def _text(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_short(round(x, 1))},{_short(round(y, 1))}" for x, y in points)
