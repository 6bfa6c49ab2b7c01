"""Where a bridge unit does most good."""

from collections.abc import Mapping

from efsdesk.board import Space, link
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Target
from efsdesk.engine.state import Piece
from efsdesk.opponent.computer import Advice
from efsdesk.opponent.efs.survey import Survey
from efsdesk.opponent.field import FAR
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import has_route, trace

_WORTH_MOVING = 40
_SERVES_WITHIN = 4


def bridging(now: Situation, bridge: Piece, sites: Mapping[Space, Target]) -> Advice | None:
    """A bridge that feeds a unit or a victory hex stays where it is."""
    side, survey = bridge.side, Survey(now, bridge.side)
    if bridge.space is not None:
        fed = [where(unit) for unit in now.placed(side) if now.profile(unit).needs_supply and has_route(now, unit)]
        fed += filter(trace(now, side).reaches, survey.kept)
        if not all(map(trace(now, side, bridge.id).reaches, fed)):
            return None
    options = [(_worth(survey, space, bank), space, bank) for space, target in sites.items() for bank in target.facings]
    worth, space, bank = max(options, default=(0, 0, 0))
    if worth <= (0 if bridge.space is None else _WORTH_MOVING):
        return None
    why = "to feed the units beyond" if bank in survey.breaks else "to get troops across"
    return Advice(sites[space].facings[bank], f"Bridge {now.board.label(space)}/{now.board.label(bank)}, {why}")


def _worth(survey: Survey, space: Space, bank: Space) -> float:
    now, side = survey.now, survey.side
    if now.board.routes_at(space, bank) or link(space, bank) in now.crossings(side) or bank in now.held(survey.enemy):
        return 0
    major = "major-river" in now.board.border_at(space, bank)
    worth = 20.0 * survey.breaks.get(bank, 0) * major
    troops = [unit for near in now.grid.within(space, _SERVES_WITHIN) for unit in now.troops(near, side)]
    ways = [(survey.wanted[goal], way) for goal, way in survey.ways.items()] if survey.presses and troops else []
    for points, way in ways or ([(1, survey.to_goal)] if survey.presses else []):
        for unit in troops:
            by_bridge = 1.5 * now.grid.distance(where(unit), space) + 2 + way.get(bank, FAR)
            saved = max(0, min(16, way.get(where(unit), FAR) - by_bridge))
            worth += saved * now.values(unit).attack * points
    return worth * (1 if major else 0.15) * (0.6 if bank in now.zoc(survey.enemy) else 1)
