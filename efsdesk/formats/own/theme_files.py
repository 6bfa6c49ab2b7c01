"""The user's own themes. A file names a bundled theme, and the colours and line widths that differ from it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from efsdesk.engine.scenario import Problem
from efsdesk.engine.wording import suggestion
from efsdesk.formats import toml_text
from efsdesk.formats.disk import home, portable_name, write_own
from efsdesk.formats.errors import FileError
from efsdesk.formats.reading import read_text
from efsdesk.formats.records import colour_in
from efsdesk.formats.toml_layout import Lines

Place = tuple[str, ...]
Setting = str | float
"""A colour or a width."""

LEAST_WIDTH, MOST_WIDTH, LONGEST_TITLE = 0.2, 24.0, 40
_BASE = "based-on"


def themes_folder() -> Path:
    return home() / "themes"


def own_themes() -> dict[str, Path]:
    """By name, which is the file's in lower case."""
    try:
        files = sorted(themes_folder().iterdir())
    except OSError:
        return {}
    return {path.stem.casefold(): path for path in files if path.suffix.lower() == ".toml" and path.name[0] != "."}


def title_fault(title: str) -> str | None:
    """Why a theme's file cannot have this name on every system."""
    if not title or len(title) > LONGEST_TITLE:
        return f"Give the theme a name of 1 to {LONGEST_TITLE} letters."
    if not re.fullmatch(r"\w[\w '()-]*", title) or portable_name(title) != title.strip():
        return "A theme's name is that of its file. Use letters, digits, spaces and hyphens, and no name of a device."
    return None


def write_theme(title: str, base: str, changes: Mapping[Place, Setting]) -> None:
    path = own_themes().get(title.casefold(), themes_folder() / f"{title}.toml")
    write_own(path, toml_text.dumps({_BASE: base, **nested(changes)}).encode())


def delete_theme(name: str) -> None:
    if path := own_themes().get(name):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise FileError.about(path, f"it cannot be deleted: {error.strerror}") from error


def read_theme(
    path: Path, bases: Sequence[str], settings_of: Callable[[str], Mapping[Place, Setting]]
) -> tuple[str, dict[Place, Setting]]:
    """Its base and its changes. Raises `FileError` with every fault."""
    text = read_text(path)
    document, changes = toml_text.parse(text, path), dict[Place, Setting]()
    base = str(document.pop(_BASE, bases[0])).strip().casefold()
    faults: dict[Place, str] = {}
    if base not in bases:
        faults[_BASE,] = f'"{_BASE}" should be {" or ".join(bases)}, not "{base}"'
    known = settings_of(base if base in bases else bases[0])
    for written, value in leaves(document):
        place = tuple(key.strip().casefold().replace("_", "-") for key in written)
        name = ".".join(place)
        if place not in known:
            faults[written] = f'"{name}" is no colour or width of this theme{suggestion(name, map(".".join, known))}'
        elif isinstance(known[place], str):
            if colour := colour_in(value, translucent=True):
                changes[place] = colour
            else:
                faults[written] = f'"{name}" should be a colour such as "#4b8db6", not "{value}"'
        elif width := _width(value):
            changes[place] = width
        else:
            faults[written] = f'"{name}" should be a width from {LEAST_WIDTH} to {MOST_WIDTH:g}, not "{value}"'
    if faults:
        lines = Lines(text)
        raise FileError([Problem("error", fault, file=str(path), line=lines.of(at)) for at, fault in faults.items()])
    return base, changes


def _width(value: object) -> float | None:
    try:
        width = float(str(value).replace(",", "."))
    except ValueError:
        return None
    return width if LEAST_WIDTH <= width <= MOST_WIDTH else None


def leaves(table: Mapping[str, Any], above: Place = ()) -> Iterator[tuple[Place, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and len(above) < 3:
            yield from leaves(value, (*above, key))
        else:
            yield (*above, key), value


def nested(settings: Mapping[Place, Setting]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for (*above, key), value in settings.items():
        table = tables
        for name in above:
            table = table.setdefault(name, {})
        table[key] = value
    return tables
