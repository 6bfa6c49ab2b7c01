"""The computer thinks in a second thread, on a position that shares no cache with the window's."""

import dataclasses
import hashlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import State
from efsdesk.engine.steps import pending

if TYPE_CHECKING:
    from efsdesk.opponent.advice import Advice
    from efsdesk.opponent.computer import ComputerPlayer

Answer = Callable[["Future[Advice]"], None]


class _Mind:
    """All that the second thread touches. It is given masked states and nothing else."""

    def __init__(self, scenario: Scenario, seed: str) -> None:
        self._scenario, self._seed = dataclasses.replace(scenario), seed
        self._players: dict[str, ComputerPlayer] = {}

    def think(self, state: State, result: "Future[Advice]") -> None:
        try:
            from efsdesk.opponent import computer

            rules, step = self._scenario.rules, pending(state)
            if step.side not in self._players:
                self._players[step.side] = computer.ComputerPlayer(f"{self._seed}/{step.side}")
            view = rules.position(self._scenario, state)
            result.set_result(self._players[step.side].advise(rules, view, step.prompt(view)))
        except Exception as error:
            result.set_exception(error)


class Thinker(QObject):
    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self._game = game
        self._mind: _Mind | None = None
        self._pending: tuple[Future[Advice], Answer] | None = None
        # Polled, so that a thread that outlives the page has no Qt object to call.
        self._poll = QTimer(self, interval=4)
        self._poll.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def ask(self, answer: Answer) -> None:
        """Think about the pending decision. `answer` is called in the window's thread."""
        if self.busy:
            self.forget()
        game, result = self._game, Future["Advice"]()
        if self._mind is None:
            # The game's own seed would tell the dice.
            seed = hashlib.sha256(f"player/{game.state.seed}".encode()).hexdigest()
            self._mind = _Mind(game.seen.scenario, seed)
        self._pending = result, answer
        threading.Thread(target=self._mind.think, args=(game.seen.state, result), daemon=True).start()
        self._poll.start()

    def forget(self) -> None:
        """Drop every plan. A thought under way runs out by itself, unheard."""
        self._mind = self._pending = None
        self._poll.stop()

    def _collect(self) -> None:
        if self._pending and self._pending[0].done():
            (result, answer), self._pending = self._pending, None
            self._poll.stop()
            answer(result)
