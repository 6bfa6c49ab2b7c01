"""Distances to many goals at once, in the rough half MPs of `RoughCosts`."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np

from efsdesk.board import Space
from efsdesk.board.bits import Steps
from efsdesk.rules.hexwar.outlook.reach import Numbers

FAR = 400
Legs = list[tuple[Space, int]]
"""The steps out of a hex, with their costs."""
_WHOLE_MOVE = 12
_BATCH = 6


class Distances:
    """The price of each step, as arrays. A step is taken to cost the same both ways."""

    def __init__(self, count: int, legs: Mapping[Space, Legs], others: "Distances | None" = None) -> None:
        """A hex that has no `legs` here has those of the `others`."""
        self._count = count
        self._onward: Numbers = others._onward.copy() if others else np.zeros((count, 6), np.int64)
        self._costs: Numbers = others._costs.copy() if others else np.full((count, 6), FAR)
        for space, steps in legs.items():
            barred = [(0, FAR)] * (6 - len(steps))
            self._onward[space], self._costs[space] = zip(*steps, *barred, strict=True)

    @cached_property
    def in_stride(self) -> Steps:
        """The steps that can be part of a longer move."""
        starts, ways = np.nonzero(self._costs < _WHOLE_MOVE)
        return Steps.of(zip(starts.tolist(), self._onward[starts, ways].tolist(), strict=True))

    def is_narrow(self, space: Space) -> bool:
        """Whether some step out of a hex is barred, or would take a whole move."""
        return bool(self._costs[space].max() >= _WHOLE_MOVE)

    def to_each(self, goals: Sequence[Space], tolls: Mapping[Space, int]) -> dict[Space, list[int]]:
        return dict(zip(goals, self.to([[goal] for goal in goals], tolls), strict=True))

    def to(
        self,
        goals: Sequence[Collection[Space]],
        tolls: Mapping[Space, int],
        at_the_goal: Mapping[Space, int] | None = None,
    ) -> list[list[int]]:
        """For each goal, every hex's distance from the nearest of its hexes, or `FAR`.

        `tolls` are paid on the way, and some of a goal's hexes may count as farther by what is paid `at_the_goal`.
        """
        count, extra = self._count, np.zeros(self._count, np.int64)
        extra[list(tolls)] = list(tolls.values())
        costs = self._costs + extra[self._onward]
        found = np.full(len(goals) * count, FAR)
        waiting = np.array([n * count + space for n, goal in enumerate(goals) for space in goal], np.int64)
        found[waiting] = [at_the_goal.get(space, 0) for goal in goals for space in goal] if at_the_goal else 0
        numbers = np.empty_like(found)
        while len(waiting):
            # The nearest go first, so that few hexes are reached twice.
            so_far = found[waiting]
            due = so_far <= so_far.min() + _BATCH
            edge = waiting[due]
            # Of the entries for one cell, only the last keeps its number.
            numbers[edge] = order = np.arange(len(edge))
            edge = edge[numbers[edge] == order]
            spaces = edge % count
            cells = self._onward[spaces] + (edge - spaces)[:, None]
            totals = found[edge][:, None] + costs[spaces]
            better = totals < found[cells]
            reached = cells[better]
            np.minimum.at(found, reached, totals[better])
            waiting = np.concatenate([waiting[~due], reached])
        distances: list[list[int]] = found.reshape(len(goals), count).tolist()
        return distances
