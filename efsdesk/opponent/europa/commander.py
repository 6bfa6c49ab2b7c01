"""The planner in Europa. Engineers and the small decisions are left to the easy level's code."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach
from efsdesk.opponent.europa.easy import EuropaEasy
from efsdesk.opponent.europa.survey import EuropaSurvey
from efsdesk.opponent.hex.facts import GameFacts
from efsdesk.opponent.hex.fighting import OneByOneCommander
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.combat import attack
from efsdesk.rules.europa.combat.results import Advance
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.outlook import UnitFacts
from efsdesk.rules.hexwar.turn.steps import Act


class EuropaFacts(GameFacts):
    now: Situation
    survey_type = EuropaSurvey
    fast_modes = ("administrative",)
    zoc_stops = False
    lethality = 1

    def is_specialist(self, piece: Piece) -> bool:
        now = self.now
        return bool(crews.task_of(piece)) or (crews.is_engineer(now, piece) and not now.profile(piece).values.attack)

    def moves_a_turn(self, unit: UnitFacts) -> float:
        return 2 if unit.mobile else 1

    def firmness(self, space: Space, stack: Sequence[UnitFacts]) -> float:
        """EU-SPT-2: without a division or artillery, most units are halved."""
        profiles = [self.now.profile(self.now.pieces[unit.id]) for unit in stack]
        return 0 if any(profile.divisional or profile.artillery for profile in profiles) else -0.8

    def cut_off_share(self, side: str) -> float:
        return 0.1


class EuropaCommander(OneByOneCommander[Situation]):
    facts = EuropaFacts

    _routine: EuropaEasy | None = None

    def routine(self) -> EuropaEasy:
        """The easy level, which makes the choices that no plan covers."""
        self._routine = self._routine or EuropaEasy()
        return self._routine

    def begin_phase(self, now: Situation, side: str) -> None:
        super().begin_phase(now, side)
        self._looked: set[str] = set()

    def before_plan(self, now: Situation, side: str, waiting: Sequence[str]) -> Advice | None:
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

    def after_plan(self, now: Situation, side: str, waiting: Sequence[str]) -> Advice | None:
        assert self.plan is not None and self.appraisal is not None
        specialists = [id for id in waiting if id not in self.appraisal.ours]
        return self.routine().follow(now, side, self.plan.attack_orders, specialists)

    def outside_movement(self, now: Situation, prompt: Prompt) -> Advice | None:
        step = now.state.steps[-1]
        if self.tasks is None and self.effort.style.thorough:
            if isinstance(step, attack.Plan):
                return self.pick_units(prompt, step.target)
            if isinstance(step, Advance):
                return self.advance(now, step)
            if isinstance(step, Act) and now.phase == terms.COMBAT:
                return self.open_attack(now, prompt)
        return self.routine().advise(now, prompt)
