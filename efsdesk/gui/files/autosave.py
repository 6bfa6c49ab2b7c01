"""Each game is written after every action, by a second thread, to a file that no other window uses."""

import os
import time
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event

import msgspec
from PySide6.QtCore import QObject

from efsdesk.engine.game import Game
from efsdesk.formats.disk import write_own
from efsdesk.formats.growing_save import GrowingSave
from efsdesk.formats.own.carrying import carried
from efsdesk.formats.save_comparing import is_same_save
from efsdesk.formats.saves import SAVE_SUFFIX, encode_scenario
from efsdesk.gui.files.background_writer import BackgroundWriter, lock_beside, remove
from efsdesk.gui.settings import recall, user_folder

ALWAYS_KEPT = 20
# Seconds that a write leaves to the window, since encoding holds up every thread.
_HEAD_START = 0.03
_DAY = 24 * 60 * 60


class Recent(msgspec.Struct, frozen=True):
    """The note beside an autosave. Paths are bytes, because a file name need not be valid text.

    `file` is where the player saved the game, if they did, `stamp` that file's at the time, and `over` whether the
    game has ended.
    """

    title: str
    where: str
    file: bytes = b""
    name: str = ""
    time: float = 0
    over: bool = False
    stamp: str = ""

    @property
    def autosave_path(self) -> Path:
        return user_folder("autosaves") / f"{self.name}{SAVE_SUFFIX}"

    @property
    def file_path(self) -> Path | None:
        return Path(os.fsdecode(self.file)) if self.file else None

    def forget(self) -> None:
        remove(self.autosave_path, SAVE_SUFFIX, ".json")


def recent_games() -> list[Recent]:
    """Newest first. An autosave whose note is lost or damaged is still listed."""
    found = []
    with suppress(OSError):
        for path in user_folder("autosaves").glob(f"[!.]*{SAVE_SUFFIX}"):
            note = recall(path.with_suffix(".json"), Recent) or Recent("Unnamed game", "")
            with suppress(OSError):
                found.append(msgspec.structs.replace(note, name=path.stem, time=path.stat().st_mtime))
    return sorted(found, key=lambda recent: -recent.time)


def prune() -> None:
    """Past the newest `ALWAYS_KEPT`, drop each game that has ended or is also in the player's own file."""
    for game in recent_games()[ALWAYS_KEPT:]:
        spare = game.over or (game.file_path and is_same_save(game.file_path, game.autosave_path))
        if spare and (lock := lock_beside(game.autosave_path)):
            game.forget()
            lock.unlock()
    # A program that is killed leaves its lock, and perhaps half a file.
    folder = user_folder("autosaves")
    for path in folder.glob("*.lock"):
        if _is_old(path) and (lock := lock_beside(path)):
            lock.unlock()
    for path in filter(_is_old, (*folder.glob(f".*{SAVE_SUFFIX}"), *folder.glob(".*.json"))):
        with suppress(OSError):
            path.unlink()


def _is_old(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime > _DAY
    except OSError:
        return False


class Autosaver(BackgroundWriter):
    """It goes on in the file `resume` unless another window has that."""

    def __init__(self, parent: QObject, resume: Path | None = None) -> None:
        super().__init__(parent)
        self._noted: Recent | None = None
        self._hurry = Event()
        fresh = user_folder("autosaves") / f"{uuid.uuid4().hex}{SAVE_SUFFIX}"
        self.path = resume if resume and self._claim(resume) else fresh
        self._file = GrowingSave(self.path)

    def prepare(self, game: Game) -> None:
        """Do the slow part of the first write now, or on a large map the second action would wait for it."""
        self._thread.submit(encode_scenario, game.scenario)
        self._thread.submit(carried, game.scenario, False)

    def write(self, game: Game, note: Recent) -> None:
        self._claim(self.path)
        if self._latest is None:
            self._thread.submit(prune)
        self._hurry.set()
        self._hurry = Event()
        self._thread.submit(self._hurry.wait, _HEAD_START)
        self._submit(partial(self._write, game.copy(), msgspec.structs.replace(note, over=game.over)))

    def flush(self) -> None:
        self._hurry.set()
        super().flush()

    def close(self) -> None:
        self._hurry.set()
        super().close()

    def _write(self, game: Game, note: Recent) -> None:
        self._file.update(game)
        # Each file costs a wait for the disk, and the note stays the same through a phase.
        if note != self._noted or not self.path.with_suffix(".json").exists():
            write_own(self.path.with_suffix(".json"), msgspec.json.encode(note))
            self._noted = note
