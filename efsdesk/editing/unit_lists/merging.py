"""Bringing a sheet's units into a design, and the account of what was taken and what was not."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from msgspec.structs import replace

from efsdesk.editing.design import Design
from efsdesk.editing.roster import id_from
from efsdesk.editing.unit_lists.layout import Layout, column_name, headings_of
from efsdesk.editing.unit_lists.rows import Row, RowReader
from efsdesk.editing.unit_lists.words import terms_of
from efsdesk.engine.own_things import after_change, confirmed
from efsdesk.engine.scenario import Place, Unit
from efsdesk.engine.wording import counted
from efsdesk.formats.errors import FileError, errors_among
from efsdesk.formats.importers.sheets import Sheet

MAX_UNITS = 20_000
_NAMING = ("name", "designation", "formation")


@dataclass
class Merge:
    """`design` has the units of every row without a fault. `taken` has each such row's first unit, and its fate.

    `problems` are what the rules say of the units of each row, and `words` the sheet's words with their names.
    """

    design: Design
    rows: list[Row]
    words: Mapping[str, Mapping[str, str | None]]
    notes: list[str]
    taken: dict[int, tuple[Unit, str]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=lambda: {"added": 0, "updated": 0, "unchanged": 0})
    problems: dict[int, list[str]] = field(default_factory=dict)

    @property
    def faulty(self) -> list[Row]:
        return [row for row in self.rows if row.faults and not row.left_out]

    @property
    def summary(self) -> str:
        total = sum(self.counts.values())
        return f"{counted(total, 'unit')}: " + ", ".join(f"{n} {fate}" for fate, n in self.counts.items())

    @property
    def row_summary(self) -> str:
        """Each row is taken, left out or faulty, so these add up."""
        left_out = sum(bool(row.left_out) for row in self.rows)
        fates = f"{len(self.taken):,} imported, {left_out:,} left out, {len(self.faulty):,} with faults"
        return f"{counted(len(self.rows), 'row')}: {fates}"

    def faults(self) -> list[str]:
        return _by_rows(self.faulty, lambda row: row.faults)

    def account(self) -> list[str]:
        """All but the faults."""
        good = [row for row in self.rows if row.number in self.taken]
        left = _by_rows((row for row in self.rows if row.left_out), lambda row: [f"left out ({row.left_out})"])
        problems = _by_rows(good, lambda row: self.problems.get(row.number, ()))
        return [self.row_summary, *self.notes, *left, *_by_rows(good, lambda row: row.notes), *problems]


def merge(sheet: Sheet, layout: Layout, design: Design) -> Merge:
    """Units that the sheet does not list stay as they are."""
    reader = RowReader(sheet, layout, design)
    result = Merge(design, reader.rows(), reader.words, _notes(sheet, layout))
    _refuse_repeated_ids(result.rows)
    good = [row for row in result.rows if not row.faults and not row.left_out]
    if sum(row.copies for row in good) > MAX_UNITS:
        raise FileError.about(sheet.source, f"it has more than the limit of {MAX_UNITS:,} units")
    wanted = [(row, values) for row in good for values in _units_of(row)]
    units, row_of = list(design.units), dict[Place, int]()
    matches = _matches([values for _, values in wanted], design)
    ids = _Ids({unit.id for unit in units} | {values["id"] for _, values in wanted if "id" in values})
    for (row, values), index in zip(wanted, matches, strict=True):
        if index is None:
            index, fate = len(units), "added"
            units.append(_new(values, design, ids))
        else:
            units[index] = _updated(units[index], values, row, design, layout.move)
            fate = "unchanged" if units[index] == design.units[index] else "updated"
            if fate == "updated" and "id" not in values:
                row.notes.append("it has no id, and changed a unit like it that was there already")
        row_of["units", index] = row.number
        result.counts[fate] += 1
        result.taken.setdefault(row.number, (units[index], fate))
    result.design = design.with_units(tuple(units))
    if not wanted:
        return result
    for problem in errors_among(result.design.problems()):
        if problem.place[:2] in row_of:
            result.problems.setdefault(row_of[problem.place[:2]], []).append(f"to fix before play: {problem.message}")
    return result


def unit_table(design: Design) -> list[list[str]]:
    """A heading and a row for each unit, with the keys that any of them uses. Importing it changes nothing."""
    terms, board = terms_of(design.rules), design.board
    usual = ("id", "name", "side", "type", "size", terms.figures, terms.place.key)
    used = [f for f in terms.fields.values() if f.key not in usual and any(f.get(u) != f.default for u in design.units)]
    columns = [*(terms.fields[key] for key in usual if key in terms.fields), *used]
    rows = [[c.get(u) or "" if c.kind == "choice" else c.text(c.get(u), board) for c in columns] for u in design.units]
    return [[column.key for column in columns], *rows]


class _Ids:
    def __init__(self, taken: set[str]) -> None:
        self._taken = taken
        self._numbers: dict[str, count[int]] = defaultdict(lambda: count(2))

    def fresh(self, stem: str) -> str:
        id = stem
        while id in self._taken:
            id = f"{stem}-{next(self._numbers[stem])}"
        self._taken.add(id)
        return id


def _units_of(row: Row) -> list[dict[str, Any]]:
    return [row.values | {"id": id} for id in row.describes] or [_copy(row.values, n) for n in range(row.copies)]


def _copy(values: dict[str, Any], number: int) -> dict[str, Any]:
    return values | {"id": f"{values['id']}-{number + 1}"} if number and "id" in values else values


def _refuse_repeated_ids(rows: Sequence[Row]) -> None:
    first: dict[str, int] = {}
    for row in rows:
        if "id" not in row.values or row.left_out:
            continue
        for n in range(row.copies):
            id = _copy(row.values, n)["id"]
            if first.setdefault(id, row.number) != row.number:
                row.faults.append(f'duplicate id "{id}": row {first[id]} already has it')


def _matches(wanted: Sequence[Mapping[str, Any]], design: Design) -> list[int | None]:
    """The unit that each row updates: by id, or else the next that is alike, or else the next of that name."""
    terms = terms_of(design.rules)
    by_id = {unit.id: n for n, unit in enumerate(design.units)}
    found = [by_id.get(values.get("id", "")) if "id" in values else None for values in wanted]
    given = {key for values in wanted for key in values}
    naming = [key for key in (*_NAMING, "power") if key in given]
    for more in (("type", "size", terms.figures, terms.place.key), ("type", "size", terms.figures), ("type",), ()):
        keys = [key for key in ("side", *naming, *more) if key in given]
        free, claimed = defaultdict[tuple[Any, ...], list[int]](list), set(found)
        for n, unit in reversed(list(enumerate(design.units))):
            if n not in claimed:
                free[tuple(terms.fields[key].get(unit) for key in keys)].append(n)
        for n, values in enumerate(wanted):
            if found[n] is None and "id" not in values and (more or values.get("name")):
                alike = free[tuple(values.get(key) for key in keys)]
                found[n] = alike.pop() if alike else None
    return found


def _attributes(values: Mapping[str, Any], design: Design) -> dict[str, Any]:
    fields = terms_of(design.rules).fields
    return {fields[key].path[0]: value for key, value in values.items()}


def _new(values: Mapping[str, Any], design: Design, ids: _Ids) -> Unit:
    if "id" not in values:
        name, number = values.get("name", ""), values.get("designation", "")
        telling = sum(map(str.isalpha, name)) > 2
        stem = id_from(name if telling else f"{values['side']} {values['type']} {name or number}")
        values = {**values, "id": ids.fresh(stem)}
    if "name" not in values and values.get("designation"):
        words = (terms_of(design.rules).notes.word(values.get(key) or "") for key in ("type", "size"))
        values = {**values, "name": " ".join([values["designation"], *words]).strip()}
    return design.rules.unit_type(**_attributes(values, design))


def _updated(unit: Unit, values: Mapping[str, Any], row: Row, design: Design, move: bool) -> Unit:
    terms = terms_of(design.rules)
    changed = after_change(unit, replace(unit, **_attributes(values, design)))
    # A list that this program exported says which keys are still guesses. Any other confirms what it gives.
    changed = changed if "guessed" in values else confirmed(changed, values)
    if unit.hex is None or move:
        return changed if changed.hex == unit.hex or "facing" in values else replace(changed, facing=None)
    names = (key.replace("-", "_") for key in ("hex", "facing", *terms.notes.elsewhere))
    kept = {name: getattr(unit, name) for name in names}
    if any(getattr(changed, key) not in (None, value) for key, value in kept.items()):
        row.notes.append("it is on the map already, and was not moved")
    return replace(changed, **kept)


def _notes(sheet: Sheet, layout: Layout) -> list[str]:
    headings = headings_of(sheet, layout.heading)
    body = [row for number, row in sheet.rows.items() if number > layout.heading]
    filled = [n for n in range(len(headings)) if any(row[n : n + 1] not in ((), ("",)) for row in body)]
    notes = []
    if sheet.others:
        notes.append(f'The sheet "{sheet.name}" was read, and not: {", ".join(sheet.others)}')
    if read := [f"{column_name(headings, n)} as {key}" for n, key in enumerate(layout.columns) if key]:
        notes.append(f"Columns read: {', '.join(read)}")
    if unread := [column_name(headings, n) for n in filled if not layout.columns[n]]:
        notes.append(f"Columns not read: {', '.join(unread)}")
    return notes


def _by_rows(rows: Iterable[Row], remarks: Callable[[Row], Iterable[str]]) -> list[str]:
    """Each remark once, after the rows that it is about."""
    numbers = defaultdict[str, list[int]](list)
    for row in rows:
        for remark in dict.fromkeys(remarks(row)):
            numbers[remark].append(row.number)
    return [f"{'rows' if len(listed) > 1 else 'row'} {_spans(listed)}: {remark}" for remark, listed in numbers.items()]


def _spans(numbers: Sequence[int]) -> str:
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}-{high}" for low, high in spans)
