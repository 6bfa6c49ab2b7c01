"""The steps that the ground allows a supply route, whoever stands on it (SUP-3 to SUP-6, SUP-8, SUP-9)."""

from collections.abc import Collection, Mapping
from functools import cached_property

from msgspec import Struct

from efsdesk.board import Border, Space
from efsdesk.board.bits import Bits, Steps
from efsdesk.rules.efs.sky import Sky
from efsdesk.rules.efs.terms import AXIS, DRY, MUD, SNOW
from efsdesk.rules.hexwar.supply.ground import NO_STEPS, Ground, any_of
from efsdesk.rules.hexwar.supply.net import RAIL, ROAD
from efsdesk.rules.hexwar.terrain import Quality

LOC, FIRM = "loc", "firm"
"""The kinds of overland leg. A firm LOC is one that SUP-6 does not shorten."""
WATER, ROADLESS, UNBRIDGEABLE, UNBRIDGED, LINE = "water", "roadless", "unbridgeable", "unbridged", "line"
"""The ways in which the ground stops a leg."""


class Going(Struct, frozen=True, dict=True):
    """The map for one side under one sky. `ignored` names obstacles that are imagined away."""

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
