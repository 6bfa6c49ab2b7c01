"""Why a hex has no supply line (EU-SUP-2, EU-SUP-3, EU-SUP-6)."""

from collections.abc import Iterator
from itertools import pairwise

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.rules.europa import railways, supply
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import foe
from efsdesk.rules.hexwar.supply.cuts import (
    Block,
    BlockedRoute,
    Kinds,
    clauses,
    culprits,
    enemy_in,
    least_blocked,
    named,
)
from efsdesk.rules.hexwar.supply.forces import GROUND, UNITS, ZOC
from efsdesk.rules.hexwar.supply.net import OVERLAND, RAIL, SupplyRoute

_ENEMY = (GROUND, UNITS, ZOC)
_KINDS = (supply.WATER, "gauge", "new-track", "port", "break", supply.BRIDGE, *_ENEMY)


def what_cuts(now: Situation, side: str, space: Space) -> Refusal:
    """For a hex that has no line. It names only what no line could get round."""
    if not now.listed_sources(side):
        return refuse("This side has no supply source", "EU-SUP-2")

    def way(ignored: Kinds, any_length: bool = False) -> BlockedRoute | None:
        ends = now.listed_sources(side) if "port" in ignored else supply.sources(now, side)
        net = supply.net(now, side, ends, ignored)
        if any_length and not net.isolated(space):
            legs = [(OVERLAND, net.anywhere.path(space))]
        elif net.reaches(space):
            legs = net.route(space) or [(OVERLAND, [space])]
        else:
            return None
        return BlockedRoute(legs, list(_blocks(now, side, legs)))

    real = supply.net(now, side)
    if real.isolated(space):
        found = least_blocked(_KINDS, lambda ignored: way(ignored, any_length=True))
        blocks = culprits(found, real.anywhere.hexes, _ENEMY) if found else []
        cause = f"is cut by {named(blocks)}" if blocks else "reaches no source"
        return refuse(f"Isolated: a line of any length {cause}", *clauses(blocks), "EU-SUP-6")
    if (found := least_blocked(_KINDS, way)) and found.blocks:
        blocks = culprits(found, real.net_for(space).hexes, _ENEMY)
        return refuse(f"Its line is cut by {named(blocks)}", *clauses(blocks))
    limits = now.charts.weather[now.weather_at(space)]
    return refuse(f"No railhead is within {limits.overland} hexes overland and {limits.road} by road", "EU-SUP-2")


def _blocks(now: Situation, side: str, legs: SupplyRoute) -> Iterator[Block]:
    title, source = now.board.title, legs[0][1][0]
    if closed := ports.closed(now, source):
        yield Block("port", f"the closed port of {title(source)}", closed.rules, source)
    if now.at_sea(source):
        yield Block(supply.WATER, f"water at {title(source)}", ("EU-SUP-3",), source)
    yield from _in_hex(now, side, source)
    for kind, hexes in legs:
        if kind == RAIL:
            yield from _on_track(now, side, hexes[0])
        for a, b in pairwise(hexes):
            if now.wet(a, b):
                yield Block(supply.WATER, f"water at {title(b)}", ("EU-SUP-3",), b)
            if kind != OVERLAND and now.demolished(a, b):
                yield Block(supply.BRIDGE, f"the demolished bridge from {title(a)} to {title(b)}", ("EU-MOV-3",), b)
            yield from _in_hex(now, side, b)
            if kind == RAIL:
                yield from _on_track(now, side, b)


def _in_hex(now: Situation, side: str, space: Space) -> Iterator[Block]:
    yield from enemy_in(now, side, space, "EU-SUP-3")
    if now.owner(space) == foe(side) and space not in now.held(side):
        yield Block(GROUND, f"enemy-owned ground in {now.board.title(space)}", ("EU-SUP-3",), space)


def _on_track(now: Situation, side: str, space: Space) -> Iterator[Block]:
    title, gauge = now.board.title(space), railways.gauge(now, space)
    what = {
        "gauge": f"{gauge}-gauge track in {title}",
        "break": f"the break in the railway in {title}",
        "new-track": f"track that is not yet open in {title}",
    }
    for kind, refusal in railways.faults(now, side, space):
        yield Block(kind, what[kind], (*refusal.rules, "EU-SUP-2"), space)
