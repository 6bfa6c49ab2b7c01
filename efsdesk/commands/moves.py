"""Show where a unit may move or be placed now."""

import argparse
import textwrap

from efsdesk.api.moves import LegalMove, Moves, has_chance, moves_of, next_chance
from efsdesk.api.names import find_mode, find_piece, find_space
from efsdesk.commands.answer import Answer, add_file
from efsdesk.engine.actions import Refusal, cited
from efsdesk.engine.worksheet import figure
from efsdesk.formats import open_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("unit", metavar="UNIT", help="a unit's id")
    parser.add_argument("--to", metavar="HEX", help="judge this hex, and say why")
    parser.add_argument("--mode", default="", help="another way of moving, such as strategic, rail, air or overrun")
    purpose = "if it cannot move now, answer for its next chance in this turn, with everybody passing until then"
    parser.add_argument("--ahead", action="store_true", help=purpose)


def run(args: argparse.Namespace) -> Answer:
    game = open_file(args.file).game()
    to = None if args.to is None else find_space(game.scenario.board, args.to)
    unit, mode = find_piece(game, args.unit), find_mode(game, args.mode)
    now = moves_of(game, unit, to, mode)
    if game.over or has_chance(game, unit, mode):
        return Answer(now.as_json(), _text(now))
    # Before the first phase there is only a question about options, and nobody means that by "now".
    if game.state.phase and not args.ahead:
        advice = f"The phase is {game.state.phase}. With --ahead, this answers for its next chance in this turn."
        return Answer(now.as_json(), f"{_text(now)}\n{advice}")
    if (then := next_chance(game, unit, mode)) is None:
        return Answer(now.as_json(), f"{_text(now)}\nIt gets no chance later in this turn either.")
    found, phase = moves_of(then, unit, to, mode), then.state.phase
    return Answer(found.as_json() | {"phase": phase}, f"In {phase}, if all pass until then:\n{_text(found)}")


def _text(moves: Moves) -> str:
    match moves.verdict:
        case Refusal() as refusal:
            return f"Illegal: {refusal}"
        case LegalMove(path=path, tip=tip):
            lines = [cited(f"Legal: {tip.title}", tip.rules), " > ".join(path), *tip.lines, *tip.warnings]
            return "\n".join(filter(None, lines))
    listing = "  ".join(f"{label}={figure(cost)}" for label, cost in moves.costs.items())
    return textwrap.fill(listing, 100, break_on_hyphens=False) or "It has nowhere to go."
