"""Play many games, and say how even the scenario is."""

import argparse
from collections.abc import Iterable
from contextlib import closing
from statistics import fmean

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer, add_file, show_progress
from efsdesk.commands.players import add_players, chosen_players
from efsdesk.formats import FileError, open_file
from efsdesk.opponent.arena.balance import MOST_GAMES, Balance
from efsdesk.opponent.arena.match import Match, MatchError, play_all
from efsdesk.opponent.packing import packed
from efsdesk.opponent.workers import cores

_INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--games", type=int, required=True, metavar="N", help="how many games to play")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="the first game's seed; the rest count up")
    add_players(parser, "computer")
    parser.add_argument("--processes", type=int, metavar="N", help="use at most this many cores")


def run(args: argparse.Namespace) -> Answer:
    if not 1 <= args.games <= MOST_GAMES:
        raise UsageError(f"--games is from 1 to {MOST_GAMES}")
    if abs(args.seed) >= 10**18:
        raise UsageError("--seed takes at most 18 digits")
    if args.processes is not None and args.processes < 1:
        raise UsageError("--processes is at least 1")
    opened = open_file(args.file)
    game = opened.game(args.seed)
    players = chosen_players(game, args.players, "computer")
    if opened.saved and game.over:
        raise FileError.about(args.file, "this game is over; name a scenario or a game in progress")
    opening = packed(opened.scenario, game.state if opened.saved else None)
    matches = (Match(opening, players, args.seed + n) for n in range(args.games))
    balance, code = Balance(game), 0
    try:
        _play(matches, balance, args.games, min(args.processes or cores(), cores()))
    except MatchError as error:
        raise FileError.about(args.file, str(error)) from None
    except KeyboardInterrupt:
        if not balance.games:
            raise
        code = _INTERRUPTED
    return Answer(_data(balance), _text(balance, args.games), code)


def _play(matches: Iterable[Match], balance: Balance, games: int, processes: int) -> None:
    try:
        show_progress(f"0 of {games} games. Ctrl+C stops")
        with closing(play_all(matches, processes)) as results:
            for _, result in results:
                balance.add(result)
                show_progress(f"{balance.games} of {games} games: {balance.wins_in_words()}. Ctrl+C stops")
    finally:
        show_progress("")


def _data(balance: Balance) -> dict[str, object]:
    objectives = [
        {
            "place": balance.board.geometry.label(objective.space),
            "name": objective.name,
            "fell": objective.falls.total(),
            "kept": objective.kept,
            "turns": dict(sorted(objective.falls.items())),
        }
        for objective in balance.objectives
    ]
    return {
        "games": balance.games,
        "wins": balance.wins,
        "draws": balance.draws,
        "levels": dict(sorted(balance.levels.items())),
        "interval": balance.interval,
        "scores": balance.scores,
        "even-threshold": balance.even_threshold,
        "objectives": objectives,
    }


def _text(balance: Balance, wanted: int) -> str:
    scores = balance.scores
    played = f"{balance.games} of {wanted}, then stopped" if balance.games < wanted else wanted
    lines = [
        f"Games: {played}. Wins: {balance.wins_in_words()}.",
        f"{balance.rate_in_words()}.",
        f"{balance.sides[balance.first]} lead: mean {fmean(scores):.1f}, from {min(scores)} to {max(scores)}.",
        f"{balance.threshold_in_words()}.",
    ]
    for objective in balance.objectives:
        fell = f"fell in {objective.falls.total() / balance.games:.0%} of games, usually by turn {objective.usual_turn}"
        lines.append(f"  {objective.name}: {fell if objective.falls else 'never fell'}")
    return "\n".join(lines)
