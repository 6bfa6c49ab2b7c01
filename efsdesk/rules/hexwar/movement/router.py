"""One unit's cheapest routes among the enemy, and what stops the rest."""

from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, count, groupby, islice, pairwise
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.board.search import Found, settling
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.rules.hexwar.limits import fences
from efsdesk.rules.hexwar.movement.mover import AnyMover
from efsdesk.rules.hexwar.movement.ways import OFF_MAP, Leg, Node

M = TypeVar("M", bound=AnyMover, covariant=True)

# How many MPs past its allowance a march is followed, to say what a hex would cost.
_LOOK_BEYOND = 10
# In that search a barred step counts this much less than a tick, so that it loses only ties.
_GRAIN = 64


class Route(Struct, frozen=True):
    """`path` is the piece's own hex, if it has one, and those that it enters.

    A `whole` route uses up the move, whatever its legs cost.
    """

    path: tuple[Space, ...]
    legs: tuple[Leg, ...] = ()
    cost: int = 0
    whole: bool = False

    def then(self, leg: Leg) -> "Route":
        path, space = self.path, leg.node[0]
        return Route(path if path and path[-1] == space else (*path, space), (*self.legs, leg), self.cost + leg.cost)

    def hexes(self, skipping: int = 0) -> list[Space]:
        """Those of its legs after the first few. Turning within a hex counts as being there."""
        return [space for space, _ in groupby(leg.node[0] for leg in self.legs[skipping:])]

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(rule for leg in self.legs for rule in leg.rules)


class Router(Generic[M]):
    """Routes that begin with `before`, the part already chosen by waypoints. A `twin` makes the same search."""

    def __init__(self, mover: M, before: Route | None = None) -> None:
        self.mover, self.piece = mover, mover.piece
        if before is None:
            before = Route(() if self.piece.space is None else (self.piece.space,))
        self.before = before
        self.origin = before.legs[-1].node if before.legs else mover.way.start()
        self.fresh = mover.spent is None and not before.legs
        self.budget = mover.budget - before.cost
        self.twin: Router[M] | None = None
        self.enemies, self.zoc = mover.now.held(mover.enemy), mover.now.zoc(mover.enemy)
        self.fences = fences(mover.now, self.piece)
        self._legs = (mover.way.table or mover.way).legs
        self._steps: dict[Node, list[Leg]] = {}
        self._closed: dict[Space, list[Refusal]] = {}

    def left(self, route: Route | None = None) -> Fraction:
        """The MPs that remain after a route, or before setting out."""
        if route is None:
            return self._left_at_outset
        return Fraction(0) if route.whole else self._left_at_outset - self.mover.way.in_mp(route.cost)

    @cached_property
    def _left_at_outset(self) -> Fraction:
        return self.mover.allowance.points - self.mover.way.in_mp(self.mover.spent or 0)

    def slack(self, route: Route) -> float:
        """`left` in ticks, for comparing: fractions are slow."""
        return 0 if route.whole else self._ticks_left - route.cost

    @cached_property
    def _ticks_left(self) -> float:
        return float(self.left() * self.mover.way.ticks_per_mp)

    def can_step(self) -> bool:
        """Whether it can pay for a step into another hex, which is known without a search."""
        here = self.origin[0]
        onward = (leg for leg in self._over_ground(self.origin) if leg.node[0] not in (here, self.piece.space))
        priced = (self._among_enemies(here, leg) for leg in onward)
        return not self.before.whole and any(not leg.bar and leg.cost <= self.budget for leg in priced)

    @cached_property
    def routes(self) -> dict[Space, Route]:
        """The cheapest legal route to each hex, cheapest first."""
        if self.before.whole:
            return {}
        walks = (self.twin or self)._walks
        return walks | self.whole_moves(walks)

    @cached_property
    def _walks(self) -> dict[Space, Route]:
        """The routes that it can pay for step by step."""
        found: dict[Space, Route] = {}
        for (space, _), route in self.approaches.items():
            found.setdefault(space, route)
        del found[self.origin[0]]
        if not self.mover.way.may_return:
            found.pop(self.mover.way.start()[0], None)
        return found

    @cached_property
    def approaches(self) -> dict[Node, Route]:
        """The cheapest legal route to each node, cheapest first."""
        if self.twin:
            return self.twin.approaches
        (costs, last_steps), routes = self._search, {self.origin: self.before}
        for node in islice(costs, 1, None):
            previous, leg = last_steps[node]
            routes[node] = routes[previous].then(leg)
        return routes

    @property
    def costs(self) -> dict[Node, int]:
        """What each of the `approaches` adds to `before`. It is quicker than making them."""
        return self._search[0]

    @cached_property
    def _search(self) -> tuple[dict[Node, int], dict[Node, tuple[Node, Leg]]]:
        """The cost of each node, and the step that leads to it. Of equal routes the first found wins.

        Every pick-up turns on this loop, so it does without `board.search`.
        """
        costs: dict[Node, int] = {}
        last_steps: dict[Node, tuple[Node, Leg]] = {}
        best, too_dear = {self.origin: 0}, self.budget + 1
        waiting, order = [(0, 0, self.origin)], count(1)
        zoc, enemies, bounds = self.zoc, self.enemies, self.mover.bounds or self.fences
        while waiting:
            cost, _, node = heappop(waiting)
            if node in costs:
                continue
            costs[node], here = cost, node[0]
            engaged = here in zoc
            stopped = engaged and self._must_stop(here)
            for leg in self._over_ground(node):
                # The enemy only adds to a step's price, so most steps are ruled out before it is asked about.
                if cost + leg.cost >= best.get(leg.node, too_dear) or leg.bar:
                    continue
                to = leg.node[0]
                if to != here and (engaged or bounds or to in zoc or to in enemies):
                    if stopped or to in enemies:
                        continue
                    leg = self._among_enemies(here, leg)
                    if cost + leg.cost >= best.get(leg.node, too_dear) or leg.bar:
                        continue
                best[leg.node], last_steps[leg.node] = cost + leg.cost, (node, leg)
                heappush(waiting, (cost + leg.cost, next(order), leg.node))
        return costs, last_steps

    def whole_moves(self, reached: Container[Space]) -> dict[Space, Route]:
        """The steps that it can make only as its whole move, given where it gets without."""
        found: dict[Space, Route] = {}
        if not self.fresh:
            return found
        for ground in self._over_ground(self.origin):
            space = ground.node[0]
            if space in reached or space in found or space in self.enemies or self._fenced(self.origin[0], space):
                continue
            leg = self.mover.whole_move(ground, self._among_enemies(self.origin[0], ground))
            if isinstance(leg, Leg):
                found[space] = replace(self.before.then(leg), whole=True)
        return found

    def halting(self, route: Route) -> Route:
        """A route of its own choice ends with what its way remembers of a stop there, however it might have come."""
        space = route.path[-1]
        if route.whole or route is not self.routes[space]:
            return route
        ways_in = {node: other.cost for node, other in self.approaches.items() if node[0] == space}
        last = replace(route.legs[-1], node=self.mover.way.halt(ways_in))
        return replace(route, legs=(*route.legs[:-1], last))

    def follow(self, hexes: Sequence[Space]) -> Route | None:
        """The route through exactly these hexes, if the piece can take it."""
        route, node = self.before, self.origin
        for space in hexes:
            there = (self._among_enemies(node[0], leg) for leg in self._over_ground(node) if leg.node[0] == space)
            leg = next((leg for leg in there if not leg.bar), None)
            if leg is None:
                return None
            route, node = route.then(leg), leg.node
        return route if route.cost - self.before.cost <= self.budget and not self.before.whole else None

    def steps(self, node: Node) -> list[Leg]:
        """Every step from a node, barred ones too, priced among the enemy."""
        if node not in self._steps:
            self._steps[node] = [self._among_enemies(node[0], leg) for leg in self._over_ground(node)]
        return self._steps[node]

    def refusal(self, space: Space) -> Refusal:
        """What stops the otherwise shortest route to a hex that has no legal one."""
        if space == self.origin[0] or (space == self.piece.space and not self.mover.way.may_return):
            return Refusal("It is there already")
        at_the_end = [*self._fenced(self.origin[0], space), *self._closed_by(space)]
        found, further = self._unhindered
        goal = next((node for node in chain(list(found.costs), further) if node[0] == space), None)
        if goal is None:
            far = self._out_of_sight(space)
            return together([*at_the_end, far]) or far
        legs = [min((s for s in self.steps(a) if s.node == b), key=_doubt) for a, b in pairwise(found.path(goal))]
        stops = list(dict.fromkeys([*at_the_end, *self._stops_along(legs)]))
        if len(legs) == 1 and self.fresh:
            ground = next(leg for leg in self._over_ground(self.origin) if leg.node == goal)
            if isinstance(no_whole_move := self.mover.whole_move(ground, legs[0]), Refusal):
                # Where only a whole move could have got there, what prevents that is the thing to say.
                stops.insert(0 if legs[0].one_hex else len(stops), no_whole_move)
        return together(stops) or refuse("Its move is over", *self.mover.way.range_rules)

    def _must_stop(self, space: Space) -> bool:
        setting_out = self.fresh and space == self.origin[0]
        return self.mover.zoc_effects.stop is not None and space in self.zoc and not setting_out

    def _over_ground(self, node: Node) -> Iterable[Leg]:
        return self.mover.way.entries() if node == OFF_MAP else self._legs(node)

    def _closed_by(self, space: Space) -> list[Refusal]:
        if space not in self._closed:
            may_be = space in self.enemies or space in self.zoc or self.mover.bounds
            self._closed[space] = self.mover.closed(space) if may_be else []
        return self._closed[space]

    def _fenced(self, here: Space, to: Space) -> list[Refusal]:
        return [fence.why for fence in self.fences if fence.bars(here, to)]

    def _among_enemies(self, here: Space, leg: Leg) -> Leg:
        mover, to = self.mover, leg.node[0]
        out_of_zoc, into_zoc, bars = here in self.zoc, to in self.zoc, self._closed_by(to)
        if self.fences:
            bars = [*bars, *self._fenced(here, to)]
        if to == here or not (out_of_zoc or into_zoc or bars):
            return leg
        effects, one_hex = mover.zoc_effects, False
        if effects.stop is not None and self._must_stop(here):
            text = f"It must stop in {mover.now.board.title(here)}, which is in an enemy ZOC"
            bars = [*bars, refuse(text, *effects.stop, *mover.zoc_clauses(here))]
        elif to not in self.enemies and (bar := effects.bar(out_of_zoc, into_zoc)):
            bars, one_hex = [*bars, bar], effects.passes_as_whole_move
        if toll := effects.toll(out_of_zoc, into_zoc):
            leg = replace(leg, cost=leg.cost + toll, rules=(*leg.rules, *effects.rules, *mover.zoc_clauses(to)))
        return replace(leg, bar=together([leg.bar, *bars]), one_hex=one_hex) if bars else leg

    @cached_property
    def _unhindered(self) -> tuple[Found[Node], Iterator[Node]]:
        """A search with barred steps allowed, and the rest of it: it goes only as far as the hexes asked about."""
        way = self.mover.way
        limit = (max(self.budget, 0) + _LOOK_BEYOND * way.ticks_per_mp) * _GRAIN if way.sprawls else None
        found: Found[Node] = Found({}, {})
        return found, settling(found, {self.origin: 0}, lambda at: [(s.node, _doubt(s)) for s in self.steps(at)], limit)

    def _stops_along(self, legs: Sequence[Leg]) -> Iterator[Refusal]:
        """The bars on a route, and the lack of MPs unless a bar comes first."""
        way, cost, barred = self.mover.way, 0, False
        for leg in legs:
            cost += leg.cost
            if leg.bar:
                barred = True
                yield leg.bar
            elif cost > self.budget and not barred:
                barred = True
                text = way.too_far(way.in_mp(sum(leg.cost for leg in legs)), self.left(self.before))
                priced = (rule for leg in legs for rule in leg.rules)
                yield refuse(text, *way.range_rules, *self.mover.allowance.rules, *priced)

    def _out_of_sight(self, space: Space) -> Refusal:
        way = self.mover.way
        if not way.sprawls or len(self._unhindered[0].costs) == 1:
            return way.off_course(space)
        text = f"Far out of reach: it has {way.figure(self.left(self.before))} {way.unit}"
        return refuse(text, *way.range_rules, *self.mover.allowance.rules)


def routers_for(movers: Sequence[M], before: Sequence[Route] = ()) -> list[Router[M]]:
    """For pieces that move together. Those that are alike share one search."""
    routers = [Router(mover, before[n] if before else None) for n, mover in enumerate(movers)]
    first: dict[Hashable, Router[M]] = {}
    for router in routers:
        search = router.mover.likeness(), router.origin, router.fresh, router.budget, router.before, router.fences
        if (twin := first.setdefault(search, router)) is not router:
            router.twin = twin
    return routers


def _doubt(leg: Leg) -> int:
    return leg.cost * _GRAIN + (1 if leg.bar else 0)
