"""Reading prompts and reach, as every strategy must."""

from collections.abc import Iterable, Mapping

from efsdesk.board import Space
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Offer, Target, Targets
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice


def usable(offers: Iterable[Offer], kind: str) -> list[Offer]:
    return [offer for offer in offers if offer.action and offer.action.kind == kind and offer.refusal is None]


def taken(offer: Offer, why: str) -> Advice:
    assert offer.action is not None
    return Advice(offer.action, f"{offer.label}: {why}")


def reach(view: Position, pieces: Iterable[Piece], mode: str = "") -> Mapping[Space, Target]:
    """Nothing is lit if the pieces cannot be picked up."""
    found = view.scenario.rules.pick_up(view, [piece.id for piece in pieces], mode)
    return found.lit if isinstance(found, Targets) else {}
