"""Play a game to its end without a person."""

import argparse
from pathlib import Path

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer, add_file
from efsdesk.commands.players import add_players, chosen_players
from efsdesk.engine.game import Game
from efsdesk.formats import open_file, write_save
from efsdesk.opponent import PLAYERS, play_out


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--seed", type=int, required=True, metavar="N", help="the same seed gives the same game")
    add_players(parser, "random")
    parser.add_argument("--max-turns", type=int, metavar="N", help="stop after this many turns")
    parser.add_argument("--save", type=Path, metavar="OUT", help="save the game where it stopped")


def run(args: argparse.Namespace) -> Answer:
    if abs(args.seed) >= 2**63 or (args.max_turns is not None and args.max_turns < 1):
        raise UsageError("--seed takes at most 18 digits, and --max-turns is at least 1")
    game = open_file(args.file).game(args.seed)
    chosen = chosen_players(game, args.players)
    players = {role: PLAYERS[name](f"{args.seed}/{role}") for role, name in chosen.items()}
    first_turn, first_action = game.state.turn, game.done
    play_out(game, players, args.max_turns)
    if args.save:
        _record_players(game, chosen, first_action)
        write_save(game, args.save)
    outcome = game.outcome()
    turns, actions = game.state.turn - first_turn + game.over, game.done - first_action
    data = {
        "finished": game.over,
        "winner": outcome.winner if game.over else None,
        "turns": turns,
        "actions": actions,
        "score": game.rules.score(game.view(None)),
    }
    result = [outcome.headline, *outcome.lines] if game.over else ["Stopped before the end"]
    return Answer(data, "\n".join([*result, f"Turns played: {turns}. Actions: {actions}."]))


def _record_players(game: Game, chosen: dict[str, str], first_action: int) -> None:
    """A game that was stopped is left for whoever had each seat to go on with."""
    journal = before = game.journal
    for role in sorted(chosen):
        journal = journal.handed(role, chosen[role], first_action)
    for role in (*game.rules.vocabulary.sides, *game.roles):
        journal = journal.seated(role, "computer" if game.over else before.seat(role), game.done)
    game.journal = journal
