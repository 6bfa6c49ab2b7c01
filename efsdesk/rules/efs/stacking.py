"""The stacking limit (STK-1)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.boxes import destroy
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.mechanisms import unstacked
from efsdesk.rules.hexwar.stacking import ExcessDecision, Overstack


def points_of(now: Situation, stack: Sequence[Piece]) -> int:
    """Those that count toward the limit."""
    return now.stacking(stack) - now.stacking(unstacked(now, stack))


def fits(now: Situation, space: Space, stack: Sequence[Piece]) -> bool:
    return points_of(now, stack) <= now.charts.stacking_limit


def crowded(now: Situation, stack: Sequence[Piece]) -> bool:
    """An engineer's leave to exceed the limit (STK-3) lapses unless it attacks."""
    return now.stacking(stack) > now.charts.stacking_limit


def overstacked(now: Situation, side: str) -> dict[Space, int]:
    """Each hex over the limit, and its stacking points."""
    limit = now.charts.stacking_limit
    doubtful = sorted(space for space, printed in _points(now, side).by_space(sum).items() if printed > limit)
    return {space: points for space in doubtful if (points := points_of(now, now.troops(space, side))) > limit}


@per_piece
def _points(now: Situation, piece: Piece, side: str) -> int:
    return now.stacking([piece]) if piece.side == side else 0


class Overstacked(ExcessDecision[Situation], frozen=True, kw_only=True, tag="thin"):
    def overstack(self, now: Situation) -> Overstack | None:
        # A scenario may open overstacked: its owner has the first phase in which to spread out.
        if now.free_play or now.phase.kind == "set-up" or not (hexes := overstacked(now, self.side)):
            return None
        space = min(hexes)
        sizes = ((piece, now.stacking([piece])) for piece in now.troops(space, self.side))
        candidates = [(piece, counted(size, "stacking point")) for piece, size in sizes if size]
        return Overstack(space, f"{hexes[space]} of {now.charts.stacking_limit} points", "STK-1", candidates)

    def eliminate(self, draft: Play, piece: Piece) -> None:
        destroy(draft, piece.id, "STK-1")
