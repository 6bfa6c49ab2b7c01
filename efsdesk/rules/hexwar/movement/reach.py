"""Picking up units: the hexes that light up, waypoints, and why a hex is dark."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Generic, Self

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.display import Overlay
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Target, Targets, Tip
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.movement.router import M, Route, Router, routers_for


class BasicReach(Targets, Generic[M]):
    """Where pieces can all go. They follow the slowest one's route where they can.

    A move's action holds its waypoints and its end; the referee finds the same routes again from those.
    """

    hint = "Choose a lit hex. Its number is what would be left of the move."

    def __init__(self, routers: Sequence[Router[M]], mode: str = "", waypoints: tuple[Space, ...] = ()) -> None:
        self.routers, self.mode, self.waypoints = routers, mode, waypoints
        self.pieces = [router.piece for router in routers]
        self.overlay = Overlay(limits.outlines(routers[0].mover.now, self.pieces))

    def hexes(self) -> Iterable[Space]:
        """Those that are lit, in order."""
        first, *others = self.routers
        if not others:
            return first.routes
        shared = set(first.routes).intersection(*(router.routes for router in others))
        return filter(shared.__contains__, first.routes)

    @cached_property
    def lit(self) -> Mapping[Space, Target]:
        ids, found = ids_of(self.pieces), {}
        figures: dict[tuple[Router[M], int, bool], tuple[str, Fraction]] = {}
        for space in self.hexes():
            router, route = self.slowest(space)
            # Fractions are slow, and hundreds of hexes share a few costs.
            if (price := (router, route.cost, route.whole)) not in figures:
                left = router.left(route)
                figures[price] = router.mover.way.figure(left), router.left() - left
            label, cost = figures[price]
            move = Move(ids, space, self.waypoints, self.mode)
            found[space] = Target(move, label, self.style(router, route), cost, route.path)
        return found

    def style(self, router: Router[M], route: Route) -> str:
        style = router.mover.way.style
        stopped = route.whole or (route.path[-1] in router.zoc and router.mover.zoc_effects.stop is not None)
        return "stop" if style == "move" and stopped else style

    def slowest(self, space: Space) -> tuple[Router[M], Route]:
        """The piece that would have least left in a lit hex, and its route there."""
        slowest = self.routers[0]
        for router in self.routers[1:]:
            if router.slack(router.routes[space]) < slowest.slack(slowest.routes[space]):
                slowest = router
        return slowest, slowest.routes[space]

    def routes(self, space: Space) -> list[Route]:
        """Each piece's route to a lit hex."""
        routes = self.following(*self.slowest(space))
        return [router.halting(route) for router, route in zip(self.routers, routes, strict=True)]

    def following(self, leader: Router[M], lead: Route) -> list[Route]:
        """A piece that cannot take the leader's route takes its own."""
        space = lead.path[-1]
        onward = lead.hexes(skipping=len(leader.before.legs))
        return [lead if r is leader else r.follow(onward) or r.routes[space] for r in self.routers]

    def refusal(self, space: Space) -> Refusal:
        router = next((r for r in self.routers if space not in r.routes), self.routers[0])
        refusal = router.refusal(space)
        if any(space in r.routes for r in self.routers) and len(self.routers) > 1:
            return Refusal(f"{router.mover.now.name(router.piece)}: {refusal.text}", refusal.rules)
        return refusal

    def via(self, waypoints: Sequence[Space]) -> Self:
        """A waypoint that is dark, or in an enemy hex, ends the list."""
        reach = self
        for space in waypoints:
            if space not in reach.lit or space in reach.routers[0].enemies:
                break
            routers = routers_for([router.mover for router in reach.routers], reach.routes(space))
            reach = type(self)(routers, self.mode, (*reach.waypoints, space))
        return reach

    def tip(self, space: Space) -> Tip:
        router, route = self.slowest(space)
        way, allowance = router.mover.way, router.mover.allowance
        cost = f"{way.figure(allowance.points - router.left(route))} of {way.figure(allowance.points)} {way.unit}"
        lines, rules = [leg.note for leg in route.legs if leg.note], [*route.rules, *allowance.rules]
        if space in router.zoc and (stop := router.mover.zoc_effects.stop) is not None:
            lines.append(str(Refusal("Stops in an enemy ZOC", stop)))
            rules += stop
        title = f"{router.mover.now.board.title(space)} · costs {cost}"
        return Tip(title, tuple(dict.fromkeys(lines)), rules=tuple(dict.fromkeys(rules)))
