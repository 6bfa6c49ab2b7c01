"""A way of moving: the steps that it can take and what they cost, as if there were no enemy.

Costs are whole numbers of ticks, of which each game chooses how many make an MP.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure

Node = tuple[Space, int]
"""A hex, and whatever a way of moving must remember about how it was entered."""

OFF_MAP: Node = (-1, 0)


class Allowance(Struct, frozen=True):
    """MPs for this phase, and the clauses that made them differ from the printed MA."""

    points: Fraction
    rules: tuple[str, ...] = ()


class Leg(Struct, frozen=True):
    """One step. With a `bar` it is illegal, and its cost serves only to explain the refusal.

    A `one_hex` step is barred only as part of a longer move.
    """

    node: Node
    cost: int
    rules: tuple[str, ...] = ()
    bar: Refusal | None = None
    one_hex: bool = False
    note: str = ""


class StepTable:
    """The steps over the ground for all units that move alike.

    A subclass is made from values alone, never from a position, and is kept by a `@cached` function of the scenario
    that takes the same values. So it cannot go stale. `users` tells it from the other tables of the same moment.
    """

    _MOST_KEPT = 4000

    def __init__(self, users: Hashable) -> None:
        self.users = users
        self._legs: dict[Node, list[Leg]] = {}

    def price_steps(self, node: Node) -> list[Leg]:
        """One into each neighbour, in the grid's order."""
        raise NotImplementedError

    def legs(self, node: Node) -> list[Leg]:
        legs = self._legs.get(node)
        if legs is None:
            if len(self._legs) > self._MOST_KEPT:
                self._legs.clear()
            legs = self._legs[node] = self.price_steps(node)
        return legs


class BasicWay:
    """With a `table`, its steps are exactly the table's, and can be searched in bulk. Without, it answers `legs`."""

    style = "move"
    unit = "MP"
    ticks_per_mp = 2
    range_rules: tuple[str, ...] = ()
    sprawls = True
    """Whether it can go almost anywhere, so that a search needs a limit."""
    may_return = False
    """Whether a move through waypoints may end in the hex where it began."""

    def __init__(self, piece: Piece, table: StepTable | None = None) -> None:
        self.piece, self.table = piece, table

    def start(self) -> Node:
        return where(self.piece), 0

    def legs(self, node: Node) -> Iterable[Leg]:
        assert self.table is not None
        return self.table.legs(node)

    def entries(self) -> Sequence[Leg]:
        """The steps onto the map, for a piece that starts `OFF_MAP`."""
        return ()

    def likeness(self) -> Hashable:
        """Ways for which this is equal have the same `legs`, so a stack needs only one search."""
        return self.table or self

    def halt(self, nodes: Mapping[Node, int]) -> Node:
        """What is remembered of a stop in a hex, given each way of getting there and its cost, the cheapest first."""
        return next(iter(nodes))

    def refusal(self) -> Refusal | None:
        """Why it cannot set out this way from where it is."""
        return None

    def off_course(self, space: Space) -> Refusal:
        """Why no step leads to a hex, however far the unit could go."""
        return refuse("No route leads there", *self.range_rules)

    def too_far(self, needed: Fraction, left: Fraction) -> str:
        return f"Needs {self.amount(needed)}, has {self.figure(left)}"

    def amount(self, points: Fraction) -> str:
        return f"{self.figure(points)} {self.unit.removesuffix('es') if points == 1 else self.unit}"

    def figure(self, points: Fraction) -> str:
        return figure(points)

    def in_mp(self, ticks: int) -> Fraction:
        return Fraction(ticks, self.ticks_per_mp)
