"""Finding the best force: every one where there are few, and else the promising ones and their neighbours."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations, product
from typing import Generic, TypeVar

from efsdesk.rules.hexwar.outlook.gather.posts import Post
from efsdesk.rules.hexwar.outlook.gather.weighing import Force, Merit, Scales, Tried
from efsdesk.rules.hexwar.outlook.referee import P

_T = TypeVar("_T")
_K = TypeVar("_K")

ALL_TRIED = 2500
"""If there are no more ways than this to post the units, each is tried."""
_FIGURES, _TRIALS = 1200, 60
"""Otherwise about this many forces are weighed by their figures, and this many by their true chances."""
_STRONGEST, _MOST_UNITS, _SEEDS = 12, 18, 8
_PAST_THE_TOP = 3
"""How many units may still help once the highest column is reached: those of a division, for its modifier."""


class Search(Generic[P]):
    def __init__(self, scales: Scales[P]) -> None:
        self._scales, self._field = scales, scales.field
        self._posts = scales.field.attacking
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
                self._consider(self._scales.weigh(self._spread(tried.force)))
        self._improve(self._scales.trials + _TRIALS)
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
        """Add a unit or a formation at a time to the strongest forces of each size and modifier."""
        units = self._shortlist()
        formations = _by(units, lambda id: self._field.units[id].formation)
        additions = [[id] for id in units] + [ids for name, ids in formations.items() if name and 1 < len(ids) <= 4]
        width = math.comb(len(units), len(units) // 2) if 2 ** len(units) <= _FIGURES else _FIGURES // 20 // len(units)
        levels: dict[int, dict[Hashable, Tried]] = defaultdict(dict)
        forces: list[Force] = [frozenset()]
        size, last = 0, min(len(units), _MOST_UNITS)
        while size < last:
            for force, ids in product(forces, additions):
                for larger in self._joined(force, ids):
                    attackers = frozenset((post.unit, post.grade) for post in larger if post.attacks)
                    if attackers not in levels[len(attackers)] and (tried := self._scales.weigh(larger)):
                        levels[len(attackers)][attackers] = tried
            size += 1
            level = [tried for tried in levels[size].values() if tried.value.attack or tried.value.legal]
            if any(tried.value.legal and tried.value.price is None for tried in level):
                last = min(last, size + _PAST_THE_TOP)
            forces = []
            for group in _by(level, lambda tried: tried.value.modifier).values():
                group.sort(key=lambda tried: (-tried.value.attack, tried.price))
                forces += [tried.force for tried in group[: max(2, width)]]

    def _shortlist(self) -> list[str]:
        """The strongest, their formations, those in place, and the best of each type, which may bring a modifier."""
        field = self._field
        ranked = sorted(self._posts, key=lambda id: (-self._posts[id][0].grade[0], self._posts[id][0].cost, id))
        kept = set(ranked[:_STRONGEST])
        formations = {field.units[id].formation for id in ranked[:_STRONGEST] if field.units[id].mobile} - {""}
        kept.update(id for id in ranked if field.units[id].formation in formations)
        kept.update(id for id in ranked if not all(post.moves for post in self._posts[id]))
        kept.update(ids[0] for ids in _by(ranked, lambda id: field.now.state.units[id].type).values())
        return [id for id in ranked if id in kept]

    def _joined(self, force: Force, ids: list[str]) -> Iterator[Force]:
        """With these units at their best posts that have room. One unit is tried at a post of each grade."""
        used = {post.unit for post in force}
        new = [id for id in ids if id not in used]
        if len(ids) == 1 and new:
            for posts in _by(self._posts[new[0]], lambda post: post.grade).values():
                if larger := self._first_fit(force, posts):
                    yield larger
        elif len(new) > 1:
            for id in new:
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
        """The cheapest force for each of the best columns and modifiers, and for each size the most promising."""
        legal = [tried for tried in self._scales.tried.values() if tried and tried.value.legal]
        by_figures = _by(legal, lambda tried: (tried.value.column, tried.value.modifier))
        cheapest = [min(group, key=lambda tried: tried.price) for group in by_figures.values()]
        cheapest.sort(key=lambda tried: (-self._promise(tried), tried.price))
        by_size = _by(cheapest, lambda tried: tried.price[0])
        return [*cheapest[:_SEEDS], *(group[0] for group in by_size.values())]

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

    def _improve(self, most_trials: int) -> None:
        """Change the best force a little at a time, for as long as that helps."""
        before = None
        while self._best is not before and self._best is not None:
            before = self._best
            for tried in filter(None, map(self._scales.weigh, self._neighbours(before.force))):
                affordable = self._scales.trials < most_trials and self._promise(tried) >= self._promise(before) - 1
                if affordable or self._scales.is_known(tried):
                    self._consider(tried)
                if self._best is not before:
                    break

    def _neighbours(self, force: Force) -> Iterator[Force]:
        used, posts = {post.unit for post in force}, sorted(force)
        spare = [post for id in self._posts if id not in used for post in self._posts[id]]
        spare.sort(key=lambda post: (post.moves, self._field.units[post.unit].attack, post.cost))
        for post in posts:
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
