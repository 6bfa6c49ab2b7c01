"""Writing a draft after every edit, and reading one back."""

import os
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject

from efsdesk.editing import journal
from efsdesk.editing.changes import Edit, changes_between
from efsdesk.editing.design import Design
from efsdesk.formats import FileError
from efsdesk.formats.disk import append_own, write_own
from efsdesk.gui.edit.drafts import JOURNAL, NOTE, SUFFIXES, Draft, draft_file
from efsdesk.gui.files.background_writer import BackgroundWriter, remove

# A journal starts afresh when its edits take this much more room than its first line.
_SLACK = 4 * 2**20


def read_draft(draft: Draft) -> journal.Replay:
    """Raises `FileError`."""
    path = draft.path
    try:
        return journal.replay(path.read_bytes())
    except OSError as error:
        raise FileError.about(path, f"it cannot be read: {error.strerror}") from error
    except journal.JournalError as error:
        raise FileError.about(path, str(error)) from error


class DraftKeeper(BackgroundWriter):
    """It goes on in the draft `resumed` unless another window has that."""

    def __init__(self, parent: QObject, opened: Design, resumed: Draft | None = None) -> None:
        super().__init__(parent)
        self._files = _DraftFiles(resumed.name if resumed and self._claim(resumed.path) else uuid.uuid4().hex)
        self._thread.submit(self._files.prepare, opened)

    def keep(self, edit: Edit, source: Path | None, own: bool) -> None:
        self._submit(partial(self._write, edit, Draft(edit.after.setup.title, os.fsencode(source or ""), own)))
        # Apart from the write, so that the next edit need not wait for it.
        self._thread.submit(self._files.sync)

    def discard(self) -> None:
        self._submit(self._files.remove)

    def flush(self) -> None:
        """The sync that follows a write is waited for too."""
        self._thread.submit(lambda: None).result()

    def _write(self, edit: Edit, note: Draft) -> None:
        self._claim(self._files.path)
        self._files.write(edit, note)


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
            write_own(self.path.with_suffix(NOTE), msgspec.json.encode(note))
            self._note = note
        if self._opening is None or self._size > self._limit:
            before, self._opening = None, (edit.after, journal.first_line(edit.after))
        if before is None or not self._append(_line_from(before, edit)):
            opened, first = self._opening
            whole = first + _line_from(opened, edit)
            write_own(self.path, whole)
            self._size, self._limit = len(whole), 2 * len(first) + _SLACK
        self._design = edit.after

    def sync(self) -> None:
        with suppress(OSError), self.path.open("rb+") as file:
            os.fsync(file.fileno())

    def remove(self) -> None:
        self._design = self._note = None
        remove(self.path, *SUFFIXES)

    def _append(self, line: bytes) -> bool:
        if added := append_own(self.path, line, self._size):
            self._size += len(line)
        return added


def _line_from(written: Design, edit: Edit) -> bytes:
    changes = edit.changes if written is edit.before else changes_between(written, edit.after)
    return journal.next_line(changes) if changes else b""
