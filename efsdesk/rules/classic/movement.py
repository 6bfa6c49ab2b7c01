"""Who may move, where to, and the move itself (CL-MOV-1, CL-MOV-5, CL-ZOC-2 to CL-ZOC-4, CL-STK-1)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.events import held
from efsdesk.engine.prompts import Targets
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.classic.setup import Options
from efsdesk.rules.classic.sides import MOBILE_MOVEMENT, MOVEMENT
from efsdesk.rules.classic.situation import UNSUPPLIED, Play, Situation
from efsdesk.rules.classic.step_costs import costs_for
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.movement.mover import BasicMover, ZocEffects
from efsdesk.rules.hexwar.movement.moves import having_taken, one_stack, rested
from efsdesk.rules.hexwar.movement.reach import BasicReach
from efsdesk.rules.hexwar.movement.router import routers_for
from efsdesk.rules.hexwar.movement.ways import Allowance, BasicWay, Leg
from efsdesk.rules.hexwar.ownership import taken_by
from efsdesk.rules.hexwar.terms import OWNER, SPENT
from efsdesk.rules.hexwar.turn import arrivals
from efsdesk.rules.hexwar.turn.arrivals import Arrive

_LOCKED = refuse("It is locked in an enemy ZOC", "CL-ZOC-3")
_NO_PASSING = refuse("It cannot go straight from one enemy ZOC hex to another", "CL-ZOC-4")


class March(BasicWay):
    range_rules = ("CL-MOV-1",)


class Mover(BasicMover[Situation, March]):
    enemy_hex_rules = ("CL-MOV-1",)

    def whole_move(self, ground: Leg, priced: Leg) -> Leg | None:
        allowed = self.now.options.minimum_move and not priced.bar
        return Leg(priced.node, self.budget, ("CL-MOV-5",)) if allowed else None


class Reach(BasicReach[Mover]):
    """A full hex may be passed through, but is not lit."""

    hint = "Choose a lit hex. Its number is the MPs that would be left."

    def hexes(self) -> Iterable[Space]:
        now = self.routers[0].mover.now
        return (space for space in super().hexes() if not now.no_room(space, self.pieces))

    def refusal(self, space: Space) -> Refusal:
        reached = all(space in router.routes for router in self.routers)
        full = self.routers[0].mover.now.no_room(space, self.pieces) if reached else None
        return full or super().refusal(space)


def _zoc_effects(options: Options) -> ZocEffects:
    if options.zoc == "locked":
        return ZocEffects(stop=("CL-ZOC-2",), no_leaving=_LOCKED, no_passing=_LOCKED)
    return ZocEffects(stop=("CL-ZOC-2",), no_passing=None if options.zoc_to_zoc else _NO_PASSING)


def mover(now: Situation, piece: Piece) -> Mover:
    allowance = Allowance(Fraction(now.values(piece).move), ("CL-SUP-2",) if UNSUPPLIED in piece.marks else ())
    return Mover(now, March(piece, costs_for(now, piece)), allowance, piece.notes.get(SPENT), _zoc_effects(now.options))


def halves_left(now: Situation, piece: Piece) -> int:
    return 2 * now.values(piece).move - piece.notes.get(SPENT, 0)


def immobile(now: Situation, piece: Piece) -> Refusal | None:
    """Why a unit on the map cannot move now."""
    if not now.fights(piece):
        return refuse("A marker is moved by hand: use Force a move", "CL-GEN-3")
    if not now.acting(piece.side, MOVEMENT):
        return refuse("Units move in their own side's movement phases", "CL-SEQ-1")
    if refusal := held.refusal(piece, now.name(piece)):
        return refusal
    if now.state.phase.endswith(MOBILE_MOVEMENT) and not now.profile(piece).mobile:
        return refuse("Only mobile units move in this phase", "CL-SEQ-2")
    if halves_left(now, piece) <= 0:
        return refuse(f"{now.name(piece)} has no MPs left", "CL-MOV-1")
    if piece.space in now.zoc(now.foe(piece.side)):
        if SPENT in piece.notes:
            return refuse(f"{now.name(piece)} has stopped in an enemy ZOC", "CL-ZOC-2")
        if now.options.zoc == "locked":
            return _LOCKED
    return None


def movers(now: Situation, side: str) -> list[Mover]:
    return [mover(now, piece) for piece in now.placed(side) if not immobile(now, piece)]


def next_movers(now: Situation, side: str) -> list[Mover]:
    then = rested(now, side, now.state.phase)
    return [mover(then, piece) for piece in then.placed(side) if then.values(piece).move and not held.refusal(piece)]


def reach(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Reach | Refusal:
    return _reach(now, tuple(pieces))


@cached
def _reach(now: Situation, pieces: tuple[Piece, ...]) -> Reach | Refusal:
    if not one_stack(pieces) or pieces[0].space is None:
        return refuse("Units that move together start in one hex", "CL-MOV-1")
    refusal = first_of(immobile(now, piece) for piece in pieces)
    return refusal or Reach(routers_for([mover(now, piece) for piece in pieces]))


def pick_up(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Targets | Refusal:
    if pieces[0].space is None:
        return arrivals.pick_up(now, pieces, [MOVEMENT], "CL-REI-1", closed=lambda space: now.no_room(space, pieces))
    return reach(now, pieces)


def unhindered_reach(now: Situation, pieces: Sequence[Piece]) -> Reach | None:
    """Where the units among these could go in a movement phase of their own."""
    units = [piece for piece in pieces if now.fights(piece)]
    if not one_stack(units) or units[0].space is None:
        return None
    return Reach(routers_for([mover(now, piece) for piece in units]))


def make_move(play: Play, move: Move) -> None:
    now = play.seen
    found = reach(now, now.on_map(move.pieces))
    assert isinstance(found, Reach)
    routes = found.via(move.via).routes(move.to)
    cost = figure(Fraction(max(route.cost for route in routes), 2))
    play.log(f"Move to {now.board.title(move.to)}, {cost} MP: {now.names(found.pieces)}", "CL-MOV-1", space=move.to)
    for piece, route in zip(found.pieces, routes, strict=True):
        play.put(having_taken(piece, route))
        enter(play, piece.id, route.path[1:])


def arrive(play: Play, arrival: Arrive) -> None:
    arrivals.log_arrival(play, arrival, "CL-REI-1")
    enter(play, arrival.piece, [arrival.space])


def enter(play: Play, id: str, hexes: Sequence[Space]) -> None:
    """CL-VIC-1: a unit takes each hex that it enters."""
    now, side = play.now, play.piece(id).side
    taken = taken_by(now, side, hexes) if now.fights(play.piece(id)) else {}
    play.note_passage(id, hexes)
    play.update(id, space=hexes[-1], box="")
    play.paint(OWNER, taken)
    for place in now.setup.victory.places:
        if place.hex in taken:
            play.log(f"{side_title(now, side)} takes {now.board.title(place.hex)}", "CL-VIC-1", space=place.hex)
