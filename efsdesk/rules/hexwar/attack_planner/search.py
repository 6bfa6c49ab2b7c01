"""Finding the best force: every one where there are few, and else the promising ones and their neighbours."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import first_of
from efsdesk.engine.position import grouped
from efsdesk.rules.hexwar.attack_planner.spots import Limits, Spot, TargetArea
from efsdesk.rules.hexwar.attack_planner.weighing import Force, Rank, Tried, Weigher, in_order
from efsdesk.rules.hexwar.outlook import Outlook

ALL_TRIED = 2500
"""If there are no more ways than this to place the units, each is tried."""
_FEW_UNITS = 9
"""Of no more units than this, every group is tried at its best spots."""
_MOST_UNITS, _SWAPS, _FORMATION = 18, 6, 3
_WIDEST, _LEADERS = 130, 2
"""How many forces of each size grow on, of few units and of many."""
_PAST_THE_TOP = 3
"""How many units may still help once the highest column is reached: those of a division, for its modifier."""


class Gathered(NamedTuple):
    """`spots` are the attackers, those who make room, and the `depots`, in the order of their moves.

    `standing` is the table's, but no more than is enough. `obliged` are the hexes that must then be attacked too.
    """

    spots: tuple[Spot, ...]
    depots: tuple[str, ...]
    standing: float
    supplied: bool
    obliged: tuple[Space, ...]


def gather(outlook: Outlook, target: Space, limits: Limits) -> Gathered | None:
    """The best attack on a hex that this phase's moves allow, as `weighing.Rank` has it, or None if none is legal."""
    area = TargetArea(outlook, target, limits)
    best = _Search(Weigher(area)).best()
    if best is None:
        return None
    spots, depots = (*in_order(area, best.force), *best.depots), tuple(spot.unit for spot in best.depots)
    obliged = tuple(sorted(area.obliged_by(best.force)))
    return Gathered(spots, depots, -best.rank.shortfall, not best.rank.unsupplied, obliged)


class _Effort(NamedTuple):
    """How many forces may be weighed in full, and to better the best, and how many by their true chances."""

    forces: int
    changes: int
    chances: int


class _Search:
    def __init__(self, weigher: Weigher) -> None:
        self._weigher, self._area = weigher, weigher.area
        self._spots, self._quick = weigher.area.attacking, weigher.area.limits.quick
        self._few = len(self._spots) <= _FEW_UNITS and not self._quick
        self._effort = _Effort(40, 25, 2) if self._quick else _Effort(ALL_TRIED, 1500, 40)
        self._best: Tried | None = None

    def best(self) -> Tried | None:
        choices: dict[str, list[Spot | None]] = {id: [None, *spots] for id, spots in self._spots.items()}
        for id, spot in self._area.leaving.items():
            choices.setdefault(id, [None]).append(spot)
        if not self._try_all(list(choices.values())):
            self._grow()
            self._improve()
            if self._best:
                self._shift(self._best.force)
        return self._best and self._likeliest(self._best.rank)

    def _try(self, force: Force) -> Tried | None:
        tried = self._weigher.weigh(force)
        if tried and tried.value.legal and (self._best is None or tried.rank < self._best.rank):
            self._best = tried
        return tried

    def _try_all(self, choices: Sequence[Sequence[Spot | None]]) -> bool:
        """One of each, unless there are too many ways."""
        if math.prod(map(len, choices)) > self._effort.forces:
            return False
        for spots in product(*choices):
            self._try(frozenset(filter(None, spots)))
        return True

    def _likeliest(self, rank: Rank) -> Tried:
        """Of the forces of this rank, that with the best true chances, and then the cheapest."""
        equals = [tried for tried in self._weigher.tried.values() if tried and tried.value.legal and tried.rank == rank]
        equals.sort(key=lambda tried: (tried.cost, sorted(tried.force)))
        rivals = [alike[0] for alike in grouped(equals, self._weigher.case).values()]
        tightest = sorted(rivals[1:], key=lambda tried: -self._shut(tried.force))
        rivals = [rivals[0], *tightest[: self._effort.chances - 1]]
        if len(rivals) == 1:
            return rivals[0]
        return max(sorted(rivals, key=lambda tried: tried.cost), key=self._weigher.chances)

    def _grow(self) -> None:
        """Add a unit or a formation at a time. Of many, only the strongest force of each modifier grows on."""
        levels: dict[int, dict[Hashable, Tried]] = defaultdict(dict)
        forces: list[Force] = [frozenset()]
        size, last = 0, min(len(self._spots), _MOST_UNITS)
        while size < last:
            for larger in (each for force in forces for each in self._larger(force)):
                attackers = frozenset((spot.unit, spot.grade) for spot in larger if spot.attacks)
                if attackers not in levels[len(attackers)] and (tried := self._try(larger)):
                    levels[len(attackers)][attackers] = tried
            size += 1
            level = [tried for tried in levels[size].values() if tried.value.attack or tried.value.legal]
            level.sort(key=lambda tried: (-tried.value.attack, tried.rank, tried.cost))
            if any(tried.value.legal and tried.value.price is None for tried in level):
                last = min(last, size + _PAST_THE_TOP)
            if self._best and -self._best.rank.shortfall >= self._area.limits.enough:
                last = min(last, self._best.rank.attackers)
            if self._few:
                level = level[:_WIDEST]
            else:
                leaders = [group[0] for group in grouped(level, lambda tried: tried.value.modifier).values()]
                level = sorted(leaders, key=lambda tried: tried.rank.shortfall)[:_LEADERS]
            forces = [tried.force for tried in level]

    def _larger(self, force: Force) -> Iterator[Force]:
        area, used = self._area, {spot.unit for spot in force}
        spare = [id for id in self._area.strongest_first if id not in used]
        for ids in grouped(spare, lambda id: self._kind(id, len(force))).values():
            yield from first_of(list(self._joined(force, [id])) for id in ids) or []
        formations = grouped((id for id in spare if area.units[id].mobile), lambda id: area.units[id].formation)
        whole = [ids[:_FORMATION] for name, ids in formations.items() if name and len(ids) > 1]
        for ids in whole[: 1 if self._quick else _LEADERS]:
            yield from self._joined(force, ids)

    def _kind(self, id: str, size: int) -> Hashable:
        """Only the strongest of a kind is added to a force of this size. A type may bring a modifier."""
        if self._few:
            return id
        if self._quick and size != 1:
            return self._area.is_gun(id)
        return self._area.now.state.units[id].type

    def _joined(self, force: Force, ids: list[str]) -> Iterator[Force]:
        """With these units at their best spots that have room. Of few, a unit tries a spot of each grade."""
        if len(ids) == 1 and self._few:
            for spots in grouped(self._spots[ids[0]], lambda spot: spot.grade).values():
                if larger := self._first_fit(force, spots):
                    yield larger
        elif larger := self._first_fit(force, self._spots[ids[0]]):
            force = larger
            for id in ids[1:]:
                force = self._first_fit(force, self._spots[id]) or force
            yield force

    def _first_fit(self, force: Force, spots: list[Spot]) -> Force | None:
        """Beside the others if it can be, where their supply will reach it too."""
        used, held = {spot.unit for spot in force}, {spot.hex for spot in force}
        best, obliged = spots[0].grade, self._area.obliged_by(force)

        def drawbacks(spot: Spot) -> tuple[bool, ...]:
            return (
                spot.grade != best,
                not self._area.obliged_by([spot]) <= obliged,
                spot.moves,
                spot.hex not in held,
            )

        spots = sorted(spots, key=drawbacks)
        for spot in spots:
            if self._weigher.is_possible(force | {spot}):
                return force | {spot}
        for spot, way_out in product(spots, self._area.leaving.values()):
            makes_room = self._area.units[way_out.unit].hex == spot.hex and way_out.unit not in {*used, spot.unit}
            if makes_room and self._weigher.is_possible(force | {spot, way_out}):
                return force | {spot, way_out}
        return None

    def _shut(self, force: Force) -> int:
        """How many hexes beside the target it holds or controls."""
        held, zoc = self._weigher.footprint(force)
        return len((held | zoc).intersection(self._area.ring))

    def _shift(self, force: Force) -> None:
        """Try the same units elsewhere: in every way, or else where they shut the most hexes beside the target."""
        spots = sorted(force)
        if self._try_all([self._spots[spot.unit] if spot.attacks else [None, spot] for spot in spots]):
            return
        obliged = self._area.obliged_by(force)
        for spot in spots:
            if spot.attacks and spot.moves and not self._area.is_gun(spot.unit):
                equals = [other for other in self._spots[spot.unit] if other.grade >= spot.grade and other != spot]
                shifted = (force - {spot} | {other} for other in equals if self._area.obliged_by([other]) <= obliged)
                tighter = max([force, *filter(self._weigher.is_possible, shifted)], key=self._shut)
                if (tried := self._try(tighter)) and self._best and tried.rank == self._best.rank:
                    force = tighter

    def _improve(self) -> None:
        """Change the best force a little at a time, for as long as that helps."""
        before, most = None, len(self._weigher.tried) + self._effort.changes
        while self._best is not before and self._best is not None:
            before = self._best
            for force in self._neighbours(before):
                self._try(force)
                if len(self._weigher.tried) > most:
                    return
                if self._best is not before:
                    break

    def _neighbours(self, best: Tried) -> Iterator[Force]:
        """The likeliest to help come first."""
        force, obliged_by = best.force, self._area.obliged_by
        used, spots = {spot.unit for spot in force}, sorted(force, key=lambda spot: (spot.grade, spot))
        spare = [spot for id in self._area.strongest_first if id not in used for spot in self._spots[id]]
        swaps = spots[:_SWAPS] if self._quick else spots
        for spot in swaps:
            yield force - {spot}
        for spot in spots:
            for other in [*self._spots.get(spot.unit, ()), *spare]:
                spares_a_move, frees = spot.moves and not other.moves, obliged_by([other]) < obliged_by([spot])
                if (spares_a_move or frees) and (other.grade >= spot.grade or not self._quick):
                    yield force - {spot} | {other}
        if self._quick:
            return
        for pair in combinations(spots, 2):
            strength = pair[0].grade[0] + pair[1].grade[0]
            stronger = [other for other in spare if 3 * other.grade[0] >= 2 * strength]
            yield from (force.difference(pair) | {other} for other in stronger[:_SWAPS])
        for spot in spots:
            yield from (force - {spot} | {other} for other in self._spots.get(spot.unit, ()))
            yield from (force - {spot} | {other} for other in spare if other.hex == spot.hex)
        yield from (force | {other} for other in spare)
