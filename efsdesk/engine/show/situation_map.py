"""How a war on hexes stands, as plain records for the painter. All of it is made from a masked view.

A `side` here is a place in the ruleset's order of sides: 0 or 1.
"""

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.board.bits import Bits

LAYERS = {
    "front": "Front line and ground held",
    "objectives": "Objectives",
    "pockets": "Pockets and units out of supply",
    "strengths": "Strength marks for stacks",
}
"""What can be switched on and off, in the window and in an export."""


class MapObjective(Struct, frozen=True):
    """An objective, and the `side` that holds it, if any. It is `withheld` if that side could score it and does not."""

    space: Space
    name: str
    points: int
    side: int | None
    withheld: bool = False


class MapPocket(Struct, frozen=True):
    """A pocket, and how many units are in it. One that is not `sealed` still has a way out over enemy ground."""

    spaces: frozenset[Space]
    side: int
    units: int
    sealed: bool = True


class SituationMap(Struct, frozen=True):
    """`grounds` is each side's share of the land, and the front runs where they meet.

    `occupied` are the hexes with a counter, and `unsupplied` those with a unit that could not trace supply now.
    """

    grounds: tuple[Bits, ...] = ()
    objectives: tuple[MapObjective, ...] = ()
    pockets: tuple[MapPocket, ...] = ()
    unsupplied: frozenset[Space] = frozenset()
    occupied: frozenset[Space] = frozenset()
