"""Soviet headquarters: their three allowances, and the drag of a non-op HQ (HQ-1 to HQ-6)."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import PHASE, SOVIET

Use = Literal["activation", "reaction", "order"]
_RULES = {"activation": "HQ-3", "reaction": "REA-2", "order": "ORD-2"}
_FREE = "free-activation"
_HELD = PHASE + "held-by."


class Grant(Struct, frozen=True):
    """An HQ's leave for one unit or order. `free` is the clause by which it costs no point."""

    hq: Piece
    use: Use
    free: str = ""

    @property
    def rule(self) -> str:
        return self.free or _RULES[self.use]


def command_value(now: Situation, hq: Piece) -> int:
    """HQ-2."""
    return max(0, now.profile(hq).command - now.interdiction(where(hq)))


def points_left(now: Situation, hq: Piece, use: Use) -> int:
    return max(0, command_value(now, hq) - hq.notes.get(PHASE + use, 0))


def has_free_activation(hq: Piece) -> bool:
    return PHASE + _FREE not in hq.notes


def means(now: Situation, hq: Piece) -> tuple[bool, bool, bool]:
    """All about an HQ that decides whether one unit in its range can be activated."""
    return terms.NON_OP in hq.marks, points_left(now, hq, "activation") > 0, has_free_activation(hq)


def paralysed(now: Situation, space: Space, side: str = SOVIET) -> Piece | None:
    """The non-op HQ that has this hex in range, if any. It hinders only Soviet units."""
    return next(iter(now.hqs_over(space, operational=False)), None) if side == SOVIET else None


@cached
def paralysed_hexes(now: Situation, side: str) -> set[Space]:
    """All those for which `paralysed` has an answer."""
    hqs = [hq for hq in now.headquarters if hq.side == side and terms.NON_OP in hq.marks]
    return {space for hq in hqs for space in now.grid.within(where(hq), now.charts.command_range)}


def grants(
    now: Situation, space: Space, use: Use, free: str = "", promised: Counter[tuple[str, str]] | None = None
) -> list[Grant] | Refusal:
    """Each HQ that could give leave in this hex, the cheapest first. `promised` is not yet paid."""
    promised = promised or Counter()
    rule = _RULES[use]
    if hindrance := paralysed(now, space):
        return refuse(f"{now.name(hindrance)} is non-op and in range, so no HQ can help here", "HQ-4", rule)
    hqs = now.hqs_over(space, operational=True)
    if not hqs:
        return refuse(f"No operational HQ is within {now.charts.command_range} hexes for the {use}", rule, "HQ-1")
    left = {hq.id: points_left(now, hq, use) - promised[hq.id, ""] for hq in hqs}
    found = [Grant(hq, use, free) for hq in hqs if free and has_free_activation(hq) and not promised[hq.id, free]]
    found += [Grant(hq, use) for hq in sorted(hqs, key=lambda hq: -left[hq.id]) if left[hq.id] > 0]
    if found:
        return found
    struck = any(now.interdiction(where(hq)) for hq in hqs)
    text = f"{now.names(hqs)}: no {use} point is left{', after interdiction' if struck else ''}"
    return refuse(text, rule, "HQ-2")


def pay(play: Play, grant: Grant) -> None:
    hq = play.piece(grant.hq.id)
    note = PHASE + (_FREE if grant.free else grant.use)
    play.put(hq.noted({note: hq.notes.get(note, 0) + 1}))


def describe(now: Situation, grant: Grant) -> str:
    left, value = points_left(now, grant.hq, grant.use), command_value(now, grant.hq)
    price = "free" if grant.free else "1 point"
    return f"{now.name(grant.hq)}: {price}; it has {left} of {value} for {grant.use}"


def note_who_is_held(play: Play) -> None:
    """HQ-6 looks at where each unit begins the phase."""
    now = play.now
    play.put(
        *(
            piece.marked(*(_HELD + hq.id for hq in hqs if hq.id != piece.id))
            for piece in now.placed(SOVIET)
            if (hqs := now.hqs_over(where(piece), operational=False))
        )
    )


def held_back(now: Situation, pieces: Sequence[Piece]) -> Refusal | None:
    """HQ-6, for pieces that are about to move together."""
    starting = [piece for piece in pieces if terms.SPENT not in piece.notes]
    for mark in sorted({mark for piece in starting for mark in piece.marks if mark.startswith(_HELD)}):
        hq = now.pieces[mark.removeprefix(_HELD)]
        allowed = max(0, now.profile(hq).recovery - 1)
        if terms.NON_OP in hq.marks and _moved_under(now)[mark] + sum(mark in p.marks for p in starting) > allowed:
            few = f"only {allowed}" if allowed else "none"
            return refuse(f"{now.name(hq)} is non-op: {few} of the units that began in its range may move", "HQ-6")
    return None


@cached
def _moved_under(now: Situation) -> Counter[str]:
    moved = (piece for piece in now.placed(SOVIET) if terms.SPENT in piece.notes)
    return Counter(mark for piece in moved for mark in piece.marks)
