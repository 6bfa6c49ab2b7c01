"""Each action's before and after, so that loading, undo and replay run no rule."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.draft import LogLine
from efsdesk.engine.state import Piece, Secret, State, Value, with_changes

_K = TypeVar("_K")
_V = TypeVar("_V")


class Patch(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One end of an action: the small fields whole, and the entries that changed (None for absent)."""

    rolls: int
    own_rolls: tuple[int, ...] = ()
    turn: int
    phase: str
    steps: tuple[Any, ...] | None = None
    units: dict[str, Any] = {}
    pieces: dict[str, Piece | None] = {}
    layers: dict[str, dict[Space, Value | None]] = {}
    tracks: dict[str, Value | None] = {}
    secrets: dict[str, Secret | None] = {}


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An action with all that followed from it up to the next decision."""

    side: str
    action: Action
    log: tuple[LogLine, ...] = ()
    before: Patch
    after: Patch

    @property
    def disclosed(self) -> bool:
        """Whether it rolled a die or showed a secret, which an undo cannot make a player forget."""
        return self.after.rolls != self.before.rolls or any(line.kind == "reveal" for line in self.log)


def patch(old: State, new: State) -> Patch:
    """What turns `old` into `new`."""
    layers = {
        name: _changes(old.layers.get(name, {}), new.layers.get(name, {}))
        for name in sorted({*old.layers, *new.layers})
    }
    return Patch(
        rolls=new.rolls,
        own_rolls=new.own_rolls,
        turn=new.turn,
        phase=new.phase,
        steps=None if new.steps == old.steps else new.steps,
        units=_changes(old.units, new.units),
        pieces=_changes(old.pieces, new.pieces),
        layers={name: changes for name, changes in layers.items() if changes},
        tracks=_changes(old.tracks, new.tracks),
        secrets=_changes(old.secrets, new.secrets),
    )


def patched(state: State, change: Patch) -> State:
    layers = {name: with_changes(state.layers.get(name, {}), values) or None for name, values in change.layers.items()}
    return replace(
        state,
        rolls=change.rolls,
        own_rolls=change.own_rolls,
        turn=change.turn,
        phase=change.phase,
        steps=state.steps if change.steps is None else change.steps,
        units=with_changes(state.units, change.units) if change.units else state.units,
        pieces=with_changes(state.pieces, change.pieces) if change.pieces else state.pieces,
        layers=with_changes(state.layers, layers),
        tracks=with_changes(state.tracks, change.tracks),
        secrets=with_changes(state.secrets, change.secrets),
    )


def _changes(old: Mapping[_K, _V], new: Mapping[_K, _V]) -> dict[_K, _V | None]:
    if old is new:
        return {}
    changes: dict[_K, _V | None] = {
        key: value for key, value in new.items() if (was := old.get(key)) is not value and was != value
    }
    return changes | {key: None for key in old if key not in new}
