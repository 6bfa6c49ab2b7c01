"""What a command returns, and what its arguments have in common."""

import argparse
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

from efsdesk.board import AreaMap, Board, Space
from efsdesk.board.naming import spaces_called
from efsdesk.engine.game import Game
from efsdesk.formats.errors import suggestion
from efsdesk.formats.library import MAP_SUFFIX
from efsdesk.formats.records import plain_name


@dataclass(frozen=True)
class Answer:
    """`data` is printed with --json and `text` without; `code` is the exit status."""

    data: Any
    text: str
    code: int = 0


class UsageError(ValueError):
    """The command was given something that makes no sense. The program exits with 2."""


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a scenario, a map, a saved game or a bundled scenario's name")


def check_ending(output: Path, what: str) -> None:
    """`what` is "map" or "scenario"."""
    if output.suffix.lower() != ".toml":
        ending = MAP_SUFFIX if what == "map" else ".toml"
        raise UsageError(f'the name of a {what} ends in {ending}, and "{output}" does not')


def json_number(number: int | Fraction) -> int | float:
    return int(number) if number == int(number) else float(number)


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
