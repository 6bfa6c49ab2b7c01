"""Each action's before and after, so that loading, undo and replay run no rule."""

from collections.abc import Mapping
from itertools import compress, filterfalse
from operator import is_not
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Summary
from efsdesk.engine.draft import LogLine
from efsdesk.engine.state import Piece, Printed, Secret, State, Value, with_changes

_K = TypeVar("_K")
_V = TypeVar("_V")


class Patch(Struct, Generic[Printed], frozen=True, kw_only=True, omit_defaults=True):
    """One end of an action: the small fields whole, and the entries that changed (None for absent)."""

    rolls: int
    rolled_for: dict[str, int | None] = {}
    own_rolls: tuple[int, ...] = ()
    turn: int
    phase: str
    steps: tuple[object, ...] | None = None
    units: dict[str, Printed | None] = {}
    pieces: dict[str, Piece | None] = {}
    layers: dict[str, dict[Space, Value | None]] = {}
    tracks: dict[str, Value | None] = {}
    secrets: dict[str, Secret | None] = {}


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An action with all that followed from it up to the next decision. `role` is set if a power decided.

    One that is `joined` is undone and redone together with the entry before it.
    """

    side: str
    role: str = ""
    joined: bool = False
    action: Summary
    log: tuple[LogLine, ...] = ()
    before: Patch
    after: Patch

    @property
    def disclosed(self) -> bool:
        """Whether it rolled a die or showed a secret, which an undo cannot make a player forget."""
        return self.after.rolls != self.before.rolls or any(line.kind == "reveal" for line in self.log)


def patches(old: State, new: State) -> tuple[Patch, Patch]:
    """What turns `new` back into `old`, and what turns `old` into `new`."""
    rolled_for, units = _changed(old.rolled_for, new.rolled_for), _changed(old.units, new.units)
    pieces, tracks = _changed(old.pieces, new.pieces), _changed(old.tracks, new.tracks)
    secrets = _changed(old.secrets, new.secrets)
    layers = {n: _changed(old.layers.get(n, {}), new.layers.get(n, {})) for n in sorted({*old.layers, *new.layers})}

    def towards(end: State) -> Patch:
        return Patch(
            rolls=end.rolls,
            own_rolls=end.own_rolls,
            turn=end.turn,
            phase=end.phase,
            steps=None if new.steps == old.steps else end.steps,
            layers={name: _picked(end.layers.get(name, {}), spaces) for name, spaces in layers.items() if spaces},
            rolled_for=_picked(end.rolled_for, rolled_for),
            units=_picked(end.units, units),
            pieces=_picked(end.pieces, pieces),
            tracks=_picked(end.tracks, tracks),
            secrets=_picked(end.secrets, secrets),
        )

    return towards(old), towards(new)


def patched(state: State, change: Patch) -> State:
    layers = {name: with_changes(state.layers.get(name, {}), values) or None for name, values in change.layers.items()}
    return replace(
        state,
        rolls=change.rolls,
        rolled_for=with_changes(state.rolled_for, change.rolled_for),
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


def _changed(old: Mapping[_K, _V], new: Mapping[_K, _V]) -> list[_K]:
    if old is new:
        return []
    others = compress(new, map(is_not, map(old.get, new), new.values()))
    changed = [key for key in others if old.get(key) != new[key]]
    lost_some = len(old) > len(new) - sum(key not in old for key in changed)
    return [*changed, *filterfalse(new.__contains__, old)] if lost_some else changed


def _picked(table: Mapping[_K, _V], keys: list[_K]) -> dict[_K, _V | None]:
    return {key: table.get(key) for key in keys}
