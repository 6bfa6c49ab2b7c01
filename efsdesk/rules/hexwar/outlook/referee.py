"""What a game hands to the planning interface: the referee's own functions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from efsdesk.board import Space
from efsdesk.board.bits import HexSet
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.ownership import Objective
from efsdesk.rules.hexwar.position import HexPosition

P = TypeVar("P", bound=HexPosition)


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


@dataclass(frozen=True, kw_only=True)
class Referee(Generic[P]):
    """Each function takes a masked position first. A `str` after it is a side."""

    unit: Callable[[P, Piece], UnitFacts]
    fits: Callable[[P, Space, Sequence[Piece]], bool]
    supply_area: Callable[[P, str], HexSet]
    cut_off: Callable[[P, str], Sequence[Piece]]
    sources: Callable[[P, str], Iterable[Space]]
    objectives: Callable[[P], Sequence[Objective]]
    score: Callable[[P], dict[str, int]]
