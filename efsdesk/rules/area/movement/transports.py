"""Boarding a transport and landing from it."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.rules.area import terms
from efsdesk.rules.area.forces import aboard, advance, ashore, stow
from efsdesk.rules.area.setup import Kind
from efsdesk.rules.area.situation import Play, Situation

CARGO: tuple[Kind, ...] = ("land", "gun", "mine")


def room(now: Situation, ship: Piece) -> int:
    return now.type(ship).capacity - sum(now.type(piece).size for piece in now.cargo(ship))


def transports(now: Situation, zone: Space, side: str) -> list[Piece]:
    return [ship for ship in now.of_kind(now.at(zone), "sea") if ship.side == side and now.type(ship).capacity]


def berths(now: Situation, pieces: Sequence[Piece], zone: Space) -> dict[str, str]:
    """A transport for each piece that finds room: one of its own nation if it can, with the most moves left."""
    if not pieces:
        return {}
    ships = [ship for ship in transports(now, zone, pieces[0].side) if not _finished(ship)]
    ships.sort(key=lambda ship: -now.moves_left(ship))
    own = [ship for ship in ships if now.nation(ship) is now.nation(pieces[0])]
    loads = [(piece.id, now.type(piece).size) for piece in pieces]
    found = stow({ship.id: room(now, ship) for ship in own}, loads)
    if len(found) < len(pieces) and not now.attacking:
        found = stow({ship.id: room(now, ship) for ship in ships}, loads)
    return found


def boarding_refusal(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Refusal | None:
    zone = path[1]
    ships = transports(now, zone, now.power.side)
    if not ships:
        return refuse("Land units stay on land unless a transport or landing craft carries them", "AA-MOV-1")
    if len(path) > 2:
        return refuse(f"Board the transport in {now.name(zone)} first, then move it and land from it", "AA-MOV-1")
    if any(piece.trail for piece in pieces):
        return refuse("A unit cannot move before it boards", "AA-TRN-2")
    if now.is_defended(zone):
        return refuse(f"Nothing is loaded while enemy ships are in {now.name(zone)}", "AA-TRN-2")
    if all(map(_finished, ships)):
        return refuse("A transport that has unloaded or retreated loads no more this turn", "AA-TRN-4")
    if now.attacking and not any(map(now.is_own, ships)):
        return refuse("An ally's transport is boarded in non-combat movement", "AA-TRN-6", "AA-MOV-3")
    if len(fitting := berths(now, pieces, zone)) < len(pieces):
        clause = "MIN-1" if now.of_kind(pieces, "mine") else "AA-TRN-1"
        space = f"room for only {now.listed(now.on_map(fitting))}" if fitting else f"no room for {now.listed(pieces)}"
        return refuse(f"The transports there have {space}", clause)
    return None


def landing_refusal(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Refusal | None:
    if now.is_sea(path[1]):
        return refuse("Cargo goes where its transport goes: move the transport", "AA-MOV-1")
    if len(path) > 2:
        return refuse("A unit cannot move after it lands", "AA-TRN-2")
    if now.is_defended(path[0]) and not now.attacking:
        return refuse(f"Enemy ships remain in {now.name(path[0])}", "AA-AMP-1")
    for piece in pieces:
        ship = now.vessel(piece)
        if ship is None:
            return refuse("No transport carries it", "AA-MOV-1")
        if not now.is_own(ship) and terms.BOARDED in piece.marks:
            return refuse("It lands from an ally's transport on a later turn", "AA-TRN-6")
        if terms.RETREATED in ship.marks:
            return refuse("A transport that retreated does nothing more this turn", "AA-TRN-4")
        if terms.LATE_LOAD in ship.marks:
            return refuse("After a sea battle a transport may load or unload, but not both", "AA-TRN-4")
        if now.attacking and ship.notes.get(terms.BEACH, path[1]) != path[1]:
            return refuse("Cargo is split between territories only in non-combat movement", "AA-TRN-5")
    return None


def order_landing(play: Play, pieces: Sequence[Piece], beach: Space) -> None:
    """The cargo is bound for the beach, and its transports are done."""
    ships = filter(None, map(play.now.vessel, pieces))
    play.put(*(piece.noted({terms.BEACH: beach}) for piece in (*pieces, *ships)))


def go_ashore(play: Play, pieces: Sequence[Piece], beach: Space) -> None:
    advance(play, [ashore(piece).marked(terms.LANDED).noted({terms.BEACH: None}) for piece in pieces], beach)


def bound_for(now: Situation, beach: Space) -> list[Piece]:
    """Cargo that waits for a sea battle before it can land there."""
    afloat = (piece for zone in now.map.neighbours(beach) if now.is_sea(zone) for piece in now.own(zone))
    return [piece for piece in now.of_kind(afloat, "land") if piece.notes.get(terms.BEACH) == beach]


class Board(Step[Situation], frozen=True, kw_only=True, tag="board"):
    """Those who crossed the coast alive take their places."""

    pieces: tuple[str, ...]

    def run(self, play: Play) -> None:
        now = play.now
        pieces = now.on_map(self.pieces)
        if not pieces:
            return
        for id, ship in berths(now, pieces, where(pieces[0])).items():
            play.put(aboard(play.piece(id), play.piece(ship)).marked(terms.BOARDED))
            if terms.AT_SEA_BATTLE in play.piece(ship).marks:
                play.mark([ship], terms.LATE_LOAD)


def _finished(ship: Piece) -> bool:
    return terms.BEACH in ship.notes or terms.RETREATED in ship.marks
