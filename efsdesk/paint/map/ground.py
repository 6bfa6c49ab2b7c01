"""Woods, hills, marsh and sea, merged into natural shapes, with shaded slopes and shallows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import starmap

from PySide6.QtGui import QPainterPath

from efsdesk.paint.map.chunk import Chunk, first_lattice
from efsdesk.paint.map.lattice import STEPS, Lattice, Node, around, scatter
from efsdesk.paint.map.rims import Mark, Side, after, coast_mark, land_mark, ragged_path, smooth_path
from efsdesk.paint.map.sketch import FINE_SCALE, Ink, Layer, Sketch, Stroke, order_of
from efsdesk.paint.pens import box_round, grown, square
from efsdesk.paint.theme import Theme

_SHALLOWS = (8, 19)
_SLOPES = (8, 17)
_VARIANTS = 17
# Across or down, the furthest that an outline lies from the centre of a hex.
_RIM_REACH = 80

_Marker = Callable[[Node, int], Mark]
_Band = tuple[Ink, Callable[[float], float]]
"""A tint inside the rim, and its breadth by how far the rim faces away from the light."""


def sketch_ground(chunk: Chunk, kind: str) -> list[Sketch]:
    """One sketch for each patch of a kind of terrain."""
    theme, lattice = chunk.theme, chunk.lattice
    covered = chunk.covered(kind) if theme.terrain(kind).fill else set()
    if not (own := covered & chunk.own):
        return []
    joining, sketches = covered | chunk.water, []
    lone = {node for node in own if joining.isdisjoint(around(node))}
    for node in sorted(lone):
        shared, centre = partial(_lone_hex, theme, kind, lattice.flat, scatter(node) % _VARIANTS), lattice.point(node)
        sketches.append(Sketch(square(centre, 2 * _RIM_REACH), shared, centre))
    mark = _marker(theme, kind, lattice, covered, chunk.water)
    for patch in _patches(own - lone, covered):
        box = grown(box_round(map(lattice.point, patch)), _RIM_REACH)
        sketches.append(Sketch(box, partial(_strokes, theme, kind, lattice, patch, own, mark)))
    return sketches


@lru_cache(maxsize=512)
def _lone_hex(theme: Theme, kind: str, flat: bool, variant: int) -> tuple[Stroke, ...]:
    """A patch of one hex, round (0, 0). Scattered terrain is mostly these, so a few shapes serve for all."""
    lattice, node = first_lattice(flat, False), (0, 2 * variant)
    strokes = _strokes(theme, kind, lattice, [node], {node}, _marker(theme, kind, lattice, {node}, set()))
    x, y = lattice.point(node)
    return tuple((ink, path.translated(-x, -y)) for ink, path in strokes)


def _marker(theme: Theme, kind: str, lattice: Lattice, covered: set[Node], water: set[Node]) -> _Marker:
    return partial(coast_mark if theme.terrain(kind).water else land_mark, lattice, covered, water)


def _strokes(
    theme: Theme, kind: str, lattice: Lattice, patch: list[Node], own: set[Node], mark: _Marker
) -> Iterable[Stroke]:
    style, (fill, edge, bands) = theme.terrain(kind), _inks(theme, kind)
    paths: defaultdict[Ink, QPainterPath] = defaultdict(QPainterPath)
    for loop in _loops(patch):
        inside = QPainterPath()
        for stretch in _stretches(loop, own):
            if isinstance(stretch, tuple):
                go_to = inside.lineTo if inside.elementCount() else inside.moveTo
                go_to(*lattice.point(stretch))
                continue
            marks = list(starmap(mark, stretch))
            line = ragged_path(lattice, stretch, marks) if style.water else smooth_path(marks)
            go_along = inside.connectPath if inside.elementCount() else inside.addPath
            go_along(line)
            if style.edge:
                paths[edge].addPath(line)
            for ink, breadth in bands:
                paths[ink].addPath(_band(line, marks, breadth, lattice.flat))
        paths[fill].addPath(inside)
    return paths.items()


@lru_cache(maxsize=128)
def _inks(theme: Theme, kind: str) -> tuple[Ink, Ink, list[_Band]]:
    """Those of the fill, the edge and the bands."""
    style, order, bands = theme.terrain(kind), order_of(kind, theme.terrains), list[_Band]()
    if style.shallows:
        bands += [(Ink(Layer.SHALLOWS, n, style.shallows), partial(max, wide)) for n, wide in enumerate(_SHALLOWS)]
    if style.relief:
        bands += [(Ink(Layer.RELIEF, n, theme.shade), partial(_slope, wide)) for n, wide in enumerate(_SLOPES)]
        bands.append((Ink(Layer.RELIEF, -1, theme.light), partial(_slope, -_SLOPES[-1])))
    if style.water:
        # The water hides half of its line.
        shore = Ink(Layer.SHORE, order, style.edge, 2 * style.edge_width, 0, 1.5, flat=True)
        return Ink(Layer.WATER, order, style.fill), shore, bands
    edge = Ink(Layer.GROUND, order + 0.5, style.edge, style.edge_width, FINE_SCALE, flat=True)
    return Ink(Layer.GROUND, order, style.fill), edge, bands


def _slope(breadth: float, away: float) -> float:
    return max(0, breadth * (away + 0.25))


def _band(line: QPainterPath, marks: Sequence[Mark], breadth: Callable[[float], float], flat: bool) -> QPainterPath:
    # A rim runs clockwise, or the other way on a map of pointy hexes, which is a mirror image.
    hand, inner = 1 if flat else -1, []
    for x, y, dx, dy in reversed(marks):
        # The light is in the north-west.
        inward = breadth((dy - dx) * hand * 0.707) * hand
        inner.append((x - dy * inward, y + dx * inward, -dx, -dy))
    band = QPainterPath(line)
    band.connectPath(smooth_path(inner))
    return band


def _patches(own: set[Node], covered: set[Node]) -> Iterator[list[Node]]:
    """A patch runs one hex into the next chunk, or a hairline of paper would show between them."""
    unseen = covered.intersection([(x + dx, y + dy) for x, y in own for dx, dy in STEPS]) | own
    for first in sorted(own):
        if first in unseen:
            unseen.remove(first)
            patch = [first]
            for node in patch:
                joined = [beyond for beyond in around(node) if beyond in unseen]
                unseen.difference_update(joined)
                patch += joined
            yield patch


def _loops(patch: list[Node]) -> list[list[Side]]:
    """Its outer hexsides, in order round it and round each of its holes."""
    nodes = set(patch)
    rim = [(node, side) for node in patch for side, beyond in enumerate(around(node)) if beyond not in nodes]
    left, loops = set(rim), []
    for here in rim:
        loop = []
        while here in left:
            left.remove(here)
            loop.append(here)
            here = after(nodes, *here)[1]
        if loop:
            loops.append(loop)
    return loops


def _stretches(loop: list[Side], own: set[Node]) -> Iterator[list[Side] | Node]:
    """A loop as runs of true rim that start on the chunk's own hexes, and between them the centres of other hexes.

    A centre is always well within the patch, whatever lies further off than the chunk can see.
    """
    count = len(loop)
    start = next((n for n in range(count) if loop[n - 1][0] not in own), None)
    if start is None:
        yield [*loop, loop[0]]
        return
    run: list[Side] = []
    last = None
    for n in range(start, start + count):
        node, _ = side = loop[n % count]
        if node in own:
            run.append(side)
            continue
        if run:
            yield [*run, side]
            run, last = [], None
        if node != last:
            yield (last := node)
