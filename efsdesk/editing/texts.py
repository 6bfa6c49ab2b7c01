"""Changing a name or a word wherever a set-up has it, at any depth."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec import inspect as kinds
from msgspec.structs import replace

from efsdesk.engine.record_shapes import shape_of, unwrapped

_R = TypeVar("_R", bound=Struct)


class Spot(NamedTuple):
    """Where a text stands: under a record's attribute `key`, perhaps as a `label` in a mapping there.

    `kind` is what its type marks it as, such as "prose", and `options` are all that its type allows, if it lists them.
    """

    key: str
    kind: str
    options: Collection[object]
    label: bool


Change = Callable[[str, Spot], str | None]


def reworded(record: _R, change: Change, record_type: type | None = None) -> _R:
    """With each text put through `change`, as `record_type` has it. What does not change stays the same object."""
    changed: _R = _reworded(record, shape_of(record_type or type(record)), "", change)
    return changed


def _reworded(value: Any, shape: kinds.Type, key: str, change: Change, label: bool = False) -> Any:
    shape, kind = unwrapped(shape)
    # A list of hexes may hold half the map.
    if not value or (isinstance(value, tuple) and set(map(type, value)) == {int}):
        return value
    if isinstance(value, str):
        options = shape.values if isinstance(shape, kinds.LiteralType) else ()
        new: object = change(value, Spot(key, kind, options, label))
    elif isinstance(shape, kinds.StructType):
        parts = {part.name: _reworded(getattr(value, part.name), part.type, part.name, change) for part in shape.fields}
        new = replace(value, **parts)
    elif isinstance(shape, kinds.VarTupleType):
        new = tuple(_reworded(item, shape.item_type, key, change) for item in value)
    elif isinstance(shape, kinds.DictType):
        names = [_reworded(name, shape.key_type, key, change, label=True) for name in value]
        items = [_reworded(item, shape.value_type, key, change) for item in value.values()]
        new = dict(zip(names, items, strict=True))
    else:
        new = value
    return value if new == value else new
