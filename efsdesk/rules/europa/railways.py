"""Track: where it runs, its gauge, and how much it carries (EUR-1, EU-RAI-1, EU-RAI-3)."""

from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from typing import cast

from efsdesk.board import Space
from efsdesk.board.bits import Steps, bits_of
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import ALLIED, AXIS, BROAD, LOW_RAIL, RAIL, STANDARD
from efsdesk.rules.hexwar.supply.ground import ground_of
from efsdesk.rules.hexwar.terrain import Quality

_USED = terms.TURN + "rail-half-res"


def bought_capacity_track(side: str) -> str:
    return f"{side}.rail-capacity-bought"


def map_gauge(now: Situation) -> str:
    return now.setup.railways.gauge or (BROAD if now.setup.start.converted_rail else STANDARD)


def gauge(now: Situation, space: Space) -> str:
    return str(now.layer(terms.GAUGE).get(space, "")) or map_gauge(now)


def other_gauge(name: str) -> str:
    return BROAD if name == STANDARD else STANDARD


def gauges(now: Situation, side: str) -> tuple[str, ...]:
    """Those that a side can use. It regauges to the first."""
    listed = cast(Mapping[str, tuple[str, ...]], now.setup.railways.uses).get(side)
    return listed or (STANDARD if side == AXIS else map_gauge(now),)


def has_track(now: Situation, space: Space) -> bool:
    return Quality.RAILWAY in now.terrain.routes_in(space) or space in now.layer(terms.ROAD_TRACK)


def laid_on_road(now: Situation, a: Space, b: Space) -> bool:
    """EUR-6: an upgraded road joins each neighbour along it that has track."""
    laid = now.layer(terms.ROAD_TRACK)
    along = (a in laid or b in laid) and Quality.ROAD in now.terrain.along(a, b)
    return along and has_track(now, a) and has_track(now, b)


def track(now: Situation, a: Space, b: Space) -> str:
    """The best track into `b` from `a`, whatever its state: RAIL, LOW_RAIL or ""."""
    routes = now.terrain.along(a, b)
    if Quality.ROAD in routes and laid_on_road(now, a, b):
        return RAIL
    if Quality.RAILWAY not in routes:
        return ""
    if Quality.LOW_CAPACITY not in routes or b in now.layer(terms.UPGRADED):
        return RAIL
    return LOW_RAIL if all(Quality.LOW_CAPACITY in kind for kind in routes.kinds if Quality.RAILWAY in kind) else RAIL


def unusable(now: Situation, side: str, space: Space) -> Refusal | None:
    """Why no train of this side can run in a hex, whoever owns it."""
    if not has_track(now, space):
        return refuse(f"{now.board.title(space)} has no railway", "EU-RAI-2")
    return next((refusal for _, refusal in faults(now, side, space)), None)


def faults(now: Situation, side: str, space: Space) -> Iterator[tuple[str, Refusal]]:
    """Each kind of thing that closes the track in a hex to this side."""
    title = now.board.title
    if gauge(now, space) not in gauges(now, side):
        yield "gauge", refuse(f"The track in {title(space)} is {gauge(now, space)} gauge", "EUR-1", "EU-RAI-2")
    if space in now.layer(terms.BREAK):
        yield "break", refuse(f"The railway is broken in {title(space)}", "EU-RAI-2")
    if space in now.layer(terms.NEW_TRACK):
        text = f"The track in {title(space)} carries traffic only from the next player turn"
        yield "new-track", refuse(text, "EU-RAI-3")


def open_track(now: Situation, side: str, ignored: Container[str]) -> Steps:
    """Every step along track between two hexes that have no `faults`, other than of the kinds `ignored`."""
    laid = [(a, b) for a in now.layer(terms.ROAD_TRACK) for b in now.grid.neighbours(a) if laid_on_road(now, a, b)]
    usable, regauged = gauges(now, side), now.layer(terms.GAUGE)
    wrong_gauge = bits_of(space for space, name in regauged.items() if name not in usable)
    if map_gauge(now) not in usable:
        wrong_gauge |= ~bits_of(regauged)
    faulty = {
        "gauge": wrong_gauge,
        "break": bits_of(now.layer(terms.BREAK)),
        "new-track": bits_of(now.layer(terms.NEW_TRACK)),
    }
    steps = ground_of(now).along(Quality.RAILWAY) | Steps.of(laid).both_ways()
    for kind, hexes in faulty.items():
        if kind not in ignored:
            steps = steps.out_of(~hexes).into(~hexes)
    return steps


def cities_lost(now: Situation, side: str) -> int:
    cities = now.terrain.hexes(Quality.MAJOR_CITY)
    return sum(now.first_owner(space) == side and now.owner(space) != side for space in cities)


def capacity(now: Situation, side: str) -> int:
    """REs a turn."""
    given = cast(Mapping[str, int], now.setup.railways.capacity).get(side, now.charts.rail.capacity)
    lost = cities_lost(now, side) if side == ALLIED and now.option("rail-city-losses") else 0
    return max(0, given + now.number(bought_capacity_track(side)) - lost)


def capacity_left(now: Situation, side: str) -> Fraction:
    return max(Fraction(0), capacity(now, side) - Fraction(now.number(_USED) if side == now.player else 0, 2))


def over_capacity(now: Situation, side: str, res: Fraction) -> Refusal | None:
    left = capacity_left(now, side)
    text = f"That takes {figure(res)} REs of rail capacity, and {figure(left)} are left"
    return refuse(text, "EU-RAI-1", "EU-RAI-3") if res > left else None


def use_capacity(play: Play, res: Fraction) -> None:
    play.add(_USED, int(res * 2))


def track_hexes(now: Situation) -> frozenset[Space]:
    printed = now.terrain.routes(Quality.RAILWAY)
    return frozenset(space for pair in printed for space in pair).union(now.layer(terms.ROAD_TRACK))
