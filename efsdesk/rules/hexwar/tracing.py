"""What tracing supply needs in any game of hexes. Sets of hexes are bits, so that a whole front moves at once."""

from collections.abc import Hashable, Iterable, Mapping

from efsdesk.board import HexGrid, Space
from efsdesk.board.bits import Bits, HexSet, Steps, bits_of
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import Position
from efsdesk.engine.scenario import Scenario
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


def kept_bits(now: Position, key: Hashable, spaces: Iterable[Space]) -> Bits:
    """For a large set or table of hexes, of which a move changes few."""
    return _kept(now.scenario, key).of(spaces)


@cached
def _kept(scenario: Scenario, key: Hashable) -> "_Kept":
    return _Kept()


class _Kept:
    def __init__(self) -> None:
        self._source: Iterable[Space] = ()
        self._spaces, self._bits = frozenset[Space](), 0

    def of(self, source: Iterable[Space]) -> Bits:
        if source is not self._source:
            spaces = frozenset(source)
            self._source, self._spaces, self._bits = source, spaces, self._bits ^ bits_of(spaces ^ self._spaces)
        return self._bits


@cached
def ground_of(
    scenario: Scenario, side: str, default: str | None, *, listed: Mapping[Space, str], taken: Mapping[Space, Value]
) -> Bits:
    """The hexes that a side owns: as the set-up has `listed` them or by its `default`, unless since `taken`."""
    return _first_ground(scenario, side, default, listed=listed) & ~bits_of(taken) | _owned(taken, side)


@cached
def _first_ground(scenario: Scenario, side: str, default: str | None, *, listed: Mapping[Space, str]) -> Bits:
    return _owned(listed, side) | (~bits_of(listed) if default == side else 0)


def _owned(owners: Mapping[Space, Value], side: str) -> Bits:
    return bits_of(space for space, owner in owners.items() if owner == side)
