"""Europa for the planning interface."""

from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import stacking, supply, terms, victory
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.outlook import Objective, Referee, Role, UnitFacts
from efsdesk.rules.hexwar.ownership import land_of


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


def _objectives(now: Situation) -> list[Objective]:
    return [
        Objective(p.hex, dict.fromkeys(terms.SIDES, victory.worth(now, p)), now.owner(p.hex), now.owner(p.hex))
        for p in now.setup.victory.places
    ]


REFEREE = Referee[Situation](
    sides=lambda now: terms.SIDES,
    unit=_unit,
    takes_ground=lambda now, piece: True,
    zoc=lambda now, side: now.zoc(side),
    fits=stacking.fits,
    supply_area=lambda now, side: supply.net(now, side).extent(0),
    cut_off=lambda now, side: [piece for piece in now.placed(side) if not supply.has_line(now, piece)],
    land=lambda now: land_of(now.scenario, now.terrain),
    objectives=_objectives,
    score=victory.points_by_side,
)
