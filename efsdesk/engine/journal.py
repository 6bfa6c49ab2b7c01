"""What a save keeps beside the game: who plays, the player's notes, the dice taken back and changes of charts.

None of it is in the state, so an undo neither loses it nor is changed by it.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Seat = Literal["person", "computer", "defense"]
"""Who decides for a side. With `defense` the computer does so in the other sides' parts of the turn."""


class Note(Struct, frozen=True, omit_defaults=True):
    """It belongs to the position after `at` actions. With no text it is a plain bookmark."""

    at: int
    text: str = ""


class Stint(Struct, frozen=True):
    """After `at` actions `player` takes over a side. It is a `Seat`, or the name of a player of `autoplay`."""

    at: int
    side: str
    player: str


class Journal(Struct, frozen=True, omit_defaults=True):
    """A side that is not in `seats` is a person's. `notes` are in order, one to a position."""

    seats: dict[str, Seat] = {}
    notes: tuple[Note, ...] = ()
    undos: tuple[Note, ...] = ()
    charts: tuple[Note, ...] = ()
    stints: tuple[Stint, ...] = ()

    def seat(self, side: str) -> Seat:
        return self.seats.get(side, "person")

    def seated(self, side: str, seat: Seat, at: int = 0) -> "Journal":
        seats = {**self.seats, side: seat}
        handed = self.handed(side, seat, at)
        return replace(handed, seats={side: seat for side, seat in seats.items() if seat != "person"})

    def handed(self, side: str, player: str, at: int) -> "Journal":
        """With a record of who decides for a side once `at` actions have been taken."""
        own = [stint for stint in self._stints_of(side) if stint.at < at]
        others = [stint for stint in self.stints if stint.side != side]
        return replace(self, stints=(*others, *own, Stint(at, side, player)))

    def player(self, side: str, action: int) -> str:
        """Who decided for a side when this many actions had been taken."""
        begun = [stint.player for stint in self._stints_of(side) if stint.at <= action]
        return begun[-1] if begun else self.seat(side)

    def _stints_of(self, side: str) -> list[Stint]:
        """A side that never changed hands has always been played from its seat."""
        return [stint for stint in self.stints if stint.side == side] or [Stint(0, side, self.seat(side))]

    def note_at(self, at: int) -> Note | None:
        return next((note for note in self.notes if note.at == at), None)

    def noted(self, at: int, text: str | None) -> "Journal":
        """With this position's note set, or removed where None."""
        notes = [note for note in self.notes if note.at != at] + ([] if text is None else [Note(at, text)])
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
