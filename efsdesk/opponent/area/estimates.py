"""Quick estimates: who would win a battle, what a territory is worth, and where the front is."""

import math
from collections.abc import Iterator, Mapping, Sequence

from efsdesk.board import Space
from efsdesk.board.search import cheapest
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.events.worth import rewards
from efsdesk.engine.state import Piece
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.area import terms
from efsdesk.rules.area.situation import Situation

FAR = 99
_CAPITAL = 25
Front = Mapping[Space, int]
"""How far each territory is from the fighting."""


def fighters(now: Situation, pieces: Sequence[Piece], space: Space) -> list[Piece]:
    return now.of_kind(pieces, *(("sea", "air") if now.is_sea(space) else ("land", "air")))


def might(now: Situation, pieces: Sequence[Piece], attacking: bool, thinned: float = 0) -> float:
    """Firepower times numbers, by the square law, after `thinned` units are lost on the way in."""
    fire = sum(now.type(piece).attack if attacking else now.type(piece).defense for piece in pieces)
    left = max(0.0, len(pieces) - thinned)
    return fire * left * left / max(1, len(pieces))


def chance(attack: float, defense: float, units: int) -> float:
    """Near the exact figure, at a thousandth of its cost. A larger battle is more certain."""
    if not attack or not defense:
        return float(attack > 0 or not defense)
    return 1 / (1 + math.pow(defense / attack, 1.1 + 0.35 * math.sqrt(units)))


def share_lost(own: float, other: float) -> float:
    """Of a force with this might, in a fight to the end."""
    return 1 - math.sqrt(max(0.0, 1 - other / own)) if own else 1


def price(now: Situation, pieces: Sequence[Piece]) -> int:
    return sum(now.type(piece).cost for piece in pieces)


def worth(now: Situation, space: Space) -> float:
    """Its income for a few rounds, with a bonus for a capital, a factory or what an event gives for it."""
    capital = any(power.capital == space for power in now.setup.powers)
    income = now.map.areas[space].value + (_prizes(now).get(space, 0) if now.setup.events else 0)
    return 4 * income + 1 + _CAPITAL * capital + 8 * len(now.of_kind(now.at(space), "factory"))


@cached
def _prizes(now: Situation) -> dict[Space, float]:
    """What one side would gain, the other must deny."""
    found: dict[Space, float] = {}
    for prize in rewards(now, _CAPITAL).prizes:
        spaces = spaces_of(now.scenario, prize.places)
        for space in spaces:
            found[space] = found.get(space, 0) + prize.points / (prize.need or len(spaces))
    return found


def ways_out(now: Situation, space: Space) -> Iterator[tuple[Space, int]]:
    """The territories one march or one trip by craft away, and a rough cost."""
    for near in now.map.neighbours(space):
        if not now.is_sea(near):
            if not now.is_neutral(near):
                yield near, 2
        else:
            shores = (s for s in now.map.neighbours(near) if not now.is_sea(s) and not now.is_neutral(s))
            yield from ((shore, 9 if near in now.layer(terms.CLOSED) else 5) for shore in shores if shore != space)


@cached
def to_front(now: Situation) -> dict[Space, int]:
    """How far each territory is from an enemy one, a rich one counting as nearer."""

    hostile = [s for s in range(now.map.count) if not (now.is_sea(s) or now.is_neutral(s) or now.is_friendly(s))]
    starts = {space: max(0, 3 - int(worth(now, space)) // 10) for space in hostile}
    return cheapest(starts, lambda space: ways_out(now, space)).costs


@cached
def menace(now: Situation, space: Space, across: Space | None = None) -> list[Piece]:
    """The enemy units that could attack a territory next turn, or those that would cross one of its borders."""
    found: dict[str, Piece] = {}
    neighbours = now.map.neighbours(space) if across is None else (across,)
    for near in neighbours:
        if not now.is_sea(near):
            found |= {piece.id: piece for piece in now.of_kind(now.enemies(near), "land", "air")}
            continue
        found |= {piece.id: piece for piece in now.of_kind(now.enemies(near), "land")}
        for shore in (shore for shore in now.map.neighbours(near) if shore != space):
            lift = 2 * len(now.of_kind(now.enemies(shore), "craft"))
            found |= {piece.id: piece for piece in now.of_kind(now.enemies(shore), "land")[:lift]}
    return list(found.values())


def peril(now: Situation, space: Space, garrison: Sequence[Piece]) -> float:
    """The chance that a territory would fall with this garrison."""
    attackers = menace(now, space)
    if not now.of_kind(attackers, "land"):
        return 0
    return chance(might(now, attackers, True), might(now, garrison, False), len(attackers) + len(garrison))
