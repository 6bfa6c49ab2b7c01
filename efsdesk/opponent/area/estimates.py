"""Quick estimates: who would win a battle, what a territory is worth, and where the front is."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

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
CAPITAL_RISK = 0.3
"""The `peril` beyond which a capital is unsafe."""
Front = Mapping[Space, int]
"""How far each territory is from the fighting."""


def lands(now: Situation) -> list[Space]:
    """Every territory, neutrals apart."""
    return [space for space in range(now.map.count) if not (now.is_sea(space) or now.is_neutral(space))]


def shores(now: Situation, space: Space) -> list[Space]:
    """The territories beside an area, neutrals apart."""
    return [near for near in now.map.neighbours(space) if not (now.is_sea(near) or now.is_neutral(near))]


def seas(now: Situation, space: Space) -> list[Space]:
    return [near for near in now.map.neighbours(space) if now.is_sea(near)]


def ours_in(now: Situation, space: Space) -> list[Piece]:
    """The friendly units that would fight for an area."""
    return now.of_kind(now.friends(space), "sea" if now.is_sea(space) else "land", "air")


def theirs_in(now: Situation, space: Space) -> list[Piece]:
    return now.of_kind(now.enemies(space), "sea" if now.is_sea(space) else "land", "air")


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


def chance_of(now: Situation, attackers: Sequence[Piece], defenders: Sequence[Piece]) -> float:
    return chance(might(now, attackers, True), might(now, defenders, False), len(attackers) + len(defenders))


def share_lost(own: float, other: float) -> float:
    """Of a force with this might, in a fight to the end."""
    return 1 - math.sqrt(max(0.0, 1 - other / own)) if own else 1


def price(now: Situation, pieces: Sequence[Piece]) -> int:
    return sum(now.type(piece).cost for piece in pieces)


@cached
def worth(now: Situation, space: Space) -> float:
    """Its income for a few rounds, with a bonus for a capital, a factory or what an event gives for it."""
    capital = any(power.capital == space for power in now.setup.powers)
    income = now.map.areas[space].value + (_prizes(now).get(space, 0) if now.setup.events else 0)
    return 4 * income + 1 + (_CAPITAL if capital else 0) + 8 * len(now.of_kind(now.at(space), "factory"))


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
        if now.is_sea(near):
            cost = 9 if near in now.layer(terms.CLOSED) else 5
            yield from ((shore, cost) for shore in shores(now, near) if shore != space)
        elif not now.is_neutral(near):
            yield near, 2


def to_the_enemy(now: Situation, steps: Callable[[Space], Iterable[tuple[Space, int]]]) -> dict[Space, int]:
    """How far each territory is from an enemy one, a rich one counting as nearer."""
    hostile = [space for space in lands(now) if not now.is_friendly(space)]
    return cheapest({space: max(0, 3 - int(worth(now, space)) // 10) for space in hostile}, steps).costs


@cached
def to_front(now: Situation) -> dict[Space, int]:
    return to_the_enemy(now, lambda space: ways_out(now, space))


def stranded(now: Situation, space: Space, front: Front) -> bool:
    """Whether the way to the front starts over water."""
    step = min(ways_out(now, space), key=lambda way: way[1] + front.get(way[0], FAR), default=None)
    return step is not None and step[0] not in now.map.neighbours(space)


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
    return chance_of(now, attackers, garrison) if now.of_kind(attackers, "land") else 0


def spare(now: Situation, pieces: list[Piece]) -> list[Piece]:
    """All that can fight, less the infantry that its capital needs."""
    able = [piece for piece in now.of_kind(pieces, "land", "air", "sea") if now.type(piece).attack]
    capital = now.power.capital
    if capital is None or not now.is_friendly(capital):
        return able
    guards = sorted((p for p in able if p.space == capital), key=lambda piece: now.type(piece).attack)
    kept = [piece for piece in ours_in(now, capital) if piece not in guards]
    # What is bought this turn is placed there too, and counts as a few more.
    while guards and peril(now, capital, [*kept, *kept[:3]]) > CAPITAL_RISK:
        kept.append(guards.pop(0))
    return [piece for piece in able if piece not in kept]
