"""Writing over a designer's own file. Only what changed is rewritten, so their comments and keys stay.

The text is cut into statements here and tomlkit edits single ones. Its model of a whole file hangs a comment
on the table before, so the note above a unit would leave with the wrong unit.
"""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import eq
from typing import Any

from efsdesk.engine.scenario import Place
from efsdesk.formats.toml_text import STRING, dumps, key_text, keys_in, value_text

Keys = tuple[str, ...]
_TOKEN = re.compile(rf"{STRING}|\#[^\n]*|[][{{}}\n=]", re.DOTALL)


@dataclass(frozen=True)
class _Statement:
    """A header or a key with its value. `lead` is the comments and blank lines above, `tail` the comment after."""

    lead: str
    key: str
    value: str = ""
    tail: str = ""

    def __str__(self) -> str:
        return f"{self.lead}{self.key}{self.value}{self.tail}\n"

    @property
    def keys(self) -> Keys:
        return tuple(keys_in(self.key))


@dataclass
class _Table:
    head: _Statement | None
    statements: list[_Statement] = field(default_factory=list)

    @property
    def keys(self) -> Keys:
        return self.head.keys if self.head else ()

    @property
    def repeated(self) -> bool:
        return self.head is not None and self.head.key.lstrip().startswith("[[")

    def __str__(self) -> str:
        return "".join(map(str, [self.head or "", *self.statements]))


def comments(text: str) -> list[str]:
    return [token.rstrip() for token in _TOKEN.findall(text) if token.startswith("#")] if "#" in text else []


def lost_comments(before: str, after: str) -> list[str]:
    return list((Counter(comments(before)) - Counter(comments(after))).elements())


def patched(text: str, old: Mapping[str, Any], new: Mapping[str, Any], faults: Collection[Place] = ()) -> str:
    """Valid TOML that read as `old`, changed to read as `new`. What lies at `faults` was unreadable, and goes."""
    tables, end = _tables(text)
    return _patched(tables, old, new, faults).rstrip("\n") + "\n" + end


def _tables(text: str) -> tuple[list[_Table], str]:
    text = text.rstrip() + "\n"
    tables, lead = [_Table(None)], ""
    start = depth = equals = comment = 0
    for found in _TOKEN.finditer(text):
        token = found[0]
        depth += (token in "[{") - (token in "]}")
        if depth:
            continue
        if token == "=" and not equals:
            equals = found.end()
        elif token[0] == "#":
            comment = found.start() + 1
        elif token == "\n":
            code = text[start : comment - 1 if comment else found.start()].rstrip()
            tail = text[start + len(code) : found.start()]
            if not code:
                lead += tail + "\n"
            elif equals:
                tables[-1].statements.append(_Statement(lead, text[start:equals], code[equals - start :], tail))
            else:
                tables.append(_Table(_Statement(lead, code, "", tail)))
            lead = "" if code else lead
            start, equals, comment = found.end(), 0, 0
    return tables, lead


def _patched(tables: Sequence[_Table], old: Any, new: Any, faults: Collection[Place]) -> str:
    """A file, or one item of a list of tables. Its own table comes first."""
    depth = len(tables[0].keys)
    parts: dict[Keys, _Table | list[list[_Table]]] = {(): tables[0]}
    for table in tables[1:]:
        keys = table.keys[depth:]
        owner = next((p for k, p in parts.items() if isinstance(p, list) and keys[: len(k)] == k != keys), None)
        if owner is not None:
            owner[-1].append(table)
        elif table.repeated:
            parts.setdefault(keys, []).append([table])  # type: ignore[union-attr]
        else:
            parts[keys] = table
    written = {keys for keys, part in parts.items() if isinstance(part, list)}
    plain = {keys: part for keys, part in parts.items() if isinstance(part, _Table)}
    for keys, table in plain.items():
        written.update(keys + statement.keys for statement in table.statements)
        table.statements = list(_updated(table.statements, keys, old, new, faults))
    tables_to_add = {}
    for keys, value in _unwritten(new, (), written, set(parts)):
        if value == _at(old, keys):
            continue
        if depth == 0 and len(keys) == 1 and dumps({keys[0]: value}).startswith("["):
            tables_to_add[keys[0]] = value
        else:
            home = max((k for k in plain if keys[: len(k)] == k), key=len)
            plain[home].statements += _new_statements(keys[len(home) :], value)
    texts = {}
    for keys, part in parts.items():
        if isinstance(part, list):
            texts[keys] = _patched_list(part, _at(old, keys) or [], _at(new, keys) or [], _below(faults, keys))
        elif part.statements or _at(new, keys) is not None or _at(old, keys) is None or comments(str(part)):
            texts[keys] = str(part)
    # New tables go before the units, which are last in a file that the program wrote.
    units = texts.pop(("units",)) if list(texts)[-1:] == [("units",)] else ""
    return "".join(texts.values()) + ("\n" + dumps(tables_to_add) if tables_to_add else "") + units


def _updated(
    statements: Sequence[_Statement], above: Keys, old: Any, new: Any, faults: Collection[Place]
) -> Iterator[_Statement]:
    orphaned = ""
    for statement in statements:
        keys = above + statement.keys
        value = _at(new, keys)
        statement, orphaned = replace(statement, lead=orphaned + statement.lead), ""
        if value == _at(old, keys) and not _below(faults, keys):
            yield statement
        elif value is not None:
            yield replace(
                statement, value=_rewritten(statement.value, None if _below(faults, keys) else _at(old, keys), value)
            )
        elif comments(statement.lead):
            orphaned = statement.lead
    if orphaned:
        yield _Statement(orphaned.rstrip("\n"), "")


def _rewritten(text: str, old: Any, value: Any) -> str:
    """A list of records or with comments is changed item by item, so that the others stay as they are."""
    records = isinstance(value, list) and any(isinstance(item, Mapping) for item in value)
    if not (isinstance(value, list) and text.lstrip().startswith("[") and (records or comments(text))):
        return " " + value_text(value)
    import tomlkit

    items = tomlkit.array(text.strip())
    before = old if records and old is not None and len(old) == len(items) else items.unwrap()
    matcher = difflib.SequenceMatcher(None, list(map(repr, before)), list(map(repr, value)), autojunk=False)
    for change, start, end, first, last in reversed(matcher.get_opcodes()):
        if change != "equal":
            for index in reversed(range(start, end)):
                del items[index]
            for item in reversed(value[first:last]):
                items.insert(start, tomlkit.value(value_text(item, "  ")))
    return " " + items.as_string()


def _patched_list(items: list[list[_Table]], old: list[Any], new: list[Any], faults: Collection[Place]) -> str:
    """Each record keeps the text of the one that it came from. An item that could not be read is not in `old`."""
    places = list(range(len(items)))
    if len(items) != len(old):
        by_id = {_id_in(items[n]): n for n in reversed(places)}
        places = [by_id.get(record["id"], -1) if "id" in record else -1 for record in old]
    header = ".".join(items[0][0].keys)
    texts, used = [], {-1}
    for record, origin in zip(new, _origins(old, new), strict=True):
        if origin is None or places[origin] in used:
            fresh = [line for key, value in record.items() for line in _new_statements((key,), value)]
            texts.append(str(_Table(_Statement("\n", f"[[{header}]]"), fresh)))
        else:
            texts.append(_patched(items[places[origin]], old[origin], record, _below(faults, (places[origin],))))
            used.add(places[origin])
    return "".join(texts)


def _id_in(item: list[_Table]) -> str | None:
    return next((line.value.strip(" \t\"'") for line in item[0].statements if line.keys == ("id",)), None)


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new record, the old one with its id, or else the one that it is most like."""
    free = dict(enumerate(old))
    by_id: dict[object, list[int]] = {}
    for n, record in free.items():
        by_id.setdefault(record.get("id"), []).append(n)
    origins: list[int | None] = [None] * len(new)
    for same in (eq, _same_id, _alike):
        for index, record in enumerate(new):
            if origins[index] is None:
                candidates = free if same is _alike else by_id.get(record.get("id"), [])
                origins[index] = found = next((n for n in candidates if n in free and same(old[n], record)), None)
                free.pop(-1 if found is None else found, None)
    return origins


def _same_id(a: Mapping[str, Any], b: Mapping[str, Any]) -> bool:
    return "id" in a and a["id"] == b.get("id")


def _alike(a: Mapping[str, Any], b: Mapping[str, Any]) -> bool:
    """A unit is another one unless it was only renamed."""
    differences = {key for key in {*a, *b} if a.get(key) != b.get(key)}
    return differences <= {"id", "name"} if "id" in a else len(differences) <= max(1, len(a) // 2)


def _unwritten(table: Any, above: Keys, written: set[Keys], headers: set[Keys]) -> Iterator[tuple[Keys, Any]]:
    for key, value in table.items():
        keys = (*above, key)
        if keys in written:
            continue
        if isinstance(value, Mapping) and any(other[: len(keys)] == keys for other in written | headers):
            yield from _unwritten(value, keys, written, headers)
        else:
            yield keys, value


def _new_statements(keys: Keys, value: Any) -> list[_Statement]:
    if isinstance(value, Mapping) and value:
        return [line for key, item in value.items() for line in _new_statements((*keys, key), item)]
    dotted = ".".join(map(key_text, keys))
    return [_Statement("", f"{dotted} =", " " + value_text(value))]


def _at(table: Any, keys: Keys) -> Any:
    for key in keys:
        table = table.get(key) if isinstance(table, Mapping) else None
    return table


def _below(places: Collection[Place], above: Place) -> list[Place]:
    return [place[len(above) :] for place in places if place[: len(above)] == above]
