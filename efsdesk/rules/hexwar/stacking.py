"""Stacks that are over the limit. What fits in a hex is each game's own."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.answers import Pick
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.position import HexPosition


class Overstack(NamedTuple):
    """`holds` says what the hex takes, and `candidates` are the units that may go, each with a word on its size."""

    space: Space
    holds: str
    rule: str
    candidates: Sequence[tuple[Piece, str]]


def overfull(loads: Mapping[Space, int], surely_fits: int, fits: Callable[[Space], bool]) -> list[Space]:
    """The hexes over the limit, in order. `fits` is asked only of those whose load leaves any doubt."""
    return sorted(space for space, load in loads.items() if load > surely_fits and not fits(space))


def elimination_prompt(now: HexPosition, side: str, stack: Overstack) -> Prompt:
    """The owner picks one unit of the excess."""
    offers = tuple(
        Offer(now.name(piece), Pick(piece.id), detail=size, group="Eliminate", piece=piece.id)
        for piece, size in stack.candidates
    )
    text = f"{now.board.title(stack.space)} holds {stack.holds}. Click a unit to eliminate ({stack.rule})."
    return Prompt(side, "Overstacked", text, offers, focus=stack.space)
