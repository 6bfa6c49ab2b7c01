"""Finding the best force: every one where there are few, and else the promising ones and their neighbours."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import combinations, product
from typing import Generic, TypeVar

from efsdesk.rules.hexwar.outlook.gather.posts import Post
from efsdesk.rules.hexwar.outlook.gather.weighing import Force, Merit, Scales, Tried
from efsdesk.rules.hexwar.outlook.referee import P

_T = TypeVar("_T")
_K = TypeVar("_K")

ALL_TRIED = 2500
"""If there are no more ways than this to post the units, each is tried."""
_FEW_UNITS = 9
"""Of no more units than this, every group is tried at its best posts."""
_THOROUGH, _QUICK = (1500, 80), (200, 14)
"""For few units and for many: how many more forces may be weighed to better the best, and how many truly."""
_MOST_UNITS, _SEEDS, _FORMATION = 18, 6, 3
_WIDEST, _LEADERS = 130, 2
"""How many forces of each size grow on, of few units and of many."""
_PAST_THE_TOP = 3
"""How many units may still help once the highest column is reached: those of a division, for its modifier."""


class Search(Generic[P]):
    def __init__(self, scales: Scales[P]) -> None:
        self._scales, self._field = scales, scales.field
        self._posts = scales.field.attacking
        self._few = len(self._posts) <= _FEW_UNITS
        self._best: Tried | None = None
        self.merit: Merit = (-math.inf, 0)

    def best(self) -> Tried | None:
        choices: dict[str, list[Post | None]] = {id: [None, *posts] for id, posts in self._posts.items()}
        for id, post in self._field.leaving.items():
            choices.setdefault(id, [None]).append(post)
        if math.prod(map(len, choices.values())) <= ALL_TRIED:
            self._try_all(frozenset(filter(None, posts)) for posts in product(*choices.values()))
        else:
            self._grow()
            for tried in self._frontier():
                self._consider(tried)
                if self._few or tried is self._best:
                    self._consider(self._scales.weigh(self._spread(tried.force)))
        figures, trials = _THOROUGH if self._few else _QUICK
        self._improve(len(self._scales.tried) + figures, self._scales.trials + trials)
        return self._best

    def _consider(self, tried: Tried | None) -> Merit | None:
        if tried is None or not tried.value.legal:
            return None
        merit = self._scales.merit(tried)
        if self._best is None or merit > self.merit or (merit == self.merit and tried.price < self._best.price):
            self._best, self.merit = tried, merit
        return merit

    def _try_all(self, forces: Iterable[Force]) -> None:
        """From the same hexes and with the same modifier, a lower column is no better than a higher one."""
        alike: dict[Hashable, list[Tried]] = defaultdict(list)
        for tried in filter(None, map(self._scales.weigh, forces)):
            if tried.value.legal:
                alike[self._scales.footprint(tried.force), tried.value.modifier].append(tried)
        for group in sorted(alike.values(), key=lambda group: -max(map(self._promise, group))):
            for _, column in sorted(_by(group, lambda tried: -self._promise(tried)).items()):
                merits = [self._consider(tried) for tried in column]
                if all(merit is not None and merit < self.merit for merit in merits):
                    break

    def _promise(self, tried: Tried) -> int:
        """A step of the modifier is worth about a column."""
        value = tried.value
        return (-9 if value.column is None else value.column) + value.modifier * self._field.rules.good_modifier

    def _grow(self) -> None:
        """Add a unit or a formation at a time. Of many, only the strongest force of each modifier grows on."""
        levels: dict[int, dict[Hashable, Tried]] = defaultdict(dict)
        forces: list[Force] = [frozenset()]
        size, last = 0, min(len(self._posts), _MOST_UNITS)
        while size < last:
            for larger in (each for force in forces for each in self._larger(force)):
                attackers = frozenset((post.unit, post.grade) for post in larger if post.attacks)
                if attackers not in levels[len(attackers)] and (tried := self._scales.weigh(larger)):
                    levels[len(attackers)][attackers] = tried
            size += 1
            level = [tried for tried in levels[size].values() if tried.value.attack or tried.value.legal]
            level.sort(key=lambda tried: (-tried.value.attack, tried.price))
            if any(tried.value.legal and tried.value.price is None for tried in level):
                last = min(last, size + _PAST_THE_TOP)
            if level and self._field.limits.enough < math.inf:
                self._consider(max(level, key=self._promise))
                if self.merit[0] >= self._field.limits.enough:
                    return
            if self._few:
                level = level[:_WIDEST]
            else:
                leaders = [group[0] for group in _by(level, lambda tried: tried.value.modifier).values()]
                level = sorted(leaders, key=lambda tried: -self._promise(tried))[:_LEADERS]
            forces = [tried.force for tried in level]

    def _larger(self, force: Force) -> Iterator[Force]:
        """Of many, only the strongest of each type is added, since a type may bring a modifier."""
        field, used = self._field, {post.unit for post in force}
        spare = [id for id in self._ranked if id not in used]
        for ids in _by(spare, lambda id: id if self._few else field.now.state.units[id].type).values():
            yield from next(filter(None, (list(self._joined(force, [id])) for id in ids)), ())
        formations = _by((id for id in spare if field.units[id].mobile), lambda id: field.units[id].formation)
        whole = [ids[:_FORMATION] for name, ids in formations.items() if name and len(ids) > 1]
        for ids in whole[:_LEADERS]:
            yield from self._joined(force, ids)

    @cached_property
    def _ranked(self) -> list[str]:
        """The strongest first, and of equals the nearest."""
        return sorted(self._posts, key=lambda id: (-self._posts[id][0].grade[0], self._posts[id][0].cost, id))

    def _joined(self, force: Force, ids: list[str]) -> Iterator[Force]:
        """With these units at their best posts that have room. Of few, a unit tries a post of each grade."""
        if len(ids) == 1 and self._few:
            for posts in _by(self._posts[ids[0]], lambda post: post.grade).values():
                if larger := self._first_fit(force, posts):
                    yield larger
        elif self._first_fit(force, self._posts[ids[0]]):
            for id in ids:
                force = self._first_fit(force, self._posts[id]) or force
            yield force

    def _first_fit(self, force: Force, posts: list[Post]) -> Force | None:
        """Beside the others if it can be, where their supply will reach it too."""
        used, held = {post.unit for post in force}, {post.hex for post in force}
        posts = sorted(posts, key=lambda post: (post.grade != posts[0].grade, post.moves, post.hex not in held))
        for post in posts:
            if self._scales.is_possible(force | {post}):
                return force | {post}
        for post, way_out in product(posts, self._field.leaving.values()):
            makes_room = self._field.units[way_out.unit].hex == post.hex and way_out.unit not in {*used, post.unit}
            if makes_room and self._scales.is_possible(force | {post, way_out}):
                return force | {post, way_out}
        return None

    def _frontier(self) -> list[Tried]:
        """The cheapest force for each of the best columns and modifiers."""
        legal = [tried for tried in self._scales.tried.values() if tried and tried.value.legal]
        by_figures = _by(legal, lambda tried: (tried.value.column, tried.value.modifier))
        cheapest = [min(group, key=lambda tried: tried.price) for group in by_figures.values()]
        cheapest.sort(key=lambda tried: (-self._promise(tried), tried.price))
        return cheapest if self._few else cheapest[:_SEEDS]

    def _spread(self, force: Force) -> Force:
        """The same units, no weaker, where they shut the most hexes beside the target."""
        ring = set(self._field.ring)

        def shut(force: Force) -> int:
            held, zoc = self._scales.footprint(force)
            return len(ring & (held | zoc))

        for post in sorted(force) * 2:
            mine = next(other for other in force if other.unit == post.unit)
            equals = [other for other in self._posts.get(post.unit, ()) if other.grade[0] >= mine.grade[0]]
            if mine.attacks:
                shifted = filter(self._scales.is_possible, (force - {mine} | {other} for other in equals))
                force = max([force, *shifted], key=shut)
        return force

    def _improve(self, most_figures: int, most_trials: int) -> None:
        """Change the best force a little at a time, for as long as that helps."""
        before = None
        while self._best is not before and self._best is not None:
            before = self._best
            for tried in filter(None, map(self._scales.weigh, self._neighbours(before.force))):
                affordable = self._scales.trials < most_trials and self._promise(tried) >= self._promise(before) - 1
                if affordable or self._scales.is_known(tried):
                    self._consider(tried)
                if len(self._scales.tried) > most_figures:
                    return
                if self._best is not before:
                    break

    def _neighbours(self, force: Force) -> Iterator[Force]:
        used, posts = {post.unit for post in force}, sorted(force)
        spare = [post for id in self._posts if id not in used for post in self._posts[id]]
        spare.sort(key=lambda post: (post.moves, self._field.units[post.unit].attack, post.cost))
        for post in sorted(posts, key=lambda post: post.grade):
            yield force - {post}
        held, _ = self._scales.footprint(force)
        for space, comers in _by(spare, lambda post: post.hex).items():
            if space not in held:
                yield force | {comers[0]}
                yield force | {comers[-1]}
        for post in posts:
            yield from (force - {post} | {other} for other in self._posts.get(post.unit, ()) if other != post)
        for post in posts:
            cheaper = [other for other in spare if other.hex == post.hex and other.grade <= post.grade]
            yield from (force - {post} | {other} for other in cheaper[:_SEEDS])
        if len(posts) <= _SEEDS:
            for pair in combinations(posts, 2):
                strength = pair[0].grade[0] + pair[1].grade[0]
                stronger = [other for other in spare if 3 * other.grade[0] >= 2 * strength]
                yield from (force.difference(pair) | {other} for other in stronger[:_SEEDS])
        for blockers in self._field.blocking.values():
            if blocker := next((post for post in blockers if post.unit not in used), None):
                yield force | {blocker}


def _by(things: Iterable[_T], key: Callable[[_T], _K]) -> dict[_K, list[_T]]:
    groups: dict[_K, list[_T]] = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return groups
