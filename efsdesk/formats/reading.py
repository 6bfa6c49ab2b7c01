"""Reading a user's file, within a limit and with an error that names the cause. An encoding is never guessed."""

import codecs
from pathlib import Path

from efsdesk.engine.scenario import Problem
from efsdesk.formats.errors import FileError

MAX_FILE_BYTES = 256 * 2**20


class EncodingError(FileError):
    """The bytes are not text in the encoding that was tried. A reader that can be told another says how."""

    def __init__(self, where: Path | str, cause: str, line: int | None = None) -> None:
        self._where, self._cause, self._line = where, cause, line
        super().__init__(self.advising("save the file as UTF-8").problems)

    def advising(self, advice: str) -> FileError:
        return FileError([Problem("error", f"{self._cause}; {advice}", file=str(self._where), line=self._line)])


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


def read_file(path: Path, limit: int) -> bytes:
    """As `read_bytes`, but a pipe or an empty file is refused."""
    check_file(path, limit)
    return read_bytes(path, limit)


def start_of(path: Path) -> bytes:
    """Enough to tell what kind of file it is, or nothing if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(2048)
    except (OSError, ValueError):
        return b""


def read_text(path: Path) -> str:
    return decoded(read_bytes(path, MAX_FILE_BYTES), path)


def decoded(data: bytes, where: Path | str, encoding: str = "") -> str:
    """UTF-8, or UTF-16 by its byte-order mark, unless `encoding` names another. Every line ends in a newline."""
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = encoding or ("UTF-16" if marked else "UTF-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise EncodingError(where, f"this is not {encoding} text", line) from error
    except (LookupError, ValueError) as error:
        raise EncodingError(where, f'there is no encoding "{encoding}"') from error
    if "\0" in text:
        raise EncodingError(where, "it has zero bytes, so it is not text, or is UTF-16 without a byte-order mark")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
