"""The Terrain Effects Chart: the price of one step over the ground (MOV-3 to MOV-7)."""

from msgspec import Struct

from efsdesk.board.kinds import BARRED, GROUND
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.efs.terms import SNOW
from efsdesk.rules.hexwar.terrain import Features, Kind, Quality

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
