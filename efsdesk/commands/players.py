"""The --players argument: who takes each side or power."""

import argparse

from efsdesk.api.names import UsageError
from efsdesk.engine.game import Game
from efsdesk.engine.journal import side_of
from efsdesk.engine.wording import suggestion
from efsdesk.opponent import PLAYERS


def add_players(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--players",
        default=default,
        metavar="P,Q",
        help=f"{', '.join(PLAYERS)}: for all, each side (Axis first) or each power; or POWER=PLAYER",
    )


def chosen_players(game: Game, typed: str, default: str = "random") -> dict[str, str]:
    """The player of each side, and after those of each power that has its own."""
    sides, roles = list(game.rules.vocabulary.sides), game.roles
    entries = [entry.rpartition("=") for entry in typed.casefold().split(",")]
    for _, _, name in entries:
        if name.strip() not in PLAYERS:
            raise UsageError(f'there is no player "{name.strip()}"{suggestion(name.strip(), PLAYERS)}')
    names = [name.strip() for _, named, name in entries if not named] or [default]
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
