"""Turning bytes into text, for the whole program. An encoding is never guessed."""

import codecs
from pathlib import Path

from efsdesk.engine.scenario import Problem
from efsdesk.formats.errors import FileError
from efsdesk.formats.reading import read_bytes

MAX_FILE_BYTES = 256 * 2**20


class EncodingError(FileError):
    """The bytes are not text in the encoding that was tried. A reader that can be told another says how."""

    def __init__(self, where: Path | str, cause: str, line: int | None = None) -> None:
        self._where, self._cause, self._line = where, cause, line
        super().__init__(self.advising("save the file as UTF-8").problems)

    def advising(self, advice: str) -> FileError:
        return FileError([Problem("error", f"{self._cause}; {advice}", file=str(self._where), line=self._line)])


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
