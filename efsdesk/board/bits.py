"""Sets of hexes as the bits of one integer, so that a whole front takes a step in a few operations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cached_property

from msgspec import Struct

from efsdesk.board.geometry import Space
from efsdesk.board.grid import HexGrid

Bits = int
"""Bit n is set if space n belongs."""


def bits_of(spaces: Iterable[Space]) -> Bits:
    spaces = list(spaces)
    octets = bytearray(max(spaces, default=0) // 8 + 1)
    for space in spaces:
        octets[space >> 3] |= 1 << (space & 7)
    return int.from_bytes(octets, "little")


class HexSet(Set[Space]):
    """Bits, read as a set."""

    def __init__(self, bits: Bits) -> None:
        self.bits = bits

    @classmethod
    def _from_iterable(cls, spaces: Iterable[Space]) -> frozenset[Space]:  # type: ignore[override]
        return frozenset(spaces)

    @cached_property
    def digits(self) -> str:
        """A 1 or a 0 for each space, as far as the last that belongs."""
        return f"{self.bits:b}"[::-1]

    def __contains__(self, space: object) -> bool:
        return isinstance(space, int) and 0 <= space < len(self.digits) and self.digits[space] == "1"

    def __iter__(self) -> Iterator[Space]:
        space = -1
        while (space := self.digits.find("1", space + 1)) >= 0:
            yield space

    def __len__(self) -> int:
        return self.bits.bit_count()


class Steps(Struct, frozen=True):
    """One-way steps between hexes. For each difference of index, it holds the hexes from which one leads."""

    starts: Mapping[int, Bits]

    @classmethod
    def of(cls, pairs: Iterable[tuple[Space, Space]]) -> "Steps":
        starts = defaultdict(list)
        for a, b in pairs:
            starts[b - a].append(a)
        return cls({way: bits_of(spaces) for way, spaces in starts.items()})

    @classmethod
    def all_over(cls, grid: HexGrid) -> "Steps":
        """From every hex to each of its neighbours."""
        present = ((1 << grid.count) - 1) & ~bits_of(grid.absent)
        starts = defaultdict[int, Bits](int)
        for parity, (across, down) in _neighbourly(grid):
            columns, rows = _inside(grid.columns, across), _inside(grid.rows, down)
            if grid.orientation == "flat":
                columns = columns[(columns.start + parity) % 2 :: 2]
            else:
                rows = rows[(rows.start + parity) % 2 :: 2]
            starts[across + down * grid.columns] |= _spaced(columns, 1) * _spaced(rows, grid.columns) & present
        return cls(starts).into(present)

    def both_ways(self) -> "Steps":
        return self | Steps({-way: _shifted(bits, way) for way, bits in self.starts.items()})

    def into(self, hexes: Bits) -> "Steps":
        return Steps({way: bits & _shifted(hexes, -way) for way, bits in self.starts.items()})

    def out_of(self, hexes: Bits) -> "Steps":
        return Steps({way: bits & hexes for way, bits in self.starts.items()})

    def onward(self, hexes: Bits) -> Bits:
        """Where a step leads from any of these."""
        reached = 0
        for way, bits in self.starts.items():
            # Every supply search turns on this line, so it does without `_shifted`.
            reached |= (bits & hexes) << way if way > 0 else (bits & hexes) >> -way
        return reached

    def __or__(self, other: "Steps") -> "Steps":
        return Steps({way: self._from(way) | other._from(way) for way in {*self.starts, *other.starts}})

    def __and__(self, other: "Steps") -> "Steps":
        return Steps({way: bits & other._from(way) for way, bits in self.starts.items()})

    def __sub__(self, other: "Steps") -> "Steps":
        return Steps({way: bits ^ (bits & other._from(way)) for way, bits in self.starts.items()})

    def __contains__(self, step: tuple[Space, Space]) -> bool:
        return bool(self._from(step[1] - step[0]) >> step[0] & 1)

    def __iter__(self) -> Iterator[tuple[Space, Space]]:
        return ((start, start + way) for way, bits in sorted(self.starts.items()) for start in HexSet(bits))

    def _from(self, way: int) -> Bits:
        return self.starts.get(way, 0)


def _shifted(bits: Bits, way: int) -> Bits:
    return bits << way if way > 0 else bits >> -way


def _inside(lanes: int, shift: int) -> range:
    """The lanes from which this shift stays on the map."""
    return range(max(0, -shift), lanes - max(0, shift))


def _spaced(lanes: range, width: int) -> Bits:
    """A bit at the start of each of these lanes, if a lane has so many bits."""
    one = "1".zfill(lanes.step * width)
    return int(one * len(lanes) or "0", 2) << lanes.start * width


def _neighbourly(grid: HexGrid) -> Iterator[tuple[int, tuple[int, int]]]:
    """For an even lane and an odd one, how many columns and rows away each neighbour lies."""
    sample = HexGrid(5, 5, grid.orientation, grid.stagger)
    for lane in (1, 2):
        for near in sample.neighbours(lane * 5 + lane):
            column, row = sample.column_row(near)
            yield lane % 2, (column - lane, row - lane)
