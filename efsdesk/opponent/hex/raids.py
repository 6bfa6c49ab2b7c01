"""The hexes in which a single enemy unit would cut our supply."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from efsdesk.board import Space
from efsdesk.board.bits import Bits, HexSet, bits_of
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.appraisal import Appraisal
from efsdesk.opponent.hex.survey import greatest
from efsdesk.rules.hexwar.outlook.referee import Supply
from efsdesk.rules.hexwar.supply.forces import Forces

_ROUTES_FOLLOWED, _HEXES_TRIED = 24, 48
_LASTING = 2
"""A source stays lost after the raider has gone."""


def route_to(supply: Supply, space: Space) -> list[Space]:
    """From the source on."""
    return [step for _, hexes in supply.route(space) for step in hexes]


def traffic(supply: Supply, needs: Mapping[Space, float]) -> dict[Space, float]:
    """The worth of the `needs` that are fed through each hex, by the routes of the greatest."""
    carried = defaultdict[Space, float](float)
    for space in list(filter(supply.reaches, greatest(needs)))[:_ROUTES_FOLLOWED]:
        for step in dict.fromkeys(route_to(supply, space)):
            carried[step] += needs[space]
    return carried


class Raids:
    """Found once, for a draft with these `forces`. `needs` is what having supply in each hex is worth.

    `losses` has the raids that would cost anything, the worst first.
    """

    def __init__(self, appraisal: Appraisal, forces: Forces, needs: Mapping[Space, float]) -> None:
        self.memo = Memo()
        self._appraisal, self._forces = appraisal, forces
        supply = appraisal.supply(appraisal.side, forces)
        self._fed, self.routes = supply.extent.bits, traffic(supply, needs)
        self._raiders = self._find_raiders()
        self._rings = {space: bits_of(appraisal.grid.neighbours(space)) for space in self._raiders}
        losses = self._losses(self._raiders, forces.friends, needs)
        self.losses = {space: losses[space] for space in sorted(losses, key=lambda s: -losses[s]) if losses[space]}

    def cost(self, friends: Bits, raided: Bits, needs: Mapping[Space, float]) -> float:
        """He will make one or two at most, so each counts for less than the one before."""
        losses = self._losses([space for space in self.losses if raided >> space & 1], friends, needs)
        return weights.RAIDED * sum(loss * 0.6**rank for rank, loss in enumerate(sorted(losses.values(), reverse=True)))

    def _losses(self, raids: Iterable[Space], friends: Bits, needs: Mapping[Space, float]) -> dict[Space, float]:
        cuts = {space: self._cut(space, friends & self._rings[space]) for space in raids}
        worths = {cut: sum(needs[space] for space in cut & needs.keys()) for cut in set(cuts.values())}
        sources = self._appraisal.now.listed_sources(self._appraisal.side)
        return {space: round(worths[cut] * (_LASTING if space in sources else 1), 9) for space, cut in cuts.items()}

    def _find_raiders(self) -> dict[Space, str]:
        """For each hex on or beside the busiest routes that he can get to, a unit that would do most harm there."""
        appraisal, raiders = self._appraisal, dict[Space, str]()
        for id in sorted(appraisal.enemy_reach, key=lambda id: appraisal.theirs[id].exerts_zoc):
            raiders |= dict.fromkeys(appraisal.enemy_reach[id], id)
        harm = defaultdict[Space, float](float)
        for space, carried in self.routes.items():
            for near in appraisal.grid.within(space, 1):
                if near in raiders and not (self._forces.friends | self._forces.enemies) >> near & 1:
                    harm[near] = max(harm[near], carried if near == space else 0.7 * carried)
        return {space: raiders[space] for space in greatest(harm, _HEXES_TRIED)}

    @cached
    def _cut(self, space: Space, guards: Bits) -> frozenset[Space]:
        """The hexes that would lose supply. `guards` are our hexes around the raider, where his ZOC is void."""
        appraisal, forces, raider = self._appraisal, self._forces, 1 << space
        raided = Forces(
            forces.friends & ~self._rings[space] | guards,
            forces.enemies | raider,
            forces.enemy_zoc | appraisal.zoc_bits(self._raiders[space], space),
            forces.enemy_ground | raider,
        )
        return frozenset(HexSet(self._fed & ~appraisal.supply(appraisal.side, raided).extent.bits))
