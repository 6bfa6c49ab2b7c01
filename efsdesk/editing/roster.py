"""Edits to the order of battle, and to any other list of records. A row is known by its index."""

import math
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import count
from typing import Any

from msgspec.structs import replace

from efsdesk.board import Point, Space
from efsdesk.board.kinds import NATIONAL_BORDER
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.drawing import kinds_at
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import outline_of
from efsdesk.engine.display import Counter, Face
from efsdesk.engine.events.groups import Groups
from efsdesk.engine.events.records import effects
from efsdesk.engine.own_things import after_change, confirmed
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Problem, Unit


def set_cells(design: Design, table: Field, rows: Collection[int], column: Field, value: Any) -> Design:
    """`value` may be a function of each cell's present value."""
    records = list(table.get(design.setup))
    outline = outline_of(design.rules)
    if column is outline.unit["id"]:
        others = [unit.id for row, unit in enumerate(records) if row not in rows]
        if len(rows) > 1 or value in others or "," in value:
            raise EditError("Each unit needs an id of its own, without a comma")
    for row in rows:
        was = records[row]
        new = value(column.get(was)) if callable(value) else value
        records[row] = _set_on_unit(design, was, column, new) if table is outline.units else column.put(was, new)
        if column is outline.unit["name"] and _stem(was.id, "-") == _stem(id_from(was.name) or was.type, "-"):
            # An id that was made from the name follows it, so that the file stays readable.
            taken = {unit.id for other, unit in enumerate(records) if other != row}
            records[row] = replace(records[row], id=_unused(id_from(new) or was.type, "-", taken))
    return design.with_setup(table.put(design.setup, tuple(records)))


def add_row(design: Design, table: Field, record: Any) -> Design:
    if table is outline_of(design.rules).units:
        return add(design, record)
    return design.with_setup(table.put(design.setup, (*table.get(design.setup), record)))


def remove_rows(design: Design, table: Field, rows: Collection[int]) -> Design:
    kept = tuple(record for row, record in enumerate(table.get(design.setup)) if row not in rows)
    return design.with_setup(table.put(design.setup, kept))


def add(design: Design, unit: Unit, numbered: bool = True) -> Design:
    """A copy of a unit or a ready-made counter, at the end. If `numbered`, a name that is taken gets a number."""
    ids, names = {each.id for each in design.units}, {each.name for each in design.units}
    id = _unused(unit.id or unit.type, "-", ids)
    name = _unused(unit.name, " ", names) if numbered and unit.name else unit.name
    return design.with_units((*design.units, replace(unit, id=id, name=name)))


def place(design: Design, rows: Iterable[int], space: Space | None, toward: Point | None = None) -> Design:
    """None takes them off the map. A counter with an arrow turns to the river nearest `toward`."""
    units, outline = list(design.units), outline_of(design.rules)
    for row in rows:
        unit = units[row]
        # A counter that sets up freely takes its zone with it.
        free = outline.zone and unit.hex is None and shown_at(design, unit) is not None
        if free or space is None or outline.unit["hex"].applies(unit):
            units[row] = _set_on_unit(design, unit, outline.zone[0] if free else outline.unit["hex"], space, toward)
    return design.with_units(tuple(units))


def turn(design: Design, rows: Iterable[int]) -> Design:
    """Point each arrow at the next hexside that has something on it, or failing that at the next one."""
    units = list(design.units)
    for row in rows:
        unit = units[row]
        if unit.hex is not None and has_arrow(design, unit):
            banks = _banks(design, unit.hex)
            ways = list(design.grid.neighbours(unit.hex)) if banks in ([], [unit.facing]) else banks
            if ways:
                index = ways.index(unit.facing) + 1 if unit.facing in ways else 0
                units[row] = replace(unit, facing=ways[index % len(ways)])
    return design.with_units(tuple(units))


def has_arrow(design: Design, unit: Unit) -> bool:
    """Every unit has the key, but only the types that a rule system lists for it make use of it."""
    facing = outline_of(design.rules).unit["facing"]
    return bool(facing.note.only) and facing.applies(unit)


def shown_at(design: Design, unit: Unit) -> Space | None:
    """Its hex, or the middle of its free set-up zone."""
    zone = outline_of(design.rules).zone
    return zone[0].get(unit) if zone and unit.hex is None else unit.hex


def unplaced(design: Design) -> list[int]:
    outline = outline_of(design.rules)
    return [
        row
        for row, unit in enumerate(design.units)
        if unit.hex is None
        and outline.unit["hex"].applies(unit)
        and all(field.get(unit) in (None, ()) for field in outline.elsewhere)
    ]


def row_of(design: Design, problem: Problem) -> int | None:
    """The unit that a problem is about."""
    match problem.place:
        case ("units", int(row), *_) if row < len(design.units):
            return row
    rows = (row for row, unit in enumerate(design.units) if unit.id == problem.unit)
    return next(rows, None) if problem.unit else None


def whereabouts(design: Design, unit: Unit) -> str:
    """In a few words, where a unit without a hex starts."""
    outline = outline_of(design.rules)
    if (space := shown_at(design, unit)) is not None:
        return f"Near {design.board.place_name(space) or design.board.label(space)}"
    for field in outline.elsewhere:
        if (value := field.get(unit)) not in (None, ()):
            return f"{field.title}: {field.text(value, design.board)}"
    brought = (then.arrive for event in design.setup.events for _, then in effects(event.then) if then.arrive)
    if any(map(Groups([unit]).__getitem__, brought)):
        return "By an event"
    return "Not placed" if outline.unit["hex"].applies(unit) else ""


def counter(design: Design, unit: Unit, id: str = "") -> Counter:
    facing = unit.facing if unit.hex is not None and unit.facing != unit.hex else None
    return Counter(id, unit.side, unit.name or unit.id, printed(design, unit)[0], shown_at(design, unit), facing)


def printed(design: Design, unit: Unit) -> tuple[Face, ...]:
    return design.rules.printed(design.setup, unit, faces(design.rules, unit))


@lru_cache(maxsize=2**15)
def faces(rules: Ruleset, unit: Unit) -> tuple[Face, ...]:
    return rules.faces(unit)


def id_from(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold()).strip("-")


def _set_on_unit(design: Design, unit: Unit, column: Field, value: Any, toward: Point | None = None) -> Unit:
    """A unit starts in one way only, so choosing one clears the others."""
    outline = outline_of(design.rules)
    changed = confirmed(after_change(unit, column.put(unit, value)), [column.key])
    starts = (outline.unit["hex"], *outline.elsewhere)
    if column in starts and value not in (None, ()):
        for other in starts:
            changed = changed if other is column else other.put(changed, other.default)
    if changed.hex == unit.hex and toward is None:
        return changed
    banks = _banks(design, changed.hex) if changed.hex is not None and has_arrow(design, changed) else []
    if toward:
        banks.sort(key=lambda bank: math.dist(design.grid.centre(bank), toward))
    return replace(changed, facing=banks[0] if banks else None)


def _banks(design: Design, space: Space) -> list[Space]:
    """The hexes across a river or the like."""
    dry, borders = design.words.facing_borders | {NATIONAL_BORDER}, design.board.borders
    neighbours = design.grid.neighbours(space)
    return [near for near in neighbours if set(kinds_at(borders, (space, near), (near, space))) - dry]


def _stem(name: str, joint: str) -> str:
    return re.sub(rf"{joint}\d+$", "", name)


def _unused(name: str, joint: str, taken: Collection[str]) -> str:
    if name not in taken:
        return name
    stem = _stem(name, joint)
    return next(new for number in count(2) if (new := f"{stem}{joint}{number}") not in taken)
