"""Reading a user's file, within a limit and with an error that names the cause."""

from pathlib import Path

from efsdesk.formats.errors import FileError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        size = path.stat().st_size
        if size > limit:
            raise FileError.too_large(path, limit)
        with path.open("rb") as file:
            # A pipe states no size.
            data = file.read() if size else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError.unreadable(path, error) from error
    if len(data) > limit:
        raise FileError.too_large(path, limit)
    return data


def check_file(path: Path, limit: int) -> None:
    """Raises `FileError` unless it is an ordinary file that holds something."""
    try:
        size, ordinary = path.stat().st_size, path.is_file()
    except (OSError, ValueError) as error:
        raise FileError.unreadable(path, error) from error
    if not ordinary:
        raise FileError.about(path, "this is a folder; name a file" if path.is_dir() else "this is no ordinary file")
    if size > limit:
        raise FileError.too_large(path, limit)
    if not size:
        raise FileError.about(path, "the file is empty")


def start_of(path: Path) -> bytes:
    """Enough to tell what kind of file it is, or nothing if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(2048)
    except (OSError, ValueError):
        return b""
