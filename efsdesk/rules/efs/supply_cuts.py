"""Why a hex is out of supply: the route that it would have, and the first thing that blocks it."""

from itertools import pairwise
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.bits import HexSet
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import Leg, Trace, Tracer, listed_sources, trace
from efsdesk.rules.efs.supply_ground import LOC, RAIL, ROAD
from efsdesk.rules.efs.terms import foe

_OBSTACLES = {
    "sea": ("the sea", "SUP-8"),
    "lake": ("a lake", "SUP-8"),
    "major-river": ("an unbridged major river", "SUP-8"),
    "swamp": ("roadless swamp", "SUP-8"),
    "line": ("an enemy fortified line", "SUP-9"),
}
_FARTHEST_TOLD = 28


class Cut(NamedTuple):
    reason: Refusal
    legs: list[Leg]
    at: Space | None = None


class _Unopposed(Tracer):
    """Traces as if there were no enemy, and none of the obstacles `ignored`."""

    def __init__(self, now: Situation, side: str, ignored: tuple[str, ...]) -> None:
        self.ignored = ignored
        super().__init__(now, side)
        self.enemies = self.zoc = self.dead_ends = HexSet(0)
        self.enemy_ground = 0


def what_cuts(now: Situation, side: str, space: Space) -> Cut:
    """For a hex that General Supply does not reach. The enemy is blamed before the ground, and that before distance."""
    if not listed_sources(now, side):
        return Cut(refuse("This side has no supply source", "SUP-1"), [])
    for ignored in (("line",), ("line", "lake", "major-river", "swamp")):
        imagined = _imagined(now, side, ignored)
        if imagined.would_reach(space):
            legs = imagined.route(space) or [(LOC, [space])]
            if found := _first_block(now, side, legs):
                return Cut(found[0], legs, found[1])
    return _too_far(now, side, space)


def _imagined(now: Situation, side: str, ignored: tuple[str, ...]) -> Trace:
    return now.remember(
        ("imagined", side, ignored),
        lambda: Trace(_Unopposed(now, side, ignored), listed_sources(now, side)).with_cities(),
    )


def _first_block(now: Situation, side: str, legs: list[Leg]) -> tuple[Refusal, Space] | None:
    real, title = trace(now, side), now.board.title
    source, end = legs[0][1][0], legs[-1][1][-1]
    if source not in real.sources and source not in real.rail.hexes:
        if source in listed_sources(now, side):
            return refuse(f"The enemy has its source, {title(source)}", "SUP-1"), source
        return refuse(f"{title(source)} is cut off, so it is no source", "SUP-1"), source
    steps = [("", source, source), *((kind, a, b) for kind, hexes in legs for a, b in pairwise(hexes))]
    for kind, a, b in steps:
        works = now.works(foe(side)).get(b)
        if kind and (obstacle := real.tracer.going.obstacle(a, b)):
            what, rule = _OBSTACLES[obstacle]
            return refuse(f"Its route is cut by {what} at {title(b)}", rule), b
        if b in real.tracer.enemies:
            return refuse(f"Its route is cut by the enemy in {title(b)}", "SUP-7"), b
        if b in real.tracer.zoc:
            return refuse(f"Its route is cut by enemy ZOC in {title(b)}", "SUP-7"), b
        if works and b != end:
            return refuse(f"Its route is cut by the enemy {works.name} in {title(b)}", works.blocks, "SUP-9"), b
        if kind == RAIL and not real.tracer.open_track(b):
            return refuse(f"Its railway is cut where the enemy owns {title(b)}", "RAIL-9"), b
    return None


def _too_far(now: Situation, side: str, space: Space) -> Cut:
    real, limit = trace(now, side), trace(now, side).tracer.loc_limit
    search = now.remember(("far", side), lambda: real.tracer.spread(LOC, real.road.hexes.bits, _FARTHEST_TOLD))
    if space not in search.hexes:
        return Cut(refuse("No source, railway or main road is within reach", "SUP-2", "SUP-5"), [])
    path = search.path(space)
    length, road = len(path) - 1, real.road.path(path[0])
    text, rules = f"It is {length} hexes from {now.board.title(path[0])}, the nearest source, railway or main road", []
    if len(road) > real.tracer.road_limit:
        text = f"The road serves for {len(road) - 1} hexes, as far as {now.board.title(path[0])}. It is {length} more"
        rules = ["SUP-4"]
    soft = length <= limit
    limit = now.charts.supply.short_loc if soft else limit
    reason = refuse(f"{text}; the limit{' over soft ground' * soft} is {limit}", *rules, "SUP-6" if soft else "SUP-5")
    return Cut(reason, [*([(ROAD, road)] if rules else []), (LOC, path)], path[limit + 1])
