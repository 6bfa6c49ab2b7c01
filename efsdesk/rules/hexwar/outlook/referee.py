"""What a game hands to the planning interface: the referee's own functions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, NamedTuple, Protocol

from efsdesk.board import Space
from efsdesk.board.bits import HexSet
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.movement.mover import AnyMover
from efsdesk.rules.hexwar.outlook.attacks import AttackRules, Valuation
from efsdesk.rules.hexwar.position import H
from efsdesk.rules.hexwar.supply.forces import Forces
from efsdesk.rules.hexwar.supply.net import SupplyRoute


class Role(StrEnum):
    COMBAT = "combat"
    SUPPORT = "support"
    """It holds a hex, but belongs behind the line: artillery and headquarters."""
    NON_COMBAT = "non-combat"
    """It neither holds nor takes a hex: a supply unit, a bridge."""


class UnitFacts(NamedTuple):
    """The side of a counter that is up. An untried unit has the mean strengths of what it could be."""

    id: str
    hex: Space
    attack: float
    defense: float
    steps: int
    ma: int
    stacking: float
    formation: str
    mobile: bool
    role: Role
    exerts_zoc: bool


class Supply(Protocol):
    """One side's, as a `supply.net.Net` gives it."""

    @property
    def extent(self) -> HexSet: ...

    def reaches(self, space: Space) -> bool: ...

    def route(self, space: Space) -> SupplyRoute: ...


@dataclass(frozen=True, kw_only=True)
class Referee(Generic[H]):
    """Each function takes a masked position first. A `str` after it is a side."""

    unit: Callable[[H, Piece], UnitFacts]
    movers: Callable[[H, str], Sequence[AnyMover]]
    """Each unit that could move by itself now."""
    next_movers: Callable[[H, str], Sequence[AnyMover]]
    """The same, if the side's next Movement phase began now."""
    fits: Callable[[H, Space, Sequence[Piece]], bool]
    zoc_from: Callable[[H, str, Space], Iterable[Space]]
    """The hexes that the unit with this id would control from a hex."""
    sources: Callable[[H, str], Iterable[Space]]
    supply: Callable[[H, str, Forces], Supply]
    """To keep a trial cheap, it should learn where units are from the `Forces`, and not from the position."""
    needs_supply: Callable[[H, Piece], bool]
    attack: Callable[[H, Sequence[Piece], Space], Valuation]
    attack_rules: AttackRules[H] = field(default_factory=AttackRules)
    crowded: Callable[[H, Sequence[Piece]], bool] | None = None
    """Whether a stack is over the limit, or would be later, in a game where one may fit only for the moment."""

    def has_room(self, now: H, space: Space, stack: Sequence[Piece]) -> bool:
        """Whether they fit whatever they do next."""
        return not self.crowded(now, stack) if self.crowded else self.fits(now, space, stack)
