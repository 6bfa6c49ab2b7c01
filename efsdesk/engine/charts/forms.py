"""Charts that an owner can replace: which value of the chart data each cell of a table stands for.

A ruleset describes a chart once, as a `Form`. Showing it as text and reading it back both follow from that.
"""

import copy
import re
from collections.abc import Callable, Collection, Iterator, Mapping, MutableMapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeVar, cast

from msgspec import Struct

from efsdesk.engine.charts.codes import Cell, Code, plain_label
from efsdesk.engine.display import Chart

Data = Mapping[str, object]
"""A chart file. Its values have no type until the ruleset reads them into its own records."""
_Holder = MutableMapping[str | int, object]
"""A table or a list in it."""
Table = tuple[tuple[str, ...], ...]
"""A heading row, and then rows that each start with their label."""
Edited = MutableMapping[str, object]
"""A copy of a chart file, into which an owner's table is being read."""
Reshape = Callable[[Edited, Table], None]
MAX_SIDE = 100
_T = TypeVar("_T")
_N = TypeVar("_N", int, Fraction)


def table_in(data: Data, *path: str) -> dict[str, object]:
    """The table under these keys. It may be half filled, so nothing is known of its values."""
    for key in path:
        data = cast(Data, data[key])
    return cast(dict[str, object], data)


def list_in(data: Data, *path: str) -> Sequence[object]:
    return cast(Sequence[object], table_in(data, *path[:-1])[path[-1]])


class Slot(NamedTuple):
    """`path` is the keys and indexes that lead to a cell's value. `part` is which figure it is of one such as 4-0-1."""

    path: tuple[str | int, ...]
    code: Cell
    part: int | None = None

    def text(self, data: Data) -> str:
        holder, last = self._holder(data), self.path[-1]
        value = holder.get(last) if isinstance(holder, Mapping) else holder[last]
        return self.code.text(value if self.part is None else str(value).split("-")[self.part])

    def put(self, data: Data, value: object) -> None:
        holder, last = self._holder(data), self.path[-1]
        if self.part is not None:
            parts = str(holder[last]).split("-")
            value = "-".join(str(value) if n == self.part else old for n, old in enumerate(parts))
        holder[last] = value

    def _holder(self, data: Data) -> _Holder:
        holder = cast(_Holder, data)
        for step in self.path[:-1]:
            holder = cast(_Holder, holder[step])
        return holder


class Fault(NamedTuple):
    """`row` and `column` count from 0, headings included. Without them it is about the whole table."""

    message: str
    row: int | None = None
    column: int | None = None


class ShapeError(ValueError):
    """A table's headings or row labels cannot be used."""

    def __init__(self, message: str, row: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.fault = Fault(message, row, column)


class Form(Struct, frozen=True):
    """`key` names the chart in files, and `help` says how to write it.

    `reshape` is for a chart whose rows or columns are the owner's to choose. It sizes the data to a table's labels.
    Free rows or columns are then taken in the table's order, and others are found by their labels. With
    `optional_rows`, one that the table lacks keeps its values, as those in `newer_rows` always do.
    With `rising`, each column's numbers may not fall.
    """

    key: str
    title: str
    clause: str
    columns: tuple[str, ...]
    rows: Mapping[str, Sequence[Slot]]
    help: str = ""
    reshape: Reshape | None = None
    free_rows: bool = False
    free_columns: bool = False
    optional_rows: bool = False
    newer_rows: Collection[str] = ()
    rising: bool = False

    def table(self, data: Data) -> Table:
        body = ((name, *(slot.text(data) for slot in row)) for name, row in self.rows.items())
        return (self.columns, *body)

    def chart(self, data: Data, house: bool = True) -> Chart:
        columns, *rows = self.table(data)
        return Chart(self.title, self.clause, columns, tuple(rows), house)


def slots(path: tuple[str | int, ...], count: int, code: Cell) -> list[Slot]:
    """For a row that is a list in the data."""
    return [Slot((*path, n), code) for n in range(count)]


def figures(key: str, title: str, clause: str, rows: Mapping[str, Slot]) -> Form:
    """A chart of one value a row."""
    return Form(key, title, clause, ("Figure", "Value"), {label: [slot] for label, slot in rows.items()})


def filled(forms: Callable[[Data], Sequence[Form]], data: Data, key: str, table: Table) -> tuple[Data, list[Fault]]:
    """A copy of the data with one chart read from a table. It is of use only if there are no faults."""
    if len(table) < 2 or len(table[0]) < 2:
        return data, [Fault("a chart needs a row of headings, and a label at the start of each row")]
    if len(table) > MAX_SIDE or max(map(len, table)) > MAX_SIDE:
        return data, [Fault(f"a chart has at most {MAX_SIDE} rows and columns")]
    width = len(table[0])
    if long := [n for n, row in enumerate(table) if any(row[width:])]:
        return data, [Fault("this row has more cells than there are headings", n, width) for n in long]
    table = tuple(tuple(row[:width]) + ("",) * (width - len(row)) for row in table)
    changed = copy.deepcopy(dict(data))
    form = next(form for form in forms(changed) if form.key == key)
    if form.reshape:
        try:
            form.reshape(changed, table)
        except ShapeError as error:
            return data, [error.fault]
        form = next(form for form in forms(changed) if form.key == key)
    return changed, _read_cells(form, table, changed)


def _read_cells(form: Form, table: Table, data: Data) -> list[Fault]:
    faults: list[Fault] = []
    across = _lined_up(form.columns[1:], table[0][1:], form.free_columns, "column", faults)
    down = _lined_up(list(form.rows), [row[0] for row in table[1:]], form.free_rows, "row", faults)
    for what, names, places in (("column", form.columns[1:], across), ("row", form.rows, down)):
        lacking = (name for name, place in zip(names, places, strict=True) if place is None)
        missing = [name for name in lacking if name not in form.newer_rows]
        if missing and not (what == "row" and form.optional_rows):
            faults.append(Fault(f"it has no {what} for: {'; '.join(missing)}"))
    above: dict[int, int] = {}
    for row, cells in zip(down, form.rows.values(), strict=True):
        for column, slot in zip(across, cells, strict=True):
            if row is None or column is None:
                continue
            text = table[row][column]
            try:
                value = slot.code.read(text)
            except (ValueError, LookupError, ArithmeticError):
                faults.append(Fault(misread(text, slot.code.wanted), row, column))
                continue
            if form.rising and isinstance(value, int):
                if value < (before := above.get(column, value)):
                    faults.append(Fault(f"{value} is less than the {before} of the result before it", row, column))
                above[column] = value
            slot.put(data, value)
    return faults


def misread(text: str, wanted: str) -> str:
    if re.fullmatch(r"\d\d?[-. ]+[A-Za-z]{3}|[A-Za-z]{3}[- ]\d\d?|\d+[-/.]\d+[-/.]\d{4}|\d{4}-\d\d-\d\d", text):
        return f'"{text}" is a date that a spreadsheet made; format the cells as text and type it again'
    return f'expected {wanted}, not "{text[:40]}"' if text else f"it is empty; expected {wanted}"


def labels_read(table: Table, code: Code[_T], across: bool) -> Iterator[tuple[_T, tuple[int, int]]]:
    """Each heading, or each row's label, with its place."""
    for n in range(1, len(table[0]) if across else len(table)):
        row, column = (0, n) if across else (n, 0)
        try:
            yield code.read(table[row][column]), (row, column)
        except (ValueError, LookupError, ArithmeticError):
            raise ShapeError(misread(table[row][column], code.wanted), row, column) from None


def counting(table: Table, code: Code[int], across: bool, first: int | None = None) -> range:
    """Labels that must go up by one, such as die rolls."""
    numbers = list(labels_read(table, code, across))
    start = numbers[0][0] if first is None else first
    for wanted, (number, place) in enumerate(numbers, start):
        if number != wanted:
            raise ShapeError(f"expected {code.show(wanted)} here: they go up by one from {code.show(start)}", *place)
    return range(start, start + len(numbers))


def ascending(table: Table, code: Code[_N]) -> list[_N]:
    """Headings that must grow from left to right, such as odds."""
    read = list(labels_read(table, code, True))
    for (before, _), (value, place) in pairwise(read):
        if value <= before:
            raise ShapeError(f"{code.show(value)} is not more than the {code.show(before)} on its left", *place)
    return [value for value, _ in read]


def _lined_up(
    wanted: Sequence[str], given: Sequence[str], free: bool, what: str, faults: list[Fault]
) -> list[int | None]:
    """Where each wanted row or column is in the table. Their order there does not matter."""
    if free:
        return list(range(1, len(wanted) + 1))
    known, found = {plain_label(name) for name in wanted}, dict[str, int]()
    for n, text in enumerate(given, 1):
        name = plain_label(text)
        # The heading of the only column says nothing.
        name = min(known) if len(wanted) == len(given) == 1 else name
        place = (n, 0) if what == "row" else (0, n)
        if name not in known:
            faults.append(Fault(f'this chart has no {what} "{text[:40]}"', *place))
        elif found.setdefault(name, n) != n:
            faults.append(Fault(f'the {what} "{text}" is given twice', *place))
    return [found.get(plain_label(name)) for name in wanted]
