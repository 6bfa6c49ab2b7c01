"""A deputy in a game whose attacks are chosen and fought one at a time."""

from efsdesk.engine.answers import Tick
from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.deputy import Deputy, with_targets
from efsdesk.opponent.offers import taken, usable
from efsdesk.opponent.simple import PassivePlayer
from efsdesk.rules.hexwar.combat.attacks import AttackInHand, attacks_of
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.terms import FOUGHT
from efsdesk.rules.hexwar.turn.steps import stage_of


class OneByOneDeputy(Deputy[HexPosition]):
    attacking_kind = "combat"
    _force: frozenset[str] | None = None

    @classmethod
    def can_go_on(cls, now: HexPosition) -> bool:
        step = now.state.steps[-1]
        return (isinstance(step, AttackInHand) and step.side == stage_of(now).side) or super().can_go_on(now)

    def attack(self, now: HexPosition, prompt: Prompt) -> Advice | None:
        rules, step, first_choice = now.scenario.rules, now.state.steps[-1], attacks_of(now).first_choice
        alone = self.alone(now, prompt.side, FOUGHT)
        if not isinstance(step, AttackInHand):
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
