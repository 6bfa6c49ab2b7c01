"""The strip under the map for looking back: scrubbing, bookmarks with notes, and branches."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from efsdesk.engine.chronicle import Span, starts
from efsdesk.engine.history import Patch
from efsdesk.engine.journal import Note
from efsdesk.engine.state import State
from efsdesk.formats import FileError
from efsdesk.formats.disk import is_same
from efsdesk.formats.replacing import Writer
from efsdesk.formats.saves import SAVE_SUFFIX, save_content
from efsdesk.gui.dialogs import Dialog, reporting
from efsdesk.gui.fields import Choice
from efsdesk.gui.files.choosing import ask_for_file
from efsdesk.gui.files.replacing import write_asking
from efsdesk.gui.play.saving import Saving
from efsdesk.gui.play.session import Question, Session
from efsdesk.gui.play.solo.track import Track
from efsdesk.gui.settings import Settings
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import button, entry, label, popup, row

_MENU_LETTERS = 60


class Timeline(QFrame):
    """`open_file` is given the path of a branch that the player wants opened."""

    def __init__(self, session: Session, saving: Saving, settings: Settings, open_file: Callable[[Path], None]) -> None:
        super().__init__()
        self._session, self._game, self._saving, self._settings = session, session.game, saving, settings
        self._open_file = open_file
        self.setProperty("look", "status-bar")
        self.track = Track(session.game)
        self.span = Choice({span: f"By {span}" for span in get_args(Span)}, letters=0, name="Step by")
        self.span.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.earlier = button("Earlier", partial(self.step, -1), presses="repeatedly")
        self.later = button("Later", partial(self.step, 1), presses="repeatedly")
        self.mark = button("Bookmark…", self.edit_note, tip="Mark this moment, with a note if you like")
        self.marks = button("Bookmarks", self._list_notes)
        branch = button("Branch…", self.branch, tip="Save a new game that starts from this moment")
        steps = self.span, self.earlier, self.later
        self.setLayout(row(*steps, self.track, self.mark, self.marks, branch, spacing=6, margin=(12, 2)))
        # A drag can outrun the map, so only the latest place is shown.
        self._seek = one_shot(self, lambda: session.look_at(self.track.at))
        self.track.sought.connect(self._sought)
        self.track.stepped.connect(self.step)
        session.changed.connect(self._refresh)
        session.edited.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def step(self, way: int, span: Span | None = None) -> None:
        at = self._session.shown.done
        beyond = [done for done in self._stops(span) if (done - at) * way > 0]
        if beyond:
            self._session.look_at(beyond[0 if way > 0 else -1])

    def edit_note(self) -> "NoteDialog":
        at = self._session.shown.done
        dialog = NoteDialog(self, self._session, at, self._when(at))
        dialog.open()
        return dialog

    def branch(self) -> None:
        session, own = self._session, self._saving.file
        made = self._game.branch(session.shown.done)
        name = f"{own.stem if own else made.scenario.setup.title}, what if on turn {made.state.turn}"
        path = ask_for_file(self, self._settings, "Save the branch", name, "Saved games", SAVE_SUFFIX)
        if path is None:
            return
        with reporting(self, "The branch was not saved"):
            if own and is_same(path, own):
                raise FileError.about(path, "this game is saved there; give the branch another name")
            if path := write_asking(self, Writer(), path, save_content(made)):
                text = f"The branch is saved as {path.name}. If you open it, this game waits on the start page."
                session.ask(Question(text, "Open the branch", partial(self._open, path), no="Stay here"))

    def _open(self, path: Path) -> None:
        self._saving.autosave()
        self._open_file(path)

    def _stops(self, span: Span | None = None) -> list[int]:
        return sorted({*starts(self._game.history, span or self.span.currentData()), self._game.done})

    def _sought(self, done: int, exactly: bool) -> None:
        self.track.at = done if exactly else min(self._stops(), key=lambda stop: abs(stop - done))
        self.track.update()
        self._seek.start()

    def _when(self, at: int) -> str:
        history = self._game.history
        moment: Patch | State
        if at:
            moment = history[at - 1].after
        elif history:
            moment = history[0].before
        else:
            moment = self._game.state
        rules, setup = self._game.rules, self._game.scenario.setup
        turn, phase = f"{rules.vocabulary.turn} {moment.turn}", rules.phase_title(setup, moment.phase)
        return f"{turn}, {phase}" if phase else turn

    def _list_notes(self) -> None:
        menu = popup(self)
        for note in self._game.journal.notes:
            entry(menu, self._heading(note), partial(self._session.look_at, note.at))
        menu.popup(self.marks.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def _heading(self, note: Note) -> str:
        text = " ".join(note.text.split())
        text = text if len(text) <= _MENU_LETTERS else f"{text[:_MENU_LETTERS]}…"
        return ": ".join(filter(None, (self._when(note.at), text)))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        at, journal = self._session.shown.done, self._game.journal
        self.track.at = at
        self.track.update()
        self.earlier.setEnabled(at > 0)
        self.later.setEnabled(at < len(self._game.history))
        self.mark.setText("Edit note…" if journal.note_at(at) else "Bookmark…")
        self.marks.setEnabled(bool(journal.notes))


class NoteDialog(Dialog):
    def __init__(self, parent: Timeline, session: Session, at: int, when: str) -> None:
        super().__init__(parent, "Bookmark", (460, 240))
        self._session, self._at = session, at
        note = session.game.journal.note_at(at)
        self.text = QPlainTextEdit(note.text if note else "")
        self.text.setPlaceholderText("A note, if you like. It is printed in the after-action report.")
        self.text.setTabChangesFocus(True)
        keep = button("Keep", lambda: self._finish(self.text.toPlainText().strip()), "main")
        keep.setShortcut("Ctrl+Return")
        remove = [button("Remove the bookmark", partial(self._finish, None))] if note else []
        self.set_body(label(when, "title"), self.text, left=(*remove, None), done=keep)

    def _finish(self, text: str | None) -> None:
        self._session.note(self._at, text)
        self.accept()
