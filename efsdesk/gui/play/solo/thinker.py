"""The computer thinks in a worker process, which is given the deciding side's masked view and nothing else."""

import hashlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QTimer

from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import State

if TYPE_CHECKING:
    from efsdesk.opponent.mind import Mind, Request
    from efsdesk.opponent.workers import Worker

_Thought = TypeVar("_Thought")


def mind_seed(game: Game) -> str:
    """The game's own seed would tell the dice."""
    return hashlib.sha256(f"player/{game.state.seed}".encode()).hexdigest()


def start_worker(mind: "Mind") -> "Worker[Request, object]":
    from efsdesk.opponent.workers import Worker

    return Worker(mind)


class Thinker(QObject):
    """Its process starts at the first question, and stays for the next."""

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self._game = game
        self._worker: Worker[Request, object] | None = None
        self._told: tuple[Scenario, State] | None = None
        self._afresh = False
        self._pending: tuple[Future[object], Callable[[], None]] | None = None
        # Polled, so that a thread that outlives the page has no Qt object to call.
        self._poll = QTimer(self, interval=4)
        self._poll.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def ask(self, question: Callable[["Mind"], _Thought], answer: Callable[[Future[_Thought]], None]) -> None:
        """`question` must be picklable. `answer` is called in the window's thread."""
        from efsdesk.opponent.mind import Mind, Request, news_of

        if self.busy:
            self.close()
        view, result = self._game.seen, Future()  # type: ignore[var-annotated]
        self._pending = result, partial(answer, result)
        self._poll.start()
        try:
            self._worker = self._worker or start_worker(Mind(mind_seed(self._game)))
        except OSError as error:
            result.set_exception(error)
            return
        request = Request(news_of(view, self._told), self._afresh, question)
        self._told, self._afresh = (view.scenario, view.state), False
        # Even sending waits, until a new process is ready to read.
        threading.Thread(target=_wait_for, args=(self._worker, request, result), daemon=True).start()

    def forget(self) -> None:
        """Drop every plan. A thought under way is ended with its process."""
        self._afresh = True
        if self.busy:
            self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.kill()
        self._worker = self._told = self._pending = None
        self._poll.stop()

    def _collect(self) -> None:
        if self._pending and self._pending[0].done():
            (result, answer), self._pending = self._pending, None
            self._poll.stop()
            if result.exception():
                self.close()
            answer()


def _wait_for(worker: "Worker[Request, object]", request: "Request", result: Future[object]) -> None:
    try:
        result.set_result(worker.ask(request))
    except Exception as error:
        result.set_exception(error)
