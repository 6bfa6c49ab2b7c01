"""The position to import: a predefined set-up, a saved game, or a new game's at-start stacks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from efsdesk.board import Point
from efsdesk.engine.wording import first_few
from efsdesk.formats.disk import is_file
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.vassal.boards import Grid, Tile
from efsdesk.formats.importers.vassal.catalogue import Predefined
from efsdesk.formats.importers.vassal.module import Module
from efsdesk.formats.importers.vassal.places import Table
from efsdesk.formats.importers.vassal.saved import MAX_SAVE_BYTES, SavedGame, read_saved
from efsdesk.formats.importers.vassal.zones import zone_at
from efsdesk.formats.progress import Progress, unwatched
from efsdesk.formats.reading import read_file


@dataclass(frozen=True)
class Position:
    """A new game has nothing `saved`."""

    name: str = ""
    saved: SavedGame | None = None

    def table_in(self, module: Module, preferred: Sequence[Tile] = ()) -> Table:
        return Table(module, self.saved.boards if self.saved else {}, preferred)

    def title_in(self, module: Module) -> str:
        return f"{module.title}: {self.name}" if self.name else module.title


def named_setup(module: Module, name: str) -> Predefined | Path:
    """By its name, with or without its menus, or by its file. Raises `FileError`."""
    setups, wanted = module.catalogue.setups, _plain(name)
    if titled := [each for each in setups if _plain(each.title) == wanted]:
        return titled[0]
    named = [each for each in setups if _plain(each.name) == wanted]
    if len({each.file for each in named}) > 1:
        titles = first_few([f'"{each.title}"' for each in named])
        raise FileError.about(module.source, f'several set-ups are called "{name}"; use one of: {titles}')
    if named:
        return named[0]
    if is_file(Path(name)):
        return Path(name)
    if by_file := [each for each in setups if each.file and each.file.casefold() == wanted]:
        return by_file[0]
    known = f"use one of: {first_few([each.title for each in setups], 40)}" if setups else "the module has none"
    raise FileError.about(module.source, f'"{name}" is neither a set-up nor a file; {known}')


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def read_position(module: Module, setup: Predefined | Path | None, progress: Progress = unwatched) -> Position:
    prototypes = module.catalogue.prototypes
    if isinstance(setup, Path):
        data, is_log = read_file(setup, MAX_SAVE_BYTES), setup.suffix.casefold() in (".vlog", ".log")
        return Position(setup.stem, read_saved(data, setup, prototypes, progress, play=is_log))
    if setup is None or not setup.file:
        return Position(setup.name if setup else "")
    if not (data := module.archive.file([setup.file], MAX_SAVE_BYTES)):
        raise FileError.about(module.source, f'the set-up "{setup.name}" is "{setup.file}", which is not in the module')
    return Position(setup.name, read_saved(data, f"{module.source}: {setup.file}", prototypes, progress))


def boards_for(module: Module, position: Position) -> list[Tile]:
    """The board with hexes that has most of the position's pieces, and any more with hexes that lie beside it.

    One with numbers goes first, since a chart of reinforcements may snap them to a bare hex grid.
    """
    table = position.table_in(module)
    if position.saved:
        spots = [table.at(each.spot) for each in position.saved.pieces if not each.deck]
    else:
        stacked = (slot for slot in module.catalogue.slots if slot.stack is not None and not slot.in_deck)
        spots = [spot for slot in stacked if (spot := table.at_start(slot))]
    pieces = Counter(spot.board for spot in spots)

    def merit(grid: Grid) -> tuple[int, ...]:
        in_use = bool(table.around(grid.board))
        return grid.has_hexes, in_use, grid.is_numbered, pieces[grid.board]

    best = max(module.grids, key=merit)
    whole = {grid.board: grid for grid in module.grids if grid.only is None}
    tiles = [Tile(whole.get(board) or Grid("", board, []), laid) for board, laid in table.around(best.board)]
    if sum(tile.grid.has_hexes for tile in tiles) > 1:
        return tiles
    pixels = [spot.pixel for spot in spots if spot.board is best.board]
    xs, ys = zip((0.0, 0.0), *pixels, strict=True)
    return [_played_part(module, Tile(best, reach=(max(xs), max(ys))), pixels)]


def _played_part(module: Module, whole: Tile, pixels: Sequence[Point]) -> Tile:
    """The whole board, unless the game is played in a zone that it would leave out for lying on another grid."""
    alone = {grid.only: grid for grid in module.grids if grid.board is whole.grid.board and grid.only}
    if not alone:
        return whole
    pieces = Counter(zone_at(whole.grid.zones, pixel) for pixel in pixels)
    fullest = max((zone for zone in alone if zone.reports_numbers), key=pieces.__getitem__, default=None)
    if fullest is None or not pieces[fullest]:
        return whole
    with suppress(FileError):
        if pieces[fullest] > sum(pieces[zone] for zone in module.board([whole]).shown[0].hexed):
            return whole._replace(grid=alone[fullest])
    return whole
