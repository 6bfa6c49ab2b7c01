"""What an attack is worth to a planner, and what a game adds to that so that attacks can be planned."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, cast

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.draft import Draft
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Number, Outcomes
from efsdesk.rules.hexwar.combat.prospects import Prospects
from efsdesk.rules.hexwar.combat.table import OddsTable
from efsdesk.rules.hexwar.position import H, HexPosition


@dataclass
class Valuation:
    """The figures of `Ruleset.odds`. An attack that is not `legal` does nothing, and has none unless it is too weak.

    `column` counts from the worst, and is None below the table. `price` is the attack strength that would reach the
    next column, or None in the highest. `supplied` is whether Attack Supply reaches, in a game that has it, and the
    other figures allow for that. The `prospects` are worked out when first read.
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
    foresee: Callable[[], Prospects] = Prospects
    options: tuple[str, ...] = ()
    table: OddsTable | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return self.table.columns if self.table else ()

    @cached_property
    def prospects(self) -> Prospects:
        return self.foresee()

    @property
    def outcomes(self) -> Outcomes:
        return self.prospects.outcomes if self.legal else {}


class AttackRules(Generic[H]):
    """These answers suit a game in which only adjacent units attack, with no supply and no obligations.

    A piece may be supposed to stand in another hex than the position has it in.
    """

    def good_modifier(self, now: H) -> int:
        """The sign of a die roll modifier that helps the attacker."""
        return 1

    def value(self, now: H, force: Sequence[Piece], target: Space, supplied: bool, options: bool) -> Valuation | None:
        """With Attack Supply or without, and with helpful `options` or without. None leaves it to `Referee.attack`."""
        return None

    def range(self, now: H, piece: Piece) -> int:
        """How far off it can support an attack, or 0 if it can only join in."""
        return 0

    def guns(self, now: H, side: str, target: Space) -> Sequence[Piece]:
        """Those within range."""
        return ()

    def can_fire(self, now: H, gun: Piece, target: Space) -> bool:
        return False

    def obliged(self, now: H, side: str, launch: Space) -> Collection[Space]:
        """The enemy hexes that must all be attacked if a unit attacks from this one."""
        return ()

    def may_all_move(self, now: H, pieces: Sequence[Piece]) -> bool:
        """Whether these, each of which could move, can all do so in this order."""
        return True

    def needs_supply(self, now: H, piece: Piece) -> bool:
        """Whether it attacks at a penalty without Attack Supply."""
        return False

    def depots(self, now: H, side: str) -> Mapping[str, int]:
        """How many attacks each supply unit can feed."""
        return {}

    def served(self, now: H, depot: Piece) -> Collection[Space]:
        return ()

    def cover(self, now: H, side: str, hexes: Collection[Space], spent: Counter[str]) -> Sequence[Piece] | None:
        """The supply units that would feed attackers in these hexes, or None if none can."""
        return None


def in_place(now: H, force: Sequence[Piece]) -> H:
    """The position with a force in the hexes from which it is supposed to attack."""
    moved = tuple([piece for piece in force if piece is not now.pieces[piece.id]])
    return cast(H, _with_moved(now, moved)) if moved else now


@cached
def _with_moved(now: HexPosition, moved: tuple[Piece, ...]) -> HexPosition:
    trial = Draft[HexPosition](now.scenario, now.state)
    trial.put(*moved)
    return trial.now
