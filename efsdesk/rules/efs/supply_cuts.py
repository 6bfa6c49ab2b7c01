"""Why a hex is out of supply: the route that it would have, and what blocks it."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import (
    LINE,
    LOC,
    ROADLESS,
    UNBRIDGEABLE,
    UNBRIDGED,
    WATER,
    WORKS,
    Trace,
    Tracer,
    sources,
    trace,
)
from efsdesk.rules.efs.terms import foe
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
from efsdesk.rules.hexwar.supply.forces import GROUND, UNITS, ZOC, forces_of
from efsdesk.rules.hexwar.supply.net import RAIL, ROAD, Spread, SupplyRoute
from efsdesk.rules.hexwar.terrain import Quality

_TERRAIN = (UNBRIDGEABLE, ROADLESS, UNBRIDGED, LINE)
_ENEMY = ("source", GROUND, UNITS, WORKS, ZOC)


class Cut(Struct, frozen=True):
    """`at` is where the route of these `legs` breaks. `blocks` are all that the `reason` names."""

    reason: Refusal
    legs: SupplyRoute
    at: Space | None = None
    blocks: tuple[Block, ...] = ()


def what_cuts(now: Situation, side: str, space: Space) -> Cut:
    """For a hex that General Supply does not reach. It names only what no route could get round."""
    if not now.listed_sources(side):
        return Cut(refuse("This side has no supply source", "SUP-1"), [])
    way_ignoring = partial(_way, now, side, space)
    way = least_blocked((*_TERRAIN, *_ENEMY), way_ignoring)
    if way is None or not way.blocks:
        return _too_far(now, side, space)
    supplied = trace(now, side).hexes
    blocks = culprits(way, supplied, _ENEMY)
    text = f"Its route is cut by {named(blocks)}"
    # Where the enemy closes the only bridge, the river is as much the cause as he is.
    if all(block.kind in _ENEMY for block in blocks) and (other := least_blocked(_TERRAIN, way_ignoring)):
        also = culprits(other, supplied, _ENEMY)
        text, blocks = f"{text}, and another by {named(also)}", [*blocks, *also]
    return Cut(refuse(text, *clauses(blocks)), way.legs, blocks[0].at, tuple(blocks))


@cached
def _imagined(now: Situation, side: str, ignored: Kinds) -> tuple[Trace, Trace]:
    """From the ordinary sources, and with the major cities that can trace to them (SUP-1)."""
    tracer = Tracer(now, side, forces_of(now, side), ignored=ignored)
    starts = now.listed_sources(side) if "source" in ignored else sources(now, side)
    plain = Trace(tracer, starts)
    return plain, plain.with_cities()


def _way(now: Situation, side: str, space: Space, ignored: Kinds) -> BlockedRoute | None:
    plain, whole = _imagined(now, side, ignored)
    if not whole.reaches(space):
        return None
    legs = _route(plain, whole, space)
    return BlockedRoute(legs, list(_blocks(now, side, legs)))


def _route(plain: Trace, whole: Trace, space: Space) -> SupplyRoute:
    """If it starts at a major city that is really cut off, the city's own route comes first."""
    legs = whole.route(space) or [(LOC, [space])]
    start = legs[0][1][0]
    if start in plain.sources or start in trace(plain.tracer.now, plain.tracer.side).sources:
        return legs
    return [*plain.route(start), *legs]


def _blocks(now: Situation, side: str, legs: SupplyRoute) -> Iterator[Block]:
    real, title, source = trace(now, side), now.board.title, legs[0][1][0]
    if source not in real.sources and source in now.listed_sources(side):
        yield Block("source", f"the loss of its source, {title(source)}", ("SUP-1",), source)
    yield from enemy_in(now, side, source, "SUP-7")
    for kind, hexes in legs:
        for a, b in pairwise(hexes):
            if works := now.works(foe(side)).get(a):
                yield Block(WORKS, f"the enemy {works.name} in {title(a)}", (works.blocks, "SUP-9"), a)
            for obstacle in real.tracer.going.obstacles(a, b):
                what, rule = _obstacle_named(now, obstacle, a, b), "SUP-9" if obstacle == LINE else "SUP-8"
                yield Block(obstacle, f"{what} at {title(b)}", (rule,), b)
            yield from enemy_in(now, side, b, "SUP-7")
            if kind == RAIL and not real.tracer.open_track >> b & 1:
                yield Block(GROUND, f"the enemy's hold on the railway in {title(b)}", ("RAIL-9",), b)


def _obstacle_named(now: Situation, obstacle: str, a: Space, b: Space) -> str:
    there, hexside = now.terrain.at(b), now.terrain.between(a, b)
    if obstacle == WATER and (kind := there.having(Quality.WATER) or hexside.having(Quality.WATER)):
        return kind.phrase
    if obstacle == ROADLESS and (kind := there.having(Quality.BLOCKS_SUPPLY) or there.having(Quality.SWAMP)):
        return f"roadless {kind.noun}"
    if obstacle != LINE and (kind := hexside.having(Quality.BLOCKS_SUPPLY)):
        return kind.phrase if obstacle == UNBRIDGEABLE else f"an unbridged {kind.noun}"
    return "an enemy fortified line"


@cached
def _any_distance(now: Situation, supply: Trace) -> Spread:
    return Spread(now.grid, supply.tracer.loc, supply.road.hexes.bits)


def _too_far(now: Situation, side: str, space: Space) -> Cut:
    real = trace(now, side)
    search, limit = _any_distance(now, real), real.tracer.loc_limit
    if space not in search.hexes or search.length(space) <= now.charts.supply.short_loc:
        return _walled_off(now, side, space)
    path = search.path(space)
    length, road, start = len(path) - 1, real.road.path(path[0]), now.board.title(path[0])
    text, rules = f"It is {length} hexes from {start}, the nearest source, railhead or main road in supply", []
    legs = [(LOC, path)]
    if len(road) > real.tracer.road_limit:
        text = f"The road serves for {len(road) - 1} hexes, as far as {start}. It is {length} more"
        rules, legs = ["SUP-4"], [(ROAD, road), *legs]
    if length <= limit:
        limit = now.charts.supply.short_loc
        reason = refuse(f"{text}; the limit over soft ground is {limit}", *rules, "SUP-6")
    else:
        reason = refuse(f"{text}; the limit is {limit}", *rules, "SUP-5")
    return Cut(reason, legs, path[limit + 1])


def _walled_off(now: Situation, side: str, space: Space) -> Cut:
    """No route of any length leads there."""

    def way_ignoring(ignored: Kinds) -> BlockedRoute | None:
        plain, whole = _imagined(now, side, ignored)
        search = _any_distance(now, whole)
        if space not in search.hexes:
            return None
        path = search.path(space)
        legs = [*_route(plain, whole, path[0]), (LOC, path)]
        return BlockedRoute(legs, list(_blocks(now, side, legs)))

    way = least_blocked((WATER, *_TERRAIN, *_ENEMY), way_ignoring)
    if way is None or not way.blocks:
        return Cut(refuse("No source, railway or main road is within reach", "SUP-2", "SUP-5"), [])
    blocks = culprits(way, trace(now, side).hexes, _ENEMY)
    reason = refuse(f"A route of any length is cut by {named(blocks)}", *clauses(blocks))
    return Cut(reason, way.legs, blocks[0].at, tuple(blocks))
