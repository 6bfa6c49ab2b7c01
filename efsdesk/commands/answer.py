"""What a command returns, and what its arguments have in common."""

import argparse
from dataclasses import dataclass
from fractions import Fraction

from efsdesk.board import AreaMap, Board, Space
from efsdesk.engine.game import Game
from efsdesk.formats.errors import suggestion


@dataclass(frozen=True)
class Answer:
    """`data` is printed with --json and `text` without; `code` is the exit status."""

    data: object
    text: str
    code: int = 0


class UsageError(ValueError):
    """The command was given something that makes no sense. The program exits with 2."""


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a scenario, a map, a saved game or a bundled scenario's name")


def json_number(number: int | Fraction) -> int | float:
    return int(number) if number == int(number) else float(number)


def find_space(board: Board, label: str) -> Space:
    """By its label, or by the name of the place in it."""
    space = board.geometry.find(label)
    if space is None:
        places = {name.text.casefold(): name.space for name in board.names if name.kind == "place"}
        space = places.get(label.strip().casefold())
    if space is None and isinstance(board.geometry, AreaMap):
        names = (area.name for area in board.geometry.areas)
        raise UsageError(f'there is no area "{label}" on this map{suggestion(label, names)}')
    if space is None:
        ends = f"{board.label(0)} to {board.label(board.geometry.count - 1)}"
        raise UsageError(f'there is no "{label}" on this map, which runs from {ends}')
    return space


def find_piece(game: Game, id: str) -> str:
    if id in game.state.pieces:
        return id
    alike = [known for known in game.state.pieces if known.casefold() == id.strip().casefold()]
    if len(alike) != 1:
        raise UsageError(f'there is no unit "{id}"{suggestion(id, game.state.pieces)}')
    return alike[0]
