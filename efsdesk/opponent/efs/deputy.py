"""A deputy in the East Front Series declares its attacks first, and fights each when its turn comes."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.planning.orders import delegated
from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice, taken, with_actions
from efsdesk.opponent.hex.deputy import Deputy, with_targets
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat.eligibility import could_attack
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.model import ATTACK, OPEN, attacks
from efsdesk.rules.efs.combat.resolution import NextCombat
from efsdesk.rules.efs.combat.retreat import Retreat, RetreatRoll
from efsdesk.rules.efs.combat.switches import ChooseSupport
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.hexwar.turn.steps import Act


class EfsDeputy(Deputy[Situation]):
    moving_kinds = (*Deputy.moving_kinds, "reaction")
    attacking_kind = "declaration"
    declares = True
    _targets: set[Space] | None = None

    @classmethod
    def concerned(cls, now: Situation) -> Sequence[str]:
        step = now.state.steps[-1]
        if isinstance(step, Act):
            attack = attacks(now).get(now.number(OPEN)) if now.phase.kind == "combat" else None
            return [piece.id for piece in attack.attackers] if attack else ()
        if isinstance(step, Retreat) and all(now.pieces[id].side != step.side for id in step.pieces):
            # The attacker chooses where the defender goes.
            return [id for later in now.state.steps if isinstance(later, NextCombat) for id in later.attackers]
        return step.pieces if isinstance(step, Losses | RetreatRoll) else super().concerned(now)

    def attack(self, now: Situation, prompt: Prompt) -> Advice | None:
        if self._targets is None:
            busy = {piece.id for attack in attacks(now).values() for piece in attack.attackers}
            now = self.alone(now, prompt.side, terms.FOUGHT, busy)
            lit = prompt.lit.keys() - now.layer(ATTACK).keys()
            self._targets = {space for space in lit if could_attack(now, prompt.side, [space])}
        elif advice := self._spare_the_players_guns(now, prompt):
            return advice
        return self.commander.advise(now, with_targets(prompt, self._targets))

    def _spare_the_players_guns(self, now: Situation, prompt: Prompt) -> Advice | None:
        for offer, choice in with_actions(prompt.offers, ChooseSupport):
            if choice.among == "guns" and offer.checked and choice.piece not in delegated(now):
                return taken(offer, "it is not the computer's to fire")
        return None
