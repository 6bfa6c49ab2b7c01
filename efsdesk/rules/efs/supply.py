"""Tracing General Supply and lines of communications (SUP-1 to SUP-9)."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from efsdesk.board import Space, link
from efsdesk.board.search import Found, flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import DRY, MUD, SNOW, SOVIET, foe

Leg = tuple[str, list[Space]]
"""The kind of a leg (rail, road or loc) and its hexes, counted outward from the source."""


class Tracer:
    """One side's legal steps. A hex in uncontested enemy ZOC is reached but leads nowhere, so that the same
    trace also tells whether a unit would be in supply there.

    `without` leaves out a bridging piece, and `vacated` a hex that its last unit is about to leave.
    """

    def __init__(self, now: Situation, side: str, without: str = "", vacated: Space | None = None) -> None:
        self.now, self.side, self.board = now, side, now.board
        self.enemies = now.held(foe(side))
        self.zoc = now.uncontested(side)
        if vacated is not None and vacated in now.zoc(foe(side)):
            self.zoc |= {vacated}
        self.dead_ends = self.zoc | frozenset(now.works(foe(side)))
        self.bridged = {border for border, crossing in now.crossings(side).items() if crossing.piece != without}
        self._lines = bool(now.board.borders.get("fortified-line"))

    def obstacle(self, a: Space, b: Space) -> str:
        """What in the ground stops any leg from going from `a` to `b`, if anything (SUP-8, SUP-9)."""
        board, now = self.board, self.now
        terrain = board.terrain_at(b)
        if "sea" in terrain:
            return "sea"
        if "swamp" in terrain and now.weather in (DRY, MUD) and not board.routes_at(a, b):
            return "swamp"
        border = board.border_at(a, b)
        if not border:
            return ""
        if "sea" in border:
            return "sea"
        if now.weather != SNOW:
            if "lake" in border:
                return "lake"
            if "major-river" in border and not board.routes_at(a, b) and link(a, b) not in self.bridged:
                return "major-river"
        if self._lines and (now.line_against(self.side, a, b) or now.line_against(self.side, b, a)):
            return "line"
        return ""

    def onward(self, space: Space) -> list[Space]:
        if space in self.dead_ends:
            return []
        near = self.now.grid.neighbours(space)
        return [n for n in near if n not in self.enemies and not self.obstacle(space, n)]

    def by_rail(self, space: Space) -> list[Space]:
        return [n for n in self.onward(space) if "rail" in self.board.routes_at(space, n) and self.open_track(n)]

    def open_track(self, space: Space) -> bool:
        """SUP-3 and RAIL-9."""
        return self.now.right_gauge(space, self.side) and self.now.owner(space) != foe(self.side)

    def by_road(self, space: Space) -> list[Space]:
        if not self.board.routes_in(space) & terms.HIGHWAYS:
            return []
        return [n for n in self.onward(space) if self.board.routes_at(space, n) & terms.HIGHWAYS]

    def shortens(self, a: Space, b: Space) -> bool:
        """SUP-6, for Dry weather."""
        terrain = self.board.terrain_at(b)
        if "swamp" in terrain:
            return True
        soft = "marsh" in terrain or self.now.weather_at(b) == MUD
        return soft and not self.board.routes_at(a, b)

    def overland(self, starts: Iterable[Space], limit: int | None = None) -> list[Found[Space]]:
        """The searches for an LOC (SUP-5, SUP-6): a hex is reached if any of them reaches it."""
        chart, weather = self.now.charts.supply, self.now.weather
        if limit is not None or weather != DRY:
            return [flood(starts, self.onward, limit or (chart.short_loc if weather in (MUD, SNOW) else chart.loc))]
        starts = list(starts)
        firm = flood(starts, lambda a: [b for b in self.onward(a) if not self.shortens(a, b)], chart.loc)
        return [firm, flood(starts, self.onward, chart.short_loc)]


class Trace:
    """Everything that one side's General Supply reaches."""

    def __init__(self, tracer: Tracer, sources: Iterable[Space]) -> None:
        now = tracer.now
        self.tracer = tracer
        self.sources = sorted(sources)
        self.rail = flood(self.sources, tracer.by_rail)
        road_limit = now.charts.supply.short_road if now.weather in (MUD, SNOW) else now.charts.supply.road
        self.road = flood(self.rail.costs, tracer.by_road, road_limit)
        self.overland = tracer.overland(self.road.costs)

    def would_reach(self, space: Space) -> bool:
        """Whether a combat unit standing there would be in supply."""
        return any(space in found.costs for found in self.overland)

    def reaches(self, space: Space) -> bool:
        return self.would_reach(space) and space not in self.tracer.zoc

    @cached_property
    def hexes(self) -> frozenset[Space]:
        return frozenset(space for found in self.overland for space in found.costs) - self.tracer.zoc

    def route(self, space: Space) -> list[Leg]:
        """The legs to a hex that is reached, leaving out those of no length."""
        overland = next(found for found in self.overland if space in found.costs).path(space)
        road = self.road.path(overland[0])
        legs = [("rail", self.rail.path(road[0])), ("road", road), ("loc", overland)]
        return [leg for leg in legs if len(leg[1]) > 1]


def trace(now: Situation, side: str, without: str = "", vacated: Space | None = None) -> Trace:
    return now.remember(("trace", side, without, vacated), lambda: trace_with(Tracer(now, side, without, vacated)))


def trace_with(tracer: Tracer) -> Trace:
    now, side = tracer.now, tracer.side
    ordinary = Trace(tracer, (space for space in sources(now, side) if space not in tracer.enemies))
    if side != SOVIET:
        return ordinary
    # SUP-1: a Soviet major city that is itself in supply is a source.
    cities = [c for c in now.board.terrain.get("major-city", ()) if now.owner(c) == side and ordinary.reaches(c)]
    return Trace(tracer, {*ordinary.sources, *cities}) if set(cities) - set(ordinary.sources) else ordinary


def listed_sources(now: Situation, side: str) -> tuple[Space, ...]:
    return next((spaces for name, spaces in now.setup.supply.items() if name == side), ())


def sources(now: Situation, side: str) -> Iterator[Space]:
    """The scenario's sources, less those that the enemy has captured or holds inland."""
    for space in listed_sources(now, side):
        lost = now.owner(space) == foe(side) and (space in now.layer(terms.OWNER) or not now.grid.on_edge(space))
        if not lost:
            yield space


def has_route(now: Situation, piece: Piece) -> bool:
    """Whether it could trace General Supply now, or need not (SUP-15, SUP-16)."""
    if piece.space is None or terms.FED in piece.marks or not now.profile(piece).needs_supply:
        return True
    return trace(now, piece.side).reaches(piece.space)


def unsupplied_hex(now: Situation, side: str, space: Space, rule: str, without: str = "") -> Refusal | None:
    """For a rule that needs a hex in General Supply, traced at that moment (SUP-11)."""
    if trace(now, side, without).reaches(space):
        return None
    return refuse(f"{now.board.title(space)} is not in General Supply", rule)


def served_from(now: Situation, depot: Piece, limit: int | None = None) -> dict[Space, int]:
    """The hexes that can trace an LOC to a supply unit, and its length."""

    def work() -> dict[Space, int]:
        tracer = now.remember(("tracer", depot.side), lambda: Tracer(now, depot.side))
        searches = tracer.overland([where(depot)], limit)
        return {s: n for found in searches for s, n in found.costs.items() if s not in tracer.zoc}

    return now.remember(("served", depot.side, depot.space, limit), work)
