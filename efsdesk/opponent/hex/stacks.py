"""How a stack would fare in the enemy's next turn. Tables of odds are alike enough for one curve to serve."""

import math

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.appraisal import Appraisal
from efsdesk.rules.hexwar.outlook import Role

Stack = tuple[str, ...]
"""The ids in a hex, sorted."""

_SHELTER = 0.45
"""The doublings of the odds that one point of shelter is worth."""
_MOST_THREAT = 50
_UNESCORTED, _DASH = 0.15, 12
"""The risk to guns and headquarters that stand alone within so many hexes of the enemy, if out of his reach."""


@cached
def enemy_edge(appraisal: Appraisal, space: Space, stack: Stack) -> float:
    """The odds that he could bring against it, as doublings of 1 to 1."""
    threat = min(_MOST_THREAT, appraisal.threat.get(space, 0))
    if not threat:
        return -math.inf
    defense = max(0.5, sum(appraisal.ours[id].defense for id in stack))
    return math.log2(threat / defense) - _SHELTER * appraisal.shelter(space)


@cached
def chance_to_keep(appraisal: Appraisal, space: Space, stack: Stack) -> float:
    """That this stack, which may be empty, keeps an objective if nothing screens it."""
    if not stack:
        return appraisal.safety(space) if appraisal.now.owner(space) == appraisal.side else 0
    firmness = appraisal.facts.firmness(space, [appraisal.ours[id] for id in stack])
    edge = enemy_edge(appraisal, space, stack) + appraisal.facts.lethality - firmness
    holds = 1 / (1 + math.exp(0.9 * (edge - 1.3)))
    return max(0.12 + 0.88 * holds, appraisal.safety(space))


@cached
def stack_worth(appraisal: Appraisal, space: Space, stack: Stack) -> float:
    """The objective that it keeps and the duty that it does, less what it can expect to lose."""
    stake = appraisal.hoped_for(space)
    kept = stake * chance_to_keep(appraisal, space, stack) if stake else 0
    if appraisal.turns_left and space in appraisal.duty_hexes:
        shares = [duty.share for id in stack if (duty := appraisal.duties[id].get(space))]
        kept += appraisal.at_stake * max(shares, default=0)
    return kept - stack_risk(appraisal, space, stack)


def stack_risk(appraisal: Appraisal, space: Space, stack: Stack) -> float:
    """What it can expect to lose if nothing screens it."""
    worth = sum(appraisal.worth[id] for id in stack)
    unescorted = all(appraisal.ours[id].role == Role.SUPPORT for id in stack)
    if not stack or not appraisal.threat.get(space):
        return _UNESCORTED * worth if unescorted and appraisal.survey.away(space) <= _DASH else 0
    lost = min(1, max(0, enemy_edge(appraisal, space, stack) + appraisal.facts.lethality - 0.3) / 3.3) ** 2
    behind_him = space not in appraisal.points and space not in appraisal.outlook.supply_area(appraisal.side)
    picked = weights.HUNTED if behind_him else weights.ATTACKED
    risk = worth * (1 + _UNESCORTED if unescorted else lost * picked)
    return risk / 2 if appraisal.moves_again else risk
