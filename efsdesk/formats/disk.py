"""Reading text as people save it, and writing so that a failure keeps the old file."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from efsdesk.formats.errors import FileError


def is_file(path: Path | str) -> bool:
    """Unlike `Path.is_file`, this never raises for an impossible name."""
    return os.path.isfile(path)  # noqa: PTH113


def linked(folder: Path, written: str) -> Path:
    """The file that another one in `folder` names. That may have been written on Windows."""
    return folder / written.replace("\\", "/").replace("\0", "")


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
