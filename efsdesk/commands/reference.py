"""Print the rule reference."""

import argparse
import textwrap
from pathlib import Path
from typing import Any

import msgspec

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer
from efsdesk.engine.charts.forms import Data
from efsdesk.engine.charts.own import chart_data, shown_charts
from efsdesk.engine.display import Chart
from efsdesk.engine.map_words import charts_to_show
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.wording import suggestion
from efsdesk.formats import open_file
from efsdesk.formats.chart_files import CHARTS_SUFFIX, read_chart_set
from efsdesk.rules import RULESET_NAMES, ruleset


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", nargs="?", help="a clause (BRG-1), a group (BRG) or a rule system (efs)")
    parser.add_argument("--charts", metavar="FILE", help="show the charts of this chart file, scenario or saved game")


def run(args: argparse.Namespace) -> Answer:
    wanted = (args.id or "").strip().upper()
    rows, blocks, known = [], [], []
    house = ((rules, rules.house_charts()) for rules in map(ruleset, RULESET_NAMES))
    sources = [_own(args.charts)] if args.charts else house
    for rules, data in sources:
        charts = shown_charts(rules, data)
        for clause in rules.clauses():
            # Rule systems share the clauses of zones and events, which are listed once.
            again = clause.id.casefold() in known
            known.append(clause.id.casefold())
            named = wanted in ("", clause.id) or clause.id.startswith(f"{wanted}-")
            if wanted != rules.name.upper() and (again or not named):
                continue
            rows.append(msgspec.to_builtins(clause) | {"rules": rules.name})
            standing = ", ".join(clause.standing if clause.enforced else (*clause.standing, "NOT ENFORCED"))
            block = [textwrap.fill(f"{clause.id} ({standing}) {clause.text}", 100, subsequent_indent="  ")]
            block += textwrap.wrap(clause.note, 100, initial_indent="  Note: ", subsequent_indent="  ")
            blocks.append("\n".join(block + [_table(chart) for chart in charts if chart.clause == clause.id]))
    if not rows:
        raise UsageError(f'there is no clause "{args.id}"{suggestion(wanted, known)}')
    return Answer(rows, "\n".join(blocks))


def _own(file: str) -> tuple[Ruleset[Any], Data]:
    if file.lower().endswith(CHARTS_SUFFIX):
        found = read_chart_set(Path(file))
        return found.rules, chart_data(found.rules, found.tables)
    scenario = open_file(file).scenario
    return scenario.rules, charts_to_show(scenario)


def _table(chart: Chart) -> str:
    rows = (chart.columns, *chart.rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]
    title = chart.title
    if chart.house:
        title += " (house values, unofficial)"
    if chart.own:
        title += " (your own chart)"
    return textwrap.indent("\n".join([title, *lines]), "    ")
