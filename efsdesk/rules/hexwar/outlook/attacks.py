"""What an attack is worth to a planner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.draft import Draft
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Number, Outcomes
from efsdesk.rules.hexwar.combat.fates import Fate
from efsdesk.rules.hexwar.combat.table import OddsTable
from efsdesk.rules.hexwar.position import H, HexPosition


@dataclass
class Valuation:
    """The figures of `Ruleset.odds`. An attack that is not `legal` does nothing, and has none unless it is too weak.

    `column` counts from the worst, and is None below the table. `price` is the attack strength that would reach the
    next column, or None in the highest. `supplied` is whether Attack Supply reaches, in a game that has it, and the
    other figures allow for that. `outcomes` and the expected losses are worked out when first read.
    `options` are those of `Ruleset.odds` that it takes, and `columns` are the names of the `table`'s.
    """

    legal: bool
    attack: Number = 0
    defense: Number = 0
    column: int | None = None
    modifier: int = 0
    price: Number | None = None
    supplied: bool = True
    faces: tuple[str, ...] = ()
    foresee: Callable[[], Fate] = Fate
    options: tuple[str, ...] = ()
    table: OddsTable | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return self.table.columns if self.table else ()

    @cached_property
    def fate(self) -> Fate:
        return self.foresee()

    @property
    def outcomes(self) -> Outcomes:
        return self.fate.outcomes if self.legal else {}

    @property
    def attacker_steps(self) -> Number:
        return self.fate.attacker_steps

    @property
    def defender_steps(self) -> Number:
        return self.fate.defender_steps


def in_place(now: H, force: Sequence[Piece]) -> H:
    """The position with a force in the hexes from which it is supposed to attack."""
    moved = tuple([piece for piece in force if piece is not now.pieces[piece.id]])
    return cast(H, _with_moved(now, moved)) if moved else now


@cached
def _with_moved(now: HexPosition, moved: tuple[Piece, ...]) -> HexPosition:
    trial = Draft[HexPosition](now.scenario, now.state)
    trial.put(*moved)
    return trial.now
