"""The East Front Series for the planning interface."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import supply, terms, victory
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.cups import mean_strengths
from efsdesk.rules.hexwar.outlook import Referee, Role, UnitFacts


def _unit(now: Situation, piece: Piece) -> UnitFacts:
    profile, values = now.profile(piece), now.values(piece)
    attack, defense = mean_strengths(now, piece) if terms.UNTRIED in piece.marks else values[:2]
    return UnitFacts(
        id=piece.id,
        hex=where(piece),
        attack=attack,
        defense=defense,
        steps=now.steps(piece),
        ma=values.move,
        stacking=profile.stack or 0,
        formation=now.unit(piece).formation,
        mobile=profile.motorized,
        role=_role(profile),
        exerts_zoc=profile.zoc and terms.OVERRUN not in piece.marks,
    )


def _role(profile: Profile) -> Role:
    if not profile.combat:
        return Role.NON_COMBAT
    return Role.SUPPORT if profile.artillery or profile.hq else Role.COMBAT


def _fits(now: Situation, space: Space, stack: Sequence[Piece]) -> bool:
    exempt = [extra for special in now.specials if (extra := special.unstacked(now, stack))]
    return now.stacking(stack) - now.stacking(exempt) <= now.charts.stacking_limit


REFEREE = Referee[Situation](
    unit=_unit,
    fits=_fits,
    supply_area=supply.extent,
    cut_off=supply.cut_off,
    sources=supply.sources,
    objectives=victory.objectives,
    score=victory.points_by_side,
)
