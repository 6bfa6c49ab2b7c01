"""The quiet phases: set-up, supply, replacements, reinforcements and engineering."""

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.prompts import Prompt, Target
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.efs import bridge_work
from efsdesk.opponent.efs.marches import has_target
from efsdesk.opponent.efs.posts import best_post
from efsdesk.opponent.efs.survey import Survey, weight
from efsdesk.opponent.field import FAR
from efsdesk.opponent.offers import reach, taken, usable, with_actions
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.engineers import ConvertByEngineer
from efsdesk.rules.efs.special.garrisons import Release
from efsdesk.rules.efs.special.strongpoints import BuildStrongpoint
from efsdesk.rules.efs.special.super_heavy import ChangeMode
from efsdesk.rules.efs.special.ur_mg import BuyUrMg
from efsdesk.rules.efs.turn.replacements import Replenish, RestoreAir
from efsdesk.rules.efs.turn.supply_phase import Relieve


def place(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    """Whatever waits in a tray to be put on the map. New ASPs go by themselves to the source nearest the army."""
    for piece in (now.pieces[id] for id in prompt.waiting):
        lit = reach(now, [piece]) if piece.space is None and piece.box != terms.POOL else {}
        if post := best_post(survey, now, piece, lit):
            return Advice(lit[post.space].action, f"{now.name(piece)} to {now.board.title(post.space)}, {post.why}")
    return None


def relieve(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    starving = sum(
        weight(now, piece)
        for piece in now.placed(prompt.side)
        if {terms.EMERGENCY, terms.OOS} & set(piece.marks) and terms.FED not in piece.marks
    )
    offers = usable(prompt.offers, Relieve) if starving >= 8 else []
    return taken(offers[0], "they would be Out of Supply") if offers else bridge_work.build(now, prompt)


def replace_losses(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    for kind, why in ((Release, "more units are free to move"), (RestoreAir, "the point would lapse")):
        if offers := usable(prompt.offers, kind):
            return taken(offers[0], why)
    # A unit that takes a step can neither move nor attack, so only a side that is holding spares one.
    resting = [
        o
        for o in usable(prompt.offers, Replenish)
        if not survey.presses or survey.away(now.pieces[o.piece].space or 0) > 6
    ]
    if resting:
        return taken(
            max(resting, key=lambda offer: now.profile(now.pieces[offer.piece]).levels[0]), "it is worth a step"
        )
    if advice := place(survey, now, prompt):
        return advice
    for target, space in sites_for(prompt, BuyUrMg):
        if survey.away(space) <= 6 and now.stacking(now.troops(space, prompt.side)) + 2 <= now.charts.stacking_limit:
            return Advice(target.action, f"Buy a UR/MG unit for {now.board.title(space)}, which is threatened")
    return None


def engineer(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    """In the order of SEQ-5."""
    if prompt.targets and prompt.targets.lit:
        lit = prompt.targets.lit
        space = min(lit, key=lambda end: (survey.to_goal.get(end, FAR), end))
        return Advice(lit[space].action, f"Convert the railway up to {now.board.title(space)}, toward the front")
    if offers := usable(prompt.offers, ConvertByEngineer):
        return taken(offers[0], "it is free")
    sites = sites_for(prompt, BuildStrongpoint)
    if prompt.side == terms.AXIS and survey.presses:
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
    return bridge_work.blow_or_repair(survey, now, prompt)


def sites_for(prompt: Prompt, kind: type[Action]) -> list[tuple[Target, Space]]:
    open_ = (offer.targets for offer in prompt.offers if offer.targets and offer.refusal is None)
    return [
        (target, space) for targets in open_ for space, target in targets.lit.items() if isinstance(target.action, kind)
    ]


def _site_worth(survey: Survey, now: Situation, target: Target, space: Space) -> float:
    held = sum(weight(now, piece) for piece in now.troops(space, survey.side))
    worth = 4 * survey.kept.get(space, 0) + min(held, 6) + survey.shelter(space) + (3 if target.style == "ready" else 0)
    return worth - 1.5 * abs(survey.away(space) - 2) - 0.05 * survey.to_home.get(space, FAR)
