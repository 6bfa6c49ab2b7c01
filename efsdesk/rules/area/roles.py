"""Which power makes a decision, so that each can have its own player."""

from collections import Counter

from efsdesk.engine.journal import role_of
from efsdesk.engine.steps import pending
from efsdesk.rules.area.battle.combatants import defenders, submarines
from efsdesk.rules.area.battle.losses import Losses
from efsdesk.rules.area.battle.retreat import SlipAway
from efsdesk.rules.area.situation import Facts, Situation


def roles(facts: Facts) -> dict[str, str]:
    return {role_of(power.side, power.id): power.title for power in facts.setup.powers}


def deciding(now: Situation) -> str:
    """Allies who defend together are led by the one with the most units at stake, and of equals the first to play."""
    step = pending(now.state)
    at_stake = []
    if isinstance(step, Losses):
        at_stake = [now.pieces[id] for id in step.pool]
    elif isinstance(step, SlipAway):
        at_stake = submarines(now, defenders(now, step.space))
    units = Counter(now.nation(piece).id for piece in at_stake)
    if not units and step.side == now.power.side:
        return role_of(step.side, now.power.id)
    allies = (power.id for power in now.setup.powers if power.side == step.side)
    return role_of(step.side, max(allies, key=units.__getitem__))
