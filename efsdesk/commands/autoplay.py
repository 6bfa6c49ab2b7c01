"""Play a game to its end without a person."""

import argparse
from pathlib import Path

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer, add_file
from efsdesk.formats import open_file, write_save
from efsdesk.formats.errors import suggestion
from efsdesk.opponent import PLAYERS, play_out


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--seed", type=int, required=True, metavar="N", help="the same seed gives the same game")
    parser.add_argument("--players", default="random", metavar="P,Q", help=f"{' or '.join(PLAYERS)}; the Axis first")
    parser.add_argument("--max-turns", type=int, metavar="N", help="stop after this many turns")
    parser.add_argument("--save", type=Path, metavar="OUT", help="save the game where it stopped")


def run(args: argparse.Namespace) -> Answer:
    if abs(args.seed) >= 2**63 or (args.max_turns is not None and args.max_turns < 1):
        raise UsageError("--seed takes at most 18 digits, and --max-turns is at least 1")
    game = open_file(args.file).game(args.seed)
    sides = list(game.rules.vocabulary.sides)
    names = [name.strip().casefold() for name in args.players.split(",")]
    for name in names:
        if name not in PLAYERS:
            raise UsageError(f'there is no player "{name}"{suggestion(name, PLAYERS)}')
    if len(names) not in (1, len(sides)):
        raise UsageError(f"name one player, or one for each of: {', '.join(sides)}")
    chosen = {side: names[n % len(names)] for n, side in enumerate(sides)}
    players = {side: PLAYERS[name](f"{args.seed}/{side}") for side, name in chosen.items()}
    first_turn, first_action = game.state.turn, game.done
    play_out(game, players, args.max_turns)
    if args.save:
        for side, name in chosen.items():
            # A game that was stopped is left for whoever had the seat to go on with.
            seat = "computer" if game.over else game.journal.seat(side)
            game.journal = game.journal.handed(side, name, first_action).seated(side, seat, game.done)
        write_save(game, args.save)
    outcome = game.outcome()
    turns, actions = game.state.turn - first_turn + game.over, game.done - first_action
    data = {
        "finished": game.over,
        "winner": outcome.winner if game.over else None,
        "turns": turns,
        "actions": actions,
    }
    result = [outcome.headline, *outcome.lines] if game.over else ["Stopped before the end"]
    return Answer(data, "\n".join([*result, f"Turns played: {turns}. Actions: {actions}."]))
