"""The computer opponent: each rule system's strategy, behind one face."""

import random
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, Protocol

from efsdesk.engine.actions import Action
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.ruleset import Ruleset
from efsdesk.opponent.simple import PassivePlayer


class Advice(NamedTuple):
    """An action, and one line that says what it is and why."""

    action: Action
    reason: str


class Strategy(Protocol):
    """`efsdesk.opponent.NAME.strategy.Strategy(chance)` for the rule system NAME.

    It may keep a plan from one call to the next, but must check it against the view, which an undo or a
    player can have changed. None means that it has no wish.
    """

    def advise(self, rules: Any, view: Any, prompt: Prompt) -> Advice | None: ...


class ComputerPlayer:
    """Plays one side of one game. A new one can take over at any decision."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._strategy: Strategy | None = None

    def advise(self, rules: Ruleset[Any], view: Position, prompt: Prompt) -> Advice:
        if self._strategy is None and find_spec(f"{__package__}.{rules.name}"):
            self._strategy = import_module(f"{__package__}.{rules.name}.strategy").Strategy(random.Random(self._seed))
        advice = self._strategy.advise(rules, view, prompt) if self._strategy else None
        if advice is None:
            action = PassivePlayer(self._seed).choose(rules, view, prompt)
            label = next((offer.label for offer in prompt.offers if offer.action == action), "Go on")
            advice = Advice(action, f"{label}: nothing better is to be had")
        return advice

    def choose(self, rules: Ruleset[Any], view: Position, prompt: Prompt) -> Action:
        return self.advise(rules, view, prompt).action
