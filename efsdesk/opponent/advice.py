"""What a strategy is and answers with, and how it finds its answer among those on offer."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.position import Position, ids_of
from efsdesk.engine.prompts import Offer, Prompt, Target, Targets
from efsdesk.engine.state import Piece

if TYPE_CHECKING:
    from efsdesk.rules.hexwar.position import HexPosition

_A = TypeVar("_A", bound=Action)
_P = TypeVar("_P", bound=Position)


class Advice(NamedTuple):
    """An action, and one line that says what it is and why."""

    action: Action
    reason: str


class Strategy(Generic[_P]):
    """How the computer plays one rule system. It plays without chance: the dice vary its games enough.

    It may keep a plan through a phase, but must check it against the view, which an undo or a player can have changed.
    """

    _phase: tuple[int, str] | None = None

    def advise(self, now: _P, prompt: Prompt) -> Advice | None:
        """None means that it has no wish."""
        self.notice_phase(now, prompt.side)
        return self.decide(now, prompt)

    def notice_phase(self, now: _P, side: str) -> None:
        if self._phase != (now.state.turn, now.state.phase):
            self._phase = (now.state.turn, now.state.phase)
            self.begin_phase(now, side)

    def begin_phase(self, now: _P, side: str) -> None:
        """Forget what held only for the last one."""

    def decide(self, now: _P, prompt: Prompt) -> Advice | None:
        return None


def usable(offers: Iterable[Offer], kind: type[Action]) -> list[Offer]:
    return [offer for offer, _ in with_actions(offers, kind)]


def with_actions(offers: Iterable[Offer], kind: type[_A]) -> list[tuple[Offer, _A]]:
    """The open offers of one kind of action, each with its action."""
    return [(offer, offer.action) for offer in offers if isinstance(offer.action, kind) and offer.refusal is None]


def taken(offer: Offer, why: str) -> Advice:
    assert offer.action is not None
    return Advice(offer.action, f"{offer.label}: {why}")


def sent(now: "HexPosition", piece: Piece, lit: Mapping[Space, Target], space: Space, why: str) -> Advice | None:
    """To one of its lit hexes, unless it stands there already."""
    if space == piece.space:
        return None
    return Advice(lit[space].action, f"{now.name(piece)} to {now.board.title(space)}, {why}")


def retreat_to(now: Position, lit: Mapping[Space, Target], space: Space) -> Advice:
    return Advice(lit[space].action, f"Retreat to {now.board.title(space)}, the best ground within reach")


def reach(view: Position, pieces: Iterable[Piece], mode: str = "") -> Mapping[Space, Target]:
    """Nothing is lit if the pieces cannot be picked up."""
    found = view.scenario.rules.pick_up(view, ids_of(pieces), mode)
    return found.lit if isinstance(found, Targets) else {}
