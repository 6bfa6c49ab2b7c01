"""What an autosave adds for each action, and the whole save that those changes make."""

from pathlib import Path

import msgspec

from efsdesk.engine.game import Game
from efsdesk.engine.history import Patch, patched, patches
from efsdesk.engine.state import State
from efsdesk.formats.reading import MAX_FILE_BYTES, decoded, read_bytes
from efsdesk.formats.save_frames import MAGIC, damaged, unpacked


class _Change(msgspec.Struct, array_like=True):
    """The history keeps its first `kept` entries and gains `added`. An empty `journal` is an unchanged one."""

    kept: int
    added: list[msgspec.Raw]
    done: int
    state: Patch
    journal: list[msgspec.Raw]


class _Progress(msgspec.Struct):
    state: State
    opening: msgspec.Raw
    history: list[msgspec.Raw]
    done: int
    journal: msgspec.Raw


def encode_change(old: Game, new: Game) -> bytes | None:
    """What turns the save of `old` into that of `new`, or None where only a whole save can say it."""
    _, change = patches(old.state, new.state)
    reached = patched(old.state, change)
    if new.scenario is not old.scenario or reached != new.state or list(reached.pieces) != list(new.state.pieces):
        return None
    # A history changes only at its end.
    kept = min(len(old.history), len(new.history))
    while kept and old.history[kept - 1] is not new.history[kept - 1]:
        kept -= 1
    journal = [] if new.journal == old.journal else [_raw(new.journal)]
    return msgspec.json.encode(_Change(kept, list(map(_raw, new.history[kept:])), new.done, change, journal))


def read_unpacked(path: Path) -> str:
    """A file's text, which for a packed save is its JSON with every change made. Raises `FileError`."""
    data = read_bytes(path, MAX_FILE_BYTES)
    if data.startswith(MAGIC):
        data, changes = unpacked(data, path)
        try:
            data = _with_changes(data, changes) if changes else data
        except (msgspec.DecodeError, KeyError, RecursionError) as error:
            raise damaged(path, str(error)) from error
    return decoded(data, path)


def _with_changes(text: bytes, changes: list[bytes]) -> bytes:
    save = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    progress = msgspec.json.decode(save["game"], type=_Progress)
    for change in map(msgspec.json.Decoder(_Change).decode, changes):
        progress.history[change.kept :] = change.added
        progress.done, progress.state = change.done, patched(progress.state, change.state)
        if change.journal:
            progress.journal = change.journal[0]
    return msgspec.json.encode({**save, "game": progress})


def _raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))
