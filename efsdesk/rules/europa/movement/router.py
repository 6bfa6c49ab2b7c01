"""One unit's cheapest routes, and why a hex has none."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.search import Found, cheapest
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.movement.gaits import Cost, Walk
from efsdesk.rules.europa.terms import TICKS, mp

# To explain a refusal, the search goes through closed steps, and off its course only as a last resort.
_OFF_COURSE = 1000 * TICKS


class Route(NamedTuple):
    """`hexes` begin with the unit's own."""

    hexes: tuple[Space, ...]
    cost: Cost


class Router:
    """`before` is the part of the move that waypoints have fixed."""

    def __init__(self, gait: Walk, before: Route | None = None) -> None:
        self.gait, self.now, self.piece = gait, gait.now, gait.piece
        self.before = before or Route((where(gait.piece),), gait.outset())
        self.left = gait.now.left(gait.piece)
        self._steps: dict[tuple[Space, Space], Cost | Refusal] = {}

    @cached_property
    def reachable(self) -> list[Space]:
        here = self.before.hexes[-1]
        return [space for space in dict.fromkeys((*self._found.costs, *self._one_hex)) if space != here]

    def route(self, space: Space) -> Route:
        if space in self._found.costs:
            return self._along(self._found.path(space))
        return Route((where(self.piece), space), Cost(self.left, ("EU-MOV-2",)))

    def follow(self, hexes: Sequence[Space]) -> Route | None:
        """Another unit's way on from the last waypoint, if this one can afford it."""
        if any(isinstance(self._step(a, b), Refusal) for a, b in pairwise(hexes)):
            return None
        route = self._along(hexes)
        return route if route.cost.ticks <= self.left else None

    def refusal(self, space: Space) -> Refusal:
        here, grid = self.before.hexes[-1], self.now.grid
        if space == here:
            return Refusal("It is already there")

        def regardless(a: Space) -> Iterator[tuple[Space, int]]:
            for b in grid.neighbours(a):
                step = self._step(a, b)
                closed = TICKS + 1 if self.gait.on_course(a, b) else _OFF_COURSE
                yield b, closed if isinstance(step, Refusal) else step.ticks

        hexes = cheapest({here: 0}, regardless, goal=lambda reached: reached == space).path(space)
        for step in (self._step(a, b) for a, b in pairwise(hexes)):
            if isinstance(step, Refusal):
                return step
        cost = self._along(hexes).cost
        text = f"It would cost {mp(cost.ticks)} MP, and {mp(self.left)} are left"
        return refuse(text, "EU-MOV-1", *self.gait.rules, *cost.rules, *self.allowance_rules)

    @property
    def allowance_rules(self) -> tuple[str, ...]:
        halved = self.now.allowance(self.piece) < self.gait.profile.values.move * TICKS
        return ("EU-SUP-5",) * halved + ("EUO-3",) * (terms.HALF_MP in self.piece.marks)

    @cached_property
    def _found(self) -> Found[Space]:
        def onward(a: Space) -> Iterator[tuple[Space, int]]:
            steps = ((b, self._step(a, b)) for b in self.now.grid.neighbours(a))
            return ((b, step.ticks) for b, step in steps if isinstance(step, Cost))

        return cheapest({self.before.hexes[-1]: self.before.cost.ticks}, onward, self.left)

    @property
    def _one_hex(self) -> list[Space]:
        """EU-MOV-2."""
        if type(self.gait) is not Walk or terms.SPENT in self.piece.notes or self.before.hexes[1:]:
            return []
        here = where(self.piece)
        return [near for near in self.now.grid.neighbours(here) if isinstance(self._step(here, near), Cost)]

    def _step(self, a: Space, b: Space) -> Cost | Refusal:
        if (a, b) not in self._steps:
            self._steps[a, b] = self.gait.step(a, b)
        return self._steps[a, b]

    def _along(self, hexes: Sequence[Space]) -> Route:
        cost = self.before.cost
        for step in (self._step(a, b) for a, b in pairwise(hexes)):
            assert isinstance(step, Cost)
            cost = cost.plus(step)
        return Route((*self.before.hexes, *hexes[1:]), cost)
