"""Show the moves that give the best attack on a hex."""

import argparse

from efsdesk.api.plan import Plan, plan_of
from efsdesk.commands.answer import Answer, add_file
from efsdesk.commands.odds import worksheet_text
from efsdesk.formats import open_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--target", required=True, metavar="HEX")


def run(args: argparse.Namespace) -> Answer:
    plan = plan_of(open_file(args.file).game(), args.target)
    return Answer(plan.as_json(), _text(plan))


def _text(plan: Plan) -> str:
    forecast, label = plan.attack.forecast, plan.game.scenario.board.label
    if forecast.sheet.refusal:
        return str(forecast.sheet.refusal)
    lines = [f"Move {move.unit} to {label(move.to)}" for move in plan.attack.moves] or ["No unit need move"]
    lines.append(f"Attack with {', '.join(forecast.attackers)}")
    if owed := plan.as_json()["also-attack"]:
        lines.append(f"Then {', '.join(owed)} must be attacked too")
    if forecast.options:
        flags = " ".join(f"--{option}" for option in forecast.options)
        if forecast.supplied is False:
            lines.append("Attack Supply does not reach, though the worksheet below assumes it")
        lines.append(f"With {flags} it is {forecast.sheet.odds}, die {int(forecast.sheet.drm):+}")
    return "\n".join([*lines, "", worksheet_text(plan.attack.sheet)])
