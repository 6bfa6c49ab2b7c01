"""List every problem of a file, with its place."""

import argparse

from efsdesk.commands.answer import Answer, add_file
from efsdesk.engine.scenario import Problem, Scenario
from efsdesk.formats import read_save, resolve
from efsdesk.formats.library import is_save
from efsdesk.formats.scenarios import Inspection, inspect_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)


def run(args: argparse.Namespace) -> Answer:
    path = resolve(args.file)
    found = Inspection(read_save(path).scenario, ()) if is_save(path) else inspect_scenario(path)
    scenario = found.scenario
    errors = sum(problem.severity == "error" for problem in found.problems)
    spaces = len(scenario.board.spaces) if scenario else 0
    units = scenario.setup.unit_count if scenario else 0
    data = {
        "problems": [problem_data(problem, scenario) for problem in found.problems],
        "spaces": spaces,
        "borders": scenario.board.border_count() if scenario else 0,
        "units": units,
    }
    lines = [f"{problem.severity}: {problem}" for problem in found.problems]
    if scenario:
        tally = f"errors: {errors}, warnings: {len(found.problems) - errors}" if lines else "no problems"
        kind = "areas" if scenario.rules.vocabulary.areas else "hexes"
        lines.append(f"{scenario.setup.title}: {spaces} {kind}, {units} unit{'s' * (units != 1)}; {tally}")
    return Answer(data, "\n".join(lines), 1 if errors else 0)


def problem_data(problem: Problem, scenario: Scenario | None = None) -> dict[str, object]:
    return {
        "severity": problem.severity,
        "message": problem.message,
        "place": problem.where,
        "file": problem.file,
        "line": problem.line,
        "hex": scenario.board.label(problem.space) if scenario and problem.space is not None else None,
        "unit": problem.unit or None,
    }
