"""A unit that may move now: its way, its MPs, and what the enemy does to its steps."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.movement.ways import Allowance, BasicWay, Leg
from efsdesk.rules.hexwar.position import HexPosition

_P = TypeVar("_P", bound=HexPosition, covariant=True)
_W = TypeVar("_W", bound=BasicWay, covariant=True)


class ZocEffects(NamedTuple):
    """What enemy ZOCs do to a move: by default, nothing.

    It costs more ticks to `enter` one from outside, to `leave` it, or to go `through` from one such hex to another,
    and `rules` are cited where they are paid. With `stop`, a unit that enters must stop, under those clauses.
    A ZOC is locked if it has both `no_leaving` and `no_passing`.
    """

    enter: int = 0
    leave: int = 0
    through: int = 0
    rules: tuple[str, ...] = ()
    stop: tuple[str, ...] | None = None
    no_entering: Refusal | None = None
    only_to_friends: Refusal | None = None
    """Why it enters a ZOC only where a friendly combat unit stands."""
    no_leaving: Refusal | None = None
    no_passing: Refusal | None = None
    passes_as_whole_move: bool = False
    """Whether the unit is of a kind that might make a step which these bar, as its whole move."""

    def toll(self, out_of_zoc: bool, into_zoc: bool) -> int:
        if out_of_zoc:
            return self.through if into_zoc else self.leave
        return self.enter if into_zoc else 0

    def bar(self, out_of_zoc: bool, into_zoc: bool) -> Refusal | None:
        if not out_of_zoc:
            return None
        return self.no_passing if into_zoc else self.no_leaving


class Bounds(Struct, frozen=True):
    """The only hexes that a unit may enter by choice, and why."""

    hexes: frozenset[Space]
    why: Refusal


@dataclass(frozen=True, eq=False)
class BasicMover(Generic[_P, _W]):
    """`spent` is the ticks that it has used in this phase, or None if it has not begun to move."""

    now: _P
    way: _W
    allowance: Allowance
    spent: int | None = None
    zoc_effects: ZocEffects = ZocEffects()  # noqa: RUF009 (it is immutable)
    bounds: Bounds | None = field(default=None, kw_only=True)

    enemy_hex_rules: ClassVar[tuple[str, ...]] = ()

    @property
    def piece(self) -> Piece:
        return self.way.piece

    @property
    def enemy(self) -> str:
        return self.now.foe(self.way.piece.side)

    @property
    def budget(self) -> int:
        """The whole ticks that it has left."""
        points = self.allowance.points
        return points.numerator * self.way.ticks_per_mp // points.denominator - (self.spent or 0)

    def closed(self, space: Space) -> list[Refusal]:
        """What keeps it out of a hex from any side."""
        if self.bounds and space not in self.bounds.hexes:
            return [self.bounds.why, *self.closed_by_enemy(space)]
        return self.closed_by_enemy(space)

    def closed_by_enemy(self, space: Space) -> list[Refusal]:
        if space in self.now.held(self.enemy):
            return [refuse(f"The enemy holds {self.now.board.title(space)}", *self.enemy_hex_rules)]
        effects = self.zoc_effects
        if not (effects.no_entering or effects.only_to_friends) or space not in self.now.zoc(self.enemy):
            return []
        if effects.no_entering:
            return [effects.no_entering]
        among_friends = space in self.now.held(self.piece.side)
        return [effects.only_to_friends] if effects.only_to_friends and not among_friends else []

    def zoc_clauses(self, space: Space) -> tuple[str, ...]:
        """Any that explain why a hex is in an enemy ZOC at all."""
        return ()

    def whole_move(self, ground: Leg, priced: Leg) -> Leg | Refusal | None:
        """A first step that it cannot pay for or may not take, made as its whole move. None if it has no such move.

        `ground` is the step as if there were no enemy, and `priced` as it is among them.
        """
        return None

    def likeness(self) -> Hashable:
        """Movers that set out together and for which this is equal can take the same steps."""
        if self.piece.space is None:
            return self.piece.id
        return self.way.likeness(), self.zoc_effects, self.bounds


AnyMover = BasicMover[HexPosition, BasicWay]
