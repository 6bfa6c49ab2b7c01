"""What parsing leaves out of a TOML file: the line of each key, and the comments. The text has passed `parse`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli

from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Place, Problem

_NUMBERED = re.compile(r"#(\d+)#")
_Node = dict[str, Any]
"""As toml-rs gives it: a value with its lines, or else just the keys of a table that has a header or dotted keys."""


class Lines:
    def __init__(self, text: str) -> None:
        import toml_rs

        self._root: _Node = toml_rs.load_with_metadata(text).meta["nodes"]
        # The lines of the headers that name each table, or a table within it.
        self._headers: dict[Place, list[int]] = {}
        within_values = set(_further_lines(self._root))
        for number, line in enumerate(text.split("\n"), 1):
            names = () if number in within_values else _header_names(line)
            for depth in range(1, len(names) + 1):
                self._headers.setdefault(names[:depth], []).append(number)

    def of(self, place: Place) -> int | None:
        """The line of a key or a list's item. For one that the file lacks, that of the nearest thing round it."""
        node, names, line = self._root, list[str](), 0
        for step in place:
            if (child := _child(node, step)) is None:
                break
            node = child
            if isinstance(step, str):
                names.append(plain_name(step))
            if _is_value(node):
                line = min(_first_lines(node))
        if names and not _is_value(node):
            headers = [number for number in self._headers.get(tuple(names), ()) if number >= line]
            line = min(headers + _first_lines(node), default=line)
        return line or None


def located(problems: Sequence[Problem], path: Path, text: str) -> list[Problem]:
    """With this file and their lines in it, unless they are another file's."""
    if not problems:
        return []
    lines, found = Lines(text), []
    for problem in problems:
        line = lines.of(problem.place)
        if problem.place[:1] == ("weather-zones",):
            # Format 1 calls them zones.
            line = line or lines.of(("zones", *problem.place[1:]))
        found.append(problem if problem.file else replace(problem, file=str(path), line=line))
    return found


def comments(text: str) -> list[str]:
    """Every # is given a number. The parser keeps those within strings, so the others are in comments."""
    if "#" not in text:
        return []
    import toml_rs

    numbered = re.sub("#", lambda sign: f"#{sign.start()}#", text)
    quoted = set(_NUMBERED.findall(repr(toml_rs.loads(numbered))))
    found = []
    for line in numbered.split("\n"):
        signs = (sign for sign in _NUMBERED.finditer(line) if sign[1] not in quoted)
        if first := next(signs, None):
            found.append(_NUMBERED.sub("#", line[first.start() :]).rstrip())
    return found


def lost_comments(before: str, after: str) -> list[str]:
    return list((Counter(comments(before)) - Counter(comments(after))).elements())


def _header_names(line: str) -> tuple[str, ...]:
    """Those of a line such as [map.terrain], which toml-rs gives no place. Nothing for any other line."""
    names = []
    if line.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            table = tomli.loads(line)
            while isinstance(table, dict) and table:
                name, table = table.popitem()
                names.append(plain_name(name))
    return tuple(names)


def _is_value(node: _Node) -> bool:
    # A table may have a key of that name too, but there it holds a node.
    return not isinstance(node.get("value", {}), dict) or isinstance(node.get("value_raw"), str)


def _child(node: _Node, step: str | int) -> _Node | None:
    inside: _Node | list[_Node] | object = node["value"] if _is_value(node) else node
    if isinstance(inside, list) and isinstance(step, int):
        return inside[step] if step < len(inside) else None
    if isinstance(inside, dict) and isinstance(step, str):
        spelled = (child for key, child in inside.items() if plain_name(key) == plain_name(step))
        return inside.get(step) or next(spelled, None)
    return None


def _further_lines(node: _Node) -> Iterator[int]:
    """Those after the first of each text or list that runs over several."""
    if isinstance(lines := node.get("value_line"), tuple):
        yield from range(lines[0] + 1, lines[1] + 1)
        return
    inside = node["value"] if _is_value(node) else node
    if isinstance(inside, dict | list):
        for child in inside.values() if isinstance(inside, dict) else inside:
            yield from _further_lines(child)


def _first_lines(node: _Node) -> list[int]:
    """The line on which a value starts, or those on which a table's values do."""
    if not _is_value(node):
        return [line for child in node.values() for line in _first_lines(child)]
    lines = node.get("key_line") or node["value_line"]
    return [lines[0] if isinstance(lines, tuple) else lines]
