"""The true chances of an attack, if each side takes the losses and retreats that the referee suggests."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.foresight import Trial, foresee, suggested
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.worksheet import Lazy, Outcomes, Worksheet
from efsdesk.rules.europa.combat.losses import Losses
from efsdesk.rules.europa.combat.odds import Reckoning
from efsdesk.rules.europa.combat.results import resolve
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import foe


def with_outcomes(
    now: Situation, attackers: Sequence[Piece], target: Space, reckoning: Reckoning, declined: Collection[str] = ()
) -> Worksheet:
    def outcomes() -> Outcomes:
        begin = partial(resolve, attackers=attackers, target=target, reckoning=reckoning, declined=declined)
        defenders = now.troops(target, foe(attackers[0].side))
        return foresee(Trial.of(now), begin, _assumed, attackers, defenders, [target])

    return reckoning.sheet if reckoning.sheet.refusal else replace(reckoning.sheet, outcomes=Lazy(outcomes))


def _assumed(decision: Decision, now: Situation) -> Action | None:
    return suggested(decision, now) if isinstance(decision, Losses | Retreat) else None
