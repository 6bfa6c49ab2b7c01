"""The planner in a classic game, and its choices in combat."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach, retreat_to, taken, usable
from efsdesk.opponent.classic.facts import ClassicFacts, ClassicSurvey, is_pontoon
from efsdesk.opponent.classic.pontoons import to_the_river
from efsdesk.opponent.hex.appraisal import Appraisal
from efsdesk.opponent.hex.fighting import OneByOneCommander
from efsdesk.opponent.hex.plan import EFFORTS
from efsdesk.rules.classic import odds
from efsdesk.rules.classic.aftermath import Advance, Retreat
from efsdesk.rules.classic.attacks import Attack, owed
from efsdesk.rules.classic.situation import Situation
from efsdesk.rules.hexwar.combat.advance import AdvanceInto
from efsdesk.rules.hexwar.position import ActingFreely


class ClassicCommander(OneByOneCommander[Situation]):
    """At the easy level it retreats and advances without a thought."""

    facts = ClassicFacts

    def begin_phase(self, now: Situation, side: str) -> None:
        super().begin_phase(now, side)
        self._settled: set[str] = set()

    def before_plan(self, now: Situation, side: str, waiting: Sequence[str]) -> Advice | None:
        """Reinforcements are placed first, since they may then move."""
        arrivals = [now.pieces[id] for id in waiting if now.pieces[id].space is None]
        for piece in sorted(arrivals, key=lambda piece: -now.values(piece).move):
            if lit := reach(now, [piece]):
                entry = min(sorted(lit), key=ClassicSurvey(now, side).away)
                return Advice(lit[entry].action, f"{now.name(piece)} enters at {now.board.title(entry)}")
        return None

    def after_plan(self, now: Situation, side: str, waiting: Sequence[str]) -> Advice | None:
        """Bridge units move last, since that takes their bridges up."""
        if arrival := self.before_plan(now, side, waiting):
            # Its entry hex has only now been vacated, so it needs a new plan.
            self._moves = None
            return arrival
        assert self.appraisal is not None
        for piece in now.on_map(waiting):
            if is_pontoon(now, piece) and piece.id not in self._settled:
                self._settled.add(piece.id)
                if advice := to_the_river(self.appraisal, now, piece):
                    return advice
        return None

    def outside_movement(self, now: Situation, prompt: Prompt) -> Advice | None:
        step = now.state.steps[-1]
        if self.effort == EFFORTS["easy"] and isinstance(step, Retreat | Advance):
            return next((taken(offer, "it is empty") for offer in usable(prompt.offers, AdvanceInto)), None)
        if isinstance(step, Attack):
            return self.pick_units(prompt, step.target)
        if isinstance(step, Retreat):
            return _retreat(self.values(now, prompt.side), now, prompt)
        if isinstance(step, Advance):
            return self.advance(now, step)
        return self.open_attack(now, prompt, owed(now, prompt.side)) if isinstance(step, ActingFreely) else None

    def in_contact(self, now: Situation, piece: Piece, target: Space) -> bool:
        return odds.in_contact(now, piece, target)


def _retreat(values: Appraisal, now: Situation, prompt: Prompt) -> Advice | None:
    lit, enemies = prompt.lit, now.held(values.enemy)

    def merit(space: Space) -> tuple[float, Space]:
        beset = len(enemies.intersection(now.grid.neighbours(space)))
        to_goal = min((now.grid.distance(space, goal) for goal in values.points), default=0)
        return values.shelter(space) + 4 * (space in values.points) - beset - 0.5 * to_goal, space

    best = max(lit, key=merit, default=None)
    if best is None:
        return None
    return retreat_to(now, lit, best)
