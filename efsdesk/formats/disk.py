"""Reading text as people save it, and writing so that a failure keeps the old file."""

import codecs
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from efsdesk.formats.errors import FileError

MAX_FILE_BYTES = 256 * 2**20


def is_file(path: Path | str) -> bool:
    """Unlike `Path.is_file`, this never raises for an impossible name."""
    return os.path.isfile(path)  # noqa: PTH113


def linked(folder: Path, written: str) -> Path:
    """The file that another one in `folder` names. That may have been written on Windows."""
    return folder / written.replace("\\", "/").replace("\0", "")


def read_text(path: Path) -> str:
    """UTF-8 or, by its mark, UTF-16, with any line ending turned into a newline."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise FileError.about(path, f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        data = path.read_bytes()
    except OSError as error:
        raise FileError.about(path, f"it cannot be read: {error.strerror}") from error
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError.about(path, "this is not UTF-8 text; save the file as UTF-8", line) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path to fill, which takes the place of `path` only if all goes well."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{uuid.uuid4().hex[:12]}{target.suffix}")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise FileError.about(path, f"it cannot be written: {error.strerror or error}") from error
    finally:
        if os.path.lexists(scratch):
            scratch.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)
