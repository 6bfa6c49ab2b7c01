"""Advance after combat (EU-RET-4, EU-STK-2)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import control, stacking, terms
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar.combat.advance import AdvanceDecision


class Advance(AdvanceDecision[Situation], frozen=True, kw_only=True, tag="advance"):
    rule = "EU-RET-4"

    target: Space

    def defender_hexes(self) -> Sequence[Space]:
        return (self.target,)

    def candidates(self, now: Situation) -> list[Piece]:
        near = (piece for piece in now.on_map(self.pieces) if piece.space in now.grid.neighbours(self.target))
        ours = (piece for piece in near if piece.side == self.side and terms.RETREATED not in piece.marks)
        return [piece for piece in ours if not now.prohibited(piece, where(piece), self.target)]

    def barred(self, now: Situation, group: Sequence[Piece], space: Space) -> Refusal | None:
        if not stacking.fits(now, space, [*now.troops(space, self.side), *group]):
            return refuse(f"The hex holds {stacking.described(now, space)}", "EU-STK-2", "EU-STK-1")
        return None

    def advance(self, draft: Play, group: Sequence[Piece], space: Space) -> None:
        draft.log(f"Advance into {draft.now.board.title(space)}: {draft.now.names(group)}", "EU-RET-4", space=space)
        for piece in group:
            draft.update(piece.id, trail=(where(piece), space))
            control.enter(draft, piece.id, [space])
