"""Units that an event keeps off the map, or frozen on it. Rules ask here, so it loads nothing else of events."""

from msgspec.structs import replace

from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.display import Badge, Counter
from efsdesk.engine.state import Piece

AWAITED, WITHDRAWN = "awaited", "withdrawn"
BOXES = {AWAITED: "Waiting for an event", WITHDRAWN: "Withdrawn"}
FROZEN = "frozen"
_UNTIL = "frozen-until-"
"""With a turn, a second mark on a unit that is frozen for a time."""


def refusal(piece: Piece, name: str = "It") -> Refusal | None:
    """Why an event keeps it from moving or attacking."""
    if FROZEN in piece.marks:
        return refuse(f"{name} is frozen {_how_long(piece)}, and cannot move or attack", "EVT-4")
    if piece.box == AWAITED:
        return refuse(f"{name} waits for an event to bring it", "EVT-3")
    return refuse(f"{name} has been withdrawn", "EVT-3") if piece.box == WITHDRAWN else None


def badged(counter: Counter, piece: Piece) -> Counter:
    if FROZEN not in piece.marks:
        return counter
    badge = Badge("FZ", f"Frozen {_how_long(piece)}: it defends, but cannot move or attack (EVT-4)", "warning")
    return replace(counter, face=replace(counter.face, badges=(*counter.face.badges, badge)))


def last_frozen_turn(piece: Piece) -> int | None:
    return next((int(mark.removeprefix(_UNTIL)) for mark in piece.marks if mark.startswith(_UNTIL)), None)


def frozen(piece: Piece, last_turn: int | None) -> Piece:
    piece = thawed(piece).marked(FROZEN)
    return piece.marked(f"{_UNTIL}{last_turn}") if last_turn else piece


def thawed(piece: Piece) -> Piece:
    return piece.unmarked(*(mark for mark in piece.marks if mark.startswith(FROZEN)))


def _how_long(piece: Piece) -> str:
    turn = last_frozen_turn(piece)
    return f"until the end of turn {turn}" if turn else "until an event releases it"
