"""The planner in the East Front Series. Specialists and the small decisions are left to the easy level's code."""

from collections.abc import Sequence

from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice, reach, sent
from efsdesk.opponent.efs import logistics, railhead
from efsdesk.opponent.efs.best_hex import best_hex
from efsdesk.opponent.efs.declarations import Declarations, PlannedSurvey, worth_their_supply
from efsdesk.opponent.efs.easy import routine
from efsdesk.opponent.efs.facts import EfsFacts
from efsdesk.opponent.efs.movement import March, can_overrun, overrun
from efsdesk.opponent.efs.survey import EfsSurvey
from efsdesk.opponent.hex.attacks import step_worth
from efsdesk.opponent.hex.commander import Commander
from efsdesk.opponent.hex.survey import greatest, has_room
from efsdesk.rules.efs.combat.model import ATTACK
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import AXIS
from efsdesk.rules.efs.turn.reinforcements import Withdraw
from efsdesk.rules.hexwar.turn.steps import Act

_MOST_PRIZE = 12
"""In steps."""


class EfsCommander(Commander[Situation]):
    facts = EfsFacts

    def begin_phase(self, now: Situation, side: str) -> None:
        super().begin_phase(now, side)
        self._march = March(now, side)
        self._declarations: Declarations | None = None
        self._walked = False
        self._overrunning: tuple[str, ...] = ()
        if now.phase.kind not in ("declaration", "combat", "reaction"):
            self.plan = None

    def before_plan(self, now: Situation, side: str, waiting: Sequence[str]) -> Advice | None:
        march = self._march
        if advice := march.bridge(now, waiting) or self._ride_on(now):
            return advice
        if self.tasks is not None or (side != AXIS and not march.attack_follows):
            return None
        if side == AXIS and not self._walked:
            self._walked = True
            if advice := railhead.walk_the_track(now, waiting):
                return advice
        for piece in now.on_map(waiting):
            if piece.id in march.settled or not can_overrun(now, piece):
                continue
            stack = [mate for mate in now.troops(where(piece), side) if can_overrun(now, mate) and mate.id in waiting]
            march.settled.update(ids_of(stack))
            if piece.space not in march.survey.places and (advice := overrun(march.survey, now, stack)):
                self._overrunning = ids_of(stack)
                return advice
        return None

    def _ride_on(self, now: Situation) -> Advice | None:
        """A stack that has overrun must use the rest of its move before any other unit moves."""
        stack, self._overrunning = now.on_map(self._overrunning), ()
        if not stack:
            return None
        lit = reach(now, stack)
        roomy = [space for space in lit if has_room(now, space, stack)]
        best = best_hex(self._march.survey, now, stack[0], [where(stack[0]), *roomy])
        if best is None or best.space not in lit:
            return None
        return Advice(lit[best.space].action, f"{now.names(stack)} to {now.board.title(best.space)}, {best.why}")

    def after_plan(self, now: Situation, side: str, waiting: Sequence[str]) -> Advice | None:
        assert self.plan is not None and self.appraisal is not None
        self._march.follow(now, self.plan.attack_orders, [*self.appraisal.ours, *self.appraisal.supply_units])
        return self._march.next(now, waiting)

    def outside_movement(self, now: Situation, prompt: Prompt) -> Advice | None:
        step = now.state.steps[-1]
        if isinstance(step, Withdraw):
            return logistics.withdraw_instead(now, prompt)
        if not isinstance(step, Act):
            return routine(now, prompt)
        match now.phase.kind:
            case "declaration":
                self._declarations = self._declarations or self._declare(now, prompt)
                return self._declarations.next(now, prompt)
            case "reaction":
                return self._react(now, prompt)
            case "engineering":
                return railhead.convert(now, prompt) or logistics.fortify(now, prompt) or routine(now, prompt)
            case "reinforcement":
                return logistics.enter_supply(self._march.survey, now, prompt) or routine(now, prompt)
            case "replacements":
                survey = EfsSurvey(now, prompt.side)
                advice = logistics.return_hq(survey, now, prompt) or routine(now, prompt)
                return advice or logistics.break_up_militia(survey, now, prompt)
        return routine(now, prompt)

    def _declare(self, now: Situation, prompt: Prompt) -> Declarations:
        prizes = {}
        if self.plan and self.appraisal and self.appraisal.side == prompt.side:
            step = step_worth(self.appraisal)
            prizes = {attack.target: 1 + min(_MOST_PRIZE, attack.prize / step) for attack in self.plan.attacks}
        survey, attack_supply = PlannedSurvey(now, prompt.side, prizes), EfsFacts(now, prompt.side).attack_supply
        return Declarations(survey, worth_their_supply(survey, sorted(prompt.lit), attack_supply))

    def _react(self, now: Situation, prompt: Prompt) -> Advice | None:
        """Reinforce an objective that is under attack, with a unit that guards none."""
        settled, places = self._march.settled, self._march.survey.places
        attacked = [space for space in greatest(places) if space in now.layer(ATTACK)]
        for piece in now.on_map(prompt.waiting):
            if attacked and piece.id not in settled and piece.space not in places:
                settled.add(piece.id)
                lit = reach(now, [piece])
                for space in attacked:
                    if space in lit and has_room(now, space, [piece]):
                        return sent(now, piece, lit, space, "to help hold it")
        return None
