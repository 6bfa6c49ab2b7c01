"""Reading prompts and reach, as every strategy must."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Offer, Target, Targets
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice

_A = TypeVar("_A", bound=Action)


def usable(offers: Iterable[Offer], kind: type[Action]) -> list[Offer]:
    return [offer for offer, _ in with_actions(offers, kind)]


def with_actions(offers: Iterable[Offer], kind: type[_A]) -> list[tuple[Offer, _A]]:
    """The open offers of one kind of action, each with its action."""
    return [(offer, offer.action) for offer in offers if isinstance(offer.action, kind) and offer.refusal is None]


def taken(offer: Offer, why: str) -> Advice:
    assert offer.action is not None
    return Advice(offer.action, f"{offer.label}: {why}")


def reach(view: Position, pieces: Iterable[Piece], mode: str = "") -> Mapping[Space, Target]:
    """Nothing is lit if the pieces cannot be picked up."""
    found = view.scenario.rules.pick_up(view, [piece.id for piece in pieces], mode)
    return found.lit if isinstance(found, Targets) else {}
