"""Whether an attack may be declared, and its opening odds (DEC-1, DEC-5, MAN-1)."""

from fractions import Fraction

from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.worksheet import total
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat import artillery, strength
from efsdesk.rules.efs.combat.eligibility import cannot_attack
from efsdesk.rules.efs.combat.model import OPENING_DEFENSE, Attack, Combat
from efsdesk.rules.efs.combat.odds import combat_table
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import foe

_MANDATED_ODDS, _MANDATED_STEPS = Fraction(3, 2), 6


def opening_odds(now: Situation, combat: Combat) -> tuple[int, int]:
    """DEC-5: attack and defense without artillery support."""
    attack = min(total(strength.attack_items(now, combat.attackers, target)) for target in combat.hexes)
    return int(attack), int(total(strength.defense_items(now, combat.defenders(now))))


def pays_mandate(now: Situation, declared: Attack, combat: Combat) -> bool:
    """MAN-1. Units that react come too late to spoil the opening odds."""
    noted = now.number(declared.track(OPENING_DEFENSE))
    return could_pay_mandate(now, combat, noted - 1 if noted else None)


def could_pay_mandate(now: Situation, combat: Combat, opening_defense: int | None = None) -> bool:
    attack, defense = opening_odds(now, combat)
    if opening_defense is not None:
        defense = opening_defense
    steps = sum(map(now.steps, combat.attackers))
    return combat.side == terms.SOVIET and steps >= _MANDATED_STEPS and attack >= _MANDATED_ODDS * defense


def unlawful(now: Situation, combat: Combat) -> Refusal | None:
    """Why this attack could not be declared."""
    for space in combat.hexes:
        if not now.troops(space, foe(combat.side)):
            return refuse(f"There is no enemy in {now.board.title(space)}", "DEC-1")
    refusals = [cannot_attack(now, piece, combat.hexes) for piece in combat.attackers]
    refusals += [artillery.cannot_support(now, gun, combat) for gun in combat.guns]
    if combat.guns and not combat.attackers:
        refusals.append(refuse("Artillery never fires on its own", "ART-1"))
    elif not combat.attackers:
        refusals.append(refuse("No unit attacks", "DEC-6"))
    if refusal := together(refusals):
        return refusal
    return together([artillery.too_many(now, combat.guns, combat.hexes), _too_weak(now, combat)])


def _too_weak(now: Situation, combat: Combat) -> Refusal | None:
    attack, defense = opening_odds(now, combat)
    if combat_table(now.scenario).column(attack, defense) is not None:
        return None
    items = [item for target in combat.hexes for item in strength.attack_items(now, combat.attackers, target)]
    items += strength.defense_items(now, combat.defenders(now))
    text = f"Opening odds of {attack} to {defense} are below {now.charts.combat.columns[0]}"
    rules = ["DEC-1", *(rule for item in items for rule in item.rules)]
    return refuse(f"{text}: artillery does not count", *rules, "DEC-5") if combat.guns else refuse(text, *rules)
