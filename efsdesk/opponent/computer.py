"""The computer opponent: each rule system's strategy, behind one face."""

from functools import partial
from typing import Any

from efsdesk.engine.actions import Action
from efsdesk.engine.events.effects import Choice, TakeAnswer
from efsdesk.engine.events.records import answers_to
from efsdesk.engine.events.worth import Judge
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.ruleset import Ruleset
from efsdesk.opponent.advice import Advice, Strategy
from efsdesk.opponent.jobs import Workforce, in_this_process
from efsdesk.opponent.rehearsals import Rehearsals
from efsdesk.opponent.simple import passive_answer
from efsdesk.opponent.styles import Level

_DECISIVE = 1e6


class ComputerPlayer:
    """Plays one side of one game. A new one can take over at any decision, and follows a `ready` plan first."""

    def __init__(self, level: Level = "normal", workforce: Workforce = in_this_process, ready: Any = None) -> None:
        self._level, self._workforce, self._ready = level, workforce, ready
        self._strategy: Strategy[Any] | None = None

    def advise(self, view: Position, prompt: Prompt) -> Advice:
        if isinstance(choice := view.state.steps[-1], Choice):
            return _answer_event(choice, view)
        self._strategy = self._strategy or self._strategy_for(view)
        if advice := self._strategy.advise(view, prompt):
            return advice
        action = passive_answer(prompt)
        label = next((offer.label for offer in prompt.offers if offer.action == action), "Go on")
        return Advice(action, f"{label}: nothing better is to be had")

    def choose(self, rules: Ruleset, view: Position, prompt: Prompt) -> Action:
        return self.advise(view, prompt).action

    def _strategy_for(self, view: Position) -> Strategy[Any]:
        """Only the one that is needed is imported."""
        rehearsals = Rehearsals(_HURRIED, self._workforce) if self._level == "hard" else None
        if view.scenario.rules.name == "area":
            from efsdesk.opponent.area.campaign import Campaign
            from efsdesk.opponent.area.easy import AreaEasy

            return AreaEasy() if self._level == "easy" else Campaign(self._ready, rehearsals)
        from efsdesk.opponent.games import strategy_for

        return strategy_for(view, self._level, self._workforce, self._ready, rehearsals)


_HURRIED = partial(ComputerPlayer, "hurried", in_this_process)


def _answer_event(choice: Choice, view: Position) -> Advice:
    """Of equal answers the cheapest, and then the first."""
    judge, answers = Judge(view, choice.side, _DECISIVE), answers_to(choice.asked)
    worths = [judge.of_answer(answer) for answer in answers]
    best = max(range(len(answers)), key=lambda n: (worths[n], -answers[n].price))
    reason = "it is worth its price" if answers[best].price else "no other answer is worth more than it costs"
    return Advice(TakeAnswer(best), f"{answers[best].text}: {reason}")
