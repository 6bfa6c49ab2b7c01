"""What an event's effects are worth to a side, in victory points."""

from collections.abc import Sequence
from functools import cached_property

from efsdesk.engine.events.groups import groups_in
from efsdesk.engine.events.records import Answer, Deed, Event, Then, answers_to, demanded, stocks_of
from efsdesk.engine.position import Position
from efsdesk.engine.record_shapes import plain_name

_LEAST_STAKE = 4
_FROZEN_SHARE = 0.5
"""Of a unit's worth, what it loses by standing still."""
_MOST_LINKS = 4
"""Of a chain of events that follow from another, or from an answer."""


class Judge:
    """A unit is worth its share of the points at stake, for the part of the game that is left."""

    def __init__(self, view: Position, side: str, win: float) -> None:
        """`win` is what winning at once is worth."""
        self._view, self._side, self._win, self._rules = view, side, win, view.scenario.rules.event_rules()
        self._turns = self._rules.turns(view.scenario)
        self._turns_left = max(1, self._turns.stop - view.state.turn)
        self._sequels: dict[tuple[str, int], float] = {}

    @cached_property
    def _per_strength(self) -> float:
        view, rules = self._view, self._rules
        armies = sum(rules.strength(view, piece) for piece in view.pieces.values() if piece.space is not None)
        stake = max(_LEAST_STAKE, rules.stake(view)) * min(1, 2 * self._turns_left / max(1, len(self._turns)))
        return 2 * stake / max(1, armies)

    def of_event(self, event: Event, links: int = 0) -> float:
        return self._of_effects(event.then, links) + self._of_sequels(event.id, links)

    def of_answer(self, answer: Answer, links: int = 0) -> float:
        return self._of_effects(answer.then, links) - answer.price + self._of_sequels(answer.id, links)

    def _of_sequels(self, id: str, links: int) -> float:
        """The known events that come after it. One that needs more than that is given an even chance."""
        if (id, links) in self._sequels:
            return self._sequels[id, links]
        worth = 0.0
        if id and links < _MOST_LINKS:
            for event in self._view.scenario.setup.events:
                parts = demanded(event.when)
                for part in parts:
                    if plain_name(part.after) == plain_name(id) and part.delay < self._turns_left:
                        own = self.of_event(event, links + 1)
                        worth += own * (0.5 if parts[1:] else 1) * (1 - part.delay / (2 * self._turns_left))
        self._sequels[id, links] = worth
        return worth

    def _of_effects(self, effects: Sequence[Then], links: int) -> float:
        forces = sum(map(self._of_forces, effects))
        return sum(self._of_scores(then, links) for then in effects) + (forces and forces * self._per_strength)

    def _of_scores(self, then: Then, links: int) -> float:
        worth = float(self._sign(then.side) * then.points)
        if then.wins:
            worth += self._sign(then.wins) * self._win
        if then.draw or then.ends:
            winner = self._view.scenario.rules.outcome(self._view).winner
            standing = self._sign(winner) if winner else 0
            worth += standing * self._win / 2 if then.ends else -standing * _LEAST_STAKE
        if then.choice and links < _MOST_LINKS:
            worths = [self.of_answer(answer, links + 1) for answer in answers_to(then)]
            worth += max(worths) if self._sign(then.side) > 0 else min(worths)
        return worth

    def _of_forces(self, then: Then) -> float:
        view, rules = self._view, self._rules
        share = min(1, (then.turns or self._turns_left) / self._turns_left)
        strength = self._strength("arrive", then.arrive) - self._strength("withdraw", then.withdraw)
        freed, frozen = self._strength("release", then.release), self._strength("freeze", then.freeze)
        strength += _FROZEN_SHARE * (freed - share * frozen)
        if then.arrive and not groups_in(view).ids(then.arrive):
            # A secret event's units are not in the game until they come.
            strength += 2 * rules.stock_strength(view, self._side)
        amount = sum(amount for _, amount in stocks_of(then))
        if amount:
            strength += self._sign(then.side or self._side) * amount * rules.stock_strength(view, self._side)
        return strength

    def _strength(self, deed: Deed, name: str) -> float:
        pieces = self._rules.affected(self._view, deed, name)
        return sum(self._sign(piece.side) * self._rules.strength(self._view, piece) for piece in pieces)

    def _sign(self, side: str) -> int:
        return 1 if plain_name(side) == self._side else -1
