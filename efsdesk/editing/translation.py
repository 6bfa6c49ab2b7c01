"""A map made for one rule system, put into the words of another."""

import dataclasses
from collections.abc import Collection, Mapping
from typing import TypeVar

from efsdesk.board import Board
from efsdesk.engine.vocabulary import Vocabulary

_T = TypeVar("_T")


def translated(board: Board, words: Vocabulary) -> Board:
    """A kind that the ruleset lacks becomes its nearest, or is left out if it has none."""

    def renamed(layers: Mapping[str, frozenset[_T]], known: Collection[str]) -> dict[str, frozenset[_T]]:
        found: dict[str, frozenset[_T]] = {}
        for kind, items in layers.items():
            if (name := kind if kind in known else words.nearest.get(kind, "")) in known:
                found[name] = found.get(name, frozenset()) | items
        return found

    layers = ((board.terrain, words.terrain), (board.borders, words.borders), (board.routes, words.routes))
    if all(kinds.keys() <= known.keys() for kinds, known in layers):
        return board
    return dataclasses.replace(
        board,
        terrain=renamed(board.terrain, words.terrain),
        borders=renamed(board.borders, words.borders),
        routes=renamed(board.routes, words.routes),
    )
