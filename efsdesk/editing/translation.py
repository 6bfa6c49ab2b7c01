"""A map made for one rule system, put into the words of another."""

import dataclasses
from collections.abc import Collection, Mapping
from typing import TypeVar

from efsdesk.board import Board
from efsdesk.editing.notes import notes_of
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.vocabulary import Vocabulary

_T = TypeVar("_T")
_NEAR_SCALE = 1.3


def scale_warning(board: Board, rules: Ruleset) -> str:
    """A sentence if the map's hexes are far from the size that the rules are made for, and otherwise ""."""
    own, usual = board.km_per_hex, notes_of(rules).km_per_hex
    if not own or not usual or max(own, usual) < _NEAR_SCALE * min(own, usual):
        return ""
    return (
        f"This map's hexes are {own:g} km, and these rules are made for {usual:g} km: units would cover "
        f"{'too little' if own < usual else 'too much'} ground. From geography makes a map at any scale."
    )


def translated(board: Board, words: Vocabulary) -> Board:
    """A kind that the ruleset lacks becomes its nearest, or is left out if it has none."""

    def renamed(layers: Mapping[str, frozenset[_T]], known: Collection[str]) -> dict[str, frozenset[_T]]:
        found: dict[str, frozenset[_T]] = {}
        for kind, items in layers.items():
            if (name := kind if kind in known else words.nearest.get(kind, "")) in known:
                found[name] = found.get(name, frozenset()) | items
        return found

    layers = ((board.terrain, words.terrain), (board.borders, words.borders), (board.routes, words.routes))
    rejected = ((board.border_review.rejected, words.borders), (board.route_review.rejected, words.routes))
    if all(kinds.keys() <= known.keys() for kinds, known in (*layers, *rejected)):
        return board
    return dataclasses.replace(
        board,
        terrain=renamed(board.terrain, words.terrain),
        borders=renamed(board.borders, words.borders),
        routes=renamed(board.routes, words.routes),
        border_review=board.border_review.mapped(lambda lines: renamed(lines, words.borders)),
        route_review=board.route_review.mapped(lambda lines: renamed(lines, words.routes)),
    )
