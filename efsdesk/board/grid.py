"""A rectangle of hexes: adjacency, distance, shapes and labels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

from efsdesk.board.geometry import Point, Space
from efsdesk.board.numbering import LabelTable, Numbering, Sheet

HEX_SIZE = 100.0
"""Map units from flat side to flat side."""

_RADIUS = HEX_SIZE / math.sqrt(3)
_PITCH = 1.5 * _RADIUS
# Axial steps in turning order, so that consecutive neighbours touch each other.
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_CORNERS = tuple(
    (_RADIUS * math.cos(math.radians(angle)), _RADIUS * math.sin(math.radians(angle))) for angle in range(-120, 240, 60)
)


@dataclass(frozen=True)
class HexGrid:
    """Hexes indexed row by row from 0.

    `stagger` says which columns stand half a hex lower (or, with pointy hexes, which rows stand half
    a hex to the right), counting the first as 1. A pointy grid is a flat one mirrored in its diagonal.

    An `absent` hex keeps its index, so `count` includes it, but no look-up finds it. `labels` holds the hexes that
    are called otherwise than their numbering says.
    """

    columns: int
    rows: int
    orientation: Literal["flat", "pointy"] = "flat"
    stagger: Literal["even", "odd"] = "even"
    numbering: Numbering = field(default_factory=Numbering)
    sheets: tuple[Sheet, ...] = ()
    absent: frozenset[Space] = frozenset()
    labels: tuple[tuple[Space, str], ...] = ()

    @property
    def count(self) -> int:
        return self.columns * self.rows

    @cached_property
    def spaces(self) -> Sequence[Space]:
        """The hexes that are on the map."""
        return [s for s in range(self.count) if s not in self.absent] if self.absent else range(self.count)

    @cached_property
    def whole(self) -> "HexGrid":
        """The same rectangle with no hex absent."""
        return replace(self, absent=frozenset())

    @property
    def size(self) -> Point:
        lanes, length = self._turned(self.columns, self.rows)
        half = HEX_SIZE / 2 if lanes > 1 or self.stagger == "odd" else 0
        return self._mirrored((lanes - 1) * _PITCH + 2 * _RADIUS, length * HEX_SIZE + half)

    def at(self, column: int, row: int) -> Space | None:
        """The hex at a column and row counted from 0, if it is on the map."""
        space = row * self.columns + column
        return space if 0 <= column < self.columns and 0 <= row < self.rows and space not in self.absent else None

    def column_row(self, space: Space) -> tuple[int, int]:
        return space % self.columns, space // self.columns

    def axial(self, space: Space) -> tuple[int, int]:
        """Coordinates in which a shape keeps its form wherever it is shifted."""
        return self.axial_at(space % self.columns, space // self.columns)

    def axial_at(self, column: int, row: int) -> tuple[int, int]:
        """Also beyond the map."""
        lane, place = self._turned(column, row)
        return lane, place - self._drift(lane)

    def column_row_at(self, q: int, r: int) -> tuple[int, int]:
        """Also beyond the map."""
        return self._turned(q, r + self._drift(q))

    def from_axial(self, q: int, r: int) -> Space | None:
        return self.at(*self._turned(q, r + self._drift(q)))

    def around(self, space: Space) -> tuple[Space | None, ...]:
        """Six neighbours, None off the map. Number n lies across corners n and n+1 of `outline`."""
        neighbours = self.neighbours(space)
        return neighbours if len(neighbours) == 6 else self._around(space)

    def neighbours(self, space: Space) -> tuple[Space, ...]:
        known = self._neighbours.get(space)
        if known is None:
            known = self._neighbours[space] = self._find_neighbours(space)
        return known

    def touch(self, a: Space, b: Space) -> bool:
        """Whether two hexes that are on the map are neighbours. It is quicker than finding them all."""
        row, column = divmod(a, self.columns)
        if 0 < column < self.columns - 1:
            return b - a in self._inland_steps[(column if self.orientation == "flat" else row) % 2]
        return b in self.neighbours(a)

    def distance(self, a: Space, b: Space) -> int:
        (aq, ar), (bq, br) = self.axial(a), self.axial(b)
        return max(abs(aq - bq), abs(ar - br), abs(aq - bq + ar - br))

    def within(self, space: Space, radius: int) -> list[Space]:
        """Every hex at most `radius` away, the hex itself included."""
        (q, r), (lanes, length) = self.axial(space), self._turned(self.columns, self.rows)
        to_next_lane, along_lane = self._turned(1, self.columns)
        found: list[Space] = []
        for lane in range(max(0, q - radius), min(lanes, q + radius + 1)):
            middle, first = r + self._drift(lane), lane * to_next_lane
            begin, end = max(0, middle - radius + max(0, q - lane)), min(length, middle + radius + 1 + min(0, q - lane))
            found += range(first + begin * along_lane, first + end * along_lane, along_lane)
        return [near for near in found if near not in self.absent] if self.absent else found

    def on_edge(self, space: Space) -> bool:
        return len(self.neighbours(space)) < 6

    def centre(self, space: Space) -> Point:
        row, column = divmod(space, self.columns)
        flat = self.orientation == "flat"
        lane, place = (column, row) if flat else (row, column)
        across, along = _RADIUS + lane * _PITCH, (place + 0.5) * HEX_SIZE + self._drop(lane)
        return (across, along) if flat else (along, across)

    def outline(self, space: Space) -> tuple[Point, ...]:
        x, y = self.centre(space)
        return tuple((x + dx, y + dy) for dx, dy in self.corners)

    def edge(self, a: Space, b: Space) -> tuple[Point, Point]:
        side, corners = self.around(a).index(b), self.outline(a)
        return corners[side], corners[(side + 1) % 6]

    def space_at(self, x: float, y: float) -> Space | None:
        return self.from_axial(*self.axial_under(x, y))

    def axial_under(self, x: float, y: float) -> tuple[int, int]:
        """Also beyond the map."""
        across, along = self._mirrored(x, y)
        lane = math.floor((across - _RADIUS) / _PITCH)
        candidates = [(q, math.floor((along - self._drop(q)) / HEX_SIZE) - self._drift(q)) for q in (lane, lane + 1)]
        return min(candidates, key=lambda c: math.dist(self.axial_centre(*c), (x, y)))

    def nearest(self, x: float, y: float) -> Space:
        """The hex under a point, or the nearest if it is off the map."""
        if (under := self.space_at(x, y)) is not None:
            return under
        x, y = (max(0, min(at, length - 1)) for at, length in zip((x, y), self.size, strict=True))
        near = self.spaces_in(x - HEX_SIZE, y - HEX_SIZE, x + HEX_SIZE, y + HEX_SIZE)
        return min(near or self.spaces, key=lambda space: math.dist(self.centre(space), (x, y)))

    def spaces_in(self, left: float, top: float, right: float, bottom: float) -> list[Space]:
        return self.block(*self.span(left, top, right, bottom))

    def span(self, left: float, top: float, right: float, bottom: float) -> tuple[range, range]:
        """The columns and the rows that may touch a rectangle."""
        wide, high = self._mirrored(_PITCH, HEX_SIZE)
        columns = range(max(0, int(left // wide) - 1), min(self.columns, int(right // wide) + 1))
        return columns, range(max(0, int(top // high) - 1), min(self.rows, int(bottom // high) + 1))

    def block(self, columns: range, rows: range) -> list[Space]:
        columns, rows = range(self.columns)[columns.start : columns.stop], range(self.rows)[rows.start : rows.stop]
        block = [row * self.columns + column for row in rows for column in columns]
        return [space for space in block if space not in self.absent] if self.absent else block

    def sheet_of(self, space: Space) -> Sheet | None:
        column, row = self.column_row(space)
        return next((sheet for sheet in self.sheets if sheet.holds(column, row)), None)

    def label(self, space: Space) -> str:
        return self._table.labels[space] if self._table else self.number(space)

    def number(self, space: Space) -> str:
        """What the numbering calls a hex."""
        row, column = divmod(space, self.columns)
        sheet = self.sheet_of(space) if self.sheets else None
        return (sheet and sheet.label(column, row)) or self.numbering.label(column, row, self.columns, self.rows)

    @cached_property
    def _table(self) -> LabelTable | None:
        numberings = (self.numbering, *(sheet.numbering for sheet in self.sheets))
        if self.labels or any(numbering and numbering.pattern for numbering in numberings):
            return _label_table(replace(self, absent=frozenset()))
        return None

    def find(self, label: str) -> Space | None:
        if self._table:
            found = self._table.find(label)
            return None if found in self.absent else found
        width, firsts, seconds = self._label_halves
        if (first := firsts.get(label[:width])) is not None and (second := seconds.get(label[width:])) is not None:
            return None if first + second in self.absent else first + second
        label = label.strip()
        for sheet in self.sheets:
            prefix = f"{sheet.name}-"
            if sheet.numbering is not None and label[: len(prefix)].casefold() == prefix.casefold():
                place = sheet.numbering.parse(label[len(prefix) :], sheet.columns, sheet.rows)
                if place is not None:
                    return self.at(place[0] + sheet.left, place[1] + sheet.top)
        place = self.numbering.parse(label, self.columns, self.rows)
        space = None if place is None else self.at(*place)
        renumbered = space is not None and (home := self.sheet_of(space)) and home.numbering
        return None if renumbered else space

    def find_all(self, labels: Sequence[str]) -> list[Space] | None:
        """Far quicker than `find`. None unless all are plain numbers of hexes, just as the map writes them."""
        width, firsts, seconds = self._label_halves
        try:
            spaces = [firsts[label[:width]] + seconds[label[width:]] for label in labels]
        except (KeyError, TypeError):
            return None
        return spaces if not self._table and self.absent.isdisjoint(spaces) else None

    @cached_property
    def _label_halves(self) -> tuple[int, dict[str, int], dict[str, int]]:
        """Where labels are only digits: a half's length, and what each first and second half adds to the index.

        A large file has 100,000 labels, and two look-ups are much quicker than parsing one.
        """
        style, size = self.numbering, (self.columns, self.rows)
        if style.separator or style.letters != "none" or any(sheet.numbering for sheet in self.sheets):
            return 0, {}, {}
        width = len(style.label(0, 0, *size)) // 2
        across = {style.label(column, 0, *size): column for column in range(self.columns)}
        down = {style.label(0, row, *size): row * self.columns for row in range(self.rows)}
        first, second = (across, down) if style.order == "column-row" else (down, across)
        return width, {k[:width]: n for k, n in first.items()}, {k[width:]: n for k, n in second.items()}

    @cached_property
    def _neighbours(self) -> dict[Space, tuple[Space, ...]]:
        return {}

    def _around(self, space: Space) -> tuple[Space | None, ...]:
        q, r = self.axial(space)
        return tuple(self.from_axial(q + dq, r + dr) for dq, dr in DIRECTIONS)

    def _find_neighbours(self, space: Space) -> tuple[Space, ...]:
        row, column = divmod(space, self.columns)
        if 0 < column < self.columns - 1 and 0 < row < self.rows - 1:
            found = [space + step for step in self._inland_steps[(column if self.orientation == "flat" else row) % 2]]
        else:
            found = [near for near in self._around(space) if near is not None]
        if self.absent:
            return () if space in self.absent else tuple(near for near in found if near not in self.absent)
        return tuple(found)

    @cached_property
    def _inland_steps(self) -> list[list[int]]:
        """What to add to a hex away from the edge to get its neighbours, in an even lane and in an odd one."""
        return [
            [
                column + row * self.columns
                for dq, dr in DIRECTIONS
                for column, row in [self._turned(dq, dr + self._drift(lane + dq) - self._drift(lane))]
            ]
            for lane in (0, 1)
        ]

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Those of a hex, from its centre."""
        return tuple(self._mirrored(dx, dy) for dx, dy in _CORNERS)

    def _turned(self, a: int, b: int) -> tuple[int, int]:
        return (a, b) if self.orientation == "flat" else (b, a)

    def _mirrored(self, a: float, b: float) -> Point:
        return (a, b) if self.orientation == "flat" else (b, a)

    def _drift(self, lane: int) -> int:
        return (lane + 1) // 2 if self.stagger == "odd" else lane // 2

    def is_dropped(self, lane: int) -> bool:
        """Whether this lane is staggered by half a hex."""
        return lane % 2 == (0 if self.stagger == "odd" else 1)

    def _drop(self, lane: int) -> float:
        return HEX_SIZE / 2 if self.is_dropped(lane) else 0.0

    def axial_centre(self, q: int, r: int) -> Point:
        """Also beyond the map."""
        return self._mirrored(_RADIUS + q * _PITCH, (r + self._drift(q) + 0.5) * HEX_SIZE + self._drop(q))


@lru_cache(maxsize=4)
def _label_table(grid: HexGrid) -> LabelTable:
    """Cached, since the editor makes a new grid for every hex that it takes off the map."""
    on_sheets_first = sorted(range(grid.count), key=lambda space: grid.sheet_of(space) is None)
    return LabelTable(grid.count, [*grid.labels, *((space, grid.number(space)) for space in on_sheets_first)])
