"""What pieces can be told to do during a phase."""

from collections.abc import Sequence
from functools import partial

from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.prompts import Offer, Targets
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import control, resources, terms
from efsdesk.rules.europa.engineers import construction, field_work, labor, ports
from efsdesk.rules.europa.movement import reach
from efsdesk.rules.europa.movement.allowance import WAYS
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.turn.calendar import turn_name
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.combat.attacks import OpenAttack
from efsdesk.rules.hexwar.movement.moves import move_refusal, one_stack
from efsdesk.rules.hexwar.turn import arrivals, on_offer
from efsdesk.rules.hexwar.turn.arrivals import Arrive

MODES = {
    "administrative": "administrative",
    "strategic": "administrative",
    "rail": "rail",
    "regauge": "regauge",
    "overrun": "",
}


def pick_up(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Targets | Refusal:
    if pieces[0].space is None:
        return _entry(now, pieces)
    return reach.reach(now, pieces, MODES.get(mode, ""))


def offers(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    if pieces[0].space is None:
        return [on_offer.offer_of("Place", _entry(now, pieces))]
    if not one_stack(pieces):
        return []
    orders = _orders(now, pieces)
    if now.acting(pieces[0].side, terms.MOVEMENT, terms.EXPLOITATION):
        return [*reach.offers(now, pieces), *orders]
    # Greyed ways of moving and of doing damage would bury what can be done in this phase.
    return [offer for offer in orders if offer.group != field_work.DAMAGE]


def _orders(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    return [*resources.carrying_offers(now, pieces), *construction.offers(now, pieces), *labor.offers(now, pieces)]


def refusal(now: Situation, action: Action) -> Refusal | None:
    if isinstance(action, Move):
        return move_refusal(now, action, WAYS, reach.reach)
    pieces = action.summary.pieces
    if not pieces:
        offered = on_offer.prompted(now)
    else:
        # A task is offered to its first unit, whichever others join in.
        first = now.pieces[pieces[0]]
        offered = offers(now, [first]) if first.space is None else _orders(now, [first])
    return on_offer.judge(offered, action, lambda: _not_offered(now, offered, action))


def _not_offered(now: Situation, offered: Sequence[Offer], action: Action) -> Refusal:
    if isinstance(action, OpenAttack | Arrive):
        for offer in offered:
            if offer.targets and not offer.group:
                return offer.targets.refusal(action.space)
    explained = action.why_not(now) if isinstance(action, construction.BeginWork | labor.Labor) else None
    return explained or Refusal(f"That cannot be done in the {now.phase} phase")


def _entry(now: Situation, pieces: Sequence[Piece]) -> Targets | Refusal:
    """EU-SEQ-3."""
    phases, closed = (terms.INITIAL, terms.MOVEMENT), partial(ports.closed, now)
    return arrivals.pick_up(now, pieces, phases, "EU-SEQ-3", turn_name=partial(turn_name, now), closed=closed)


def placeable(now: Situation, side: str) -> list[Piece]:
    return arrivals.placeable(now.boxed(terms.ARRIVING, side), lambda piece: _entry(now, [piece]))


def arrive(play: Play, arrival: Arrive) -> None:
    arrivals.log_arrival(play, arrival, "EU-SEQ-3")
    control.enter(play, arrival.piece, [arrival.space])
