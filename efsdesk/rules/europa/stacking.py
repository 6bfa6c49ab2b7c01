"""Stacking (EU-STK-1 to EU-STK-3)."""

from collections.abc import Sequence
from fractions import Fraction

from efsdesk.board import Space
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.charts import Limit
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.stacking import overfull
from efsdesk.rules.hexwar.terrain import Quality


def limit_of(now: Situation, space: Space) -> Limit:
    return now.charts.stacking["mountain" if Quality.MOUNTAINOUS in now.ground(space)[0] else "normal"]


def described(now: Situation, space: Space) -> str:
    limit = limit_of(now, space)
    return f"{limit.units} units, {limit.res} non-divisional REs and {limit.artillery} artillery"


def fits(now: Situation, space: Space, pieces: Sequence[Piece]) -> bool:
    """The largest units take the places that count units, which leaves the fewest REs for the rest."""
    limit = limit_of(now, space)
    if len(pieces) <= limit.units:
        return True
    profiles = sorted(
        (profile for profile in map(now.profile, pieces) if profile.stacks),
        key=lambda profile: (not profile.divisional, -profile.res),
    )
    guns = [n for n, profile in enumerate(profiles) if profile.artillery][: limit.artillery]
    rest = [profile for n, profile in enumerate(profiles) if n not in guns][limit.units :]
    return not any(profile.divisional for profile in rest) and sum((p.res for p in rest), Fraction(0)) <= limit.res


def as_many_as_fit(now: Situation, space: Space, pieces: Sequence[Piece]) -> list[Piece]:
    """Those named first are preferred."""
    kept: list[Piece] = []
    for piece in pieces:
        if fits(now, space, [*kept, piece]):
            kept.append(piece)
    return kept


def excess(now: Situation, space: Space, side: str) -> list[Piece]:
    """The units over the limit: those that the owner has named, and failing that the weakest."""
    stack = now.troops(space, side)
    if fits(now, space, stack):
        return []
    ranked = sorted(stack, key=lambda piece: (terms.EXCESS in piece.marks, -now.profile(piece).values.defense))
    kept = as_many_as_fit(now, space, ranked)
    return [piece for piece in stack if piece not in kept]


def overstacked(now: Situation, side: str, spare_excess: bool = False) -> list[Space]:
    """With `spare_excess`, units that a retreat left over the limit are not counted."""
    surely_fit = min(limit.units for limit in now.charts.stacking.values())
    counts = _own(now, side).by_space(len)
    return overfull(counts, surely_fit, lambda space: fits(now, space, counted_in(now, space, side, spare_excess)))


@per_piece
def _own(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side


def counted_in(now: Situation, space: Space, side: str, spare_excess: bool) -> list[Piece]:
    return [piece for piece in now.troops(space, side) if not (spare_excess and terms.EXCESS in piece.marks)]
