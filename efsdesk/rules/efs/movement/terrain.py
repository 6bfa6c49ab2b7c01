"""The Terrain Effects Chart: the price of one step over the ground (MOV-3 to MOV-7)."""

from typing import NamedTuple

from efsdesk.rules.efs import terms
from efsdesk.rules.efs.charts import Charts
from efsdesk.rules.efs.terms import SNOW

_BASES = ("hill", "marsh", "swamp", "mountain", "alpine")
_WATERS = ("sea", "lake", "major-river", "river", "canal")
_RAIL_IN_SWAMP = 6


class Walker(NamedTuple):
    """All about a unit that changes what terrain costs it."""

    wheeled: bool
    surcharged: bool
    climber: bool
    motorway: bool
    artillery: bool


class Price(NamedTuple):
    """`debt` is what more the hex costs if the unit leaves it off the road (MOV-4).

    `bar` is the terrain or hexside that forbids the step, and `leap` says that MOV-11 allows it after all.
    """

    cost: int
    debt: int
    rules: tuple[str, ...]
    bar: str = ""
    leap: bool = False
    spanned: str = ""
    """The river, if the step is cheaper for a bridge that is no road."""


def price(
    charts: Charts,
    walker: Walker,
    weather: str,
    terrain: frozenset[str],
    border: frozenset[str],
    routes: frozenset[str],
    spanned: bool,
    road_open: bool,
) -> Price:
    """`spanned` says that a unit bridges the hexside. Without `road_open` no road rate applies."""
    rules: list[str] = []
    base, bar = _base(charts, walker, weather, terrain, routes)
    woods = _cost(charts, walker, "woods", weather) if "woods" in terrain else 0
    off_road = base + woods
    if "rail" in routes and woods:
        off_road, rules = off_road - 2, ["MOV-7"]
    if "rail" in routes and "swamp" in terrain and walker.wheeled and off_road >= _RAIL_IN_SWAMP:
        off_road, rules = _RAIL_IN_SWAMP, ["MOV-7"]

    cost = off_road
    if road_open and (rates := _road_rates(charts, walker, weather, terrain, routes, base)) and min(rates) < cost:
        cost, rules = min(rates), []
    # MOV-6 either gave the motorway rate or withheld it.
    if "motorway" in routes and road_open and off_road > charts.cell("motorway", weather).halves:
        rules.append("MOV-6")
    debt, plain = off_road - cost, cost == off_road == base == 2

    leap, used_span = False, ""
    if water := next((kind for kind in _WATERS if kind in border), ""):
        halves, sign = charts.cell(water, weather)
        bridgeable = water not in ("sea", "lake") and bool(halves or sign)
        if weather == SNOW and water in terms.STREAMS:
            rules.append("WX-6")
        elif bridgeable and routes:
            rules.append("MOV-5")
        elif bridgeable and spanned:
            used_span = water
        else:
            cost, plain = cost + halves, False
            leap = not bar and sign == "one hex" and not walker.artillery
            closed = sign or (water == "major-river" and walker.artillery)
            bar = bar or (f"{water} hexside" if closed else "")
    return Price(cost, debt, tuple(rules if plain else ["MOV-3", *rules]), bar, leap, used_span)


def mired(charts: Charts, walker: Walker, weather: str, terrain: frozenset[str]) -> bool:
    """MOV-3: whether it can leave a hex only along a road or railway. A city takes the place of its swamp."""
    swamp = "swamp" in terrain and not terrain & terms.CITIES
    return swamp and walker.wheeled and charts.cell("swamp", weather).sign == "X"


def _cost(charts: Charts, walker: Walker, name: str, weather: str) -> int:
    halves, sign = charts.cell(name, weather)
    return halves + 2 * (sign == "m" and walker.surcharged)


def _base(
    charts: Charts, walker: Walker, weather: str, terrain: frozenset[str], routes: frozenset[str]
) -> tuple[int, str]:
    if "sea" in terrain:
        return 2, "sea"
    kinds = sorted(terrain & terms.CITIES) or [kind for kind in _BASES if kind in terrain] or ["clear"]
    on_road = bool(routes & terms.ROADS)
    barring = {"X": walker.wheeled and not routes, "A": not (walker.climber or on_road), "barred": not on_road}
    bar = next((kind for kind in kinds if barring.get(charts.cell(kind, weather).sign)), "")
    return max(1, *(_cost(charts, walker, kind, weather) for kind in kinds)), bar


def _road_rates(
    charts: Charts, walker: Walker, weather: str, terrain: frozenset[str], routes: frozenset[str], base: int
) -> list[int]:
    roads = [road for road in routes & terms.ROADS if road != "motorway" or walker.motorway]
    clear = not terrain & {"woods", *_BASES}
    cells = [charts.cell("minor-road-in-clear" if road == "minor-road" and clear else road, weather) for road in roads]
    return [base if cell.sign == "terrain" else cell.halves for cell in cells if cell.halves or cell.sign == "terrain"]
