"""The computer as a worker process holds it. It is told masked states and nothing else."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from efsdesk.engine.history import Patch, patched, patches
from efsdesk.engine.position import Position
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import State
from efsdesk.engine.steps import pending_prompt
from efsdesk.opponent import computer
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.jobs import Workforce, in_this_process
from efsdesk.opponent.packing import packed, packed_value, unpacked_value, unpacked_view
from efsdesk.opponent.styles import Level
from efsdesk.opponent.suggestion import Suggestion, suggestion_for
from efsdesk.opponent.workers import AllCores

if TYPE_CHECKING:
    from efsdesk.opponent.hex.deputy import Deputy


class News(NamedTuple):
    """A whole `opening`, or else the `change` since the last news."""

    opening: bytes = b""
    change: bytes = b""


class Request(NamedTuple):
    """`afresh` drops every plan."""

    news: News
    afresh: bool
    question: Callable[["Mind"], object]


def news_of(view: Position, told: tuple[Scenario, State] | None) -> News:
    """For a mind that has been `told` so much."""
    if told is None or told[0] is not view.scenario:
        return News(opening=packed(view.scenario, view.state))
    return News(change=packed_value(view.scenario.rules, patches(told[1], view.state)[1]))


class Mind:
    view: Position

    def __init__(self) -> None:
        self._players: dict[tuple[str, Level], computer.ComputerPlayer] = {}
        self._deputy: Deputy[Any] | None = None
        self._all_cores = AllCores()

    def __call__(self, request: Request) -> object:
        if request.news.opening:
            self.view = unpacked_view(request.news.opening)
        else:
            change = unpacked_value(request.news.change)
            assert isinstance(change, Patch)
            self.view.forget()
            self.view = self.view.with_state(patched(self.view.state, change))
        if request.afresh or request.news.opening:
            self._players.clear()
        return request.question(self)

    def decide(self, level: Level) -> Advice:
        prompt = pending_prompt(self.view)
        if (prompt.side, level) not in self._players:
            # Only the hard level has enough separate jobs to repay the starting of processes.
            workforce: Workforce = self._all_cores if level == "hard" else in_this_process
            self._players[prompt.side, level] = computer.ComputerPlayer(level, workforce)
        return self._players[prompt.side, level].advise(self.view, prompt)

    def suggest(self, level: Level) -> Suggestion | Advice:
        """A plan where there can be one, and otherwise the next action."""
        return suggestion_for(self.view, level) or self.decide(level)

    def deputize(self, level: Level, begin: bool) -> Advice | None:
        """The next action of the delegated formations' errand, or None at its end."""
        from efsdesk.opponent.games import commander_for, deputy_type

        rules, prompt = self.view.scenario.rules, pending_prompt(self.view)
        if begin or self._deputy is None:
            self._deputy = deputy_type(rules)(self.view, prompt, partial(commander_for, rules, level), self._deputy)
        return self._deputy.advise(self.view, prompt)
