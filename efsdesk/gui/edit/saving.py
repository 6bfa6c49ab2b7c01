"""Saving a design: to the designer's file when they ask, and to its draft always."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from efsdesk.editing import files
from efsdesk.editing.files import Source
from efsdesk.editing.roster import id_from
from efsdesk.engine.scenario import Problem
from efsdesk.formats import FileError
from efsdesk.formats.disk import is_same
from efsdesk.formats.replacing import Writer, is_bundled
from efsdesk.gui.dialogs import ask, complain
from efsdesk.gui.edit.draft_keeper import DraftKeeper
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.library import library
from efsdesk.gui.edit.save_questions import DeclinedError, SaveQuestions
from efsdesk.gui.edit.session import Session
from efsdesk.gui.files.choosing import ask_where


class Saving(QObject):
    """`source` is the file that the design came from or last went to, and `file` where Save writes.

    `exports` remembers the spreadsheets that were made of it.
    """

    changed = Signal()

    def __init__(
        self, parent: QWidget, session: Session, source: Source | None, own: bool, draft: Draft | None
    ) -> None:
        super().__init__(parent)
        self._widget, self._session, self.source = parent, session, source
        self.file = source.path if source and own and not source.packed and not is_bundled(source.path) else None
        self.drafts = DraftKeeper(self, session.settled, draft)
        self._questions = SaveQuestions(parent)
        self._told = False
        self.exports = Writer()
        self.drafts.error_changed.connect(self._tell_of_failure)
        session.stack.indexChanged.connect(self.keep_draft)
        if source is None or session.settled != source.design:
            session.stack.resetClean()
            self.keep_draft()

    @property
    def unsaved(self) -> bool:
        return not self._session.stack.isClean()

    @property
    def status(self) -> str:
        if self.unsaved:
            return "Not saved, and no draft can be kept" if self.drafts.error else "Not saved, but a draft is kept"
        return "Saved" if self.file else "Read-only: saving makes your own copy"

    def unknown_keys(self) -> list[Problem]:
        return [fault for fault in self.source.faults if fault.severity == "warning"] if self.source else []

    def keep_draft(self) -> None:
        if self.unsaved:
            self.drafts.keep(self._session.latest, self.source.path if self.source else None, self.file is not None)
        else:
            self.drafts.discard()
        self.changed.emit()

    def save(self) -> bool:
        self._finish_typing()
        return self.save_to(self.file) if self.file else self.save_as()

    def save_as(self) -> bool:
        path = self._ask_for_file("Save the map" if self._session.settled.only_map else "Save the scenario")
        return path is not None and self.save_to(path)

    def share(self) -> bool:
        path = self._ask_for_file("Share as one file, with its map, picture and charts inside")
        return path is not None and self.save_to(path, copy=True)

    def share_without_picture(self) -> bool:
        def write(path: Path) -> None:
            (made,) = self._questions.without_picture(self._session.settled, self.source, path)
            made.do()
            self._session.said.emit(f"Saved {made.source.path}, without the picture")

        path = self._ask_for_file("Share as one file, without the picture", "-terrain")
        return path is not None and self._attempt(partial(write, path), self.share_without_picture)

    def save_to(self, path: Path, copy: bool = False) -> bool:
        """A `copy` needs no other file, and is not where the design is saved from now on."""
        return self._attempt(partial(self._write, path.absolute(), copy), self.share if copy else self.save_as)

    def may_close(self) -> bool:
        self._finish_typing()
        if not self.unsaved:
            return True
        title = self._session.settled.setup.title
        answer = ask(self._widget, f"Save the changes to {title}?", "They are lost otherwise.", ["Save", "Discard"])
        return self.save() if answer == "Save" else answer == "Discard"

    def close(self) -> None:
        self.drafts.discard()
        self.drafts.close()

    def _attempt(self, write: Callable[[], None], elsewhere: Callable[[], bool]) -> bool:
        try:
            write()
        except DeclinedError as declined:
            return declined.elsewhere and elsewhere()
        except FileError as error:
            complain(self._widget, "It was not saved", f"{error}\nTry again in another folder.")
            return False
        return True

    def _write(self, path: Path, copy: bool) -> None:
        writes = self._questions.writes(self._session.settled, self.source, path, self.file is not None, copy)
        for write in writes:
            write.do()
        path = writes[-1].source.path
        if not copy or (self.source and is_same(path, self.source.path)):
            self.source, self.file = writes[-1].source, path
            self._session.stack.setClean()
            self.keep_draft()
        self._session.said.emit(f"Saved {path}")

    def _tell_of_failure(self) -> None:
        """Once, until a draft has been kept again."""
        error = self.drafts.error
        if error and not self._told:
            complain(self._widget, "No draft can be kept", f"{error}\nUse File > Save as to keep your work elsewhere.")
        self._told = bool(error)
        self.changed.emit()

    def _finish_typing(self) -> None:
        if focused := self._widget.focusWidget():
            focused.clearFocus()
            focused.setFocus()

    def _ask_for_file(self, title: str, ending: str = "") -> Path | None:
        self._finish_typing()
        design = self._session.settled
        folder = self.file.parent if self.file else library()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        name = id_from(design.setup.title)[:80] or "untitled"
        kinds = {"Scenarios and maps": files.suffix_for(design)}
        return ask_where(self._widget, title, folder, name + ending, kinds, also=[".toml"])
