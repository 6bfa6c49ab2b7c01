"""A deputy in Europa chooses and fights its attacks one at a time."""

from efsdesk.engine.answers import Tick
from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.deputy import Deputy, with_targets
from efsdesk.opponent.offers import taken, usable
from efsdesk.opponent.simple import PassivePlayer
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.combat.attack import Plan, first_choice
from efsdesk.rules.europa.situation import Situation


class EuropaDeputy(Deputy[Situation]):
    attacking_kind = "combat"
    _force: frozenset[str] | None = None

    @classmethod
    def can_go_on(cls, now: Situation) -> bool:
        return isinstance(now.state.steps[-1], Plan) or super().can_go_on(now)

    def attack(self, now: Situation, prompt: Prompt) -> Advice | None:
        rules, step = now.scenario.rules, now.state.steps[-1]
        alone = self.alone(now, prompt.side, terms.FOUGHT)
        if not isinstance(step, Plan):
            self._force = frozenset()
            lit = prompt.targets.lit if prompt.targets else {}
            targets = [space for space in lit if first_choice(alone, prompt.side, space)]
            return self.commander.advise(rules, alone, with_targets(prompt, targets))
        if self._force is None:
            # The player opened this attack.
            return None
        if not self._force:
            force = frozenset(piece.id for piece in first_choice(alone, prompt.side, step.target))
            for offer in usable(prompt.offers, Tick):
                if offer.checked != (offer.piece in force):
                    return taken(offer, "only the computer's own units attack")
            self._force = force
        advice = self.commander.advise(rules, now, prompt)
        return advice or Advice(PassivePlayer("").choose(rules, now, prompt), "Attack")
