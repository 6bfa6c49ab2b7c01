"""Players that need no person. Each sees only its side's masked view and submits actions as a person does."""

from collections.abc import Callable, Mapping

from efsdesk.engine.game import Game
from efsdesk.opponent.simple import PassivePlayer, Player, RandomPlayer

PLAYERS: Mapping[str, Callable[[str], Player]] = {"random": RandomPlayer, "passive": PassivePlayer}


def play_out(game: Game, players: Mapping[str, Player], max_turns: int | None = None) -> None:
    """Play until the game ends, or until `max_turns` turns from the present one are over."""
    stop = None if max_turns is None else game.state.turn + max_turns
    while (side := game.side) and (prompt := game.prompt()) and (stop is None or game.state.turn < stop):
        game.act(players[side].choose(game.rules, game.seen, prompt))
