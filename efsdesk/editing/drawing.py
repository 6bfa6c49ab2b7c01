"""Edits to a map: terrain, hexsides, routes and names.

They ask the board's own sets, never `terrain_at` and its like, which index the whole map anew for each board.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from efsdesk.board import Board, Border, Name, Space, link
from efsdesk.board.chains import chains
from efsdesk.board.review import Review
from efsdesk.board.search import flood
from efsdesk.editing.map_drawings import lying_in
from efsdesk.engine.vocabulary import Vocabulary

CLEAR = "clear"
_Item = TypeVar("_Item")


def kinds_at(layer: Mapping[str, frozenset[_Item]], *items: _Item) -> list[str]:
    return [kind for kind, held in layer.items() if any(item in held for item in items)]


def paint_terrain(board: Board, words: Vocabulary, kind: str, spaces: Iterable[Space]) -> Board:
    """It replaces the terrain that it cannot share a hex with. `CLEAR` replaces all. The hexes count as reviewed."""
    painted = frozenset(spaces)
    if not board.unreviewed.isdisjoint(painted):
        board = replace(board, unreviewed=board.unreviewed - painted)
    if kind == CLEAR:
        return erase_terrain(board, painted)
    return replace(board, terrain=added(removed(board.terrain, painted, rivals_of(words, kind)), kind, painted))


def erase_terrain(board: Board, spaces: Iterable[Space], kind: str | None = None) -> Board:
    return replace(board, terrain=removed(board.terrain, frozenset(spaces), [kind] if kind else None))


def draw_borders(board: Board, words: Vocabulary, kind: str, sides: Iterable[Border]) -> Board:
    """A kind that faces one way protects the first hex of each pair, so drawing it again turns it round."""
    drawn = frozenset(side if kind in words.facing_borders else link(*side) for side in sides)
    cleared = removed(board.borders, _both_ways(drawn), [kind, *rivals_of(words, kind)])
    review = _confirmed(board.border_review, words, kind, drawn)
    return replace(board, borders=added(cleared, kind, drawn), border_review=review)


def erase_borders(board: Board, sides: Iterable[Border], kind: str | None = None) -> Board:
    gone, kinds = _both_ways(sides), [kind] if kind else None
    review = _turned_down(board.border_review, gone, kinds)
    return replace(board, borders=removed(board.borders, gone, kinds), border_review=review)


def draw_route(board: Board, words: Vocabulary, kind: str, steps: Iterable[Border]) -> Board:
    drawn = frozenset(link(*step) for step in steps)
    routes = added(removed(board.routes, drawn, rivals_of(words, kind)), kind, drawn)
    return replace(board, routes=routes, route_review=_confirmed(board.route_review, words, kind, drawn))


def erase_routes(board: Board, steps: Iterable[Border], kind: str | None = None) -> Board:
    gone, kinds = _both_ways(steps), [kind] if kind else None
    review = _turned_down(board.route_review, gone, kinds)
    return replace(board, routes=removed(board.routes, gone, kinds), route_review=review)


def stretch_of(board: Board, words: Vocabulary, kind: str, step: Border) -> list[Border]:
    """The steps of a route from junction to junction that include this one. Roads of any kind make a junction."""
    network = {pair for each in (kind, *rivals_of(words, kind)) for pair in board.routes.get(each, ())}
    stretches = ([link(*pair) for pair in pairwise(chain)] for chain in chains(network))
    return [pair for pair in next(steps for steps in stretches if link(*step) in steps) if pair in board.routes[kind]]


def put_name(board: Board, old: Name | None, new: Name | None) -> Board:
    """Add, change or remove a name. A changed one keeps its place in the file."""
    names = list(board.names)
    index = names.index(old) if old in names else len(names)
    if new and new.offset:
        # As precise as the file is, so that saving changes nothing.
        new = replace(new, offset=(round(new.offset[0], 1), round(new.offset[1], 1)))
    names[index : index + 1] = [new] if new else []
    return replace(board, names=tuple(names))


def place_name_at(board: Board, space: Space) -> Name:
    """The hex's own name, or else a blank one."""
    return next((name for name in board.names if name.space == space and name.kind == "place"), Name("", space))


def next_to_name(board: Board, towns: frozenset[Space], after: Space, way: int) -> Name | None:
    """Column by column, and round again. Going forward, the towns without a name come first."""
    stops = towns | {name.space for name in board.names if name.kind == "place"}
    unnamed = towns - {name.space for name in board.names if name.kind == "place"} - {after}
    if way > 0 and unnamed:
        stops = unnamed
    order = sorted(stops | {after}, key=board.grid.column_row)
    return place_name_at(board, order[(order.index(after) + way) % len(order)]) if len(order) > 1 else None


def erase_all(board: Board, spaces: Collection[Space]) -> Board:
    """Everything in these hexes, and between any two of them."""
    inner = inner_borders(board, spaces)
    board = erase_routes(erase_borders(erase_terrain(board, spaces), inner), inner)
    if gone := set(lying_in(board, spaces)):
        board = replace(board, drawings=tuple(each for each in board.drawings if each not in gone))
    names = tuple(name for name in board.names if name.space not in spaces)
    return board if len(names) == len(board.names) else replace(board, names=names)


def inner_borders(board: Board, spaces: Collection[Space]) -> list[Border]:
    return [(a, b) for a in spaces for b in board.geometry.neighbours(a) if a < b and b in spaces]


def patch_around(board: Board, start: Space, layers: Iterable[Collection[Space]]) -> list[Space]:
    """What a fill covers: the joined hexes that are in just the same layers as `start`."""
    alike = set(board.spaces)
    for layer in layers:
        alike = alike.intersection(layer) if start in layer else alike.difference(layer)
    neighbours = board.geometry.neighbours
    return list(flood([start], lambda space: [near for near in neighbours(space) if near in alike]).costs)


def added(layer: Mapping[str, frozenset[_Item]], kind: str, items: frozenset[_Item]) -> dict[str, frozenset[_Item]]:
    held = layer.get(kind, frozenset())
    return dict(layer) if items <= held else {**layer, kind: held | items}


def removed(
    layer: Mapping[str, frozenset[_Item]], items: frozenset[_Item], kinds: Collection[str] | None = None
) -> dict[str, frozenset[_Item]]:
    """An untouched set stays the same object, which tells the painter that it need not compare it."""
    left = {
        kind: held - items if (kinds is None or kind in kinds) and not held.isdisjoint(items) else held
        for kind, held in layer.items()
    }
    return {kind: held for kind, held in left.items() if held}


def rivals_of(words: Vocabulary, kind: str) -> set[str]:
    """The kinds that it cannot share a hex or a hexside with."""
    return {other for group in words.exclusive if kind in group for other in group} - {kind}


def _confirmed(review: Review, words: Vocabulary, kind: str, pairs: frozenset[Border]) -> Review:
    """Drawing over a proposal settles it."""
    if not (review.proposed or review.rejected):
        return review
    return review.mapped(lambda lines: removed(lines, _both_ways(pairs), [kind, *rivals_of(words, kind)]))


def _turned_down(review: Review, pairs: frozenset[Border], kinds: Collection[str] | None) -> Review:
    """So does erasing one."""
    for kind, held in review.proposed.items():
        if (kinds is None or kind in kinds) and (gone := held & pairs):
            review = Review(removed(review.proposed, gone, [kind]), added(review.rejected, kind, gone))
    return review


def _both_ways(pairs: Iterable[Border]) -> frozenset[Border]:
    return frozenset(way for a, b in pairs for way in ((a, b), (b, a)))
