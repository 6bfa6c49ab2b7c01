"""A design as lines that are quick to write: the whole of it first, then one line for each edit.

A line is a checksum and JSON. Hexes are indexes, not labels, and a faulty design is kept just as it is.
"""

import datetime
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple, get_type_hints

import msgspec
from msgspec import inspect as kinds

from efsdesk.board import AreaMap, Board, HexGrid
from efsdesk.editing.changes import Change
from efsdesk.editing.design import Design
from efsdesk.engine.record_shapes import shape_of, unwrapped
from efsdesk.rules import RULESET_NAMES, ruleset

_FORMAT = 1


class JournalError(ValueError):
    """Not even the first line can be read. The message says why."""


class Replay(NamedTuple):
    """`lost` counts the edits from a damaged line on. A last line that was cut short was never an edit."""

    design: Design
    lost: int


def first_line(design: Design) -> bytes:
    return _line({"format": _FORMAT, "rules": design.rules.name, "board": design.board, "setup": design.setup})


def next_line(changes: Iterable[Change]) -> bytes:
    def gone(change: Change) -> object:
        if change.kind == "members":
            return change.old
        return len(change.old) if change.kind == "items" else None

    return _line([(change.kind, change.path, gone(change), change.new, change.start) for change in changes])


def replay(data: bytes) -> Replay:
    """Raises `JournalError`."""
    lines, sound = data.split(b"\n")[:-1], []
    for line in lines:
        if line[:9] != _checksum(line[9:]):
            break
        sound.append(line[9:])
    if not sound:
        raise JournalError("it is damaged")
    try:
        whole = msgspec.json.decode(sound[0])
        if whole["format"] != _FORMAT or whole["rules"] not in RULESET_NAMES:
            raise JournalError("it was written by a newer efsdesk")
        for line in sound[1:]:
            for change in msgspec.json.decode(line):
                _apply(whole, *change)
        return Replay(_design(whole), len(lines) - len(sound))
    except JournalError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, msgspec.MsgspecError) as error:
        raise JournalError(f"it is damaged ({error})") from error


def _line(value: object) -> bytes:
    text = msgspec.json.encode(value)
    return b"".join((_checksum(text), text, b"\n"))


def _checksum(text: bytes) -> bytes:
    return b"%08x " % zlib.crc32(text)


def _apply(whole: Any, kind: str, path: list[str], gone: Any, new: Any, start: int) -> None:
    for key in path[:-1]:
        whole = whole[key]
    key = path[-1]
    if kind == "members":
        if not isinstance(whole[key], set):
            whole[key] = _as_set(whole[key])
        whole[key] -= _as_set(gone)
        whole[key] |= _as_set(new)
    elif kind == "items":
        whole[key][start : start + gone] = new
    else:
        whole[key] = new


def _as_set(items: list[Any]) -> set[Any]:
    return {tuple(item) if isinstance(item, list) else item for item in items}


def _design(whole: dict[str, Any]) -> Design:
    rules, board = ruleset(whole["rules"]), whole["board"]
    geometry: Any = msgspec.convert(board["geometry"], AreaMap if rules.vocabulary.areas else HexGrid)
    if lone := board.get("underlay"):
        # As release 0.2.0 wrote it.
        board["underlays"] = [lone]
    types = get_type_hints(Board)
    drawing = {key: msgspec.convert(board[key], types[key]) for key in types if key in board and key != "geometry"}
    return Design(rules, Board(geometry, **drawing), _record(whole["setup"], shape_of(rules.setup_type)))


def _record(plain: Any, shape: kinds.Type) -> Any:
    """Unlike `msgspec.convert`, this lets through a value that the designer has still to put right."""
    shape, _ = unwrapped(shape)
    if plain is None:
        return None
    if isinstance(shape, kinds.StructType):
        given = (field for field in shape.fields if field.encode_name in plain)
        return shape.cls(**{field.name: _record(plain[field.encode_name], field.type) for field in given})
    if isinstance(shape, kinds.VarTupleType):
        return tuple(_record(item, shape.item_type) for item in plain)
    if isinstance(shape, kinds.DictType):
        numbered = isinstance(unwrapped(shape.key_type)[0], kinds.IntType)
        return {int(key) if numbered else key: _record(item, shape.value_type) for key, item in plain.items()}
    return datetime.date.fromisoformat(plain) if isinstance(shape, kinds.DateType) else plain
