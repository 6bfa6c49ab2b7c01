"""The steps that the ground allows a supply route, whoever stands on it (SUP-3 to SUP-6, SUP-8, SUP-9)."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from efsdesk.board import Border, Space
from efsdesk.board.bits import Bits, Steps, bits_of
from efsdesk.rules.efs.terms import AXIS, DRY, MUD, SNOW
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap

RAIL, ROAD, LOC, FIRM = "rail", "road", "loc", "firm"
"""The kinds of leg. A firm LOC is one that SUP-6 does not shorten."""
WATER, ROADLESS, UNBRIDGEABLE, UNBRIDGED, LINE = "water", "roadless", "unbridgeable", "unbridged", "line"
"""The ways in which the ground stops a leg."""

_NONE = Steps({})


class PrintedMap:
    """What supply asks of a board, worked out once."""

    def __init__(self, terrain: TerrainMap) -> None:
        self._terrain = terrain
        self.anywhere = Steps.all_over(terrain.board.grid)
        along = {name: Steps.of(pairs).both_ways() & self.anywhere for name, pairs in terrain.board.routes.items()}
        routes = [(terrain.kinds.routes[name], steps) for name, steps in along.items()]
        self.routed = _any_of(along.values())
        self.highways = _any_of(steps for kind, steps in routes if Quality.MAIN_ROAD in kind)
        self.railways = _any_of(steps for kind, steps in routes if Quality.RAILWAY in kind)
        self.facing_lines = Steps.of(terrain.hexsides(Quality.FORTIFIED_LINE))
        self.water = self._into(Quality.WATER) | Steps.of(terrain.hexsides(Quality.WATER)).both_ways()
        self.swamp, self.soft = self._into(Quality.SWAMP), self._into(Quality.SOFT_GROUND)
        self.blocking_hexes = self._into(Quality.BLOCKS_SUPPLY)
        self.blocking_hexsides = [
            (kind, Steps.of(terrain.board.borders.get(name, ())).both_ways())
            for name, kind in terrain.kinds.hexsides.items()
            if Quality.BLOCKS_SUPPLY in kind
        ]

    @cached_property
    def wooded(self) -> Steps:
        return self._into(Quality.WOODED)

    def _into(self, quality: Quality) -> Steps:
        return self.anywhere.into(bits_of(self._terrain.hexes(quality)))


@dataclass(frozen=True)
class Going:
    """The map for one side in one weather. `ignored` names obstacles that are imagined away."""

    printed: PrintedMap
    side: str
    weather: str
    lingering_mud: bool
    ignored: tuple[str, ...]
    bridged: Collection[Border]
    breached: Bits

    def obstacles(self, a: Space, b: Space) -> list[str]:
        """All that stops any leg from going from `a` to `b`."""
        return [name for name, steps in self._obstacles.items() if (a, b) in steps]

    @cached_property
    def steps(self) -> Mapping[str, Steps]:
        """For each kind of leg."""
        printed = self.printed
        passable = printed.anywhere - _any_of(self._obstacles.values())
        boggy = printed.soft | printed.wooded if self.lingering_mud else printed.soft
        soft = printed.swamp | (boggy - printed.routed)
        return {
            LOC: passable,
            FIRM: passable - soft,
            ROAD: passable & printed.highways,
            RAIL: passable & printed.railways,
        }

    @cached_property
    def _obstacles(self) -> Mapping[str, Steps]:
        printed = self.printed
        roadless = printed.blocking_hexes | printed.swamp if self.weather in (DRY, MUD) else printed.blocking_hexes
        found = {WATER: printed.water, ROADLESS: roadless - printed.routed, UNBRIDGEABLE: _NONE, UNBRIDGED: _NONE}
        for kind, steps in printed.blocking_hexsides:
            if self.weather == SNOW and Quality.FREEZES in kind:
                continue
            if Quality.NO_BRIDGES in kind:
                found[UNBRIDGEABLE] |= steps
            else:
                found[UNBRIDGED] |= steps - printed.routed - Steps.of(self.bridged).both_ways()
        if self.side == AXIS:
            found[LINE] = printed.facing_lines.out_of(~self.breached).both_ways()
        return {name: steps for name, steps in found.items() if name not in self.ignored}


def _any_of(steps: Iterable[Steps]) -> Steps:
    return reduce(or_, steps, _NONE)
