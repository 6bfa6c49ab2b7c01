"""The worksheet of a combat (CBT-3, CBT-5). The preview and the resolution both read it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import together
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item, Worksheet, total
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat import artillery, bonuses, strength
from efsdesk.rules.efs.combat.cover import Cover, cover_of
from efsdesk.rules.efs.combat.eligibility import special_reach
from efsdesk.rules.efs.combat.model import Assault, Combat, ForcedOrder
from efsdesk.rules.efs.combat.results import meaning, tolls
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import NO_RETREAT, foe
from efsdesk.rules.hexwar.words import counted, in_a_row


class Reckoning(NamedTuple):
    """`combat` has any forced order filled in, and `cover` is that of the hex which best suits the defender."""

    sheet: Worksheet
    combat: Combat
    cover: Cover
    forced: ForcedOrder | None


def reckon(now: Situation, combat: Combat) -> Reckoning:
    """DEC-4: against several hexes, the terrain that is worst for the attacker."""
    forced = forced_order(now, combat)
    if forced and forced.leaves_free(combat):
        combat = replace(combat, bound=forced.hexes)
    elif forced:
        combat = replace(combat, orders={**combat.orders, foe(combat.side): forced.order})
    sheets = [_against(now, combat, target, forced) for target in combat.hexes]

    def prospects(found: Reckoning) -> Fraction | int:
        column = now.charts.combat.column(int(found.sheet.attack), int(found.sheet.defense))
        return (-99 if column is None else column) - found.sheet.drm

    return min(sheets, key=prospects)


def forced_order(now: Situation, combat: Combat) -> ForcedOrder | None:
    return next(filter(None, (special.forced_order(now, combat) for special in now.specials)), None)


def _against(now: Situation, combat: Combat, target: Space, forced: ForcedOrder | None) -> Reckoning:
    chart, defenders = now.charts.combat, combat.defenders(now)
    cover = cover_of(now, combat.side, [where(piece) for piece in combat.attackers], target, defenders)
    guns = combat.guns if combat.supplied else ()

    attack = strength.attack_items(now, combat.attackers, target)
    attack += artillery.support_items(now, guns, target, int(total(attack)))
    attack += [Item(f"{now.name(gun)}: no support without supply", 0, ("ASP-4",)) for gun in combat.guns if not guns]
    firing = {gun.id for gun in combat.defending_guns}
    defense = strength.defense_items(now, [piece for piece in defenders if piece.id not in firing])
    defense += artillery.support_items(now, combat.defending_guns, target, int(total(defense)))

    assault = _assault(now, combat, target, cover, guns, forced)
    assault.notes += [
        Item(f"{now.name(gun)} supports its own hex, and so adds no defense", None, ("ART-6",))
        for gun in combat.defending_guns
        if gun.space in combat.hexes
    ]
    for special in now.specials:
        special.amend(now, assault)
    modifiers = strength.capped(assault.modifiers, "CBT-5")

    attacking, defending = int(total(attack)), int(total(defense))
    column = chart.column(attacking, defending)
    faces = tuple(
        "e/-" if column is None else chart.result(column, face + int(total(modifiers))) for face in range(1, 11)
    )
    if column is None:
        assault.notes.append(Item(f"Odds below {chart.columns[0]} eliminate the attackers", None, ("CBT-3",)))
    elif not defending or attacking != chart.ratio(column) * defending:
        assault.notes.append(Item(f"{attacking} to {defending} is fought at {chart.columns[column]}", None, ("CBT-3",)))
    sheet = Worksheet(
        title=f"Attack on {in_a_row(map(now.board.title, combat.hexes))}",
        refusal=together(assault.refusals),
        attack_items=tuple(attack),
        defense_items=tuple(defense),
        modifiers=tuple(modifiers),
        notes=tuple(assault.notes),
        odds=_odds(now, attacking, defending),
        columns=chart.columns,
        faces=faces,
        meanings={cell: meaning(cell, *tolls(now, combat, cover, cell)) for cell in dict.fromkeys(faces)},
        hint=_next_column(now, column, attacking, defending),
        provisional=_provisional(now, combat, attacking, defending),
    )
    return Reckoning(sheet, combat, cover, forced)


def _assault(
    now: Situation, combat: Combat, target: Space, cover: Cover, guns: Sequence[Piece], forced: ForcedOrder | None
) -> Assault:
    drm, defenders, defender = now.charts.combat.modifiers, combat.defenders(now), foe(combat.side)
    lines = list(cover.items)
    if forced and target in forced.hexes:
        lines.append(Item(forced.text, drm["no-retreat"], (*forced.rules, "ORD-3", "CBT-5")))
    elif combat.orders.get(defender) == NO_RETREAT:
        lines.append(Item("Defender under No Retreat", drm["no-retreat"], ("ORD-3", "CBT-5")))
    if forced and target not in forced.hexes:
        lines.append(Item(forced.text, None, forced.rules))
    headroom = int(total(lines))
    if not combat.supplied:
        lines.append(Item("No Attack Supply", drm["no-attack-supply"], ("ASP-4", "CBT-5")))
    for mark, text in ((terms.OOS, "A defender is Out of Supply"), (terms.OVERRUN, "A defender is marked Overrun")):
        if any(mark in piece.marks for piece in defenders):
            lines.append(Item(text, drm[mark], ("CBT-5",)))
    lines += filter(None, [bonuses.combined_arms(now, combat, target, cover), *bonuses.integrity(now, combat)])
    for side, sign in ((combat.side, -1), (defender, 1)):
        if combat.air.get(side):
            lines.append(Item(f"{side.capitalize()} close air support", sign * combat.air[side], ("AIR-17", "CBT-5")))
    for piece in combat.attackers:
        if rule := special_reach(now, piece, target):
            lines.append(Item(f"{now.name(piece)} attacks from the water", None, (rule,)))
    if combat.mandated:
        lines.append(Item("A Mandated Attack: an asterisk costs one more step", None, ("MAN-1", "RES-4")))
    if cover.fortified:
        name, own = (cover.works.name, [cover.works.bleeds]) if cover.works else ("fortified line", [])
        lines.append(Item(f"Against a {name}, an asterisk costs one more step", None, (*own, "RES-4")))
    modifiers, notes = [i for i in lines if i.value is not None], [i for i in lines if i.value is None]
    return Assault(combat, target, cover, guns, modifiers, [*cover.notes, *notes], [], headroom)


def _odds(now: Situation, attack: int, defense: int) -> str:
    chart = now.charts.combat
    column = chart.column(attack, defense)
    return f"below {chart.columns[0]}" if column is None else chart.columns[column]


def _next_column(now: Situation, column: int | None, attack: int, defense: int) -> str:
    chart, following = now.charts.combat, 0 if column is None else column + 1
    if following == len(chart.columns):
        return "This is the highest column"
    needed = math.ceil(chart.ratio(following) * defense) - attack
    return f"{counted(needed, 'more attack point')} would reach {_odds(now, attack + needed, defense)}"


def _provisional(now: Situation, combat: Combat, attack: int, defense: int) -> str:
    defenders = combat.defenders(now)
    span = strength.defense_span(now, defenders, defense)
    if span is None:
        return ""
    odds = f"odds from {_odds(now, attack, span[1])} to {_odds(now, attack, span[0])}"
    return f"{strength.unknown_defense(now, defenders, defense)}: {odds}"
