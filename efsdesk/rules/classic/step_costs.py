"""What a step over the ground costs (CL-MOV-2 to CL-MOV-4, CL-BRG-1)."""

from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.kinds import BARRED, GROUND, Cell, Kind
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.classic.situation import Situation
from efsdesk.rules.hexwar.movement.ways import Leg, Node, StepTable
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap


class _Users(NamedTuple):
    side: str
    motorized: bool
    mountaineers: bool


class StepCosts(StepTable):
    """In half MPs."""

    users: _Users

    def __init__(self, users: _Users, terrain: TerrainMap, weather: str, bridgeheads: frozenset[Space]) -> None:
        super().__init__(users)
        self._terrain, self._weather, self._bridgeheads = terrain, weather, bridgeheads

    def price_steps(self, node: Node) -> list[Leg]:
        return [self._price(node[0], near) for near in self._terrain.board.grid.neighbours(node[0])]

    def step(self, here: Space, to: Space) -> Leg:
        return self.legs((here, 0))[self._terrain.board.grid.neighbours(here).index(to)]

    def _price(self, here: Space, to: Space) -> Leg:
        terrain, rules = self._terrain, []
        ground, hexside = self._paid_in(to), terrain.between(here, to).leading
        if water := terrain.at(to).having(Quality.WATER) or terrain.between(here, to).having(Quality.WATER):
            return Leg((to, 0), 2, bar=_barred(water))
        routes = [kind for kind in terrain.along(here, to).kinds if self._cost(kind).sign != BARRED]
        pontoon = here in self._bridgeheads or to in self._bridgeheads
        crossed = []
        for kind in hexside:
            if Quality.NO_BRIDGES in kind or not (routes or (pontoon and Quality.RIVER in kind)):
                crossed.append(kind)
            else:
                rules.append("CL-MOV-3" if routes else "CL-BRG-1")
        cost = max(1, sum(self._cost(kind).halves for kind in ground))
        closed = [kind for kind in ground if self._cost(kind).sign == BARRED]
        rates = [rate for kind in routes if (rate := self._cost(kind).halves)]
        if rates and (closed or min(rates) < cost):
            cost, closed = min(rates), []
            rules.append("CL-MOV-3")
        cost += sum(self._cost(kind).halves for kind in crossed)
        closed += [kind for kind in crossed if self._cost(kind).sign == BARRED]
        if cost != 2 and "CL-MOV-3" not in rules:
            rules.append("CL-MOV-2")
        return Leg((to, 0), cost, tuple(dict.fromkeys(rules)), _barred(closed[0]) if closed else None)

    def _paid_in(self, space: Space) -> list[Kind]:
        """The dearest ground, unless something takes its place, and the leading kind of each other group."""
        features = self._terrain.at(space)
        others = [kind for kind in features.leading if kind.group != GROUND]
        if any(Quality.REPLACES_GROUND in kind for kind in others):
            return others
        grounds = [kind for kind in features.kinds if kind.group == GROUND]
        return [max(grounds, key=lambda kind: (self._cost(kind).sign == BARRED, self._cost(kind).halves)), *others]

    def _cost(self, kind: Kind) -> Cell:
        if self.users.mountaineers and kind.mountain_cost:
            return kind.cost_in(self._weather, kind.mountain_cost)
        return kind.cost_in(self._weather, kind.motorized_cost if self.users.motorized else None)


def _barred(kind: Kind) -> Refusal:
    return refuse(f"The way is barred by {kind.phrase}", "CL-MOV-4")


def costs_for(now: Situation, piece: Piece) -> StepCosts:
    profile = now.profile(piece)
    users = _Users(piece.side, profile.motorized, profile.mountaineers)
    return _costs(now.scenario, users, terrain=now.terrain, weather=now.weather, bridges=now.bridgeheads(piece.side))


def costs_on_foot(now: Situation, side: str, *, bridged: bool) -> StepCosts:
    """For judging distances, with the side's bridge units or without."""
    users = _Users(side, motorized=False, mountaineers=False)
    bridges = now.bridgeheads(side) if bridged else frozenset()
    return _costs(now.scenario, users, terrain=now.terrain, weather=now.weather, bridges=bridges)


@cached
def _costs(
    scenario: Scenario, users: _Users, *, terrain: TerrainMap, weather: str, bridges: frozenset[Space]
) -> StepCosts:
    return StepCosts(users, terrain, weather, bridges)


def prohibited(now: Situation, piece: Piece, here: Space, to: Space) -> Refusal | None:
    return costs_for(now, piece).step(here, to).bar
