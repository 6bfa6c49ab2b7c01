"""The computer opponent: each rule system's strategy, behind one face."""

import random
from typing import Any, Literal, Protocol

from efsdesk.engine.actions import Action
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.ruleset import Ruleset
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.simple import PassivePlayer

Level = Literal["easy", "normal", "hard"]
"""Easy thinks of one unit at a time. Normal plans, and hard searches more plans. None sees more than a person would."""


class Strategy(Protocol):
    """How the computer plays one rule system.

    It may keep a plan from one call to the next, but must check it against the view, which an undo or a
    player can have changed. None means that it has no wish.
    """

    def advise(self, rules: Any, view: Any, prompt: Prompt) -> Advice | None: ...


def _strategy_for(rules: str, chance: random.Random) -> Strategy | None:
    """Only the one that is needed is imported."""
    match rules:
        case "efs":
            from efsdesk.opponent.efs import strategy as efs

            return efs.Strategy(chance)
        case "europa":
            from efsdesk.opponent.europa import strategy as europa

            return europa.Strategy(chance)
        case "area":
            from efsdesk.opponent.area import strategy as area

            return area.Strategy(chance)
    return None


class ComputerPlayer:
    """Plays one side of one game. A new one can take over at any decision."""

    def __init__(self, seed: str, level: Level = "normal") -> None:
        self._seed, self.level = seed, level
        self._strategy: Strategy | None = None

    def advise(self, rules: Ruleset[Any], view: Position, prompt: Prompt) -> Advice:
        if self._strategy is None:
            self._strategy = _strategy_for(rules.name, random.Random(self._seed))
        advice = self._strategy.advise(rules, view, prompt) if self._strategy else None
        if advice is None:
            action = PassivePlayer(self._seed).choose(rules, view, prompt)
            label = next((offer.label for offer in prompt.offers if offer.action == action), "Go on")
            advice = Advice(action, f"{label}: nothing better is to be had")
        return advice

    def choose(self, rules: Ruleset[Any], view: Position, prompt: Prompt) -> Action:
        return self.advise(rules, view, prompt).action
