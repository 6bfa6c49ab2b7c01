"""Changes to the notes on the map, and their place among the game's actions for undo and redo."""

from typing import NamedTuple

from msgspec.structs import replace

from efsdesk.engine.game import Game
from efsdesk.engine.journal import MapNote


class _Version(NamedTuple):
    """The notes on the far side of a change that was made after `at` actions."""

    at: int
    notes: tuple[MapNote, ...]


class Notebook:
    """A change can be undone when no action has been played since it, so one Undo serves both in their order."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._earlier: list[_Version] = []
        self._later: list[_Version] = []

    @property
    def notes(self) -> tuple[MapNote, ...]:
        return self._game.journal.map_notes

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier) and self._earlier[-1].at >= self._game.done

    @property
    def can_redo(self) -> bool:
        return bool(self._later) and (self._later[-1].at <= self._game.done or not self._game.can_redo)

    def write(self, notes: tuple[MapNote, ...]) -> None:
        if notes != self.notes:
            self._later.clear()
            self._turn_to(notes, self._earlier)

    def undo(self) -> None:
        self._turn_to(self._earlier.pop().notes, self._later)

    def redo(self) -> None:
        self._turn_to(self._later.pop().notes, self._earlier)

    def keep_up(self) -> None:
        """The game has moved. A jump back keeps the notes, and playing on ends the redoing of those undone."""
        done = self._game.done
        self._earlier = [_Version(min(at, done), notes) for at, notes in self._earlier]
        if self._later and self._later[-1].at < done:
            self._later.clear()

    def _turn_to(self, notes: tuple[MapNote, ...], kept_in: list[_Version]) -> None:
        kept_in.append(_Version(self._game.done, self.notes))
        self._game.journal = replace(self._game.journal, map_notes=notes)
