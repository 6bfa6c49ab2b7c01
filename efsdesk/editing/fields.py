"""The fields of a record as a form or a table sees them: a title, a kind, and text to and from a value."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
import tomli
from msgspec import inspect as kinds

from efsdesk.board import Board, Space
from efsdesk.board.naming import spaces_called
from efsdesk.editing.design import EditError
from efsdesk.editing.lines import VARIOUS, YES, Line, LineKind
from efsdesk.editing.notes import Note, Notes
from efsdesk.engine.record_shapes import plain_name, shape_of, unwrapped
from efsdesk.engine.zones import NAMING_KINDS
from efsdesk.formats.records import Reader, converted
from efsdesk.formats.toml_text import value_text

Kind = Literal["text", "prose", "flag", "choice", "choices", "hex", "hexes", "list", "records", "table"]
_LINE_KINDS: dict[Kind, LineKind] = {"prose": "prose", "flag": "flag", "choice": "choice", "choices": "menu"}
_MOST_HEXES_TYPED = 40
_R = TypeVar("_R")


@dataclass(frozen=True, eq=False)
class Field:
    """`path` is the attributes and mapping keys that lead to it, and `key` the same as a file writes it.

    `entry` is the last of them if that is a mapping's key, such as a side. `options` maps each choice to its
    word, and `columns` are the fields of each item in a list of records. `blank` is the record that a
    mapping on the path holds until something is put in it.
    """

    path: tuple[str, ...]
    key: str
    title: str
    help: str
    kind: Kind
    shape: kinds.Type
    default: Any
    required: bool
    note: Note
    options: Mapping[str, str]
    entry: str = ""
    columns: tuple["Field", ...] = ()
    blank: Any = None

    def get(self, record: Any) -> Any:
        for step in self.path:
            record = record.get(step) if isinstance(record, dict) else getattr(record, step, None)
        return self.default if record is None else record

    def put(self, record: _R, value: Any) -> _R:
        changed: _R = _put(record, self.path, value, self.blank)
        return changed

    def spaces(self, record: Any) -> tuple[Space, ...]:
        value = self.get(record)
        if self.kind == "hexes":
            return tuple(item for item in value if not isinstance(item, str))
        return (value,) if self.kind == "hex" and isinstance(value, int) else ()

    @property
    def holds_hexes(self) -> bool:
        return self.kind in ("hex", "hexes")

    @property
    def is_optional(self) -> bool:
        return self.default is None and not self.required

    @property
    def takes_zones(self) -> bool:
        inner, marked = unwrapped(self.shape)
        return (unwrapped(inner.item_type)[1] if isinstance(inner, kinds.VarTupleType) else marked) in NAMING_KINDS

    def names(self, record: Any) -> tuple[str, ...]:
        """The zones and places that it gives by name."""
        items = _as_items(self.get(record)) if self.takes_zones else ()
        return tuple(item for item in items if isinstance(item, str) and item)

    def applies(self, record: Any) -> bool:
        """Whether to offer it for this record. A field that is set is always offered."""
        note = self.note
        suits = (not note.only or _has_any(record, note.only)) and not _has_any(record, note.unless)
        return suits or self.get(record) != self.default

    def text(self, value: Any, board: Board) -> str:
        if value is None:
            return ""
        if self.kind == "flag":
            return YES if value else "No"
        if isinstance(value, str):
            return self.options.get(value, value)
        plain = converted(value, self.shape, board.label)
        if self.kind in ("table", "records"):
            return value_text(plain) if plain else ""
        return ", ".join(map(self._word, _as_items(plain)))

    @property
    def blank_line(self) -> Line:
        return Line(self.key, self.title, "", "", _LINE_KINDS.get(self.kind, "text"), self.options, self.help)

    def line(self, values: Sequence[Any], board: Board) -> Line:
        """As a form shows it for records with these values."""
        line, value, example = self.blank_line, values[0], self.note.example
        alike = all(other == value for other in values)
        if self.kind == "flag":
            return line._replace(value=YES if all(values) else "")
        if self.kind == "choice":
            usual = example or "None"
            return line._replace(value=(value or "") if alike else VARIOUS, usual=usual if self.is_optional else "")
        if self.kind == "prose":
            return line._replace(value=value)
        if self.kind == "choices":
            shared = tuple(name for name in value if all(name in other for other in values))
            line = line._replace(value=shared, usual="" if shared else "None")
            return line if alike else line._replace(usual=VARIOUS)
        if not alike:
            return line._replace(usual=VARIOUS)
        if self.is_too_long(value):
            return line._replace(usual=f"{len(value):,} hexes")
        unset = example and not value and value == self.default
        usual = example or ("None" if self.kind == "hexes" else "")
        return line._replace(value="" if unset else self.text(value, board), usual=usual)

    def is_too_long(self, value: Any) -> bool:
        """To be typed. It is painted on the map instead."""
        return self.kind == "hexes" and len(value) > _MOST_HEXES_TYPED

    def parse(self, text: str, board: Board, zones: Container[str] = ()) -> Any:
        """The value that a designer typed. A hex may be given as a place's name. Raises `EditError`."""
        if not text.strip():
            if self.required:
                raise EditError(f"{self.title} cannot be left empty")
            return self.default
        reader = Reader(board.geometry)
        value = reader.value(
            self._plain(text, board, zones if self.takes_zones else ()), self.shape, (self.title.lower(),)
        )
        if reader.problems:
            message = reader.problems[0].message.replace(" in quotes", "")
            raise EditError(f"{self.title}: {message}")
        return tuple(dict.fromkeys(value)) if self.kind in ("hexes", "choices") else value

    def blank_row(self, space: Space | None = None) -> Any:
        """A new item for a list of records. `space` is for a hex that it must have."""
        firsts: dict[str, Any] = {"hex": space, "text": "", "prose": ""}
        needed = {c.path[0]: next(iter(c.options), firsts.get(c.kind)) for c in self.columns if c.required}
        row = _item_shape(self.shape)
        assert isinstance(row, kinds.StructType)
        return row.cls(**needed)

    def _plain(self, text: str, board: Board, zones: Container[str]) -> Any:
        if self.kind in ("table", "records"):
            try:
                return tomli.loads(f"value = {text}")["value"]
            except (ValueError, RecursionError):
                raise EditError(f"{self.title}: write it as in a file, such as {{ name = 1 }}") from None
        if isinstance(unwrapped(self.shape)[0], kinds.FloatType):
            return text.strip().replace(",", ".")
        if self.kind in ("text", "prose", "flag"):
            return text if self.kind == "prose" else text.strip()
        if self.kind == "hex":
            return _label(text, board, zones)
        if self.kind == "choice":
            return self._option(text)
        # A comma inside a label, as in 3,12, is not followed by a space.
        commas = r";|,\s" if self.kind == "hexes" and board.geometry.count and "," in board.label(0) else r"[,;\n]"
        parts = [part.strip() for part in re.split(commas, text) if part.strip()]
        if self.kind != "hexes":
            return [self._option(part) for part in parts]
        labels = []
        for part in parts:
            is_one_name = plain_name(part) in zones or find_space(part, board) is not None
            words = [part] if is_one_name else part.split()
            labels += [_label(word, board, zones) for word in words]
        return labels

    def _word(self, item: object) -> str:
        return f"{item:g}" if isinstance(item, float) else self.options.get(str(item), str(item))

    def _option(self, text: str) -> str:
        return next((name for name, word in self.options.items() if plain_name(word) == plain_name(text)), text)


def fields_of(record_type: type, notes: Notes, prefix: str = "") -> tuple[Field, ...]:
    """Tables inside it are opened out, and so is a mapping with known keys. `prefix` leads its keys in `notes`."""
    return tuple(_fields(shape_of(record_type), notes, prefix, (), ""))


def default_of(field: kinds.Field) -> object:
    return field.default_factory() if callable(field.default_factory) else field.default


def find_space(text: str, board: Board) -> Space | None:
    """The hex with this label, even without its leading zeros, or the place with this name."""
    text = text.strip()
    if not text or not board.geometry.count:
        return None
    for label in (text, text.zfill(len(board.label(0)))):
        if (space := board.geometry.find(label)) is not None:
            return space
    named = spaces_called(board, text) or spaces_called(board, text, ("river", "region", "water"))
    return named[0] if named else None


def _label(text: str, board: Board, zones: Container[str]) -> str:
    if plain_name(text) in zones:
        return plain_name(text)
    space = find_space(text, board)
    return text if space is None else board.label(space)


def _as_items(value: object) -> Sequence[object]:
    return value if isinstance(value, tuple | list) else [value]


def _has_any(record: Any, wanted: Mapping[str, tuple[str, ...]]) -> bool:
    for key, values in wanted.items():
        held = getattr(record, key.replace("-", "_"))
        if held is not None and any(item in values or not values for item in _as_items(held)):
            return True
    return False


def _put(record: Any, path: tuple[str, ...], value: Any, blank: Any) -> Any:
    step, rest = path[0], path[1:]
    held = record.get(step, blank) if isinstance(record, dict) else getattr(record, step)
    value = _put(held, rest, value, blank) if rest else value
    if isinstance(record, dict):
        return {key: item for key, item in sorted((record | {step: value}).items()) if item not in (None, (), blank)}
    return msgspec.structs.replace(record, **{step: value})


def _fields(shape: kinds.StructType, notes: Notes, prefix: str, path: tuple[str, ...], above: str) -> Iterator[Field]:
    hints = {field.name: field.type for field in msgspec.structs.fields(shape.cls)}
    for field in shape.fields:
        order = list(_literals(hints[field.name]))
        inner, marked = unwrapped(field.type)
        if marked == "apart":
            continue
        key, here = above + field.encode_name, (*path, field.name)
        default = None if field.required else default_of(field)
        if isinstance(inner, kinds.StructType) and default is not None:
            yield from _fields(inner, notes, prefix, here, f"{key}.")
            continue
        note = notes.fields.get(prefix + key, Note())
        title = note.title or _annotation(field.type, "title") or notes.word(field.encode_name)
        help = note.help or _annotation(field.type, "description")
        if isinstance(inner, kinds.DictType) and (entries := _options(inner.key_type, notes, order)):
            held, record = inner.value_type, unwrapped(inner.value_type)[0]
            empty = () if isinstance(record, kinds.VarTupleType) else None
            for entry, word in entries.items():
                there, name = (*here, entry), f"{key}.{entry}"
                if isinstance(record, kinds.StructType) and not any(part.required for part in record.fields):
                    for part in _fields(record, notes, f"{prefix}{key}.", there, ""):
                        yield replace(part, key=f"{name}.{part.key}", title=f"{word}: {part.title}", blank=record.cls())
                else:
                    words, options = f"{title}: {word}", _options(held, notes, order)
                    yield Field(there, name, words, help, _kind(held), held, empty, False, note, options, entry)
            continue
        kind, item = _kind(field.type), _item_shape(field.type)
        columns: tuple[Field, ...] = ()
        # Events nest without end, so no table has columns for them.
        if kind == "records" and isinstance(item, kinds.StructType) and key != "events":
            columns = tuple(_fields(item, notes, f"{prefix}{key}.", (), ""))
        options = _options(field.type, notes, order)
        yield Field(here, key, title, help, kind, field.type, default, field.required, note, options, "", columns)


def _item_shape(shape: kinds.Type) -> kinds.Type:
    inner, _ = unwrapped(shape)
    return unwrapped(inner.item_type)[0] if isinstance(inner, kinds.VarTupleType) else inner


def _options(shape: kinds.Type, notes: Notes, order: list[object]) -> dict[str, str]:
    item = _item_shape(shape)
    names = sorted(item.values, key=order.index) if isinstance(item, kinds.LiteralType) else ()
    return {str(name): notes.word(str(name)) for name in names}


def _literals(hint: object) -> Iterator[object]:
    """In the order declared, which for phases and sizes means something. msgspec sorts them."""
    for argument in get_args(hint):
        yield from [argument] if get_origin(hint) is Literal else _literals(argument)


def _kind(shape: kinds.Type) -> Kind:
    inner, marked = unwrapped(shape)
    if marked and marked not in ("word", "zone"):
        return "hex" if marked in ("hex", "where") else "prose"
    if isinstance(inner, kinds.VarTupleType):
        if isinstance(_item_shape(inner), kinds.StructType):
            return "records"
        lists: dict[Kind, Kind] = {"hex": "hexes", "choice": "choices", "text": "list"}
        return lists.get(_kind(inner.item_type), "table")
    if isinstance(inner, kinds.DictType | kinds.StructType):
        return "table"
    if isinstance(inner, kinds.LiteralType):
        return "choice"
    return "flag" if isinstance(inner, kinds.BoolType) else "text"


def _annotation(shape: kinds.Type, key: str) -> str:
    """What the key's `Meta` says of it."""
    if isinstance(shape, kinds.Metadata):
        return str((shape.extra_json_schema or {}).get(key) or _annotation(shape.type, key))
    if isinstance(shape, kinds.UnionType):
        return next(filter(None, (_annotation(each, key) for each in shape.types)), "")
    return ""
