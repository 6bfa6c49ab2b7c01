"""Why a hex is out of supply: the route that it would have, and the first thing that blocks it."""

from itertools import pairwise
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import Leg, Trace, Tracer, listed_sources, trace
from efsdesk.rules.efs.terms import DRY, MUD, SNOW, foe

_OBSTACLES = {
    "sea": ("the sea", "SUP-8"),
    "lake": ("a lake", "SUP-8"),
    "major-river": ("an unbridged major river", "SUP-8"),
    "swamp": ("roadless swamp", "SUP-8"),
    "line": ("an enemy fortified line", "SUP-9"),
}


class Cut(NamedTuple):
    reason: Refusal
    legs: list[Leg]
    at: Space | None = None


class _Unopposed(Tracer):
    """Traces as if there were no enemy and, with `open_ground`, no obstacle but the sea."""

    def __init__(self, now: Situation, side: str, open_ground: bool) -> None:
        super().__init__(now, side)
        self.enemies = self.zoc = self.dead_ends = frozenset()
        self._passable = ("line", "lake", "major-river", "swamp") if open_ground else ("line",)

    def obstacle(self, a: Space, b: Space) -> str:
        found = super().obstacle(a, b)
        return "" if found in self._passable else found

    def open_track(self, space: Space) -> bool:
        return self.now.right_gauge(space, self.side)


def what_cuts(now: Situation, side: str, space: Space) -> Cut:
    """For a hex that General Supply does not reach."""
    if not listed_sources(now, side):
        return Cut(refuse("This side has no supply source", "SUP-1"), [])
    for open_ground in (False, True):
        imagined = _imagined(now, side, open_ground)
        if imagined.would_reach(space):
            legs = imagined.route(space) or [("loc", [space])]
            if found := _first_block(now, side, legs):
                return Cut(found[0], legs, found[1])
    return _too_far(now, side, space)


def _imagined(now: Situation, side: str, open_ground: bool) -> Trace:
    return now.remember(
        ("imagined", side, open_ground), lambda: Trace(_Unopposed(now, side, open_ground), listed_sources(now, side))
    )


def _first_block(now: Situation, side: str, legs: list[Leg]) -> tuple[Refusal, Space] | None:
    real, title = trace(now, side), now.board.title
    source, end = legs[0][1][0], legs[-1][1][-1]
    if source not in real.sources:
        return refuse(f"The enemy has its source, {title(source)}", "SUP-1"), source
    steps = [("", source, source), *((kind, a, b) for kind, hexes in legs for a, b in pairwise(hexes))]
    for kind, a, b in steps:
        works = now.works(foe(side)).get(b)
        if kind and (obstacle := real.tracer.obstacle(a, b)):
            what, rule = _OBSTACLES[obstacle]
            return refuse(f"Its route is cut by {what} at {title(b)}", rule), b
        if b in real.tracer.enemies:
            return refuse(f"Its route is cut by the enemy in {title(b)}", "SUP-7"), b
        if b in real.tracer.zoc:
            return refuse(f"Its route is cut by enemy ZOC in {title(b)}", "SUP-7"), b
        if works and b != end:
            return refuse(f"Its route is cut by the enemy {works.name} in {title(b)}", works.blocks, "SUP-9"), b
        if kind == "rail" and not real.tracer.open_track(b):
            return refuse(f"Its railway is cut where the enemy owns {title(b)}", "RAIL-9"), b
    return None


def _too_far(now: Situation, side: str, space: Space) -> Cut:
    real, chart = trace(now, side), now.charts.supply
    search = flood(real.road.costs, real.tracer.onward, 4 * chart.loc)
    if space not in search.costs:
        return Cut(refuse("No source, railway or main road is within reach", "SUP-2", "SUP-5"), [])
    length = search.costs[space]
    soft = now.weather == DRY and length <= chart.loc
    limit = chart.short_loc if soft or now.weather in (MUD, SNOW) else chart.loc
    text = (
        f"It is {length} hexes from its source, railway or main road; the limit{' over soft ground' * soft} is {limit}"
    )
    return Cut(
        refuse(text, "SUP-6" if soft else "SUP-5"),
        [("loc", search.path(space))],
        search.path(space)[limit + 1 :][0] if length > limit else space,
    )
