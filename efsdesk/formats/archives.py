"""Reading a ZIP archive within limits. Nothing is extracted."""

import lzma
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from efsdesk.formats.errors import FileError

MAX_FILES = 200_000
DAMAGE = (EOFError, RuntimeError, ValueError, BadZipFile, zlib.error, lzma.LZMAError)
"""What `zipfile` raises for an archive that it cannot make sense of."""
_UTF8_FLAG = 0x800


class Zip:
    """`members` are by `name_of`. Every fault is a `FileError` about `where`, which calls the archive a `what`."""

    def __init__(self, file: Path | IO[bytes], where: Path | str, what: str = "zip") -> None:
        self._where, self._what = where, what
        with self._damage_reported():
            self._zip = ZipFile(file)
        if len(self._zip.infolist()) > MAX_FILES:
            self.close()
            raise FileError.about(where, f"it holds more than the limit of {MAX_FILES:,} files")
        self.members = {name_of(member): member for member in self._zip.infolist()}

    def close(self) -> None:
        self._zip.close()

    def read(self, name: str, limit: int) -> bytes:
        with self.open(name, limit) as file:
            # With no size given, `zipfile` would unpack all that there is, whatever size the member states.
            return file.read(self.members[name].file_size)

    @contextmanager
    def open(self, name: str, limit: int) -> Iterator[IO[bytes]]:
        if self.members[name].file_size > limit:
            raise FileError.about(self._where, f"{name} unpacks to more than the limit of {limit // 2**20:,} MB")
        with self._damage_reported(), self._zip.open(self.members[name]) as file:
            yield file

    @contextmanager
    def _damage_reported(self) -> Iterator[None]:
        try:
            yield
        except (OSError, *DAMAGE) as error:
            raise FileError.about(self._where, f"the {self._what} is damaged: {error}") from error


def name_of(member: ZipInfo) -> str:
    """Java reads every name as UTF-8, and so do we, although old Java and macOS do not flag it."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return plain_path(name)


def plain_path(name: str) -> str:
    """macOS stores an accent apart from its letter, and some Windows programs write backslashes."""
    return unicodedata.normalize("NFC", name).replace("\\", "/")
