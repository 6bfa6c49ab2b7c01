"""Stacks that are over the limit. What fits in a hex is each game's own."""

from collections.abc import Sequence

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Pick
from efsdesk.engine.draft import Draft
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.hexwar.position import H


class Overstack(Struct, frozen=True):
    """`holds` says what the hex takes, and `candidates` are the units that may go, each with a word on its size."""

    space: Space
    holds: str
    rule: str
    candidates: Sequence[tuple[Piece, str]]


class ExcessDecision(Decision[H], frozen=True, kw_only=True):
    """The owner eliminates the excess, a unit at a time. A game answers `overstack` and `eliminate`."""

    def overstack(self, now: H) -> Overstack | None:
        """The next that must be cut down."""
        raise NotImplementedError

    def eliminate(self, draft: Draft[H], piece: Piece) -> None:
        raise NotImplementedError

    def moot(self, position: H) -> bool:
        return self.overstack(position) is None

    def prompt(self, position: H) -> Prompt:
        now, stack = position, self.overstack(position)
        assert stack is not None
        offers = tuple(
            Offer(now.name(piece), Pick(piece.id), detail=size, group="Eliminate", piece=piece.id)
            for piece, size in stack.candidates
        )
        text = f"{now.board.title(stack.space)} holds {stack.holds}. Click a unit to eliminate ({stack.rule})."
        return Prompt(self.side, "Overstacked", text, offers, focus=stack.space)

    def answer(self, draft: Draft[H], action: Action) -> None:
        assert isinstance(action, Pick)
        draft.then(self)
        self.eliminate(draft, draft.piece(action.piece))
