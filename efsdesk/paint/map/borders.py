"""What lies along hexsides: water that flows from corner to corner, and lines of works."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from efsdesk.board import Point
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
    lines_path,
    order_of,
    point_on,
    rungs_path,
    sketch_of,
)
from efsdesk.paint.pens import between, heading, stepped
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
            elif a in chunk.own and style.shape == "frontier":
                sketches.append(sketch_of(_frontier(theme, kind, lattice.point(start), lattice.point(end))))
            elif a in chunk.own:
                turns = (a, (side - 1) % 6) in walled, (a, (side + 1) % 6) in walled
                sketches.append(sketch_of(_works(theme, kind, *map(lattice.point, (a, start, end)), turns=turns)))
    for at, meeting in reaches.items():
        sketches.append(_confluence(theme, lattice, at, tuple(sorted(meeting.values()))))
        for far, reach in meeting.items():
            if (ahead := _ahead(at, far)) in chunk.water:
                sketches.append(_mouth(theme, reach.kind, lattice.shaken(at, MEANDER), lattice.point(ahead)))
    return sketches


def _home(at: Node) -> Node:
    """The one of a corner's three hexes whose chunk draws it."""
    return at[0] + (2 if at[0] % 3 == 0 else -2), at[1]


def _ahead(at: Node, far: Node) -> Node:
    """The hex that a hexside points at."""
    return 2 * at[0] - far[0], 2 * at[1] - far[1]


@lru_cache(maxsize=1024)
def _confluence(theme: Theme, lattice: Lattice, at: Node, reaches: tuple[_Reach, ...]) -> Sketch:
    """Kept, since an edit leaves most of a chunk's corners as they were."""
    return sketch_of(stroke for kind, curve in _flows(lattice, at, reaches) for stroke in _water(theme, kind, curve))


def _flows(lattice: Lattice, at: Node, reaches: tuple[_Reach, ...]) -> Iterator[tuple[str, Curve]]:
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


def _water(theme: Theme, kind: str, curve: Curve) -> Iterator[Stroke]:
    path, (bank, stream, ticks) = curve_path(curve), _water_inks(theme, kind)
    yield bank, path
    yield stream, path
    if length := theme.border(kind).ticks:
        yield ticks, rungs_path(curve, 3, length)


def _mouth(theme: Theme, kind: str, start: Point, sea: Point) -> Sketch:
    """A river runs on to wherever the coast is. It cuts the shore's line, and lies under the sea."""
    path, (bank, stream, _) = lines_path([(start, between(start, sea, 0.6))]), _water_inks(theme, kind)
    return sketch_of(((bank, path), (stream._replace(layer=Layer.SHORE, order=math.inf), path)))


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
