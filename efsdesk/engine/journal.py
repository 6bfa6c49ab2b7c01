"""What a save keeps beside the game: who plays, the player's notes, the dice taken back and changes of charts.

None of it is in the state, so an undo neither loses it nor is changed by it.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from efsdesk.board.drawings import MOST_DRAWINGS, Drawing

Seat = Literal["person", "computer:easy", "computer", "computer:hard", "defense"]
"""Who decides for a role. Plain `computer` is the normal level.

With `defense` the computer decides only in the other sides' parts of the turn.
"""


def role_of(side: str, power: str) -> str:
    """A role is what one player takes: a whole side, or one of its powers."""
    return f"{side}/{power}"


def side_of(role: str) -> str:
    return role.partition("/")[0]


class Note(Struct, frozen=True, omit_defaults=True):
    """It belongs to the position after `at` actions. With no text it is a plain bookmark."""

    at: int
    text: str = ""


class Stint(Struct, frozen=True):
    """After `at` actions `player` takes over a role. It is a `Seat`, or the name of a player of `autoplay`."""

    at: int
    side: str
    player: str


class MapNote(Drawing, frozen=True, omit_defaults=True):
    """What a player has drawn on the map in `turn`. With a `side`, no other may see it."""

    turn: int = 0
    side: str = ""


def seen_by(notes: Iterable[MapNote], side: str | None, turn: int | None = None) -> list[MapNote]:
    """Those that a side, or an onlooker (None), may see. For a look back at a `turn`, none that was drawn later."""
    return [note for note in notes if note.side in ("", side) and (turn is None or note.turn <= turn)]


class Journal(Struct, frozen=True, omit_defaults=True):
    """A power that is not in `seats` has its side's seat, and such a side is a person's.

    `notes` are in order, one to a position.
    """

    seats: dict[str, Seat] = {}
    notes: tuple[Note, ...] = ()
    undos: tuple[Note, ...] = ()
    charts: tuple[Note, ...] = ()
    stints: tuple[Stint, ...] = ()
    map_notes: Annotated[tuple[MapNote, ...], Meta(max_length=MOST_DRAWINGS)] = ()

    def seat(self, role: str) -> Seat:
        return self.seats.get(role) or self.seats.get(side_of(role), "person")

    def seated(self, role: str, seat: Seat, at: int = 0) -> "Journal":
        """A side's seat is given to all of its powers."""
        seats = {other: held for other, held in self.seats.items() if role not in (other, side_of(other))}
        if seat != seats.get(side_of(role), "person"):
            seats[role] = seat
        return replace(self.handed(role, seat, at), seats=seats)

    def handed(self, role: str, player: str, at: int) -> "Journal":
        """With a record of who decides for a role once `at` actions have been taken."""
        stints = list(self.stints)
        # One that never changed hands has always been played from its seat.
        for each in (side_of(role), *self.seats):
            if side_of(each) == side_of(role) and all(stint.side != each for stint in stints):
                stints.append(Stint(0, each, self.seat(each)))
        kept = (stint for stint in stints if stint.at < at or role not in (stint.side, side_of(stint.side)))
        return replace(self, stints=(*kept, Stint(at, role, player)))

    def player(self, role: str, action: int) -> str:
        """Who decided for a role when this many actions had been taken."""
        begun = [stint for stint in self.stints if stint.side in (role, side_of(role)) and stint.at <= action]
        return begun[-1].player if begun else self.seat(role)

    def note_at(self, at: int) -> Note | None:
        return next((note for note in self.notes if note.at == at), None)

    def noted(self, at: int, text: str | None) -> "Journal":
        """With this position's note set, or removed where None."""
        notes = [note for note in self.notes if note.at != at]
        if text is not None:
            notes.append(Note(at, text))
        return replace(self, notes=tuple(sorted(notes, key=lambda note: note.at)))

    def until(self, at: int) -> "Journal":
        """Without what belongs to later positions."""
        notes, undos = (tuple(note for note in kept if note.at <= at) for kept in (self.notes, self.undos))
        # The charts stay changed, so the word of it does too.
        stints = tuple(replace(stint, at=min(stint.at, at)) for stint in self.stints)
        return replace(self, notes=notes, undos=undos, charts=_by(at, self.charts), stints=stints)

    def folded(self, at: int) -> "Journal":
        """For a history that is cut off at `at`: what belonged to later positions moves back to that one."""
        dated: list[Note | Stint] = [*self.notes, *self.undos, *self.charts, *self.stints]
        if all(each.at <= at for each in dated):
            return self
        texts = [note.text for note in self.notes if note.at >= at]
        undos = _by(at, self.undos)
        return replace(self.until(at).noted(at, "\n".join(filter(None, texts)) if texts else None), undos=undos)


def _by(at: int, notes: tuple[Note, ...]) -> tuple[Note, ...]:
    return tuple(Note(min(note.at, at), note.text) for note in notes)
