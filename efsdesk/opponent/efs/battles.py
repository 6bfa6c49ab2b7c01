"""Declaring the planned attacks, and the decisions that come up in a combat."""

import dataclasses
from collections.abc import Mapping, Sequence

from efsdesk.board import Space
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.efs.assaults import promise
from efsdesk.opponent.efs.posts import best_post
from efsdesk.opponent.efs.survey import Survey
from efsdesk.opponent.offers import reach, taken, usable, with_actions
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.air.aircraft import CAS, rating
from efsdesk.rules.efs.air.battle import missions_layer
from efsdesk.rules.efs.air.missions import Sortie, target_of
from efsdesk.rules.efs.combat.advance import Advance
from efsdesk.rules.efs.combat.model import ATTACK, OPEN, attacks
from efsdesk.rules.efs.combat.planning import combats
from efsdesk.rules.efs.combat.reaction import GiveOrder, SealOrder
from efsdesk.rules.efs.combat.results import options_of
from efsdesk.rules.efs.combat.switches import Assign, SwitchOption
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.hexwar.combat.advance import AdvanceInto


class Declarations:
    """Works through the plan a hex at a time, so that whatever happens it comes to an end."""

    def __init__(self, survey: Survey, planned: Mapping[Space, Sequence[Piece]]) -> None:
        self.plan = {space: [piece.id for piece in force] for space, force in planned.items()}
        # Attacks declared first get the ASPs first.
        self.waiting = sorted(self.plan, key=lambda space: -survey.prize(space))

    def next(self, now: Situation, prompt: Prompt) -> Advice | None:
        while self.waiting and prompt.targets:
            space = self.waiting[0]
            force, number = self.plan[space], now.layer(ATTACK).get(space)
            if number != now.number(OPEN) and space in prompt.targets.lit:
                return Advice(
                    prompt.targets.lit[space].action,
                    f"Attack {now.board.title(space)}: it should cost the enemy more than you",
                )
            if number:
                for offer in usable(prompt.offers, Assign):
                    if offer.checked != (offer.piece in force):
                        return taken(offer, "it is needed elsewhere" if offer.checked else "it joins this attack")
            self.waiting.pop(0)
        return None


def options(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    """Switch on Engineer Effects where they are worth their price."""
    combat = combats(now).get(now.number(OPEN))
    if combat is None:
        return None
    for offer, switch in with_actions(prompt.offers, SwitchOption):
        if switch.option in options_of(now) and not offer.checked:
            tried = dataclasses.replace(combat, options=combat.options | {switch.option})
            if promise(survey, now, tried) > promise(survey, now, combat):
                return taken(offer, "it improves the roll")
    return None


def loss(now: Situation, prompt: Prompt) -> Advice | None:
    def regret(offer: Offer) -> float:
        piece = now.pieces[offer.piece]
        profile, values = now.profile(piece), now.values(piece)
        worth = (values.attack + values.defense) / now.steps(piece) + (2 if now.steps(piece) == 1 else 0)
        return (
            worth
            + (20 if profile.hq else 0)
            + (2 if profile.armor or profile.artillery else 0)
            + (0.1 * values.move if profile.motorized else 0)
        )

    offers = [offer for offer in prompt.offers if offer.piece and offer.refusal is None]
    return taken(min(offers, key=regret), "it is the cheapest to lose") if offers else None


def retreat(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    lit = prompt.targets.lit if prompt.targets else {}
    if not lit:
        return None
    lead = now.pieces[next(iter(lit.values())).action.summary.pieces[0]]
    if lead.side != prompt.side:
        space = min(lit, key=lambda end: (trace(now, lead.side).would_reach(end), -survey.to_goal.get(end, 0), end))
        return Advice(lit[space].action, f"Drive the enemy to {now.board.title(space)}, out of the way")
    post = best_post(survey, now, lead, lit)
    space = post.space if post else next(iter(lit))
    return Advice(lit[space].action, f"Retreat to {now.board.title(space)}, the best ground within reach")


def advance(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    step = now.state.steps[-1]
    assert isinstance(step, Advance)
    for space in step.emptied(now):
        going = step.fitting(now, space)
        while (guards := [piece for piece in going if _last_guard(survey, now, piece, going)]) and going[1:]:
            going.remove(guards[-1])
        # An intact line keeps supply out, and only a unit in the hex can destroy it.
        lined = any(now.line_against(prompt.side, where(piece), space) for piece in going)
        fed = lined or trace(now, prompt.side).would_reach(space)
        if going and (space in survey.wanted or space in survey.breaks or (survey.presses and fed and not guards)):
            reason = f"Advance into {now.board.title(space)}, to keep the ground won"
            return Advice(AdvanceInto(ids_of(going), space), reason)
    return None


def _last_guard(survey: Survey, now: Situation, piece: Piece, going: list[Piece]) -> bool:
    return where(piece) in survey.kept and all(other in going for other in now.troops(where(piece), piece.side))


def order(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    step = now.state.steps[-1]
    assert isinstance(step, GiveOrder)
    attack = attacks(now)[step.attack]
    defenders = combats(now)[attack.number].defenders(now)
    stubborn = any(space in survey.kept for space in attack.hexes) and sum(map(now.steps, defenders)) > 1
    if attack.side == prompt.side or not stubborn:
        return None
    for offer, sealed in with_actions(prompt.offers, SealOrder):
        if sealed.order == terms.NO_RETREAT:
            return taken(offer, "the hex is worth more than a step")
    return None


def sortie(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    """Close support goes to the combats that matter most; interdiction takes a spare bomber to an HQ."""
    step = now.state.steps[-1]
    assert isinstance(step, Sortie)
    task = step.task
    sent = [space for p in now.boxed(terms.READY, prompt.side) if (space := target_of(now, p)) is not None]
    for piece in (now.pieces[id] for id in prompt.waiting):
        lit = reach(now, [piece])
        if task == CAS:
            useful = rating(now, piece, CAS) or now.layer(missions_layer(survey.enemy)) or sent
            spaces = [s for s in lit if useful]
        elif prompt.side == terms.AXIS:
            spare = len(prompt.waiting) > 3 and not sent and rating(now, piece, task)
            spaces = [
                where(hq)
                for hq in now.headquarters
                if spare and terms.NON_OP not in hq.marks and survey.now.zoc(prompt.side)
            ]
        else:
            spaces = [space for space in lit if space not in sent]

        def stake(space: Space) -> float:
            return (1 + survey.places.get(space, 0)) / (1 + sent.count(space))

        if spaces := [space for space in spaces if space in lit]:
            space = max(spaces, key=stake)
            return Advice(lit[space].action, f"{now.name(piece)} to {now.board.title(space)}, where it matters most")
    return None
