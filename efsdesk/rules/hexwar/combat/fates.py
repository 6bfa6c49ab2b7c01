"""What a combat would really do to both forces, as numbers that can be added and weighed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.draft import Draft
from efsdesk.engine.planning.foresight import Policy, Trial, befell, endings
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import OUTCOMES, Number, Outcomes
from efsdesk.rules.hexwar.position import H

_WHOLE_CHANCES = Fraction(0), Fraction(1)


class Fate(NamedTuple):
    """The chance of each of `OUTCOMES`, in their order, and then the steps that each side can expect to lose."""

    cleared: Number = 0
    defender_eliminated: Number = 0
    defender_losses: Number = 0
    defender_retreats: Number = 0
    attacker_eliminated: Number = 0
    attacker_losses: Number = 0
    attacker_retreats: Number = 0
    defender_steps: Number = 0
    attacker_steps: Number = 0

    @property
    def outcomes(self) -> Outcomes:
        return dict(zip(OUTCOMES, map(_as_fraction, self), strict=False))

    def with_attackers(self, *, eliminated: int = 0, losses: int = 0, retreats: int = 0, steps: int = 0) -> "Fate":
        """The defenders' fate, joined to a certain one for the attackers."""
        defenders = self.cleared, self.defender_eliminated, self.defender_losses, self.defender_retreats
        return Fate(*defenders, eliminated, losses, retreats, self.defender_steps, steps)


def mean(cases: Iterable[tuple[Number, Fate]]) -> Fate:
    """Weighted. Whole numbers stay integers, which are many times quicker than fractions."""
    weights, fates = zip(*cases, strict=True)
    if len(fates) == 1:
        only: Fate = fates[0]
        return only
    whole = sum(weights)
    return Fate(*[_share(sum(map(mul, weights, figures)), whole) for figures in zip(*fates, strict=True)])


@lru_cache(maxsize=1024)
def _share(part: Number, whole: Number) -> Number:
    return Fraction(part, whole) if part % whole else part // whole


def _as_fraction(chance: Number) -> Fraction:
    return _WHOLE_CHANCES[chance] if isinstance(chance, int) else chance


def played_out(
    now: H,
    begin: Callable[[Draft[H]], object],
    policy: Policy[H],
    attackers: Sequence[Piece],
    defenders: Sequence[Piece],
    hexes: Collection[Space],
) -> Fate:
    """By the referee's own steps. With no `attackers` it is the defenders' fate alone."""

    def steps_lost(force: Sequence[Piece], after: Mapping[str, Piece]) -> int:
        lost = 0
        for piece in force:
            if after[piece.id].space is None:
                lost += max(1, now.scenario.rules.steps(now, piece.id) - piece.losses)
            else:
                lost += after[piece.id].losses - piece.losses
        return lost

    def fate(after: Mapping[str, Piece]) -> Fate:
        true = befell(attackers, defenders, hexes, after)
        chances = [int(outcome in true) for outcome in OUTCOMES]
        found = Fate(*chances, *(steps_lost(force, after) for force in (defenders, attackers)))
        return found if attackers else found._replace(attacker_eliminated=0)

    return mean((chance, fate(end.pieces)) for chance, end in endings(Trial.of(now), begin, policy))
