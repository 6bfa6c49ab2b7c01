"""Flying, anti-aircraft fire and finding somewhere to land."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.show.battles import Volley
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle import record
from efsdesk.rules.area.battle.losses import Losses, dice_and_hits
from efsdesk.rules.area.forces import aboard, ashore, destroy, range_refusal, stow
from efsdesk.rules.area.movement.ships import open_water
from efsdesk.rules.area.situation import Play, Situation


class _Flight(Struct, frozen=True):
    """An aircraft that is still to land, from `start` with so many `moves`."""

    plane: Piece
    start: Space
    moves: int


def flying_refusal(now: Situation, planes: Sequence[Piece], path: Sequence[Space], final: bool) -> Refusal | None:
    if found := range_refusal(now, planes, path):
        return found
    if neutral := [space for space in path[1:] if now.is_neutral(space)]:
        return refuse(f"Aircraft keep out of neutral {now.name(neutral[0])}", "AA-MOV-7")
    if not final:
        return None
    end = path[-1]
    if now.attacking and not now.is_hostile(end):
        return refuse("A combat move ends in a battle or in enemy territory", "AA-MOV-3")
    if not (now.attacking or now.is_sea(end) or now.was_friendly(end)):
        return refuse("Aircraft land only where their side has been since the turn began", "AA-AIR-2")
    flights = [_Flight(plane, end, now.moves_left(plane) - len(path) + 1 if now.attacking else 0) for plane in planes]
    if not _can_land(now, flights):
        text = "They would have nowhere to land afterwards" if now.attacking else "No carrier there has room for them"
        return refuse(text, "AA-AIR-2")
    return None


def has_flak(now: Situation, space: Space) -> bool:
    return not now.is_sea(space) and bool(now.of_kind(now.enemies(space), "gun"))


def overflown_guns(now: Situation, path: Sequence[Space]) -> list[Space]:
    """A gun that was overrun this turn still fires at aircraft that pass."""
    return [space for space in path[1:-1] if space in now.layer(terms.FLAK)] if now.attacking else []


class Flak(Step[Situation], frozen=True, kw_only=True, tag="flak"):
    space: Space
    pieces: tuple[str, ...]
    clause: str

    def run(self, play: Play) -> None:
        now = play.now
        planes = [plane for plane in now.of_kind(now.on_map(self.pieces), "air") if plane.space == self.space]
        if planes:
            rolls = [play.roll(6, "flak", self.clause, self.space) for _ in planes]
            text = f"The AA gun in {now.name(self.space)} rolls {dice_and_hits(rolls, rolls.count(1))}"
            play.log(text, self.clause, space=self.space, kind="roll")
            record.rolled(play, self.space, Volley(False, "AA gun", 1, tuple(rolls)))
            side, pool, rules = planes[0].side, ids_of(planes), (self.clause,)
            play.then(Losses(side=side, space=self.space, pool=pool, hits=rolls.count(1), cause="AA fire", rules=rules))


def opening_flak(now: Situation, space: Space, attackers: tuple[str, ...]) -> list[Flak]:
    return [Flak(space=space, pieces=attackers, clause="AA-AAG-1")] if has_flak(now, space) else []


def decks(now: Situation, zone: Space, side: str) -> tuple[dict[str, str], list[Piece]]:
    """A carrier for each of a side's aircraft in a sea zone, and those for which there is none."""
    here = [piece for piece in now.at(zone) if piece.side == side]
    planes, stowed = now.of_kind(here, "air"), dict[str, str]()
    rooms = {ship.id: now.type(ship).deck for ship in now.of_kind(here, "sea") if now.type(ship).deck}
    for plane in sorted(planes, key=lambda plane: now.vessel(plane) is None):
        size, ship = now.type(plane).deck, now.vessel(plane)
        own = [id for id in rooms if now.nation(now.pieces[id]) is now.nation(plane)]
        present = [id for id in rooms if ship and id == ship.id]
        for choice in (present, own, list(rooms)):
            if found := stow({id: rooms[id] for id in choice}, [(plane.id, size)]):
                stowed |= found
                rooms[found[plane.id]] -= size
                break
    return stowed, [plane for plane in planes if plane.id not in stowed]


def settle_on_decks(play: Play, zone: Space, side: str) -> list[Piece]:
    """Returns the aircraft that found no room."""
    stowed, left = decks(play.now, zone, side)
    play.put(*(aboard(play.piece(plane), play.piece(ship)) for plane, ship in stowed.items()))
    return left


def stranded(now: Situation) -> list[Piece]:
    """The power's aircraft that would be lost if the turn ended now."""
    planes = now.of_kind(now.forces, "air")
    zones = dict.fromkeys(where(plane) for plane in planes if now.is_sea(where(plane)))
    ditching = [plane for zone in zones for plane in decks(now, zone, now.power.side)[1] if now.is_own(plane)]
    return ditching + [plane for plane in planes if where(plane) not in zones and not now.was_friendly(where(plane))]


def land_all(play: Play) -> None:
    now = play.now
    lost = stranded(now)
    for plane in lost:
        text = f"No landing place in {now.name(where(plane))}: {now.listed([plane])} lost"
        play.log(text, "AA-AIR-2", space=plane.space)
    destroy(play, lost)
    for zone in filter(now.is_sea, sorted(now.stacks)):
        settle_on_decks(play, zone, now.power.side)


def rescue_defenders(play: Play, zone: Space) -> None:
    """After a sea battle, defending fighters need a carrier or an island in that zone."""
    now = play.now
    for side in sorted({piece.side for piece in now.enemies(zone)}):
        islands = [space for space in now.map.neighbours(zone) if now.map.neighbours(space) == (zone,)]
        havens = [space for space in islands if now.side_in(space) == side]
        havens.sort(key=lambda island: bool(now.own(island)))
        if not (left := settle_on_decks(play, zone, side)):
            continue
        if havens:
            text = f"Without a carrier, {now.listed(left)} will land on {now.name(havens[0])}"
            play.log(text, "AA-AIR-4", space=zone)
            play.put(*(replace(ashore(plane), space=havens[0]) for plane in left))
        else:
            play.log(f"Lost for want of a carrier or an island: {now.listed(left)}", "AA-AIR-4", space=zone)
            destroy(play, left)


@cached
def _within(now: Situation, start: Space, moves: int) -> Mapping[Space, int]:
    return flood([start], now.open_skies, moves).costs


def _needs_deck(now: Situation, flight: _Flight) -> bool:
    return not any(map(now.was_friendly, _within(now, flight.start, flight.moves)))


def _can_land(now: Situation, flights: Sequence[_Flight]) -> bool:
    """Whether they can all land without taking another's only deck."""
    needy = [flight for flight in flights if _needs_deck(now, flight)]
    if not needy:
        return True
    if not all(now.type(flight.plane).deck for flight in needy):
        return False
    places, taken = _deck_places(now), dict[int, _Flight]()

    def seat(flight: _Flight, tried: set[int]) -> bool:
        """Find it a place, if need be by finding another for the one that has it."""
        for n, zones in enumerate(places):
            if n not in tried and not zones.isdisjoint(_within(now, flight.start, flight.moves)):
                tried.add(n)
                if n not in taken or seat(taken[n], tried):
                    taken[n] = flight
                    return True
        return False

    flying = ids_of(flight.plane for flight in flights)
    for plane in now.of_kind(now.forces, "air"):
        # Those that have landed there already keep their places.
        landed = not now.attacking and plane.space == needy[0].start
        other = _Flight(plane, where(plane), 0 if landed else now.moves_left(plane))
        if plane.id not in flying and now.type(plane).deck and _needs_deck(now, other):
            seat(other, set())
    return all(seat(flight, set()) for flight in needy)


@cached
def _deck_places(now: Situation) -> list[frozenset[Space]]:
    """For each free place on a friendly carrier, the zones where it is or can still be brought this turn."""
    places = []
    for zone in filter(now.is_sea, sorted(now.stacks)):
        for ship in now.of_kind(now.friends(zone), "sea"):
            if deck := now.type(ship).deck:
                free = deck - len(now.of_kind(now.cargo(ship), "air"))
                mobile = now.is_own(ship) and terms.ENGAGED not in ship.marks
                places += [frozenset(open_water(now, ship) if mobile else [zone])] * free
    return places
