"""Supply units: their Attack Supply points, merging and spending (ASP-1 to ASP-6)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import to_box
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import served_from


def depots(now: Situation, side: str) -> list[Piece]:
    return _depots(now, side).pieces


@per_piece
def _depots(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and piece.space is not None and bool(now.profile(piece).supply)


def points(depot: Piece) -> int:
    return 2 if terms.DUMP in depot.marks else 1


def spend(play: Play, id: str, purpose: str, *rules: str) -> None:
    """ASP-3."""
    depot = play.piece(id)
    play.log(f"{play.now.name(depot)} spends an ASP {purpose}", *rules, "ASP-3", space=depot.space)
    if terms.DUMP in depot.marks:
        play.unmark([id], terms.DUMP)
    else:
        to_box(play, id, terms.POOL)


def nearest_cover(now: Situation, side: str, hexes: Iterable[Space], promised: Counter[str]) -> list[Piece] | None:
    """ASP-2: few and near supply units that together reach all these hexes, or None if none do."""
    stock = [depot for depot in depots(now, side) if points(depot) > promised[depot.id]]
    wanting, chosen = set(hexes), []

    def merit(depot: Piece) -> tuple[int, int]:
        lengths = [length for space, length in served_from(now, depot).items() if space in wanting]
        return len(lengths), -sum(lengths)

    while wanting:
        near = (d for d in stock if any(now.grid.distance(where(d), s) <= now.charts.supply.loc for s in wanting))
        best = max(near, key=merit, default=None)
        if best is None or not merit(best)[0]:
            return None
        chosen.append(best)
        wanting -= served_from(now, best).keys()
    return chosen


def covers(now: Situation, chosen: Sequence[Piece], space: Space) -> bool:
    return any(space in served_from(now, depot) for depot in chosen)


def offers(now: Situation, piece: Piece) -> list[Offer]:
    if not now.profile(piece).supply or piece.space is None:
        return []
    timing: Refusal | None = None
    if not now.acting(piece.side, "movement", "motorized"):
        timing = refuse("Only in its side's movement phases", "ASP-1")
    if terms.DUMP in piece.marks:
        warning = "The dump's other ASP is forfeited (ASP-1)."
        return [Offer("Turn into one MSU", UnpackDump(piece.id), refusal=timing, warning=warning)]
    other = _partner(now, piece)
    alone = None if other else refuse("It takes two MSUs in one hex", "ASP-1")
    return [Offer("Merge into a dump", MergeDump(piece.id), refusal=timing or alone)]


def _partner(now: Situation, piece: Piece) -> Piece | None:
    stack = now.at(where(piece))
    alike = (p for p in stack if p.side == piece.side and now.profile(p).supply and terms.DUMP not in p.marks)
    return next((other for other in alike if other.id != piece.id), None)


class MergeDump(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        piece = play.piece(self.piece)
        other = _partner(play.now, piece)
        assert other is not None
        to_box(play, other.id, terms.POOL)
        play.mark([piece.id], terms.DUMP)
        play.log(f"Two MSUs merge into a dump in {play.now.board.title(where(piece))}", "ASP-1", space=piece.space)


class UnpackDump(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        play.unmark([self.piece], terms.DUMP)
        play.log("A dump becomes one MSU, and forfeits an ASP", "ASP-1", space=play.piece(self.piece).space)
