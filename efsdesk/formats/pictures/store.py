"""Where what came inside another file is kept: in the program's own folder, under the digest of its content."""

import atexit
import os
import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO

from efsdesk.formats.disk import home, is_file
from efsdesk.formats.errors import FileError

_FOLDER = "embedded-pictures"


def is_stored(picture: Path) -> bool:
    return _FOLDER in picture.parts[:-2]


def folder_for(digest: str) -> Path:
    """Made if need be. Raises `OSError`."""
    try:
        (folder := home() / _FOLDER / digest).mkdir(parents=True, exist_ok=True)
    except OSError:
        (folder := _temporary_folder() / _FOLDER / digest).mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def stored(
    digest: str, files: Mapping[str, bytes], write: Callable[[Path, bytes], object] = Path.write_bytes
) -> Path | None:
    """The folder that now has these files, or None if there is no room. With no files, one that was filled before."""
    if not re.fullmatch("[0-9a-f]{64}", digest):
        return None
    if not files:
        folder = (home() / _FOLDER / digest).absolute()
        return folder if os.path.isdir(folder) else None  # noqa: PTH112
    for root in (home, _temporary_folder):
        with suppress(OSError, FileError):
            (folder := (root() / _FOLDER / digest).absolute()).mkdir(parents=True, exist_ok=True)
            for name, data in files.items():
                if not is_whole(folder / name, len(data)):
                    write(folder / name, data)
            return folder
    return None


def unpack_stream(source: IO[bytes], target: Path) -> None:
    """Into a folder that `folder_for` gave. Raises `OSError`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        shutil.copyfileobj(source, file)


def is_whole(path: Path, size: int) -> bool:
    return is_file(path) and path.stat().st_size == size


@cache
def _temporary_folder() -> Path:
    """For a user whose own folder cannot be written."""
    import tempfile

    folder = tempfile.mkdtemp(prefix="efsdesk-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
