"""Tracing General Supply and lines of communications (SUP-1 to SUP-9)."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from functools import cached_property

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply_ground import FIRM, LOC, RAIL, ROAD, Going
from efsdesk.rules.efs.terms import DRY, MUD, SNOW, SOVIET, foe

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
        self.enemies = now.held(foe(side))
        self.zoc = now.uncontested(side)
        if vacated is not None and vacated in now.zoc(foe(side)):
            self.zoc |= {vacated}
        self.dead_ends = self.zoc | frozenset(now.works(foe(side)))
        # The printed map's steps are kept for the game. Only those by a bridge unit or a breach are worked out anew.
        key = (side, now.weather, now.lingering_mud, self.ignored)
        self._printed: Going = now.scenario.memo.setdefault((Going, key), Going(now.board, *key))
        bridged = {border for border, crossing in now.crossings(side).items() if crossing.piece != without}
        breached = now.layer(terms.BREACHED)
        self.going = replace(self._printed, bridged=bridged, breached=breached)
        self._altered = {space for border in bridged for space in border}
        self._altered.update(breached, *map(now.grid.neighbours, breached))

    @property
    def road_limit(self) -> int:
        chart = self.now.charts.supply
        return chart.short_road if self.now.weather in (MUD, SNOW) else chart.road

    @property
    def loc_limit(self) -> int:
        chart = self.now.charts.supply
        return chart.short_loc if self.now.weather in (MUD, SNOW) else chart.loc

    def onward(self, kind: str, hexes: set[Space], done: Set[Space] = frozenset()) -> set[Space]:
        """Every hex, apart from those `done`, that a leg of this kind can enter from any of these."""
        live = hexes - self.dead_ends
        found = set[Space]().union(*map(self._printed.tables[kind].__getitem__, live))
        for space in live & self._altered:
            found.update(self.going.tables[kind][space])
        found = found - done - self.enemies
        return set(filter(self.open_track, found)) if kind == RAIL else found

    def open_track(self, space: Space) -> bool:
        """SUP-3 and RAIL-9."""
        return self.now.right_gauge(space, self.side) and self.now.owner(space) != foe(self.side)

    def overland(self, starts: Iterable[Space]) -> list["Spread"]:
        """The searches for an LOC (SUP-5, SUP-6): a hex is reached if any of them reaches it."""
        if self.now.weather != DRY:
            return [Spread(self, LOC, starts, self.loc_limit)]
        chart, starts = self.now.charts.supply, set(starts)
        return [Spread(self, FIRM, starts, chart.loc), Spread(self, LOC, starts, chart.short_loc)]


class Spread:
    """All that one leg reaches. `rings[n]` are the hexes n steps from the nearest start."""

    def __init__(self, tracer: Tracer, kind: str, starts: Iterable[Space], limit: int | None = None) -> None:
        self._tracer, self._kind = tracer, kind
        self.rings = [set(starts)]
        self.hexes = set(self.rings[0])
        while self.rings[-1] and (limit is None or len(self.rings) <= limit):
            self.rings.append(tracer.onward(kind, self.rings[-1], self.hexes))
            self.hexes |= self.rings[-1]

    def length(self, space: Space) -> int:
        return next(length for length, ring in enumerate(self.rings) if space in ring)

    def path(self, space: Space) -> list[Space]:
        """From a start to a hex that is reached."""
        tracer, path = self._tracer, [space]
        for ring in reversed(self.rings[: self.length(space)]):
            behind = ring.intersection(tracer.now.grid.neighbours(path[-1]))
            path.append(min(near for near in behind if path[-1] in tracer.onward(self._kind, {near})))
        return path[::-1]


class Trace:
    """Everything that one side's General Supply reaches."""

    def __init__(self, tracer: Tracer, sources: Iterable[Space]) -> None:
        self.tracer = tracer
        self.sources = frozenset(sources)
        self.rail = Spread(tracer, RAIL, self.sources)
        self.road = Spread(tracer, ROAD, self.rail.hexes, tracer.road_limit)

    @cached_property
    def overland(self) -> list[Spread]:
        return self.tracer.overland(self.road.hexes)

    @cached_property
    def extent(self) -> frozenset[Space]:
        """Where a combat unit would be in supply: `hexes`, and the enemy ZOC hexes at their fringe."""
        return frozenset[Space]().union(*(spread.hexes for spread in self.overland))

    @cached_property
    def hexes(self) -> frozenset[Space]:
        return self.extent - self.tracer.zoc

    def would_reach(self, space: Space) -> bool:
        """Whether a combat unit standing there would be in supply."""
        return space in self.extent

    def reaches(self, space: Space) -> bool:
        return space in self.extent and space not in self.tracer.zoc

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
        majors = now.board.terrain.get("major-city", ()) if side == SOVIET else ()
        # One that is on the railway already would add nothing.
        cities = [city for city in majors if now.owner(city) == side and city not in self.rail.hexes]
        near = {space for city in cities for space in now.grid.within(city, self.tracer.loc_limit)}
        joined = {city for leg in self.tracer.overland(near & self.road.hexes) for city in cities if city in leg.hexes}
        return Trace(self.tracer, self.sources | joined) if joined else self


def trace(now: Situation, side: str, without: str = "", vacated: Space | None = None) -> Trace:
    def work() -> Trace:
        tracer = Tracer(now, side, without, vacated)
        return Trace(tracer, set(sources(now, side)) - tracer.enemies).with_cities()

    return now.remember(("trace", side, without, vacated), work)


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


def extent(now: Situation, side: str) -> frozenset[Space]:
    """Where a combat unit is or would be in supply. The last trace stands until something that it rests on changes."""

    def work() -> frozenset[Space]:
        blocks = (now.held(foe(side)), now.uncontested(side), now.works(foe(side)), now.crossings(side))
        layers = [now.layer(name) for name in (terms.OWNER, terms.CONVERTED, terms.BREACHED)]
        inputs = (blocks, layers, now.weather, now.lingering_mud)
        return now.carried(("supplied", side), inputs, lambda: trace(now, side).extent)

    return now.remember(("supplied", side), work)


def cut_off(now: Situation, side: str) -> list[Piece]:
    """A side's pieces that need a route and have none."""
    supplied = extent(now, side)
    return [piece for piece in now.placed(side) if piece.space not in supplied and not has_route(now, piece)]


def unsupplied_hex(now: Situation, side: str, space: Space, rule: str, without: str = "") -> Refusal | None:
    """For a rule that needs a hex in General Supply, traced at that moment (SUP-11)."""
    if trace(now, side, without).reaches(space):
        return None
    return refuse(f"{now.board.title(space)} is not in General Supply", rule)


def served_from(now: Situation, depot: Piece, limit: int | None = None) -> dict[Space, int]:
    """The hexes that can trace an LOC to a supply unit, and its length."""

    def work() -> dict[Space, int]:
        tracer = now.remember(("tracer", depot.side), lambda: Tracer(now, depot.side))
        spreads = [Spread(tracer, LOC, [where(depot)], limit)] if limit else tracer.overland([where(depot)])
        return {s: n for spread in spreads for n, ring in enumerate(spread.rings) for s in ring - tracer.zoc}

    return now.remember(("served", depot.side, depot.space, limit), work)
