"""TOML text: parsing with clear errors, and writing in a stable layout."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any

import tomli

from efsdesk.board.kinds import LAYERS
from efsdesk.formats.errors import FileError

_OF_NAMED_TABLES = (*LAYERS, "nations", "unit-types", "symbols")
_WIDTH = 110
_DEEPEST, _CONTAINERS = 100, {dict, list}
_TOO_DEEP = "its lists or tables are nested too deeply"
# The slips that people make: a pattern for the parser's cause, one for the line, and the advice.
_SLIPS = (
    ("", r'^[^"#]*\xa0|\xa0[^"]*$', "replace the no-break spaces, as web pages have them, with ordinary ones"),
    ("", "[“”‘’]", 'use straight quotes ("), not curly ones'),
    ("", r"^```", "remove the lines of backticks round it"),
    ("cannot overwrite", "", "this key is given twice"),
    ("twice", r"^\[", "this table is given twice; put its keys together"),
    ("unescaped|invalid hex", r"\\", "write a backslash twice, or use / in a path"),
    ("illegal character '.n'", '"', "a closing quote is missing"),
    ("unclosed array", "", "a comma or a closing ] is missing, here or on the line before"),
    ("expected '='", r"^[\w.-]+\s*:", "write key = value, with an equals sign"),
    ("", r"=\s*\d+,\d+$", "write a decimal point, not a comma"),
    ("expected newline|invalid value", r"=\s*\w[^\"'#=]*(#.*)?$", "text and hex numbers go in quotes"),
)


def parse(text: str, path: Path) -> dict[str, Any]:
    try:
        document = tomli.loads(text)
    except RecursionError as error:
        raise FileError.about(path, _TOO_DEEP) from error
    except ValueError as error:
        cause, _, position = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", position)
        lines = text.rstrip().split("\n")
        line = min(int(found[1]), len(lines)) if found else len(lines)
        if not found:
            message = f"the file ends in the middle of something ({cause.lower()}); it may have been cut short"
        else:
            written = lines[line - 1].strip(" \t")
            message = f"this is not valid TOML: {_explained(cause.lower(), written)}, in {written[:60]!r}"
        raise FileError.about(path, message, line) from error
    if _is_too_deep(document):
        raise FileError.about(path, _TOO_DEEP)
    return document


def _explained(cause: str, line: str) -> str:
    """The first advice that fits a line that the parser refused, or else the parser's own `cause`."""
    matching = (advice for said, written, advice in _SLIPS if re.search(said, cause) and re.search(written, line[:200]))
    return next(matching, cause)


def _is_too_deep(document: dict[str, Any]) -> bool:
    """toml-rs, which is later asked for lines and comments, has no such limit and would overflow the stack."""
    level: list[Any] = [document]
    for _ in range(_DEEPEST):
        insides = (each.values() if type(each) is dict else each for each in level)
        level = [item for inside in insides for item in inside if type(item) in _CONTAINERS]
    return bool(level)


def dumps(document: Mapping[str, Any]) -> str:
    """Plain values first, then a [table] for each table and [[tables]] for each list of them."""
    return "\n\n".join(filter(None, _sections(document, "", ""))) + "\n"


def dotted_lines(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """A table as `key = value` lines, with a dotted key for each value of an inner table."""
    for key, value in table.items():
        if isinstance(value, Mapping) and value:
            yield from dotted_lines(value, f"{prefix}{_key_text(key)}.")
        else:
            yield f"{prefix}{_key_text(key)} = {value_text(value)}"


def value_text(value: Any, indent: str = "") -> str:
    """A value on one line if it fits, and otherwise wrapped."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key_text(k)} = {_one_line(v)}" for k, v in value.items()) + " }"
    if isinstance(value, str) and "\n" in value:
        # TOML drops a newline that follows the opening quotes, so the text can start on a line of its own.
        return '"""\n' + "\n".join(_one_line(line)[1:-1] for line in value.split("\n")) + '"""'
    if not isinstance(value, list):
        return _one_line(value)
    inner = indent + "  "
    if value and isinstance(value[0], list | Mapping):
        return "[\n" + "".join(f"{inner}{value_text(item, inner)},\n" for item in value) + indent + "]"
    if len(short := _one_line(value)) < _WIDTH - 24:
        return short
    items = [_one_line(item) + "," for item in value]
    if any(" " in item for item in items):
        return "[\n" + "".join(f"{inner}{item}\n" for item in items) + indent + "]"
    rows = textwrap.wrap(" ".join(items), _WIDTH, break_on_hyphens=False, break_long_words=False)
    return "[\n" + "".join(f"{inner}{row}\n" for row in rows) + indent + "]"


def _one_line(value: Any) -> str:
    if isinstance(value, str) and re.fullmatch(r"[\w /?-]*", value):
        return f'"{value}"'
    if isinstance(value, list):
        return f"[{', '.join(map(_one_line, value))}]"
    if isinstance(value, Mapping):
        return value_text(value)
    if isinstance(value, date):
        return value.isoformat()
    # JSON spells text, numbers and truth as TOML does, but for the one control character that it leaves bare.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _sections(table: Mapping[str, Any], name: str, header: str) -> list[str]:
    own, later = [header] if header else [], []
    for key, value in table.items():
        path = f"{name}.{_key_text(key)}".lstrip(".")
        if isinstance(value, Mapping) and name in ("", "map", *_OF_NAMED_TABLES):
            later += _sections(value, path, f"[{path}]")
        elif (not name or path == "map.areas") and isinstance(value, list) and value and isinstance(value[0], Mapping):
            later += [text for item in value for text in _sections(item, path, f"[[{path}]]")]
        elif isinstance(value, Mapping):
            own += [f"{_key_text(key)}.{_key_text(k)} = {value_text(v)}" for k, v in value.items()]
        else:
            own.append(f"{_key_text(key)} = {value_text(value)}")
    return later if name in _OF_NAMED_TABLES else ["\n".join(own), *later]


def _key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _one_line(key)
