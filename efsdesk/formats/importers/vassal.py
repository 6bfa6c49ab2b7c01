"""The boards of a VASSAL module: picture, hex grid and numbering. Nothing in it is run or extracted by name."""

import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from efsdesk.board import Numbering, Point
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers import imported
from efsdesk.formats.importers.imported import Imported, Picture, counted
from efsdesk.formats.importers.numbered import LANE_PITCH, Laid, Lie, Numbers, grid_sentence, lay_board, underlay_for

MAX_MODULE_BYTES = 4096 * 2**20
_GUESSED_HEXES = 30


@dataclass(frozen=True)
class Grid:
    """A hex grid of one board, and the zone that it is in, if any. `shared` if the board has other grids."""

    name: str
    board: Element
    element: Element
    zone: Element | None
    shared: bool


class Module:
    """`grids` holds at least one. `source` is a .vmod, or a build file with an images folder beside it."""

    def __init__(self, source: Path) -> None:
        self.source = source
        imported.check_file(source, MAX_MODULE_BYTES)
        self._packed = zipfile.is_zipfile(source)
        data = self._member("buildFile.xml") or self._member("buildFile") if self._packed else None
        if self._packed and not data:
            raise FileError.about(source, "this is no VASSAL module: there is no buildFile.xml in it")
        data = data or imported.read_bytes(source)
        if data.startswith(b"PK"):
            raise FileError.about(source, "the module is damaged or cut short; download it again")
        self._root = imported.parse_xml(data, source)
        if not self._root.tag.startswith("VASSAL."):
            raise FileError.about(source, f"this is no VASSAL build file: it starts with <{self._root.tag[:40]}>")
        self.title = self._root.get("name") or source.stem
        self._boards = [element for element in self._root.iter() if _kind(element) == "Board"]
        self.grids: list[Grid] = []
        for grid in (grid for board in self._boards for grid in _grids_of(board)):
            twins = sum(other.name.partition(" #")[0] == grid.name for other in self.grids)
            self.grids.append(replace(grid, name=f"{grid.name} #{twins + 1}") if twins else grid)
        if not self.grids:
            raise FileError.about(source, f"it has {counted(len(self._boards), 'board')}, and none with a hex grid")

    def board(
        self, grid: Grid, size: tuple[int, int] | None = None, zone_only: bool = False, opacity: int = 50
    ) -> Imported:
        """`size` is the board's in pixels, for when its picture is not at hand."""
        left: list[str] = []
        data, picture = self._picture(grid, left)
        outline = self._outline(grid)
        size = picture.size if picture else size or self._stated_size(grid)
        printed = _Printed(self, grid, _box_size(outline) or size)
        if size is None:
            guess = (_GUESSED_HEXES * math.hypot(*printed.lie.place),) * 2
            extent = (max(x for x, _ in outline), max(y for _, y in outline)) if outline else guess
            reach = "as far as its zone" if outline else f"about {_GUESSED_HEXES} hexes each way"
            left.append(f"The board's size, which only the picture has. The grid goes {reach}.")
        hexes = printed.lie.within(self.source, size or extent)
        numbered = [at for at in hexes if printed.is_writable(at)]
        if len(numbered) < len(hexes):
            left.append(f"{counted(len(hexes) - len(numbered), 'hex')} in the margin, with numbers below zero.")
        zoned = [at for at in numbered if _inside(printed.lie.centre(*at), outline)] if outline else numbered
        clipped = zone_only or grid.shared
        laid = lay_board(self.source, printed.lie, zoned if clipped else numbered, printed.style)
        board, taken = laid.board, [f'Board "{grid.name}": {grid_sentence(laid.board.grid)}']
        if grid.zone is not None and len(zoned) < len(numbered):
            outside = f'{counted(len(numbered) - len(zoned), "hex")} outside the zone "{grid.zone.get("name", "")}"'
            (left if clipped else taken).append(f"{outside}{'' if clipped else ', which you can leave out'}.")
        if picture:
            underlay = underlay_for(laid, printed.lie, f"board{picture.suffix}", picture.size, opacity)
            board = replace(board, underlay=underlay)
            taken.append("Its picture, {:,} by {:,} pixels.".format(*picture.size))
        left += [*printed.differences(laid), *self._left_out(grid)]
        return Imported(board, self.title, tuple(taken), tuple(left), data if picture else b"")

    def number(self, element: Element, key: str, default: float) -> float:
        try:
            value = float(element.get(key) or default)
        except ValueError:
            value = math.nan
        if not abs(value) < 1e6:
            message = f'{_kind(element)} has {key}="{element.get(key, "")[:20]}", which should be a number'
            raise FileError.about(self.source, message)
        return value

    def _left_out(self, grid: Grid) -> Iterator[str]:
        yield "Terrain, which a module has only as a picture. Every hex is marked as not reviewed."
        if others := [f'"{other.name}"' for other in self.grids if other is not grid]:
            yield f"Other hex grids: {', '.join(others)}."
        if plain := len(self._boards) - len({id(each.board) for each in self.grids}):
            yield f"{counted(plain, 'board')} with no hex grid."
        if pieces := sum(_kind(element) == "PieceSlot" for element in self._root.iter()):
            yield f"{counted(pieces, 'piece')}. A module does not hold their values as data; import them from a sheet."

    def _picture(self, grid: Grid, left: list[str]) -> tuple[bytes, Picture | None]:
        name = grid.board.get("image", "")
        if not name:
            left.append("A picture: this board has none.")
            return b"", None
        try:
            if self._packed:
                names = (f"images/{name}{suffix}" for suffix in ("", ".gif", ".png"))
                data = next(filter(None, (self._member(each, imported.MAX_PICTURE_BYTES) for each in names)), b"")
            else:
                path = self.source.parent / "images" / re.split(r"[/\\]", name)[-1]
                data = imported.read_bytes(path, imported.MAX_PICTURE_BYTES) if path.exists() else b""
        except OSError:
            data = b""
        if data and not name.casefold().endswith(".svg"):
            return data, imported.inspect_picture(data, f"{self.source}: images/{name}")
        cause = "is an SVG drawing; save it as PNG and fit it as a scan" if data else "is not in the images folder"
        left.append(f'The picture "{name}", which {cause}.')
        return b"", None

    def _stated_size(self, grid: Grid) -> tuple[int, int] | None:
        wide, high = (int(self.number(grid.board, key, 0)) for key in ("width", "height"))
        return (wide, high) if wide > 0 and high > 0 and not grid.board.get("image") else None

    def _outline(self, grid: Grid) -> list[Point]:
        path = "" if grid.zone is None else grid.zone.get("path", "")
        points = [(float(x), float(y)) for x, y in re.findall(r"(-?\d{1,6})\s*,\s*(-?\d{1,6})", path)]
        return points if len(points) > 2 else []

    def _member(self, name: str, limit: int = imported.MAX_TEXT_BYTES) -> bytes:
        try:
            with zipfile.ZipFile(self.source) as archive:
                if name not in archive.namelist():
                    return b""
                if archive.getinfo(name).file_size > limit:
                    message = f"{name} unpacks to more than the limit of {limit // 2**20:,} MB"
                    raise FileError.about(self.source, message)
                with archive.open(name) as member:
                    return member.read(limit)
        except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise FileError.about(self.source, f"the module is damaged: {error}") from error


class _Printed:
    """The numbers that VASSAL gives the hexes of a grid. Our letters count from 1, and its letters from 0."""

    def __init__(self, module: Module, grid: Grid, size: Point | None) -> None:
        shape = grid.element
        found = next((child for child in shape if _kind(child).endswith("GridNumbering")), None)
        self._kind = "" if found is None else _kind(found)
        self._keys = keys = Element("HexGridNumbering") if found is None else found
        self._letters = [keys.get(f"{axis}Type") == "A" for axis in "hv"]
        self._digits = [max(1, min(6, int(module.number(keys, f"{axis}Leading", 1)) + 1)) for axis in "hv"]
        sideways = shape.get("sideways") == "true"
        dy = module.number(shape, "dy", 64)
        dx = module.number(shape, "dx", LANE_PITCH * dy)
        if min(dx, dy) < 4:
            raise FileError.about(module.source, f'the hexes of "{grid.name}" are only {min(dx, dy):g} pixels apart')

        descending = [keys.get(f"{axis}Descend") == "true" for axis in ("vh" if sideways else "hv")]
        if size is None and any(descending):
            message = f'the numbers of "{grid.name}" count down from the size of its picture, which is not at hand'
            raise FileError.about(module.source, f"{message}; import the .vmod, or give --size")
        wide, high = size or (0, 0)
        ends = [math.floor(high / dx + 0.5), math.floor(wide / dy + 0.5)][:: 1 if sideways else -1]
        signs = [-1 if down else 1 for down in descending]
        lane, place = (
            int(module.number(keys, f"{axis}Off", 1)) + end * down + letters
            for axis, end, down, letters in zip("hv", ends, descending, self._letters, strict=True)
        )
        shift = -0.5 if keys.get("stagger", "true") == "true" and found is not None else 0.5
        # Line 0 has the number `lane`, and odd lines are the shifted ones, whatever their numbers.
        u = module.number(shape, "x0", 0) - lane * signs[0] * dx
        v = module.number(shape, "y0", 32) - place * signs[1] * dy + shift * dy * (lane % 2)
        steps = [(u, v), (signs[0] * dx, 0.0), (0.0, signs[1] * dy)]
        origin, to_lane, to_place = [(b, a) for a, b in steps] if sideways else steps
        self.lie = Lie(origin, to_lane, to_place, shift * signs[1] * (-1 if lane % 2 else 1))

    @property
    def style(self) -> Numbering:
        lanes, places = ("columns", "rows") if self.lie.flat else ("rows", "columns")
        letters: Any = lanes if self._letters[0] else places if self._letters[1] else "none"
        separator, digits = self._keys.get("sep", ""), self._digits[1 if self._letters[0] else 0]
        return Numbering(
            order="column-row" if (self._keys.get("first") != "V") == self.lie.flat else "row-column",
            letters=letters,
            past_z="aa-ab" if letters == "none" else "aa-bb",
            digits=0 if digits == 2 else digits,
            separator=separator if re.fullmatch(r"[-.,:_]?", separator) else "-",
        )

    def is_writable(self, at: Numbers) -> bool:
        return all(number >= letters for number, letters in zip(at, self._letters, strict=True))

    def differences(self, laid: Laid) -> Iterator[str]:
        if not self._kind:
            yield "Hex numbers: the module has none, so the hexes have ours."
        elif self._kind != "HexGridNumbering":
            yield f"Its hex numbers, which are of another kind ({self._kind}). Here the rows are straight."
        else:
            pairs = ((self._label(at), laid.board.label(space)) for at, space in laid.spaces.items())
            if unlike := [(theirs, ours) for theirs, ours in pairs if theirs != ours]:
                yield "The spelling of {}: {} is {} here.".format(counted(len(unlike), "label"), *unlike[0])

    def _label(self, at: Numbers) -> str:
        column, row = (
            chr(ord("A") + (number - 1) % 26) * ((number + 25) // 26) if letters else f"{number:0{digits}}"
            for number, letters, digits in zip(at, self._letters, self._digits, strict=True)
        )
        label = self._keys.get("sep", "").join((row, column) if self._keys.get("first") == "V" else (column, row))
        written = self._keys.get("locationFormat") or "$gridLocation$"
        return written.replace("$gridLocation$", label).replace("$column$", column).replace("$row$", row)


def _kind(element: Element) -> str:
    return element.tag.rpartition(".")[2]


def _grids_of(board: Element) -> Iterator[Grid]:
    found = [(child, parent) for parent in board.iter() for child in parent if _kind(child) == "HexGrid"]
    for element, parent in found:
        zone, name = parent if _kind(parent) == "Zone" else None, board.get("name") or "Unnamed"
        shared = len(found) > 1
        yield Grid(
            f"{name}/{parent.get('name', '')}" if shared and zone is not None else name, board, element, zone, shared
        )


def _box_size(outline: list[Point]) -> Point | None:
    if not outline:
        return None
    xs, ys = zip(*outline, strict=True)
    return max(xs) - min(xs), max(ys) - min(ys)


def _inside(point: Point, outline: list[Point]) -> bool:
    x, y = point
    edges = zip(outline, [*outline[1:], outline[0]], strict=True)
    crossed = (x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay > y) != (by > y))
    return sum(crossed) % 2 == 1
