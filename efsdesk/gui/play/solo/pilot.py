"""Plays the computer's decisions, one after another, at a pace that can be followed."""

import time
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from efsdesk.engine.history import Entry
from efsdesk.gui.play import seats
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.solo.glide import PACES, Glide, Pace
from efsdesk.gui.play.solo.thinker import Thinker
from efsdesk.gui.settings import Settings, log_error
from efsdesk.gui.timers import one_shot

if TYPE_CHECKING:
    from efsdesk.opponent.advice import Advice

_SECONDS_BETWEEN_GLIMPSES = 0.5
_DIALOG_WAIT = 200


class Pilot(QObject):
    """It goes on whenever the decision is the computer's, unless `stopped`, or a question or the past is shown.

    `failure` is why it stopped itself.
    """

    changed = Signal()

    def __init__(self, session: Session, glide: Glide, settings: Settings) -> None:
        super().__init__(session)
        self._session, self._game, self._glide, self._settings = session, session.game, glide, settings
        self._thinker = Thinker(session.game, self)
        # A game that is reopened waits, so that its summary can be read.
        self.stopped = session.watching
        self.failure = ""
        self._skipped_turn: int | None = None
        self._run: list[Entry] = []
        self._shown_at, self._behind = 0.0, False
        self._pause = one_shot(self, self._go_on)
        session.changed.connect(self._keep_pace)
        session.asked.connect(self._session_changed)
        session.disturbed.connect(self._start_afresh)
        session.rewound.connect(self._wait_after_undo)

    @property
    def playing(self) -> bool:
        session = self._session
        return not (self.stopped or session.past or session.question) and seats.by_computer(self._game)

    @property
    def skipping(self) -> bool:
        return self._skipped_turn == self._game.state.turn or not self.pace.move

    @property
    def pace(self) -> Pace:
        return PACES.get(self._settings.speed, PACES["normal"])

    def set_speed(self, speed: str) -> None:
        self._settings.speed = speed
        self.changed.emit()

    def skip(self) -> None:
        """Play on with no animation, until a person's part of the turn or the next turn begins."""
        self._skipped_turn = self._game.state.turn
        self._glide.stop()
        self._pause.stop()
        self.resume()

    def stop(self) -> None:
        self.stopped, self._skipped_turn = True, None
        self._halt()
        if self._behind:
            self._show()
        self.changed.emit()

    def resume(self) -> None:
        self.stopped, self.failure = False, ""
        self._session_changed()

    def take_over(self) -> None:
        if role := self._game.role:
            self._session.seat(role, "person")

    def _halt(self) -> None:
        self._pause.stop()
        self._glide.stop()
        if self._thinker.busy:
            self._thinker.forget()

    def _start_afresh(self) -> None:
        self._thinker.forget()
        self._behind = False
        self.stopped, self.failure, self._skipped_turn, self._run = False, "", None, []

    def _wait_after_undo(self) -> None:
        self.stopped = seats.by_computer(self._game)

    def _session_changed(self) -> None:
        self._keep_pace()
        self.changed.emit()

    def _keep_pace(self) -> None:
        """Whatever shows the pilot also follows the session, so after an action it need not be told twice."""
        if not self.playing:
            self._halt()
        elif not self._thinker.busy and not self._pause.isActive():
            self._pause.start(0)

    def _go_on(self) -> None:
        if self.playing and QApplication.activeModalWidget():
            # The player is busy with a dialog, and would miss the moves.
            self._pause.start(_DIALOG_WAIT)
        elif self.playing and not self._thinker.busy:
            from efsdesk.opponent.mind import Mind

            self._session.attend()
            self._thinker.ask(partial(Mind.decide, level=seats.level(self._game)), self._play)

    def _play(self, thought: "Future[Advice]") -> None:
        game, skipping = self._game, self.skipping
        try:
            self._check_progress()
            entry = game.act(thought.result().action)
        except Exception as error:
            self._fail(error)
            return
        self._run.append(entry)
        self._behind, goes_on = True, self.playing
        if not (skipping and goes_on) or time.monotonic() > self._shown_at + _SECONDS_BETWEEN_GLIMPSES:
            self._show()
        if goes_on:
            self._pause.start(0 if skipping else self._glide.start(entry, self.pace))
        else:
            if not skipping:
                self._glide.slide(entry, self.pace)
            self._run = []
            self._skipped_turn = self._skipped_turn if seats.is_defensive(game) else None

    def _show(self) -> None:
        self._behind = False
        self._session.refresh()
        self._shown_at = time.monotonic()

    def _check_progress(self) -> None:
        state = self._game.state
        patience = 500 + 20 * len(state.pieces)
        if len(self._run) >= patience:
            earlier = self._run[-patience].before
            if (earlier.turn, earlier.phase) == (state.turn, state.phase):
                raise RuntimeError(f"the phase has not ended after {patience} actions")

    def _fail(self, error: Exception) -> None:
        # The error's own words may name a sealed choice, so they go only to the log.
        where = log_error(error)
        self.failure = f"The computer could not decide, and has stopped. The game is intact. {where}"
        self._thinker.forget()
        self._run = []
        self.stop()
        self._session.said.emit(self.failure)
