"""What pieces can be told to do during a phase."""

from collections.abc import Sequence

from efsdesk.engine.actions import Action, Refusal, first_of, refuse
from efsdesk.engine.prompts import Offer, Targets
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.air.missions import Sortie
from efsdesk.rules.efs.air.plans import PlanAir
from efsdesk.rules.efs.combat import desk
from efsdesk.rules.efs.combat.reaction import PlanOrder
from efsdesk.rules.efs.movement import airlift, overrun
from efsdesk.rules.efs.movement import phase as movement
from efsdesk.rules.efs.movement.reach import MANNERS, reach
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import specials_of
from efsdesk.rules.efs.turn import deployment, interphase, reinforcements, replacements, supply_phase
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.movement.moves import move_refusal
from efsdesk.rules.hexwar.turn import on_offer


def pick_up(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Targets | Refusal:
    for piece in pieces:
        if (placing := _placing(now, piece)) is None:
            continue
        if not mode:
            return Refusal(f"{now.name(piece)} is placed by itself") if len(pieces) > 1 else placing
        moving = movement.movement(now, pieces, mode)
        return moving if isinstance(moving, Refusal) else Refusal(f"{now.name(piece)} is placed, not moved")
    return movement.movement(now, pieces, mode)


def offers(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    first, found = pieces[0], []
    placing = _placing(now, first) if len(pieces) == 1 else None
    if placing is not None:
        found.append(on_offer.offer_of(_verb(now, first), placing))
    elif all(_placing(now, piece) is None for piece in pieces):
        found += movement.offers(now, pieces)
    if len(pieces) == 1:
        for source in (depots, supply_phase, replacements, interphase):
            found += source.offers(now, first)
        found += [offer for special in specials_of(now, first) for offer in special.offers(now, first)]
    return found


def refusal(now: Situation, action: Action) -> Refusal | None:
    if isinstance(action, Move):
        placed = any(_placing(now, now.pieces[id]) is not None for id in action.pieces)
        return Refusal("That counter is placed, not moved") if placed else move_refusal(now, action, MANNERS, reach)
    pieces = [now.pieces[id] for id in action.summary.pieces]
    offered = on_offer.prompted(now)
    if isinstance(action, PlanAir | PlanOrder):
        offered += desk.plan_offers(now)
    if pieces:
        offered += offers(now, pieces)
    return on_offer.judge(offered, action, lambda: on_offer.unlit(offered, action) or _not_offered(now, pieces, action))


def _verb(now: Situation, piece: Piece) -> str:
    if now.profile(piece).air:
        return "Send"
    return "Place" if piece.space is None else "Move"


def _placing(now: Situation, piece: Piece) -> Targets | Refusal | None:
    """Where a piece is put, if dragging it is not a move."""
    if deployment.in_set_up(now, piece):
        return deployment.pick_up(now, piece)
    if piece.box == terms.LATER:
        return refuse(f"It arrives on turn {now.unit(piece).arrives}", "REIN-1")
    if piece.box in (terms.ELIMINATED, terms.OUT):
        return refuse("It is out of the game", "RES-2")
    if now.profile(piece).air:
        if isinstance(now.step, Sortie):
            return now.step.targets(now, piece)
        return refuse("No air mission is being flown now", "AIR-5")
    own = first_of(special.pick_up(now, piece) for special in specials_of(now, piece))
    if piece.box == terms.CADRE:
        return own or replacements.pick_up(now, piece)
    return own or reinforcements.pick_up(now, piece)


def _not_offered(now: Situation, pieces: Sequence[Piece], action: Action) -> Refusal:
    modes: dict[type[Action], str] = {overrun.Overrun: "overrun", airlift.Airlift: "air"}
    mode = modes.get(type(action), "")
    if pieces and action.summary.spaces and (reason := on_offer.undroppable(pick_up(now, pieces, mode), action)):
        return reason
    return Refusal(f"That cannot be done in the {now.phase.title} phase")
