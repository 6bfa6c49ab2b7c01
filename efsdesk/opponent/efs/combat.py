"""The decisions that come up in a combat."""

import dataclasses
from collections.abc import Collection

from efsdesk.board import Space
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach, retreat_to, sent, taken, with_actions
from efsdesk.opponent.efs.attacks import promise
from efsdesk.opponent.efs.best_hex import best_hex
from efsdesk.opponent.efs.survey import EfsSurvey
from efsdesk.opponent.hex.distances import FAR
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.air.aircraft import CAS, rating
from efsdesk.rules.efs.air.battle import missions_layer
from efsdesk.rules.efs.air.missions import Sortie, target_of
from efsdesk.rules.efs.combat.advance import Advance
from efsdesk.rules.efs.combat.model import OPEN, attacks
from efsdesk.rules.efs.combat.planning import combats
from efsdesk.rules.efs.combat.reaction import GiveOrder, SealOrder
from efsdesk.rules.efs.combat.results import options_of
from efsdesk.rules.efs.combat.switches import SwitchOption
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.hexwar.combat.advance import AdvanceInto


def options(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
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
        if profile.hq:
            worth += 20
        if profile.armor or profile.artillery:
            worth += 2
        return worth + 0.1 * values.move if profile.motorized else worth

    offers = [offer for offer in prompt.offers if offer.piece and offer.refusal is None]
    return taken(min(offers, key=regret), "it is the cheapest to lose") if offers else None


def retreat(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    lit = prompt.lit
    if not lit:
        return None
    lead = now.pieces[next(iter(lit.values())).action.summary.pieces[0]]
    if lead.side != prompt.side:
        off_our_way = {end: survey.to_goal[end] if survey.to_goal[end] < FAR else 0 for end in lit}
        space = min(lit, key=lambda end: (trace(now, lead.side).would_reach(end), -off_our_way[end], end))
        return Advice(lit[space].action, f"Drive the enemy to {now.board.title(space)}, out of the way")
    best = best_hex(survey, now, lead, lit)
    space = best.space if best else next(iter(lit))
    return retreat_to(now, lit, space)


def advance(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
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


def _last_guard(survey: EfsSurvey, now: Situation, piece: Piece, going: list[Piece]) -> bool:
    return where(piece) in survey.kept and all(other in going for other in now.troops(where(piece), piece.side))


def order(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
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


def sortie(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    """Close support goes to the combats that matter most; interdiction takes a spare bomber to an HQ."""
    step = now.state.steps[-1]
    assert isinstance(step, Sortie)
    flown = [space for p in now.boxed(terms.READY, prompt.side) if (space := target_of(now, p)) is not None]

    def targets(piece: Piece, lit: Collection[Space]) -> Collection[Space]:
        if step.task == CAS:
            return lit if rating(now, piece, CAS) or now.layer(missions_layer(survey.enemy)) or flown else ()
        if prompt.side != terms.AXIS:
            return [space for space in lit if space not in flown]
        if len(prompt.waiting) > 3 and not flown and rating(now, piece, step.task) and now.zoc(prompt.side):
            return [where(hq) for hq in now.headquarters if terms.NON_OP not in hq.marks and hq.space in lit]
        return ()

    for piece in (now.pieces[id] for id in prompt.waiting):
        if spaces := targets(piece, lit := reach(now, [piece])):
            space = max(spaces, key=lambda space: (1 + survey.places.get(space, 0)) / (1 + flown.count(space)))
            return sent(now, piece, lit, space, "where it matters most")
    return None
