"""The deeds for which known events will reward a side, so that the computer plays for them."""

from collections.abc import Iterator
from typing import NamedTuple

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.events.conditions import around, land_of
from efsdesk.engine.events.groups import groups_in
from efsdesk.engine.events.records import When, demanded
from efsdesk.engine.events.showing import to_come
from efsdesk.engine.events.worth import Judge
from efsdesk.engine.position import Position
from efsdesk.engine.record_shapes import Where, plain_name
from efsdesk.engine.scoring import casualties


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
