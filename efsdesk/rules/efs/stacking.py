"""The stacking limit (STK-1)."""

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Pick
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.efs.boxes import destroy
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.hexwar.words import counted


def overstacked(now: Situation, side: str) -> dict[Space, int]:
    """Each hex over the limit, and its stacking points."""
    limit, found = now.charts.stacking_limit, {}
    for space, printed in _points(now, side).by_space(sum).items():
        if printed <= limit:
            continue
        stack = now.troops(space, side)
        exempt = [extra for special in now.specials if (extra := special.unstacked(now, stack))] if stack else []
        if (points := now.stacking(stack) - now.stacking(exempt)) > limit:
            found[space] = points
    return dict(sorted(found.items()))


@per_piece
def _points(now: Situation, piece: Piece, side: str) -> int:
    return now.stacking([piece]) if piece.side == side else 0


class Overstacked(Decision, frozen=True, kw_only=True, tag="thin"):
    """The owner eliminates the excess, a unit at a time."""

    def moot(self, position: Situation) -> bool:
        # A scenario may open overstacked: its owner has the first phase in which to spread out.
        return position.free_play or position.phase.kind == "set-up" or not overstacked(position, self.side)

    def prompt(self, position: Situation) -> Prompt:
        space, points = next(iter(overstacked(position, self.side).items()))

        def offer(piece: Piece) -> Offer:
            detail = counted(position.stacking([piece]), "stacking point")
            return Offer(position.name(piece), Pick(piece.id), detail=detail, group="Eliminate", piece=piece.id)

        offers = tuple(offer(piece) for piece in position.troops(space, self.side) if position.stacking([piece]))
        limit = position.charts.stacking_limit
        text = f"{position.board.title(space)} holds {points} of {limit} points. Click a unit to eliminate (STK-1)."
        return Prompt(self.side, "Overstacked", text, offers, focus=space)

    def answer(self, draft: Play, action: Action) -> None:
        assert isinstance(action, Pick)
        destroy(draft, action.piece, "STK-1")
        draft.then(self)


Thin = Overstacked
