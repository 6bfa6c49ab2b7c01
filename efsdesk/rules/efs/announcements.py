"""What the rules announce, so that special units can react."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Play

How = Literal["move", "retreat", "advance", "set-up", "placed", "rebuilt", "forced"]


class Added(Struct, frozen=True):
    """Counters have joined the game, as their designer wrote them. At `start` they are the whole set-up."""

    units: Sequence[EfsUnit]
    start: bool


class Began(Struct, frozen=True):
    """A moment of the sequence: a phase's kind, "turn" or "supply-checked"."""

    moment: str
    side: str


class Ended(Struct, frozen=True):
    """A side has finished a phase of this kind."""

    moment: str
    side: str


class Leaving(Struct, frozen=True):
    """These pieces are about to move, and have not yet left their hex."""

    pieces: Sequence[str]


class Entered(Struct, frozen=True):
    """A piece has entered these hexes in order, and stands in the last."""

    piece: str
    path: Sequence[Space]
    how: How


class Threatened(Struct, frozen=True):
    """An attack on these hexes is certain, and orders are about to be given."""

    hexes: Sequence[Space]
    defender: str


class Engaged(Struct, frozen=True):
    """These pieces are about to defend in a combat or an overrun, or are turned over `by_hand`."""

    pieces: Sequence[str]
    by_hand: bool = False


class Revealed(Struct, frozen=True):
    """An untried piece has been turned face up. A `blank` shows 0-0-0."""

    piece: str
    blank: bool


class Fought(Struct, frozen=True):
    """A combat on these hexes is over, with its retreats and advances."""

    hexes: Sequence[Space]
    attackers: Sequence[str]


class Boxed(Struct, frozen=True):
    """A piece has left the map, or changed box."""

    piece: str


class Granted(Struct, frozen=True):
    """The Replacements Table gave this many of one of its rows."""

    row: str
    amount: int


Announcement = Added | Began | Ended | Leaving | Entered | Threatened | Engaged | Revealed | Fought | Boxed | Granted


class Listener:
    def on(self, play: Play, event: Announcement) -> None:
        """React to something that has just happened."""


def announce(play: Play, event: Announcement) -> None:
    for special in play.now.specials:
        if isinstance(special, Listener):
            special.on(play, event)
