"""Tracing General Supply and lines of communications (SUP-1 to SUP-9)."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from msgspec import Struct

from efsdesk.board import Border, Space
from efsdesk.board.bits import Bits, HexSet, Steps, bits_of
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.sky import Sky
from efsdesk.rules.efs.terms import AXIS, DRY, MUD, SNOW, SOVIET, foe
from efsdesk.rules.hexwar.supply.forces import Forces, forces_of, kept_bits
from efsdesk.rules.hexwar.supply.ground import NO_STEPS, Ground, any_of, ground_of
from efsdesk.rules.hexwar.supply.net import RAIL, ROAD, Lines, Net, Spread, SupplyLeg
from efsdesk.rules.hexwar.terrain import Quality

LOC, FIRM = "loc", "firm"
"""The kinds of overland leg. A firm LOC is one that SUP-6 does not shorten."""
WATER, ROADLESS, UNBRIDGEABLE, UNBRIDGED, LINE = "water", "roadless", "unbridgeable", "unbridged", "line"
"""The ways in which the ground stops a leg."""
WORKS = "works"
"""The enemy's fortifications, as a kind of obstacle."""


class Going(Struct, frozen=True, dict=True):
    """The steps that the ground allows one side under one sky. `ignored` names obstacles that are imagined away."""

    ground: Ground
    side: str
    sky: Sky
    ignored: tuple[str, ...]
    bridged: Collection[Border]
    breached: Bits

    def obstacles(self, a: Space, b: Space) -> list[str]:
        """All that stops any leg from going from `a` to `b`."""
        return [name for name, steps in self._obstacles.items() if (a, b) in steps]

    def under(self, *weathers: str) -> Bits:
        return self.sky.where(lambda spell: spell.weather in weathers)

    @cached_property
    def steps(self) -> Mapping[str, Steps]:
        """For each kind of leg."""
        ground = self.ground
        passable = ground.anywhere - any_of(self._obstacles.values())
        boggy = ground.into(Quality.SOFT_GROUND)
        if lingering := self.sky.where(lambda spell: spell.lingering_mud):
            boggy |= ground.into(Quality.WOODED).into(lingering)
        return {
            LOC: passable,
            FIRM: passable - ground.into(Quality.SWAMP) - (boggy - ground.routed),
            ROAD: passable & ground.along(Quality.MAIN_ROAD),
            RAIL: passable & ground.along(Quality.RAILWAY),
        }

    @cached_property
    def _obstacles(self) -> Mapping[str, Steps]:
        ground, terrain = self.ground, self.ground.terrain
        roadless = ground.into(Quality.BLOCKS_SUPPLY)
        if thawed := self.under(DRY, MUD):
            roadless |= ground.into(Quality.SWAMP).into(thawed)
        found = {WATER: ground.water, ROADLESS: roadless - ground.routed, UNBRIDGEABLE: NO_STEPS, UNBRIDGED: NO_STEPS}
        for name, kind in terrain.kinds.hexsides.items():
            if Quality.BLOCKS_SUPPLY not in kind:
                continue
            across = ground.across_kind(name)
            if Quality.FREEZES in kind:
                across = across.into(~self.under(SNOW))
            if Quality.NO_BRIDGES in kind:
                found[UNBRIDGEABLE] |= across
            else:
                found[UNBRIDGED] |= across - ground.routed - Steps.of(self.bridged).both_ways()
        if self.side == AXIS:
            found[LINE] = ground.behind(Quality.FORTIFIED_LINE).out_of(~self.breached).both_ways()
        return {name: steps for name, steps in found.items() if name not in self.ignored}


class Tracer:
    """One side's legal steps among these forces.

    `without` leaves out a bridging piece, and `ignored` names kinds of obstacle that are imagined away.
    """

    def __init__(
        self, now: Situation, side: str, forces: Forces, without: str = "", ignored: tuple[str, ...] = ()
    ) -> None:
        self.now, self.side, self.ignored = now, side, ignored
        self.forces = forces = forces.ignoring(ignored)
        self.zoc = HexSet(forces.uncontested_zoc)
        works = 0 if WORKS in ignored else bits_of(now.works(foe(side)))
        self.dead_ends = HexSet(self.zoc.bits | works)
        converted = kept_bits(now, "converted", now.layer(terms.CONVERTED))
        right_gauge = converted if side == AXIS else ~converted
        self.open_track = right_gauge & ~forces.enemy_ground
        """SUP-3 and RAIL-9."""
        bridged = {border for border, crossing in now.crossings(side).items() if crossing.piece != without}
        breached = bits_of(now.layer(terms.BREACHED))
        going = Going(ground_of(now), side, now.sky, ignored, bridged, breached)
        self.going = _first_alike(now.scenario, side, ignored, going=going)
        chart, bad_weather = now.charts.supply, now.weather in (MUD, SNOW)
        self.road_limit = chart.short_road if bad_weather else chart.road
        self.loc_limit = chart.short_loc if bad_weather else chart.loc
        self.loc = self._steps(LOC)
        self.overland = [SupplyLeg(LOC, self.loc, self.loc_limit)]
        if now.sky.zones:
            # ZONE-4: an LOC that touches Mud or Snow anywhere is short.
            dry, fair = self.going.under(DRY), ~self.going.under(MUD, SNOW)
            long = (self._steps(FIRM).into(dry) | self.loc.into(fair & ~dry)).out_of(fair)
            self.overland = [SupplyLeg(LOC, long, chart.loc), SupplyLeg(LOC, self.loc, chart.short_loc)]
            self.loc_limit = chart.loc
        elif now.weather == DRY:
            # SUP-6: an LOC over any soft ground is short.
            self.overland = [SupplyLeg(LOC, self._steps(FIRM), chart.loc), SupplyLeg(LOC, self.loc, chart.short_loc)]

    def lines(self) -> Lines:
        road = SupplyLeg(ROAD, self._steps(ROAD), self.road_limit)
        return Lines(self.overland, road, self._steps(RAIL).into(self.open_track), closed=self.zoc.bits)

    def _steps(self, kind: str) -> Steps:
        """SUP-7."""
        return self.going.steps[kind].out_of(~self.dead_ends.bits).into(~self.forces.enemies)


@cached
def _first_alike(scenario: Scenario, side: str, ignored: tuple[str, ...], *, going: Going) -> Going:
    """It has its steps worked out already."""
    return going


class Trace(Net):
    """Everything that one side's General Supply reaches."""

    def __init__(self, tracer: Tracer, sources: Iterable[Space], cities: Collection[Space] = ()) -> None:
        self.tracer = tracer
        starts = {space for space in (*sources, *cities) if not tracer.forces.enemies >> space & 1}
        name = tracer.side, tracer.ignored, bool(cities)
        super().__init__(tracer.now.scenario, name, starts, tracer.lines())

    def with_cities(self) -> "Trace":
        """SUP-1: a Soviet major city that can trace to one of these sources is a source too."""
        now, side = self.tracer.now, self.tracer.side
        majors = now.terrain.hexes(Quality.MAJOR_CITY) if side == SOVIET else ()
        # One that is on the railway already would add nothing.
        joined = {c for c in majors if now.owner(c) == side and c not in self.rail.hexes and c in self.extent}
        return Trace(self.tracer, self.sources, joined) if joined else self


def trace(now: Situation, side: str, without: str = "", vacated: Space | None = None) -> Trace:
    """`without` leaves out a bridging piece, and `vacated` a hex that its last unit is about to leave."""
    return _trace(now, side, without, vacated)


@cached
def _trace(now: Situation, side: str, without: str, vacated: Space | None) -> Trace:
    forces = forces_of(now, side)
    if vacated is not None:
        forces = forces._replace(friends=forces.friends & ~(1 << vacated))
    return trace_among(now, side, forces, without)


def trace_among(now: Situation, side: str, forces: Forces, without: str = "") -> Trace:
    return Trace(Tracer(now, side, forces, without), sources(now, side)).with_cities()


def sources(now: Situation, side: str) -> Iterator[Space]:
    """The scenario's sources, less those that the enemy has captured or holds inland."""
    for space in now.listed_sources(side):
        lost = now.owner(space) == foe(side) and (space in now.layer(terms.OWNER) or not now.grid.on_edge(space))
        if not lost:
            yield space


def needs_route(now: Situation, piece: Piece) -> bool:
    """SUP-15, SUP-16."""
    return terms.FED not in piece.marks and now.profile(piece).needs_supply


def has_route(now: Situation, piece: Piece) -> bool:
    """Whether it could trace General Supply now, or need not."""
    return piece.space is None or not needs_route(now, piece) or piece.space in extent(now, piece.side)


def supplied(now: Situation) -> dict[str, bool]:
    """`has_route` for every piece."""
    return dict.fromkeys(now.pieces, True) | {piece.id: False for side in now.sides for piece in cut_off(now, side)}


def extent(now: Situation, side: str) -> HexSet:
    """Where a combat unit is or would be in supply."""
    return trace(now, side).extent


def cut_off(now: Situation, side: str) -> list[Piece]:
    """A side's pieces that need a route and have none."""
    stands = kept_bits(now, ("stands", side), now.stands(side))
    beyond = now.in_spaces(HexSet(stands & ~extent(now, side).bits))
    return [piece for piece in beyond if piece.side == side and needs_route(now, piece)]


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
    legs = [SupplyLeg(LOC, tracer.loc, limit)] if limit else tracer.overland
    spreads = [Spread(now.grid, leg.steps, start, leg.limit) for leg in legs]
    return {s: n for spread in spreads for n, ring in enumerate(spread.rings) for s in HexSet(ring & free)}


@cached
def _tracer(now: Situation, side: str) -> Tracer:
    return Tracer(now, side, forces_of(now, side))
