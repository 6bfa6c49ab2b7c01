"""Letting the computer play in a test."""

from efsdesk.opponent.computer import ComputerPlayer


def think(game, through=None, level="easy"):
    """Play out the present phase, or every phase up to and including `through`. Returns the reasons given."""
    players, reasons, last, seen = {}, [], through or game.state.phase, False
    while not game.over and not (seen and game.state.phase != last):
        seen = seen or game.state.phase == last
        player = players.setdefault(game.side, ComputerPlayer(level))
        advice = player.advise(game.seen, game.prompt())
        reasons.append(advice.reason)
        game.act(advice.action)
    return reasons


def paths(game):
    label = game.scenario.board.label
    return [[label(s) for s in entry.action.spaces] for entry in game.history if entry.action.kind in ("move", "lay")]
