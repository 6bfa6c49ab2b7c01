"""Saving a game: to the player's file when they ask, and to its autosave always."""

import os
import re
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from efsdesk.formats import FileError, write_save
from efsdesk.formats.saves import SAVE_SUFFIX
from efsdesk.gui.autosave import Autosaver, Recent, recent_games, same_bytes
from efsdesk.gui.play.session import Session
from efsdesk.gui.rest import Rest
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import complain, message


def ask_for_file(parent: QWidget, settings: Settings, title: str, name: str, kind: str, suffix: str) -> Path | None:
    """The dialog adds the suffix itself, so that it asks before replacing the file that will really be written."""
    dialog = QFileDialog(parent, title, str(settings.last_folder), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name).strip() + suffix)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        settings.remember_folder(path)
    return path


class Saving(QObject):
    """`in_file` is whether `file` holds the game as it stands. `changed` follows any change of `status`."""

    changed = Signal()

    def __init__(
        self, parent: QWidget, session: Session, settings: Settings, file: Path | None, autosave: Path | None
    ) -> None:
        super().__init__(parent)
        self._widget, self._session, self._settings = parent, session, settings
        self.file = file.absolute() if file else None
        self.in_file = file is not None and (autosave is None or same_bytes(file, autosave))
        self._file_error = self._told = ""
        self._autosaved = autosave is not None
        if self.file and not autosave:
            twins = (r.autosave_path for r in recent_games() if r.file_path == self.file)
            autosave = next((path for path in twins if same_bytes(path, self.file)), None)
        self.autosaver = Autosaver(self, autosave)
        self.autosaver.finished.connect(self._written)
        session.edited.connect(self._game_changed)
        self._rest = Rest(self)
        self._rest.came.connect(self._prepare)
        self._rest.start()
        if self.in_file:
            self.autosave()

    @property
    def error(self) -> str:
        return "" if self.in_file else self._file_error or self.autosaver.error

    @property
    def status(self) -> str:
        return "Saved" if self.in_file else "Not saved" if self.error else "Autosaved" if self._autosaved else ""

    def close(self) -> None:
        self._rest.stop()
        self.autosaver.close()

    def autosave(self) -> None:
        session = self._session
        status = session.rules.status(session.game.view(None)) if session.past else session.status
        where = "  ·  ".join(filter(None, (status.turn, status.phase if session.watching else session.prompt.title)))
        note = Recent(session.game.scenario.setup.title, where, os.fsencode(self.file or ""))
        self.autosaver.write(session.game, note)

    def save(self) -> bool:
        return self.save_to(self.file) if self.file else self.save_as()

    def save_as(self) -> bool:
        name = self.file.stem if self.file else self._session.game.scenario.setup.title
        path = ask_for_file(self._widget, self._settings, "Save the game", name, "Saved games", SAVE_SUFFIX)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        try:
            write_save(self._session.game, path)
        except FileError as error:
            self._file_error = str(error)
            complain(self._widget, "The game was not saved", f"{error}\nTry File > Save as, in another folder.")
            self.changed.emit()
            return False
        self.file, self.in_file, self._file_error = path, True, ""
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
        choices = QMessageBox.StandardButton
        box = message(self._widget, "This game is not saved", f"{self.autosaver.error}\nSave it somewhere else?")
        box.setStandardButtons(choices.Save | choices.Discard | choices.Cancel)
        answer = box.exec()
        return self.save_as() if answer == choices.Save else answer == choices.Discard

    def _prepare(self) -> None:
        self._rest.stop()
        self.autosaver.prepare(self._session.game)

    def _game_changed(self) -> None:
        self.in_file = False
        self.autosave()

    def _written(self) -> None:
        error = self.autosaver.error
        self._autosaved = not error
        if error and not self._told and not self.in_file:
            complain(self._widget, "The autosave failed", f"{error}\nUse File > Save as to keep this game elsewhere.")
            self._told = error
        elif not error:
            self._told = ""
        self.changed.emit()
