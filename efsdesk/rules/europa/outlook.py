"""Europa for the planning interface."""

from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import stacking, supply, victory
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.outlook import Referee, Role, UnitFacts


def _unit(now: Situation, piece: Piece) -> UnitFacts:
    profile = now.profile(piece)
    return UnitFacts(
        id=piece.id,
        hex=where(piece),
        attack=profile.values.attack,
        defense=profile.values.defense,
        steps=2 if profile.has_cadre else 1,
        ma=profile.values.move,
        stacking=float(profile.res) if profile.stacks else 0,
        formation="",
        mobile=profile.motorized,
        role=Role.SUPPORT if profile.artillery or profile.size == "headquarters" else Role.COMBAT,
        exerts_zoc=now.has_zoc(piece),
    )


REFEREE = Referee[Situation](
    unit=_unit,
    fits=stacking.fits,
    supply_area=lambda now, side: supply.net(now, side).extent,
    cut_off=supply.cut_off,
    sources=supply.sources,
    objectives=victory.objectives,
    score=victory.points_by_side,
)
