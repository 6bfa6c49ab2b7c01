"""Who holds the ground, and who has crossed it."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Counter, Line, Zone
from efsdesk.engine.position import Position
from efsdesk.engine.state import Piece


def control_zones(land: Iterable[Space], owner: Callable[[Space], str | None], sides: Iterable[str]) -> list[Zone]:
    owners = {space: owner(space) for space in land}
    return [
        Zone(frozenset(s for s in owners if owners[s] == side), f"control-{n}", f"{side.capitalize()} ground")
        for n, side in enumerate(sides)
    ]


def by_space(lists: Mapping[str, Iterable[Space]]) -> dict[Space, str]:
    """A set-up's lists of hexes for each side, as the side for each hex."""
    return {space: side for side in sorted(lists) for space in lists[side]}


def trails(now: Position) -> tuple[Line, ...]:
    """The ways that units have come. Those that moved together leave one."""
    return tuple(dict.fromkeys(filter(None, _trails(now).answers.values())))


@per_piece
def _trails(now: Position, piece: Piece) -> Line | None:
    return Line(piece.trail, "trail") if piece.trail[1:] else None


class Ranked(NamedTuple):
    """The least `rank` lies on top of its stack."""

    rank: tuple[int, ...]
    counter: Counter


def top_first(stack: list[Ranked]) -> tuple[Counter, ...]:
    return tuple(ranked.counter for ranked in sorted(stack, key=lambda ranked: ranked.rank))
