"""The chances of a battle fought to the end, worked out over every way that the dice can fall.

A force is a tuple in the order in which its units are given up. Sums are in fractions, or in floating point where a
battle is so large that their denominators would run to thousands of digits.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

Chance = Fraction | float

_MOST_EXACT_PAIRS = 100
_NEGLIGIBLE = 1e-15


class Fighter(NamedTuple):
    """`strength` is its attack or its defense. `tag` tells apart units that matter after the battle."""

    strength: int
    kind: str = "land"
    submarine: bool = False
    tag: str = ""


Force = tuple[Fighter, ...]


def certainty(attackers: int, defenders: int) -> Chance:
    """1, in the kind of number that suits a battle of this size."""
    return Fraction(1) if attackers * defenders <= _MOST_EXACT_PAIRS else 1.0


@lru_cache(maxsize=4096, typed=True)
def hits_of(dice: tuple[int, ...], one: Chance) -> tuple[Chance, ...]:
    """The chance of 0, 1, 2 ... hits, when each die hits on its number or less."""
    spread = [one]
    for need in filter(None, dice):
        hit = one * need / 6
        spread = [miss * (1 - hit) + fewer * hit for miss, fewer in zip([*spread, 0], [0, *spread], strict=True)]
    return tuple(spread)


def without(force: Force, hits: int, kinds: Sequence[str]) -> Force:
    """After hits that only these kinds can take."""
    lost = [n for n, unit in enumerate(force) if unit.kind in kinds][:hits]
    return tuple(unit for n, unit in enumerate(force) if n not in lost) if lost else force


def can_fight(force: Force) -> bool:
    return any(unit.kind != "craft" for unit in force)


def _survivors(force: Force) -> Force:
    return force if can_fight(force) else ()


def can_hit(force: Force, enemy: Force) -> bool:
    afloat = any(unit.kind == "sea" for unit in enemy)
    return any(unit.strength and (afloat or not unit.submarine) for unit in force)


def fight(
    starts: Mapping[Force, Chance], defenders: Force, bombardment: tuple[int, ...] = (), one: Chance = Fraction(1)
) -> dict[tuple[Force, Force], Chance]:
    """The chance of each pair of surviving forces, given that of each force that the attacker may begin with.

    Landing craft left alone are lost, and so is an attacker who is stuck in a battle where nobody can hit.
    """
    table = _Table(one)
    waiting: defaultdict[tuple[int, int], Chance] = defaultdict(int)
    for force, chance in starts.items():
        pair = table.number(force), table.number(defenders)
        opening = bombardment and can_fight(force) and can_fight(defenders)
        first_round = table.round(*pair, bombardment) if opening else [(pair, one)]
        for after, share in first_round:
            waiting[after] += chance * share
    if isinstance(one, float) and not any(unit.submarine for force in table.forces for unit in force):
        return _fight_in_rows(table, waiting, defenders)
    # Largest first, so that all the ways into a position are summed before it is played on.
    queue = [(-table.size(pair), pair) for pair in waiting]
    heapq.heapify(queue)
    ends: defaultdict[tuple[Force, Force], Chance] = defaultdict(int)
    while queue:
        pair = heapq.heappop(queue)[1]
        chance, attack, defense = waiting.pop(pair), table.forces[pair[0]], table.forces[pair[1]]
        if not (can_fight(attack) and can_fight(defense)):
            ends[_survivors(attack), _survivors(defense)] += chance
        elif not (can_hit(attack, defense) or can_hit(defense, attack)):
            ends[(), defense] += chance
        elif chance > table.least:
            results = [result for result in table.round(*pair) if result[0] != pair]
            chance /= sum(share for _, share in results)
            for after, share in results:
                if after not in waiting:
                    heapq.heappush(queue, (-table.size(after), after))
                waiting[after] += chance * share
    return dict(ends)


def _fight_in_rows(
    table: "_Table", starts: Mapping[tuple[int, int], Chance], defenders: Force
) -> dict[tuple[Force, Force], Chance]:
    """`fight` for large forces without submarines: a row for each attacking force, a column for each defender lost."""
    import numpy as np

    forces = sorted({table.forces[a][n:] for a, _ in starts for n in range(len(table.forces[a]) + 1)})
    forces.sort(key=len, reverse=True)
    rows, last = {force: n for n, force in enumerate(forces)}, len(defenders)
    mass = np.zeros((len(forces), last + 1))
    for (a, d), chance in starts.items():
        mass[rows[table.forces[a]], last - len(table.forces[d])] += float(chance)

    def hits(force: Force) -> "NDArray[float64]":
        return np.array(hits_of(tuple(unit.strength for unit in force), 1.0))

    def capped(spread: "NDArray[float64]", most: int) -> "NDArray[float64]":
        return spread if len(spread) <= most + 1 else np.append(spread[:most], spread[most:].sum())

    replies = [hits(defenders[lost:]) for lost in range(last + 1)]
    ends: defaultdict[tuple[Force, Force], Chance] = defaultdict(int)
    for row, attack in enumerate(forces):
        fire, onward = hits(attack), np.array([rows[attack[n:]] for n in range(len(attack) + 1)])
        for lost in range(last + 1):
            chance, defense = float(mass[row, lost]), defenders[lost:]
            if chance <= _NEGLIGIBLE:
                continue
            if not (can_fight(attack) and can_fight(defense)):
                ends[_survivors(attack), _survivors(defense)] += chance
            elif len(fire) == len(replies[lost]) == 1:
                ends[(), defense] += chance
            else:
                taken, given = capped(replies[lost], len(attack)), capped(fire, last - lost)
                shares = np.outer(taken * (chance / (1 - taken[0] * given[0])), given)
                mass[onward[: len(taken)], lost : lost + len(given)] += shares
    return dict(ends)


class _Table:
    """Forces by number, since a number is quicker to look up than a tuple of units."""

    def __init__(self, one: Chance) -> None:
        self.one, self.least = one, _NEGLIGIBLE if isinstance(one, float) else 0
        self.forces: list[Force] = []
        self._numbers: dict[Force, int] = {}
        self._struck: dict[tuple[int, int, int], int] = {}
        self._dice: list[tuple[tuple[int, ...], tuple[int, ...]]] = []

    def number(self, force: Force) -> int:
        if force not in self._numbers:
            self._numbers[force] = len(self.forces)
            self.forces.append(force)
            below = tuple(unit.strength for unit in force if unit.submarine)
            self._dice.append((below, tuple(unit.strength for unit in force if not unit.submarine)))
        return self._numbers[force]

    def size(self, pair: tuple[int, int]) -> int:
        return len(self.forces[pair[0]]) + len(self.forces[pair[1]])

    def round(self, attack: int, defense: int, extra: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, int], Chance]]:
        torpedoes, guns = self._dice[attack]
        for left, first in self._volley(defense, torpedoes, ()).items():
            replies = self._volley(attack, *self._dice[left]).items()
            for defenders, second in self._volley(left, (), guns + extra).items():
                both = first * second
                for attackers, third in replies:
                    yield (attackers, defenders), both * third

    def _volley(self, target: int, torpedoes: tuple[int, ...], guns: tuple[int, ...]) -> dict[int, Chance]:
        results: defaultdict[int, Chance] = defaultdict(int)
        for sunk, first in enumerate(hits_of(torpedoes, self.one)):
            for hits, second in enumerate(hits_of(guns, self.one)):
                if (chance := first * second) > self.least:
                    key = target, sunk, hits
                    if key not in self._struck:
                        self._struck[key] = self.number(without(self.forces[target], sunk, ("sea",))[hits:])
                    results[self._struck[key]] += chance
        return results
