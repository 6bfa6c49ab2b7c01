"""An attack as the planning interface values it."""

import math
from collections import Counter
from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import total
from efsdesk.rules.efs import depots
from efsdesk.rules.efs.combat import artillery, strength
from efsdesk.rules.efs.combat.eligibility import cannot_attack
from efsdesk.rules.efs.combat.model import Combat, defenders_in
from efsdesk.rules.efs.combat.odds import combat_table, figures_of, price_of_next_column
from efsdesk.rules.efs.combat.planning import best_guns, hexes_to_supply
from efsdesk.rules.efs.combat.prospects import prospects_of
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.hexwar.combat.prospects import Prospects
from efsdesk.rules.hexwar.outlook.attacks import Valuation, in_place


def value_attack(
    now: Situation, force: Sequence[Piece], target: Space, supplied: bool | None = None, options: tuple[str, ...] = ()
) -> Valuation:
    """Against the defender's best artillery. Left out are orders, aircraft and Mandated Attacks.

    Attack Supply is traced unless `supplied` says whether there is any.
    """
    side, hexes = force[0].side, (target,)
    attackers, guns = [], []
    for piece in force:
        able, is_gun = _part(now, piece, target)
        if not able:
            return Valuation(legal=False)
        if is_gun:
            guns.append(piece)
        else:
            attackers.append(piece)
    if not attackers or artillery.too_many(now, guns, hexes):
        return Valuation(legal=False)
    if supplied is None:
        supplied = all(_served(now, side, space) for space in hexes_to_supply(now, force))
    defense, defending_guns = _opposition(now, side, target)
    combat = Combat(side, hexes, tuple(attackers), tuple(guns), defending_guns, supplied, options=frozenset(options))
    found = figures_of(now, combat)
    if options and found.assault.refusals:
        return Valuation(legal=False)
    unsupported = total(strength.attack_items(now, attackers, target)) if guns else found.attack
    if combat_table(now.scenario).column(unsupported, defense) is None:
        short = math.ceil(combat_table(now.scenario).price(0, unsupported, defense))
        return Valuation(False, unsupported, defense, None, found.drm, short, supplied)

    def foresee() -> Prospects:
        launched = in_place(now, force)
        return prospects_of(launched, combat, found if launched is now else None)

    price = price_of_next_column(now, found)
    figures = found.attack, found.defense, found.column, found.drm, price
    return Valuation(True, *figures, supplied, found.faces, foresee, options, combat_table(now.scenario))


@cached
def _part(now: Situation, piece: Piece, target: Space) -> tuple[bool, bool]:
    """Whether a unit can take part, and whether as a gun."""
    profile, combat = now.profile(piece), Combat(piece.side, (target,), ())
    if piece.space is None or not combat.defenders(now):
        return False, False
    refusal = artillery.cannot_support(now, piece, combat) if profile.artillery else cannot_attack(now, piece, [target])
    return refusal is None, profile.artillery


@cached
def _served(now: Situation, side: str, space: Space) -> bool:
    return depots.nearest_cover(now, side, [space], Counter()) is not None


@cached
def _opposition(now: Situation, side: str, target: Space) -> tuple[int, tuple[Piece, ...]]:
    """The defense for the opening odds (DEC-5), and the guns that would then support it."""
    defense = total(strength.defense_items(now, defenders_in(now, side, (target,))))
    return int(defense), best_guns(now, Combat(side, (target,), ()), now.foe(side), ())
