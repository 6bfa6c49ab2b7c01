"""Records, the types of their fields, and what those say of the file that holds them."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec import inspect as kinds

Hex = Annotated[int, Meta(extra={"kind": "hex"})]
Where = Annotated[int | str, Meta(extra={"kind": "where"})]
"""A hex, which is held as its space, or the name of a zone or a place. `engine/zones.py` resolves it."""
ZoneName = Annotated[str, Meta(extra={"kind": "zone"})]
"""Text that may name a zone, and follows it when it is renamed."""
Prose = Annotated[str, Meta(extra={"kind": "prose"})]
Count = Annotated[int, Meta(ge=0, le=9999)]
Turn = Annotated[int, Meta(ge=1, le=9999)]
_WRAPPERS = {kinds.Metadata, kinds.UnionType}
_shapes: dict[type, kinds.StructType] = {}


class Record(Struct, frozen=True, kw_only=True, rename="kebab", omit_defaults=True):
    """A table of a scenario file."""


def shape_of(record_type: type) -> kinds.StructType:
    if record_type not in _shapes:
        _keep(kinds.type_info(record_type))
    return _shapes[record_type]


def _keep(shape: kinds.Type) -> None:
    """msgspec is slow to work out a shape, so those of the records within it are kept too."""
    match unwrapped(shape)[0]:
        case kinds.StructType() as record if record.cls not in _shapes:
            _shapes[record.cls] = record
            for field in record.fields:
                _keep(field.type)
        case kinds.VarTupleType(item_type=inner) | kinds.DictType(value_type=inner):
            _keep(inner)


def unwrapped(shape: kinds.Type) -> tuple[kinds.Type, str]:
    """A type without its "or None" and its annotations, and its kind: hex, where, zone, prose, word or ""."""
    kind = ""
    while type(shape) in _WRAPPERS:
        if isinstance(shape, kinds.Metadata):
            kind, shape = kind or (shape.extra or {}).get("kind", ""), shape.type
        elif isinstance(shape, kinds.UnionType):
            shape = next(option for option in shape.types if not isinstance(option, kinds.NoneType))
    return shape, kind


@lru_cache(maxsize=1024)
def plain_name(text: str) -> str:
    """The form in which keys and names are compared: "Major City" and "major_city" are "major-city"."""
    return re.sub(r"[\s_]+", "-", unicodedata.normalize("NFKC", text).strip().casefold())
