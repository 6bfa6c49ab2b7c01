"""Scenario and map files. A map file is a scenario with nothing but its map."""

import dataclasses
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from efsdesk.board import Board
from efsdesk.engine.own_charts import chart_data
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Problem, Scenario
from efsdesk.formats import toml_text
from efsdesk.formats.chart_files import scenario_charts
from efsdesk.formats.disk import is_file, linked, write_bytes
from efsdesk.formats.errors import FileError, version_problem
from efsdesk.formats.maps import board_table, read_board
from efsdesk.formats.records import Reader, as_table
from efsdesk.formats.text import read_text
from efsdesk.formats.underlays import located as with_picture_found
from efsdesk.formats.underlays import picture_problems
from efsdesk.rules import RULESET_NAMES, ruleset

FORMAT = 1


@dataclasses.dataclass(frozen=True)
class Inspection:
    """All that could be read, and every problem. `map_file` is the [map] file key, as written."""

    scenario: Scenario | None
    problems: tuple[Problem, ...]
    map_file: str | None = None

    def playable(self) -> Scenario:
        if self.scenario is None or any(problem.severity == "error" for problem in self.problems):
            raise FileError(self.problems)
        return self.scenario


def inspect_scenario(path: Path, *, judge: bool = True) -> Inspection:
    """Never raises for a bad file. Without `judge` the ruleset is not asked, so that a draft opens."""
    try:
        text = read_text(path)
        found = from_document(toml_text.parse(text, path), path)
    except FileError as error:
        return Inspection(None, error.problems)
    problems = list(found.problems)
    if judge and found.scenario and not any(problem.severity == "error" for problem in problems):
        problems += [*found.scenario.rules.problems(found.scenario), *picture_problems(found.scenario.board)]
    map_path = linked(path.parent, found.map_file) if found.map_file else path
    located = _located([p for p in problems if map_path == path or p.place[:1] != ("map",)], path, text)
    if map_path != path and (in_map := [p for p in problems if p.place[:1] == ("map",)]):
        located = _located(in_map, map_path, read_text(map_path)) + located
    return dataclasses.replace(found, problems=tuple(located))


def read_scenario(path: Path) -> Scenario:
    """Warnings are worked out only for a file that is refused."""
    found = inspect_scenario(path, judge=False)
    scenario = found.scenario
    if (
        scenario
        and all(problem.severity != "error" for problem in found.problems)
        and scenario.rules.playable(scenario)
    ):
        return scenario
    return inspect_scenario(path).playable()


def read_map(path: Path) -> Board:
    return inspect_scenario(path, judge=False).playable().board


def from_document(document: object, path: Path) -> Inspection:
    """Read a scenario's plain tables. `path` is where they came from."""
    reader = Reader()
    table = reader.table(document, ())
    rules = _rules_of(reader, table)
    if rules is None:
        return Inspection(None, tuple(reader.problems))
    map_table, map_file = table.pop("map", None), None
    if map_table is None:
        reader.error((), "there is no [map] table; give its columns and rows, or a file")
        return Inspection(None, tuple(reader.problems))
    if isinstance(map_table, Mapping) and "file" in (keys := reader.table(map_table, ("map",))):
        if len(keys) > 1:
            reader.error(("map", "file"), "a map is either a file or written here, not both")
            return Inspection(None, tuple(reader.problems))
        map_file = str(keys["file"])
        map_table = _linked_map(path, map_file)
    board = read_board(reader, map_table, rules.vocabulary)
    if "charts" in table:
        table["charts"] = scenario_charts(reader, table["charts"], rules, path.parent)
    board = board and with_picture_found(board, (linked(path.parent, map_file) if map_file else path).parent)
    setup = None if board is None else reader.record(table, rules.setup_type, ())
    if board is None or setup is None:
        return Inspection(None, tuple(reader.problems), map_file)
    if not any(problem.severity == "error" and problem.place[:1] == ("units",) for problem in reader.problems):
        reader.problems += duplicate_ids([unit.id for unit in setup.units])
    return Inspection(Scenario(rules, board, setup, chart_data(rules, setup.charts)), tuple(reader.problems), map_file)


def duplicate_ids(ids: Iterable[str]) -> list[Problem]:
    problems, first = [], dict[str, int]()
    for n, id in enumerate(ids):
        if not id.strip() or "," in id:
            problems.append(Problem("error", "an id needs some text, and no comma", ("units", n, "id"), unit=id))
        elif first.setdefault(id, n) != n:
            message = f'duplicate id "{id}": unit {first[id] + 1} already has it'
            problems.append(Problem("error", message, ("units", n, "id"), unit=id))
    return problems


def as_document(scenario: Scenario, map_file: str | None = None, folder: Path | None = None) -> dict[str, Any]:
    """A scenario as plain tables, with its map inside unless `map_file` names one."""
    setup = as_table(scenario.setup, scenario.board.geometry)
    units = {"units": setup.pop("units")} if "units" in setup else {}
    head = {"format": FORMAT, "title": scenario.setup.title, "rules": scenario.rules.name}
    return head | {"map": {"file": map_file} if map_file else board_table(scenario.board, folder)} | setup | units


def write_scenario(scenario: Scenario, path: Path, map_file: str | None = None) -> None:
    write_bytes(path, toml_text.dumps(as_document(scenario, map_file, path.parent)).encode())


def write_map(board: Board, path: Path, title: str = "Untitled", rules: str = "efs") -> None:
    system = ruleset(rules)
    write_scenario(Scenario(system, board, system.setup_type(title=title), system.house_charts()), path)


def _rules_of(reader: Reader, table: dict[str, Any]) -> Ruleset[Any] | None:
    if not table:
        reader.error((), "the file is empty")
        return None
    if message := version_problem(table.pop("format", FORMAT), FORMAT):
        reader.error(("format",), message)
        return None
    name = reader.name(table.pop("rules", RULESET_NAMES[0]), RULESET_NAMES, ("rules",), "rule system")
    return ruleset(name) if name else None


def _linked_map(path: Path, map_file: str) -> object:
    map_path = linked(path.parent, map_file)
    if not is_file(map_path):
        message = f'the map file "{map_file}" was not found; it should be at {map_path}'
        raise FileError(_located([Problem("error", message, ("map", "file"))], path, read_text(path)))
    table = Reader().table(toml_text.parse(read_text(map_path), map_path), ())
    if too_new := version_problem(table.get("format", FORMAT), FORMAT):
        raise FileError.about(map_path, too_new)
    if "map" not in table:
        raise FileError.about(map_path, "there is no [map] table")
    return table["map"]


def _located(problems: list[Problem], path: Path, text: str) -> list[Problem]:
    lines = toml_text.line_numbers(text) if any(problem.place for problem in problems) else {}

    def line_of(problem: Problem) -> int | None:
        prefixes = (problem.place[:depth] for depth in range(len(problem.place), 0, -1))
        return next((lines[prefix] for prefix in prefixes if prefix in lines), None)

    return [dataclasses.replace(problem, file=str(path), line=line_of(problem)) for problem in problems]
