"""What tracing supply needs in any game of hexes. Sets of hexes are bits, so that a whole front moves at once."""

from collections.abc import Iterable, Mapping

from efsdesk.board import HexGrid, Space
from efsdesk.board.bits import Bits, HexSet, Steps, bits_of
from efsdesk.engine.position import Position
from efsdesk.engine.state import Value


class Spread:
    """All that some steps reach, within `limit` if there is one. `rings[n]` are the hexes n steps from a start."""

    def __init__(self, grid: HexGrid, steps: Steps, starts: Bits, limit: int | None = None) -> None:
        self._grid, self._steps = grid, steps
        self.rings, reached = [starts], starts
        while self.rings[-1] and (limit is None or len(self.rings) <= limit):
            wider = reached | steps.onward(self.rings[-1])
            self.rings.append(wider ^ reached)
            reached = wider
        self.hexes = HexSet(reached)

    def length(self, space: Space) -> int:
        bit = 1 << space
        return next(length for length, ring in enumerate(self.rings) if ring & bit)

    def path(self, space: Space) -> list[Space]:
        """From a start to a hex that is reached."""
        path = [space]
        for ring in reversed(self.rings[: self.length(space)]):
            here = path[-1]
            path.append(min(n for n in self._grid.neighbours(here) if ring >> n & 1 and (n, here) in self._steps))
        return path[::-1]


def kept_bits(now: Position, key: object, spaces: Iterable[Space]) -> Bits:
    """For a large set or table of hexes, of which a move changes few."""
    return now.carried((_Kept, key), (), _Kept).of(spaces)


class _Kept:
    def __init__(self) -> None:
        self._source: Iterable[Space] = ()
        self._spaces, self._bits = frozenset[Space](), 0

    def of(self, source: Iterable[Space]) -> Bits:
        if source is not self._source:
            spaces = frozenset(source)
            self._source, self._spaces, self._bits = source, spaces, self._bits ^ bits_of(spaces ^ self._spaces)
        return self._bits


def ground_of(
    now: Position, side: str, listed: Mapping[Space, str], default: str | None, taken: Mapping[Space, Value]
) -> Bits:
    """The hexes that a side owns: as the set-up has `listed` them or by its `default`, unless since `taken`."""

    def at_the_start() -> Bits:
        return _owned(listed, side) | (~bits_of(listed) if default == side else 0)

    def work() -> Bits:
        return now.carried(("first ground", side), (), at_the_start) & ~bits_of(taken) | _owned(taken, side)

    return now.carried(("ground", side), (taken,), work)


def _owned(owners: Mapping[Space, Value], side: str) -> Bits:
    return bits_of(space for space, owner in owners.items() if owner == side)
