"""The easy level, which hands each decision to the part that knows about it."""

from collections.abc import Callable

from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice, Strategy
from efsdesk.opponent.efs import combat, logistics
from efsdesk.opponent.efs.declarations import Declarations, worth_declaring
from efsdesk.opponent.efs.movement import March
from efsdesk.opponent.efs.survey import EfsSurvey
from efsdesk.rules.efs.air.missions import Sortie
from efsdesk.rules.efs.combat.advance import Advance
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.reaction import GiveOrder
from efsdesk.rules.efs.combat.retreat import Retreat
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.stacking import Overstacked
from efsdesk.rules.hexwar.turn.steps import Act

_Adviser = Callable[[EfsSurvey, Situation, Prompt], Advice | None]
_BY_STEP: dict[type, _Adviser] = {
    Retreat: combat.retreat,
    Advance: combat.advance,
    GiveOrder: combat.order,
    Sortie: combat.sortie,
}
_BY_PHASE: dict[str, _Adviser] = {
    "set-up": logistics.place,
    "supply": logistics.relieve,
    "replacements": logistics.replace_losses,
    "reinforcement": logistics.place,
    "combat": combat.options,
    "engineering": logistics.engineer,
}


def routine(now: Situation, prompt: Prompt) -> Advice | None:
    """Every decision but moving and declaring attacks."""
    step = now.state.steps[-1]
    if isinstance(step, Losses | Overstacked):
        return combat.loss(now, prompt)
    adviser = _BY_PHASE.get(now.phase.kind) if isinstance(step, Act) else _BY_STEP.get(type(step))
    return adviser(EfsSurvey(now, prompt.side), now, prompt) if adviser else None


class EfsEasy(Strategy[Situation]):
    def begin_phase(self, now: Situation, side: str) -> None:
        self._march: March | None = None
        self._declarations: Declarations | None = None

    def decide(self, now: Situation, prompt: Prompt) -> Advice | None:
        if now.acting(prompt.side, "movement", "motorized", "reaction"):
            self._march = self._march or March(now, prompt.side)
            return self._march.next(now, prompt.waiting)
        if not now.acting(prompt.side, "declaration"):
            return routine(now, prompt)
        if self._declarations is None:
            survey = EfsSurvey(now, prompt.side)
            self._declarations = Declarations(survey, worth_declaring(survey, sorted(prompt.lit)))
        return self._declarations.next(now, prompt)
