"""What pieces can be told to do during a phase. An action is legal exactly when it is on offer."""

from collections.abc import Callable, Sequence

from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.prompts import Offer, Prompt, Targets
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.europa import resources, terms
from efsdesk.rules.europa.combat import attack
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.engineers import construction, field_work, labor
from efsdesk.rules.europa.movement import reach
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.turn import reinforcements
from efsdesk.rules.hexwar.actions import Move

MODES = {"administrative": "administrative", "strategic": "administrative", "rail": "rail", "regauge": "regauge"}
MODES |= {"overrun": ""}


def pick_up(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Targets | Refusal:
    if not pieces:
        return Refusal("Choose a unit")
    if now.state.steps and isinstance(step := now.state.steps[-1], Retreat):
        return step.pick_up(now, pieces)
    if pieces[0].space is None:
        return reinforcements.pick_up(now, pieces)
    return reach.reach(now, pieces, MODES.get(mode, ""))


def offers(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    if pieces[0].space is None:
        sites = reinforcements.pick_up(now, pieces)
        return [Offer("Place", refusal=sites) if isinstance(sites, Refusal) else Offer("Place", targets=sites)]
    if len({(piece.space, piece.side) for piece in pieces}) > 1:
        return []
    orders = _orders(now, pieces)
    if now.acting(pieces[0].side, terms.MOVEMENT, terms.EXPLOITATION):
        return [*reach.offers(now, pieces), *orders]
    # Greyed ways of moving and of doing damage would bury what can be done in this phase.
    return [offer for offer in orders if offer.group != field_work.DAMAGE]


def _orders(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    return [*resources.carrying_offers(now, pieces), *construction.offers(now, pieces), *labor.offers(now, pieces)]


def refusal(now: Situation, action: Action, prompt: Callable[[], Prompt]) -> Refusal | None:
    if isinstance(action, Move):
        return reach.move_refusal(now, action)
    pieces = action.summary.pieces
    if not pieces:
        found = prompt()
        candidates = [*found.offers, Offer("", targets=found.targets)]
    else:
        # A task is offered to its first unit, whichever others join in.
        first = now.pieces[pieces[0]]
        candidates = offers(now, [first]) if first.space is None else _orders(now, [first])
    for offer in candidates:
        if offer.action == action:
            return offer.refusal
        if offer.targets and action in offer.targets.actions():
            return None
    if isinstance(action, attack.OpenAttack | reinforcements.Arrive):
        for offer in candidates:
            if offer.targets and not offer.group:
                return offer.targets.refusal(action.space)
    explained = action.why_not(now) if isinstance(action, construction.BeginWork | labor.Labor) else None
    return explained or Refusal(f"That cannot be done in the {now.phase} phase")


def perform(play: Play, action: Action) -> None:
    if isinstance(action, Move):
        reach.make_move(play, action)
    elif isinstance(action, PhaseAction):
        action.perform(play)
