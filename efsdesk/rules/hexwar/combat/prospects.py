"""What a combat would really do to both forces, as numbers that can be added and weighed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.draft import Draft
from efsdesk.engine.planning.foresight import Policy, Trial, endings
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import OUTCOMES, Number, Outcomes
from efsdesk.rules.hexwar.position import H

_WHOLE_CHANCES = Fraction(0), Fraction(1)


class Prospects(NamedTuple):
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

    def with_attackers(self, *, eliminated: int = 0, losses: int = 0, retreats: int = 0, steps: int = 0) -> "Prospects":
        """Those of the defenders, with a certain result for the attackers."""
        defenders = self.cleared, self.defender_eliminated, self.defender_losses, self.defender_retreats
        return Prospects(*defenders, eliminated, losses, retreats, self.defender_steps, steps)


def mean(cases: Iterable[tuple[Number, Prospects]]) -> Prospects:
    """Weighted. Whole numbers stay integers, which are many times quicker than fractions."""
    weights, all_prospects = zip(*cases, strict=True)
    if len(all_prospects) == 1:
        only: Prospects = all_prospects[0]
        return only
    whole = sum(weights)
    return Prospects(*[_share(sum(map(mul, weights, figures)), whole) for figures in zip(*all_prospects, strict=True)])


@lru_cache(maxsize=1024)
def _share(part: Number, whole: Number) -> Number:
    return Fraction(part, whole) if part % whole else part // whole


def _as_fraction(chance: Number) -> Fraction:
    return _WHOLE_CHANCES[chance] if isinstance(chance, int) else chance


def played_out(
    trial: Trial[H],
    begin: Callable[[Draft[H]], object],
    policy: Policy[H],
    attackers: Sequence[Piece],
    defenders: Sequence[Piece],
    hexes: Collection[Space],
) -> Prospects:
    """Of the combat that `begin` sets going, by the referee's own steps. With no `attackers`, the defenders' alone."""
    now = trial.now

    def befell(force: Sequence[Piece], after: Mapping[str, Piece]) -> tuple[int, int, int, int]:
        """Whether it was eliminated, had lesser losses and retreated, and the steps that it lost."""
        left = [(piece, after[piece.id]) for piece in force if after[piece.id].space is not None]
        gone = [piece for piece in force if after[piece.id].space is None]
        steps = sum(max(1, now.scenario.rules.steps(now, piece.id) - piece.losses) for piece in gone)
        steps += sum(new.losses - old.losses for old, new in left)
        hurt = bool(gone) or any(new.losses > old.losses for old, new in left)
        retreated = any(new.space != old.space and new.space not in hexes for old, new in left)
        return int(not left), int(hurt and bool(left)), int(retreated), steps

    def result(after: Mapping[str, Piece]) -> Prospects:
        cleared = not any(after[piece.id].space in hexes for piece in defenders)
        eliminated, losses, retreats, steps = befell(defenders, after)
        found = Prospects(int(cleared), eliminated, losses, retreats, defender_steps=steps)
        if not attackers:
            return found
        eliminated, losses, retreats, steps = befell(attackers, after)
        return found.with_attackers(eliminated=eliminated, losses=losses, retreats=retreats, steps=steps)

    return mean((chance, result(end.pieces)) for chance, end in endings(trial, begin, policy))
