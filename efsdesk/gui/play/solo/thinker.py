"""The computer thinks in a worker process, which is given the deciding side's masked view and nothing else."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, NoReturn, TypeVar, cast

from PySide6.QtCore import QObject

from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import State
from efsdesk.gui.timers import Background

if TYPE_CHECKING:
    from efsdesk.opponent.mind import Mind, Request
    from efsdesk.opponent.workers import Worker

_Thought = TypeVar("_Thought")


def start_worker(mind: "Mind") -> "Worker[Request, object]":
    from efsdesk.opponent.workers import Worker

    return Worker(mind)


def _fail(error: OSError) -> NoReturn:
    raise error


class Thinker(QObject):
    """Its process starts at the first question, and stays for the next."""

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self._game = game
        self._worker: Worker[Request, object] | None = None
        self._told: tuple[Scenario, State] | None = None
        self._afresh = False
        self._waiting = Background(self, 4)

    @property
    def busy(self) -> bool:
        return self._waiting.busy

    def ask(self, question: Callable[["Mind"], _Thought], answer: Callable[[Future[_Thought]], None]) -> None:
        """`question` must be picklable. `answer` is called in the window's thread."""
        from efsdesk.opponent.mind import Mind, Request, news_of

        def answered(thought: Future[_Thought]) -> None:
            if thought.exception():
                self.close()
            answer(thought)

        if self.busy:
            self.close()
        try:
            worker = self._worker = self._worker or start_worker(Mind())
        except OSError as error:
            self._waiting.start(partial(_fail, error), answered)
            return
        view = self._game.seen
        request = Request(news_of(view, self._told), self._afresh, question)
        self._told, self._afresh = (view.scenario, view.state), False
        # Even sending waits, until a new process is ready to read.
        self._waiting.start(lambda: cast(_Thought, worker.ask(request)), answered)

    def forget(self) -> None:
        """Drop every plan. A thought under way is ended with its process."""
        self._afresh = True
        if self.busy:
            self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.kill()
        self._worker = self._told = None
        self._waiting.drop()
