"""The [map.picture] table. In memory a picture's path is absolute, and in a file it is relative to that file."""

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from efsdesk.board import Board
from efsdesk.board.underlay import Underlay
from efsdesk.engine.scenario import Problem, Record
from efsdesk.formats.disk import is_file, linked
from efsdesk.formats.embedded import Embedded, is_unpacked, unpack
from efsdesk.formats.errors import FileError
from efsdesk.formats.pictures import MAX_SIDE, inspect_picture
from efsdesk.formats.records import Reader, as_table


class _Picture(Record, frozen=True, kw_only=True):
    file: str
    size: tuple[Annotated[int, Meta(ge=1, le=MAX_SIDE)], ...]
    origin: tuple[float, ...]
    across: tuple[float, ...]
    down: tuple[float, ...]
    opacity: Annotated[int, Meta(ge=0, le=100)] = 50


def read_underlay(reader: Reader, value: object) -> Underlay | None:
    place = ("map", "picture")
    read = reader.record(value, _Picture, place)
    if read is None:
        return None
    pairs: dict[str, Any] = {key: getattr(read, key) for key in ("size", "origin", "across", "down")}
    for key, pair in pairs.items():
        if len(pair) != 2:
            reader.error((*place, key), f'"{key}" is two numbers of pixels, such as [120, 85]')
            return None
    if abs(read.across[0] * read.down[1] - read.across[1] * read.down[0]) < 1:
        reader.error((*place, "down"), '"across" and "down" leave a hex less than one pixel of the picture')
        return None
    return Underlay(read.file, opacity=read.opacity, **pairs)


def underlay_table(underlay: Underlay, folder: Path | None) -> dict[str, Any]:
    file = underlay.file
    if folder is not None and is_unpacked(Path(file)):
        file = Path(file).name
    elif folder is not None and os.path.splitdrive(file)[0] == os.path.splitdrive(folder.absolute())[0]:
        file = Path(os.path.relpath(file, folder)).as_posix()
    return as_table(_Picture(**{**vars(underlay), "file": file}))


def located(board: Board, folder: Path, embedded: Embedded | None = None) -> Board:
    """With the picture that the file has inside, or that is where it says, or else that was sent along beside it."""
    if board.underlay is None:
        return board
    written = linked(folder, board.underlay.file)
    if embedded and (unpacked := unpack(embedded, written.name)):
        return with_picture_at(board, unpacked)
    found = next((path for path in (written, folder / written.name) if is_file(path)), written)
    return with_picture_at(board, found)


def with_picture_at(board: Board, path: Path) -> Board:
    assert board.underlay is not None
    return replace(board, underlay=replace(board.underlay, file=os.path.normpath(path.absolute())))


def is_lost(board: Board) -> bool:
    return board.underlay is not None and not is_file(board.underlay.file)


def picture_problems(board: Board) -> list[Problem]:
    found = []
    if board.underlay and is_lost(board):
        message = f"the picture is no longer at {board.underlay.file}, so the map is drawn without it"
        found.append(Problem("warning", message, ("map", "picture", "file")))
    elif board.underlay and (fault := _picture_fault(Path(board.underlay.file))):
        found.append(Problem("warning", f"{board.underlay.file}: {fault}", ("map", "picture", "file")))
    if board.unreviewed:
        message = f"hexes whose terrain has not been reviewed: {len(board.unreviewed):,} of {len(board.spaces):,}"
        found.append(Problem("warning", message, ("map", "unreviewed"), space=min(board.unreviewed)))
    return found


def _picture_fault(path: Path) -> str:
    """A picture can be cut short after its import, as when a map is sent."""
    try:
        status = path.stat()
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    return _inspected(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=8)
def _inspected(path: Path, size: int, modified: int) -> str:
    try:
        inspect_picture(path, path)
    except FileError as error:
        return error.problems[0].message
    return ""
