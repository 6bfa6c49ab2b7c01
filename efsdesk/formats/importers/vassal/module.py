"""What can be imported from a module, and the account of what is taken."""

import weakref
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from efsdesk.board import Point
from efsdesk.board.underlay import Underlay
from efsdesk.engine.wording import counted, first_few, first_few_quoted
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.numbered import grid_sentence
from efsdesk.formats.importers.scan import Mark, fit_scan
from efsdesk.formats.importers.vassal.archive import EXTENSION, Archive, extend
from efsdesk.formats.importers.vassal.boards import Grid, ImportedBoard, Shown, Tile, grids_of
from efsdesk.formats.importers.vassal.catalogue import Catalogue
from efsdesk.formats.importers.vassal.grids import kind_of, number
from efsdesk.formats.importers.vassal.joining import join, label_losses, name_sheets, told_apart
from efsdesk.formats.importers.vassal.pictures import BoardPicture, board_picture
from efsdesk.formats.importers.vassal.tiles import Frame, corners_of
from efsdesk.formats.importers.vassal.zones import Part, Zone, parts_of

_GUESSED_HEXES, _MOST_GUESSED = 30, 300
# Boards that are made to be joined end in half hexes, whose centres may be just off the picture.
_SEAM_PIXELS = 4


class Module:
    """`grids` holds at least one, and those with hexes first. `source` is a module, its folder or its build file."""

    def __init__(self, source: Path) -> None:
        self.source, self.archive = source, Archive(source)
        weakref.finalize(self, self.archive.close)
        self.root = self.archive.build_file()
        if not self.root.tag.startswith("VASSAL."):
            raise FileError.about(source, f"this is no VASSAL build file: it starts with <{self.root.tag[:40]}>")
        if kind_of(self.root) == EXTENSION:
            where = "put it in a folder NAME_ext beside its module NAME.vmod, and import that"
            raise FileError.about(source, f"this is an extension; {where}")
        self.extensions = extend(self.archive, self.root)
        self.title = self.root.get("name") or source.stem
        self.catalogue = Catalogue(source, self.root)
        self._pictures: dict[str, BoardPicture | None] = {}
        self._sizes: dict[Element, tuple[int, int] | None] = {}
        boards = [element for element in self.root.iter() if kind_of(element) == "Board"]
        self.grids: list[Grid] = []
        names = Counter[str]()
        for grid in sorted((grid for board in boards for grid in grids_of(board)), key=lambda g: not g.has_hexes):
            names[grid.name] += 1
            self.grids.append(replace(grid, name=f"{grid.name} #{names[grid.name]}") if names[grid.name] > 1 else grid)
        if not self.grids:
            raise FileError.about(
                source, f"it has {counted(len(boards), 'board')}, and none with a hex grid or picture"
            )

    def board(
        self, tiles: Sequence[Tile], size: tuple[int, int] | None = None, zone_only: bool = False, opacity: int = 50
    ) -> ImportedBoard:
        """One map of these boards. `size` is that of each in pixels, for when its picture is not at hand.

        A lone board without a hex grid gets a stand-in, so that its picture can be seen and fitted.
        """
        left: list[str] = []
        hexed = [n for n, tile in enumerate(tiles) if tile.grid.has_hexes] or [0]
        pictures, parts = dict[int, BoardPicture | None](), dict[int, list[Part]]()
        for n in hexed:
            grid = tiles[n].grid
            pictures[n] = self._picture(grid) if grid.has_hexes else self._needed_picture(grid)
            parts[n] = self._parts(tiles[n], pictures[n], size, zone_only, len(hexed) > 1, left)
        prefixes = dict.fromkeys(hexed, "")
        if len(hexed) > 1:
            parts = self._side_by_side(tiles, parts, size, left)
            prefixes = name_sheets(tiles, parts)
        joined = join(self.source, [part for own in parts.values() for part in own])
        shown, underlays, files = [], [], {}
        for n, own in parts.items():
            placing, kept = own[0].frame.placing(joined.placing), [part for part in own if part not in joined.strays]
            if picture := pictures[n]:
                files[file := f"board-{n}{picture.suffix}"] = picture.data
                underlays.append(placing := replace(placing, file=file, size=picture.size, opacity=opacity))
            shown.append(Shown(tiles[n], placing, frozenset(part.zone for part in kept), prefixes[n]))
        names = [each.tile.grid.name for each in shown]
        heading = f"Boards {first_few_quoted(names)}, joined" if len(names) > 1 else f'Board "{names[0]}"'
        taken = [f"{heading}: {grid_sentence(joined.board.grid)}"]
        if sheets := joined.board.grid.sheets:
            taken.append(f"Sheets: {first_few_quoted([sheet.name for sheet in sheets])}.")
        if any(prefixes.values()):
            label = joined.board.label(joined.board.spaces[len(joined.board.spaces) // 2])
            taken.append(f"The boards repeat numbers, so a label starts with its sheet: {label}.")
        if self.extensions.names:
            taken.append(f"Extensions: {first_few_quoted(self.extensions.names)}.")
        if underlays:
            taken.append(_picture_sentence(underlays))
        if shown[0].tile.grid.has_hexes:
            left += label_losses([part for own in parts.values() for part in own if part not in joined.strays], joined)
        else:
            left.append("A hex grid: this board has none. These hexes are stand-ins, and do not match the picture.")
        left += self._left_out(shown)
        board = replace(joined.board, underlays=tuple(underlays))
        return ImportedBoard(board, self.title, tuple(taken), tuple(dict.fromkeys(left)), files, shown=tuple(shown))

    def fitted(self, grid: Grid, marks: Sequence[Mark], corners: Sequence[str], opacity: int) -> ImportedBoard:
        """The board's picture, with hexes fitted to it as to a scan. Raises `FitError`."""
        picture = self._needed_picture(grid)
        file = f"board{picture.suffix}"
        found = fit_scan(Path(file), picture.size, marks, corners, opacity).imported
        shown = (Shown(Tile(grid), found.board.underlays[0], frozenset(grid.zones)),)
        left = (*self._picture_losses(grid, picture), *self._left_out(shown))
        taken = (*found.taken, _picture_sentence(found.board.underlays))
        return ImportedBoard(found.board, self.title, taken, left, {file: picture.data}, shown=shown)

    def zoom_of(self, board: Element) -> float:
        return max(0.01, number(self.source, board, "magnification", 1))

    def _parts(
        self,
        tile: Tile,
        picture: BoardPicture | None,
        size: tuple[int, int] | None,
        zone_only: bool,
        joining: bool,
        left: list[str],
    ) -> list[Part]:
        grid = tile.grid
        size = picture.size if picture else size or self._stated_size(grid)
        zones = grid.zones if grid.has_hexes else [Zone(grid.name, None, _stand_in(size))]
        left += self._picture_losses(grid, picture)
        if size is None and zones[-1].grid is not None:
            left.append(f"The board's size, which only the picture has. It is taken as {_GUESSED_HEXES} hexes or more.")
        extent = size or self._guessed_size(zones, tile.reach)
        found = parts_of(self.source, zones, size, extent, _SEAM_PIXELS if joining else 0)
        return self._chosen(grid, list(found), zone_only, left)

    def _side_by_side(
        self, tiles: Sequence[Tile], parts: Mapping[int, list[Part]], size: tuple[int, int] | None, left: list[str]
    ) -> dict[int, list[Part]]:
        """The parts of the boards that can be joined, each in its frame. The board with most hexes sets the grid."""
        sizes, zooms = list[Point](), [self.zoom_of(tile.grid.board) for tile in tiles]
        for tile, zoom in zip(tiles, zooms, strict=True):
            wide, high = self.size_of(tile.grid.board) or size or self._guessed_size(tile.grid.zones)
            sizes.append((wide * zoom, high * zoom))
        corners = corners_of([tile.laid for tile in tiles], sizes)
        frames = {n: Frame.of(corners[n], sizes[n], zooms[n], tiles[n].laid.upside_down) for n in parts}
        largest = {n: max(own, key=lambda part: len(part.hexes)) for n, own in parts.items()}
        main = max(largest, key=lambda n: len(largest[n].hexes))
        lie = frames[main].lie(largest[main].printed.lie)
        middle = corners[main][0] + sizes[main][0] / 2, corners[main][1] + sizes[main][1] / 2
        framed = {}
        for n, own in parts.items():
            if frame := frames[n].snapped(largest[n].printed.lie, largest[n].hexes, lie, middle):
                framed[n] = [replace(part, frame=frame) for part in own]
            else:
                left.append(f'A join with "{tiles[n].grid.name}", whose hexes are of another size or shape.')
        return framed

    def _chosen(self, grid: Grid, found: list[Part], zone_only: bool, left: list[str]) -> list[Part]:
        """The parts that become hexes. What is left out is added to `left`."""
        if grid.only is not None:
            found = [part for part in found if part.zone is grid.only]
        elif zone_only and grid.has_margin:
            found = [part for part in found if part.zone.element is not None]
        found = [part for part in found if part.hexes]
        if any(part.tells_hexes_apart for part in found):
            # A zone that is just one hex of the map, such as a city, gives that hex its name.
            found = [part for part in found if part.tells_hexes_apart or (len(part.hexes) == 1 and part.pattern)]
        elif found:
            left.append("The names that the module reports, which do not tell hexes apart. They have their numbers.")
            found = [replace(part, pattern=part.printed.numbers) for part in found]
        parts = [replace(part, hexes=[at for at in part.hexes if part.printed.column_row(at)]) for part in found]
        if below := sum(len(part.hexes) for part in found) - sum(len(part.hexes) for part in parts):
            left.append(f"{counted(below, 'hex')} in the margin, with numbers below zero.")
        used = {part.zone for part in found}
        if grid.only is None and (boxes := [zone.name for zone in grid.zones[:-1] if zone not in used]):
            left.append(f"Zones without numbered hexes, such as tracks and boxes: {first_few_quoted(boxes)}.")
        if not any(part.hexes for part in parts):
            raise FileError.about(self.source, f'no numbered hex of "{grid.name}" lies on the board')
        return list(told_apart([part for part in parts if part.hexes], left))

    def _left_out(self, shown: Sequence[Shown]) -> Iterator[str]:
        yield "Terrain, which a module has only as a picture. Every hex is marked as not reviewed."
        if self.extensions.faults:
            yield f"Extensions: {first_few(self.extensions.faults, 5)}."
        boards = {each.tile.grid.board for each in shown}
        others = [other for other in self.grids if other.board not in boards and other.only is None]
        if hexed := [other.name for other in others if other.has_hexes]:
            yield f"Other boards with hexes: {first_few_quoted(hexed)}."

    def without_pieces(self, found: ImportedBoard) -> ImportedBoard:
        """With the account of an import that takes the map alone."""
        left, boards = list(found.left), {each.tile.grid.board for each in found.shown}
        if plain := sum(not grid.has_hexes and grid.board not in boards for grid in self.grids):
            left.append(f"{counted(plain, 'other board')} with no hex grid.")
        if count := self.catalogue.count:
            setups = counted(len(self.catalogue.setups), "set-up")
            left.append(f"{counted(count, 'piece')} and {setups}: this is the map alone.")
        return replace(found, left=tuple(left))

    def size_of(self, board: Element) -> tuple[int, int] | None:
        """In its own pixels, if that can be known."""
        if board not in self._sizes:
            picture = self._picture(grid := Grid("", board, []))
            self._sizes[board] = picture.size if picture else self._stated_size(grid)
        return self._sizes[board]

    def _picture(self, grid: Grid) -> BoardPicture | None:
        name = grid.board.get("image", "")
        if name not in self._pictures:
            # Only the last is kept. Boards often share one, and a drawing is slow to draw.
            data = self.archive.image(name) if name else b""
            where = f"{self.source}: images/{name}"
            self._pictures = {name: board_picture(data, name, where, self.archive) if data else None}
        return self._pictures[name]

    def _needed_picture(self, grid: Grid) -> BoardPicture:
        if picture := self._picture(grid):
            return picture
        raise FileError.about(self.source, f'the picture of "{grid.name}" is not in the images folder, so no hexes fit')

    def _picture_losses(self, grid: Grid, picture: BoardPicture | None) -> Iterator[str]:
        name = grid.board.get("image")
        if not name:
            yield "A picture: this board has none."
        elif picture is None:
            yield f'The picture "{name}", which is not in the images folder.'
        elif picture.links:
            yield f'{counted(picture.links, "link")} from the drawing "{name}" to other files.'

    def _stated_size(self, grid: Grid) -> tuple[int, int] | None:
        wide, high = (int(number(self.source, grid.board, key, 0)) for key in ("width", "height"))
        return (wide, high) if wide > 0 and high > 0 and not grid.board.get("image") else None

    def _guessed_size(self, zones: list[Zone], reach: Point = (0, 0)) -> Point:
        background = zones[-1].grid
        step = 0 if background is None else number(self.source, background, "dy", 64)
        wide, high = (min(max(_GUESSED_HEXES * step, far + step), _MOST_GUESSED * step) for far in reach)
        return max(wide, *(zone.box[2] for zone in zones)), max(high, *(zone.box[3] for zone in zones))


def _stand_in(size: tuple[int, int] | None) -> Element:
    across = max(64, max(size or (0,)) / 60)
    return Element("HexGrid", dy=str(across), x0=str(across / 2), y0=str(0.4 * across))


def _picture_sentence(underlays: Sequence[Underlay]) -> str:
    sizes = first_few(["{:,} by {:,}".format(*each.size) for each in underlays], 4)
    return f"{'Their pictures' if len(underlays) > 1 else 'Its picture'}, {sizes} pixels."
