"""One unit's cheapest routes, and why a hex has none."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import pairwise

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.board.search import cheapest
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.movement.ways import Cost, Steps, Walk
from efsdesk.rules.europa.terms import TICKS, mp

# To explain a refusal, the search goes through closed steps, and off its course only as a last resort.
_OFF_COURSE = 1000 * TICKS


class Route(Struct, frozen=True):
    """`hexes` begin with the unit's own."""

    hexes: tuple[Space, ...]
    cost: Cost


class Router:
    """`before` is the part of the move that waypoints have fixed."""

    def __init__(self, gait: Walk, before: Route | None = None) -> None:
        self.gait, self.now, self.piece = gait, gait.now, gait.piece
        self.before = before or Route((where(gait.piece),), gait.outset())
        self.left = gait.now.left(gait.piece)
        self._steps: dict[Space, Steps] = {}

    @cached_property
    def reachable(self) -> list[Space]:
        here = self.before.hexes[-1]
        return [space for space in dict.fromkeys((*self._routes, *self._one_hex)) if space != here]

    def route(self, space: Space) -> Route:
        return self._routes.get(space) or Route((where(self.piece), space), Cost(self.left, ("EU-MOV-2",)))

    def follow(self, hexes: Sequence[Space]) -> Route | None:
        """Another unit's way on from the last waypoint, if this one can afford it."""
        if (own := self._routes.get(hexes[-1])) and own.hexes[len(self.before.hexes) - 1 :] == hexes:
            return own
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
    def _routes(self) -> dict[Space, Route]:
        """Cheapest first."""

        def onward(a: Space) -> list[tuple[Space, int]]:
            return [(b, step.ticks) for b, step in self._steps_from(a).items() if isinstance(step, Cost)]

        found = cheapest({self.before.hexes[-1]: self.before.cost.ticks}, onward, self.left)
        routes: dict[Space, Route] = {}
        for space in found.costs:
            last = found.previous.get(space)
            routes[space] = self.before if last is None else self._extended(routes[last], space)
        return routes

    @property
    def _one_hex(self) -> list[Space]:
        """EU-MOV-2."""
        if type(self.gait) is not Walk or terms.SPENT in self.piece.notes or self.before.hexes[1:]:
            return []
        here = where(self.piece)
        return [near for near in self.now.grid.neighbours(here) if isinstance(self._step(here, near), Cost)]

    def _steps_from(self, a: Space) -> Steps:
        if a not in self._steps:
            self._steps[a] = self.gait.steps(a)
        return self._steps[a]

    def _step(self, a: Space, b: Space) -> Cost | Refusal:
        return self._steps_from(a)[b]

    def _along(self, hexes: Sequence[Space]) -> Route:
        return reduce(self._extended, hexes[1:], self.before)

    def _extended(self, route: Route, space: Space) -> Route:
        step = self._steps_from(route.hexes[-1])[space]
        assert isinstance(step, Cost)
        return Route((*route.hexes, space), route.cost.plus(step))
