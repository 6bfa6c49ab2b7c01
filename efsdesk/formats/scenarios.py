"""Scenario and map files. A map file is a scenario with nothing but its map."""

import dataclasses
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Board
from efsdesk.board.kinds import KindTables, combined
from efsdesk.engine.charts.own import chart_data
from efsdesk.engine.map_words import words_with
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Place, Problem, Scenario
from efsdesk.formats import toml_text
from efsdesk.formats.chart_files import scenario_charts
from efsdesk.formats.disk import is_file, linked
from efsdesk.formats.errors import FileError, errors_among, version_problem
from efsdesk.formats.follow_on import beside
from efsdesk.formats.kinds import MAP_KEYS, Kind
from efsdesk.formats.maps import board_table, read_board
from efsdesk.formats.own.carrying import Carried, counters_table
from efsdesk.formats.own.counter_pictures import counter_picture_problems
from efsdesk.formats.own.tables import read_setup, setup_table
from efsdesk.formats.pictures.embedded import Embedded, embedded_table
from efsdesk.formats.pictures.underlays import picture_problems, with_pictures_found
from efsdesk.formats.reading import read_text
from efsdesk.formats.records import Reader, as_table
from efsdesk.formats.replacing import Content, default_writer
from efsdesk.formats.terrain_kinds import cost_problems, take_kinds
from efsdesk.formats.toml_layout import located, lost_comments
from efsdesk.formats.versions import FORMAT, format_needed, has_weather_zones_as_zones, in_oldest_spelling
from efsdesk.rules import RULESET_NAMES, ruleset


class Inspection(Struct, frozen=True):
    """All that could be read, and every problem. `map_file` and `chart_file` are its links, as written.

    `dropped` are the faulty items that the scenario lacks.
    """

    scenario: Scenario | None
    problems: tuple[Problem, ...]
    map_file: str | None = None
    chart_file: str | None = None
    dropped: tuple[Place, ...] = ()

    def playable(self) -> Scenario:
        if self.scenario is None or errors_among(self.problems):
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
    if judge and found.scenario:
        judged = beside(found.scenario.rules.problems(found.scenario), found.problems, found.dropped)
        problems += [*judged, *picture_problems(found.scenario.board), *counter_picture_problems(found.scenario.setup)]
    if found.map_file and (in_map := [problem for problem in problems if problem.place[:1] == ("map",)]):
        map_path = linked(path.parent, found.map_file)
        others = [problem for problem in problems if problem.place[:1] != ("map",)]
        problems = located(in_map, map_path, read_text(map_path)) + others
    return replace(found, problems=tuple(located(problems, path, text)))


def read_scenario(path: Path) -> Scenario:
    """Warnings are worked out only for a file that is refused."""
    found = inspect_scenario(path, judge=False)
    if found.scenario and not errors_among(found.problems) and found.scenario.rules.playable(found.scenario):
        return found.scenario
    return inspect_scenario(path).playable()


def read_map(path: Path) -> Board:
    return inspect_scenario(path, judge=False).playable().board


def from_document(
    document: object,
    path: Path,
    embedded: Embedded | None = None,
    map_kinds: KindTables | None = None,
    counters: Carried | None = None,
) -> Inspection:
    """Read a scenario's plain tables. `path` is where they came from.

    `embedded` and `counters` are pictures that came along. `map_kinds` stand in for those of a map file.
    """
    reader, map_kinds = Reader(), map_kinds or {}
    table = reader.table(document, ())
    rules = _rules_of(reader, table)
    if rules is None:
        return Inspection(None, tuple(reader.problems))
    map_table, map_file, inside = table.pop("map", None), None, table.pop("embedded", None)
    if map_table is None:
        reader.error((), "there is no [map] table; give its columns and rows, or a file")
        return Inspection(None, tuple(reader.problems))
    if isinstance(map_table, Mapping) and "file" in (keys := reader.table(map_table, ("map",))):
        if len(keys) > 1:
            reader.error(("map", "file"), "a map is either a file or written here, not both")
            return Inspection(None, tuple(reader.problems))
        if not reader.single(keys["file"], ("map", "file"), "file name"):
            return Inspection(None, tuple(reader.problems))
        map_file = str(keys["file"])
        map_table, inside, map_kinds = _linked_map(reader, rules, path, map_file)
    own_kinds = take_kinds(reader, table, rules, map_kinds)
    kinds = combined(map_kinds, own_kinds)
    faulty = {problem.place[:2] for problem in errors_among(reader.problems)}
    reader.problems += [problem for problem in cost_problems(rules, kinds) if problem.place[:2] not in faulty]
    board = read_board(reader, map_table, words_with(rules.vocabulary, rules.name, kinds))
    if board and kinds:
        board = dataclasses.replace(board, kinds=kinds, scenario_kinds=own_kinds if map_file or map_kinds else {})
    chart_file = table["charts"] if isinstance(table.get("charts"), str) else None
    if "charts" in table:
        table["charts"] = scenario_charts(reader, table["charts"], rules, path.parent)
    folder = (linked(path.parent, map_file) if map_file else path).parent
    board = board and with_pictures_found(board, folder, embedded or _embedded(reader, inside))
    if board is None:
        reader.geometry = None
    if has_weather_zones_as_zones(table, rules.name):
        table["weather-zones"] = table.pop("zones")
    setup = read_setup(reader, table, rules, path.parent, counters)
    reader.problems += duplicate_ids(map(_written_id, reader.items(table.get("units", []))))
    if board is None or setup is None:
        return Inspection(None, tuple(reader.problems), map_file)
    scenario = Scenario(rules, board, setup, chart_data(rules, setup.charts))
    return Inspection(scenario, tuple(reader.problems), map_file, chart_file, tuple(reader.dropped))


def _written_id(unit: object) -> str | None:
    """Also of a unit that is otherwise unreadable."""
    id = unit["id"] if type(unit) is dict and "id" in unit else Reader().table(unit, ()).get("id")
    return str(id) if type(id) in (str, int) else None


def duplicate_ids(ids: Iterable[str | None]) -> list[Problem]:
    problems, first = [], dict[str, int]()
    for n, id in enumerate(ids):
        if id is None:
            continue
        if not id.strip() or "," in id:
            problems.append(Problem("error", "an id needs some text, and no comma", ("units", n, "id"), unit=id))
        elif first.setdefault(id, n) != n:
            message = f'duplicate id "{id}": unit {first[id] + 1} already has it'
            problems.append(Problem("error", message, ("units", n, "id"), unit=id))
    return problems


def as_document(scenario: Scenario, map_file: str | None = None, folder: Path | None = None) -> dict[str, Any]:
    """A scenario as plain tables, with its map inside unless `map_file` names one."""
    setup = in_oldest_spelling(setup_table(scenario.setup, as_table(scenario.setup, scenario.board.geometry), folder))
    units = {"units": setup.pop("units")} if "units" in setup else {}
    board = scenario.board
    kinds = dict(board.scenario_kinds if map_file else board.kinds)
    body = kinds | {"map": {"file": map_file} if map_file else board_table(board, folder)} | setup | units
    version = format_needed(scenario, body)
    return {"format": version, "title": scenario.setup.title, "rules": scenario.rules.name} | body


def write_scenario(scenario: Scenario, path: Path, map_file: str | None = None) -> None:
    document = as_document(scenario, map_file, path.parent)
    text = (
        toml_text.dumps(document)
        + ("" if map_file else embedded_table(scenario.board))
        + counters_table(scenario.setup)
    )
    default_writer().write(path, scenario_content("map" if document.keys() <= MAP_KEYS else "scenario", text))


def scenario_content(kind: Kind, text: str) -> Content:
    """The text of a scenario or a map, for a `Writer`."""
    return Content(kind, text.encode(), partial(_only_adds_units, text))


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
    if not name:
        return None
    rules = ruleset(name)
    shaping = Reader().record({key: table[key] for key in rules.shaping_keys if key in table}, rules.setup_type, ())
    return rules.fitted(shaping) if shaping else rules


def _linked_map(reader: Reader, rules: Ruleset[Any], path: Path, map_file: str) -> tuple[object, object, KindTables]:
    """Its [map], its [embedded] and its kinds."""
    map_path = linked(path.parent, map_file)
    if not is_file(map_path):
        message = f'the map file "{map_file}" was not found; it should be at {map_path}'
        raise FileError(located([Problem("error", message, ("map", "file"))], path, read_text(path)))
    table = Reader().table(toml_text.parse(read_text(map_path), map_path), ())
    if too_new := version_problem(table.get("format", FORMAT), FORMAT):
        raise FileError.about(map_path, too_new)
    if "map" not in table:
        raise FileError.about(map_path, "there is no [map] table")
    in_map = Reader()
    kinds = take_kinds(in_map, table, rules, {})
    if problems := [*in_map.problems, *cost_problems(rules, kinds)]:
        problems = located(problems, map_path, read_text(map_path))
        if errors_among(problems):
            raise FileError(problems)
        reader.problems += problems
    return table["map"], table.get("embedded"), kinds


def _embedded(reader: Reader, value: object) -> Embedded | None:
    try:
        return None if value is None else msgspec.convert(value, Embedded)
    except msgspec.ValidationError:
        reader.error(("embedded",), "the picture in this file is damaged; delete this table to go on without it")
        return None


def _only_adds_units(text: str, path: Path) -> bool:
    """Whether `text` has the file's comments and units, and is the same in all else."""
    old_text = read_text(path)
    old, new = toml_text.parse(old_text, path), toml_text.parse(text, path)
    old_units, new_units = old.pop("units", []), new.pop("units", [])
    if old != new or not isinstance(old_units, list) or lost_comments(old_text, text):
        return False
    return set(map(repr, old_units)) <= set(map(repr, new_units))
