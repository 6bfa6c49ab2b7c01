"""A network of roads or railways, and the clearing of the knots that hexes tie in it."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import partial
from itertools import pairwise

from efsdesk.board import Border, Space, link
from efsdesk.board.search import flood
from efsdesk.editing.geo.frame import Frame

# A loop of five links or fewer goes round no hex: it is a triangle, or a rung of a ladder.
_LONGEST_KNOT = 5
_LONGEST_SPUR = 2
_LONGEST_SCRAP = 4
_LONGEST_CLASS_GAP = 4


class Network:
    """Each link has a rank, 0 for the best kind of road. No tidying parts two hexes that it keeps."""

    def __init__(self, frame: Frame, towns: Collection[Space], rivers: Collection[Border]) -> None:
        self._frame, self._towns, self._rivers = frame, towns, rivers
        self._ranks: defaultdict[Space, dict[Space, int]] = defaultdict(dict)
        self._traffic: Counter[Border] = Counter()

    def has(self, a: Space, b: Space) -> bool:
        return b in self._ranks.get(a, ())

    def links(self, rank: int | None = None) -> set[Border]:
        return {
            (a, b) for a, others in self._ranks.items() for b, own in others.items() if a < b and rank in (own, None)
        }

    def add(self, path: list[Space], rank: int, length: float) -> None:
        """`length` is that of the true line: of two ways through a knot, the longer line's is kept."""
        for a, b in pairwise(path):
            self._ranks[a][b] = self._ranks[b][a] = min(rank, self._ranks[a].get(b, rank))
            self._traffic[link(a, b)] += round(length)

    def tidy(self) -> None:
        self._close_class_gaps()
        before = None
        while (links := self.links()) != before:
            before = links
            self._untie_knots()
            self._prune_spurs()
            self._cut_corners()
        self._drop_scraps()

    def _remove(self, a: Space, b: Space) -> None:
        del self._ranks[a][b], self._ranks[b][a]

    def _is_destination(self, space: Space) -> bool:
        return space in self._towns or self._frame.on_map(space) is None

    def _close_class_gaps(self) -> None:
        """Data often classes a road lower where it passes a town, and that would cut a supply road."""
        for tip in sorted(self._ranks):
            rank, *others = sorted(self._ranks[tip].values()) or [0]
            if not others or others[0] == rank:
                continue
            own = flood([tip], partial(self._onward, rank), 3 * _LONGEST_CLASS_GAP).costs
            near = flood([tip], self._ranks.__getitem__, _LONGEST_CLASS_GAP)
            beyond = next((space for space in near.costs if space not in own and self._onward(rank, space)), None)
            if beyond is not None:
                self.add(near.path(beyond), rank, 0)

    def _onward(self, rank: int, space: Space) -> list[Space]:
        """The next hexes by links of this rank or better."""
        return [step for step, own in self._ranks[space].items() if own <= rank]

    def _untie_knots(self) -> None:
        def worth(pair: Border) -> tuple[int, bool, bool, int, Border]:
            in_town = any(space in self._towns for space in pair)
            return -self._ranks[pair[0]][pair[1]], in_town, pair not in self._rivers, self._traffic[pair], pair

        for a, b in sorted(self.links(), key=worth):
            if self.has(a, b) and self._has_way_round(a, b):
                self._remove(a, b)
                for end in (a, b):
                    self._erase(self._dead_end(end)[:_LONGEST_KNOT])

    def _has_way_round(self, a: Space, b: Space) -> bool:
        rank = self._ranks[a][b]

        def onward(space: Space) -> list[Space]:
            return [step for step in self._onward(rank, space) if (space, step) != (a, b)]

        return b in flood([a], onward, _LONGEST_KNOT - 1).costs

    def _dead_end(self, tip: Space) -> list[Space]:
        """From a tip that serves nothing back to the first junction or town."""
        path = [tip]
        while not self._is_destination(path[-1]):
            ahead = [step for step in self._ranks[path[-1]] if step not in path[-2:]]
            if len(ahead) != 1:
                break
            path += ahead
        return path

    def _erase(self, path: list[Space]) -> None:
        for a, b in pairwise(path):
            self._remove(a, b)

    def _prune_spurs(self) -> None:
        # Shortest first, so that a line which ends in a fork keeps its longer prong.
        for _, tip in sorted((len(self._dead_end(space)), space) for space in list(self._ranks)):
            spur = self._dead_end(tip)
            if len(spur) - 1 <= _LONGEST_SPUR:
                self._erase(spur)

    def _cut_corners(self) -> None:
        """Straighten a line that visits a hex only to turn back into the next one."""
        for space in sorted(self._ranks):
            if len(self._ranks[space]) != 2 or space in self._towns:
                continue
            (a, first), (b, second) = self._ranks[space].items()
            bridged = link(a, space) in self._rivers or link(space, b) in self._rivers
            if b in self._frame.grid.neighbours(a) and (bridged or link(a, b) not in self._rivers):
                self._erase([a, space, b])
                self.add([a, b], max(first, second), self._traffic[link(a, space)])

    def _drop_scraps(self) -> None:
        """Remove short pieces that join nothing, unless they run from town to town or off the map."""
        seen: set[Space] = set()
        for start in sorted(self._ranks):
            if start not in seen:
                piece = flood([start], self._ranks.__getitem__).costs
                seen.update(piece)
                if len(piece) <= _LONGEST_SCRAP and sum(map(self._is_destination, piece)) < 2:
                    for space in piece:
                        self._ranks[space].clear()
