"""The pictures under a map. In memory a picture's path is absolute, and in a file it is relative to that file."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from efsdesk.board import Board, Border, HexGrid
from efsdesk.board.underlay import Underlay
from efsdesk.engine.record_shapes import Record
from efsdesk.engine.scenario import Place, Problem
from efsdesk.formats.disk import is_file, link_from, sent_along
from efsdesk.formats.pictures.checks import MAX_SIDE, fault_in, inspect_picture
from efsdesk.formats.pictures.embedded import Embedded, map_pictures, unpack
from efsdesk.formats.pictures.store import is_stored
from efsdesk.formats.records import Reader, as_table

MAX_PICTURES = 100


class _Picture(Record, frozen=True, kw_only=True):
    file: str
    size: tuple[Annotated[int, Meta(ge=1, le=MAX_SIDE)], ...]
    origin: tuple[float, ...]
    across: tuple[float, ...]
    down: tuple[float, ...]
    opacity: Annotated[int, Meta(ge=0, le=100)] = 50
    sheet: str = ""


def read_underlays(reader: Reader, table: Mapping[str, Any], grid: HexGrid) -> tuple[Underlay, ...]:
    """From the `picture` or the `pictures` of a [map] table."""
    several = reader.items(table.get("pictures", []))
    if len(several) > MAX_PICTURES:
        reader.error(("map", "pictures"), f"a map has at most {MAX_PICTURES} pictures")
        return ()
    written: dict[Place, object] = {("map", "picture"): table["picture"]} if "picture" in table else {}
    written |= {("map", "pictures", n): value for n, value in enumerate(several)}
    return tuple(filter(None, (_read(reader, value, place, grid) for place, value in written.items())))


def _read(reader: Reader, value: object, place: Place, grid: HexGrid) -> Underlay | None:
    read = reader.record(value, _Picture, place)
    if read is None:
        return None
    pairs: dict[str, Any] = {"size": read.size, "origin": read.origin, "across": read.across, "down": read.down}
    for key, pair in pairs.items():
        if len(pair) != 2:
            reader.error((*place, key), f'"{key}" is two numbers of pixels, such as [120, 85]')
            return None
    if abs(read.across[0] * read.down[1] - read.across[1] * read.down[0]) < 1:
        reader.error((*place, "down"), '"across" and "down" leave a hex less than one pixel of the picture')
        return None
    sheet = next((each.name for each in grid.sheets if each.name.casefold() == read.sheet.casefold()), "")
    if read.sheet and not sheet:
        reader.error((*place, "sheet"), f'the map has no sheet "{read.sheet[:40]}"')
    return Underlay(read.file, opacity=read.opacity, sheet=sheet, **pairs)


def underlay_tables(board: Board, folder: Path | None) -> dict[str, Any]:
    """One picture is written as older versions read it."""
    tables = [_table(underlay, folder) for underlay in board.underlays]
    return {"picture": tables[0]} if len(tables) == 1 else {"pictures": tables}


def picture_tables(map_table: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [map_table["picture"]] if "picture" in map_table else list(map_table.get("pictures", ()))


def _table(underlay: Underlay, folder: Path | None) -> dict[str, Any]:
    file = underlay.file
    if folder is not None and is_stored(Path(file)):
        file = Path(file).name
    elif folder is not None:
        file = link_from(folder, file) or file
    return as_table(_Picture(**{**vars(underlay), "file": file}))


def with_pictures_found(board: Board, folder: Path, embedded: Embedded | None = None) -> Board:
    """With each picture that the file has inside, or that is where it says, or else that was sent along beside it."""
    inside, paths = [embedded, *embedded.more] if embedded else [], []
    for n, underlay in enumerate(board.underlays):
        found = sent_along(folder, underlay.file)
        paths.append((unpack(inside[n], found.name) if n < len(inside) else None) or found)
    return _with_files(board, paths)


def with_pictures_moved(board: Board, new_place: Callable[[Path], Path]) -> Board:
    """`new_place` is asked once for each file."""
    places = {file: new_place(file) for file in map_pictures(board)}
    return _with_files(board, [places[Path(underlay.file)] for underlay in board.underlays])


def _with_files(board: Board, paths: Sequence[Path]) -> Board:
    files = (os.path.normpath(path.absolute()) for path in paths)
    underlays = tuple(replace(underlay, file=file) for underlay, file in zip(board.underlays, files, strict=True))
    return replace(board, underlays=underlays) if underlays else board


def lost_pictures(board: Board) -> list[Path]:
    return [file for file in map_pictures(board) if not is_file(file)]


def picture_problems(board: Board) -> list[Problem]:
    found = []
    for n, underlay in enumerate(board.underlays):
        place: Place = ("map", "pictures", n, "file") if len(board.underlays) > 1 else ("map", "picture", "file")
        if not is_file(underlay.file):
            message = f"the picture is no longer at {underlay.file}, so the map is drawn without it"
            found.append(Problem("warning", message, place))
        elif fault := fault_in(Path(underlay.file), _inspect):
            found.append(Problem("warning", f"{underlay.file}: {fault}", place))
    if board.unreviewed:
        message = f"hexes whose terrain has not been reviewed: {len(board.unreviewed):,} of {len(board.spaces):,}"
        found.append(Problem("warning", message, ("map", "unreviewed"), space=min(board.unreviewed)))
    reviews = ("hexsides", "hexsides", board.border_review), ("routes", "route steps", board.route_review)
    for key, noun, review in reviews:
        if pairs := frozenset[Border]().union(*review.proposed.values()):
            message = f"{noun} proposed and not reviewed: {len(pairs):,}"
            found.append(Problem("warning", message, ("map", "proposed", key), space=min(pairs)[0]))
    return found


def _inspect(path: Path) -> None:
    """A picture can be cut short after its import, as when a map is sent."""
    inspect_picture(path, path)
