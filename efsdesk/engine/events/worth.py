"""What events are worth to a side, in victory points, and so the deeds that the computer should play for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.events.conditions import around, land_of
from efsdesk.engine.events.groups import groups_in
from efsdesk.engine.events.records import Answer, Deed, Event, Then, When, answers_to, demanded, stocks_of
from efsdesk.engine.events.showing import to_come
from efsdesk.engine.position import Position
from efsdesk.engine.record_shapes import Where, plain_name
from efsdesk.engine.scoring import casualties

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
                        worth += own * (0.5 if len(parts) > 1 else 1) * (1 - part.delay / (2 * self._turns_left))
        self._sequels[id, links] = worth
        return worth

    def _of_effects(self, effects: Sequence[Then], links: int) -> float:
        worth = sum(self._of_scores(then, links) for then in effects)
        if forces := sum(map(self._of_forces, effects)):
            worth += forces * self._per_strength
        return worth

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


class Prize(NamedTuple):
    """The `side` must hold `need` spaces of the places, or with None all, by the turn `until`."""

    side: str
    places: tuple[Where, ...]
    need: int | None
    points: float
    until: int | None


class Rewards(NamedTuple):
    """`loss_points` has what the enemy gains by destroying a piece, and `exits` what its own side does if it leaves."""

    prizes: list[Prize]
    loss_points: dict[str, float]
    exits: dict[str, float]


@cached
def rewards(view: Position, win: int) -> Rewards:
    """`win` is what winning at once is worth. An event that asks for several deeds shares its worth among them."""
    found = Rewards([], {}, {})
    judges = {side: Judge(view, side, win) for side in view.scenario.rules.vocabulary.sides}
    last = view.scenario.rules.event_rules().turns(view.scenario).stop - 1
    for event, turns in to_come(view):
        until = turns[-1] if turns[-1] < last else None
        # Only points add up from turn to turn: an army can use only so much supply.
        mounts = event.repeat and any(then.points for then in event.then)
        for when, share in _deeds(event.when):
            times = len(turns) if mounts and (when.not_ or when).holds is not None else 1
            for side, judge in judges.items():
                if (points := judge.of_event(event) * share * times) > 0:
                    found.prizes.extend(Prize(side, *ground, points, until) for ground in _ground(view, when, side))
                    _price_pieces(view, when, side, points, found)
    return found


def _deeds(when: When) -> list[tuple[When, float]]:
    """The conditions that a player can bring about, each with its share. Any one of an `any` earns all of that."""
    wanted: list[list[tuple[When, float]]] = []
    for part in demanded(when):
        if (part.holds, part.enters, part.near) != (None, None, None) or part.lost or part.exits or part.losses:
            wanted.append([(part, 1)])
        if part.not_ is not None and part.not_.holds is not None:
            wanted.append([(When(not_=part.not_), 1)])
        if ways := [deed for way in part.any for deed in _deeds(way)]:
            wanted.append(ways)
    return [(deed, share / len(wanted)) for ways in wanted for deed, share in ways]


def _ground(view: Position, when: When, side: str) -> Iterator[tuple[tuple[Where, ...], int | None]]:
    """What the side must take, and how much of it."""
    if when == When(not_=when.not_) and (kept := when.not_) and kept.holds is not None:
        land = len(land_of(view.scenario, kept.holds))
        if plain_name(kept.side) != side and land >= (kept.count or 1):
            yield (kept.holds,), land + 1 - (kept.count or land)
    if plain_name(when.side) not in ("", side):
        return
    if when.holds is not None:
        yield (when.holds,), when.count
    if when.unit and all(unit.side != side for unit in groups_in(view)[when.unit]):
        return
    if when.enters is not None:
        yield (when.enters,), 1
    if when.near is not None:
        yield tuple(sorted(around(view.scenario, when.near, when.within))), 1


def _price_pieces(view: Position, when: When, side: str, points: float, found: Rewards) -> None:
    """Each counts the more, the fewer are still needed."""
    groups = groups_in(view)

    def add(prices: dict[str, float], id: str, share: float) -> None:
        prices[id] = prices.get(id, 0) + points * min(1, share)

    if when.lost:
        ids = [id for id in groups.ids(when.lost) if view.pieces[id].side != side]
        missing = (when.count or 1) - sum(casualties.was_destroyed(view, id) for id in ids)
        for id in ids:
            add(found.loss_points, id, 1 / max(1, missing))
    if when.losses and (loser := plain_name(when.side)) != side:
        missing = when.losses - casualties.steps_lost(view, loser) % when.losses
        for piece in view.placed(loser):
            add(found.loss_points, piece.id, max(1, view.scenario.rules.steps(view, piece.id) - piece.losses) / missing)
    if when.exits:
        ids = [id for id in groups.ids(when.exits) if view.pieces[id].side == side]
        missing = (when.count or 1) - sum(view.pieces[id].box == casualties.EXITED for id in ids)
        for id in ids:
            add(found.exits, id, 1 / max(1, missing))
