"""Unsaved work is written aside as it is done, and offered back if the program did not close in order."""

import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import msgspec

from efsdesk.editing.design import Design
from efsdesk.editing.files import rewrite
from efsdesk.formats import FileError
from efsdesk.gui.autosave import lock_beside
from efsdesk.gui.settings import store, user_folder


class Draft(msgspec.Struct, frozen=True):
    """The note beside a draft. `source` is the file that it came from, and `own` whether it saves there."""

    title: str
    source: bytes = b""
    own: bool = False
    name: str = ""
    time: float = 0

    @property
    def path(self) -> Path:
        return user_folder("drafts") / f"{self.name}.toml"

    @property
    def source_path(self) -> Path | None:
        return Path(os.fsdecode(self.source)) if self.source else None

    def forget(self) -> None:
        for path in (self.path, self.path.with_suffix(".json")):
            with suppress(OSError):
                path.unlink()


def abandoned_drafts() -> list[Draft]:
    """Those that no open editor holds, newest first. One whose note is lost is still listed."""
    found = []
    for path in user_folder("drafts").glob("[!.]*.toml"):
        if lock := lock_beside(path):
            lock.unlock()
            try:
                note = msgspec.json.decode(path.with_suffix(".json").read_bytes(), type=Draft)
            except (OSError, ValueError, RecursionError, msgspec.DecodeError):
                note = Draft("Unnamed draft")
            with suppress(OSError):
                found.append(msgspec.structs.replace(note, name=path.stem, time=path.stat().st_mtime))
    return sorted(found, key=lambda draft: -draft.time)


class DraftKeeper:
    """It writes in a second thread, in the order asked. `error` is why the last write failed."""

    def __init__(self, resumed: Draft | None = None) -> None:
        self.error = ""
        self._lock = lock_beside(resumed.path) if resumed else None
        self._name = resumed.name if resumed and self._lock else uuid.uuid4().hex
        self._writer = ThreadPoolExecutor(1, "drafts")

    def keep(self, design: Design, source: Path | None, own: bool) -> None:
        note = Draft(design.setup.title, os.fsencode(source or ""), own, self._name)
        with suppress(OSError):
            note.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or lock_beside(note.path)
        self._writer.submit(self._write, design, note)

    def discard(self) -> None:
        self._writer.submit(Draft("", name=self._name).forget)

    def flush(self) -> None:
        self._writer.submit(int).result()

    def close(self) -> None:
        self._writer.shutdown()
        if self._lock:
            self._lock.unlock()

    def _write(self, design: Design, note: Draft) -> None:
        try:
            store(note.path, rewrite(design, note.path).source.text.encode())
            store(note.path.with_suffix(".json"), msgspec.json.encode(note))
            self.error = ""
        except Exception as error:
            # Nothing else would ever hear of a failure in this thread.
            self.error = str(error) if isinstance(error, FileError) else repr(error)
