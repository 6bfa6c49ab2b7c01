"""Writing over a designer's own file. Only what changed is rewritten, so their comments and keys stay."""

import difflib
from collections.abc import Collection, Mapping
from operator import eq
from typing import Any, cast

from tomledit import DictItem, Document, Item, ListItem

from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Place
from efsdesk.formats.toml_layout import comments
from efsdesk.formats.toml_text import dotted_lines, dumps, value_text


def patched(text: str, old: Mapping[str, Any], new: Mapping[str, Any], faults: Collection[Place] = ()) -> str:
    """Valid TOML that read as `old`, changed to read as `new`. What lies at `faults` was unreadable, and goes."""
    try:
        document = Document.parse(text.rstrip() + "\n")
    except ValueError:
        # Unlike the reader, tomledit refuses a number of over 64 bits. The caller reports what is lost.
        return dumps(new)
    orphan = _patch_table(document, old, new, faults)
    return document.as_toml() + (f"{orphan}\n" if orphan else "")


def _patch_table(
    table: Document | DictItem, old: Mapping[str, Any], new: Mapping[str, Any], faults: Collection[Place]
) -> str:
    """The comment above a removed key may be about the next ones too, so it passes on. Returns one that is left."""
    spellings = {plain_name(key): key for key in table}
    orphan = ""
    for name, key in spellings.items():
        if orphan:
            _put_above(table[key], orphan)
        was, now, unread = old.get(name), new.get(name), _below(faults, name)
        orphan = _patch_key(table, key, was, now, unread) if was != now or unread else ""
    for name, value in new.items():
        if name not in spellings and value != old.get(name):
            text = dumps({name: value}) if isinstance(table, Document) else "\n".join(dotted_lines({name: value}))
            table[name] = Document.parse("\n" + text if text.startswith("[") else text)[name]
    return orphan


def _patch_key(table: Document | DictItem, key: str, old: Any, new: Any, faults: Collection[Place]) -> str:
    item = table[key]
    if isinstance(item, DictItem) and isinstance(old, Mapping | None) and isinstance(new, Mapping | None):
        orphan = _patch_table(item, old or {}, new or {}, faults)
        return _joined(_removed(table, key), orphan) if new is None and not table[key] else orphan
    if isinstance(item, ListItem) and _has_headers(item) and isinstance(new, list | None):
        _patch_records(item, old or [], new or [], faults)
    elif new is None:
        return _removed(table, key)
    elif isinstance(item, ListItem) and isinstance(new, list) and (_has_records(new) or _has_comments(item)):
        # A record is compared as it was read, which leaves out its unknown keys.
        readable = isinstance(old, list) and _has_records(new) and not faults and len(old) == len(item)
        _patch_items(item, old if readable else item.value, new)
    else:
        table[key] = Item.parse(value_text(new))
    return ""


def _removed(table: Document | DictItem, key: str) -> str:
    """Returns the comment that stood above it."""
    comment = table[key].comment
    del table[key]
    return comment or ""


def _put_above(item: Item, comment: str) -> None:
    while isinstance(item, DictItem | ListItem) and item and _is_only_a_name(item):
        item = item[0] if isinstance(item, ListItem) else item[next(iter(item))]
    if item.comment != comment:
        item.comment = _joined(comment, item.comment)


def _joined(*comments: str | None) -> str:
    return "\n".join(filter(None, comments))


def _is_only_a_name(item: DictItem | ListItem) -> bool:
    """Such as `terrain` in `terrain.woods = []`, or `units` in `[[units]]`: it has no line of its own."""
    return _has_headers(item) if isinstance(item, ListItem) else item.implicit


def _has_headers(items: ListItem) -> bool:
    return bool(items) and isinstance(items[0], DictItem) and not items[0].as_toml().startswith("{")


def _has_comments(items: ListItem) -> bool:
    return bool(comments(f"items = {items.as_toml()}"))


def _has_records(values: list[Any]) -> bool:
    return any(isinstance(value, Mapping) for value in values)


def _patch_items(items: ListItem, old: list[Any], new: list[Any]) -> None:
    """Item by item, so that the others stay as they are written."""
    matcher = difflib.SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for change, start, end, first, last in reversed(matcher.get_opcodes()):
        if change != "equal":
            for value in reversed(new[first:last]):
                items.insert(end, Item.parse(value_text(value, "  ")))
            del items[start:end]


def _patch_records(items: ListItem, old: list[Any], new: list[Any], faults: Collection[Place]) -> None:
    """Each record keeps the text of the one that it came from. An item that could not be read is not in `old`."""
    count = len(items)
    places: list[int | None] = list(range(count))
    if count != len(old):
        by_id = {_id_in(item): place for place, item in reversed(list(enumerate(items.value)))}
        places = [by_id.pop(record["id"], None) if "id" in record else None for record in old]
    sources: list[int | None] = []
    for record, origin in zip(new, _origins(old, new), strict=True):
        place = None if origin is None else places[origin]
        if origin is not None and place is not None:
            _patch_table(cast(DictItem, items[place]), old[origin], record, _below(faults, place))
        sources.append(place)
    if sources == list(range(count)):
        return
    for record, place in zip(new, sources, strict=True):
        items.append(_under_a_header(record) if place is None else items[place])
    del items[:count]
    if items:
        # Deleting the first item takes away the blank line above the next.
        items[0].comment = f"\n{items[0].comment}" if items[0].comment else ""


def _under_a_header(record: Mapping[str, Any]) -> Item:
    return Document.parse("\n".join(["", "[[new]]", *dotted_lines(record)]))["new"][0]


def _id_in(item: Mapping[str, Any]) -> str | None:
    return next((str(value) for key, value in item.items() if plain_name(key) == "id"), None)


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


def _below(places: Collection[Place], step: str | int) -> list[Place]:
    return [place[1:] for place in places if place[:1] == (step,)]
