"""Between a file's plain tables and typed records, by following the record's own fields.

Reading is forgiving about case and separators, collects every fault with its place, and turns printed
labels into spaces.
"""

import datetime
import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import msgspec
from msgspec import inspect as kinds

from efsdesk.board import AreaMap, Geometry, HexGrid, Space
from efsdesk.engine.record_shapes import plain_name, shape_of, unwrapped
from efsdesk.engine.scenario import Place, Problem
from efsdesk.engine.wording import suggestion

_R = TypeVar("_R", bound=msgspec.Struct)
_BAD: Any = object()
_DEEPEST = 60
# The first is the usual one, and much the quicker to test for.
_TABLES = (dict, Mapping)
_YES_NO = {"true": True, "yes": True, "false": False, "no": False}


class _Layout(NamedTuple):
    """A record's fields by their keys in a file: the attribute, then what `unwrapped` gives."""

    fields: dict[str, tuple[str, kinds.Type, str]]
    required: tuple[str, ...]


@cache
def _layout_of(record_type: type) -> _Layout:
    fields = shape_of(record_type).fields
    return _Layout(
        {field.encode_name: (field.name, *unwrapped(field.type)) for field in fields},
        tuple(field.encode_name for field in fields if field.required),
    )


class Reader:
    """Each method returns None for a value that it reported."""

    def __init__(self, geometry: Geometry | None = None) -> None:
        self.geometry = geometry
        self.problems: list[Problem] = []
        self.dropped: list[Place] = []
        """The faulty items that were left out of their lists."""

    def error(self, place: Place, message: str) -> None:
        self.problems.append(Problem("error", message, place))

    def warn(self, place: Place, message: str) -> None:
        self.problems.append(Problem("warning", message, place))

    def record(self, value: object, record_type: type[_R], place: Place) -> _R | None:
        """Faulty fields take their defaults, and a record that lacks a required one is left out."""
        found: _R = self._struct(value, record_type, place)
        return None if found is _BAD else found

    def value(self, value: object, shape: kinds.Type, place: Place) -> Any:
        """Of any type that a record's field can have."""
        found = self._value(value, *unwrapped(shape), place)
        return None if found is _BAD else found

    def table(self, value: object, place: Place) -> dict[str, Any]:
        """A table with its keys in plain form."""
        if not isinstance(value, _TABLES):
            self.error(place, f"expected a table of keys and values, not {_shown(value)}")
            return {}
        table: dict[str, Any] = {}
        for key, item in value.items():
            if (plain := plain_name(key)) in table:
                self.error((*place, key), f'"{plain}" is given twice')
            table[plain] = item
        return table

    def items(self, value: object) -> list[Any]:
        """A list; one value written without brackets is a list of one."""
        return list(value) if isinstance(value, list | tuple) else [value]

    def single(self, value: object, place: Place, what: str) -> bool:
        """Whether it is one value, and not a list or a table."""
        several = type(value) is not str and isinstance(value, list | Mapping)
        if several:
            self.error(place, f"expected one {what}, not {_shown(value)}")
        return not several

    def name(self, value: object, known: Collection[str], place: Place, what: str) -> str | None:
        if not self.single(value, place, what):
            return None
        if isinstance(value, str) and plain_name(value) in known:
            return plain_name(value)
        self.error(place, f"unknown {what} {_shown(value)}{suggestion(str(value), filter(None, known))}")
        return None

    def colour(self, value: object, place: Place) -> str | None:
        if (colour := colour_in(value)) is None:
            self.error(place, f'expected a colour such as "#e3d3a1", not {_shown(value)}')
        return colour

    def spaces(self, value: object, place: Place) -> Sequence[Space | None]:
        """A list of labels."""
        labels = self.items(value)
        # A large file has 100,000 labels, nearly all just as the map writes them.
        if isinstance(self.geometry, HexGrid) and (spaces := self.geometry.find_all(labels)):
            return spaces
        return [self.space(label, (*place, n)) for n, label in enumerate(labels)]

    def space(self, value: object, place: Place) -> Space | None:
        """With no map, which has been reported, no label can be looked up."""
        if type(value) is str and self.geometry and (space := self.geometry.find(value.strip())) is not None:
            return space
        what = "area" if isinstance(self.geometry, AreaMap) else "hex"
        if not self.single(value, place, what) or self.geometry is None:
            return None
        label = str(value).strip()
        if isinstance(self.geometry, AreaMap):
            if (area := self.geometry.find(label)) is None:
                names = (each.name for each in self.geometry.areas)
                self.error(place, f"there is no area {_shown(value)} on this map{suggestion(label, names)}")
            return area
        if isinstance(value, int) and not isinstance(value, bool):
            # TOML has no leading zeros in numbers, so 101 can only mean 0101.
            label = label.zfill(len(self.geometry.label(0)))
        space = self.geometry.find(label)
        if space is None and isinstance(self.geometry, HexGrid) and self.geometry.whole.find(label) is not None:
            self.error(place, f"hex {_shown(value)} is absent from this map")
        elif space is None:
            ends = f"{self.geometry.label(0)} to {self.geometry.label(self.geometry.count - 1)}"
            padded = label.zfill(len(self.geometry.label(0)))
            advice = f'; did you mean "{padded}"?' if self.geometry.find(padded) is not None else ""
            self.error(place, f"there is no hex {_shown(value)} on this map, which runs from {ends}{advice}")
        return space

    def _value(self, value: object, shape: kinds.Type, kind: str, place: Place) -> Any:
        """`shape` and `kind` are what `unwrapped` gives."""
        if not kind and type(value) is str and type(shape) is kinds.StrType:
            return value
        if kind == "where" and self._is_name(value):
            return str(value).strip()
        if kind == "where" and not self.single(value, place, "place (a zone can hold several)"):
            return _BAD
        if kind in ("hex", "where"):
            space = self.space(value, place)
            return _BAD if space is None else space
        if kind == "word" and isinstance(value, bool):
            return str(value).lower()
        if isinstance(shape, kinds.LiteralType):
            return value if value in shape.values else self._choice(value, shape, place)
        if isinstance(shape, kinds.StructType):
            return self._struct(value, shape.cls, place)
        if isinstance(shape, kinds.VarTupleType):
            of_item = unwrapped(shape.item_type)
            if of_item[1] == "hex" and self.geometry is not None:
                spaces = self.spaces(value, place)
                self.dropped += [(*place, n) for n, space in enumerate(spaces) if space is None]
                return tuple(space for space in spaces if space is not None)
            read = [self._value(item, *of_item, (*place, n)) for n, item in enumerate(self.items(value))]
            self.dropped += [(*place, n) for n, item in enumerate(read) if item is _BAD]
            return tuple(item for item in read if item is not _BAD)
        if isinstance(shape, kinds.DictType):
            of_key, of_item = unwrapped(shape.key_type), unwrapped(shape.value_type)
            pairs = [
                (self._value(key, *of_key, (*place, key)), self._value(item, *of_item, (*place, key)))
                for key, item in self.table(value, place).items()
            ]
            return {key: item for key, item in pairs if key is not _BAD and item is not _BAD}
        return self._scalar(value, shape, place)

    def _is_name(self, value: object) -> bool:
        """Whether it can only be a zone or a place. The checker says if there is none of that name."""
        if not isinstance(value, str) or not any(map(str.isalpha, value)):
            return False
        return self.geometry is None or self.geometry.find(value.strip()) is None

    def _choice(self, value: object, shape: kinds.LiteralType, place: Place) -> Any:
        what = next(str(key) for key in reversed(place) if isinstance(key, str))
        what = "name" if what == value else what.removesuffix("s")
        name = self.name(value, [str(option) for option in shape.values], place, what)
        return _BAD if name is None else name

    def _struct(self, value: object, record_type: type, place: Place) -> Any:
        if len(place) > _DEEPEST:
            self.error(place[:3], "it is nested too deeply")
            return _BAD
        fields, required = _layout_of(record_type)
        is_plain = type(value) is dict and value.keys() <= fields.keys()
        table = cast(dict[str, Any], value) if is_plain else self.table(value, place)
        if not isinstance(value, _TABLES):
            return _BAD
        read = {}
        for key, written in table.items():
            if key in fields:
                name, shape, kind = fields[key]
                if (item := self._value(written, shape, kind, (*place, key))) is not _BAD:
                    read[name] = item
            else:
                self.warn((*place, key), f'unknown key "{key}" is ignored{suggestion(key, fields)}')
        lacking = [key for key in required if fields[key][0] not in read]
        for key in lacking:
            if key not in table:
                self.error(place, f'"{key}" is missing')
        return _BAD if lacking else record_type(**read)

    def _scalar(self, value: object, shape: kinds.Type, place: Place) -> Any:
        if isinstance(shape, kinds.StrType):
            if isinstance(value, str | int) and not isinstance(value, bool):
                return str(value)
            wanted = "text in quotes"
        elif isinstance(shape, kinds.BoolType):
            if str(value).strip().casefold() in _YES_NO:
                return _YES_NO[str(value).strip().casefold()]
            wanted = "true or false"
        elif isinstance(shape, kinds.DateType):
            if date := _date(value):
                return date
            wanted = "a date such as 1941-07-10"
        else:
            assert isinstance(shape, kinds.IntType | kinds.FloatType)
            whole = isinstance(shape, kinds.IntType)
            low, high = -(10**9) if shape.ge is None else shape.ge, 10**9 if shape.le is None else shape.le
            number = _number(value)
            if low <= number <= high and (not whole or number.is_integer()):
                return int(number) if whole else number
            wanted = "a whole number" if whole else "a number"
            wanted += "" if shape.le is None else f" from {low:g} to {high:g}"
        self.error(place, f"expected {wanted}, not {_shown(value)}")
        return _BAD


def converted(value: Any, shape: kinds.Type, on_space: Callable[[Space], Any]) -> Any:
    """A record as plain tables without its defaults, each space passed through `on_space`."""
    shape, kind = unwrapped(shape)
    if kind == "hex" or (kind == "where" and not isinstance(value, str)):
        return on_space(value)
    if isinstance(shape, kinds.StructType):
        return {
            field.encode_name: converted(item, field.type, on_space)
            for field in shape.fields
            if (item := getattr(value, field.name)) is not None and not _is_default(item, field)
        }
    if isinstance(shape, kinds.VarTupleType):
        return [converted(item, shape.item_type, on_space) for item in value]
    if isinstance(shape, kinds.DictType):
        return {
            str(converted(key, shape.key_type, on_space)): converted(item, shape.value_type, on_space)
            for key, item in value.items()
        }
    return value


def as_table(record: msgspec.Struct, geometry: Geometry | None = None) -> dict[str, Any]:
    table: dict[str, Any] = converted(record, shape_of(type(record)), geometry.label if geometry else int)
    return table


def colour_in(value: object, translucent: bool = False) -> str | None:
    """As "#e3d3a1", however it is written. A `translucent` one may have two more digits."""
    digits = str(value).strip().lower().removeprefix("#")
    if len(digits) == 3:
        digits = "".join(digit + digit for digit in digits)
    lengths = (6, 8) if translucent else (6,)
    return f"#{digits}" if len(digits) in lengths and re.fullmatch("[0-9a-f]+", digits) else None


def _is_default(item: object, field: kinds.Field) -> bool:
    if field.default_factory is not msgspec.NODEFAULT:
        return bool(item == field.default_factory())
    return bool(item == field.default)


def _date(value: object) -> datetime.date | None:
    """In any spelling that can mean only one day, which 10/07/1941, July 1941 and 10 July 41 cannot."""
    if type(value) is datetime.date:
        return value
    from dateutil import parser

    text = str(value).replace(",", ", ").strip()[:60]
    may_start_with_day = not text[:4].isdecimal()
    try:
        # What the text leaves open comes out differently in the two readings.
        first = parser.parse(text, default=datetime.datetime(2000, 1, 1), ignoretz=True)
        second = parser.parse(text, default=datetime.datetime(2004, 3, 3), ignoretz=True, dayfirst=may_start_with_day)
    except (ValueError, ArithmeticError):
        return None
    return first.date() if first == second and f"{first.year:04}" in text else None


def _number(value: object) -> float:
    try:
        return math.nan if isinstance(value, bool) else float(str(value))
    except ValueError:
        return math.nan


def _shown(value: object) -> str:
    if isinstance(value, list | Mapping):
        return "a list" if isinstance(value, list) else "a table"
    if value is None:
        return "null"
    text = str(value)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'
