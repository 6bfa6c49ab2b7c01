"""What the note beside the pointer says about the space or the counter under it."""

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.display import Counter
from efsdesk.engine.prompts import Offer, Tip
from efsdesk.gui.play.board.callout import Callout
from efsdesk.gui.play.board.hand import Hand

_EFFECTS = {None: "Click to choose it", True: "Click to leave it out", False: "Click to add it"}


def on_counter(hand: Hand, counter: Counter | None) -> Callout | None:
    """What a click on it would answer."""
    offers = hand.session.piece_offers.get(counter.id, []) if counter and not hand.held else []
    return _on_offer(offers[0]) if len(offers) == 1 else None


def on_lit_space(hand: Hand, space: Space) -> Callout | None:
    assert hand.targets
    tip = hand.targets.tip(space)
    # The panel shows that worksheet already, and a copy would hide the attackers.
    repeats = tip.worksheet is not None and tip.worksheet == hand.session.prompt.worksheet
    return None if repeats and not tip.warnings else Callout.of_tip(tip)


def on_unlit_space(hand: Hand, space: Space, counter: Counter | None) -> Callout | None:
    assert hand.targets
    prompt = hand.session.prompt
    if space in hand.waypoints[-1:]:
        return Callout.of_tip(Tip("Waypoint", ("Choose where the move goes on to", "Backspace takes it back")))
    if hand.held and space != hand.space:
        others = [offer.label for offer in hand.offers if offer.targets and space in offer.targets.lit]
        advice = [f"Possible with {' or '.join(others)}: see the panel, or right-click the unit"] if others else []
        return _refused(hand, space, hand.held.refusal(space), *advice)
    # With nothing in hand, only a stack or the fringe of the choice is likely to be meant.
    enemy = counter and counter.side != prompt.side
    fringe = prompt.focus is not None and space in hand.session.board.geometry.neighbours(prompt.focus)
    return _refused(hand, space, hand.targets.refusal(space)) if not hand.held and (enemy or fringe) else None


def _on_offer(offer: Offer) -> Callout:
    if offer.refusal:
        return Callout.of_refusal(offer.label, offer.refusal)
    lines = tuple(filter(None, (offer.detail, _EFFECTS[offer.checked])))
    title = ": ".join(filter(None, (offer.group, offer.label)))
    return Callout.of_tip(Tip(title, lines, (offer.warning,) if offer.warning else ()))


def _refused(hand: Hand, space: Space, refusal: Refusal, *advice: str) -> Callout:
    return Callout.of_refusal(f"Not {hand.session.board.title(space)}", refusal, *advice)
