"""A game at one moment, as immutable plain data. The dicts are never changed in place."""

from collections.abc import Mapping
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from efsdesk.board import Space
from efsdesk.engine.scenario import Unit

Value = int | str
_K = TypeVar("_K")
_V = TypeVar("_V")
# It has no bound, so that a save's units are read as plain tables, for the ruleset's own type to take whole.
Printed = TypeVar("Printed", covariant=True, default=Unit)


class Piece(Struct, frozen=True, omit_defaults=True):
    """What has happened to a counter; what is printed on it is in `State.units`.

    It is in `space` or, off the map, in `box`. `marks` (sorted) and `notes` mean what the ruleset says.
    """

    id: str
    side: str
    space: Space | None = None
    box: str = ""
    facing: Space | None = None
    losses: int = 0
    marks: tuple[str, ...] = ()
    notes: dict[str, int] = {}
    trail: tuple[Space, ...] = ()

    def __hash__(self) -> int:
        return hash(self.id)

    def marked(self, *marks: str) -> "Piece":
        return replace(self, marks=tuple(sorted({*self.marks, *marks})))

    def unmarked(self, *marks: str) -> "Piece":
        kept = tuple(mark for mark in self.marks if mark not in marks)
        return self if kept == self.marks else replace(self, marks=kept)

    def noted(self, notes: dict[str, int | None]) -> "Piece":
        """With these notes set, or removed where None."""
        merged = {**self.notes, **notes}
        return replace(self, notes={key: value for key, value in merged.items() if value is not None})


class Secret(Struct, frozen=True, omit_defaults=True):
    """Something face down, known to the side `seen_by` or to nobody."""

    value: str
    seen_by: str = ""


class State(Struct, Generic[Printed], frozen=True, kw_only=True):
    """`steps` is a stack of `Step`s whose last is the pending decision; when it is empty the game is over.

    A ruleset's position says what its units are, as in `state: State[EfsUnit]`.
    Pieces are never deleted, so their order is stable. The order of any other dict means nothing.
    `rolls` counts all dice and draws, and `rolled_for` those of this turn by their purpose.
    """

    seed: int
    rolls: int = 0
    rolled_for: dict[str, int] = {}
    own_rolls: tuple[int, ...] = ()
    turn: int = 1
    phase: str = ""
    steps: tuple[object, ...] = ()
    units: dict[str, Printed] = {}
    pieces: dict[str, Piece] = {}
    layers: dict[str, dict[Space, Value]] = {}
    tracks: dict[str, Value] = {}
    secrets: dict[str, Secret] = {}


def masked(state: State, side: str | None) -> State:
    """The state as a side may know it, or as an onlooker (None) may: no seed, and only its own secrets."""
    known = {key: secret for key, secret in state.secrets.items() if side and secret.seen_by == side}
    return replace(state, seed=0, secrets=known)


def with_changes(table: Mapping[_K, _V], changes: Mapping[_K, _V | None]) -> dict[_K, _V]:
    """A copy with these keys set, or removed where None."""
    # Only `copy` stays quick once a key has been removed.
    merged = table.copy() if isinstance(table, dict) else dict(table)
    for key, value in changes.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = value
    return merged
