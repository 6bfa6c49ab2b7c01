"""What a step costs: by the Terrain Effects Chart, and by weather, bridges and enemy works (MOV-3 to MOV-8, MOV-11)."""

from collections.abc import Hashable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Border, Space, link
from efsdesk.board.kinds import BARRED, GROUND
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import Layer
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.charts import WEATHERS
from efsdesk.rules.efs.situation import Crossing, Situation, Works
from efsdesk.rules.efs.sky import Sky, weather_in
from efsdesk.rules.efs.terms import AXIS, MUD, SNOW, foe
from efsdesk.rules.hexwar.movement.ways import Leg, Node, StepTable
from efsdesk.rules.hexwar.terrain import Features, Kind, Quality, TerrainMap
from efsdesk.rules.hexwar.terrain.lookup import NOTHING

_RAIL_IN_SWAMP = 6


class Walker(Struct, frozen=True):
    """All about a unit that changes what terrain costs it."""

    wheeled: bool
    surcharged: bool
    climber: bool
    motorway: bool
    artillery: bool


class Price(Struct, frozen=True):
    """`debt` is what more the hex costs if the unit leaves it off the road (MOV-4).

    `bar` is the kind of terrain or hexside that forbids the step, and `one_hex` says that MOV-11 allows it after all.
    """

    cost: int
    debt: int
    rules: tuple[str, ...]
    bar: Kind | None = None
    one_hex: bool = False
    spanned: Kind | None = None
    """The river, if the step is cheaper for a bridge that is no road."""


@cached
def price(
    scenario: Scenario,
    walker: Walker,
    weather: str,
    terrain: Features,
    hexside: Features,
    routes: Features,
    spanned: bool,
    road_open: bool,
) -> Price:
    """`spanned` says that a unit bridges the hexside. Without `road_open` no road rate applies."""
    rules: list[str] = []
    ground, added = _ground_and_added(terrain)
    base = 2 if Quality.WATER in terrain else max(1, *(_cost(walker, kind, weather) for kind in ground))
    bar = terrain.having(Quality.WATER) or _barring(walker, weather, [*ground, *added], routes)
    off_road = base + sum(_cost(walker, kind, weather) for kind in added)
    if Quality.RAILWAY in routes:
        if woods := sum(_cost(walker, kind, weather) for kind in added if Quality.WOODED in kind):
            off_road, rules = off_road - min(woods, 2), ["MOV-7"]
        if Quality.SWAMP in terrain and walker.wheeled and off_road >= _RAIL_IN_SWAMP:
            off_road, rules = _RAIL_IN_SWAMP, ["MOV-7"]

    cost = off_road
    if road_open and (rates := _road_rates(walker, weather, terrain, routes, base)) and min(rates) < cost:
        cost, rules = min(rates), []
    # MOV-6 either gave the motorway rate or withheld it.
    if (motorway := routes.having(Quality.MOTORWAY)) and road_open and off_road > motorway.cost_in(weather).halves:
        rules.append("MOV-6")
    debt, plain = off_road - cost, cost == off_road == base == 2

    one_hex, used_span = False, None
    for kind in hexside.leading:
        halves, sign = kind.cost_in(weather)
        bridgeable = Quality.NO_BRIDGES not in kind
        if frozen_over(kind, weather):
            rules.append("WX-6")
        elif not halves and not sign and Quality.MAJOR_RIVER not in kind:
            continue
        elif bridgeable and routes:
            rules.append("MOV-5")
        elif bridgeable and spanned:
            used_span = kind
        else:
            cost, plain = cost + _cost(walker, kind, weather), False
            if sign not in ("", "m") or (Quality.MAJOR_RIVER in kind and walker.artillery):
                one_hex = (one_hex or not bar) and sign == "one hex" and not walker.artillery
                bar = bar or kind
    return Price(cost, debt, tuple(rules if plain else ["MOV-3", *rules]), bar, one_hex, used_span)


def frozen_over(hexside: Kind, weather: str) -> bool:
    """WX-6: in Snow a river or canal is as if it were not there."""
    return weather == SNOW and Quality.STREAM in hexside and Quality.FREEZES in hexside


def miring(weather: str, terrain: Features) -> Kind | None:
    """MOV-3: what lets a wheeled unit leave a hex only along a road or railway. A city takes the place of its swamp."""
    swamp = terrain.having(Quality.SWAMP)
    if swamp is None or Quality.REPLACES_GROUND in terrain:
        return None
    return swamp if swamp.cost_in(weather).sign == "X" else None


def _cost(walker: Walker, kind: Kind, weather: str) -> int:
    special = None
    if walker.climber:
        special = kind.mountain_cost
    elif walker.wheeled:
        special = kind.motorized_cost
    halves, sign = kind.cost_in(weather, special)
    return halves + 2 if sign == "m" and walker.surcharged else halves


def _ground_and_added(terrain: Features) -> tuple[list[Kind], list[Kind]]:
    """A hex costs the dearest of the first, and each of the second on top."""
    cities = [kind for kind in terrain.kinds if Quality.REPLACES_GROUND in kind]
    ground = [kind for kind in terrain.kinds if kind.group == GROUND]
    return cities or ground, [kind for kind in terrain.leading if kind not in (*cities, *ground)]


def _barring(walker: Walker, weather: str, kinds: list[Kind], routes: Features) -> Kind | None:
    on_road = Quality.ROAD in routes
    barring = {"X": walker.wheeled and not routes, "A": not (walker.climber or on_road), BARRED: not on_road}
    return next((kind for kind in kinds if barring.get(kind.cost_in(weather).sign)), None)


def _road_rates(walker: Walker, weather: str, terrain: Features, routes: Features, base: int) -> list[int]:
    rates = []
    for route in routes.kinds:
        halves, sign = route.cost_in(weather, None if Quality.CLOSE_COUNTRY in terrain else route.cost_in_clear)
        if (halves or sign == "terrain") and (walker.motorway or Quality.MOTORWAY not in route):
            rates.append(halves or base)
    return rates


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
