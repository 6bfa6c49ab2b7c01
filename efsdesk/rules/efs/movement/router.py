"""One piece's routes among the enemy: ZOCs, one-hex moves, infiltration, and what stops the rest."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, pairwise

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.board.search import Found, settling
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.worksheet import figure
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.movement.allowance import Mover
from efsdesk.rules.efs.movement.one_hex_moves import infiltration, one_hex
from efsdesk.rules.efs.terms import SNOW, foe
from efsdesk.rules.efs.turn.arrivals import entry_hexes
from efsdesk.rules.hexwar.movement.ways import OFF_MAP, Leg, Node
from efsdesk.rules.hexwar.terrain import Quality

# How far past its allowance a march is followed, in half MPs, to say what a hex would cost.
_LOOK_BEYOND = 20
# In that search a barred step counts this much less than a half MP, so that it loses only ties.
_GRAIN = 64


class Route(Struct, frozen=True):
    """Legs from the piece's hex. A `whole` route uses up the move, whatever its legs cost."""

    legs: tuple[Leg, ...] = ()
    cost: int = 0
    whole: bool = False

    @property
    def hexes(self) -> list[Space]:
        """The hexes entered, in order."""
        spaces: list[Space] = []
        for leg in self.legs:
            if not spaces or leg.node[0] != spaces[-1]:
                spaces.append(leg.node[0])
        return spaces

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(rule for leg in self.legs for rule in leg.rules)


class Router:
    """Routes that begin with `before`, the part already chosen by waypoints.

    `escorted` says that a combat unit moves along with the piece. A `twin` has made the same search already.
    """

    def __init__(self, mover: Mover, escorted: bool = False, before: Route = Route()) -> None:  # noqa: B008
        self.mover, self.way, self.before, self.escorted = mover, mover.way, before, escorted
        self.now, self.piece = self.way.now, self.way.piece
        self.profile = self.now.profile(self.piece)
        self.spent = self.piece.notes.get(terms.SPENT, 0)
        self.origin = before.legs[-1].node if before.legs else self.way.start()
        self.fresh = terms.SPENT not in self.piece.notes and not before.legs
        self.budget = math.floor(mover.allowance.points * 2) - self.spent - before.cost
        self.twin: Router | None = None
        self._points = float(mover.allowance.points)
        self._enemies = self.now.held(foe(self.piece.side))
        self._zoc = self.now.zoc(foe(self.piece.side))
        self._friends = self.now.held(self.piece.side)
        self._reacting = self.now.phase.kind == "reaction"
        self._steps: dict[Node, list[Leg]] = {}
        self._closed: dict[Space, list[Refusal]] = {}

    def left(self, route: Route) -> Fraction:
        """The MPs that remain after a route."""
        return Fraction(0) if route.whole else self.mover.allowance.points - Fraction(self.spent + route.cost, 2)

    def likeness(self) -> object:
        """Routers for which this is equal find the same routes."""
        piece = self.piece
        if not self.profile.ordinary or piece.space is None:
            return piece.id
        return id(self.profile), piece.marks, type(self.way), self.origin, self.fresh, self.budget, self.before

    def slack(self, route: Route) -> float:
        """`left`, for comparing: fractions are slow."""
        return 0 if route.whole else self._points - (self.spent + route.cost) / 2

    def can_step(self) -> bool:
        """Whether it can pay for a step into another hex, which is known without a search."""
        onward = (leg for leg in self.steps(self.origin) if leg.node[0] not in (self.origin[0], self.way.start()[0]))
        return not self.before.whole and any(not leg.bar and leg.cost <= self.budget for leg in onward)

    @cached_property
    def routes(self) -> dict[Space, Route]:
        """The cheapest legal route to each hex."""
        if self.twin:
            return self.twin.routes
        if self.before.whole:
            return {}
        found: dict[Space, Route] = {}
        rivals: dict[Space, dict[Node, int]] = {}
        for node, route in self.approaches.items():
            first = found.setdefault(node[0], route)
            if first is not route and node[0] != self.origin[0]:
                rivals.setdefault(node[0], {first.legs[-1].node: first.cost})[node] = route.cost
        found |= {space: self._halting(found[space], nodes) for space, nodes in rivals.items()}
        for space in (self.origin[0], self.way.start()[0]):
            found.pop(space, None)
        for leg in self.steps(self.origin) if self.fresh and self.way.one_hex else ():
            if leg.node[0] not in found and not isinstance(leap := self._leap(leg), Refusal):
                found[leg.node[0]] = Route((leap,), leap.cost, whole=True)
        return found

    @cached_property
    def approaches(self) -> dict[Node, Route]:
        """The cheapest legal route to each node, cheapest first."""
        if self.twin:
            return self.twin.approaches
        # This is `search.cheapest` written out, because a player waits for it at every pick-up.
        routes: dict[Node, Route] = {}
        best, budget, paid = {self.origin: 0}, self.budget, self.before.cost
        heap, order = [(0, 0, self.origin, self.before.legs)], 0
        zoc, enemies, too_dear = self._zoc, self._enemies, budget + 1
        special = bool(self.piece.marks) or not self.profile.ordinary
        while heap:
            cost, _, node, legs = heappop(heap)
            if node in routes:
                continue
            routes[node], here = Route(legs, paid + cost), node[0]
            engaged = here in zoc
            stopped = engaged and self._must_stop(here)
            for leg in self._over_ground(node):
                onward, total = leg.node, cost + leg.cost
                # The enemy only adds to a step's price, so most steps are ruled out before it is asked about.
                if total >= best.get(onward, too_dear) or leg.bar:
                    continue
                to = onward[0]
                if to != here and (engaged or special or to in zoc or to in enemies):
                    if stopped or to in enemies:
                        continue
                    leg = self._among_enemies(node, leg)
                    total = cost + leg.cost
                    if total >= best.get(onward, too_dear) or leg.bar:
                        continue
                best[onward], order = total, order + 1
                heappush(heap, (total, order, onward, (*legs, leg)))
        return routes

    def _halting(self, cheapest: Route, nodes: dict[Node, int]) -> Route:
        """For a hex that can be entered in several ways."""
        return Route((*cheapest.legs[:-1], replace(cheapest.legs[-1], node=self.way.halt(nodes))), cheapest.cost)

    def follow(self, hexes: Sequence[Space]) -> Route | None:
        """The route through exactly these hexes, if the piece can take it."""
        legs, node = list(self.before.legs), self.origin
        for space in hexes:
            leg = next((s for s in self.steps(node) if s.node[0] == space and not s.bar), None)
            if leg is None:
                return None
            legs.append(leg)
            node = leg.node
        route = Route(tuple(legs), sum(leg.cost for leg in legs))
        return route if route.cost - self.before.cost <= self.budget and not self.before.whole else None

    def steps(self, node: Node) -> list[Leg]:
        """Every step from a node, barred ones too, priced among the enemy."""
        if node not in self._steps:
            self._steps[node] = [self._among_enemies(node, leg) for leg in self._over_ground(node)]
        return self._steps[node]

    def refusal(self, space: Space) -> Refusal:
        """What stops the otherwise shortest route to a hex that has no legal one."""
        if space in (self.origin[0], self.way.start()[0]):
            return Refusal("It is there already")
        at_the_end = self._entry_bars(space)
        found, further = self._unhindered
        goal = next((node for node in chain(list(found.costs), further) if node[0] == space), None)
        if goal is None:
            return together([*at_the_end, self._out_of_sight(space)]) or self._out_of_sight(space)
        nodes = found.path(goal)
        legs = [min((s for s in self.steps(a) if s.node == b), key=_doubt) for a, b in pairwise(nodes)]
        leap = self._leap(legs[0]) if len(legs) == 1 and self.fresh and self.way.one_hex else None
        stops = [*at_the_end, *self._stops_along(legs)]
        if isinstance(leap, Refusal):
            # Where only a whole move could have got there, what prevents that is the thing to say.
            only_way = legs[0].one_hex or (self._infiltrating(space) and self.profile.infiltrates)
            stops.insert(0 if only_way else len(stops), leap)
        return together(stops) or refuse("Its move is over", "MOV-9")

    def _must_stop(self, space: Space) -> bool:
        return space in self._zoc and not (self.fresh and space == self.origin[0])

    def _infiltrating(self, to: Space) -> bool:
        return self.origin[0] in self._zoc and to in self._zoc

    def _over_ground(self, node: Node) -> Iterable[Leg]:
        if node != OFF_MAP:
            return self.way.legs(node)
        return [leg for space in entry_hexes(self.now, self.piece) for leg in self.way.arrival(space)]

    def _among_enemies(self, node: Node, leg: Leg) -> Leg:
        here, to = node[0], leg.node[0]
        zoc = self._zoc
        if to == here or not (here in zoc or to in zoc or self._entry_bars(to)):
            return leg
        bars = [*self._entry_bars(to)]
        if self._must_stop(here):
            text = f"It must stop in {self.now.board.title(here)}, which is in an enemy ZOC"
            bars.append(refuse(text, *self._stop_rules, *self._over_ice(here)))
        elif here in zoc and to in zoc and to not in self._enemies:
            own = [rule for rule in self.way.stop_rules if rule != "ZOC-4"]
            bars.append(refuse("Only infiltration goes straight from one enemy ZOC hex to another", "ZOC-5", *own))
        if to in zoc and self.way.zoc_charge and not self._reacting:
            leg = replace(leg, cost=leg.cost + self.way.zoc_charge, rules=(*leg.rules, "ZOC-4", *self._over_ice(to)))
        return replace(leg, bar=together([leg.bar, *bars]), one_hex=False) if bars else leg

    def _over_ice(self, space: Space) -> tuple[str, ...]:
        """The clauses by which a hex is in an enemy ZOC only because the water has frozen."""
        borders = (self.now.terrain.between(source, space) for source in self._zoc[space])
        frozen = self.now.weather == SNOW and all(Quality.BLOCKS_ZOC in border for border in borders)
        return ("ZOC-2", "WX-6") if frozen else ()

    @property
    def _stop_rules(self) -> tuple[str, ...]:
        return ("REA-3",) if self._reacting else self.way.stop_rules

    def _entry_bars(self, space: Space) -> list[Refusal]:
        """What keeps the piece out of a hex from any side."""
        if space in self._closed:
            return self._closed[space]
        now, piece = self.now, self.piece
        bars = self._closed[space] = [
            bar for special in self.profile.specials if (bar := special.refuse_entry(now, piece, space))
        ]
        if space in self._enemies:
            bars.append(refuse(f"The enemy holds {now.board.title(space)}", "MOV-1"))
        elif space in self._zoc:
            alone = space not in self._friends
            if self.way.enters_zoc:
                bars.append(self.way.enters_zoc)
            elif self._reacting and alone:
                bars.append(refuse("A reacting unit enters an enemy ZOC only where a friend stands", "REA-3"))
            elif self.profile.supply and alone and not self.escorted:
                bars.append(refuse("An MSU enters an enemy ZOC only with a combat unit", "ASP-6"))
        return bars

    def _leap(self, priced: Leg) -> Leg | Refusal:
        """A first step as the whole move (MOV-9 to MOV-13)."""
        to = priced.node[0]
        plain = next(leg for leg in self._over_ground(self.origin) if leg.node == priced.node)
        if closed := together([None if plain.one_hex else plain.bar, *self._entry_bars(to)]):
            return closed
        if self._infiltrating(to):
            return infiltration(self.now, self.piece, self.origin[0], plain, priced.cost <= self.budget)
        return one_hex(self.now, plain)

    @cached_property
    def _unhindered(self) -> tuple[Found[Node], Iterator[Node]]:
        """A search with barred steps allowed, and the rest of it: it goes only as far as the hexes asked about."""
        limit = (max(self.budget, 0) + _LOOK_BEYOND) * _GRAIN if self.way.sprawls else None
        found: Found[Node] = Found({}, {})
        return found, settling(found, {self.origin: 0}, lambda at: [(s.node, _doubt(s)) for s in self.steps(at)], limit)

    def _stops_along(self, legs: Sequence[Leg]) -> Iterator[Refusal]:
        """The bars on a route, and the lack of MPs unless a bar comes first."""
        cost, barred = 0, False
        for leg in legs:
            cost += leg.cost
            if leg.bar:
                barred = True
                yield leg.bar
            elif cost > self.budget and not barred:
                barred = True
                needed = Fraction(sum(leg.cost for leg in legs), 2)
                priced = (rule for leg in legs for rule in leg.rules)
                text = self.way.too_far(needed, self.left(self.before))
                yield refuse(text, *self.way.range_rules, *self.mover.allowance.rules, *priced)

    def _out_of_sight(self, space: Space) -> Refusal:
        if not self.way.sprawls or len(self._unhindered[0].costs) == 1:
            return self.way.off_course(space)
        text = f"Far out of reach: it has {figure(self.left(self.before))} {self.way.unit}"
        return refuse(text, *self.way.range_rules, *self.mover.allowance.rules)


def routers_for(movers_of: Sequence[Mover], escorted: bool, before: Sequence[Route] = ()) -> list[Router]:
    """For pieces that move together. Those that are alike share one search."""
    routers = [Router(mover, escorted, before[n] if before else Route()) for n, mover in enumerate(movers_of)]
    first: dict[object, Router] = {}
    for router in routers:
        if (twin := first.setdefault(router.likeness(), router)) is not router:
            router.twin = twin
    return routers


def _doubt(leg: Leg) -> int:
    return leg.cost * _GRAIN + (leg.bar is not None)
