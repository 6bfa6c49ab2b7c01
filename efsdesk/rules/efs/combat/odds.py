"""The worksheet of a combat (CBT-3, CBT-5). The preview and the resolution both read it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import together
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted, in_a_row
from efsdesk.engine.worksheet import Item, Worksheet, total
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat import artillery, bonuses, strength
from efsdesk.rules.efs.combat.cover import Cover, cover_of
from efsdesk.rules.efs.combat.eligibility import special_reach
from efsdesk.rules.efs.combat.model import Assault, Combat, ForcedOrder, defenders_in
from efsdesk.rules.efs.combat.results import meaning, tolls
from efsdesk.rules.efs.situation import Situation, charts_in
from efsdesk.rules.efs.special.base import specials
from efsdesk.rules.efs.special.mechanisms import forced_order as special_order
from efsdesk.rules.efs.terms import NO_RETREAT, foe
from efsdesk.rules.hexwar.combat.table import OddsTable


@cached
def combat_table(scenario: Scenario) -> OddsTable:
    """CBT-3 and CBT-13."""
    chart = charts_in(scenario).combat
    return OddsTable(chart.columns, chart.rows, lowest_roll=0, die=10, too_low="e/-")


class Figures(Struct, frozen=True):
    """A combat's arithmetic, against the terrain of one defender hex."""

    assault: Assault
    forced: ForcedOrder | None
    attack_items: Sequence[Item]
    defense_items: Sequence[Item]
    modifiers: Sequence[Item]
    attack: int
    defense: int
    drm: int
    column: int | None
    faces: tuple[str, ...]


class Reckoning(Struct, frozen=True):
    """`combat` has any forced order filled in, and `cover` is that of the hex which best suits the defender."""

    sheet: Worksheet
    combat: Combat
    cover: Cover
    forced: ForcedOrder | None


def figures_of(now: Situation, combat: Combat) -> Figures:
    """DEC-4: against several hexes, the terrain that is worst for the attacker."""
    forced = forced_order(now, combat.side, combat.hexes)
    if forced and forced.leaves_free(combat):
        combat = replace(combat, bound=forced.hexes)
    elif forced:
        combat = replace(combat, orders={**combat.orders, foe(combat.side): forced.order})

    def prospects(found: Figures) -> int:
        return (-99 if found.column is None else found.column) - found.drm

    return min([_against(now, combat, target, forced) for target in combat.hexes], key=prospects)


def reckon(now: Situation, combat: Combat) -> Reckoning:
    found, table = figures_of(now, combat), combat_table(now.scenario)
    attack, defense, column = found.attack, found.defense, found.column
    combat, cover, notes = found.assault.combat, found.assault.cover, found.assault.notes
    if column is None:
        notes.append(Item(f"Odds below {table.columns[0]} eliminate the attackers", None, ("CBT-3",)))
    elif not defense or attack != table.ratio(column) * defense:
        notes.append(Item(f"{attack} to {defense} is fought at {table.columns[column]}", None, ("CBT-3",)))
    sheet = Worksheet(
        title=f"Attack on {in_a_row(map(now.board.title, combat.hexes))}",
        refusal=together(found.assault.refusals),
        attack_items=tuple(found.attack_items),
        defense_items=tuple(found.defense_items),
        modifiers=tuple(found.modifiers),
        notes=tuple(notes),
        odds=_odds(now, attack, defense),
        columns=table.columns,
        faces=found.faces,
        meanings={cell: meaning(cell, *tolls(now, combat, cover, cell)) for cell in dict.fromkeys(found.faces)},
        hint=_next_column(now, found),
        provisional=_provisional(now, combat, attack, defense),
    )
    return Reckoning(sheet, combat, cover, found.forced)


def price_of_next_column(now: Situation, found: Figures) -> int | None:
    table = combat_table(now.scenario)
    following = table.following(found.column)
    return None if following is None else math.ceil(table.price(following, found.attack, found.defense))


@cached
def forced_order(now: Situation, side: str, hexes: tuple[Space, ...]) -> ForcedOrder | None:
    """On the defenders of these hexes, if `side` attacks them."""
    return special_order(now, Combat(side, hexes, ()))


def _against(now: Situation, combat: Combat, target: Space, forced: ForcedOrder | None) -> Figures:
    starts = tuple(dict.fromkeys(map(where, combat.attackers)))
    cover = _cover(now, combat.side, combat.hexes, starts, target)
    attack_items = strength.attack_items(now, combat.attackers, target)
    if combat.firing:
        attack_items += artillery.support_items(now, combat.guns, target, int(total(attack_items)))
    else:
        attack_items += [Item(f"{now.name(gun)}: no support without supply", 0, ("ASP-4",)) for gun in combat.guns]
    defense_items = _defense(now, combat.side, combat.hexes, combat.defending_guns, target)

    assault = _assault(now, combat, target, cover, forced)
    for gun in combat.defending_guns:
        if gun.space in combat.hexes:
            assault.notes.append(
                Item(f"{now.name(gun)} supports its own hex, and so adds no defense", None, ("ART-6",))
            )
    for special in specials(now):
        special.amend(now, assault)
    modifiers = strength.capped(assault.modifiers, "CBT-5")

    attack, defense, drm = int(total(attack_items)), int(total(defense_items)), int(total(modifiers))
    table = combat_table(now.scenario)
    column = table.column(attack, defense)
    faces = table.faces(column, drm)
    return Figures(assault, forced, attack_items, defense_items, modifiers, attack, defense, drm, column, faces)


@cached
def _cover(now: Situation, side: str, hexes: tuple[Space, ...], starts: tuple[Space, ...], target: Space) -> Cover:
    return cover_of(now, side, starts, target, defenders_in(now, side, hexes))


@cached
def _defense(
    now: Situation, side: str, hexes: tuple[Space, ...], guns: tuple[Piece, ...], target: Space
) -> tuple[Item, ...]:
    firing = {gun.id for gun in guns}
    items = strength.defense_items(now, [piece for piece in defenders_in(now, side, hexes) if piece.id not in firing])
    return (*items, *artillery.support_items(now, guns, target, int(total(items))))


def _assault(now: Situation, combat: Combat, target: Space, cover: Cover, forced: ForcedOrder | None) -> Assault:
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
    return Assault(combat, target, cover, combat.firing, modifiers, [*cover.notes, *notes], [], headroom)


def _odds(now: Situation, attack: int, defense: int) -> str:
    table = combat_table(now.scenario)
    column = table.column(attack, defense)
    return f"below {table.columns[0]}" if column is None else table.columns[column]


def _next_column(now: Situation, found: Figures) -> str:
    needed = price_of_next_column(now, found)
    if needed is None:
        return "This is the highest column"
    return f"{counted(needed, 'more attack point')} would reach {_odds(now, found.attack + needed, found.defense)}"


def _provisional(now: Situation, combat: Combat, attack: int, defense: int) -> str:
    defenders = combat.defenders(now)
    span = strength.defense_span(now, defenders, defense)
    if span is None:
        return ""
    odds = f"odds from {_odds(now, attack, span[1])} to {_odds(now, attack, span[0])}"
    return f"{strength.unknown_defense(now, defenders, defense)}: {odds}"
