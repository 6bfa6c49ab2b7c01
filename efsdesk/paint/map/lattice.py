"""Whole-number coordinates for hex centres and corners, reaching past the edge of the map.

Shapes are built from nodes, so two chunks that build the same corner agree on it exactly.
"""

import math

from efsdesk.board import HEX_SIZE, HexGrid, Point, Space

Node = tuple[int, int]

# As in HexGrid: neighbour n lies across corners n and n + 1.
STEPS: tuple[Node, ...] = ((0, -2), (3, -1), (3, 1), (0, 2), (-3, 1), (-3, -1))
CORNERS: tuple[Node, ...] = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))

_ACROSS = HEX_SIZE / math.sqrt(3) / 2
_ALONG = HEX_SIZE / 2


def scatter(node: Node, salt: int = 0) -> int:
    """Sixteen bits that look random, and are always the same for a node."""
    mixed = (node[0] * 374761393 + node[1] * 668265263 + salt * 1442695041) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 13) * 1274126177) & 0xFFFFFFFF
    return mixed >> 16 ^ mixed & 0xFFFF


def around(node: Node) -> list[Node]:
    x, y = node
    return [(x + dx, y + dy) for dx, dy in STEPS]


def corner(node: Node, number: int) -> Node:
    dx, dy = CORNERS[number % 6]
    return node[0] + dx, node[1] + dy


class Lattice:
    def __init__(self, grid: HexGrid) -> None:
        self.grid = grid
        self.flat = grid.orientation == "flat"
        self._odd = grid.stagger == "odd"
        self.pitch = (3 * _ACROSS, HEX_SIZE) if self.flat else (HEX_SIZE, 3 * _ACROSS)

    def node_at(self, column: int, row: int) -> Node:
        lane, place = (column, row) if self.flat else (row, column)
        return 3 * lane + 2, 2 * place + 1 + (lane + self._odd) % 2

    def node(self, space: Space) -> Node:
        row, column = divmod(space, self.grid.columns)
        return self.node_at(column, row)

    def column_row(self, node: Node) -> tuple[int, int]:
        lane, place = node[0] // 3, (node[1] - 1) // 2
        return (lane, place) if self.flat else (place, lane)

    def space(self, node: Node) -> Space | None:
        return self.grid.at(*self.column_row(node))

    def point(self, node: Node) -> Point:
        across, along = node[0] * _ACROSS, node[1] * _ALONG
        return (across, along) if self.flat else (along, across)

    def shaken(self, node: Node, reach: float) -> Point:
        """The node's place, up to `reach` off in each direction."""
        bits, across, along = scatter(node), node[0] * _ACROSS, node[1] * _ALONG
        dx, dy = ((bits & 255) / 127.5 - 1) * reach, ((bits >> 8) / 127.5 - 1) * reach
        return (across + dx, along + dy) if self.flat else (along + dx, across + dy)

    def hexside(self, a: Space, b: Space) -> tuple[Point, Point]:
        """The ends of the side between two hexes."""
        node, beyond = self.node(a), self.node(b)
        side = STEPS.index((beyond[0] - node[0], beyond[1] - node[1]))
        return self.point(corner(node, side)), self.point(corner(node, side + 1))
