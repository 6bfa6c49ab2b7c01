"""What the attack planner needs to know of artillery, Attack Supply, obligations and command."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.combat import artillery
from efsdesk.rules.efs.combat.model import Combat
from efsdesk.rules.efs.combat.results import options_of
from efsdesk.rules.efs.combat.valuation import value_attack
from efsdesk.rules.efs.movement.allowance import own_allowance, share_of
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import served_from
from efsdesk.rules.hexwar.outlook.attacks import AttackRules, Valuation


class EfsAttackRules(AttackRules[Situation]):
    def good_modifier(self, now: Situation) -> int:
        return -1

    def value(self, now: Situation, force: Sequence[Piece], target: Space, supplied: bool, options: bool) -> Valuation:
        best, combat = value_attack(now, force, target, supplied), Combat(force[0].side, (target,), tuple(force))
        for name, option in options_of(now).items():
            if options and best.legal and option.payers(now, combat):
                other = value_attack(now, force, target, supplied, (*best.options, name))
                if other.legal and other.modifier < best.modifier:
                    best = other
        return best

    def range(self, now: Situation, piece: Piece) -> int:
        profile = now.profile(piece)
        return max(1, profile.range) if profile.artillery else 0

    def guns(self, now: Situation, side: str, target: Space) -> Sequence[Piece]:
        return artillery.in_range(now, side, (target,))

    def can_fire(self, now: Situation, gun: Piece, target: Space) -> bool:
        return artillery.cannot_support(now, gun, Combat(gun.side, (target,), ())) is None

    def obliged(self, now: Situation, side: str, launch: Space) -> Collection[Space]:
        """DEC-2."""
        return now.zoc(terms.foe(side)).get(launch, ())

    def may_all_move(self, now: Situation, pieces: Sequence[Piece]) -> bool:
        """HQ-3: an HQ has only so many activations."""
        if now.phase.kind != "motorized" or now.phase.side != terms.SOVIET:
            return True
        promised: Counter[tuple[str, str]] = Counter()
        for piece in pieces:
            if own_allowance(now, piece):
                continue
            share = share_of(now, piece, promised)
            if isinstance(share, Refusal):
                return False
            if grant := share[1]:
                promised[grant.hq.id, grant.free] += 1
        return True

    def needs_supply(self, now: Situation, piece: Piece) -> bool:
        return now.profile(piece).needs_supply

    def depots(self, now: Situation, side: str) -> Mapping[str, int]:
        return {depot.id: depots.points(depot) for depot in depots.depots(now, side)}

    def served(self, now: Situation, depot: Piece) -> Collection[Space]:
        return served_from(now, depot)

    def cover(self, now: Situation, side: str, hexes: Collection[Space], spent: Counter[str]) -> Sequence[Piece] | None:
        return depots.nearest_cover(now, side, hexes, spent)
