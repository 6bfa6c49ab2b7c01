"""Woods, hills, marsh and sea, merged into natural shapes."""

from efsdesk.board import Point
from efsdesk.paint.chunk import FINE_SCALE, Chunk, Curve, Ink, Layer, order_of
from efsdesk.paint.lattice import STEPS, Lattice, Node, corner, scatter
from efsdesk.paint.pens import between, heading, stepped

_CORNER_SHAKE = 6.5
_SIDE_SHAKE = 5.0


def add_ground(chunk: Chunk) -> None:
    for kind in chunk.board.terrain:
        style = chunk.theme.terrain(kind)
        covered = chunk.covered(kind) if style.fill else set()
        if covered.isdisjoint(chunk.own):
            continue
        order = order_of(kind, chunk.theme.terrains)
        if style.water:
            fill, edge = Ink(Layer.WATER, order, style.fill), Ink(Layer.SHORE, order, style.edge, 3.2, 0, 1.5)
        else:
            fill = Ink(Layer.GROUND, order, style.fill)
            edge = Ink(Layer.GROUND, order + 0.5, style.edge, 1.2, FINE_SCALE, flat=True)
        # The fill runs one hex into the next chunk, or a hairline of paper would show between them.
        for loop in _loops(covered & chunk.overlap):
            path = chunk.path(fill)
            marks = [_mark(chunk.lattice, node, side) for node, side in loop]
            path.moveTo(*marks[0][0])
            for index, (node, side) in enumerate(loop):
                (start, leaving), (end, arriving) = marks[index], marks[(index + 1) % len(loop)]
                curve: Curve = (start, stepped(start, leaving, 19), stepped(end, arriving, -19), end)
                path.cubicTo(*curve[1], *curve[2], *end)
                if style.edge and node in chunk.own and _beyond(node, side) not in covered:
                    chunk.add_curve(edge, curve)


def _beyond(node: Node, side: int) -> Node:
    return node[0] + STEPS[side][0], node[1] + STEPS[side][1]


def _loops(nodes: set[Node]) -> list[list[tuple[Node, int]]]:
    """The outer hexsides of a set of hexes, in order round each outline."""
    rim = [
        ((x, y), side) for x, y in sorted(nodes) for side, (dx, dy) in enumerate(STEPS) if (x + dx, y + dy) not in nodes
    ]
    left, loops = set(rim), []
    for node, side in rim:
        loop = []
        while (node, side) in left:
            left.remove((node, side))
            loop.append((node, side))
            onward = _beyond(node, (side + 1) % 6)
            node, side = (onward, (side - 1) % 6) if onward in nodes else (node, (side + 1) % 6)
        if loop:
            loops.append(loop)
    return loops


def _mark(lattice: Lattice, node: Node, side: int) -> tuple[Point, Point]:
    """Where an outline passes a hexside, and its direction there."""
    a, b = corner(node, side), corner(node, side + 1)
    start, end = lattice.shaken(a, _CORNER_SHAKE), lattice.shaken(b, _CORNER_SHAKE)
    way = heading(start, end)
    aside = (scatter((a[0] + b[0], a[1] + b[1]), 1) / 32768 - 1) * _SIDE_SHAKE
    return stepped(between(start, end), way, 0, aside if a < b else -aside), way
