"""A stack that is still over the limit when movement ends loses units (EU-STK-2, EU-STK-3)."""

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import control, stacking, terms
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar.stacking import ExcessDecision, Overstack


def crowded(now: Situation, side: str) -> list[Space]:
    """What a retreat overstacked has until the end of its next movement phase."""
    moving = now.phase in (terms.MOVEMENT, terms.EXPLOITATION) and not now.free_play
    return stacking.overstacked(now, side, now.phase == terms.EXPLOITATION) if moving else []


class Overstacked(ExcessDecision[Situation], frozen=True, kw_only=True, tag="thin"):
    def overstack(self, now: Situation) -> Overstack | None:
        if not (hexes := crowded(now, self.side)):
            return None
        stack = stacking.weakest_first(now, hexes[0], self.side, spare_excess=now.phase == terms.EXPLOITATION)
        doomed = [piece for piece in stack if terms.EXCESS in piece.marks] or stack
        return Overstack(hexes[0], stacking.described(now, hexes[0]), "EU-STK-2", [(piece, "") for piece in doomed])

    def eliminate(self, draft: Play, piece: Piece) -> None:
        draft.log(f"{draft.now.name(piece)} is overstacked and eliminated", "EU-STK-2", "EU-STK-3", space=piece.space)
        control.to_box(draft, piece.id)
