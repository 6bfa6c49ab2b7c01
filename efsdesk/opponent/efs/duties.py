"""The jobs that special units propose for themselves."""

from collections.abc import Mapping

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.state import Piece
from efsdesk.opponent.efs.survey import defense_of
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.facts import Duty
from efsdesk.opponent.hex.survey import Survey
from efsdesk.rules.efs.combat.cover import intact_lines
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.efs.terms import AXIS, SOVIET, foe
from efsdesk.rules.efs.turn import surrender
from efsdesk.rules.hexwar.terrain import Quality

_CROSSING_IN_DANGER = 5
_GIVES_UP = 0.4
"""About the chance that a pocket surrenders in a turn."""


def duties_of(now: Situation, survey: Survey, piece: Piece) -> Mapping[Space, Duty]:
    profile = now.profile(piece)
    if profile.mobility == "water":
        return _crossings(now, survey)
    sieges = _sieges(now, survey) if piece.side == AXIS and profile.zoc else {}
    if profile.sapper:
        return sieges | _demolitions(now, piece.side)
    return sieges


@cached
def _sieges(now: Situation, survey: Survey) -> dict[Space, Duty]:
    """SUR-1: a stack that is cut off surrenders only with a unit next to it, so one hex is named for each."""
    fed, ours, theirs = trace(now, SOVIET).reaches, sorted(now.held(AXIS)), now.held(SOVIET)
    pockets = surrender.ripe(now, [space for space in sorted(theirs) if not fed(space)])
    if not (pockets and ours):
        return {}
    armies = sum(defense_of(now, piece) for side in (AXIS, SOVIET) for piece in now.placed(side))
    found: dict[Space, Duty] = {}

    def handiness(site: Space) -> tuple[bool, int, int]:
        beside = len(set(pockets).intersection(now.grid.neighbours(site)))
        return site in found, -min(now.grid.distance(site, space) for space in ours), beside

    for pocket in pockets:
        sites = [near for near in now.grid.neighbours(pocket) if near not in theirs and survey.costs.step(pocket, near)]
        if sites:
            site, bag = max(sites, key=handiness), sum(defense_of(now, piece) for piece in now.troops(pocket, SOVIET))
            share = _GIVES_UP * weights.ARMIES * bag / max(1, armies) + (found[site].share if site in found else 0)
            found[site] = Duty(share, "to make a pocket surrender")
    return found


@cached
def _demolitions(now: Situation, side: str) -> dict[Space, Duty]:
    """STR-8: a fortification that the enemy has left still blocks supply, which matters most on a road or railway."""
    sites = [*now.works(foe(side)), *intact_lines(now)] if side == AXIS else list(now.works(foe(side)))
    routed = {site: any(now.terrain.along(site, near) for near in now.grid.neighbours(site)) for site in sites}
    return {site: Duty(0.025 if routed[site] else 0.004, "to destroy a fortification") for site in sites}


@cached
def _crossings(now: Situation, survey: Survey) -> dict[Space, Duty]:
    """FLO-3, SPC-7: on our end of a bridge it stops troops and supply, and no ZOC reaches it from the far bank."""
    near_him = {s for held in now.held(survey.enemy) for s in now.grid.within(held, _CROSSING_IN_DANGER)}
    return {
        space: Duty(0.012, "to guard a crossing")
        for space in sorted(near_him)
        for bank in survey.fronts(space)
        if now.terrain.along(space, bank) and Quality.NAVIGABLE in now.terrain.between(space, bank)
    }
