"""What one step over the ground costs, as if there were no enemy (EU-MOV-1, EU-MOV-3, EU-TER-1, EU-WEA-2)."""

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.board.kinds import BARRED
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import Layer
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.europa.ground import Ground, charts_in, terrain_of
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import TICKS
from efsdesk.rules.hexwar.movement.ways import Leg, Node, StepTable
from efsdesk.rules.hexwar.sky import Sky
from efsdesk.rules.hexwar.terrain import Kind, Quality

_BARRED = 99 * TICKS
"""Dearer than any route, which is the only way in."""


class Cost(Struct, frozen=True):
    ticks: int = 0
    rules: tuple[str, ...] = ()

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.ticks + other.ticks, self.rules + other.rules)


def leg_into(space: Space, price: Cost | Refusal) -> Leg:
    """To explain a refusal, a closed step counts as 1 MP."""
    if isinstance(price, Refusal):
        return Leg((space, 0), TICKS, bar=price)
    return Leg((space, 0), price.ticks, price.rules)


class StepCosts(StepTable, Ground):
    def __init__(self, scenario: Scenario, heavy: bool, mountaineers: bool, sky: Sky[str], bridges: Layer) -> None:
        super().__init__((heavy, mountaineers))
        self.scenario, self.terrain, self.sky, self.bridges = scenario, terrain_of(scenario), sky, bridges
        self._charts, self._heavy, self._mountaineers = charts_in(scenario), heavy, mountaineers
        self._prices: dict[object, Cost | Refusal] = {}

    def price_steps(self, node: Node) -> list[Leg]:
        return [leg_into(near, self.step(node[0], near)) for near in self.scenario.board.grid.neighbours(node[0])]

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        """A map has few different steps. The key is all that `closed_step` and `_walked` ask about."""
        board = self.scenario.board
        routes = board.routes_at(a, b)
        key = self.weather_at(b), board.terrain_at(b), board.border_at(a, b), routes, routes and self.demolished(a, b)
        if key not in self._prices:
            self._prices[key] = self.closed_step(a, b, self._heavy) or self._walked(a, b)
        return self._prices[key]

    def crossing(self, a: Space, b: Space, bridged: bool) -> Cost:
        cost = Cost()
        for kind in self.terrain.between(a, b).leading:
            if bridged and Quality.NO_BRIDGES not in kind:
                continue
            if self.frozen(kind, b):
                cost = cost.plus(Cost(0, ("EU-WEA-2",)))
            elif price := self._price(kind, b):
                cost = cost.plus(Cost(price, ("EU-TER-1",)))
        return cost

    def _walked(self, a: Space, b: Space) -> Cost:
        climate = self._charts.weather[self.weather_at(b)]
        extra = climate.motorized if self._heavy else climate.foot
        slowed = Cost(extra * TICKS, ("EU-WEA-2",)) if extra else Cost()
        across, by_route = self._across_country(a, b), self._route_rate(a, b)
        if by_route is None or across.ticks <= by_route:
            return slowed.plus(across)
        if self.demolished(a, b):
            return slowed.plus(across).plus(Cost(0, ("EU-MOV-3",)))
        return slowed.plus(Cost(by_route, ("EU-MOV-3",))).plus(self.crossing(a, b, bridged=True))

    def _route_rate(self, a: Space, b: Space) -> int | None:
        """EU-MOV-3: that of clear, unless the route has its own."""
        rates = (self._price(kind, b) or self._price(self.terrain.clear, b) for kind in self.terrain.along(a, b).kinds)
        return min(rates, default=None)

    def _across_country(self, a: Space, b: Space) -> Cost:
        ground, rules = self.ground(b)
        price = sum(self._price(kind, b) for kind in (ground, *self.besides_ground(b)))
        if price != self._price(self.terrain.clear, b):
            rules += ("EU-TER-1",)
        return Cost(price, rules).plus(self.crossing(a, b, bridged=False))

    def _price(self, kind: Kind, space: Space) -> int:
        special = None
        if self._heavy:
            special = kind.motorized_cost
        elif self._mountaineers and any(kind.mountain_cost.values()):
            special = kind.mountain_cost
        halves, sign = kind.cost_in(self.weather_at(space), special)
        return _BARRED if sign == BARRED else halves * TICKS // 2


@cached
def step_costs(now: Situation, heavy: bool, mountaineers: bool) -> StepCosts:
    return _step_costs(now.scenario, heavy, mountaineers, sky=now.sky, bridges=now.bridges)


@cached
def _step_costs(scenario: Scenario, heavy: bool, mountaineers: bool, *, sky: Sky[str], bridges: Layer) -> StepCosts:
    return StepCosts(scenario, heavy, mountaineers, sky, bridges)
