"""Whether a move is legal. Lights, reasons and the move itself all come from `refusal`."""

from collections.abc import Sequence
from itertools import pairwise

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.events import held
from efsdesk.engine.state import Piece
from efsdesk.rules.area import landing_craft, mines, terms
from efsdesk.rules.area.battle import raids
from efsdesk.rules.area.forces import range_clause, range_refusal, second_gun
from efsdesk.rules.area.movement import aircraft, ships, transports
from efsdesk.rules.area.setup import Kind
from efsdesk.rules.area.situation import Situation

GROUND: tuple[Kind, ...] = ("land", "gun", "mine", "craft")


def held_back(now: Situation, piece: Piece) -> Refusal | None:
    """Why a piece cannot move at all now."""
    kind, marks = now.kind(piece), piece.marks
    if refusal := held.refusal(piece):
        return refusal
    if piece.space is None:
        return refuse("It is not on the map")
    if refusal := mines.stays_laid(now, piece):
        return refusal
    if not now.is_own(piece):
        return refuse(f"This is the turn of {now.power.title}, and allies never move together", "AA-SEQ-1", "AA-UNI-2")
    if now.stage not in (terms.COMBAT_MOVEMENT, terms.NON_COMBAT):
        return refuse("Units move in combat movement and non-combat movement", "AA-SEQ-2", "AA-CBT-1")
    if not now.type(piece).move:
        return refuse(f"The {now.type(piece).noun} does not move", "AA-UNI-1")
    if now.attacking and now.power.first_round_peace and now.state.turn == 1:
        return refuse(f"{now.power.title} may not attack in the first round", "AA-SEQ-3")
    if now.attacking and kind == "gun":
        return refuse("An AA gun cannot move in combat movement", "AA-AAG-3")
    if refusal := mines.cannot_attack(now, piece):
        return refusal
    if terms.LANDED in marks:
        return refuse("A unit cannot move after it lands", "LCR-1" if kind == "craft" else "AA-TRN-2")
    if terms.HALTED in marks:
        return refuse("Land units stop on entering a neutral", "AA-MOV-6")
    if terms.BEACH in piece.notes and kind == "sea":
        return refuse("A transport that has unloaded cannot move again", "AA-TRN-4")
    if terms.BEACH in piece.notes:
        return refuse("Its landing is declared", "AA-AMP-1")
    if kind in transports.CARGO and now.is_sea(piece.space):
        return None
    if kind == "air" and now.attacking and piece.trail:
        return refuse("It has made its combat move, and flies on after the battles", "AA-AIR-1")
    if kind != "air" and not now.attacking and terms.ENGAGED in marks:
        rules = ["AA-MOV-3", "AA-TRN-4"] if terms.RETREATED in marks and kind == "sea" else ["AA-MOV-3"]
        return refuse("It moved in combat movement or fought, so it moves no more this turn", *rules)
    if not now.moves_left(piece):
        return refuse("It has no moves left", range_clause(kind))
    if kind != "air" and piece.trail and now.is_defended(piece.space):
        return refuse("It has met the enemy, and must stop", "AA-MOV-2")
    return None


def party(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> list[Piece]:
    """Who really makes this move: a ship and not its cargo, cargo and not its ship, or troops with craft."""
    if len(path) < 2:
        return list(pieces)
    chosen = {piece.id for piece in pieces}
    if now.is_sea(path[0]):
        riding = [piece for piece in pieces if (ship := now.vessel(piece)) and ship.id in chosen]
        if now.is_sea(path[1]):
            return [piece for piece in pieces if piece not in riding]
        cargo = now.of_kind(pieces, *transports.CARGO)
        return [piece for piece in pieces if now.kind(piece) != "sea"] if cargo else list(pieces)
    return [*pieces, *landing_craft.taken_along(now, now.of_kind(pieces, *GROUND), path)]


def refusal(
    now: Situation, pieces: Sequence[Piece], path: Sequence[Space], *, raid: bool = False, final: bool = True
) -> Refusal | None:
    """`path` starts where the pieces are. Without `final` it is asked only whether they could pass that way."""
    if not pieces or len(path) < 2:
        return refuse("Name the units, and where they go")
    if any(piece.space != path[0] for piece in pieces):
        return refuse("Units move together only from one area", "AA-MOV-1")
    for a, b in pairwise(path):
        if b not in now.map.neighbours(a):
            return refuse(f"{now.name(a)} does not border {now.name(b)}", "AA-MOV-1")
    pieces = party(now, pieces, path)
    if found := first_of(held_back(now, piece) for piece in pieces):
        return found
    if raid and final and (found := raids.refusal(now, pieces, path[-1])):
        return found
    if (ground := now.of_kind(pieces, *GROUND)) and (found := _ground_refusal(now, ground, path, final)):
        return found
    if (fleet := now.of_kind(pieces, "sea")) and (found := ships.sailing_refusal(now, fleet, path, final)):
        return found
    planes = now.of_kind(pieces, "air")
    return aircraft.flying_refusal(now, planes, path, final) if planes else None


def _ground_refusal(now: Situation, pieces: Sequence[Piece], path: Sequence[Space], final: bool) -> Refusal | None:
    if now.is_sea(path[0]):
        found = transports.landing_refusal(now, pieces, path)
    elif not now.is_sea(path[1]):
        found = _marching_refusal(now, pieces, path)
    elif now.of_kind(pieces, "craft"):
        found = landing_craft.trip_refusal(now, pieces, path, final)
    else:
        found = transports.boarding_refusal(now, pieces, path) if final else None
    return found if found or now.is_sea(path[-1]) else _arrival_refusal(now, pieces, path, final)


def _entered(pieces: Sequence[Piece], path: Sequence[Space]) -> Sequence[Space]:
    """A move that is made in two drags is one move, so where the first ended counts too."""
    return path if any(piece.trail for piece in pieces) else path[1:]


def _marching_refusal(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Refusal | None:
    if found := landing_craft.overland_refusal(now, pieces, path) or range_refusal(now, pieces, path):
        return found
    if any(map(now.is_sea, path)):
        return refuse("A unit cannot move before it boards", "AA-TRN-2")
    for space in _entered(pieces, path)[:-1]:
        if now.is_hostile(space) and not now.attacking:
            return _not_friendly(now, space)
        if now.is_defended(space):
            return refuse(f"Enemy units in {now.name(space)} stop it there", "AA-MOV-2")
        if now.is_neutral(space):
            return refuse(f"Land units must stop in neutral {now.name(space)}", "AA-MOV-6")
        if now.is_hostile(space) and not all(now.has(piece, "blitz") for piece in pieces):
            return refuse(f"Only armor passes through enemy {now.name(space)}", "AA-MOV-4")
    return None


def _arrival_refusal(now: Situation, pieces: Sequence[Piece], path: Sequence[Space], final: bool) -> Refusal | None:
    end = path[-1]
    if not now.attacking and now.is_hostile(end):
        return _not_friendly(now, end)
    if not final:
        return None
    if now.is_neutral(end) and (found := _fee_refusal(now, end)):
        return found
    if found := second_gun(now, pieces, end):
        return found
    # A territory that was overrun this turn was the enemy's when the move was planned.
    lands = (space for space in _entered(pieces, path) if not now.is_sea(space))
    if now.attacking and all(now.was_friendly(space) and not now.is_defended(space) for space in lands):
        return refuse("A combat move ends in a battle, or in enemy or neutral territory", "AA-MOV-3")
    return None


def _fee_refusal(now: Situation, neutral: Space) -> Refusal | None:
    """A landing that waits for a sea battle pays only afterwards, so its fee is set aside."""
    fee, cash = now.options.neutral_fee, now.cash(now.power)
    beaches = {piece.notes[terms.BEACH] for piece in now.forces if terms.BEACH in piece.notes}
    set_aside = fee * sum(map(now.is_neutral, beaches - {neutral}))
    if cash - set_aside >= fee:
        return None
    text = f"Entering a neutral costs {fee} IPC, and {now.power.title} has {cash}"
    return refuse(f"{text}, with {set_aside} set aside for a landing" if set_aside else text, "AA-MOV-6")


def _not_friendly(now: Situation, space: Space) -> Refusal:
    if now.is_neutral(space):
        return refuse(f"Neutral {now.name(space)} is entered only in combat movement", "AA-MOV-7", "AA-MOV-5")
    return refuse(f"{now.name(space)} is not friendly, and this is no combat move", "AA-MOV-5")
