"""Writing a draft after every edit, and reading one back."""

import os
import uuid
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, Signal

from efsdesk.editing import journal
from efsdesk.editing.changes import Edit, changes_between
from efsdesk.editing.design import Design
from efsdesk.editing.files import open_source
from efsdesk.formats import FileError
from efsdesk.gui.autosave import lock_beside
from efsdesk.gui.edit.drafts import JOURNAL, NOTE, SCENARIO, SUFFIXES, Draft, draft_file, remove
from efsdesk.gui.settings import store

# Seconds that an edit waits for the one before it to reach the disk.
_PATIENCE = 2
# A journal starts afresh when its edits take this much more room than its first line.
_SLACK = 4 * 2**20


def read_draft(draft: Draft) -> journal.Replay:
    """Raises `FileError`."""
    path = draft.path
    if path.suffix == SCENARIO:
        return journal.Replay(open_source(path).design, 0)
    try:
        return journal.replay(path.read_bytes())
    except OSError as error:
        raise FileError.about(path, f"it cannot be read: {error.strerror}") from error
    except journal.JournalError as error:
        raise FileError.about(path, str(error)) from error


class DraftKeeper(QObject):
    """It writes in a second thread. `error` is why the last write failed, and `changed` follows a change of that."""

    changed = Signal()

    def __init__(self, parent: QObject, opened: Design, resumed: Draft | None = None) -> None:
        super().__init__(parent)
        self.error = ""
        self._lock = lock_beside(resumed.path) if resumed else None
        self._files = _DraftFiles(resumed.name if resumed and self._lock else uuid.uuid4().hex)
        self._writer = ThreadPoolExecutor(1, "drafts")
        self._latest: Future[None] | None = None
        self._stalled = False
        self._writer.submit(self._files.prepare, opened)

    def keep(self, edit: Edit, source: Path | None, own: bool) -> None:
        self._submit(partial(self._write, edit, Draft(edit.after.setup.title, os.fsencode(source or ""), own)))
        # Apart from the write, so that the next edit need not wait for it.
        self._writer.submit(self._files.sync)

    def discard(self) -> None:
        self._submit(self._files.remove)

    def flush(self) -> None:
        self._writer.submit(int).result()

    def close(self) -> None:
        self._writer.shutdown()
        if self._lock:
            self._lock.unlock()

    def _submit(self, job: Callable[[], None]) -> None:
        if self._latest:
            # Only the last edit may be missing from the disk, unless that has stalled.
            self._stalled = bool(wait([self._latest], _PATIENCE * (not self._stalled)).not_done)
            self._latest.cancel()
        self._latest = self._writer.submit(self._attempt, job)

    def _write(self, edit: Edit, note: Draft) -> None:
        if self._lock is None:
            with suppress(OSError):
                self._files.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = lock_beside(self._files.path)
        self._files.write(edit, note)

    def _attempt(self, job: Callable[[], None]) -> None:
        error = ""
        try:
            job()
        except Exception as failure:
            # Nothing else would ever hear of a failure in this thread.
            error = str(failure) if isinstance(failure, FileError) else repr(failure)
        if error != self.error:
            self.error = error
            self.changed.emit()


class _DraftFiles:
    """One draft's journal and note. A failed write leaves them as they were."""

    def __init__(self, name: str) -> None:
        self.path = draft_file(name, JOURNAL)
        self._design: Design | None = None
        self._note: Draft | None = None
        self._opening: tuple[Design, bytes] | None = None
        self._size = self._limit = 0

    def prepare(self, design: Design) -> None:
        """Encoding a whole design holds the interpreter, so it is done before the first stroke and not during it."""
        self._opening = design, journal.first_line(design)

    def write(self, edit: Edit, note: Draft) -> None:
        before, self._design = self._design, None
        if note != self._note:
            store(self.path.with_suffix(NOTE), msgspec.json.encode(note))
            self._note = note
        if self._opening is None or self._size > self._limit:
            before, self._opening = None, (edit.after, journal.first_line(edit.after))
        if before is None or not self._append(_line_from(before, edit)):
            opened, first = self._opening
            whole = first + _line_from(opened, edit)
            store(self.path, whole)
            self._size, self._limit = len(whole), 2 * len(first) + _SLACK
            remove(self.path, SCENARIO)
        self._design = edit.after

    def sync(self) -> None:
        with suppress(OSError), self.path.open("rb+") as file:
            os.fsync(file.fileno())

    def remove(self) -> None:
        self._design = self._note = None
        remove(self.path, *SUFFIXES)

    def _append(self, line: bytes) -> bool:
        with suppress(OSError), self.path.open("rb+", buffering=0) as file:
            if file.seek(0, os.SEEK_END) == self._size:
                if file.write(line) == len(line):
                    self._size += len(line)
                    return True
                file.truncate(self._size)
        return False


def _line_from(written: Design, edit: Edit) -> bytes:
    changes = edit.changes if written is edit.before else changes_between(written, edit.after)
    return journal.next_line(changes) if changes else b""
