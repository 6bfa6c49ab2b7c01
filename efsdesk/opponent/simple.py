"""Two players that know no game: one does as little as it can, the other anything legal."""

import random
from itertools import chain
from typing import Protocol

from efsdesk.engine.actions import Action
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Offer, Prompt, Targets
from efsdesk.engine.ruleset import Ruleset


class Player(Protocol):
    def choose(self, rules: Ruleset, view: Position, prompt: Prompt) -> Action: ...


def passive_answer(prompt: Prompt) -> Action:
    """What moves the game on if anything does, and otherwise the first legal answer."""
    offers = sorted(prompt.offers, key=lambda offer: offer.role != "main")
    # A switch leaves the question open, so it comes after any hex.
    plain = (offer.action for offer in offers if offer.action and _open(offer) and offer.checked is None)
    if prompt.targets:
        return next(chain(plain, prompt.targets.actions(), prompt.actions()))
    return next(chain(plain, prompt.actions()))


class PassivePlayer:
    def __init__(self, seed: str) -> None:
        """It needs no chance."""

    def choose(self, rules: Ruleset, view: Position, prompt: Prompt) -> Action:
        return passive_answer(prompt)


class RandomPlayer:
    """Takes random legal actions, about as many in a phase as it has units that can act."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def choose(self, rules: Ruleset, view: Position, prompt: Prompt) -> Action:
        main = next((offer.action for offer in prompt.offers if offer.role == "main" and _open(offer)), None)
        if main and self._random.random() < 1 / (3 + 2 * len(prompt.waiting)):
            return main
        if not main and self._random.random() < 0.3:
            # A prompt lists first what clears its way, so this keeps a blocked phase from dragging on.
            return passive_answer(prompt)
        for _ in range(6):
            if action := self._something(rules, view, prompt):
                return action
        return passive_answer(prompt)

    def _something(self, rules: Ruleset, view: Position, prompt: Prompt) -> Action | None:
        options: list[Offer | Targets] = [offer for offer in prompt.offers if _open(offer) and offer.role != "main"]
        if prompt.targets:
            # The map counts for two buttons.
            options += [prompt.targets, prompt.targets]
        if prompt.waiting and (not options or self._random.random() < 0.8):
            pieces = self._some_pieces(view, prompt)
            reach = rules.pick_up(view, pieces)
            if isinstance(reach, Targets) and self._random.random() < 0.7:
                options = [reach]
            else:
                options = [offer for offer in rules.offers(view, pieces) if _open(offer)]
        if not options:
            return None
        option = self._random.choice(options)
        targets = option if isinstance(option, Targets) else option.targets
        if targets is None:
            return option.action if isinstance(option, Offer) else None
        actions = list(targets.actions())
        return self._random.choice(actions) if actions else None

    def _some_pieces(self, view: Position, prompt: Prompt) -> list[str]:
        piece = view.pieces[self._random.choice(prompt.waiting)]
        if piece.space is None or self._random.random() < 0.6:
            return [piece.id]
        return [other.id for other in view.at(piece.space) if other.id in prompt.waiting]


def _open(offer: Offer) -> bool:
    return offer.refusal is None and offer.role in ("main", "choice")
