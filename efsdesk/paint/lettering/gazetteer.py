"""A board's names, found by place and rank."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QRectF

from efsdesk.board import Board, Name, Point, Space
from efsdesk.paint.map.edits import Edit
from efsdesk.paint.map.lattice import scatter
from efsdesk.paint.pens import grown, sides
from efsdesk.paint.theme import Theme

WATER, _OTHER, _GREATEST = -1, -2, 3
"""Ranks. That of a place is from 0 up."""

_CELL = 1200.0
# A name that was dragged further than this from its hex is looked at every time.
_NEARBY = 200.0


class Entry(NamedTuple):
    """`centre` is that of the name's hex, and `anchor` is where it was put.

    `lot` settles a tie in rank. It is scattered, or each name would wait for its neighbour, right across the map.
    """

    name: Name
    rank: int
    lot: int
    centre: Point
    anchor: Point
    far_flung: bool


class _Index(NamedTuple):
    """`cells` has the entries by rank, and then by the cell of their centre."""

    cells: dict[int, dict[tuple[int, int], list[Entry]]]
    far_flung: list[Entry]


class Gazetteer:
    """It never changes, so that the lettering before an edit can be compared with that after."""

    def __init__(self, board: Board, theme: Theme) -> None:
        self.board, self.theme = board, theme
        ranks = [(min(theme.terrain(kind).rank, _GREATEST), spaces) for kind, spaces in board.terrain.items()]
        self._ranked = sorted((pair for pair in ranks if pair[0]), key=lambda pair: -pair[0])

    def after(self, edit: Edit) -> "Gazetteer":
        """One for the edited board. It shares the cells that are still right."""
        new, spaces = Gazetteer(edit.new, self.theme), edit.named
        new._index = index = _Index(
            {rank: dict(cells) for rank, cells in self._index.cells.items()},
            [entry for entry in self._index.far_flung if entry.name.space not in spaces],
        )
        were = self.at(spaces)
        for entry in were:
            cells, key = index.cells[entry.rank], _cell(*entry.centre)
            cells[key] = [other for other in cells[key] if other.name.space not in spaces]
        names = edit.new.names if edit.names else (entry.name for entry in were)
        new._enter(index, (name for name in names if name.space in spaces))
        return new

    def entry(self, name: Name) -> Entry:
        (x, y), (dx, dy) = self.board.geometry.centre(name.space), name.offset or (0, 0)
        far_flung = max(abs(dx), abs(dy)) > _NEARBY
        return Entry(name, self._rank(name), scatter((name.space, 0)), (x, y), (x + dx, y + dy), far_flung)

    def centred_in(self, rect: QRectF, ranks: Iterable[int] | None = None) -> Iterator[Entry]:
        """The names whose hexes have their centres in a rectangle."""
        left, top, right, bottom = sides(rect)
        columns = range(int(left // _CELL), int(right // _CELL) + 1)
        rows = range(int(top // _CELL), int(bottom // _CELL) + 1)
        keys = [(x, y) for x in columns for y in rows]
        wanted_ranks = self._index.cells if ranks is None else ranks
        for rank in wanted_ranks:
            cells = self._index.cells.get(rank, {})
            for key in min(keys, cells, key=len):
                for entry in cells.get(key, ()):
                    x, y = entry.centre
                    if left <= x <= right and top <= y <= bottom:
                        yield entry

    def anchored_in(self, rect: QRectF) -> list[Entry]:
        """At least the names whose anchors are in a rectangle."""
        nearby = [entry for entry in self.centred_in(grown(rect, _NEARBY)) if not entry.far_flung]
        return nearby + self._index.far_flung

    def at(self, spaces: Iterable[Space]) -> list[Entry]:
        found = []
        for centre in map(self.board.geometry.centre, spaces):
            key = _cell(*centre)
            for cells in self._index.cells.values():
                found += [entry for entry in cells.get(key, ()) if entry.centre == centre]
        return found

    def _rank(self, name: Name) -> int:
        if name.kind != "place":
            return WATER if name.kind == "water" else _OTHER
        return next((rank for rank, spaces in self._ranked if name.space in spaces), 0)

    @cached_property
    def _index(self) -> _Index:
        index = _Index({}, [])
        self._enter(index, self.board.names)
        return index

    def _enter(self, index: _Index, names: Iterable[Name]) -> None:
        for entry in map(self.entry, names):
            cells, key = index.cells.setdefault(entry.rank, {}), _cell(*entry.centre)
            # A new list, because the gazetteer before may share the old one.
            cells[key] = [*cells.get(key, ()), entry]
            if entry.far_flung:
                index.far_flung.append(entry)


def _cell(x: float, y: float) -> tuple[int, int]:
    return int(x // _CELL), int(y // _CELL)
