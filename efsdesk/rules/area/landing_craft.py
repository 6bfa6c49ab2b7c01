"""Landing craft: from one territory to another over one sea zone, with what a transport would carry."""

from collections.abc import Iterator, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.area import terms
from efsdesk.rules.area.forces import destroy, stow
from efsdesk.rules.area.situation import Play, Situation

ABILITY = "Takes a transport's load over one sea zone, and can be taken as a loss (LCR-1, LCR-4, LCR-5)"
TRIP = 2
"""Borders crossed: onto the sea zone, and off it."""


def closed_zones(now: Situation) -> list[Space]:
    """LCR-3, as a turn begins."""
    return [zone for zone in sorted(now.stacks) if now.is_sea(zone) and now.is_defended(zone)]


def about_space(now: Situation, space: Space) -> Iterator[str]:
    if space in now.layer(terms.CLOSED) and now.setup.options.landing_craft:
        yield f"Closed to the landing craft of {now.power.title} this turn (LCR-3)"


def idle_craft(now: Situation, space: Space) -> list[Piece]:
    return [piece for piece in now.of_kind(now.own(space), "craft") if not piece.trail and not piece.marks]


def holds(now: Situation, craft: Sequence[Piece], cargo: Sequence[Piece]) -> bool:
    rooms = {boat.id: now.type(boat).capacity for boat in craft}
    return len(stow(rooms, [(piece.id, now.type(piece).size) for piece in cargo])) == len(cargo)


def taken_along(now: Situation, cargo: Sequence[Piece], path: Sequence[Space]) -> list[Piece]:
    """Units sent over the sea by themselves take as few of their territory's craft as will hold them."""
    if not cargo or len(path) <= TRIP or not now.is_sea(path[1]) or now.of_kind(cargo, "craft"):
        return []
    idle = idle_craft(now, where(cargo[0]))
    enough = next((count for count in range(1, len(idle)) if holds(now, idle[:count], cargo)), len(idle))
    return idle[:enough]


def trip_refusal(now: Situation, pieces: Sequence[Piece], path: Sequence[Space], final: bool) -> Refusal | None:
    """For craft and their cargo, on a path whose first step is to sea."""
    craft = now.of_kind(pieces, "craft")
    cargo = [piece for piece in pieces if piece not in craft]
    if len(path) - 1 > TRIP or any(now.moves_left(boat) < TRIP for boat in craft):
        return refuse("Landing craft move 2: onto one sea zone, and off it again", "LCR-1")
    if now.is_sea(path[-1]) and (final or len(path) > TRIP):
        return refuse("Landing craft are never left at sea: choose a territory beyond it", "LCR-2")
    if path[1] in now.layer(terms.CLOSED):
        return refuse(f"Enemy ships were in {now.name(path[1])} when the turn began", "LCR-3")
    if any(piece.trail for piece in cargo):
        return refuse("Cargo boards where the craft starts, and cannot move first", "LCR-4", "AA-TRN-2")
    if not holds(now, craft, cargo):
        rules = ("LCR-4", "MIN-1" if now.of_kind(cargo, "mine") else "AA-TRN-1")
        return refuse(f"{now.listed(craft)} cannot carry {now.listed(cargo)}", *rules)
    if now.is_neutral(path[-1]) and not now.of_kind(cargo, "land"):
        return refuse("Landing craft capture nothing by themselves", "LCR-5")
    return None


def overland_refusal(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Refusal | None:
    craft = now.of_kind(pieces, "craft")
    if any(len(path) - 1 > now.moves_left(boat) for boat in craft):
        return refuse("Landing craft move 2", "LCR-1")
    if craft and any(now.is_hostile(space) for space in path[1:]):
        return refuse("Overland, landing craft keep to friendly territory", "LCR-2")
    return None


def only_craft(now: Situation, force: Sequence[Piece]) -> bool:
    """LCR-5: such a side has lost the battle."""
    return all(now.kind(piece) == "craft" for piece in force)


def abandon(play: Play, force: Sequence[Piece], space: Space) -> None:
    if craft := play.now.of_kind(force, "craft"):
        play.log(f"Left alone and lost: {play.now.listed(craft)}", "LCR-5", space=space)
        destroy(play, craft)
