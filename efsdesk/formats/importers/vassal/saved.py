"""A saved game or a predefined set-up: its pieces, where they lie, and the boards in use."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from efsdesk.formats.archives import Zip
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.vassal.catalogue import MAX_PIECES, too_many_pieces
from efsdesk.formats.importers.vassal.commands import PIECE_COMMANDS, Lying, Replay
from efsdesk.formats.importers.vassal.sequences import items, whole
from efsdesk.formats.importers.vassal.tiles import LaidBoard
from efsdesk.formats.importers.vassal.traits import Prototypes
from efsdesk.formats.progress import Progress

MAX_SAVE_BYTES, MAX_GAME_BYTES, MAX_COMMAND_BYTES = 256 * 2**20, 2048 * 2**20, 16 * 2**20
_HEADER, _MEMBER, _CHUNK = b"!VCSK", "savedGame", 2**20
MAX_COMMANDS = 1_000_000
_STEP = "LOG\t"
_BOARDS = re.compile(r"([^\t]*)BoardPicker\t")


@dataclass
class SavedGame:
    """`boards` are by the name or id of their map window. A log has `steps`, which may be `played`."""

    pieces: list[Lying] = field(default_factory=list)
    boards: dict[str, list[LaidBoard]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    extensions: list[str] = field(default_factory=list)
    steps: int = 0
    played: bool = False


def read_saved(
    data: bytes, where: Path | str, prototypes: Prototypes, progress: Progress, play: bool = False
) -> SavedGame:
    """With `play`, the position is that at the end of its log."""
    game, replay, ended = SavedGame(played=play), Replay(prototypes), None
    for n, written in enumerate(_commands(_text(data, where, progress), where)):
        if n >= MAX_COMMANDS:
            raise FileError.about(where, f"it has more than the limit of {MAX_COMMANDS:,} commands")
        game.steps += written.startswith(_STEP)
        if game.steps and not play:
            continue
        if (command := written.removeprefix(_STEP)).startswith(PIECE_COMMANDS):
            replay.follow(command)
            if replay.size > MAX_PIECES:
                raise too_many_pieces(where)
        elif command in ("begin_save", "end_save"):
            ended = command == "end_save"
        elif command.startswith("EXT\t"):
            game.extensions.append(items(command, "\t")[1])
        else:
            game.boards |= boards_of(command)
    game.pieces, game.unread = list(replay.pieces()), replay.unread
    if (ended is False and not game.steps) or (ended is None and not game.pieces and not game.boards):
        raise FileError.about(where, "the saved game is damaged or cut short")
    return game


def boards_of(command: str) -> dict[str, list[LaidBoard]]:
    if not (found := _BOARDS.match(command)):
        return {}
    fields = items(command, "\t")[1:]
    boards = []
    for written, column, row in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
        name, turned, *_ = items(written, "/", 2)
        boards.append(LaidBoard(name, whole(column), whole(row), turned == "rev"))
    return {found[1]: boards}


def _text(data: bytes, where: Path | str, progress: Progress) -> Iterator[bytes]:
    """In parts, since a large game unpacks to hundreds of megabytes. The oldest versions did not pack it."""
    if data.startswith((_HEADER, b"begin_save")):
        yield from _undisguised(io.BytesIO(data), len(data), where, progress)
        return
    if not data.startswith(b"PK"):
        raise FileError.about(where, "this is no VASSAL saved game, which is a ZIP archive")
    with closing(Zip(io.BytesIO(data), where, "saved game")) as archive:
        if _MEMBER not in archive.members:
            raise FileError.about(where, f"this is no VASSAL saved game: there is no {_MEMBER} in it")
        with archive.open(_MEMBER, MAX_GAME_BYTES) as member:
            yield from _undisguised(member, archive.members[_MEMBER].file_size, where, progress)


def _undisguised(file: IO[bytes], size: int, where: Path | str, progress: Progress) -> Iterator[bytes]:
    """Old versions did not disguise it."""
    start, plain = file.read(len(_HEADER)), None
    try:
        if start == _HEADER:
            key = int(file.read(2), 16)
            plain = bytes(byte ^ key for byte in range(256))
        else:
            yield start
        while part := file.read(_CHUNK):
            progress(file.tell() / size)
            yield bytes.fromhex(part.decode("ascii")).translate(plain) if plain else part
    except ValueError as error:
        raise FileError.about(where, "the saved game is damaged or cut short") from error


def _commands(parts: Iterable[bytes], where: Path | str) -> Iterator[str]:
    """Lists of commands nest, with more backslashes at each depth. Only their order matters here."""
    rest = b""
    for part in parts:
        *commands, rest = (rest + part).split(b"\x1b")
        if len(rest) > MAX_COMMAND_BYTES:
            raise FileError.about(where, f"one piece in it is over the limit of {MAX_COMMAND_BYTES // 2**20} MB")
        yield from (command.rstrip(b"\\").decode(errors="replace") for command in commands if command)
    yield rest.decode(errors="replace").rstrip()
