"""The worksheet of an overrun (OVR-4 to OVR-8)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item, Worksheet, total
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat.cover import Cover, cover_of
from efsdesk.rules.efs.combat.strength import capped, defense_items, unknown_defense
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import special_refusal
from efsdesk.rules.efs.special.mechanisms import overrun_refusal
from efsdesk.rules.efs.terms import DRY, FROST, foe
from efsdesk.rules.hexwar.terrain import Quality

ROUT, SUCCESS, FAILURE, BLOODIED = "S1", "S", "F", "F1"
_SHARED_LINES = {Quality.SOFT_GROUND: "Marsh or swamp", Quality.STREAM: "River", Quality.CITY: "City"}
_MEANINGS = {
    ROUT: "success, and the defender loses a step",
    SUCCESS: "success",
    FAILURE: "failure",
    BLOODIED: "failure, and the attacker loses a step",
}


def closed_ground(now: Situation, launch: Space, target: Space) -> Refusal | None:
    """OVR-4."""
    terrain, weather = now.terrain.at(target), now.weather_at(target)
    if weather not in (DRY, FROST):
        return refuse("Overruns need Dry or Frost weather", "OVR-4", *now.weather_rules(target))
    if (swamp := terrain.having(Quality.SWAMP)) and weather != FROST:
        return refuse(f"{swamp.title} can be overrun only in Frost", "OVR-4")
    if hexside := now.terrain.between(launch, target).having(Quality.BLOCKS_OVERRUN):
        return refuse(f"No overrun crosses {hexside.phrase}, even by a bridge", "OVR-4")
    closed = terrain.having(Quality.BLOCKS_OVERRUN)
    return refuse(f"No overrun enters {closed.phrase}", "OVR-4") if closed else None


def _ground_modifiers(now: Situation, launch: Space, target: Space) -> list[Item]:
    """They add up, but a line of OVR-8 that names several kinds counts once."""
    found: dict[str, int] = {}
    for kind in (*now.terrain.at(target).kinds, *now.terrain.between(launch, target).kinds):
        if kind.overrun_drm is not None and Quality.FORTIFIED_LINE not in kind:
            text = next((text for quality, text in _SHARED_LINES.items() if quality in kind), kind.title)
            found[text] = max(kind.overrun_drm, found.get(text, kind.overrun_drm))
    return [Item(text, drm, ("OVR-8",)) for text, drm in found.items()]


def _fortification_drm(now: Situation, cover: Cover, launch: Space, target: Space) -> int:
    line = None if cover.works else now.terrain.line_protecting(target, launch)
    if line is None or line.overrun_drm is None:
        return now.charts.overrun.modifiers["fortification"]
    return line.overrun_drm


def overrun_sheet(now: Situation, stack: Sequence[Piece], launch: Space, target: Space) -> Worksheet:
    chart, side = now.charts.overrun, stack[0].side
    defenders = now.troops(target, foe(side))
    cover = cover_of(now, side, [launch], target, defenders)
    attack = [Item(now.name(piece), 0 if now.profile(piece).artillery else now.values(piece).attack) for piece in stack]
    defense = defense_items(now, defenders)
    fortified = "fortified line" if cover.line else ""
    if cover.works:
        fortified = cover.works.name
    obstacle = fortified or (Quality.CITY.value if Quality.CITY in now.terrain.at(target) else "")
    works_rules = (cover.works.holds,) if cover.works else ()
    conditions = {
        "overrun": ("Defender already overrun", any(terms.OVERRUN in piece.marks for piece in defenders)),
        "out-of-supply": ("Defender Out of Supply", any(terms.OOS in piece.marks for piece in defenders)),
    }
    modifiers = _ground_modifiers(now, launch, target)
    modifiers += [Item(text, chart.modifiers[name], ("OVR-8",)) for name, (text, met) in conditions.items() if met]
    if fortified:
        drm = _fortification_drm(now, cover, launch, target)
        modifiers.append(Item(fortified.capitalize(), drm, (*works_rules, "OVR-8")))
    modifiers = capped(modifiers, "OVR-8")

    last = chart.lowest_odds + len(chart.rout) - 1
    odds = last if total(attack) else 0
    if total(defense):
        odds = min(last, int(total(attack) // total(defense)))
    needed = chart.fortified_odds if obstacle else chart.lowest_odds
    against = f" against a {obstacle}" if obstacle else ""
    weak = refuse(f"{total(attack)} against {total(defense)} is short of {needed}-1{against}", "OVR-6", *works_rules)
    out_of_reach = [special_refusal(now, piece, "be-overrun", launch) for piece in defenders]
    bars = [overrun_refusal(now, stack, obstacle), together(out_of_reach) if all(out_of_reach) else None]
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
