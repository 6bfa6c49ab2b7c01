"""What a Tiled tileset says of a tile: its names, its boolean properties, its Wang colours and its picture."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Table = dict[str, Any]


@dataclass(frozen=True)
class Tile:
    """`part` is left, top, width and height in `image`, or None for all of it.

    `names` are its class and text properties, and `flags` and `denials` its true and false properties. `colours` are
    the Wang colours that fill it, and `patches` those that cover only some of it, the largest first.
    """

    names: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    denials: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()
    patches: tuple[str, ...] = ()
    file_name: str = ""
    image: Path | None = None
    part: tuple[int, int, int, int] | None = None

    @property
    def words(self) -> tuple[str, ...]:
        """All that it can be called."""
        return _texts([*self.names, self.file_name, *self.colours, *self.patches, *self.flags])


class Tileset:
    """A faulty table raises what indexing it raises."""

    def __init__(self, table: Table, folder: Path) -> None:
        self._table, self._folder = table, folder

    def tile(self, id: int) -> Tile:
        own = self._tiles.get(id, {})
        properties = list(_properties(own.get("properties", [])))
        paints = [*self._wang_paints.get(id, []), self._terrain_paint(own)]
        filled = [paint[0] for paint in paints if len(set(paint)) == 1]
        shares = Counter(colour for paint in paints if len(set(paint)) > 1 for colour in paint)
        return Tile(
            _texts([own.get("class"), own.get("type"), *(value for _, value in properties)]),
            _texts(name for name, value in properties if value is True),
            _texts(name for name, value in properties if value is False),
            _texts(filled),
            _texts(colour for colour, _ in shares.most_common()),
            Path(own.get("image", "")).stem,
            *self._picture(own, id),
        )

    @cached_property
    def _tiles(self) -> dict[int, Table]:
        return {int(tile["id"]): tile for tile in self._table.get("tiles", [])}

    @cached_property
    def _wang_paints(self) -> dict[int, list[list[str]]]:
        """For each tile and each set that it is in: the colour at each corner or edge, or "" where it has none."""
        found = defaultdict(list)
        for wang_set in self._table.get("wangsets", []):
            # Before Tiled 1.5, edges and corners had a list each.
            edges, corners = (
                ["", *(colour.get("name", "") for colour in wang_set.get("colors") or wang_set.get(key, []))]
                for key in ("edgecolors", "cornercolors")
            )
            for tile in wang_set.get("wangtiles", []):
                numbers, paint = _wang_id(tile["wangid"]), []
                for names, half in ((edges, numbers[::2]), (corners, numbers[1::2])):
                    if any(half):
                        paint += [names[number] for number in half]
                found[int(tile["tileid"])].append(paint)
        return found

    def _terrain_paint(self, own: Table) -> list[str]:
        """Before Tiled 1.5, a tile could also name a terrain for each corner."""
        corners = own.get("terrain", [])
        numbers = [int(n or -1) for n in corners.split(",")] if isinstance(corners, str) else corners
        return [self._table["terrains"][number]["name"] if number >= 0 else "" for number in numbers]

    def _picture(self, own: Table, id: int) -> tuple[Path | None, tuple[int, int, int, int] | None]:
        table = self._table
        if own.get("image") or not table.get("image"):
            return self._folder / own["image"] if own.get("image") else None, None
        wide, high, margin, gap = (int(table.get(key, 0)) for key in ("tilewidth", "tileheight", "margin", "spacing"))
        columns = int(table.get("columns", 0)) or (int(table["imagewidth"]) - 2 * margin + gap) // (wide + gap)
        part = margin + id % columns * (wide + gap), margin + id // columns * (high + gap), wide, high
        return self._folder / table["image"], part


def _wang_id(written: str | Sequence[int]) -> Sequence[int]:
    """Eight colours counted from 1, clockwise from the top edge."""
    if not isinstance(written, str):
        return written
    if "," in written:
        return [int(number) for number in written.split(",")]
    return [int(written, 16) >> 4 * place & 15 for place in range(8)]


def _properties(listed: list[Table]) -> Iterator[tuple[str, object]]:
    """Those that are text or boolean, with the members of a class among them."""
    for each in listed:
        kind, name, value = each.get("type", "string"), each.get("name", ""), each.get("value")
        if kind == "bool":
            yield name, value in (True, "true", "1")
        elif kind in ("string", "class"):
            yield from _members(name, value)


def _members(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _members(key, member)
    else:
        yield name, value


def _texts(values: Iterable[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value.strip() for value in values if isinstance(value, str) and value.strip()))
