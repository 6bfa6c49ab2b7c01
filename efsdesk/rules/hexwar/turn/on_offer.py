"""An action is legal exactly when it is on offer, so the buttons, the lights and the verdict cannot disagree."""

from collections.abc import Callable, Sequence

from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Offer, Targets
from efsdesk.engine.steps import pending_prompt


def offer_of(label: str, choice: Targets | Refusal) -> Offer:
    return Offer(label, refusal=choice) if isinstance(choice, Refusal) else Offer(label, targets=choice)


def prompted(now: Position) -> list[Offer]:
    """What the pending decision offers with no piece picked up."""
    prompt = pending_prompt(now)
    return [*prompt.offers, Offer("", targets=prompt.targets)]


def judge(offers: Sequence[Offer], action: Action, why_not: Callable[[], Refusal]) -> Refusal | None:
    """`why_not` explains an action that is neither offered nor greyed."""
    for offer in offers:
        lit = offer.targets is not None and not offer.refusal and action in offer.targets.actions()
        if lit or (offer.action == action and not offer.refusal):
            return None
    greyed = (offer.refusal for offer in offers if offer.action == action)
    return next(greyed, None) or why_not()


def unlit(offers: Sequence[Offer], action: Action) -> Refusal | None:
    """Why its hex is not lit, if actions of its kind are on offer in other hexes."""
    spaces = action.summary.spaces
    for offer in offers:
        if offer.targets and not offer.refusal and spaces and spaces[0] not in offer.targets.lit:
            kinds = {type(target.action) for target in offer.targets.lit.values()}
            if type(action) in kinds:
                return offer.targets.refusal(spaces[0])
    return None


def undroppable(choice: Targets | Refusal, action: Action) -> Refusal | None:
    """Why its pieces cannot be picked up, or dropped in its hex."""
    if isinstance(choice, Refusal):
        return choice
    space = action.summary.spaces[0]
    return None if space in choice.lit else choice.refusal(space)


def refusal(now: Position, action: Action) -> Refusal | None:
    """Judged by all that the prompt offers, and all that the ruleset offers the action's pieces."""
    rules, pieces, offers = now.scenario.rules, action.summary.pieces, prompted(now)
    dragging = None
    if pieces:
        offers += rules.offers(now, pieces)
    if pieces and action.summary.spaces:
        dragging = rules.pick_up(now, pieces)
        offers.append(offer_of("", dragging))

    def why_not() -> Refusal:
        reason = unlit(offers, action) or (dragging and undroppable(dragging, action))
        return reason or Refusal("That cannot be done in this phase")

    return judge(offers, action, why_not)
