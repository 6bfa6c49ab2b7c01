"""Writing so that a failure or a crash keeps the old file. Whether it may be replaced is for `replacing` to say."""

import os
import platform
import re
import shutil
import sys
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path, PureWindowsPath

from efsdesk.formats.errors import FileError

_SCRATCH = re.compile(r"efsdesk-(?P<machine>[0-9a-f]{8})-(?P<process>[1-9]\d{0,8})-[0-9a-f]{8}\.part")
# Seconds after which a scratch file is taken for abandoned, where its process cannot be asked after.
_ABANDONED = 60 * 60
# Windows says "access denied" or "sharing violation" while a virus scanner, an indexer or a viewer holds a file.
_HELD = (5, 32)
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_CONFINES: ContextVar[Path | None] = ContextVar("confines", default=None)


class OutsideError(Exception):
    """A link leaves the folder of `confined_to`. It is no `FileError`, so that no reader goes on without the file."""

    def __init__(self, link: str) -> None:
        self.link = link


def is_file(path: Path | str) -> bool:
    """Unlike `Path.is_file`, this never raises for an impossible name."""
    return os.path.isfile(path)  # noqa: PTH113


def is_same(a: Path | str, b: Path | str) -> bool:
    """Through links too, and whatever the letter case where the disk ignores it."""
    try:
        return Path(a).samefile(b)
    except (OSError, ValueError):
        return os.path.realpath(a) == os.path.realpath(b)


def linked(folder: Path, written: str) -> Path:
    """The file that another one in `folder` names. That may have been written on Windows."""
    link = written.replace("\\", "/").replace("\0", "")
    confines = _CONFINES.get()
    if confines and (
        PureWindowsPath(link).anchor or not Path(os.path.normpath(folder / link)).is_relative_to(confines)
    ):
        raise OutsideError(written)
    return folder / link


def sent_along(folder: Path, written: str) -> Path:
    """As `linked`. If there is no such file, one of its name that lies in `folder` will do."""
    path = linked(folder, written)
    return next(filter(is_file, (path, folder / path.name)), path)


def link_from(folder: Path, file: Path | str) -> str | None:
    """How a file in `folder` names another. None if that is on another drive."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:
        return None


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Until this ends, `linked` follows no link out of the folder."""
    token = _CONFINES.set(folder)
    try:
        yield
    finally:
        _CONFINES.reset(token)


def portable_name(text: str) -> str:
    """A file name that every system allows. Windows forbids some signs, a final dot, and names such as `CON.png`."""
    from pathvalidate import sanitize_filename

    return str(sanitize_filename(text.encode(errors="replace").decode(), replacement_text="-")).strip(". ")


def home() -> Path:
    """The folder of the program's own files. It may not exist yet."""
    import platformdirs

    return Path(os.environ.get("EFSDESK_HOME") or platformdirs.user_data_path("efsdesk", appauthor=False))


def make_folder_for(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError.about(path, f"its folder cannot be made: {error.strerror}") from error


@contextmanager
def scratch_for(path: Path) -> Iterator[Path]:
    """A scratch path to fill, which takes the place of `path` only if all goes well."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f"efsdesk-{_machine()}-{os.getpid()}-{uuid.uuid4().hex[:8]}.part"
    try:
        _sweep(target.parent)
        yield scratch
        with scratch.open("rb+") as written:
            _sync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        _rename(scratch, target)
        _sync_folder(target.parent)
    except OSError as error:
        held = getattr(error, "winerror", None) in _HELD
        advice = "; close it in any program that has it open" if held else ""
        raise FileError.about(path, f"it cannot be written: {error.strerror or error}{advice}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_own(path: Path, data: bytes) -> None:
    """For the program's own files, such as settings and autosaves, which are replaced without a question."""
    make_folder_for(path)
    with scratch_for(path) as scratch:
        scratch.write_bytes(data)


def append_own(path: Path, data: bytes, size: int, *, durably: bool = False) -> bool:
    """Add to a file of the program's own. False if that fails, or if it is not `size` bytes long as expected."""
    with suppress(OSError), path.open("rb+", buffering=0) as file:
        if file.seek(0, os.SEEK_END) == size:
            if file.write(data) == len(data):
                if durably:
                    _sync(file.fileno())
                return True
            file.truncate(size)
    return False


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. Some external and network disks refuse the full sync.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """So that the new name outlives a power cut. Windows cannot open a folder, and some disks cannot sync one."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _rename(scratch: Path, target: Path) -> None:
    for pause in _PAUSES:
        try:
            scratch.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
        time.sleep(pause)
    scratch.replace(target)


def _sweep(folder: Path) -> None:
    """Remove the scratch files that killed writes left here."""
    with suppress(OSError):
        for path in list(folder.glob("efsdesk-*.part")):
            if found := _SCRATCH.fullmatch(path.name):
                ended = found["machine"] == _machine() and _has_ended(int(found["process"]))
                if ended or time.time() - path.stat().st_mtime > _ABANDONED:
                    path.unlink()


def _has_ended(process: int) -> bool:
    # On Windows, signal 0 is no mere question.
    if os.name == "posix":
        try:
            os.kill(process, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
    return False


def _machine() -> str:
    """A folder may be shared with machines whose processes we cannot see."""
    return f"{zlib.crc32(os.fsencode(platform.node())):08x}"
