"""Woods, hills, marsh and sea, merged into natural shapes."""

import math

from PySide6.QtGui import QPainterPath

from efsdesk.paint.map.chunk import Chunk
from efsdesk.paint.map.lattice import CORNERS, STEPS, Lattice, Node, around, scatter
from efsdesk.paint.map.sketch import FINE_SCALE, Ink, Layer, Sketch, order_of, sketch_of

_CORNER_SHAKE = 6.5
_SIDE_SHAKE = 5.0
# How far an outline keeps its direction on each side of a hexside's middle.
_PULL = 19

_Side = tuple[Node, int]


def sketch_ground(chunk: Chunk, kind: str) -> list[Sketch]:
    """One sketch for each patch of a kind of terrain."""
    style = chunk.theme.terrain(kind)
    covered = chunk.covered(kind) if style.fill else set()
    if not (own := covered & chunk.own):
        return []
    order = order_of(kind, chunk.theme.terrains)
    if style.water:
        fill, edge = Ink(Layer.WATER, order, style.fill), Ink(Layer.SHORE, order, style.edge, 3.2, 0, 1.5)
    else:
        fill = Ink(Layer.GROUND, order, style.fill)
        edge = Ink(Layer.GROUND, order + 0.5, style.edge, 1.2, FINE_SCALE, flat=True)
    sketches = []
    for rim in _rims(own, covered):
        inside, outline = QPainterPath(), QPainterPath()
        for loop in _loops(rim):
            _trace(_marks(chunk.lattice, loop), [node in own for node, _ in loop], inside, outline)
        sketches.append(sketch_of([(fill, inside), (edge, outline)] if style.edge else [(fill, inside)]))
    return sketches


def _rims(own: set[Node], covered: set[Node]) -> list[list[_Side]]:
    """The outer hexsides of each patch.

    A patch runs one hex into the next chunk, or a hairline of paper would show between them.
    """
    nodes = covered.intersection([(x + dx, y + dy) for x, y in own for dx, dy in STEPS]) | own
    unseen, rims = set(nodes), []
    for first in sorted(own):
        if first in unseen:
            unseen.remove(first)
            patch, rim = [first], []
            for node in patch:
                for side, beyond in enumerate(around(node)):
                    if beyond not in nodes:
                        rim.append((node, side))
                    elif beyond in unseen:
                        unseen.remove(beyond)
                        patch.append(beyond)
            rims.append(rim)
    return rims


def _loops(rim: list[_Side]) -> list[list[_Side]]:
    """A patch's outer hexsides in order round it, and round each of its holes."""
    left, whole, loops = set(rim), set(rim), []
    for here in rim:
        loop = []
        while here in left:
            left.remove(here)
            loop.append(here)
            node, side = here
            here = node, (side + 1) % 6
            if here not in whole:
                dx, dy = STEPS[here[1]]
                here = (node[0] + dx, node[1] + dy), (side - 1) % 6
        if loop:
            loops.append(loop)
    return loops


def _marks(lattice: Lattice, loop: list[_Side]) -> list[tuple[float, float, float, float]]:
    """Where an outline passes each hexside, and its pull there."""
    corners = [(x + CORNERS[side][0], y + CORNERS[side][1]) for (x, y), side in loop]
    marks, a = [], corners[0]
    ax, ay = lattice.shaken(a, _CORNER_SHAKE)
    for b in (*corners[1:], a):
        bx, by = lattice.shaken(b, _CORNER_SHAKE)
        length = math.hypot(bx - ax, by - ay)
        dx, dy = (bx - ax) / length, (by - ay) / length
        aside = (scatter((a[0] + b[0], a[1] + b[1]), 1) / 32768 - 1) * (_SIDE_SHAKE if a < b else -_SIDE_SHAKE)
        marks.append(((ax + bx) / 2 - dy * aside, (ay + by) / 2 + dx * aside, dx * _PULL, dy * _PULL))
        a, ax, ay = b, bx, by
    return marks


def _trace(
    marks: list[tuple[float, float, float, float]], owned: list[bool], inside: QPainterPath, outline: QPainterPath
) -> None:
    """Add a loop to `inside`, and to `outline` the stretches of it that start on the chunk's own hexes."""
    loop, whole, drawing = QPainterPath(), all(owned), False
    x, y, dx, dy = marks[0]
    loop.moveTo(x, y)
    for (to_x, to_y, to_dx, to_dy), own in zip((*marks[1:], marks[0]), owned, strict=True):
        loop.cubicTo(x + dx, y + dy, to_x - to_dx, to_y - to_dy, to_x, to_y)
        if own and not whole:
            if not drawing:
                outline.moveTo(x, y)
            outline.cubicTo(x + dx, y + dy, to_x - to_dx, to_y - to_dy, to_x, to_y)
        x, y, dx, dy, drawing = to_x, to_y, to_dx, to_dy, own
    inside.addPath(loop)
    if whole:
        outline.addPath(loop)
