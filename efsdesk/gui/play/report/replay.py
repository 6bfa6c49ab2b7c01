"""Showing some actions of the history again. The game itself stays where it is."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from efsdesk.gui.play.session import Session
from efsdesk.gui.play.solo.glide import PACES, Glide, Pace, place_of
from efsdesk.gui.timers import one_shot


class Replay(QObject):
    """Whatever else changes the moment on show ends it: Back to now, Esc, an undo or the timeline."""

    ended = Signal()

    def __init__(self, session: Session, glide: Glide) -> None:
        super().__init__(session)
        self._session, self._glide = session, glide
        self.running = self._turning = False
        self._left: list[int] = []
        self._pace = PACES["normal"]
        self._pause = one_shot(self, self._go_on)
        session.changed.connect(self._moment_changed)

    def start(self, actions: Sequence[int], pace: Pace) -> None:
        """It begins with the position before the first. With no animation there would be nothing to see."""
        self._pace = pace if pace.move else PACES["normal"]
        self.running, self._left = True, list(actions)
        self._look_at(actions[0])
        place = place_of(self._session.game.history[actions[0]])
        panning = self._glide.panning.bring_in([] if place is None else [place], self._pace.move)
        self._pause.start(panning + self._pace.move)

    def _go_on(self) -> None:
        if self._left:
            action = self._left.pop(0)
            self._look_at(action + 1)
            self._pause.start(self._glide.start(self._session.game.history[action], self._pace))
        else:
            self._session.return_to_now()
            self._moment_changed()

    def _look_at(self, done: int) -> None:
        self._turning = True
        self._session.look_at(done)
        self._turning = False

    def _moment_changed(self) -> None:
        if self.running and not self._turning:
            self.running = False
            self._pause.stop()
            self.ended.emit()
