"""Show where a unit may move or be placed now."""

import argparse
import textwrap

from efsdesk.board import Space
from efsdesk.commands.answer import Answer, UsageError, add_file, find_piece, find_space, json_number
from efsdesk.engine.actions import Refusal, cited
from efsdesk.engine.game import Game
from efsdesk.engine.prompts import Targets
from efsdesk.engine.worksheet import figure
from efsdesk.formats import open_file

_MOST_PASSES = 300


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
    now = answer(game, unit, to, mode)
    if game.over or _has_chance(game, unit, mode):
        return now
    # Before the first phase there is only a question about options, and nobody means that by "now".
    if game.state.phase and not args.ahead:
        advice = f"The phase is {game.state.phase}. With --ahead, this answers for its next chance in this turn."
        return Answer(now.data, f"{now.text}\n{advice}")
    if (then := _next_chance(game, unit, mode)) is None:
        return Answer(now.data, f"{now.text}\nIt gets no chance later in this turn either.")
    found, phase = answer(then, unit, to, mode), then.state.phase
    return Answer(found.data | {"phase": phase}, f"In {phase}, if all pass until then:\n{found.text}")


def _has_chance(game: Game, unit: str, mode: str) -> bool:
    """If it may move in the ordinary way, then this is the moment to say why it may not in `mode`."""
    return any(isinstance(game.pick_up([unit], way), Targets) for way in (mode, ""))


def _next_chance(game: Game, unit: str, mode: str) -> Game | None:
    """A copy of the game when the unit can next be picked up in this turn, if all pass until then."""
    from efsdesk.opponent.simple import PassivePlayer

    then, player = game.copy(), PassivePlayer("")
    for _ in range(_MOST_PASSES):
        if not (prompt := then.prompt()):
            break
        then.act(player.choose(then.rules, then.seen, prompt))
        if then.state.turn != game.state.turn:
            break
        if _has_chance(then, unit, mode):
            return then
    return None


def answer(game: Game, unit: str, to: Space | None, mode: str) -> Answer:
    board = game.scenario.board
    targets = game.pick_up([find_piece(game, unit)], find_mode(game, mode))
    lit = {} if isinstance(targets, Refusal) else targets.lit
    costs = dict(sorted((board.label(space), target.cost or 0) for space, target in lit.items()))
    data: dict[str, object] = {"hexes": {label: json_number(cost) for label, cost in costs.items()}}
    if isinstance(targets, Refusal):
        return _refused(data, targets)
    if to is None:
        listing = "  ".join(f"{label}={figure(cost)}" for label, cost in costs.items())
        return Answer(data, textwrap.fill(listing, 100, break_on_hyphens=False) or "It has nowhere to go.")
    return _accepted(data, game, targets, to) if to in lit else _refused(data, targets.refusal(to))


def find_mode(game: Game, mode: str) -> str:
    modes = game.rules.vocabulary.modes
    if mode and mode.casefold() not in modes:
        raise UsageError(f'there is no mode "{mode}"; use one of: {", ".join(modes)}')
    return mode.casefold()


def _refused(data: dict[str, object], refusal: Refusal) -> Answer:
    verdict = {"legal": False, "cost": None, "rules": list(refusal.rules), "reason": refusal.text}
    return Answer(data | verdict, f"Illegal: {refusal}")


def _accepted(data: dict[str, object], game: Game, targets: Targets, to: Space) -> Answer:
    target, tip = targets.lit[to], targets.tip(to)
    path = [game.scenario.board.label(space) for space in target.path]
    verdict = {
        "legal": True,
        "cost": json_number(target.cost or 0),
        "rules": list(tip.rules),
        "reason": "",
        "path": path,
    }
    lines = [cited(f"Legal: {tip.title}", tip.rules), " > ".join(path), *tip.lines, *tip.warnings]
    return Answer(data | verdict, "\n".join(filter(None, lines)))
