"""What a cell of the combat table costs each side (RES-1 to RES-6, ORD-3 to ORD-5)."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.combat.cover import Cover, cover_of
from efsdesk.rules.efs.combat.model import Combat, Option, defenders_in
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import specials
from efsdesk.rules.efs.terms import ADDITIONAL_RETREAT, NO_RETREAT, foe
from efsdesk.rules.hexwar.terrain import Quality

_ARMOR_FIRST = refuse("The first step lost must be armor", "RES-6")
_ANTI_ARMOR_FIRST = refuse("The first step lost must be armor, AT or AA", "RES-6")


class Toll(NamedTuple):
    """`retreat` is in hexes. The first step lost must come from `first`, for `first_why`.

    The units `held` by a forced order do not retreat with the rest, and lose `held_steps` more between them.
    """

    steps: int = 0
    retreat: int = 0
    eliminated: bool = False
    rules: tuple[str, ...] = ()
    first: tuple[str, ...] = ()
    first_why: Refusal | None = None
    held: tuple[str, ...] = ()
    held_steps: int = 0

    def told(self, who: str) -> str:
        if self.eliminated:
            return f"{who} is eliminated"
        parts = []
        if self.steps:
            parts.append(f"loses {counted(self.steps, 'step')}")
        if self.retreat:
            parts.append("retreats" if self.retreat == 2 else f"retreats {self.retreat} hexes")
        if self.held:
            parts[-1] += f", but those under No Retreat stay and lose {counted(self.held_steps, 'step')}"
        return f"{who} {' and '.join(parts)}" if parts else ""


def options_of(now: Situation) -> dict[str, Option]:
    return {name: option for special in specials(now) for name, option in special.options.items()}


def tolls(now: Situation, combat: Combat, cover: Cover, cell: str) -> tuple[Toll, Toll]:
    """The attacker's and the defender's."""
    attacking, defending = combat.orders.get(combat.side, ""), combat.orders.get(foe(combat.side), "")
    attacker, defender, starred = _read(cell, attacking, defending)
    if starred:
        attacker = _asterisk(now, combat, cover, attacker)
        if cell[0].isdigit() and not combat.options:
            attacker, defender = _attrition(now, combat, attacker, defender)
    if attacking == NO_RETREAT:
        dug_in = any(where(piece) in now.works(combat.side) for piece in combat.attackers)
        attacker = _holding_fast(now, attacker, combat.attackers, dug_in)
    if defending == NO_RETREAT:
        defender = _holding_fast(now, defender, combat.defenders(now), cover.fortified)
    elif combat.bound and defender.retreat:
        defender = _partly_held(now, combat, defender)
    return attacker, defender


def meaning(cell: str, attacker: Toll, defender: Toll) -> str:
    idle = "no effect: the asterisk costs this attack nothing" if "*" in cell else "no effect"
    return "; ".join(filter(None, (attacker.told("attacker"), defender.told("defender")))) or idle


@cache
def _read(cell: str, attacking: str, defending: str) -> tuple[Toll, Toll, bool]:
    """Each side's toll under its order, and whether the attacker's has an asterisk."""
    for_attacker, for_defender = cell.split("/")
    return _printed(for_attacker, attacking), _printed(for_defender, defending), "*" in for_attacker


def _printed(code: str, order: str) -> Toll:
    """RES-1 and ORD-5."""
    if code == "e":
        return Toll(eliminated=True)
    steps = int(code[0]) if code[0].isdigit() else 0
    if "R" not in code:
        return Toll(steps)
    return Toll(max(0, steps - 1), 3, rules=("ORD-5",)) if order == ADDITIONAL_RETREAT else Toll(steps, 2)


def _asterisk(now: Situation, combat: Combat, cover: Cover, toll: Toll) -> Toll:
    """RES-4 and RES-5."""
    if extra := sum((not combat.supplied, combat.mandated, cover.fortified)):
        rules = (*toll.rules, "RES-4") if combat.supplied else (*toll.rules, "RES-4", "ASP-4")
        toll = toll._replace(steps=toll.steps + extra, rules=(*rules, cover.works.bleeds) if cover.works else rules)
    for name in sorted(combat.options):
        option = options_of(now)[name]
        payers, rules = ids_of(option.payers(now, combat)), (*toll.rules, *option.why.rules)
        toll = toll._replace(steps=max(1, toll.steps), rules=rules, first=payers, first_why=option.why)
    return toll


def _attrition(now: Situation, combat: Combat, attacker: Toll, defender: Toll) -> tuple[Toll, Toll]:
    """RES-6."""
    anti_armor = _anti_armor(now, combat.side, combat.hexes)
    if not anti_armor:
        return attacker, defender
    armor = [piece for piece in combat.attackers if now.profile(piece).armor]
    if not armor:
        return attacker, defender
    return (
        attacker._replace(first=ids_of(armor), first_why=_ARMOR_FIRST),
        defender._replace(first=anti_armor, first_why=_ANTI_ARMOR_FIRST),
    )


@cached
def _anti_armor(now: Situation, attacker: str, hexes: tuple[Space, ...]) -> tuple[str, ...]:
    return ids_of([piece for piece in defenders_in(now, attacker, hexes) if now.profile(piece).anti_armor])


def _holding_fast(now: Situation, toll: Toll, force: Sequence[Piece], fortified: bool) -> Toll:
    """ORD-3 and ORD-4."""
    if not toll.retreat:
        return toll
    sheltered = fortified or any(Quality.SHELTERS in now.terrain.at(where(piece)) for piece in force)
    rules = ("ORD-3",) if sheltered or all(now.profile(piece).german for piece in force) else ("ORD-3", "ORD-4")
    return toll._replace(steps=toll.steps + len(rules), retreat=0, rules=(*toll.rules, *rules))


def _partly_held(now: Situation, combat: Combat, toll: Toll) -> Toll:
    """NKV-1: the R is turned into a loss only in the hexes that are bound."""
    held = [piece for piece in combat.defenders(now) if piece.space in combat.bound]
    starts = [where(piece) for piece in combat.attackers]
    fortified = any(cover_of(now, combat.side, starts, space, held).fortified for space in combat.bound)
    price = _holding_fast(now, Toll(retreat=toll.retreat), held, fortified)
    return toll._replace(held=ids_of(held), held_steps=price.steps, rules=(*toll.rules, *price.rules))
