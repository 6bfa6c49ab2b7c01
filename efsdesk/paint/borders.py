"""What lies along hexsides: water that flows from corner to corner, and lines of works."""

from collections import defaultdict
from typing import NamedTuple

from efsdesk.board import Point
from efsdesk.paint.chunk import FINE_SCALE, Chunk, Curve, Ink, Layer, bend, order_of, point_on
from efsdesk.paint.lattice import Node, corner, side_between
from efsdesk.paint.pens import between, heading, stepped

_MEANDER = 4.5
# Narrower water is one dark line from afar.
_BROAD = 10


class _Reach(NamedTuple):
    """Water along one hexside, seen from a corner. The widest sorts last."""

    width: float
    kind: str
    far: Node


def add_borders(chunk: Chunk) -> set[tuple[Node, Node]]:
    """Returns the pairs of hexes with water between them, both ways round."""
    reaches: defaultdict[Node, dict[Node, _Reach]] = defaultdict(dict)
    wet = set()
    for kind in sorted(chunk.board.borders, key=lambda kind: (chunk.theme.border(kind).width, kind)):
        style = chunk.theme.border(kind)
        for a, b in chunk.links(chunk.board.borders[kind]):
            side = side_between(a, b)
            start, end = corner(a, side), corner(a, side + 1)
            if style.shape == "flow":
                wet |= {(a, b), (b, a)}
                reaches[start][end] = _Reach(style.width, kind, end)
                reaches[end][start] = _Reach(style.width, kind, start)
            elif a in chunk.own:
                _add_works(chunk, kind, a, chunk.lattice.point(start), chunk.lattice.point(end))
    if reaches:
        kinds = [kind for kind in chunk.board.terrain if chunk.theme.terrain(kind).water]
        sea = {node for kind in kinds for node in chunk.covered(kind)}
        for at, meeting in reaches.items():
            if _hexes_at(at)[0] in chunk.own:
                _add_flow(chunk, at, sorted(meeting.values()), sea)
    return wet


def _hexes_at(at: Node) -> tuple[Node, Node, Node]:
    x, y = at
    way = 1 if x % 3 == 0 else -1
    return (x + 2 * way, y), (x - way, y - 1), (x - way, y + 1)


def _add_flow(chunk: Chunk, at: Node, reaches: list[_Reach], sea: set[Node]) -> None:
    """The water round one corner, from the middle of each hexside that meets there."""
    lattice = chunk.lattice
    here = lattice.shaken(at, _MEANDER)
    middles = [between(here, lattice.shaken(reach.far, _MEANDER)) for reach in reaches]
    if len(reaches) == 1:
        ahead = min(_hexes_at(at), key=lambda node: _toward(at, reaches[0].far, node))
        # A river runs on into the sea, or off the map.
        runs_on = 0.55 if ahead in sea else 1.0 if lattice.space(ahead) is None else 0
        end = between(here, lattice.point(ahead), runs_on)
        _add_water(chunk, reaches[0].kind, bend(middles[0], between(middles[0], here, 0.9), end))
        return
    main = bend(middles[-1], here, middles[-2])
    joint = point_on(main, 0.5)
    if reaches[-1].kind == reaches[-2].kind:
        _add_water(chunk, reaches[-1].kind, main)
        joining = len(reaches) - 2
    else:
        joining = len(reaches)
    for reach, middle in zip(reaches[:joining], middles, strict=False):
        _add_water(chunk, reach.kind, bend(middle, between(middle, here), joint))


def _toward(at: Node, far: Node, node: Node) -> int:
    return (far[0] - at[0]) * (node[0] - at[0]) + 3 * (far[1] - at[1]) * (node[1] - at[1])


def _add_water(chunk: Chunk, kind: str, curve: Curve) -> None:
    style = chunk.theme.border(kind)
    chunk.add_curve(Ink(Layer.SHORE, 0, style.edge, style.width + 3, 0, 0.9 + style.width / 12), curve)
    chunk.add_curve(Ink(Layer.STREAM, style.width, style.ink, style.width, FINE_SCALE * (style.width < _BROAD)), curve)
    if style.ticks:
        for t in (1 / 6, 1 / 2, 5 / 6):
            place = point_on(curve, t)
            way = heading(place, point_on(curve, t + 0.01))
            ends = (stepped(place, way, 0, side * style.ticks / 2) for side in (-1, 1))
            chunk.add_lines(Ink(Layer.SHORE, 0, style.edge, 1.8, FINE_SCALE), *ends)


def _add_works(chunk: Chunk, kind: str, home: Node, start: Point, end: Point) -> None:
    """A line of works stands inside the hex that it protects, with its teeth toward the enemy."""
    style = chunk.theme.border(kind)
    order = order_of(kind, chunk.theme.borders)
    if style.shape == "works":
        centre = chunk.lattice.point(home)
        outward = heading(centre, between(start, end))
        start, end = between(start, centre, 0.25), between(end, centre, 0.25)
        for share in (0.18, 0.5, 0.82):
            foot = between(start, end, share)
            corners = ((0, -5.5), (style.ticks, 0), (0, 5.5))
            chunk.add_lines(Ink(Layer.WORKS, order, style.ink), *(stepped(foot, outward, *c) for c in corners))
    if style.edge:
        chunk.add_lines(Ink(Layer.WORKS, order - 0.5, style.edge, style.width + 2.4), start, end)
    chunk.add_lines(Ink(Layer.WORKS, order, style.ink, style.width, 0, 1), start, end)
