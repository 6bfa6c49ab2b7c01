"""The planner in Europa. Engineers and the small decisions are left to the easy level's code."""

import random
from collections.abc import Sequence
from functools import cached_property

from efsdesk.board import Space
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.europa.lore import EuropaLore
from efsdesk.opponent.europa.strategy import Strategy
from efsdesk.opponent.hex.fighting import Fighter
from efsdesk.opponent.offers import reach
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.combat import attack
from efsdesk.rules.europa.combat.results import Advance
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.combat.fates import Fate
from efsdesk.rules.hexwar.turn.steps import Act


class EuropaCommander(Fighter[Situation]):
    lore = EuropaLore

    @cached_property
    def _routine(self) -> Strategy:
        return Strategy(random.Random(0))

    def begin_phase(self, now: Situation, side: str) -> None:
        super().begin_phase(now, side)
        self._looked: set[str] = set()

    def before(self, now: Situation, side: str, waiting: Sequence[str]) -> Advice | None:
        """An overrun cannot fail (EU-OVR-4), and leaves the rest of the move to be planned."""
        if self.tasks is not None:
            return None
        enemies = now.held(now.foe(side))
        for piece in now.on_map(waiting):
            if piece.id not in self._looked and now.profile(piece).divisional:
                self._looked.add(piece.id)
                lit = reach(now, [piece])
                if victims := [space for space in lit if space in enemies]:
                    space = min(victims, key=lambda space: lit[space].cost or 0)
                    return Advice(lit[space].action, f"Overrun {now.board.title(space)}: it cannot fail")
        return None

    def after(self, now: Situation, side: str, waiting: Sequence[str]) -> Advice | None:
        assert self.plan is not None and self.appraisal is not None
        orders = {id: (space, each.target) for each in self.plan.attacks for id, space in each.posts}
        return self._routine.follow(now, side, orders, [id for id in waiting if id not in self.appraisal.ours])

    def decide(self, now: Situation, prompt: Prompt) -> Advice | None:
        step = now.state.steps[-1]
        if self.tasks is None and self.effort.temper.thorough:
            if isinstance(step, attack.Plan):
                return self.pick_units(prompt, step.target)
            if isinstance(step, Advance):
                return self.advance(now, step)
            if isinstance(step, Act) and now.phase == terms.COMBAT:
                return self.open_attack(now, prompt)
        return self._routine.advise(None, now, prompt)

    def first_choice(self, now: Situation, side: str, target: Space) -> Sequence[Piece]:
        return attack.first_choice(now, side, target)

    def fate(self, now: Situation, force: Sequence[Piece], target: Space) -> Fate | None:
        valuation = self.values(now, force[0].side).outlook.referee.attack(now, force, target)
        return valuation.fate if valuation.legal else None
