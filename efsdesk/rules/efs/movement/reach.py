"""Picking up units: the hexes that light up, what is said over them, and the move itself."""

import dataclasses
from collections.abc import Sequence
from fractions import Fraction

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Overlay
from efsdesk.engine.prompts import Tip
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.announcements import Leaving, announce
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.movement.allowance import MODE, MOVING, movers_of
from efsdesk.rules.efs.movement.mover import Mover, zoc_effects
from efsdesk.rules.efs.movement.ways import MEMORY
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import special_warnings
from efsdesk.rules.efs.special.mechanisms import special_zones
from efsdesk.rules.efs.supply import extent, trace
from efsdesk.rules.efs.terms import PHASE, foe
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.movement.moves import having_taken
from efsdesk.rules.hexwar.movement.reach import BasicReach
from efsdesk.rules.hexwar.movement.router import Route, Router, routers_for

ZOC_PAID = PHASE + "zoc-paid"
MANNERS = {"": "", "strategic": " strategically", "rail": " by rail"}


class Reach(BasicReach[Mover]):
    def __init__(self, routers: Sequence[Router[Mover]], mode: str = "", waypoints: tuple[Space, ...] = ()) -> None:
        super().__init__(routers, mode, waypoints)
        self.now = now = routers[0].mover.now
        self.confirm = " ".join(special_warnings(now, self.pieces))
        self.overlay = Overlay((*self.overlay.zones, *special_zones(now, self.pieces)))

    def tip(self, space: Space) -> Tip:
        now, tip, (router, route) = self.now, super().tip(space), self.slowest(space)
        grants = [r.mover.grant for r in self.routers if r.mover.grant]
        lines = [*tip.lines, *(f"Leave from {command.describe(now, grant)} ({grant.rule})" for grant in grants)]
        spared = sorted({rule for passed in route.hexes() for rule in now.beyond_zoc(passed, router.mover.enemy)})
        if spared:
            lines.append(f"Comes next to the enemy, but outside its ZOC ({', '.join(spared)})")
        rules = dict.fromkeys((*tip.rules, *(grant.rule for grant in grants), *spared))
        return Tip(tip.title, tuple(dict.fromkeys(lines)), tuple(self._warnings(space, route)), tuple(rules))

    def _warnings(self, space: Space, route: Route) -> list[str]:
        now, side, start = self.now, self.pieces[0].side, self.pieces[0].space
        warnings = list(special_warnings(now, self.pieces, route.hexes()))
        if any(now.profile(piece).needs_supply for piece in self.pieces):
            leaves_gap = start in now.zoc(foe(side)) and all(p in self.pieces for p in now.troops(start or 0, side))
            if space not in (trace(now, side, vacated=start).extent if leaves_gap else extent(now, side)):
                warnings.append("Ends out of supply (SUP-2)")
        points, limit = now.stacking([*self.pieces, *now.troops(space, side)]), now.charts.stacking_limit
        if points > limit:
            warnings.append(f"Overstacked: {points} of {limit} points (STK-1)")
        return warnings


def reach(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Reach | Refusal:
    return _reach(now, tuple(pieces), mode)


@cached
def _reach(now: Situation, pieces: tuple[Piece, ...], mode: str) -> Reach | Refusal:
    found = movers_of(now, pieces, mode)
    return found if isinstance(found, Refusal) else Reach(routers_for(found), mode)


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
        escorted = any(now.profile(router.piece).combat for router in going)
        movers = [dataclasses.replace(r.mover, zoc_effects=zoc_effects(r.mover.way, escorted)) for r in going]
        found = Reach(routers_for(movers), move.mode)
    found = found.via(move.via)
    if found.waypoints != move.via or end not in found.lit:
        play.log(f"{now.does(found.pieces, 'stays', 'stay')}, for want of an escort", "ASP-6", space=pieces[0].space)
        return
    cost = found.routers[0].mover.way.amount(found.lit[end].cost or Fraction(0))
    routes = found.routes(end)
    noted = [rule for route in routes for leg in route.legs if leg.note for rule in leg.rules if rule in leg.note]
    text = f"{now.does(found.pieces, 'moves', 'move')}{MANNERS[move.mode]} to {now.board.title(end)}: {cost}"
    play.log(text, *noted, space=end)
    for router, route in zip(found.routers, routes, strict=True):
        travel(play, router.mover, route, move.mode)
    play.set(MOVING, ",".join(piece.id for piece in found.pieces))


def set_out(play: Play, routers: Sequence[Router[Mover]]) -> list[Router[Mover]]:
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
    marks = [terms.MOVED]
    if mode:
        marks.append(MODE + mode)
    if route.whole:
        marks.append(terms.HALTED)
    if before.space is None:
        marks.append(terms.FED)
    moved = having_taken(play.piece(before.id), route).marked(*marks)
    if not route.legs:
        play.put(moved)
        return
    last = route.legs[-1]
    play.put(moved.noted({MEMORY: last.node[1], ZOC_PAID: way.zoc_charge if "ZOC-4" in last.rules else None}))
    entered = route.path if before.space is None else route.path[1:]
    enter(play, before.id, entered, "move", way.facing(last.node))


def use_grant(play: Play, piece: Piece, grant: command.Grant) -> None:
    command.pay(play, grant)
    now, verb = play.now, "activates" if grant.use == "activation" else "sends"
    if grant.use == "activation":
        play.mark([piece.id], terms.ACTIVATED)
    price = "for free" if grant.free else "for 1 point"
    play.log(f"{now.name(grant.hq)} {verb} {now.name(piece)} {price}", grant.rule, space=piece.space)
