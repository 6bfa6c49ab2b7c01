"""Saying what imported counters are: many at once, by their likeness, and by what has been confirmed."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from efsdesk.editing import roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.outline import outline_of
from efsdesk.editing.unit_lists import figures
from efsdesk.engine.own_things import OwnSetup, confirmed
from efsdesk.engine.scenario import Unit
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.counters.reading import SAME_COLOUR, Reading, read_counter, sides_by_colour
from efsdesk.formats.importers.vassal.guessing import MARKER, STAND_IN_VALUES
from efsdesk.formats.own.counter_pictures import read_counter_picture
from efsdesk.formats.progress import Progress, unwatched

KEYS = ("side", "type", "values", "back", "steps", "range")
Likeness = Literal["colour", "symbol", "palette"]
_Readings = Sequence[Reading | None]


def copies_of(units: Sequence[Any]) -> dict[int, list[int]]:
    """The rows of the counters that are the same in all but their place, by the first of them."""
    groups: dict[object, list[int]] = {}
    for row, unit in enumerate(units):
        groups.setdefault((unit.name, unit.pictures, *(getattr(unit, key) for key in KEYS)), []).append(row)
    return {rows[0]: rows for rows in groups.values()}


def palette_of(unit: Any) -> str:
    return next((pair[-1] for pair in unit.properties if pair[:1] == ("Palette",)), "")


def described(design: Design, rows: Collection[int], key: str, text: str) -> Design:
    """These rows with this key as typed, and so confirmed. Raises `EditError`."""
    outline = outline_of(design.rules)
    if key in ("values", "back") and (text.strip() or key == "values"):
        if text := text.strip():
            text = figures.from_one_cell(re.sub(r"(?<=\d)[\s.]+(?=\d)", "-", text), "", True)
        if not re.fullmatch(r"\d{1,3}(-\d{1,3}){1,2}", text):
            raise EditError("Write strength-MA, such as 4-3, or attack-defense-MA, such as 4-4-3")
    column = outline.unit[key]
    design = roster.set_cells(design, outline.units, rows, column, column.parse(text, design.board))
    return _changed(design, {row: _consistent(design.units[row], key) for row in rows})


def reordered(design: Design, rows: Iterable[int], printed: str) -> Design:
    """For a game whose counters have their figures in another order. `printed` is that order, such as "amd"."""

    def ours(values: str) -> str:
        parts = values.split("-")
        wanted = "adm" if len(parts) == 3 else "am"
        order = [letter for letter in printed if letter in wanted]
        return "-".join(parts[order.index(letter)] for letter in wanted) if len(parts) in (2, 3) else values

    units: Sequence[Any] = design.units
    read = (row for row in rows if units[row].values != STAND_IN_VALUES)
    return _changed(
        design, {n: replace(units[n], values=ours(units[n].values), back=ours(units[n].back)) for n in read}
    )


def with_confirmed(design: Design, rows: Iterable[int]) -> Design:
    return _changed(design, {row: confirmed(design.units[row], design.units[row].guessed) for row in rows})


def readings_of(design: Design, progress: Progress = unwatched) -> _Readings:
    """What each unit's first picture says."""
    assert isinstance(design.setup, OwnSetup)
    units: Sequence[Any] = design.units
    files, found = design.setup.picture_files, []
    for row, unit in enumerate(units):
        progress(row / len(units))
        file = files.get(unit.pictures[0]) if unit.pictures else None
        found.append(_read(file) if file else None)
    return found


def alike(design: Design, rows: Collection[int], by: Likeness, progress: Progress = unwatched) -> list[int]:
    if by == "palette":
        palettes = {palette_of(design.units[row]) for row in rows}
        return [row for row, unit in enumerate(design.units) if palette_of(unit) in palettes]
    readings = readings_of(design, progress)
    models = list({id(reading): reading for row in rows if (reading := readings[row])}.values())

    def matches(one: Reading, model: Reading) -> bool:
        return math.dist(one.colour, model.colour) < SAME_COLOUR if by == "colour" else one.has_symbol_of(model)

    return [row for row, one in enumerate(readings) if row in rows or (one and any(matches(one, m) for m in models))]


def proposed(design: Design, progress: Progress = unwatched) -> Design:
    """New guesses, for the keys that are still guesses, from the confirmed counters of like colour and symbol."""
    units: Sequence[Any] = design.units
    readings = readings_of(design, progress)
    told = ["" if "side" in unit.guessed or unit.type == MARKER else unit.side for unit in units]
    sides = sides_by_colour([reading.colour if reading else None for reading in readings], told)
    examples = {id(r): (r, unit) for r, unit in zip(readings, units, strict=True) if r and "type" not in unit.guessed}
    twins = {unit.pictures: unit for unit in units if unit.pictures and "values" not in unit.guessed and unit.values}
    changes = {}
    for row, (unit, reading, side) in enumerate(zip(units, readings, sides, strict=True)):
        new = {"side": side} if side else {}
        if reading and "type" in unit.guessed and examples:
            nearest, example = max(examples.values(), key=lambda pair: reading.likeness(pair[0]))
            if reading.has_symbol_of(nearest):
                new["type"] = example.type
        if twin := twins.get(unit.pictures):
            new |= {"values": twin.values, "back": twin.back}
        if new := {key: value for key, value in new.items() if key in unit.guessed and getattr(unit, key) != value}:
            changes[row] = _consistent(replace(unit, **new), "")
    return _changed(design, changes)


def carried_over(design: Design, units: Iterable[Unit]) -> Design:
    """With what was said of these units, which come from a game of it."""
    by_id = {unit.id: unit for unit in units}
    keys = (*KEYS, "name", "size", "traits", "designation", "guessed")
    said = {row: by_id[unit.id] for row, unit in enumerate(design.units) if unit.id in by_id}
    new = {row: replace(design.units[row], **{key: getattr(unit, key) for key in keys}) for row, unit in said.items()}
    return _changed(design, {row: _consistent(unit, "") for row, unit in new.items()})


def _consistent(unit: Any, typed: str) -> Any:
    """One answer may settle or unsettle another."""
    if typed == "back" and unit.back and unit.steps == 1:
        unit = replace(unit, steps=2)
    if unit.steps == 1 and unit.back:
        unit = confirmed(replace(unit, back=""), ["back"])
    if unit.type == MARKER and "type" not in unit.guessed:
        unit = confirmed(unit, KEYS)
    elif unit.type != MARKER and not unit.values:
        unit = replace(unit, values=STAND_IN_VALUES, guessed=tuple(dict.fromkeys((*unit.guessed, "side", "values"))))
    most = (unit.steps or (2 if unit.back else 1)) - 1
    return replace(unit, losses=most) if unit.losses > most else unit


def _changed(design: Design, units: dict[int, Any]) -> Design:
    return design.with_units(tuple(units.get(row, unit) for row, unit in enumerate(design.units)))


@lru_cache(maxsize=2**14)
def _read(file: str) -> Reading | None:
    with suppress(FileError):
        return read_counter(read_counter_picture(Path(file), 200))
    return None
