"""The one rule for replacing a file. Whatever is written for a user goes through a `Writer`.

Never replaced: an input of the same command, a file that the open scenario refers to, a read-only file, and a file of
another kind. Other pictures and PDFs are exported over. Anything else is replaced only if nothing is lost, or with
the user's consent.
"""

import filecmp
import hashlib
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct

from efsdesk.bundle import SCENARIOS
from efsdesk.engine.scenario import Problem
from efsdesk.formats.disk import is_file, is_same, scratch_for
from efsdesk.formats.errors import FileError
from efsdesk.formats.kinds import Kind, other_kind


class Content(Struct, frozen=True):
    """What is to be written. `holds` says whether it has all that an older file of its kind has."""

    kind: Kind
    data: bytes
    holds: Callable[[Path], bool] = lambda old: False


class ReplaceError(FileError):
    """A file was left as it is. `reason` completes "it ...", and no consent overrides a `final` one."""

    def __init__(self, path: Path, reason: str, final: bool, consent: str) -> None:
        if final:
            advice = f"it is never replaced, even with {consent}" if consent else "it is never replaced"
            advice += "; choose another name"
        else:
            advice = f"choose another name, or replace it with {consent}" if consent else "choose another name"
        super().__init__([Problem("error", f"it {reason}; {advice}", file=str(path))])
        self.path, self.reason, self.final = path, reason, final


class Writer:
    """Writes for one command, game or design, and remembers the files that this one has read or written.

    `referred` are the files that its scenario refers to. `consent` is how its user would say `overwrite`.
    """

    def __init__(self, referred: Iterable[Path] = (), *, overwrite: bool = False, consent: str = "") -> None:
        self.referred, self.overwrite, self._consent = list(referred), overwrite, consent
        self.inputs: set[str] = set()
        self._stamps: dict[str, str] = {}

    def knows(self, path: Path, stamp: str) -> None:
        """The file may be replaced for as long as it has this stamp: it is being edited, or its owner agreed."""
        self._stamps[os.path.realpath(path)] = stamp
        self.inputs = {name for name in self.inputs if not is_same(name, path)}

    def stamp(self, path: Path) -> str:
        """That of the file as it was last read or written here, or "" if it never was."""
        return self._stamps.get(os.path.realpath(path), "")

    def check_target(self, path: Path, kind: Kind) -> None:
        """Raises for a file that is never replaced, so that long work need not start."""
        with self._looking():
            if reason := self._never(path, kind):
                raise ReplaceError(path, reason, True, self._consent)

    def check(self, path: Path, content: Content) -> None:
        """Raises `ReplaceError` unless `write` would be allowed."""
        old = _destination(path)
        if content.kind == "saved game" and self._is_input(old) and content.holds(old):
            # Playing on in the save that was opened is an edit of it.
            self.knows(old, stamp_of(old))
        self.check_target(path, content.kind)
        if self.overwrite or content.kind == "picture or PDF" or not is_file(old) or not old.stat().st_size:
            return
        with self._looking(), suppress(OSError, FileError):
            if stamp_of(old) in (self.stamp(old) or None, _stamp(content.data)) or content.holds(old):
                return
        if self.stamp(path):
            reason = "has changed since it was opened or saved here, and those changes would be lost"
        else:
            reason = f"already holds a {content.kind}, which would be lost"
        raise ReplaceError(path, reason, False, self._consent)

    def write(self, path: Path, content: Content) -> None:
        self.check(path, content)
        before = _condition(path)
        with scratch_for(path) as scratch:
            scratch.write_bytes(content.data)
            # Another window may have saved while a large file was on its way.
            if _condition(path) != before:
                self.check(path, content)
        self.knows(path, _stamp(content.data))

    @contextmanager
    def picture(self, path: Path) -> Iterator[Path]:
        """A scratch path for a picture or a PDF, which takes the place of `path` only if all goes well."""
        self.check_target(path, "picture or PDF")
        with scratch_for(path) as scratch:
            yield scratch

    def _never(self, path: Path, kind: Kind) -> str | None:
        try:
            path = _destination(path)
            status = path.stat()
        except (OSError, ValueError):
            return None
        if not stat.S_ISREG(status.st_mode):
            cause = "a folder has that name" if path.is_dir() else "it is no ordinary file"
            raise FileError.about(path, f"it cannot be written: {cause}")
        if any(_is_or_copies(path, referred) for referred in self.referred):
            return "is a file that the scenario refers to"
        if self._is_input(path):
            return "is an input of this command"
        # An administrator is allowed to write anything, so the mode is asked as well.
        if is_bundled(path) or not status.st_mode & 0o222 or not os.access(path, os.W_OK):
            return "is read-only"
        if not status.st_size or (self.stamp(path) and self.stamp(path) == stamp_of(path)):
            return None
        other = other_kind(path, kind)
        return f"is a {other}, not a {kind}" if other else None

    def _is_input(self, path: Path) -> bool:
        return is_file(path) and any(is_same(path, name) for name in self.inputs)

    @contextmanager
    def _looking(self) -> Iterator[None]:
        """A file that is read only to judge it is no input."""
        inputs = set(self.inputs)
        try:
            yield
        finally:
            self.inputs = inputs


_commands: list[Writer] = []


@contextmanager
def command(force: bool) -> Iterator[None]:
    """Until this ends, every file that is opened for reading is an input, and `default_writer` knows it."""
    _watch_reading()
    _commands.append(Writer(overwrite=force, consent="--force"))
    try:
        yield
    finally:
        _commands.pop()


def default_writer() -> Writer:
    """That of the running command, or else one that knows no file, and so replaces none that has more."""
    return _commands[-1] if _commands else Writer()


def stamp_of(path: Path) -> str:
    """It differs whenever the content does, and is "" for a file that cannot be read. Take it before reading."""
    if is_file(path):
        with suppress(OSError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def is_bundled(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(SCENARIOS))


def free_name(path: Path, files: Callable[[Path], list[Path]] = lambda name: [name]) -> Path:
    """The first of "name (2)", "name (3)" and so on, with the same ending, none of whose `files` exists."""
    ending = path.suffix
    if ending == ".toml" and path.stem.endswith((".map", ".charts")):
        ending = "".join(path.suffixes[-2:])
    stem = path.name.removesuffix(ending)
    base, _, number = stem.rpartition(" (")
    if base and number.endswith(")") and number[:-1].isdecimal() and len(number) <= 3:
        stem = base
    names = (path.with_name(f"{stem} ({n}){ending}") for n in count(2))
    return next(name for name in names if not any(map(os.path.lexists, files(name))))


def _stamp(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _destination(path: Path) -> Path:
    """The file that a write would replace. A link's own ending says nothing of it, and "missing/../name" reaches it."""
    return Path(os.path.realpath(path))


def _condition(path: Path) -> tuple[int, int, int] | None:
    try:
        status = _destination(path).stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _is_or_copies(path: Path, referred: Path) -> bool:
    """A save has a copy of its map's picture, and the original is as precious."""
    try:
        return path.samefile(referred) or filecmp.cmp(path, referred, shallow=False)
    except (OSError, ValueError):
        return False


@cache
def _watch_reading() -> None:
    """Python tells of every file that is opened, by our readers or by a library's, so none can be forgotten."""

    def note(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and _commands:
            file, _, flags = details
            if not isinstance(file, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                _commands[-1].inputs.add(os.fsdecode(file))

    sys.addaudithook(note)
