"""A way of moving: the steps that it can take and what they cost. Costs are in half MPs."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import PHASE

Node = tuple[Space, int]
"""A hex, and whatever the gait must remember about how it was entered."""

OFF_MAP: Node = (-1, 0)
MEMORY = PHASE + "entered"


class Allowance(NamedTuple):
    """MPs for this phase, and the clauses that made them differ from the printed MA."""

    points: Fraction
    rules: tuple[str, ...] = ()


class Leg(Struct, frozen=True):
    """One step. With a `bar` it is illegal, and its cost serves only to explain the refusal.

    A `leap` is barred only as part of a longer move: it can be made as a one-hex move.
    """

    node: Node
    cost: int
    rules: tuple[str, ...] = ()
    bar: Refusal | None = None
    leap: bool = False
    note: str = ""


class Gait:
    """The ground itself. Enemy units and ZOCs are dealt with by `Router`, which asks the attributes below."""

    style = "move"
    unit = "MP"
    zoc_charge = 0
    stop_rules: tuple[str, ...] = ("ZOC-4",)
    range_rules: tuple[str, ...] = ("MOV-1",)
    enters_zoc: Refusal | None = None
    """Why it may not enter an enemy ZOC at all."""
    one_hex = False
    sprawls = False
    """Whether it can go almost anywhere, so that a search needs a limit."""

    def __init__(self, now: Situation, piece: Piece) -> None:
        self.now, self.piece, self.board = now, piece, now.board

    def start(self) -> Node:
        return OFF_MAP if self.piece.space is None else (self.piece.space, self.piece.notes.get(MEMORY, 0))

    def legs(self, node: Node) -> Iterable[Leg]:
        raise NotImplementedError

    def arrival(self, space: Space) -> Iterable[Leg]:
        """REIN-1: coming onto the map here."""
        raise NotImplementedError

    def halt(self, nodes: Mapping[Node, int]) -> Node:
        """What is remembered of a stop in a hex, given each way of getting there and its cost, the cheapest first."""
        return next(iter(nodes))

    def refusal(self) -> Refusal | None:
        """Why it cannot set out this way from where it is."""
        return None

    def off_course(self, space: Space) -> Refusal:
        """Why no step leads to a hex, however far the unit could go."""
        return refuse("No route leads there", "MOV-1")

    def too_far(self, needed: Fraction, left: Fraction) -> str:
        return f"Needs {self.amount(needed)}, has {figure(left)}"

    def amount(self, points: Fraction) -> str:
        return f"{figure(points)} {self.unit.removesuffix('es') if points == 1 else self.unit}"

    def facing(self, node: Node) -> Space | None:
        return None

    def note_move(self, play: Play, cost: int) -> None:
        """Record whatever else a move of this kind uses up. `self.piece` is as it was before."""

    def next_hexes(self, node: Node) -> list[Leg]:
        """The steps to other hexes, after any free turning within this one."""
        seen, waiting, found = {node}, [node], []
        while waiting:
            for leg in self.legs(waiting.pop(0)):
                if leg.node[0] != node[0]:
                    found.append(leg)
                elif leg.node not in seen and not leg.bar:
                    seen.add(leg.node)
                    waiting.append(leg.node)
        return found
