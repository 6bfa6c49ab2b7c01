"""Hands each decision to the part that knows about it."""

import random
from collections.abc import Callable
from typing import Any

from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.efs import battles, works
from efsdesk.opponent.efs.assaults import declarations
from efsdesk.opponent.efs.marches import March
from efsdesk.opponent.efs.survey import Survey
from efsdesk.rules.efs.air.missions import Sortie
from efsdesk.rules.efs.combat.advance import Advance
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.reaction import GiveOrder
from efsdesk.rules.efs.combat.retreat import Retreat
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.stacking import Overstacked
from efsdesk.rules.hexwar.turn.steps import Act

_Adviser = Callable[[Survey, Situation, Prompt], Advice | None]
_BY_STEP: dict[type, _Adviser] = {
    Retreat: battles.retreat,
    Advance: battles.advance,
    GiveOrder: battles.order,
    Sortie: battles.sortie,
}
_BY_PHASE: dict[str, _Adviser] = {
    "set-up": works.place,
    "supply": works.relieve,
    "replacements": works.replace_losses,
    "reinforcement": works.place,
    "combat": battles.options,
    "engineering": works.engineer,
}


class Strategy:
    def __init__(self, chance: random.Random) -> None:
        """It plays without chance: the dice vary its games enough."""
        self._phase: tuple[int, str] | None = None
        self._march: March | None = None
        self._declarations: battles.Declarations | None = None

    def advise(self, rules: Any, view: Situation, prompt: Prompt) -> Advice | None:
        now, step = view, view.state.steps[-1]
        if self._phase != (now.state.turn, now.state.phase):
            self._phase, self._march, self._declarations = (now.state.turn, now.state.phase), None, None
        if isinstance(step, Losses | Overstacked):
            return battles.loss(now, prompt)
        if not isinstance(step, Act):
            adviser = _BY_STEP.get(type(step))
        elif now.phase.kind in ("movement", "motorized", "reaction"):
            self._march = self._march or March(now, prompt.side)
            return self._march.next(now, prompt.waiting)
        elif now.phase.kind == "declaration":
            if self._declarations is None:
                survey, lit = Survey(now, prompt.side), sorted(prompt.targets.lit) if prompt.targets else []
                self._declarations = battles.Declarations(survey, declarations(survey, now, lit))
            return self._declarations.next(now, prompt)
        else:
            adviser = _BY_PHASE.get(now.phase.kind)
        return adviser(Survey(now, prompt.side), now, prompt) if adviser else None
