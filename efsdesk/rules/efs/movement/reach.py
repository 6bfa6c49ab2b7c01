"""Picking up units: the hexes that light up, what is said over them, and the move itself."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Overlay
from efsdesk.engine.prompts import Target, Targets, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.events import Leaving, announce
from efsdesk.rules.efs.movement.allowance import MODE, MOVING, Mover, movers_of
from efsdesk.rules.efs.movement.router import Route, Router, routers_for
from efsdesk.rules.efs.movement.ways import MEMORY
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import extent, trace
from efsdesk.rules.efs.terms import PHASE, foe
from efsdesk.rules.hexwar.actions import Move

ZOC_PAID = PHASE + "zoc-paid"
_MANNERS = {"": "", "strategic": " strategically", "rail": " by rail"}


class Reach(Targets):
    """Where pieces can all go. They follow the slowest one's route where they can.

    A move's action holds its waypoints and its end; the referee finds the same routes again from those.
    """

    def __init__(self, routers: Sequence[Router], mode: str, waypoints: tuple[Space, ...] = ()) -> None:
        self.routers, self.mode, self.waypoints = routers, mode, waypoints
        self.now = now = routers[0].now
        self.pieces = [router.piece for router in routers]
        self.hint = "Choose a lit hex. Its number is what would be left of the move."
        asked = [(special, piece) for piece in self.pieces for special in now.profile(piece).specials]
        self.confirm = " ".join(filter(None, (special.confirm_move(now, piece) for special, piece in asked)))
        self.overlay = Overlay(tuple(zone for special, piece in asked for zone in special.zones(now, piece)))

    @cached_property
    def lit(self) -> Mapping[Space, Target]:
        ids, zoc = tuple(piece.id for piece in self.pieces), self.now.zoc(foe(self.pieces[0].side))
        found, figures, first = {}, {}, self.routers[0]
        shared = set(first.routes).intersection(*(router.routes for router in self.routers[1:]))
        for space in filter(shared.__contains__, first.routes):
            router, route = self._slowest(space)
            # Fractions are slow, and hundreds of hexes share a few costs.
            if (price := (router, route.cost, route.whole)) not in figures:
                figures[price] = figure(router.left(route)), router.left(Route()) - router.left(route)
            (label, cost), style = figures[price], router.way.style
            found[space] = Target(
                Move(ids, space, self.waypoints, self.mode),
                label,
                "stop" if style == "move" and (space in zoc or route.whole) else style,
                cost,
                tuple(full_path(router.piece, route)),
            )
        return found

    def routes(self, space: Space) -> list[Route]:
        """Each piece's route to a lit hex."""
        leader, lead = self._slowest(space)
        onward = Route(lead.legs[len(leader.before.legs) :]).hexes
        return [lead if r is leader else r.follow(onward) or r.routes[space] for r in self.routers]

    def refusal(self, space: Space) -> Refusal:
        router = next((r for r in self.routers if space not in r.routes), self.routers[0])
        refusal = router.refusal(space)
        alone = len(self.routers) == 1 or not any(space in r.routes for r in self.routers)
        return refusal if alone else Refusal(f"{self.now.name(router.piece)}: {refusal.text}", refusal.rules)

    def via(self, waypoints: Sequence[Space]) -> "Reach":
        reach = self
        for space in waypoints:
            if space not in reach.lit:
                break
            routers = routers_for([r.mover for r in reach.routers], reach.routers[0].escorted, reach.routes(space))
            reach = Reach(routers, self.mode, (*reach.waypoints, space))
        return reach

    def tip(self, space: Space) -> Tip:
        now, (router, route) = self.now, self._slowest(space)
        allowance, way = router.mover.allowance, router.way
        used = allowance.points - router.left(route)
        grants = [r.mover.grant for r in self.routers if r.mover.grant]
        lines = [leg.note for leg in route.legs if leg.note]
        lines += [f"Leave from {command.describe(now, grant)} ({grant.rule})" for grant in grants]
        stops = space in now.zoc(foe(router.piece.side))
        if stops:
            lines.append(f"Stops in an enemy ZOC ({', '.join(way.stop_rules)})")
        spared = sorted({rule for passed in route.hexes for rule in now.beyond_zoc(passed, foe(router.piece.side))})
        if spared:
            lines.append(f"Comes next to the enemy, but outside its ZOC ({', '.join(spared)})")
        rules = (*route.rules, *allowance.rules, *(g.rule for g in grants), *(way.stop_rules * stops), *spared)
        title = f"{now.board.title(space)} · costs {figure(used)} of {figure(allowance.points)} {way.unit}"
        return Tip(title, tuple(dict.fromkeys(lines)), tuple(self._warnings(space, route)), tuple(dict.fromkeys(rules)))

    def _warnings(self, space: Space, route: Route) -> list[str]:
        now, side, start = self.now, self.pieces[0].side, self.pieces[0].space
        warnings = [text for special in now.specials for text in special.move_warnings(now, side, route.hexes)]
        if any(now.profile(piece).needs_supply for piece in self.pieces):
            leaves_gap = start in now.zoc(foe(side)) and all(p in self.pieces for p in now.troops(start or 0, side))
            if space not in (trace(now, side, vacated=start).extent if leaves_gap else extent(now, side)):
                warnings.append("Ends out of supply (SUP-2)")
        points, limit = now.stacking([*self.pieces, *now.troops(space, side)]), now.charts.stacking_limit
        if points > limit:
            warnings.append(f"Overstacked: {points} of {limit} points (STK-1)")
        return warnings

    def _slowest(self, space: Space) -> tuple[Router, Route]:
        slowest = self.routers[0]
        for router in self.routers[1:]:
            if router.slack(router.routes[space]) < slowest.slack(slowest.routes[space]):
                slowest = router
        return slowest, slowest.routes[space]


def full_path(piece: Piece, route: Route) -> list[Space]:
    """The piece's own hex, if it has one, and the hexes that it enters."""
    hexes = route.hexes
    return hexes if piece.space is None or hexes[:1] == [piece.space] else [piece.space, *hexes]


def reach(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Reach | Refusal:
    return _reach(now, tuple(pieces), mode)


@cached
def _reach(now: Situation, pieces: tuple[Piece, ...], mode: str) -> Reach | Refusal:
    found = movers_of(now, pieces, mode)
    if isinstance(found, Refusal):
        return found
    escorted = any(now.profile(piece).combat for piece in pieces)
    return Reach(routers_for(found, escorted), mode)


def move_refusal(now: Situation, move: Move) -> Refusal | None:
    if not move.pieces or move.mode not in _MANNERS:
        return Refusal("A move needs units and a hex")
    found = reach(now, [now.pieces[id] for id in move.pieces], move.mode)
    if isinstance(found, Refusal):
        return found
    for space in move.via:
        if space not in found.lit:
            return found.refusal(space)
        found = found.via([space])
    return None if move.to in found.lit else found.refusal(move.to)


def make_move(play: Play, move: Move) -> None:
    now, end = play.now, move.to
    pieces = [now.pieces[id] for id in move.pieces]
    found = reach(play.seen, pieces, move.mode)
    assert isinstance(found, Reach)
    going = set_out(play, found.routers)
    play.set(MOVING, None)
    if not going:
        return
    if len(going) < len(pieces):
        escorted = any(router.profile.combat for router in going)
        found = Reach(routers_for([router.mover for router in going], escorted), move.mode)
    found = found.via(move.via)
    if found.waypoints != move.via or end not in found.lit:
        play.log(f"{now.does(found.pieces, 'stays', 'stay')}, for want of an escort", "ASP-6", space=pieces[0].space)
        return
    cost = found.routers[0].way.amount(found.lit[end].cost or Fraction(0))
    routes = found.routes(end)
    noted = [rule for route in routes for leg in route.legs if leg.note for rule in leg.rules if rule in leg.note]
    text = f"{now.does(found.pieces, 'moves', 'move')}{_MANNERS[move.mode]} to {now.board.title(end)}: {cost}"
    play.log(text, *noted, space=end)
    for router, route in zip(found.routers, routes, strict=True):
        travel(play, router.mover, route, move.mode)
    play.set(MOVING, ",".join(piece.id for piece in found.pieces))


def set_out(play: Play, routers: Sequence[Router]) -> list[Router]:
    """Announce a move, and give those who are still there to make it (URM-5). An HQ's point for the rest is lost."""
    announce(play, Leaving([router.piece.id for router in routers]))
    going = []
    for router in routers:
        if play.piece(router.piece.id).box == router.piece.box:
            going.append(router)
        elif router.mover.grant:
            command.pay(play, router.mover.grant)
    return going


def travel(play: Play, mover: Mover, route: Route, mode: str = "") -> None:
    """Carry one piece along its route, and note what it has spent."""
    way, before = mover.way, mover.way.piece
    if mover.grant:
        use_grant(play, before, mover.grant)
    way.note_move(play, route.cost)
    marks = [terms.MOVED, *([MODE + mode] if mode else []), *([terms.HALTED] if route.whole else [])]
    marks += [terms.FED] if before.space is None else []
    notes: dict[str, int | None] = {terms.SPENT: before.notes.get(terms.SPENT, 0) + route.cost}
    if route.legs:
        last = route.legs[-1]
        notes |= {MEMORY: last.node[1], ZOC_PAID: way.zoc_charge if "ZOC-4" in last.rules else None}
    play.put(play.piece(before.id).marked(*marks).noted(notes))
    if route.legs:
        path = full_path(before, route)
        play.update(before.id, trail=(*before.trail[:-1], *path) if terms.SPENT in before.notes else tuple(path))
        entered = path if before.space is None else path[1:]
        enter(play, before.id, entered, "move", way.facing(route.legs[-1].node))


def use_grant(play: Play, piece: Piece, grant: command.Grant) -> None:
    command.pay(play, grant)
    now, verb = play.now, "activates" if grant.use == "activation" else "sends"
    if grant.use == "activation":
        play.mark([piece.id], terms.ACTIVATED)
    price = "for free" if grant.free else "for 1 point"
    play.log(f"{now.name(grant.hq)} {verb} {now.name(piece)} {price}", grant.rule, space=piece.space)
