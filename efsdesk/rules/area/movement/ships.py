"""Where ships may sail."""

from collections.abc import Sequence
from itertools import pairwise

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import in_a_row
from efsdesk.rules.area import terms
from efsdesk.rules.area.forces import range_refusal, riders
from efsdesk.rules.area.situation import Situation


def canal_refusal(now: Situation, a: Space, b: Space) -> Refusal | None:
    for canal in now.canals(a, b):
        if not all(map(now.was_friendly, canal.needs)):
            needs = in_a_row([now.name(space) for space in canal.needs])
            return refuse(f"{canal.name} is open only to the side that held {needs} when the turn began", "AA-MOV-8")
    return None


def open_water(now: Situation, ship: Piece) -> list[Space]:
    """The zones that a ship can still reach without meeting the enemy."""

    def onward(zone: Space) -> list[Space]:
        near = (space for space in now.map.neighbours(zone) if now.is_sea(space) and not now.is_defended(space))
        return [space for space in near if not canal_refusal(now, zone, space)]

    return list(flood([where(ship)], onward, now.moves_left(ship)).costs)


def sailing_refusal(now: Situation, ships: Sequence[Piece], path: Sequence[Space], final: bool) -> Refusal | None:
    if not all(map(now.is_sea, path)):
        return refuse("Ships stay at sea", "AA-MOV-1")
    if found := range_refusal(now, ships, path):
        return found
    for n, (a, b) in enumerate(pairwise(path)):
        if n and now.is_defended(a):
            return refuse(f"Enemy ships in {now.name(a)} stop it there", "AA-MOV-2")
        if now.is_defended(b) and not now.attacking:
            return refuse(f"Enemy ships are in {now.name(b)}, and this is no combat move", "AA-MOV-5")
        if found := canal_refusal(now, a, b):
            return found
    if final and now.attacking and not _has_purpose(now, ships, path):
        return refuse("A combat move ends in a battle, or carries or supports a landing", "AA-MOV-3")
    return None


def is_landing_zone(now: Situation, zone: Space) -> bool:
    """Whether an assault has been declared from this zone."""
    if any(terms.BEACH in piece.notes for piece in now.at(zone)):
        return True
    ashore = (piece for land in now.map.neighbours(zone) for piece in now.own(land))
    return any(terms.LANDED in piece.marks and piece.trail[-2:-1] == (zone,) for piece in ashore)


def _has_purpose(now: Situation, ships: Sequence[Piece], path: Sequence[Space]) -> bool:
    """Whether it is a battle, or could still become part of a landing. If it does not, the ships are called back."""
    zone = path[-1]
    if now.is_defended(zone) or is_landing_zone(now, zone):
        return True
    coast = [space for space in now.map.neighbours(zone) if not now.is_sea(space)]
    troops = now.of_kind(riders(now, [*ships, *now.own(zone)]), "land")
    if any(now.type(ship).capacity for ship in ships):
        troops += [piece for land in coast for piece in now.of_kind(now.own(land), "land") if not piece.trail]
        if troops and all(now.moves_left(ship) >= len(path) for ship in ships):
            return True
    gunships = all(now.has(ship, "bombard") for ship in ships)
    return bool(troops or gunships) and any(map(now.is_hostile, coast))
