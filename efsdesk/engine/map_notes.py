"""What a player has drawn on the map. No rule reads it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_NOTES, MOST_POINTS, MOST_LETTERS = 2000, 64, 200
Kind = Literal["arrow", "line", "label"]
Ink = Literal["blue", "red", "black", "green"]
_Coordinate = Annotated[int, Meta(ge=-10_000_000, le=10_000_000)]


class MapNote(Struct, frozen=True, omit_defaults=True):
    """`points` are in map units, and a label has one. It was drawn in `turn`. With a `side`, no other may see it."""

    kind: Kind
    points: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Meta(min_length=1, max_length=MOST_POINTS)]
    text: Annotated[str, Meta(max_length=MOST_LETTERS)] = ""
    ink: Ink = "blue"
    turn: int = 0
    side: str = ""


def seen_by(notes: Iterable[MapNote], side: str | None, turn: int | None = None) -> list[MapNote]:
    """Those that a side, or an onlooker (None), may see. For a look back at a `turn`, none that was drawn later."""
    return [note for note in notes if note.side in ("", side) and (turn is None or note.turn <= turn)]
