"""Stacking (EU-STK-1 to EU-STK-3)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from efsdesk.board import Space
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.charts import Limit
from efsdesk.rules.europa.profile import Profile
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.combat.choosing import as_many_as
from efsdesk.rules.hexwar.terrain import Quality


def limit_of(now: Situation, space: Space) -> Limit:
    ground, _ = now.ground(space)
    return now.charts.stacking["mountain" if Quality.MOUNTAINOUS in ground else "normal"]


def described(now: Situation, space: Space) -> str:
    limit = limit_of(now, space)
    return f"{limit.units} units, {limit.res} non-divisional REs and {limit.artillery} artillery"


def fits(now: Situation, space: Space, pieces: Sequence[Piece]) -> bool:
    limit = limit_of(now, space)
    return len(pieces) <= limit.units or _within(limit, map(now.profile, pieces))


def _within(limit: Limit, stack: Iterable[Profile]) -> bool:
    """The largest units take the places that count units, which leaves the fewest REs for the rest."""
    profiles = sorted(
        (profile for profile in stack if profile.stacks),
        key=lambda profile: (not profile.divisional, -profile.res),
    )
    guns = [n for n, profile in enumerate(profiles) if profile.artillery][: limit.artillery]
    rest = [profile for n, profile in enumerate(profiles) if n not in guns][limit.units :]
    return not any(profile.divisional for profile in rest) and sum((p.res for p in rest), Fraction(0)) <= limit.res


def as_many_as_fit(now: Situation, space: Space, pieces: Sequence[Piece]) -> list[Piece]:
    """Those named first are preferred."""
    return as_many_as(pieces, lambda group: fits(now, space, group))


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
    return sorted(_counted(now, side, spare_excess).by_space(_too_many))


@per_piece
def _counted(now: Situation, piece: Piece, side: str, spare_excess: bool) -> tuple[Limit, Profile] | None:
    """With the limit of its hex, so that a move has only its own stacks judged again."""
    if piece.side != side or piece.space is None or not _counts(now, piece, spare_excess):
        return None
    return limit_of(now, piece.space), now.profile(piece)


def _too_many(stack: list[tuple[Limit, Profile]]) -> bool | None:
    limit = stack[0][0]
    return None if len(stack) <= limit.units or _within(limit, (profile for _, profile in stack)) else True


def _counts(now: Situation, piece: Piece, spare_excess: bool) -> bool:
    return now.fights(piece) and not (spare_excess and terms.EXCESS in piece.marks)


def weakest_first(now: Situation, space: Space, side: str, *, spare_excess: bool) -> list[Piece]:
    """The units that count toward a hex's limit."""
    stack = (p for p in now.troops(space, side) if _counts(now, p, spare_excess) and now.profile(p).stacks)
    return sorted(stack, key=lambda piece: now.profile(piece).values.defense)


def crowded(now: Situation, side: str) -> list[Space]:
    """What a retreat overstacked has until the end of its next movement phase."""
    moving = now.phase in (terms.MOVEMENT, terms.EXPLOITATION) and not now.free_play
    return overstacked(now, side, now.phase == terms.EXPLOITATION) if moving else []
