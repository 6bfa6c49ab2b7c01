"""Attack and defense strengths, with their halvings (GEN-3, CBT-4, DEC-5, RET-6)."""

from collections import defaultdict
from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item, total
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.charts import clamp
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.cups import hidden_defense
from efsdesk.rules.efs.terms import SNOW
from efsdesk.rules.hexwar.terrain import Quality

_MOST_DRM = 3


def attack_items(now: Situation, attackers: Sequence[Piece], target: Space) -> list[Item]:
    items = []
    sums, causes = defaultdict[int, int](int), defaultdict[int, list[str]](list)
    for piece in attackers:
        item, halvings = _attack_of(now, piece, target)
        items.append(item)
        if halvings:
            sums[len(halvings)] += now.values(piece).attack
            causes[len(halvings)] += halvings
    for times, strength in sorted(sums.items()):
        items.append(halved(strength, times, ", ".join(dict.fromkeys(causes[times])), "CBT-4"))
    return items


def halved(strength: int, times: int, cause: str, *rules: str) -> Item:
    """GEN-3: the line that takes a sum down to its half."""
    how_often = {1: "", 2: " twice"}.get(times, f" {times} times")
    text = f"{strength} halved{how_often}: {cause}"
    return Item(text, strength // 2**times - strength, (*rules, "GEN-3"))


@cached
def _attack_of(now: Situation, piece: Piece, target: Space) -> tuple[Item, list[str]]:
    """A unit's printed strength, and each cause that halves it."""
    start, profile, causes = where(piece), now.profile(piece), []
    if profile.mobility != "water":
        if (mire := now.terrain.at(start).having(Quality.HALVES_ATTACK)) and now.season_at(start) != SNOW:
            causes.append(f"out of {mire.phrase}")
        if (water := now.terrain.between(start, target).having(Quality.HALVES_ATTACK)) and now.season_at(
            target
        ) != SNOW:
            causes.append(f"over {water.phrase}")
    if profile.armor and Quality.CITY in now.terrain.at(target):
        causes.append("armor against a city")
    if profile.armor and (heights := now.terrain.at(target).having(Quality.MOUNTAINOUS)):
        causes.append(f"armor against {heights.phrase}")
    return Item(now.name(piece), now.values(piece).attack), causes


def defense_items(now: Situation, defenders: Sequence[Piece]) -> list[Item]:
    def line(piece: Piece) -> Item:
        if terms.ROUTED in piece.marks:
            return Item(f"{now.name(piece)}, just retreated", 0, ("RET-6",))
        if terms.UNTRIED in piece.marks:
            return Item(f"{now.name(piece)}, untried", 1, ("DEC-5",))
        return Item(now.name(piece), now.values(piece).defense)

    return [line(piece) for piece in defenders]


def defense_span(now: Situation, defenders: Sequence[Piece], counted: int) -> tuple[int, int] | None:
    """The least and most that a defense can prove to be, if it counts each untried unit as 1."""
    untried = [piece for piece in defenders if terms.UNTRIED in piece.marks and terms.ROUTED not in piece.marks]
    if not untried:
        return None
    least, most = hidden_defense(now, untried)
    known = counted - len(untried)
    return known + least, known + most


def unknown_defense(now: Situation, defenders: Sequence[Piece], counted: int) -> str:
    span = defense_span(now, defenders, counted)
    if span is None:
        return ""
    return f"Provisional: an untried unit counts as 1. The cup's mix allows a defense of {span[0]} to {span[1]}"


def capped(modifiers: Sequence[Item], rule: str) -> list[Item]:
    net = int(total(list(modifiers)))
    excess = clamp(net, -_MOST_DRM, _MOST_DRM) - net
    if not excess:
        return list(modifiers)
    return [*modifiers, Item(f"The net is held to {_MOST_DRM} either way", excess, (rule,))]
