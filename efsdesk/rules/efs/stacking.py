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
    doubtful = sorted(_printed(now, side).by_space(_exceed))
    points = {space: points_of(now, now.troops(space, side)) for space in doubtful}
    return {space: count for space, count in points.items() if count > now.charts.stacking_limit}


@per_piece
def _printed(now: Situation, piece: Piece, side: str) -> tuple[int, int] | None:
    """Its points, with the limit, so that a move has only its own stacks judged again."""
    if piece.side != side or piece.space is None:
        return None
    return now.stacking([piece]), now.charts.stacking_limit


def _exceed(stack: list[tuple[int, int]]) -> bool | None:
    _, limit = stack[0]
    return sum(points for points, _ in stack) > limit or None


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
