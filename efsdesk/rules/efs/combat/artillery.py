"""Artillery support (ART-1 to ART-6)."""

from collections import Counter
from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, first_of, refuse, together
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.events import held
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item, total
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.combat.cover import denied_to_all
from efsdesk.rules.efs.combat.eligibility import sits_out
from efsdesk.rules.efs.combat.model import ATTACK, Combat
from efsdesk.rules.efs.combat.strength import halved
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import special_refusal
from efsdesk.rules.efs.terms import AXIS, MUD, SNOW, foe
from efsdesk.rules.hexwar.combat.choosing import as_many_as
from efsdesk.rules.hexwar.terrain import Quality

_AXIS_LIMIT = 4


def in_range(now: Situation, side: str, hexes: Sequence[Space]) -> list[Piece]:
    return [gun for gun in _guns(now, side).pieces if _reaches(now, gun, hexes)]


@per_piece
def _guns(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and piece.space is not None and now.profile(piece).artillery


def cannot_support(now: Situation, gun: Piece, combat: Combat) -> Refusal | None:
    if refusal := sits_out(now, gun):
        return refusal
    name, space, attacking = now.name(gun), where(gun), gun.side == combat.side
    by_hex = [special_refusal(now, gun, "support" if attacking else "defensive-support", s) for s in combat.hexes]
    refusals = by_hex[:1] if all(by_hex) else []
    if not _reaches(now, gun, combat.hexes) and not any(refusals):
        refusals.append(refuse(f"{name} is out of range", "ART-1"))
    if terms.OVERRUN in gun.marks:
        refusals.append(refuse(f"{name} is marked Overrun", "OVR-11"))
    if attacking and terms.DO_NOT_MOVE in gun.marks:
        refusals.append(refuse(f"{name} is marked Do Not Move", "REPL-4"))
    if attacking:
        refusals.append(held.refusal(gun, name))
    else:
        refusals += _not_in_defense(now, gun, combat)
    controlled_by = now.zoc(foe(gun.side)).get(space, ())
    if controlled_by and not (set(controlled_by) & set(combat.hexes) if attacking else space in combat.hexes):
        refusals.append(refuse(f"{name} is pinned by an enemy ZOC", "ART-5"))
    return together(refusals)


def _not_in_defense(now: Situation, gun: Piece, combat: Combat) -> list[Refusal | None]:
    name, space = now.name(gun), where(gun)
    refusals = [denied_to_all([now.profile(piece).no_support for piece in combat.defenders(now)])]
    if terms.OOS in gun.marks:
        refusals.append(refuse(f"{name} is Out of Supply", "SUP-13"))
    if terms.ROUTED in gun.marks and space in combat.hexes:
        refusals.append(refuse(f"{name} has just retreated", "RET-6"))
    attacked = space in combat.hexes or space in now.layer(ATTACK)
    if attacked and all(now.profile(piece).artillery for piece in now.troops(space, gun.side)):
        refusals.append(refuse(f"{name} is attacked with no other troops in its hex", "ART-6"))
    return refusals


def silent_guns(now: Situation, combat: Combat) -> list[Item]:
    """Why each of the defender's guns that is in range may not fire."""
    refusals = (cannot_support(now, gun, combat) for gun in in_range(now, foe(combat.side), combat.hexes))
    return [Item(f"No defensive support: {why.text}", None, why.rules) for why in dict.fromkeys(refusals) if why]


def too_many(now: Situation, guns: Sequence[Piece], hexes: Sequence[Space]) -> Refusal | None:
    """ART-3 and HQ-5."""
    limited = [gun for gun in guns if now.profile(gun).limited_support]
    if len(limited) < 2:
        return None
    own = [rule for gun in limited for rule in now.profile(gun).limit_rules]
    if limited[0].side == AXIS:
        text = f"The Axis may use {_AXIS_LIMIT} artillery units in a combat"
        return refuse(text, "ART-3", *own) if len(limited) > _AXIS_LIMIT else None
    stacked = Counter(where(gun) for gun in limited)
    extra, smothered = 0, False
    for space, count in stacked.items():
        hqs = [hq for hq in now.hqs_over(space, operational=True) if hq.space == space]
        if hqs and command.paralysed(now, space):
            smothered = True
        else:
            extra += min(count, sum(command.command_value(now, hq) for hq in hqs))
    if hq := first_of(command.paralysed(now, space) for space in hexes):
        return refuse(f"{now.name(hq)} is non-op, so only one Soviet artillery unit may fire", "HQ-5", "ART-3", *own)
    text = "The Soviets may use one artillery unit, and more only with an operational HQ in their hex"
    if smothered:
        own.append("HQ-4")
    return refuse(text, "ART-3", *own) if len(limited) - extra > 1 else None


def cannot_join(now: Situation, gun: Piece, firing: Sequence[Piece], combat: Combat) -> Refusal | None:
    """Why a gun may not be added to those of its side that are `firing`."""
    return cannot_support(now, gun, combat) or too_many(now, [*firing, gun], combat.hexes)


def usable(now: Situation, guns: Sequence[Piece], combat: Combat) -> tuple[Piece, ...]:
    """Those of the chosen guns that may still fire: the position can change after they are chosen."""
    able = (gun for gun in guns if not cannot_support(now, gun, combat))
    return tuple(as_many_as(able, lambda firing: not too_many(now, firing, combat.hexes)))


def support_items(now: Situation, guns: Sequence[Piece], target: Space, others: int) -> list[Item]:
    """`others` is the strength of the side's other units in the combat."""
    items = [
        Item(f"{now.name(gun)} in support", now.values(gun).attack, ("ART-1", *now.profile(gun).support_rules))
        for gun in guns
    ]
    swamp = now.terrain.at(target).having(Quality.SWAMP)
    causes = ["Mud"] if now.weather_at(target) == MUD else []
    if swamp and now.season_at(target) != SNOW:
        causes.append(swamp.noun)
    if items and causes:
        items.append(halved(int(total(items)), len(causes), " and ".join(causes), "ART-4", *now.weather_rules(target)))
    if total(items) > others:
        items.append(Item(f"Support cannot exceed the other units' {others}", others - total(items), ("ART-2",)))
    return items


def _reaches(now: Situation, gun: Piece, hexes: Sequence[Space]) -> bool:
    return any(now.grid.distance(where(gun), space) <= now.profile(gun).range for space in hexes)
