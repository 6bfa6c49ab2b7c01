"""What EFS asks of a way of moving. Costs are in half MPs."""

from collections.abc import Iterable

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.state import Piece
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import PHASE
from efsdesk.rules.efs.turn.arrivals import entry_hexes
from efsdesk.rules.hexwar.movement.ways import OFF_MAP, BasicWay, Leg, Node

MEMORY = PHASE + "entered"


class Way(BasicWay):
    """A special unit with its own way of moving subclasses this, and answers `legs` and `arrival`.

    Enemy units and ZOCs are dealt with by `Mover`, which asks the attributes below.
    """

    range_rules: tuple[str, ...] = ("MOV-1",)
    sprawls = False
    zoc_charge = 0
    stop_rules: tuple[str, ...] = ("ZOC-4",)
    enters_zoc: Refusal | None = None
    """Why it may not enter an enemy ZOC at all."""
    one_hex = False
    """Whether it has one-hex movement (MOV-9)."""

    def __init__(self, now: Situation, piece: Piece) -> None:
        super().__init__(piece)
        self.now, self.board = now, now.board

    def start(self) -> Node:
        return OFF_MAP if self.piece.space is None else (self.piece.space, self.piece.notes.get(MEMORY, 0))

    def arrival(self, space: Space) -> Iterable[Leg]:
        """REIN-1: coming onto the map here."""
        raise NotImplementedError

    def entries(self) -> list[Leg]:
        return [leg for space in entry_hexes(self.now, self.piece) for leg in self.arrival(space)]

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
