"""The owner's charts in files: the `charts` key of a scenario, and a file that holds nothing else."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from efsdesk.engine.charts.forms import Fault, Table
from efsdesk.engine.charts.own import with_table
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Problem
from efsdesk.formats import toml_text
from efsdesk.formats.disk import is_file, linked
from efsdesk.formats.errors import FileError, version_problem
from efsdesk.formats.reading import read_text
from efsdesk.formats.records import Reader
from efsdesk.formats.replacing import Content
from efsdesk.formats.toml_layout import comments, located
from efsdesk.rules import RULESET_NAMES, ruleset

CHARTS_FORMAT = 1
CHARTS_SUFFIX = ".charts.toml"


class ChartSet(Struct, frozen=True):
    rules: Ruleset[Any]
    title: str
    tables: Mapping[str, Table]

    def text(self) -> str:
        tables = {key: [list(row) for row in table] for key, table in self.tables.items()}
        head = {"format": CHARTS_FORMAT, "title": self.title, "rules": self.rules.name}
        return toml_text.dumps(head | {"charts": tables})

    def content(self) -> Content:
        return Content("chart file", self.text().encode(), self._holds)

    def _holds(self, path: Path) -> bool:
        old = read_chart_set(path)
        kept = all(self.tables.get(key) == table for key, table in old.tables.items())
        return kept and (old.rules.name, old.title) == (self.rules.name, self.title) and not comments(read_text(path))


def read_chart_set(path: Path) -> ChartSet:
    """The charts of a chart file. Raises `FileError`."""
    if not is_file(path):
        raise FileError.about(path, "there is no such chart file")
    reader, text = Reader(), read_text(path)
    document = reader.table(toml_text.parse(text, path), ())
    if message := version_problem(document.get("format", CHARTS_FORMAT), CHARTS_FORMAT):
        raise FileError.about(path, message)
    if "charts" not in document:
        raise FileError.about(path, "there is no [charts] table")
    name = reader.name(document.get("rules", RULESET_NAMES[0]), RULESET_NAMES, ("rules",), "rule system")
    tables = _tables(reader, document["charts"], ruleset(name)) if name else {}
    if reader.problems or not name:
        raise FileError(located(reader.problems, path, text))
    return ChartSet(ruleset(name), str(document.get("title", path.name.removesuffix(CHARTS_SUFFIX))), tables)


def scenario_charts(reader: Reader, value: object, rules: Ruleset[Any], folder: Path) -> dict[str, Table]:
    """The sound tables of a scenario's `charts`, which holds them or names a chart file."""
    if not isinstance(value, str):
        return _tables(reader, value, rules)
    try:
        found = read_chart_set(linked(folder, value))
    except FileError as error:
        reader.problems += [Problem("error", str(problem), ("charts",)) for problem in error.problems]
        return {}
    if found.rules.name != rules.name:
        reader.error(("charts",), f'"{value}" has charts for {found.rules.title}, not {rules.title}')
        return {}
    return dict(found.tables)


def described(fault: Fault, table: Table) -> str:
    """A fault with the labels of its cell."""
    if fault.row is None or fault.column is None:
        return fault.message
    if not fault.row or not fault.column or fault.column >= len(table[0]):
        place = f"row {fault.row + 1}" if fault.row else f"heading {fault.column + 1}"
    else:
        place = f"row {table[fault.row][0]}, column {table[0][fault.column]}"
    return f"{place}: {fault.message}"


def _tables(reader: Reader, value: object, rules: Ruleset[Any]) -> dict[str, Table]:
    tables = {}
    known = [form.key for form in rules.chart_forms(rules.house_charts())]
    for written, rows in reader.table(value, ("charts",)).items():
        if key := reader.name(written, known, ("charts", written), "chart"):
            table = tuple(tuple(str(cell).strip() for cell in reader.items(row)) for row in reader.items(rows))
            _, faults = with_table(rules, rules.house_charts(), key, table)
            for fault in faults:
                place = ("charts", key) if fault.row is None else ("charts", key, fault.row)
                reader.error(place, described(fault, table))
            if not faults:
                tables[key] = table
    return tables
