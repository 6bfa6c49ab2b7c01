"""Players that need no person. Each sees only its side's masked view and submits actions as a person does."""

from collections.abc import Callable, Mapping

from efsdesk.engine.game import Game
from efsdesk.engine.journal import side_of
from efsdesk.opponent.computer import ComputerPlayer
from efsdesk.opponent.simple import PassivePlayer, Player, RandomPlayer

PLAYERS: Mapping[str, Callable[[str], Player]] = {
    "computer": lambda seed: ComputerPlayer(),
    "computer:easy": lambda seed: ComputerPlayer("easy"),
    "computer:hard": lambda seed: ComputerPlayer("hard"),
    "random": RandomPlayer,
    "passive": PassivePlayer,
}
"""Each is made from a seed."""


def play_out(game: Game, players: Mapping[str, Player], max_turns: int | None = None) -> None:
    """Play until the game ends, or until `max_turns` turns from the present one are over.

    `players` are by side, or by role for a power that has its own.
    """
    for seat, player in players.items():
        if isinstance(player, ComputerPlayer):
            for action in game.rules.attentive(game.seen, side_of(seat)):
                game.act(action)
    patience = 2000 + 50 * len(game.state.pieces)
    stop = None if max_turns is None else game.state.turn + max_turns
    while (side := game.side) and (prompt := game.prompt()) and (stop is None or game.state.turn < stop):
        player = players.get(game.role or side) or players[side]
        game.act(player.choose(game.rules, game.seen, prompt))
        if game.done > patience and game.history[-patience].before.turn == game.state.turn:
            raise RuntimeError(f"turn {game.state.turn} has not ended after {patience} actions, at: {prompt.text}")
