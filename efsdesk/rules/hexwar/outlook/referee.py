"""What a game hands to the planning interface: the referee's own functions."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple

from efsdesk.board import Space
from efsdesk.board.bits import Bits, HexSet
from efsdesk.engine.draft import P
from efsdesk.engine.state import Piece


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


class Objective(NamedTuple):
    """`points` is what it is worth to each side that can score it, and `scoring` the side that does so now."""

    hex: Space
    points: dict[str, int]
    owner: str | None
    scoring: str | None


@dataclass(frozen=True, kw_only=True)
class Referee(Generic[P]):
    """Each function takes a masked position first. A `str` after it is a side."""

    sides: Callable[[P], Sequence[str]]
    unit: Callable[[P, Piece], UnitFacts]
    takes_ground: Callable[[P, Piece], bool]
    zoc: Callable[[P, str], Collection[Space]]
    fits: Callable[[P, Space, Sequence[Piece]], bool]
    supply_area: Callable[[P, str], HexSet]
    cut_off: Callable[[P, str], Sequence[Piece]]
    land: Callable[[P], Bits]
    objectives: Callable[[P], Sequence[Objective]]
    score: Callable[[P], dict[str, int]]
