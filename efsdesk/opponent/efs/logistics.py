"""The quiet phases: set-up, supply, replacements, reinforcements and engineering."""

from collections import defaultdict

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Pick
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Target
from efsdesk.opponent.advice import Advice, reach, sent, taken, usable, with_actions
from efsdesk.opponent.efs import bridges, railhead
from efsdesk.opponent.efs.best_hex import best_hex
from efsdesk.opponent.efs.movement import has_target
from efsdesk.opponent.efs.survey import EfsSurvey, defense_of
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import specials_of
from efsdesk.rules.efs.special.engineers import ConvertByEngineer
from efsdesk.rules.efs.special.garrisons import Release
from efsdesk.rules.efs.special.mechanisms import bounds_of
from efsdesk.rules.efs.special.militia import BreakUpMilitia
from efsdesk.rules.efs.special.strongpoints import BuildStrongpoint
from efsdesk.rules.efs.special.super_heavy import ChangeMode
from efsdesk.rules.efs.special.ur_mg import BuyUrMg
from efsdesk.rules.efs.terms import AXIS, SOVIET
from efsdesk.rules.efs.turn.replacements import Replenish, RestoreAir
from efsdesk.rules.efs.turn.supply_phase import Relieve

_HQ_BEHIND, _MILITIA_FAR_BEHIND = 8, 10
"""In hexes from the enemy."""
_OUT_OF_REACH = 6
"""Hexes from the enemy at which an empty site will probably be finished."""
_WORTH_A_POINT = 8
_BARRED, _ONE_MOVE = 60, 24
"""The half MPs that an enemy in a supply unit's way counts for, and those of its move."""


def place(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    """Whatever waits in a tray to be put on the map. New ASPs go by themselves to the source nearest the army."""
    for piece in (now.pieces[id] for id in prompt.waiting):
        lit = reach(now, [piece]) if piece.space is None and piece.box != terms.POOL else {}
        if best := best_hex(survey, now, piece, lit):
            return sent(now, piece, lit, best.space, best.why)
    return None


def relieve(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    cut_off = sum(
        defense_of(now, piece)
        for piece in now.placed(prompt.side)
        if {terms.EMERGENCY, terms.OOS} & set(piece.marks) and terms.FED not in piece.marks
    )
    offers = usable(prompt.offers, Relieve) if cut_off >= 8 else []
    return taken(offers[0], "they would be Out of Supply") if offers else bridges.build(now, prompt)


def replace_losses(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    for kind, why in ((Release, "more units are free to move"), (RestoreAir, "the point would lapse")):
        if offers := usable(prompt.offers, kind):
            return taken(offers[0], why)
    # A unit that takes a step can neither move nor attack, so only a side that is holding spares one.
    steps = [(offer, now.pieces[offer.piece]) for offer in usable(prompt.offers, Replenish)]
    if resting := [(offer, piece) for offer, piece in steps if not survey.presses or survey.away(piece.space or 0) > 6]:
        offer, _ = max(resting, key=lambda step: now.profile(step[1]).levels[0])
        return taken(offer, "it is worth a step")
    if advice := place(survey, now, prompt):
        return advice
    for target, space in _sites_for(prompt, BuyUrMg):
        if survey.away(space) <= 6 and now.stacking(now.troops(space, prompt.side)) + 2 <= now.charts.stacking_limit:
            return Advice(target.action, f"Buy a UR/MG unit for {now.board.title(space)}, which is threatened")
    return None


def engineer(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    """In the order of SEQ-5."""
    if lit := prompt.lit:
        space = min(lit, key=lambda end: (survey.to_goal[end], end))
        return Advice(lit[space].action, f"Convert the railway up to {now.board.title(space)}, toward the front")
    if offers := usable(prompt.offers, ConvertByEngineer):
        return taken(offers[0], "it is free")
    sites = _sites_for(prompt, BuildStrongpoint)
    if prompt.side == AXIS and survey.presses:
        # STR-14 would tie the engineer down for a turn.
        sites = [(target, space) for target, space in sites if space in survey.kept and survey.threat.get(space, 0)]
    if sites:
        target, space = max(sites, key=lambda site: (_site_worth(survey, now, *site), site[1]))
        return Advice(target.action, f"A strongpoint in {now.board.title(space)}, in the enemy's path")
    for offer, change in with_actions(prompt.offers, ChangeMode):
        gun = now.pieces[change.piece]
        firing = now.profile(gun).flip in gun.marks
        if firing != has_target(survey, now, gun) and (survey.presses or not firing):
            return taken(offer, "nothing is left in its range" if firing else "it has a target in range")
    return bridges.blow_or_repair(survey, now, prompt)


def _sites_for(prompt: Prompt, kind: type[Action]) -> list[tuple[Target, Space]]:
    lit = [offer.targets.lit for offer in prompt.offers if offer.targets and offer.refusal is None]
    return [(target, space) for sites in lit for space, target in sites.items() if isinstance(target.action, kind)]


def _site_worth(survey: EfsSurvey, now: Situation, target: Target, space: Space) -> float:
    held = sum(defense_of(now, piece) for piece in now.troops(space, survey.side))
    worth = 4 * survey.kept.get(space, 0) + min(held, 6) + survey.shelter(space) + (3 if target.style == "ready" else 0)
    return worth - 1.5 * abs(survey.away(space) - 2) - 0.05 * survey.to_home[space]


# What the normal level does otherwise


def enter_supply(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    """At the source with an open road to the most attackers. The nearest may lie behind an enemy."""
    for piece in (now.pieces[id] for id in prompt.waiting):
        if piece.box == terms.POOL and now.profile(piece).supply and len(lit := reach(now, [piece])) > 1:
            calls = {source: _call(survey, source) for source in lit}
            waiting = [where(other) for other in now.placed(piece.side) if now.profile(other).supply]
            space = max(lit, key=lambda source: (calls[source] / (5 + waiting.count(source)), source))
            return sent(now, piece, lit, space, "behind the most troops")
    return None


@cached
def _call(survey: EfsSurvey, source: Space) -> float:
    now, way = survey.now, survey.way_to({source: 0}, survey.side, _BARRED)
    return sum(now.values(piece).attack / (_ONE_MOVE + way[where(piece)]) for piece in now.placed(survey.side))


def fortify(now: Situation, prompt: Prompt) -> Advice | None:
    """STR-7: even an empty strongpoint stops supply until a division or an engineer has destroyed it."""
    if prompt.side != SOVIET or prompt.lit:
        return None
    sites = _sites_for(prompt, BuildStrongpoint)
    if not sites:
        return None
    ours, turns_left = EfsSurvey(now, SOVIET), now.setup.turns - now.state.turn
    carried = defaultdict[Space, float](float)
    for goal, points in ours.kept.items():
        line, chance = railhead.supply_line_to(now, goal, turns_left)
        for space in dict.fromkeys(line):
            carried[space] += points * chance

    def worth(space: Space) -> float:
        held, away = bool(now.troops(space, SOVIET)), ours.away(space)
        lasts = 1 if held else min(1, away / _OUT_OF_REACH) ** 2 / 2
        in_time = 1 / (1 + (away / (2 + 4 * turns_left)) ** 2)
        return (3 * ours.kept.get(space, 0) + 0.4 * carried[space]) * lasts * in_time

    target, space = max(sites, key=lambda site: (worth(site[1]), site[1]))
    if not worth(space):
        return None
    why = "to hold a victory hex" if space in ours.kept else "across the enemy's supply line"
    return Advice(target.action, f"A strongpoint in {now.board.title(space)}, {why}")


def withdraw_instead(now: Situation, prompt: Prompt) -> Advice | None:
    """REIN-3: a weak unit is worth less than the victory point that keeping it would cost."""

    def might(offer: Offer) -> int:
        values = now.values(now.pieces[offer.piece])
        return values.attack + values.defense

    offer = min(usable(prompt.offers, Pick), key=might, default=None)
    return taken(offer, "it is worth less than a victory point") if offer and might(offer) <= _WORTH_A_POINT else None


def return_hq(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    """A rebuilt HQ comes back near the front but out of the enemy's reach, lest it be a point for him again."""
    for hq in (now.pieces[id] for id in prompt.waiting):
        if hq.space is None and now.profile(hq).hq and (lit := reach(now, [hq])):
            space = min(lit, key=lambda site: (abs(survey.away(site) - _HQ_BEHIND), site))
            return sent(now, hq, lit, space, "behind the front")
    return None


def break_up_militia(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    """MIL-6: one that can guard no objective and is far from the fighting is worth more as a step for a division."""
    if prompt.side != SOVIET or now.number(f"{SOVIET}.type-i") or usable(prompt.offers, Replenish):
        return None
    troops = now.placed(SOVIET)
    if not any(piece.losses and now.profile(piece).replacement == "type-i" for piece in troops):
        return None
    for piece in troops:
        bounds = bounds_of(now, piece)
        if bounds and bounds.hexes.isdisjoint(survey.kept) and survey.away(where(piece)) >= _MILITIA_FAR_BEHIND:
            offers = [offer for special in specials_of(now, piece) for offer in special.offers(now, piece)]
            for offer in usable(offers, BreakUpMilitia):
                return taken(offer, "it has nothing to guard, and a division needs the men")
    return None
