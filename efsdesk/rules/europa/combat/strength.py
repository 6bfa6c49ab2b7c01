"""Each unit's modified strength (EU-SPT-1, EU-SPT-2, EU-ART-1, EU-ART-2, EU-SUP-5, EUE-1 to EUE-4)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item, figure
from efsdesk.rules.europa import stacking, terms
from efsdesk.rules.europa.combat import cover
from efsdesk.rules.europa.combat.cover import Feature
from efsdesk.rules.europa.engineers import assault
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.terrain import Quality

_HALF, _SAME = Fraction(1, 2), Fraction(1)


class Effect(NamedTuple):
    """With a `factor` of 1 it says why a unit escapes what others suffer."""

    factor: Fraction
    text: str
    rules: tuple[str, ...]


def attack_items(now: Situation, attackers: Sequence[Piece], target: Space, fortification: str) -> list[Item]:
    features = cover.of_hex(now, target, fortification)
    items = []
    for piece in attackers:
        met = [*features, *cover.crossed(now, piece, target)]
        company = [other for other in attackers if other.space == piece.space]
        effects = [*_condition(now, piece, company, target), *_assault(now, piece, met), *_terrain(now, piece, met)]
        river = now.river(where(piece), target)
        if river and now.frozen(river, target) and not now.profile(piece).artillery:
            effects.append(Effect(_SAME, "the river is frozen", ("EU-WEA-2",)))
        items.append(_item(now, piece, now.profile(piece).values.attack, effects))
    return _limit_artillery(now, attackers, items, ("EU-ART-1", "EU-ART-2"))


def idle_defenders(now: Situation, target: Space, side: str) -> dict[str, Item]:
    """Those that share the result but add nothing."""
    idle = {
        piece.id: Item(f"{now.name(piece)} is over the stacking limit", 0, ("EU-STK-3",))
        for piece in stacking.excess(now, target, side)
    }
    for piece in now.troops(target, side):
        if terms.RETREATED in piece.marks:
            idle[piece.id] = Item(f"{now.name(piece)} has just retreated here", 0, ("EU-RET-3",))
    return idle


@cached
def active_defenders(now: Situation, target: Space, side: str) -> list[Piece]:
    idle = idle_defenders(now, target, side)
    return [piece for piece in now.troops(target, side) if piece.id not in idle]


@cached
def defense_items(now: Situation, target: Space, side: str) -> list[Item]:
    active = active_defenders(now, target, side)
    items = [_item(now, p, now.profile(p).values.defense, list(_condition(now, p, active, target))) for p in active]
    rules = ("EU-ART-1",) if side == terms.AXIS else ("EU-ART-1", "EU-ART-2")
    return [*_limit_artillery(now, active, items, rules), *idle_defenders(now, target, side).values()]


def _item(now: Situation, piece: Piece, printed: int, effects: Sequence[Effect]) -> Item:
    value, words = Fraction(printed), [f"{now.name(piece)}: {printed}"]
    if not printed:
        return Item(words[0], value)
    for effect in effects:
        value *= effect.factor
        words.append(effect.text if effect.factor == 1 else f"×{figure(effect.factor)} {effect.text}")
    rules = [rule for effect in effects for rule in effect.rules]
    if sum(effect.factor < 1 for effect in effects) > 1:
        rules.append("EU-GEN-5")
    return Item(", ".join(words), value, tuple(dict.fromkeys(rules)))


def _condition(now: Situation, piece: Piece, company: Sequence[Piece], target: Space) -> Iterator[Effect]:
    """Support and supply. `company` are the units of its hex that take part."""
    profile = now.profile(piece)
    if not (profile.self_supported or profile.supports):
        providers = [now.profile(other) for other in company if now.profile(other).supports]
        if providers:
            if all(provider.artillery for provider in providers):
                yield Effect(_SAME, "supported by artillery", ("EU-SPT-1",))
        elif assault.self_supported(now, piece, target):
            yield Effect(_SAME, "self-supported", ("EUE-9",))
        else:
            yield Effect(_HALF, "unsupported", ("EU-SPT-2",))
    if now.unsupplied(piece) >= 2:
        yield Effect(_HALF, "out of supply", ("EU-SUP-5",))


def _assault(now: Situation, piece: Piece, features: Sequence[Feature]) -> Iterator[Effect]:
    if assault.doubled(now, piece, [feature.kind for feature in features]):
        yield Effect(Fraction(2), "assault engineers", ("EUE-4",))
    elif now.profile(piece).kind == "assault-engineer" and any(
        Quality.ENGINEER_BONUS in feature.kind for feature in features
    ):
        yield Effect(_SAME, "not doubled here", ("EUE-7",))


def _terrain(now: Situation, piece: Piece, features: Sequence[Feature]) -> Iterator[Effect]:
    profile = now.profile(piece)
    if profile.artillery:
        return
    as_engineer = ("EUE-3",) if profile.kind == "assault-engineer" else ()
    for feature in features:
        kind = feature.kind
        own = ("EUE-1",) if Quality.ENGINEER_OBJECTIVE in kind else ()
        if "EU-WEA-2" in feature.rules:
            yield Effect(_SAME, "the swamp is frozen", ("EU-WEA-2",))
        if kind.divisor == 1:
            continue
        if profile.mountaineers and any(kind.mountain_cost.values()):
            yield Effect(_SAME, "mountain troops", feature.rules)
        elif Quality.SPARES_ENGINEERS in kind and profile.combat_engineer:
            rules = own or feature.rules
            yield Effect(_SAME, f"not halved by the {feature.title}", (*rules, *as_engineer))
        else:
            like_all = ("EUE-2",) if profile.combat_engineer and Quality.HALVES_ENGINEERS in kind else ()
            yield Effect(Fraction(1, kind.divisor), feature.title, (*own, *like_all, *feature.rules))


def _limit_artillery(now: Situation, pieces: Sequence[Piece], items: list[Item], rules: tuple[str, ...]) -> list[Item]:
    """The strongest guns that fit within the other REs count in full, and the rest add 1 between them."""
    guns = [n for n, piece in enumerate(pieces) if now.profile(piece).artillery and items[n].value]
    if not guns:
        return items
    room = now.res(piece for piece in pieces if not now.profile(piece).artillery)

    def worth(chosen: Sequence[int]) -> Fraction:
        return sum((Fraction(items[n].value or 0) for n in chosen), Fraction(0))

    best: dict[Fraction, tuple[int, ...]] = {Fraction(0): ()}
    for n in guns:
        for res, chosen in list(best.items()):
            more = res + now.profile(pieces[n]).res
            if more <= room and worth((*chosen, n)) > worth(best.get(more, ())):
                best[more] = (*chosen, n)
    fitting = max(best.values(), key=worth)
    spare = [n for n in guns if n not in fitting]
    if worth(spare) <= 1:
        return items
    text = f"{now.names(pieces[n] for n in spare)}: artillery beyond the {figure(room)} other REs"
    return [*(item for n, item in enumerate(items) if n not in spare), Item(text, 1, rules)]
