"""Keeping rivers and roads joined when flat hexes become pointy, or the other way.

Every hex keeps its column and row, and so its neighbours in that column and that row. What changes is which two
opposite hexes touch in each block of two by two, so lines are mended within those blocks.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from efsdesk.board import Board, Border, HexGrid, Space, link
from efsdesk.editing.drawing import kinds_at, rivals_of
from efsdesk.engine.vocabulary import Vocabulary

_Layer = Mapping[str, frozenset[Border]]


class _Block(NamedTuple):
    """The opposite hexes that no longer touch, and those that now do."""

    parted: Border
    joined: Border


def mended(board: Board, old: HexGrid, words: Vocabulary) -> Board:
    """For a board that has its new grid, with its lines still as they were on the `old` one."""
    grid = board.grid

    def whole(layer: _Layer, extra: Iterable[tuple[str, Border]]) -> _Layer:
        pairs = {kind: set(held) for kind, held in layer.items()}
        for kind, pair in extra:
            pairs[kind].add(pair if kind in words.facing_borders else link(*pair))
        kept = {kind: frozenset((a, b) for a, b in held if b in grid.neighbours(a)) for kind, held in pairs.items()}
        return {kind: held for kind, held in kept.items() if held}

    sides = (side for block in _blocks(board.borders, old, grid) for side in _new_sides(board.borders, block, words))
    return replace(board, borders=whole(board.borders, sides), routes=whole(board.routes, _detours(board, old, words)))


def _blocks(layer: _Layer, old: HexGrid, grid: HexGrid) -> Iterator[_Block]:
    """Those that change and that the layer touches."""
    places = {grid.column_row(space) for pairs in layer.values() for pair in pairs for space in pair}
    for x, y in sorted({(x - dx, y - dy) for x, y in places for dx in (0, 1) for dy in (0, 1)}):
        if 0 <= x < grid.columns - 1 and 0 <= y < grid.rows - 1:
            first = y * grid.columns + x
            falling, rising = (first, first + grid.columns + 1), (first + 1, first + grid.columns)
            if old.distance(*falling) != grid.distance(*falling):
                yield _Block(falling, rising) if old.distance(*falling) == 1 else _Block(rising, falling)


def _new_sides(borders: _Layer, block: _Block, words: Vocabulary) -> Iterator[tuple[str, Border]]:
    """The new hexside has a corner at each end, and is drawn where a line must get from one to the other."""
    settled: set[str] = set()
    (a, b), (c, d) = block
    was = kinds_at(borders, (a, b), (b, a))
    for kind in [*was, *borders]:
        alike = {kind, *rivals_of(words, kind)}
        drawn = [_sides_with(borders, alike, end, (c, d)) for end in (a, b)]
        outer, passes = drawn[0] + drawn[1], all(drawn) and sum(map(len, drawn)) < 4
        if kind in settled or not (kind in was or any(pair in borders[kind] for pair in outer)):
            continue
        settled |= alike
        if passes or (kind in was and not outer):
            # It faces as the hexside that it carries on.
            yield kind, (d, c) if outer and (outer[0][0] == d or outer[0][1] == c) else (c, d)


def _sides_with(borders: _Layer, kinds: set[str], space: Space, others: Border) -> list[Border]:
    """Those between a hex and two others that have one of these kinds, each as it faces."""
    sides = [side for other in others for side in ((space, other), (other, space))]
    return [side for side in sides if kinds.intersection(kinds_at(borders, side))]


def _detours(board: Board, old: HexGrid, words: Vocabulary) -> Iterator[tuple[str, Border]]:
    """A step between parted hexes goes by a third, if possible one that it visits anyway or that is like its ends."""
    taken: dict[Border, set[str]] = {}
    for (a, b), others in _blocks(board.routes, old, board.grid):
        usual = set(kinds_at(board.terrain, a, b))
        for kind in kinds_at(board.routes, (a, b)):
            alike = {kind, *rivals_of(words, kind)}

            def has_road(step: Border, alike: set[str] = alike) -> bool:
                return not alike.isdisjoint([*kinds_at(board.routes, step), *taken.get(step, ())])

            def effort(via: Space, ends: Border = (a, b), usual: set[str] = usual) -> tuple[int, int]:
                return sum(not has_road(link(end, via)) for end in ends), len(set(kinds_at(board.terrain, via)) - usual)

            if (via := min(filter(board.holds, others), key=effort, default=None)) is not None:
                for step in (link(a, via), link(b, via)):
                    if not has_road(step):
                        taken.setdefault(step, set()).add(kind)
                        yield kind, step
