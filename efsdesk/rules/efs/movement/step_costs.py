"""The steps over the ground as it is now: weather, bridges and enemy works (MOV-3 to MOV-8, MOV-11)."""

from collections.abc import Hashable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Border, Space, link
from efsdesk.board.kinds import BARRED
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import Layer
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.charts import WEATHERS
from efsdesk.rules.efs.movement.terrain import Walker, miring, price
from efsdesk.rules.efs.situation import Crossing, Situation, Works
from efsdesk.rules.efs.sky import Sky, weather_in
from efsdesk.rules.efs.terms import AXIS, MUD, SNOW, foe
from efsdesk.rules.hexwar.movement.ways import Leg, Node, StepTable
from efsdesk.rules.hexwar.terrain import Features, Kind, Quality, TerrainMap
from efsdesk.rules.hexwar.terrain.lookup import NOTHING


class Conditions(Struct, frozen=True):
    """All that changes the ground for one side in the course of a game. `works` are the enemy's."""

    terrain: TerrainMap
    sky: Sky
    crossings: Mapping[Border, Crossing]
    works: Mapping[Space, Works]
    breached: Layer


class StepCosts(StepTable):
    """A node remembers the MOV-4 debt: what more its hex costs if the unit leaves it off the road."""

    def __init__(self, scenario: Scenario, side: str, walker: Walker, conditions: Conditions) -> None:
        super().__init__((side, walker))
        self._scenario, self._side, self._walker, self._conditions = scenario, side, walker, conditions
        self._terrain, self._sky = conditions.terrain, conditions.sky
        self._examples: dict[Hashable, Leg] = {}

    def price_steps(self, node: Node) -> list[Leg]:
        terrain, sky, (here, debt) = self._terrain, self._sky, node
        works, legs = self._conditions.works, []
        for to, ground, border, routes in terrain.board.surroundings(here):
            if border or to in works:
                legs.append(self._step(node, to))
                continue
            # Any other step depends on no more than this, so a few examples serve a whole map.
            kind = ground, routes, debt, sky.over(to) if sky.zones else None
            example = self._examples.get(kind) or self._examples.setdefault(kind, self._step(node, to))
            legs.append(replace(example, node=(to, example.node[1])))
        swamp = self._walker.wheeled and miring(weather_in(here, sky, terrain), terrain.at(here))
        if not swamp:
            return legs
        mired = refuse(f"In this weather it leaves {swamp.phrase} only along a road or railway", "MOV-3")
        return [leg if terrain.along(here, leg.node[0]) else replace(leg, bar=mired, one_hex=False) for leg in legs]

    def arrival(self, space: Space) -> Leg:
        # A road in an edge hex is taken to run on off the map.
        return self._leg(space, NOTHING, self._terrain.routes_in(space))

    def _step(self, node: Node, to: Space) -> Leg:
        here, debt = node
        border, routes = self._terrain.between(here, to), self._terrain.along(here, to)
        owed = 0 if Quality.ROAD in routes else debt
        if border is NOTHING:
            return self._leg(to, border, routes, owed)
        intact = self._side == AXIS and to not in self._conditions.breached
        line = intact and self._terrain.line_protecting(to, here) is not None
        return self._leg(to, border, routes, owed, self._conditions.crossings.get(link(here, to)), line)

    def _leg(
        self,
        to: Space,
        border: Features,
        routes: Features,
        owed: int = 0,
        crossing: Crossing | None = None,
        line: bool = False,
    ) -> Leg:
        works, terrain = self._conditions.works.get(to), self._terrain.at(to)
        weather = weather_in(to, self._sky, self._terrain)
        found = price(self._scenario, self._walker, weather, terrain, border, routes, bool(crossing), not works)
        cost, rules, note = found.cost + owed, found.rules, ""
        if owed:
            rules += ("MOV-4",)
        lingering: tuple[str, ...] = ()
        if weather != self._sky.main.weather:
            lingering = ("ZONE-4",) if weather == self._sky.over(to).weather else ("WX-3",)
        rules += lingering
        if crossing and found.spanned:
            rules += (crossing.rule,)
            note = f"Crosses the {found.spanned.noun} by {crossing.name} ({crossing.rule})"
        if works or line:
            cost, rules = cost + 2, (*rules, "MOV-8")
        if works:
            rules += (works.blocks,)
            if Quality.ROAD in routes:
                note = f"The enemy {works.name} in {self._scenario.board.label(to)} blocks the road ({works.blocks})"
        bar = self._bar(found.bar, terrain, weather, ("MOV-3", *lingering)) if found.bar else None
        return Leg((to, found.debt), cost, rules, bar, found.one_hex, note)

    def _bar(self, obstacle: Kind, terrain: Features, weather: str, rules: tuple[str, ...]) -> Refusal:
        if obstacle in terrain.kinds:
            return refuse(_no_entry(obstacle, weather), *rules)
        if Quality.MAJOR_RIVER not in obstacle:
            return refuse(_no_crossing(obstacle, weather), *rules)
        if weather == MUD:
            return refuse("In Mud only a bridge crosses a major river", *rules, "MOV-11")
        if self._walker.artillery:
            return refuse("Artillery needs a bridge over a major river", "MOV-11", "MOV-3")
        text = "Without a bridge, a major river takes a unit's whole move, starting on its bank"
        return refuse(text, "MOV-11", "MOV-3")


@cached
def step_costs(now: Situation, side: str, walker: Walker) -> StepCosts:
    conditions = Conditions(now.terrain, now.sky, now.crossings(side), now.works(foe(side)), now.layer(terms.BREACHED))
    return _step_costs(now.scenario, side, walker, conditions=conditions)


@cached
def _step_costs(scenario: Scenario, side: str, walker: Walker, *, conditions: Conditions) -> StepCosts:
    return StepCosts(scenario, side, walker, conditions)


def _no_entry(terrain: Kind, weather: str) -> str:
    if Quality.WATER in terrain:
        return f"It cannot enter {terrain.phrase}"
    sign = terrain.cost_in(weather).sign
    if sign == "A":
        return f"Off the road only mountain infantry enters {terrain.noun} terrain"
    text = f"it enters {terrain.phrase} only along a road{' or railway' if sign == 'X' else ''}"
    lasting = all(terrain.cost_in(other).sign == sign for other in WEATHERS)
    return text.capitalize() if lasting else f"In this weather {text}"


def _no_crossing(hexside: Kind, weather: str) -> str:
    if hexside.cost_in(weather).sign == "one hex":
        return f"Without a bridge, {hexside.phrase} takes a unit's whole move, starting beside it"
    if all(hexside.cost_in(other).sign == BARRED for other in WEATHERS):
        return f"It cannot cross {hexside.phrase}"
    if Quality.FREEZES in hexside and Quality.NO_BRIDGES in hexside and weather != SNOW:
        return f"{hexside.phrase.capitalize()} can be crossed only when Snow has frozen it"
    return f"It cannot cross {hexside.phrase} in this weather"
