"""The difference between two designs, which is all that a step of undo and a line of a draft hold.

A whole design for each stroke would keep a copy of every wood on the map.
"""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any, Literal, NamedTuple

import msgspec

from efsdesk.board import AreaMap, Board
from efsdesk.editing.design import Design
from efsdesk.editing.fields import default_of
from efsdesk.engine.record_shapes import shape_of

_ALWAYS_WRITTEN = object()


class Change(NamedTuple):
    """At `path`, `new` takes the place of `old`: as a whole value, as members of a set, or as items from `start`.

    A path holds the keys under which the design is encoded.
    """

    kind: Literal["value", "members", "items"]
    path: tuple[str, ...]
    old: Any
    new: Any
    start: int = 0


class Edit(NamedTuple):
    before: Design
    after: Design
    changes: Sequence[Change]


class _Part(NamedTuple):
    attribute: str
    default: Any = _ALWAYS_WRITTEN


def changes_between(old: Design, new: Design) -> list[Change]:
    return [*_differences(("board",), old.board, new.board), *_differences(("setup",), old.setup, new.setup)]


def undoing(changes: Sequence[Change]) -> list[Change]:
    return [change._replace(old=change.new, new=change.old) for change in reversed(changes)]


def applied(design: Design, changes: Iterable[Change]) -> Design:
    """Whatever they do not touch stays the same object."""
    for change in changes:
        design = _changed(design, change.path, change)
    return design


def differing_rows(old: Sequence[object], new: Sequence[object]) -> list[int]:
    """The indexes at which two lists do not hold the very same item, or only one has any."""
    shorter, longer = sorted((len(old), len(new)))
    return [] if old is new else [*compress(count(), map(is_not, old, new)), *range(shorter, longer)]


def _differences(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Change]:
    if old is new:
        return
    alike = type(old) is type(new)
    if alike and isinstance(old, Board | AreaMap | msgspec.Struct):
        for key, part in _parts(old).items():
            was, now = getattr(old, part.attribute), getattr(new, part.attribute)
            if was is not now:
                # A record's defaults are not encoded, so a path cannot lead into one.
                compare = _replacement if part.default in (was, now) else _differences
                yield from compare((*path, key), was, now)
    elif alike and isinstance(old, dict) and list(old) == list(new) and all(isinstance(key, str) for key in old):
        for key in old:
            yield from _differences((*path, key), old[key], new[key])
    elif alike and isinstance(old, frozenset):
        yield from _members(path, old, new)
    elif alike and isinstance(old, tuple):
        yield from _items(path, old, new)
    else:
        yield from _replacement(path, old, new)


def _replacement(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Change]:
    if old != new:
        yield Change("value", path, old, new)


def _members(path: tuple[str, ...], old: frozenset[Any], new: frozenset[Any]) -> Iterator[Change]:
    # Most strokes only add or only take away, and then the sizes spare one pass over a large set.
    small, large = sorted((old, new), key=len)
    more = large - small
    fewer = small - large if len(small) + len(more) != len(large) else frozenset()
    if more or fewer:
        yield Change("members", path, fewer, more) if large is new else Change("members", path, more, fewer)


def _items(path: tuple[str, ...], old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[Change]:
    shorter = min(len(old), len(new))
    start = next(compress(count(), map(is_not, old, new)), shorter)
    tail = min(next(compress(count(), map(is_not, reversed(old), reversed(new))), shorter), shorter - start)
    was, now = old[start : len(old) - tail], new[start : len(new) - tail]
    if was != now:
        yield Change("items", path, was, now, start)


def _changed(value: Any, path: tuple[str, ...], change: Change) -> Any:
    if path and isinstance(value, dict):
        return value | {path[0]: _changed(value[path[0]], path[1:], change)}
    if path:
        attribute = _parts(value)[path[0]].attribute
        replace: Any = msgspec.structs.replace if isinstance(value, msgspec.Struct) else dataclasses.replace
        return replace(value, **{attribute: _changed(getattr(value, attribute), path[1:], change)})
    if change.kind == "members":
        kept = value - change.old if change.old else value
        return kept | change.new if change.new else kept
    if change.kind == "items":
        return value[: change.start] + change.new + value[change.start + len(change.old) :]
    return change.new


def _parts(record: Any) -> Mapping[str, _Part]:
    return _parts_of_type(record.__class__)


@cache
def _parts_of_type(record_type: Any) -> Mapping[str, _Part]:
    if dataclasses.is_dataclass(record_type):
        return {field.name: _Part(field.name) for field in dataclasses.fields(record_type)}
    return {field.encode_name: _Part(field.name, default_of(field)) for field in shape_of(record_type).fields}
