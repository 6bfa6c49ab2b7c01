"""Who may move now, with how many MPs, and what the enemy does to it (EU-MOV-1, EU-MOV-2, EU-ZOC-4)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.events import held
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.engineers.along_the_line import Regauging
from efsdesk.rules.europa.movement.ways import Administrative, Train, Walk
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import TICKS
from efsdesk.rules.hexwar.movement.mover import BasicMover, ZocEffects
from efsdesk.rules.hexwar.movement.moves import one_stack, rested
from efsdesk.rules.hexwar.movement.ways import Allowance, Leg

WAYS: dict[str, type[Walk]] = {"": Walk, "administrative": Administrative, "rail": Train, "regauge": Regauging}

_ENEMY = refuse("An enemy hex is entered only by overrun", "EU-MOV-1")


class Mover(BasicMover[Situation, Walk]):
    def closed_by_enemy(self, space: Space) -> list[Refusal]:
        return [_ENEMY] if space in self.now.held(self.enemy) else []

    def whole_move(self, ground: Leg, priced: Leg) -> Leg | None:
        """EU-MOV-2."""
        return Leg(priced.node, self.budget, ("EU-MOV-2",)) if type(self.way) is Walk and not priced.bar else None


def immobile(now: Situation, piece: Piece) -> Refusal | None:
    """Why a unit on the map cannot move in any way now."""
    if not now.acting(piece.side, terms.MOVEMENT, terms.EXPLOITATION):
        return refuse("Units move in their own side's movement and exploitation phases", "EU-SEQ-2")
    if refusal := held.refusal(piece, now.name(piece)):
        return refusal
    if now.phase == terms.EXPLOITATION and not now.profile(piece).motorized:
        return refuse(f"{now.name(piece)} is not c/m, so it cannot exploit", "EU-SEQ-4")
    if not now.allowance(piece):
        return refuse(f"{now.name(piece)} has an MA of 0", "EU-MOV-1", "EU-MOV-2")
    return None if now.left(piece) else refuse(f"{now.name(piece)} has no MPs left", "EU-MOV-1")


def mode_of(pieces: Sequence[Piece]) -> str:
    """Once a move has begun as administrative, an ordinary drag goes on with it."""
    return "administrative" if all(terms.ADMINISTRATIVE in piece.marks for piece in pieces) else ""


def movers_of(now: Situation, pieces: Sequence[Piece], mode: str) -> list[Mover] | Refusal:
    """For pieces that would move together."""
    if not one_stack(pieces) or pieces[0].space is None:
        return refuse("Units that move together start in one hex", "EU-MOV-1")
    if refusal := first_of(immobile(now, piece) for piece in pieces):
        return refusal
    space = where(pieces[0])
    if space in now.layer(terms.GUARDED) and len(now.troops(space, pieces[0].side)) == len(pieces):
        return refuse("A unit must stay here, because a train has passed through the enemy's ZOC", "EU-RAI-4")
    ways = [WAYS[mode](now, piece, pieces) for piece in pieces]
    return first_of(way.refusal() for way in ways) or [_mover(way) for way in ways]


def lone_movers(now: Situation, side: str) -> list[Mover]:
    """Each piece on the map that could move by itself now."""
    found = (movers_of(now, [piece], mode_of([piece])) for piece in now.placed(side))
    return [movers[0] for movers in found if not isinstance(movers, Refusal)]


def next_movers(now: Situation, side: str) -> list[Mover]:
    """As if the side's movement phase began now."""
    then = rested(now, side, f"{side}-{terms.MOVEMENT}")
    free = (piece for piece in then.placed(side) if then.allowance(piece) and not held.refusal(piece))
    return [_mover(Walk(then, piece, [piece])) for piece in free]


def _mover(way: Walk) -> Mover:
    now, piece, profile = way.now, way.piece, way.now.profile(way.piece)
    ticks, rules = now.allowance(piece), []
    if ticks < profile.values.move * TICKS:
        rules.append("EU-SUP-5")
    if terms.HALF_MP in piece.marks:
        rules.append("EUO-3")
    effects = ZocEffects()
    if way.pays_for_zoc:
        leave, through = now.charts.zoc.leave[profile.motorized], now.charts.zoc.through[profile.motorized]
        effects = ZocEffects(leave=leave * TICKS, through=through * TICKS, rules=("EU-ZOC-2", "EU-ZOC-4"))
    return Mover(now, way, Allowance(terms.in_mp(ticks), tuple(rules)), piece.notes.get(terms.SPENT), effects)
