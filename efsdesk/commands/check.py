"""List every problem of a file, with its place."""

import argparse

from efsdesk.api.check import inspect_file, problem_json
from efsdesk.commands.answer import Answer, add_file
from efsdesk.engine.wording import counted
from efsdesk.formats.errors import errors_among


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)


def run(args: argparse.Namespace) -> Answer:
    found = inspect_file(args.file)
    scenario = found.scenario
    errors = len(errors_among(found.problems))
    spaces = len(scenario.board.spaces) if scenario else 0
    units = scenario.setup.unit_count if scenario else 0
    data = {
        "problems": [problem_json(problem, scenario) for problem in found.problems],
        "spaces": spaces,
        "borders": scenario.board.border_count() if scenario else 0,
        "units": units,
    }
    lines = [f"{problem.severity}: {problem}" for problem in found.problems]
    if scenario:
        tally = f"errors: {errors}, warnings: {len(found.problems) - errors}" if lines else "no problems"
        kind = "areas" if scenario.rules.vocabulary.areas else "hexes"
        lines.append(f"{scenario.setup.title}: {spaces} {kind}, {counted(units, 'unit')}; {tally}")
    return Answer(data, "\n".join(lines), 1 if errors else 0)
