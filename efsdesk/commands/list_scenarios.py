"""List the bundled scenarios."""

import argparse

from efsdesk.commands.answer import Answer
from efsdesk.formats import bundled_scenarios
from efsdesk.formats.scenarios import inspect_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> Answer:
    rows = []
    for name, path in bundled_scenarios().items():
        scenario = inspect_scenario(path, judge=False).playable()
        setup = scenario.setup
        rows.append({"name": name, "rules": scenario.rules.name, "title": setup.title, "summary": setup.summary})
    return Answer(rows, "\n".join(f"{row['name']:<20}{row['rules']:<8}{row['title']}" for row in rows))
