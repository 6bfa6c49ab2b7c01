"""Tracing General Supply and lines of communications (SUP-1 to SUP-9)."""

from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from operator import or_

from efsdesk.board import Space
from efsdesk.board.bits import Bits, HexSet, Steps, bits_of
from efsdesk.board.search import flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation, terrain_of
from efsdesk.rules.efs.supply_ground import FIRM, LOC, RAIL, ROAD, Going, PrintedMap
from efsdesk.rules.efs.terms import AXIS, DRY, MUD, SNOW, SOVIET, foe
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.tracing import Spread, ground_of, kept_bits

Leg = tuple[str, list[Space]]
"""The kind of a leg (rail, road or loc) and its hexes, counted outward from the source."""


class Tracer:
    """One side's legal steps. A hex in uncontested enemy ZOC is reached but leads nowhere, so that the same
    trace also tells whether a unit would be in supply there.

    `without` leaves out a bridging piece, and `vacated` a hex that its last unit is about to leave.
    """

    ignored: tuple[str, ...] = ()

    def __init__(self, now: Situation, side: str, without: str = "", vacated: Space | None = None) -> None:
        self.now, self.side = now, side
        self._steps: dict[str, Steps] = {}
        self.enemies = HexSet(kept_bits(now, ("held", foe(side)), now.held(foe(side))))
        zoc = kept_bits(now, ("zoc", foe(side)), now.zoc(foe(side)))
        friends = kept_bits(now, ("held", side), now.held(side)) & ~bits_of([] if vacated is None else [vacated])
        self.zoc = HexSet(zoc & ~friends)
        self.dead_ends = HexSet(self.zoc.bits | bits_of(now.works(foe(side))))
        converted = kept_bits(now, "converted", now.layer(terms.CONVERTED))
        self.right_gauge = converted if side == AXIS else ~converted
        default, taken = now.setup.start.default_owner, now.layer(terms.OWNER)
        self.enemy_ground = ground_of(now.scenario, foe(side), default, listed=now.listed_owners, taken=taken)
        bridged = {border for border, crossing in now.crossings(side).items() if crossing.piece != without}
        breached = bits_of(now.layer(terms.BREACHED))
        going = Going(_printed(now.scenario), side, now.weather, now.lingering_mud, self.ignored, bridged, breached)
        self.going = _first_alike(now.scenario, side, self.ignored, going=going)

    @property
    def road_limit(self) -> int:
        chart = self.now.charts.supply
        return chart.short_road if self.now.weather in (MUD, SNOW) else chart.road

    @property
    def loc_limit(self) -> int:
        chart = self.now.charts.supply
        return chart.short_loc if self.now.weather in (MUD, SNOW) else chart.loc

    def open_track(self, space: Space) -> bool:
        return bool(self.tracks >> space & 1)

    @property
    def tracks(self) -> Bits:
        """Where track may be used (SUP-3 and RAIL-9)."""
        return self.right_gauge & ~self.enemy_ground

    def steps(self, kind: str) -> Steps:
        """Those that a leg of this kind can take among the enemy."""
        if kind not in self._steps:
            entered = self.tracks & ~self.enemies.bits if kind == RAIL else ~self.enemies.bits
            self._steps[kind] = self.going.steps[kind].out_of(~self.dead_ends.bits).into(entered)
        return self._steps[kind]

    def spread(self, kind: str, starts: Bits, limit: int) -> Spread:
        return Spread(self.now.grid, self.steps(kind), starts, limit)

    def overland(self, starts: Bits) -> list[Spread]:
        """The searches for an LOC (SUP-5, SUP-6): a hex is reached if any of them reaches it."""
        if self.now.weather != DRY:
            return [self.spread(LOC, starts, self.loc_limit)]
        chart = self.now.charts.supply
        return [self.spread(FIRM, starts, chart.loc), self.spread(LOC, starts, chart.short_loc)]


class RailNet:
    """The track that leads from the sources. It is long and thin, so it is followed hex by hex."""

    def __init__(self, sources: Iterable[Space], steps: Steps) -> None:
        ways = [(way, HexSet(starts).digits) for way, starts in sorted(steps.starts.items()) if starts]
        self._found = flood(
            sorted(sources), lambda here: [here + way for way, digits in ways if digits[here : here + 1] == "1"]
        )
        self.hexes = HexSet(bits_of(self._found.costs))

    def path(self, space: Space) -> list[Space]:
        return self._found.path(space)


@cached
def _printed(scenario: Scenario) -> PrintedMap:
    return PrintedMap(terrain_of(scenario))


@cached
def _first_alike(scenario: Scenario, side: str, ignored: tuple[str, ...], *, going: Going) -> Going:
    """It has its steps worked out already."""
    return going


@cached
def _rail_net(scenario: Scenario, search: object, *, sources: frozenset[Space], rails: Steps) -> RailNet:
    return RailNet(sources, rails)


@cached
def _road_net(scenario: Scenario, search: object, *, roads: Steps, starts: Bits, limit: int) -> Spread:
    return Spread(scenario.board.grid, roads, starts, limit)


class Trace:
    """Everything that one side's General Supply reaches."""

    def __init__(self, tracer: Tracer, sources: Iterable[Space]) -> None:
        self.tracer = tracer
        self.sources = frozenset(sources)
        # Most moves leave the railways and roads as they were. The search with cities is kept apart from the first.
        now, rails = tracer.now, tracer.steps(RAIL)
        key = tracer.side, tracer.ignored, self.sources.issubset(listed_sources(now, tracer.side))
        self.rail = _rail_net(now.scenario, key, sources=self.sources, rails=rails)
        self.road = _road_net(
            now.scenario, key, roads=tracer.steps(ROAD), starts=self.rail.hexes.bits, limit=tracer.road_limit
        )

    @cached_property
    def overland(self) -> list[Spread]:
        return self.tracer.overland(self.road.hexes.bits)

    @cached_property
    def extent(self) -> HexSet:
        """Where a combat unit would be in supply: `hexes`, and the enemy ZOC hexes at their fringe."""
        return _reach_of(self.overland)

    @cached_property
    def hexes(self) -> HexSet:
        return HexSet(self.extent.bits & ~self.tracer.zoc.bits)

    def would_reach(self, space: Space) -> bool:
        """Whether a combat unit standing there would be in supply."""
        return space in self.extent

    def reaches(self, space: Space) -> bool:
        return space in self.hexes

    def route(self, space: Space) -> list[Leg]:
        """The legs to a hex that is reached, leaving out those of no length."""
        spreads = (spread for spread in self.overland if space in spread.hexes)
        overland = min(spreads, key=lambda spread: spread.length(space)).path(space)
        road = self.road.path(overland[0])
        legs = [(RAIL, self.rail.path(road[0])), (ROAD, road), (LOC, overland)]
        return [leg for leg in legs if len(leg[1]) > 1]

    def with_cities(self) -> "Trace":
        """SUP-1: a Soviet major city that can trace to one of these sources is a source too."""
        now, side = self.tracer.now, self.tracer.side
        majors = now.terrain.hexes(Quality.MAJOR_CITY) if side == SOVIET else ()
        # One that is on the railway already would add nothing.
        joined = {c for c in majors if now.owner(c) == side and c not in self.rail.hexes and c in self.extent}
        return Trace(self.tracer, self.sources | joined) if joined else self


def _reach_of(spreads: Iterable[Spread]) -> HexSet:
    return HexSet(reduce(or_, (spread.hexes.bits for spread in spreads)))


def trace(now: Situation, side: str, without: str = "", vacated: Space | None = None) -> Trace:
    return _trace(now, side, without, vacated)


@cached
def _trace(now: Situation, side: str, without: str, vacated: Space | None) -> Trace:
    tracer = Tracer(now, side, without, vacated)
    return Trace(tracer, set(sources(now, side)) - tracer.enemies).with_cities()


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
    return piece.space in extent(now, piece.side)


def extent(now: Situation, side: str) -> HexSet:
    """Where a combat unit is or would be in supply."""
    return trace(now, side).extent


def cut_off(now: Situation, side: str) -> list[Piece]:
    """A side's pieces that need a route and have none."""
    stands = kept_bits(now, ("stands", side), now.stands(side))
    beyond = now.in_spaces(HexSet(stands & ~extent(now, side).bits))
    return [piece for piece in beyond if piece.side == side and not has_route(now, piece)]


def unsupplied_hex(now: Situation, side: str, space: Space, rule: str, without: str = "") -> Refusal | None:
    """For a rule that needs a hex in General Supply, traced at that moment (SUP-11)."""
    if trace(now, side, without).reaches(space):
        return None
    return refuse(f"{now.board.title(space)} is not in General Supply", rule)


@cached
def served_from(now: Situation, depot: Piece, limit: int | None = None, fringe: bool = False) -> dict[Space, int]:
    """The hexes that can trace an LOC to a supply unit, and its length. The `fringe` is in enemy ZOC itself."""
    tracer = _tracer(now, depot.side)
    start, free = 1 << where(depot), ~0 if fringe else ~tracer.zoc.bits
    spreads = [tracer.spread(LOC, start, limit)] if limit else tracer.overland(start)
    return {s: n for spread in spreads for n, ring in enumerate(spread.rings) for s in HexSet(ring & free)}


@cached
def _tracer(now: Situation, side: str) -> Tracer:
    return Tracer(now, side)
