"""Supply lines and isolation (EU-SUP-1 to EU-SUP-6)."""

from collections.abc import Callable, Iterator
from functools import cached_property

from efsdesk.board import Space
from efsdesk.board.bits import HexSet, Steps, bits_of
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import SIDES, UNSUPPLIED, UNSUPPLIED_SINCE
from efsdesk.rules.hexwar.supply.forces import Forces, forces_of
from efsdesk.rules.hexwar.supply.ground import Ground, ground_of
from efsdesk.rules.hexwar.supply.net import OVERLAND, ROAD, Lines, Net, Spread, SupplyLeg, SupplyRoute
from efsdesk.rules.hexwar.terrain import Quality

WATER, BRIDGE = "water", "bridge"
"""Kinds of obstacle, besides the enemy's and the faults of track."""
"""Followed by the player in whose initial phase the unit was first marked."""


class Supply:
    """All that a side can trace to from some hexes. A hex's own weather sets the limits of its line.

    `ignored` names kinds of obstacle that are imagined away, to find out which of them cuts a line.
    """

    def __init__(
        self,
        now: Situation,
        side: str,
        forces: Forces,
        ends: tuple[Space, ...] | None = None,
        ignored: tuple[str, ...] = (),
    ) -> None:
        self._now, self._name = now, (side, ignored, ends is None)
        ground, forces = ground_of(now), forces.ignoring(ignored)
        self._closed = (forces.enemy_zoc | forces.enemy_ground) & ~forces.friends
        land, passable = (~0, ground.anywhere) if WATER in ignored else (ground.land, _passable(ground))
        self._ends = HexSet(bits_of(sources(now, side) if ends is None else ends) & land & ~forces.enemies)
        self._overland = passable.out_of(~self._closed).into(~forces.enemies)
        demolished = Steps.of(() if BRIDGE in ignored else now.demolished_bridges()).both_ways()
        self._roads = (self._overland & ground.along(Quality.ROAD)) - demolished
        self._rails = (self._overland & railways.open_track(now, side, ignored)) - demolished

    def reaches(self, space: Space) -> bool:
        return self.net_for(space).reaches(space)

    def route(self, space: Space) -> SupplyRoute:
        return self.net_for(space).route(space)

    def net_for(self, space: Space) -> Net:
        return self._nets[self._now.weather_at(space)]

    @cached_property
    def extent(self) -> HexSet:
        """Where a unit is in supply, or would be if it stepped in."""
        reached = 0
        for weather, net in self._nets.items():
            reached |= net.extent.bits & self._now.sky.where(weather.__eq__)
        return HexSet(reached)

    @cached_property
    def anywhere(self) -> Spread:
        """EU-SUP-6: overland lines of any length."""
        return Spread(self._now.grid, self._overland.into(~self._closed), self._ends.bits & ~self._closed)

    def isolated(self, space: Space) -> bool:
        return space not in self.anywhere.hexes

    @cached_property
    def _nets(self) -> dict[str, Net]:
        now, nets = self._now, {}
        for weather in set(map(now.weather_in, (None, *now.weather_zones))):
            limits = now.charts.weather[weather]
            overland, road = (
                SupplyLeg(OVERLAND, self._overland, limits.overland),
                SupplyLeg(ROAD, self._roads, limits.road),
            )
            lines = Lines([overland], road, self._rails, self._closed)
            nets[weather] = Net(now.scenario, self._name, self._ends, lines)
        return nets


@cached
def _passable(ground: Ground) -> Steps:
    blocked = ground.into(Quality.BLOCKS_SUPPLY) | ground.across(Quality.BLOCKS_SUPPLY)
    return ground.anywhere - ground.water - (blocked - ground.routed)


def sources(now: Situation, side: str) -> tuple[Space, ...]:
    """EU-DMG-3, EUP-2: a port is a source only while it works."""
    return tuple(space for space in now.listed_sources(side) if not ports.closed(now, space))


@cached
def net(now: Situation, side: str, ends: tuple[Space, ...] | None = None, ignored: tuple[str, ...] = ()) -> Supply:
    """By default from the side's supply sources."""
    return Supply(now, side, forces_of(now, side), ends, ignored)


def has_line(now: Situation, piece: Piece) -> bool:
    return piece.space is None or net(now, piece.side).reaches(piece.space)


def check(play: Play, why: Callable[[Situation, str, Space], Refusal]) -> None:
    """EU-SUP-4, for both sides. `why` explains a hex that has no line."""
    now = play.now
    for piece in (piece for side in SIDES for piece in now.placed(side)):
        level, clean = now.unsupplied(piece), without_marks(piece)
        since = now.player
        if level:
            since = next((side for side in SIDES if UNSUPPLIED_SINCE + side in piece.marks), piece.side)
        if has_line(now, piece):
            play.put(clean)
            if level:
                play.log(f"{now.name(piece)} is back in supply", "EU-SUP-4", space=piece.space)
        elif since == now.player and level < len(UNSUPPLIED):
            play.put(clean.marked(UNSUPPLIED[level], UNSUPPLIED_SINCE + since))
            cause = why(now, piece.side, where(piece))
            text = f"{now.name(piece)} has no supply line: U-{level + 1}. {cause.text}"
            play.log(text, "EU-SUP-4", *cause.rules, space=piece.space)


def without_marks(piece: Piece) -> Piece:
    return piece.unmarked(*UNSUPPLIED, *(UNSUPPLIED_SINCE + side for side in SIDES))


def starving(now: Situation, side: str) -> Iterator[tuple[Piece, int]]:
    """EU-SUP-6: each unit that must roll, and the highest roll that removes it."""
    for piece in now.placed(side):
        space = where(piece)
        if now.unsupplied(piece) == len(UNSUPPLIED) and net(now, side).isolated(space):
            sheltered = now.stronghold(space, Quality.WITHSTANDS_SIEGE)
            yield piece, now.charts.isolation.sheltered if sheltered else now.charts.isolation.open
