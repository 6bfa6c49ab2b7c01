"""Supply lines and isolation (EU-SUP-1 to EU-SUP-6)."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from typing import cast

from efsdesk.board import Space
from efsdesk.board.bits import HexSet, Steps, bits_of
from efsdesk.board.search import Found, flood
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Play, Situation, terrain_of
from efsdesk.rules.europa.terms import SIDES, UNSUPPLIED, foe
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap
from efsdesk.rules.hexwar.tracing import Spread, kept_bits

_SINCE = "unsupplied-since."
"""Followed by the player in whose initial phase the unit was first marked."""


class _Printed:
    """What supply asks of a board, worked out once."""

    def __init__(self, terrain: TerrainMap) -> None:
        self.water = bits_of(terrain.hexes(Quality.WATER))
        shores = Steps.of(terrain.hexsides(Quality.WATER)).both_ways()
        self.anywhere = Steps.all_over(terrain.board.grid)
        self.roads = Steps.of(terrain.routes(Quality.ROAD)).both_ways()
        self.dry = self.anywhere.into(~self.water) - shores
        hexes, hexsides = terrain.hexes(Quality.BLOCKS_SUPPLY), terrain.hexsides(Quality.BLOCKS_SUPPLY)
        if hexes or hexsides:
            blocked = self.anywhere.into(bits_of(hexes)) | Steps.of(hexsides).both_ways()
            self.dry -= blocked - Steps.of(terrain.routes()).both_ways()


@cached
def _printed(scenario: Scenario) -> _Printed:
    return _Printed(terrain_of(scenario))


class Net:
    """All that a side can trace to from some hexes. It is searched outward: rail, then road, then overland.

    `ignored` names kinds of obstacle that are imagined away, to find out which of them cuts a line.
    """

    def __init__(self, now: Situation, side: str, ends: tuple[Space, ...], ignored: tuple[str, ...] = ()) -> None:
        self._now, self._side, self._ignored = now, side, ignored
        enemy, printed = foe(side), _printed(now.scenario)
        friends = kept_bits(now, ("held", side), now.held(side))
        zoc = 0 if "zoc" in ignored else kept_bits(now, ("zoc", enemy), now.zoc(enemy))
        ground = 0 if "ground" in ignored else now.territory(enemy)
        units = 0 if "units" in ignored else kept_bits(now, ("held", enemy), now.held(enemy))
        closed = units | ((zoc | ground) & ~friends)
        water, passable = (0, printed.anywhere) if "water" in ignored else (printed.water, printed.dry)
        self._ends = bits_of(ends) & ~(closed | water)
        self._overland = passable.into(~closed)
        demolished = Steps.of(() if "bridge" in ignored else now.demolished_bridges()).both_ways()
        self._roads = (self._overland & printed.roads) - demolished
        self._open = HexSet(((1 << now.grid.count) - 1) & ~closed)
        self._by_weather: dict[str, tuple[Spread, Spread]] = {}

    def reaches(self, space: Space) -> bool:
        return space in self.extent(space)

    def extent(self, space: Space) -> HexSet:
        """All that is reached with the limits of this hex's weather."""
        return self._outer(space)[1].hexes

    def isolated(self, space: Space) -> bool:
        return space not in self.anywhere.hexes

    def route(self, space: Space) -> list[tuple[str, list[Space]]]:
        """The elements of a line, from its far end."""
        road, overland = self._outer(space)
        last = overland.path(space)
        middle = road.path(last[0])
        legs = (("rail", self._rail.path(middle[0])), ("road", middle), ("overland", last))
        return [(kind, hexes) for kind, hexes in legs if hexes[1:]]

    def _outer(self, space: Space) -> tuple[Spread, Spread]:
        weather, grid = self._now.weather_at(space), self._now.grid
        if weather not in self._by_weather:
            limits = self._now.charts.weather[weather]
            road = Spread(grid, self._roads, bits_of(self._rail.costs), limits.road)
            self._by_weather[weather] = road, Spread(grid, self._overland, road.hexes.bits, limits.overland)
        return self._by_weather[weather]

    @cached_property
    def _rail(self) -> Found[Space]:
        now, side, ignored = self._now, self._side, self._ignored
        usable = cache(lambda space: all(kind in ignored for kind, _ in railways.faults(now, side, space)))

        def onward(a: Space) -> Iterator[Space]:
            for b in now.grid.neighbours(a) if usable(a) else ():
                if not railways.track(now, a, b) or (now.demolished(a, b) and "bridge" not in ignored):
                    continue
                if b in self._open and usable(b) and ("water" in ignored or not now.wet(a, b)):
                    yield b

        return flood(HexSet(self._ends), onward)

    @cached_property
    def anywhere(self) -> Spread:
        """EU-SUP-6: overland lines of any length."""
        return Spread(self._now.grid, self._overland, self._ends)


def listed_sources(now: Situation, side: str) -> tuple[Space, ...]:
    return cast(Mapping[str, tuple[Space, ...]], now.setup.supply).get(side, ())


def sources(now: Situation, side: str) -> tuple[Space, ...]:
    """EU-DMG-3, EUP-2: a port is a source only while it works."""
    return tuple(space for space in listed_sources(now, side) if not ports.closed(now, space))


@cached
def net(now: Situation, side: str, ends: tuple[Space, ...] | None = None, ignored: tuple[str, ...] = ()) -> Net:
    """By default from the side's supply sources."""
    return Net(now, side, sources(now, side) if ends is None else ends, ignored)


def has_line(now: Situation, piece: Piece) -> bool:
    return piece.space is None or net(now, piece.side).reaches(piece.space)


def check(play: Play, why: Callable[[Situation, str, Space], Refusal]) -> None:
    """EU-SUP-4, for both sides. `why` explains a hex that has no line."""
    now = play.now
    for piece in (piece for side in SIDES for piece in now.placed(side)):
        level, clean = now.unsupplied(piece), without_marks(piece)
        since = next((side for side in SIDES if _SINCE + side in piece.marks), piece.side) if level else now.player
        if has_line(now, piece):
            play.put(clean)
            if level:
                play.log(f"{now.name(piece)} is back in supply", "EU-SUP-4", space=piece.space)
        elif since == now.player and level < len(UNSUPPLIED):
            play.put(clean.marked(UNSUPPLIED[level], _SINCE + since))
            cause = why(now, piece.side, where(piece))
            text = f"{now.name(piece)} has no supply line: U-{level + 1}. {cause.text}"
            play.log(text, "EU-SUP-4", *cause.rules, space=piece.space)


def without_marks(piece: Piece) -> Piece:
    return piece.unmarked(*UNSUPPLIED, *(_SINCE + side for side in SIDES))


def starving(now: Situation, side: str) -> Iterator[tuple[Piece, int]]:
    """EU-SUP-6: each unit that must roll, and the highest roll that removes it."""
    for piece in now.placed(side):
        space = where(piece)
        if now.unsupplied(piece) == len(UNSUPPLIED) and net(now, side).isolated(space):
            sheltered = now.stronghold(space, Quality.WITHSTANDS_SIEGE)
            yield piece, now.charts.isolation.sheltered if sheltered else now.charts.isolation.open
