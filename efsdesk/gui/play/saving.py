"""Saving a game: to the player's file when they ask, and to its autosave always."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from efsdesk.formats import FileError
from efsdesk.formats.own.links import pictures_of
from efsdesk.formats.replacing import Writer
from efsdesk.formats.save_comparing import is_same_save
from efsdesk.formats.saves import SAVE_SUFFIX, save_content
from efsdesk.gui.dialogs import ask, complain
from efsdesk.gui.files.autosave import Autosaver, Recent, recent_games
from efsdesk.gui.files.choosing import ask_for_file
from efsdesk.gui.files.replacing import write_asking
from efsdesk.gui.play.session import Session
from efsdesk.gui.sentences import dotted
from efsdesk.gui.settings import Settings
from efsdesk.gui.timers import IdleTimer


class Saving(QObject):
    """`in_file` is whether `file` holds the game as it stands. `changed` follows any change of `status`.

    `stamp` is that of `file` when this game was read from it or last saved there.
    """

    changed = Signal()

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        settings: Settings,
        file: Path | None,
        autosave: Path | None,
        stamp: str = "",
    ) -> None:
        super().__init__(parent)
        self._widget, self._session, self._settings = parent, session, settings
        self.file = file.absolute() if file else None
        self._stamp, self._changes = stamp, 0
        self.in_file = file is not None and (autosave is None or is_same_save(file, autosave))
        self._file_error, self._complained = "", False
        self._autosaved = autosave is not None
        if self.file and not autosave:
            twins = (r.autosave_path for r in recent_games() if r.file_path == self.file)
            autosave = next((path for path in twins if is_same_save(path, self.file)), None)
        self.autosaver = Autosaver(self, autosave)
        self.autosaver.finished.connect(self._written)
        session.edited.connect(self._game_changed)
        self._idle = IdleTimer(self)
        self._idle.went_idle.connect(self._prepare)
        self._idle.start()
        if self.in_file:
            self.autosave()

    @property
    def error(self) -> str:
        return "" if self.in_file else self._file_error or self.autosaver.error

    @property
    def status(self) -> str:
        if self.in_file:
            return "Saved"
        if self.error:
            return "Not saved"
        return "Autosaved" if self._autosaved else ""

    def close(self) -> None:
        self._idle.stop()
        self.autosaver.close()

    def autosave(self) -> None:
        session = self._session
        status = session.rules.status(session.game.view(None)) if session.past else session.status
        where = dotted(status.turn, status.phase if session.watching else session.prompt.title)
        note = Recent(session.game.scenario.setup.title, where, os.fsencode(self.file or ""), stamp=self._stamp)
        self.autosaver.write(session.game, note)

    def save(self) -> bool:
        return self.save_to(self.file) if self.file else self.save_as()

    def save_as(self) -> bool:
        name = self.file.stem if self.file else self._session.game.scenario.setup.title
        path = ask_for_file(self._widget, self._settings, "Save the game", name, "Saved games", SAVE_SUFFIX)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        game, changes = self._session.game, self._changes
        writer = Writer(pictures_of(game.scenario.board, game.scenario.setup))
        if self.file:
            writer.knows(self.file, self._stamp)
        try:
            written = write_asking(self._widget, writer, path.absolute(), save_content(game))
        except FileError as error:
            self._file_error = str(error)
            complain(self._widget, "The game was not saved", f"{error}\nTry File > Save as, in another folder.")
            self.changed.emit()
            return False
        if written is None:
            return False
        self.file, self._stamp, self._file_error = written, writer.stamp(written), ""
        # The computer may have played on while a question waited.
        self.in_file = self._changes == changes
        self.autosave()
        self.changed.emit()
        return True

    def may_close(self) -> bool:
        """The autosave keeps the game, so there is a question only if that failed."""
        self.autosaver.flush()
        if self.autosaver.error and not self.in_file:
            self.autosave()
            self.autosaver.flush()
        if self.in_file or not self.autosaver.error:
            return True
        text = f"{self.autosaver.error}\nSave it somewhere else?"
        answer = ask(self._widget, "This game is not saved", text, ["Save", "Discard"])
        return self.save_as() if answer == "Save" else answer == "Discard"

    def _prepare(self) -> None:
        self._idle.stop()
        self.autosaver.prepare(self._session.game)

    def _game_changed(self) -> None:
        self.in_file = False
        self._changes += 1
        self.autosave()

    def _written(self) -> None:
        error = self.autosaver.error
        self._autosaved = not error
        if not error:
            self._complained = False
        elif not (self._complained or self.in_file):
            complain(self._widget, "The autosave failed", f"{error}\nUse File > Save as to keep this game elsewhere.")
            self._complained = True
        self.changed.emit()
