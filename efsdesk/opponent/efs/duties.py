"""The jobs that special units propose for themselves, and the small decisions about HQs, militia and withdrawals."""

from collections import Counter
from collections.abc import Mapping, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.answers import Pick
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.efs.survey import weight
from efsdesk.opponent.field import Field
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.lore import Duty
from efsdesk.opponent.offers import reach, taken, usable
from efsdesk.rules.efs.combat.cover import intact_lines
from efsdesk.rules.efs.movement.allowance import activations
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import specials_of
from efsdesk.rules.efs.special.mechanisms import bounds_of
from efsdesk.rules.efs.special.militia import BreakUpMilitia
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.efs.terms import AXIS, SOVIET, foe
from efsdesk.rules.efs.turn import surrender
from efsdesk.rules.efs.turn.replacements import Replenish
from efsdesk.rules.hexwar.terrain import Quality

_OUT_OF_REACH = 8
_WORTH_A_POINT = 8
_CROSSING_IN_DANGER = 5
_FAR_BEHIND = 10
_GIVES_UP = 0.4
"""About the chance that a pocket surrenders in a turn."""


def duties_of(now: Situation, field: Field, piece: Piece) -> Mapping[Space, Duty]:
    profile = now.profile(piece)
    if profile.mobility == "water":
        return _crossings(now, field)
    sieges = _sieges(now, field) if piece.side == AXIS and profile.zoc else {}
    return sieges | _demolitions(now, piece.side) if profile.sapper else sieges


@cached
def _sieges(now: Situation, field: Field) -> dict[Space, Duty]:
    """SUR-1: a stack that is cut off surrenders only with a unit next to it, so one hex is named for each."""
    fed, ours, theirs = trace(now, SOVIET).reaches, sorted(now.held(AXIS)), now.held(SOVIET)
    pockets = surrender.ripe(now, [space for space in sorted(theirs) if not fed(space)])
    if not (pockets and ours):
        return {}
    armies = sum(weight(now, piece) for side in (AXIS, SOVIET) for piece in now.placed(side))
    found: dict[Space, Duty] = {}

    def handiness(post: Space) -> tuple[bool, int, int]:
        beside = len(set(pockets).intersection(now.grid.neighbours(post)))
        return post in found, -min(now.grid.distance(post, space) for space in ours), beside

    for pocket in pockets:
        posts = [near for near in now.grid.neighbours(pocket) if near not in theirs and field.step(pocket, near, AXIS)]
        if posts:
            post, bag = max(posts, key=handiness), sum(weight(now, piece) for piece in now.troops(pocket, SOVIET))
            share = _GIVES_UP * weights.ARMIES * bag / max(1, armies) + (found[post].share if post in found else 0)
            found[post] = Duty(share, "to make a pocket surrender")
    return found


@cached
def _demolitions(now: Situation, side: str) -> dict[Space, Duty]:
    """STR-8: a fortification that the enemy has left still blocks supply, which matters most on a road or railway."""
    sites = [*now.works(foe(side)), *intact_lines(now)] if side == AXIS else list(now.works(foe(side)))
    routed = {site: any(now.terrain.along(site, near) for near in now.grid.neighbours(site)) for site in sites}
    return {site: Duty(0.025 if routed[site] else 0.004, "to destroy a fortification") for site in sites}


@cached
def _crossings(now: Situation, field: Field) -> dict[Space, Duty]:
    """FLO-3, SPC-7: on our end of a bridge it stops troops and supply, and no ZOC reaches it from the far bank."""
    near_him = {s for held in now.held(field.enemy) for s in now.grid.within(held, _CROSSING_IN_DANGER)}
    return {
        space: Duty(0.012, "to guard a crossing")
        for space in sorted(near_him)
        for bank in field.fronts(space)
        if now.terrain.along(space, bank) and Quality.NAVIGABLE in now.terrain.between(space, bank)
    }


def can_activate(now: Situation, pieces: Sequence[Piece]) -> bool:
    """Whether the HQs have the points for them all (HQ-3), a Guards unit being free (GRD-1)."""
    promised = Counter[tuple[str, str]]()
    for piece in pieces:
        grants = activations(now, piece, promised)
        if isinstance(grants, Refusal):
            return False
        promised[grants[0].hq.id, grants[0].free] += 1
    return True


def withdraw_instead(now: Situation, prompt: Prompt) -> Advice | None:
    """REIN-3: a weak unit is worth less than the victory point that keeping it would cost."""

    def might(offer: Offer) -> int:
        values = now.values(now.pieces[offer.piece])
        return values.attack + values.defense

    offer = min(usable(prompt.offers, Pick), key=might, default=None)
    return taken(offer, "it is worth less than a victory point") if offer and might(offer) <= _WORTH_A_POINT else None


def return_hq(now: Situation, field: Field, prompt: Prompt) -> Advice | None:
    """A rebuilt HQ comes back near the front but out of the enemy's reach, lest it be a point for him again."""
    for hq in (now.pieces[id] for id in prompt.waiting):
        if hq.space is None and now.profile(hq).hq and (lit := reach(now, [hq])):
            space = min(lit, key=lambda site: (abs(field.away(site) - _OUT_OF_REACH), site))
            return Advice(lit[space].action, f"{now.name(hq)} to {now.board.title(space)}, behind the front")
    return None


def break_up_militia(now: Situation, field: Field, prompt: Prompt) -> Advice | None:
    """MIL-6: one that can guard no objective and is far from the fighting is worth more as a step for a division."""
    if prompt.side != SOVIET or now.number(f"{SOVIET}.type-i") or usable(prompt.offers, Replenish):
        return None
    troops = now.placed(SOVIET)
    if not any(piece.losses and now.profile(piece).replacement == "type-i" for piece in troops):
        return None
    for piece in troops:
        bounds = bounds_of(now, piece)
        if bounds and bounds.hexes.isdisjoint(field.kept) and field.away(where(piece)) >= _FAR_BEHIND:
            offers = [offer for special in specials_of(now, piece) for offer in special.offers(now, piece)]
            for offer in usable(offers, BreakUpMilitia):
                return taken(offer, "it has nothing to guard, and a division needs the men")
    return None
