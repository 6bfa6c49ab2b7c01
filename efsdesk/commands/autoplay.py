"""Play a game to its end without a person."""

import argparse
from pathlib import Path

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer, add_file
from efsdesk.engine.game import Game
from efsdesk.engine.journal import side_of
from efsdesk.formats import open_file, write_save
from efsdesk.formats.errors import suggestion
from efsdesk.opponent import PLAYERS, play_out


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--seed", type=int, required=True, metavar="N", help="the same seed gives the same game")
    parser.add_argument(
        "--players",
        default="random",
        metavar="P,Q",
        help=f"{', '.join(PLAYERS)}: for all, each side (Axis first) or each power; or POWER=PLAYER",
    )
    parser.add_argument("--max-turns", type=int, metavar="N", help="stop after this many turns")
    parser.add_argument("--save", type=Path, metavar="OUT", help="save the game where it stopped")


def run(args: argparse.Namespace) -> Answer:
    if abs(args.seed) >= 2**63 or (args.max_turns is not None and args.max_turns < 1):
        raise UsageError("--seed takes at most 18 digits, and --max-turns is at least 1")
    game = open_file(args.file).game(args.seed)
    chosen = _chosen(game, args.players)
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


def _chosen(game: Game, typed: str) -> dict[str, str]:
    """The player of each side, and after those of each power that has its own."""
    sides, roles = list(game.rules.vocabulary.sides), game.roles
    entries = [entry.rpartition("=") for entry in typed.casefold().split(",")]
    for _, _, name in entries:
        if name.strip() not in PLAYERS:
            raise UsageError(f'there is no player "{name.strip()}"{suggestion(name.strip(), PLAYERS)}')
    names = [name.strip() for _, named, name in entries if not named] or ["random"]
    if len(names) in (1, len(sides)):
        chosen = {side: names[n % len(names)] for n, side in enumerate(sides)}
    elif len(names) == len(roles):
        chosen = dict(zip(roles, names, strict=True))
    else:
        powers = "" if list(roles) == sides else f"; or one for each of: {', '.join(roles.values())}"
        raise UsageError(f"name one player, or one for each of: {', '.join(sides)}{powers}")
    given = {_role_named(game, who.strip()): name.strip() for who, named, name in entries if named}
    return {role: name for role, name in chosen.items() if side_of(role) not in given} | given


def _role_named(game: Game, name: str) -> str:
    titles = {**game.roles, **game.rules.vocabulary.sides}
    known = {title.casefold(): role for role, title in titles.items()}
    known |= {role.split("/", 1)[-1].casefold(): role for role in titles}
    if name not in known:
        raise UsageError(f'there is no side or power "{name}"; use one of: {", ".join(titles.values())}')
    return known[name]


def _record_players(game: Game, chosen: dict[str, str], first_action: int) -> None:
    """A game that was stopped is left for whoever had each seat to go on with."""
    journal = before = game.journal
    for role in sorted(chosen):
        journal = journal.handed(role, chosen[role].partition(":")[0], first_action)
    for role in (*game.rules.vocabulary.sides, *game.roles):
        journal = journal.seated(role, "computer" if game.over else before.seat(role), game.done)
    game.journal = journal
