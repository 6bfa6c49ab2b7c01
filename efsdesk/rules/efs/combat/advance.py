"""Advancing into an emptied defender hex (ADV-1, ADV-2)."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.movement.allowance import way_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import special_refusal, special_warnings
from efsdesk.rules.efs.special.mechanisms import out_of_bounds
from efsdesk.rules.hexwar.combat.advance import AdvanceDecision
from efsdesk.rules.hexwar.movement.ways import Leg


class Advance(AdvanceDecision[Situation], frozen=True, kw_only=True, tag="advance"):
    rule = "ADV-1"

    hexes: tuple[Space, ...]

    def defender_hexes(self) -> Sequence[Space]:
        return self.hexes

    def preferred(self, now: Situation) -> list[Piece]:
        return sorted(self.candidates(now), key=lambda piece: -now.values(piece).defense)

    def without(self, space: Space) -> Self:
        return replace(self, hexes=tuple(other for other in self.hexes if other != space))

    def warnings(self, now: Situation, group: Sequence[Piece], space: Space) -> tuple[str, ...]:
        return special_warnings(now, group, [space])

    def advance(self, draft: Play, group: Sequence[Piece], space: Space) -> None:
        now = draft.now
        draft.log(f"{now.does(group, 'advances', 'advance')} into {now.board.title(space)}", "ADV-1", space=space)
        for piece in group:
            leg = _way_in(now, piece, space)
            assert leg is not None
            draft.mark([piece.id], terms.MOVED)
            draft.update(piece.id, trail=(where(piece), space))
            enter(draft, piece.id, [space], "advance", way_of(now, piece).facing(leg.node))

    def barred(self, now: Situation, group: Sequence[Piece], space: Space) -> Refusal | None:
        for piece in group:
            bars = [special_refusal(now, piece, "advance"), out_of_bounds(now, piece, space)]
            if refusal := together(bars):
                return refusal
            if _way_in(now, piece, space) is None:
                return refuse(f"{now.name(piece)} cannot enter that hex", "ADV-1")
        if not now.has_room(space, group):
            return refuse("That would be over the stacking limit", "ADV-1", "STK-1")
        return None


def _way_in(now: Situation, piece: Piece, space: Space) -> Leg | None:
    way = way_of(now, piece)
    legs = way.next_hexes(way.start()) if now.values(piece).move else []
    return next((leg for leg in legs if leg.node[0] == space and (leg.bar is None or leg.one_hex)), None)
