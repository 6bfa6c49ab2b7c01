"""The hexes that a side can attack."""

from collections.abc import Callable, Iterable

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.prompts import Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.position import HexPosition


def troops_beside(now: HexPosition, side: str, target: Space) -> list[Piece]:
    return [piece for near in now.grid.neighbours(target) for piece in now.troops(near, side)]


def in_contact(now: HexPosition, side: str) -> set[Space]:
    """The enemy's hexes that are next to this side's."""
    return {near for space in now.held(side) for near in now.grid.neighbours(space)} & now.held(now.foe(side))


def attack_sites(
    now: HexPosition,
    side: str,
    judge: Callable[[Space], Target | Refusal],
    tip: Callable[[Space], Tip],
    declared: Iterable[Space] = (),
) -> Sites:
    """The hexes in contact, and those `declared` already, lit where `judge` allows."""
    return Sites("Click an enemy hex to attack it", in_contact(now, side).union(declared), judge, tip)
