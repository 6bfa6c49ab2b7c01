"""Finding the hex, unit or way of moving that a script or a command names."""

from itertools import islice

from efsdesk.board import AreaMap, Board, Space
from efsdesk.board.naming import spaces_called
from efsdesk.engine.game import Game
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.wording import suggestion


class UsageError(ValueError):
    """A script or a command gave something that makes no sense. The command line exits with 2."""


def find_mode(game: Game, mode: str) -> str:
    modes = game.rules.vocabulary.modes
    if mode and mode.casefold() not in modes:
        raise UsageError(f'there is no mode "{mode}"; use one of: {", ".join(modes)}')
    return mode.casefold()


def find_space(board: Board, label: str) -> Space:
    """By its label, or by the name of the place in it."""
    # A script may give 1209 for "1209".
    label = str(label)
    space = board.geometry.find(label)
    places = {name.text: name.space for name in board.names if name.kind == "place"}
    if space is None:
        space = next(iter(spaces_called(board, label)), None)
    if space is None and isinstance(board.geometry, AreaMap):
        names = (area.name for area in board.geometry.areas)
        raise UsageError(f'there is no area "{label}" on this map{suggestion(label, names)}')
    if space is None:
        ends = f"{board.label(0)} to {board.label(board.geometry.count - 1)}"
        advice = suggestion(label, places, listing=False)
        raise UsageError(f'there is no "{label}" on this map, which runs from {ends}{advice}')
    return space


def find_piece(game: Game, id: str) -> str:
    if id in game.state.pieces:
        return id
    alike = [known for known in game.state.pieces if plain_name(known) == plain_name(id)]
    if len(alike) != 1:
        raise UsageError(f'there is no unit "{id}"{suggestion(id, game.state.pieces) or _some_ids(game)}')
    return alike[0]


def _some_ids(game: Game) -> str:
    ids = ", ".join(islice(game.state.pieces, 3))
    return f"; ids here look like {ids}, and efsdesk export FILE -o units.csv lists them all" if ids else ""
