"""What lies along hexsides: water that flows from corner to corner, and lines of works."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from efsdesk.board import HEX_SIZE, Point
from efsdesk.paint.map.chunk import Chunk
from efsdesk.paint.map.lattice import Lattice, Node, corner
from efsdesk.paint.map.sketch import (
    FINE_SCALE,
    Curve,
    Ink,
    Layer,
    Sketch,
    Stroke,
    bend,
    curve_path,
    order_of,
    point_on,
    rungs_path,
)
from efsdesk.paint.pens import between, heading, lines_path, square, stepped
from efsdesk.paint.theme import Theme

MEANDER = 4.5
# Narrower water is one dark line from afar.
_BROAD = 10


class _Reach(NamedTuple):
    """Water along one hexside, seen from a corner. The widest sorts last."""

    width: float
    kind: str
    far: Node


def sketch_borders(chunk: Chunk) -> list[Sketch]:
    theme, lattice = chunk.theme, chunk.lattice
    reaches: defaultdict[Node, dict[Node, _Reach]] = defaultdict(dict)
    sketches, links = [], chunk.borders
    walled = {(a, side) for kind in links if theme.border(kind).shape == "works" for a, _, side in links[kind]}
    for kind in sorted(links, key=lambda kind: (theme.border(kind).width, kind)):
        style = theme.border(kind)
        for a, _, side in links[kind]:
            start, end = corner(a, side), corner(a, side + 1)
            if style.shape == "flow":
                for at, far in ((start, end), (end, start)):
                    if _home(at) in chunk.own:
                        reaches[at][far] = _Reach(style.width, kind, far)
            elif a in chunk.own:
                ends = lattice.point(start), lattice.point(end)
                turns = (a, (side - 1) % 6) in walled, (a, (side + 1) % 6) in walled
                if style.shape == "frontier":
                    line = partial(_frontier, theme, kind, *ends)
                else:
                    line = partial(_works, theme, kind, lattice.point(a), *ends, turns=turns)
                sketches.append(Sketch(square(between(*ends), HEX_SIZE), line))
    for at, meeting in reaches.items():
        # Where water ends, it may run on to the middle of the next hex.
        box = square(lattice.point(at), 1.2 * HEX_SIZE if len(meeting) == 1 else 0.8 * HEX_SIZE)
        sketches.append(Sketch(box, partial(_confluence, theme, lattice, at, sorted(meeting.values()))))
        for far, reach in meeting.items():
            if (ahead := _ahead(at, far)) in chunk.water:
                mouth = partial(_mouth, theme, reach.kind, lattice.shaken(at, MEANDER), lattice.point(ahead))
                sketches.append(Sketch(box, mouth))
    return sketches


def _home(at: Node) -> Node:
    """The one of a corner's three hexes whose chunk draws it."""
    return at[0] + (2 if at[0] % 3 == 0 else -2), at[1]


def _ahead(at: Node, far: Node) -> Node:
    """The hex that a hexside points at."""
    return 2 * at[0] - far[0], 2 * at[1] - far[1]


def _confluence(theme: Theme, lattice: Lattice, at: Node, reaches: list[_Reach]) -> Iterator[Stroke]:
    for kind, curve in _flows(lattice, at, reaches):
        path, (bank, stream, ticks) = curve_path(curve), _water_inks(theme, kind)
        yield bank, path
        yield stream, path
        if length := theme.border(kind).ticks:
            yield ticks, rungs_path(curve, 3, length)


def _flows(lattice: Lattice, at: Node, reaches: list[_Reach]) -> Iterator[tuple[str, Curve]]:
    """The water round one corner, from the middle of each hexside that meets there."""
    here = lattice.shaken(at, MEANDER)
    middles = [between(here, lattice.shaken(reach.far, MEANDER)) for reach in reaches]
    if len(reaches) == 1:
        ahead = _ahead(at, reaches[0].far)
        # A river runs on off the map.
        end = lattice.point(ahead) if lattice.space(ahead) is None else here
        yield reaches[0].kind, bend(middles[0], between(middles[0], here, 0.9), end)
        return
    main, joining = bend(middles[-1], here, middles[-2]), reaches
    if reaches[-1].kind == reaches[-2].kind:
        yield reaches[-1].kind, main
        joining = reaches[:-2]
    for reach, middle in zip(joining, middles, strict=False):
        yield reach.kind, bend(middle, between(middle, here), point_on(main, 0.5))


def _mouth(theme: Theme, kind: str, start: Point, sea: Point) -> Iterator[Stroke]:
    """A river runs on to wherever the coast is. It cuts the shore's line, and lies under the sea."""
    path, (bank, stream, _) = lines_path([(start, between(start, sea, 0.6))]), _water_inks(theme, kind)
    yield bank, path
    yield stream._replace(layer=Layer.SHORE, order=math.inf), path


@lru_cache(maxsize=64)
def _water_inks(theme: Theme, kind: str) -> tuple[Ink, Ink, Ink]:
    style = theme.border(kind)
    return (
        Ink(Layer.SHORE, 0, style.edge, style.width + 3, 0, 0.9 + style.width / 12),
        Ink(Layer.STREAM, style.width, style.ink, style.width, FINE_SCALE if style.width < _BROAD else 0),
        Ink(Layer.SHORE, 0, style.edge, 1.8, FINE_SCALE),
    )


def _frontier(theme: Theme, kind: str, start: Point, end: Point) -> Iterator[Stroke]:
    """The band lies under rivers and roads, and the dashes over them, so that both show where they run together."""
    style, order = theme.border(kind), order_of(kind, theme.borders)
    if style.edge:
        yield Ink(Layer.TEXTURE, order, style.edge, 5 * style.width, 0, 3), lines_path([(start, end)])
    dashes = [(between(start, end, a), between(start, end, b)) for a, b in ((0, 0.27), (0.49, 0.51), (0.73, 1))]
    yield Ink(Layer.WORKS, order, style.ink, style.width, 0, 1), lines_path(dashes)


def _works(
    theme: Theme, kind: str, centre: Point, start: Point, end: Point, *, turns: tuple[bool, bool]
) -> Iterator[Stroke]:
    """A line of works stands inside the hex that it protects, with its teeth toward the enemy.

    `turns` says of each end whether the works go on round this hex. If not, it runs on to meet those of the next.
    """
    style, order = theme.border(kind), order_of(kind, theme.borders)
    if style.shape == "works":
        outward = heading(centre, between(start, end))
        start, end = between(start, centre, 0.25), between(end, centre, 0.25)
        feet = (between(start, end, share) for share in (0.18, 0.5, 0.82))
        tooth = ((0, -5.5), (style.ticks, 0), (0, 5.5))
        yield Ink(Layer.WORKS, order, style.ink), lines_path([stepped(f, outward, *c) for c in tooth] for f in feet)
        start, end = start if turns[0] else between(end, start, 4 / 3), end if turns[1] else between(start, end, 4 / 3)
    line = lines_path([(start, end)])
    if style.edge:
        yield Ink(Layer.WORKS, order - 0.5, style.edge, style.width + 2.4), line
    yield Ink(Layer.WORKS, order, style.ink, style.width, 0, 1), line
