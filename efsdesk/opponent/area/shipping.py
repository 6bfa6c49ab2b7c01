"""Transports: fetching troops that cannot march to the war, carrying them to it, and assaults from the sea."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.area.estimates import (
    FAR,
    lands,
    ours_in,
    seas,
    shores,
    spare,
)
from efsdesk.opponent.area.theatre import Theatre
from efsdesk.rules.area import terms
from efsdesk.rules.area.movement import legality, transports
from efsdesk.rules.area.movement.march import Move, Path
from efsdesk.rules.area.movement.ships import canal_refusal
from efsdesk.rules.area.situation import Situation

_SINKING = 7
"""How many sea zones out of its way a ship goes to avoid a certain sinking."""
_NEAR_ENOUGH = 3
_FULL_LOAD = 4


class Lift(NamedTuple):
    """A transport, the troops that it has or can take aboard where it lies, and its course to each hostile beach."""

    ship: str
    troops: tuple[str, ...]
    courses: Mapping[Space, Path]


def own_transports(now: Situation) -> list[Piece]:
    return [ship for ship in now.of_kind(now.forces, "sea") if now.type(ship).capacity]


def courses(now: Situation, ship: Piece) -> dict[Space, Path]:
    """To each zone that it can still reach without a battle, and to its own."""

    def onward(zone: Space) -> list[Space]:
        return [near for near in seas(now, zone) if not (now.is_defended(near) or canal_refusal(now, zone, near))]

    found = flood([where(ship)], onward, 0 if legality.held_back(now, ship) else now.moves_left(ship))
    return {zone: tuple(found.path(zone)) for zone in found.costs}


def lifts(now: Situation, theatre: Theatre, troops: Sequence[Piece]) -> list[Lift]:
    """Each of these troops is allotted to one transport at most."""
    found, waiting = [], [piece for piece in now.of_kind(troops, "land") if not piece.trail]
    waiting.sort(key=lambda piece: where(piece) in theatre.overland)
    for ship in own_transports(now):
        zone = where(ship)
        if legality.held_back(now, ship) or now.is_defended(zone):
            continue
        boarding = _load(now, ship, [piece for piece in waiting if piece.space in shores(now, zone)])
        waiting = [piece for piece in waiting if piece not in boarding]
        beaches: dict[Space, Path] = {}
        for end, course in courses(now, ship).items():
            for shore in filter(now.is_hostile, shores(now, end)):
                beaches.setdefault(shore, course)
        found.append(Lift(ship.id, ids_of([*filter(now.is_own, now.cargo(ship)), *boarding]), beaches))
    return found


def assault(now: Situation, lift: Lift, troops: Sequence[Piece], beach: Space, why: str) -> Advice | None:
    """The next step of a landing: board, sail or go ashore."""
    zone, course = lift.courses[beach][0], lift.courses[beach]
    why = f"to land in {now.name(beach)}: {why}"
    if ashore := [piece for piece in troops if not now.is_sea(where(piece))]:
        return _order(now, [piece for piece in ashore if piece.space == ashore[0].space], (where(ashore[0]), zone), why)
    # The referee chooses who boards which transport.
    ship = now.vessel(troops[0])
    if ship and ship.space != course[-1]:
        return _order(now, [ship], course, why)
    return _order(now, [piece for piece in troops if piece.space == course[-1]], (course[-1], beach), why)


def ferry(now: Situation, theatre: Theatre, ship: Piece) -> Advice | None:
    """A transport's next step in non-combat movement: load, sail to the war or to a port, or unload."""
    zone = where(ship)
    if terms.BEACH in ship.notes:
        return None
    is_trapped = not now.moves_left(ship) and theatre.sea_peril(zone, ours_in(now, zone)) > 0.5
    for port in shores(now, zone):
        load = _load(now, ship, passengers(now, theatre, port))
        if load and not is_trapped and (boarding := _order(now, load, (port, zone), "to be shipped to the war")):
            return boarding
    cargo = list(filter(now.is_own, now.cargo(ship)))
    goal, why = (theatre.to_beach, "with troops") if cargo else (_to_port(now, theatre), "to fetch troops")
    if sailing := _sail(now, theatre, ship, goal, why):
        return sailing
    shore = min(filter(now.is_friendly, shores(now, zone)), key=theatre.landing_cost, default=None)
    if cargo and shore is not None and theatre.landing_cost(shore) <= theatre.to_beach.get(zone, 0) + _NEAR_ENOUGH:
        return _order(now, cargo, (zone, shore), "to join the war")
    return None


def escort(now: Situation, theatre: Theatre, ship: Piece) -> Advice | None:
    """A warship joins the convoy that needs it most."""
    convoys = {}
    for zone in filter(now.is_sea, sorted(now.stacks)):
        if convoy := transports.transports(now, zone, ship.side):
            others = [other for other in ours_in(now, zone) if other.id != ship.id]
            convoys[zone] = max(0, 6 - round(len(convoy) * (0.3 + 2 * theatre.sea_peril(zone, others))))
    return _sail(now, theatre, ship, theatre.by_sea(convoys), "to guard the transports")


def passengers(now: Situation, theatre: Theatre, port: Space) -> list[Piece]:
    """The troops there that can reach the war only by sea."""
    if port in theatre.overland:
        return []
    return [piece for piece in now.of_kind(spare(now, now.own(port)), "land") if not piece.trail]


def _to_port(now: Situation, theatre: Theatre) -> dict[Space, int]:
    starts: dict[Space, int] = {}
    for port in lands(now):
        waiting = len(passengers(now, theatre, port))
        if port not in theatre.overland and now.owner(port) is now.power and now.of_kind(now.at(port), "factory"):
            waiting += _FULL_LOAD
        if waiting:
            for zone in seas(now, port):
                # Of two ports, the nearer to the war makes the shorter round trip.
                cost = 2 * max(0, _FULL_LOAD - waiting) + theatre.to_beach.get(zone, FAR) // 2
                starts[zone] = min(cost, starts.get(zone, cost))
    return theatre.by_sea(starts)


def _load(now: Situation, ship: Piece, troops: Sequence[Piece]) -> list[Piece]:
    room, load = transports.room(now, ship), []
    for piece in sorted(troops, key=lambda piece: -now.type(piece).size):
        if now.type(piece).size <= room:
            room -= now.type(piece).size
            load.append(piece)
    return load


def _sail(now: Situation, theatre: Theatre, ship: Piece, goal: Mapping[Space, int], why: str) -> Advice | None:
    here = where(ship)
    consorts = [other for other in now.of_kind(now.own(here), "sea") if other.id == ship.id or not other.trail]

    def cost(zone: Space) -> float:
        fleet = {piece.id: piece for piece in (*ours_in(now, zone), *consorts)}
        return goal.get(zone, FAR) + _SINKING * theatre.sea_peril(zone, list(fleet.values()))

    ways = courses(now, ship)
    best = min(ways, key=lambda zone: (cost(zone), len(ways[zone])))
    return None if best == here else _order(now, [ship], ways[best], why)


def _order(now: Situation, pieces: Sequence[Piece], path: Path, why: str) -> Advice | None:
    if legality.refusal(now, pieces, path):
        return None
    return Advice(Move(ids_of(pieces), path), f"{now.listed(pieces).capitalize()} to {now.name(path[-1])}, {why}")
