"""The worksheet of an overrun (OVR-4 to OVR-8)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item, Worksheet, total
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat.cover import cover_of
from efsdesk.rules.efs.combat.strength import capped, defense_items, unknown_defense
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import DRY, FROST, foe

ROUT, SUCCESS, FAILURE, BLOODIED = "S1", "S", "F", "F1"
_MEANINGS = {
    ROUT: "success, and the defender loses a step",
    SUCCESS: "success",
    FAILURE: "failure",
    BLOODIED: "failure, and the attacker loses a step",
}


def closed_ground(now: Situation, launch: Space, target: Space) -> Refusal | None:
    """OVR-4."""
    terrain, weather = now.board.terrain_at(target), now.weather_at(target)
    if weather not in (DRY, FROST):
        return refuse("Overruns need Dry or Frost weather", "OVR-4", *now.weather_rules(target))
    if "swamp" in terrain and weather != FROST:
        return refuse("Swamp can be overrun only in Frost", "OVR-4")
    if now.board.border_at(launch, target) & {"major-river", "lake"}:
        return refuse("No overrun crosses a major river or lake, even by a bridge", "OVR-4")
    return refuse("No overrun enters mountains", "OVR-4") if terrain & terms.HEIGHTS else None


def overrun_sheet(now: Situation, stack: Sequence[Piece], launch: Space, target: Space) -> Worksheet:
    chart, side = now.charts.overrun, stack[0].side
    defenders = now.troops(target, foe(side))
    cover = cover_of(now, side, [launch], target, defenders)
    terrain, drm = now.board.terrain_at(target), chart.modifiers
    attack = [Item(now.name(piece), 0 if now.profile(piece).artillery else now.values(piece).attack) for piece in stack]
    defense = defense_items(now, defenders)
    fortified = cover.works.name if cover.works else "fortified line" if cover.line else ""
    obstacle = fortified or ("city" if terrain & terms.CITIES else "")
    works_rules = (cover.works.holds,) if cover.works else ()
    conditions = {
        "marsh-or-swamp": ("Marsh or swamp", terrain & {"marsh", "swamp"}),
        "woods": ("Woods", "woods" in terrain),
        "hill": ("Hill", "hill" in terrain),
        "river": ("River", now.board.border_at(launch, target) & terms.STREAMS),
        "city": ("City", terrain & terms.CITIES),
        "overrun": ("Defender already overrun", any(terms.OVERRUN in piece.marks for piece in defenders)),
        "out-of-supply": ("Defender Out of Supply", any(terms.OOS in piece.marks for piece in defenders)),
    }
    modifiers = [Item(text, drm[name], ("OVR-8",)) for name, (text, met) in conditions.items() if met]
    if fortified:
        modifiers.append(Item(fortified.capitalize(), drm["fortification"], (*works_rules, "OVR-8")))
    modifiers = capped(modifiers, "OVR-8")

    last = chart.lowest_odds + len(chart.rout) - 1
    odds = min(last, int(total(attack) // total(defense))) if total(defense) else last * bool(total(attack))
    needed = chart.fortified_odds if obstacle else chart.lowest_odds
    against = f" against a {obstacle}" if obstacle else ""
    weak = refuse(f"{total(attack)} against {total(defense)} is short of {needed}-1{against}", "OVR-6", *works_rules)
    bars = [s.refuse_overrun(now, stack, obstacle) or s.refuse_launch(now, launch, defenders) for s in now.specials]
    refusal = together([*bars, weak if odds < needed else None])
    column = max(0, odds - chart.lowest_odds)
    bands = ((chart.rout[column], ROUT), (chart.success[column], SUCCESS), (chart.failure[column], FAILURE))
    rolls = (face + total(modifiers) for face in range(1, 11))
    return Worksheet(
        title=f"Overrun of {now.board.title(target)}",
        refusal=refusal,
        attack_items=tuple(attack),
        defense_items=tuple(defense),
        modifiers=tuple(modifiers),
        notes=cover.notes,
        odds=f"{odds}-1",
        columns=tuple(f"{n}-1" for n in range(chart.lowest_odds, last + 1)),
        faces=tuple(next((result for top, result in bands if roll <= top), BLOODIED) for roll in rolls),
        meanings=_MEANINGS,
        provisional=unknown_defense(now, defenders, int(total(defense))),
    )
