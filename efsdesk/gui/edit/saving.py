"""Saving a design, with a question before anything would be lost."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from efsdesk.editing import files
from efsdesk.editing.files import Rewrite, Source
from efsdesk.editing.roster import id_from
from efsdesk.engine.scenario import Problem
from efsdesk.formats import FileError
from efsdesk.formats.library import MAP_SUFFIX
from efsdesk.gui.edit.controls import ask, some_of
from efsdesk.gui.edit.draft_keeper import DraftKeeper
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.library import library
from efsdesk.gui.edit.session import Session
from efsdesk.gui.settings import store
from efsdesk.gui.widgets import complain

_ELSEWHERE, _REPLACE = "Save as a new file…", "Replace it"
_INSIDE, _IN_MAP_FILE = "Keep the map in this scenario", "Change the map file"


class _Stop(Exception):
    """The designer said no to a question, or asked for another file."""

    def __init__(self, elsewhere: bool = False) -> None:
        self.elsewhere = elsewhere


class Saving(QObject):
    """`source` is the file that the design came from or last went to, and `file` where Save writes."""

    changed = Signal()

    def __init__(
        self, parent: QWidget, session: Session, source: Source | None, own: bool, draft: Draft | None
    ) -> None:
        super().__init__(parent)
        self._widget, self._session, self.source = parent, session, source
        self.file = source.path if source and own and not files.is_bundled(source.path) else None
        self.drafts = DraftKeeper(self, draft)
        self._map_answer: str | None = None
        self._told = False
        self.drafts.changed.connect(self._tell_of_failure)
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
            self.drafts.keep(self._session.settled, self.source.path if self.source else None, self.file is not None)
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
        path = self._ask_for_file("Share as one file, with the map inside")
        return path is not None and self.save_to(path, copy=True)

    def share_without_picture(self) -> bool:
        path = self._ask_for_file("Share as one file, without the picture", "-terrain")
        if path is None:
            return False
        design = self._session.settled
        bare = design.with_board(replace(design.board, underlay=None))
        own = [self.source.path, self.source.map_path] if self.source else []
        try:
            if any(file and os.path.realpath(file) == os.path.realpath(path) for file in own):
                self._confirm("That is the file you are working on", "It would lose its picture.", None)
            self._check_target(path, False)
            store(path, files.rewrite(bare, path).source.text.encode())
        except _Stop as stop:
            return stop.elsewhere and self.share_without_picture()
        except FileError as error:
            complain(self._widget, "It was not saved", str(error))
            return False
        self._session.said.emit(f"Saved {path}, without the picture")
        return True

    def save_to(self, path: Path, copy: bool = False) -> bool:
        """A `copy` has its map inside, and is not where the design is saved from now on."""
        path = path.absolute()
        same = self.source is not None and os.path.realpath(path) == os.path.realpath(self.source.path)
        try:
            self._check_target(path, same)
            writes = self._planned(path, same, copy)
            for write in writes:
                store(write.source.path, write.source.text.encode())
        except _Stop as stop:
            return stop.elsewhere and (self.share() if copy else self.save_as())
        except FileError as error:
            complain(self._widget, "It was not saved", f"{error}\nTry File > Save as, in another folder.")
            return False
        if same or not copy:
            self.source, self.file = writes[-1].source, path
            self._session.stack.setClean()
            self.keep_draft()
        self._session.said.emit(f"Saved {path}")
        return True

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
        dialog = QFileDialog(self._widget, title, str(folder), "Scenarios and maps (*.toml)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(files.suffix_for(design))
        name = id_from(design.setup.title)[:80] or "untitled"
        dialog.selectFile(name + ending + files.suffix_for(design))
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        return path

    def _confirm(self, headline: str, text: str, go_on: str | None = _REPLACE) -> None:
        answer = ask(self._widget, headline, text, [_ELSEWHERE, *filter(None, [go_on])])
        if answer is None or answer == _ELSEWHERE:
            raise _Stop(answer == _ELSEWHERE)

    def _check_target(self, path: Path, same: bool) -> None:
        known = self.source if same and self.source and path.exists() and not self.source.changed_on_disk() else None
        kind = files.kind_of(self._session.settled)
        there = files.kind_of(known.design) if known else files.kind_of_file(path)
        if files.is_bundled(path):
            self._confirm("Bundled files are read-only", f"Your own maps and scenarios go in {library()}.", None)
        elif there and there != kind and not (same and there == "scenario"):
            self._confirm(f"{path.name} is a {there}", f"You are about to save a {kind} over it.")
        elif there and same and not known:
            self._confirm(f"{path.name} has changed since you opened it", "Replacing it would lose those changes.")

    def _planned(self, path: Path, same: bool, copy: bool) -> list[Rewrite]:
        """The map's own file if that changes, then the design's."""
        design, source, writes = self._session.settled, self.source, []
        map_path = source.map_path if source and not copy and not design.only_map else None
        link = files.link_between(path, map_path) if map_path and map_path.is_file() else None
        if source and map_path and link:
            link = source.map_file if same else link
            if design.board != source.design.board:
                shared = files.open_source(map_path)
                if self._map_goes_in(map_path, shared, source):
                    writes.append(files.rewrite(shared.design.with_board(design.board), map_path, None, shared))
                else:
                    link = None
        if source and source.design.only_map and not design.only_map and not same:
            source = None
        writes.append(files.rewrite(design, path, link, source))
        # Saved under another name, the original still has whatever the new file lacks.
        dropped = [line for write in (writes if same else writes[:-1]) for line in write.dropped]
        if dropped:
            self._confirm("Saving would drop these from your file", some_of(dropped), "Save without them")
        return writes

    def _map_goes_in(self, map_path: Path, shared: Source, source: Source) -> bool:
        renumbered = self._session.settled.board.geometry != shared.design.board.geometry
        outdated = shared.design.board != source.design.board
        if self._map_answer != _IN_MAP_FILE or renumbered or outdated:
            text = "Other scenarios that use that file would change too."
            moved = "areas are no longer the same" if self._session.words.areas else "hexes are now numbered otherwise"
            text += f" Its {moved}, so their units would be misplaced." * renumbered
            text += " It has also changed since you opened it, and those changes would be lost." * outdated
            name = map_path.name.removesuffix(MAP_SUFFIX)
            self._map_answer = ask(self._widget, f'You changed the map "{name}"', text, [_INSIDE, _IN_MAP_FILE])
        if self._map_answer is None:
            raise _Stop
        return self._map_answer == _IN_MAP_FILE
