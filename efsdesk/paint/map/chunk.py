"""A block of hexes whose shapes are built together, and what lies in and round it."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import chain, compress
from operator import itemgetter

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE, Board, Border, HexGrid, Space, link
from efsdesk.paint.map.lattice import STEPS, Lattice, Node, around
from efsdesk.paint.pens import sides
from efsdesk.paint.theme import Theme

CHUNK = 6
"""Hexes along each side of a chunk. It is even, so all chunks are staggered alike."""

Key = tuple[int, int]
Link = tuple[Node, Node, int]
"""Two hexes, and the side of the first on which the second lies."""

_Getter = Callable[[list[int]], tuple[int, ...]]

_STEPS = range(-2, CHUNK + 2)


def keys_near(lattice: Lattice, rect: QRectF, margin: float = HEX_SIZE) -> list[Key]:
    """The chunks with a hex within `margin` of a rectangle. By default, those whose shapes can reach into it."""
    grid, (wide, high) = lattice.grid, lattice.pitch
    left, top, right, bottom = sides(rect.adjusted(-margin, -margin, margin, margin))
    columns = range(max(0, int(left / wide - 1) // CHUNK), min(int(right / wide), grid.columns - 1) // CHUNK + 1)
    rows = range(max(0, int(top / high - 1) // CHUNK), min(int(bottom / high), grid.rows - 1) // CHUNK + 1)
    return [(column, row) for row in rows for column in columns]


class Chunk:
    """Every shape depends only on hexes at most two away, so chunks meet without a seam.

    A hex off the map counts as the nearest one on it, so terrain runs out to the map's edge. `own` has those too.
    """

    def __init__(self, board: Board, theme: Theme, lattice: Lattice, key: Key) -> None:
        self.board, self.theme, self.lattice, self._key = board, theme, lattice, key
        grid, left, top = lattice.grid, key[0] * CHUNK, key[1] * CHUNK
        dx, dy = (3 * left, 2 * top) if lattice.flat else (3 * top, 2 * left)
        self._nodes = [(x + dx, y + dy) for x, y in _first_nodes(lattice.flat, grid.stagger == "odd")]
        columns = [min(max(left + step, 0), grid.columns - 1) for step in _STEPS]
        starts = [min(max(top + step, 0), grid.rows - 1) * grid.columns for step in _STEPS]
        self._stand_ins = [start + column for start in starts for column in columns]
        if not grid.absent.isdisjoint(self._stand_ins):
            self._stand_ins = [_present(grid, space) for space in self._stand_ins]
        across, down = _owned(left, grid.columns), _owned(top, grid.rows)
        self.own = set(compress(self._nodes, [row and column for row in down for column in across]))

    def covered(self, kind: str) -> set[Node]:
        """The nearby hexes that hold a kind of terrain."""
        return set(compress(self._nodes, map(self.board.terrain[kind].__contains__, self._stand_ins)))

    @cached_property
    def water(self) -> set[Node]:
        return {node for kind in self.board.terrain if self.theme.terrain(kind).water for node in self.covered(kind)}

    @cached_property
    def borders(self) -> dict[str, list[Link]]:
        firsts, seconds = self._ends
        # A border may face either way.
        near = {*zip(firsts, seconds, strict=True), *zip(seconds, firsts, strict=True)}
        return {kind: self._links(pairs & near) for kind, pairs in self.board.borders.items()}

    @cached_property
    def routes(self) -> dict[str, list[Link]]:
        near = set(zip(*self._ends, strict=True))
        return {kind: self._links(pairs & near) for kind, pairs in self.board.routes.items()}

    @cached_property
    def wet(self) -> set[tuple[Node, int]]:
        """The sides of hexes that have water along them."""
        flows = (links for kind, links in self.borders.items() if self.theme.border(kind).shape == "flow")
        return {bank for a, b, side in chain(*flows) for bank in ((a, side), (b, (side + 3) % 6))}

    def _links(self, pairs: Iterable[Border]) -> list[Link]:
        found = []
        for first, second in sorted(pairs):
            a, b = self._node_of[first], self._node_of[second]
            found.append((a, b, STEPS.index((b[0] - a[0], b[1] - a[1]))))
        return found

    @cached_property
    def _spaces(self) -> list[Space]:
        grid, left, top = self.lattice.grid, self._key[0] * CHUNK, self._key[1] * CHUNK
        # Past a side of the map, a hex would have the number of one on the other side.
        nowhere = -(grid.rows + len(_STEPS)) * grid.columns
        columns = [left + step if 0 <= left + step < grid.columns else nowhere for step in _STEPS]
        return [(top + step) * grid.columns + column for step in _STEPS for column in columns]

    @cached_property
    def _node_of(self) -> dict[Space, Node]:
        return dict(zip(self._spaces, self._nodes, strict=True))

    @cached_property
    def _ends(self) -> tuple[tuple[Space, ...], tuple[Space, ...]]:
        """The lower and the higher numbers of the neighbours that matter."""
        firsts, seconds = _first_links(self.lattice.flat, self.lattice.grid.stagger == "odd")
        return firsts(self._spaces), seconds(self._spaces)


def _owned(first: int, count: int) -> list[bool]:
    """For each of `_STEPS`, whether that column or row is the chunk's own or lies just off the map beside it."""
    return [
        -1 <= first + step <= count and 0 <= min(max(first + step, 0), count - 1) - first < CHUNK for step in _STEPS
    ]


def _present(grid: HexGrid, space: int) -> int:
    return next((near for near in grid.around(space) if near is not None), space) if space in grid.absent else space


@cache
def first_lattice(flat: bool, odd: bool) -> Lattice:
    """That of a map's first chunk. Any other is the same, moved."""
    return Lattice(HexGrid(CHUNK, CHUNK, "flat" if flat else "pointy", "odd" if odd else "even"))


@cache
def _first_nodes(flat: bool, odd: bool) -> list[Node]:
    return [first_lattice(flat, odd).node_at(column, row) for row in _STEPS for column in _STEPS]


@cache
def _first_links(flat: bool, odd: bool) -> tuple[_Getter, _Getter]:
    """From a list in the order of `_first_nodes`, they get the earlier and the later of each two neighbours.

    Two that are both in the outermost ring shape nothing in the chunk.
    """
    places = {node: place for place, node in enumerate(_first_nodes(flat, odd))}
    inner = (node for node in places if all(there in places for there in around(node)))
    links = sorted({link(places[node], places[there]) for node in inner for there in around(node)})
    firsts, seconds = zip(*links, strict=True)
    return itemgetter(*firsts), itemgetter(*seconds)
