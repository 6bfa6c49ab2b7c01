"""A position on the map: stacks, markers and pontoons, with the zones and lines of overlays.py."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, AreaMap, Board, Border, Point, Space
from efsdesk.engine.display import Counter, Face, Marker, Picture
from efsdesk.paint.art import Art, symbol_art, symbols
from efsdesk.paint.counters.arrows import facing_arrow, fitted
from efsdesk.paint.counters.faces import COUNTER_SIZE, has_printed_arrow, paint_face, paint_lying, paint_moved
from efsdesk.paint.counters.minefields import paint_mine_signs, paint_minefields
from efsdesk.paint.counters.overlays import paint_lines, paint_zone
from efsdesk.paint.lettering.fonts import draw_text
from efsdesk.paint.map.area_tokens import TOKEN_REACH, place_tokens
from efsdesk.paint.pens import Pulse, bearing, between, grown, heading, saved, sides, square, stepped
from efsdesk.paint.theme import Theme

_STACK_STEP = 4.5
_STACK_SPREAD = 13.0
# A counter that faces a hexside is a little smaller, and the tip of its arrow is this far from the hex's centre.
_FACING_SIZE, _ARROW_TIP = 62.0, 60.0
_MAKING_ROOM = 14.0
# Where a marker's text goes, if not at the bottom of the hex.
_TEXT_PLACES = {
    "objective": (-45.0, 0.8),
    "interdiction": (49.0, -31.0),
    "breached": (-30.0, 40.0),
    "resource-points": (-31.5, -43.5),
    "port-hits": (46.5, 22.0),
    "airbase-hits": (46.5, -24.0),
}


def paint_picture(
    painter: QPainter,
    board: Board,
    picture: Picture,
    theme: Theme,
    rect: QRectF,
    *,
    counters: bool = True,
    trails: bool = True,
    pulse: Pulse = lambda: None,
) -> None:
    """All of a position that shows in `rect`."""
    for zone in picture.overlay.zones:
        paint_zone(painter, board, zone, theme, rect)
    paint_crossings(painter, board, picture.crossings, theme, rect)
    paint_markers(painter, board, picture.markers, theme, rect)
    paint_minefields(painter, board, picture.minefields, theme, rect)
    lines = picture.overlay.lines
    paint_lines(painter, board, (line for line in lines if theme.line(line.style).under), theme, rect)
    if trails:
        paint_lines(painter, board, picture.trails, theme, rect)
    if counters:
        near = grown(rect, stack_reach(board))
        tokens = place_tokens(board.geometry, picture.stacks) if isinstance(board.geometry, AreaMap) else {}
        for space in sorted(picture.stacks.keys() & board.geometry.spaces_in(*sides(near))):
            if near.contains(*board.geometry.centre(space)):
                pulse()
                paint_stack(painter, board, tokens.get(space) or laid_out(board, space, picture.stacks[space]), theme)
    paint_mine_signs(painter, board, picture.minefields, theme, rect)
    paint_lines(painter, board, (line for line in lines if not theme.line(line.style).under), theme, rect)


def stack_reach(board: Board) -> float:
    """How far from the centre of its space a counter may lie."""
    return TOKEN_REACH if isinstance(board.geometry, AreaMap) else HEX_SIZE


def arrow_of(board: Board, counter: Counter) -> float | None:
    """The `arrow` that `paint_face` needs for this counter."""
    if counter.space is None or counter.facing is None:
        return None
    return bearing(board.geometry.centre(counter.space), board.geometry.centre(counter.facing))


def face_of(counter: Counter) -> Face:
    """On the map an arrow always means a hexside, so the printed one is left out."""
    if counter.space is not None and has_printed_arrow(counter.face):
        return replace(counter.face, arrowless=True)
    return counter.face


def stack_rects(board: Board, space: Space, counters: Sequence[Counter]) -> list[QRectF]:
    """Where each counter in a hex lies, in the order given, top first.

    One that faces a border lies with its arrow across it, and the rest draw back from the arrow.
    """
    centre = board.geometry.centre(space)
    ways = [None if c.facing is None else heading(centre, board.geometry.centre(c.facing)) for c in counters]
    facing = [way for way in ways if way]
    x, y = centre
    for way in facing:
        x, y = stepped((x, y), way, -_MAKING_ROOM / len(facing))
    depth = max(0, len(counters) - len(facing) - 1)
    step = min(_STACK_STEP, _STACK_SPREAD / max(depth, 1))
    shift = -step * depth / 2
    rects = []
    for index, toward in enumerate(ways):
        if toward is None:
            rects.append(square((x + shift, y + shift), COUNTER_SIZE))
            shift += step
        else:
            aside = (ways[:index].count(toward) - (ways.count(toward) - 1) / 2) * 20
            arrow = facing_arrow(counters[index].face, bearing((0, 0), toward))
            ahead = _ARROW_TIP - arrow.tip * _FACING_SIZE / 100
            if len(facing) < len(counters):
                # Its edge must show from under the others.
                ahead = max(ahead, -2.0)
            rects.append(square(stepped(centre, toward, ahead, aside), _FACING_SIZE))
    return rects


def paint_counter(painter: QPainter, counter: Counter, rect: QRectF, theme: Theme, arrow: float | None = None) -> None:
    """A counter as it lies on the map, with its shadow and its moved mark."""
    paint_lying(painter, face_of(counter), rect, theme, arrow)
    if counter.moved:
        paint_moved(painter, rect, theme, low=counter.face.count > 1)


def paint_listed(painter: QPainter, board: Board, counter: Counter, cell: QRectF, theme: Theme) -> None:
    """A counter in a list or on a tray, where its arrow keeps off its neighbours."""
    arrow = arrow_of(board, counter)
    paint_face(painter, face_of(counter), fitted(counter.face, cell, arrow), theme, arrow=arrow)


def paint_stack(painter: QPainter, board: Board, placed: Sequence[tuple[Counter, QRectF]], theme: Theme) -> None:
    for counter, rect in as_seen(placed):
        paint_counter(painter, counter, rect, theme, arrow_of(board, counter))


def laid_out(board: Board, space: Space, counters: Sequence[Counter]) -> list[tuple[Counter, QRectF]]:
    """A stack's counters and their rectangles, the uppermost first. One with an arrow juts out from beneath."""
    placed = zip(counters, stack_rects(board, space, counters), strict=True)
    return sorted(placed, key=lambda pair: pair[0].facing is not None)


def as_seen(placed: Sequence[tuple[Counter, QRectF]]) -> list[tuple[Counter, QRectF]]:
    """From the bottom up. Those of which only the edge shows are blank, and so alike."""
    top = next((rect for counter, rect in placed if counter.facing is None), None)
    return [
        (counter if counter.facing is not None or rect is top or counter.members else _blank(counter), rect)
        for counter, rect in reversed(placed)
    ]


def _blank(counter: Counter) -> Counter:
    edge = Face(counter.face.palette, "", badges=counter.face.badges, side=counter.face.side)
    return Counter(counter.id, counter.side, counter.name, edge, counter.space, moved=counter.moved)


def paint_markers(
    painter: QPainter, board: Board, markers: Iterable[Marker], theme: Theme, rect: QRectF | None = None
) -> None:
    """Each symbol has its own place round the rim of the hex, where a stack does not cover it."""
    near = None if rect is None else grown(rect, HEX_SIZE)
    # Rings of works go under the small signs.
    for marker in sorted(markers, key=lambda marker: not marker.symbol.startswith("strongpoint")):
        centre = board.geometry.centre(marker.space)
        if near is None or near.contains(*centre):
            paint_marker(painter, marker, centre, theme)


def paint_marker(painter: QPainter, marker: Marker, centre: Point, theme: Theme) -> None:
    palette = theme.palette(marker.palette)
    _marker_art(marker, theme).draw_at(painter, centre)
    x, y = _TEXT_PLACES.get(marker.symbol, (0, 42))
    draw_text(painter, marker.text, centre[0] + x, centre[1] + y, 14, palette.ink, bold=True, halo=palette.fill)


def paint_lone_marker(painter: QPainter, marker: Marker, rect: QRectF, theme: Theme) -> None:
    """A marker away from the map, filling a square."""
    box = _marker_art(marker, theme).bounds()
    scale = rect.width() / max(box.width(), box.height())
    with saved(painter):
        painter.translate(rect.center())
        painter.scale(scale, scale)
        paint_marker(painter, marker, (-box.center().x(), -box.center().y()), theme)


def _marker_art(marker: Marker, theme: Theme) -> Art:
    known, palette = symbols()["markers"], theme.palette(marker.palette)
    return symbol_art(known.get(marker.symbol, known["other"]), palette.ink, palette.fill, rim=theme.ink)


def pontoon(theme: Theme) -> Art:
    return symbol_art(symbols()["map"]["pontoon"], theme.ink, theme.colour("timber"))


def paint_crossings(
    painter: QPainter, board: Board, crossings: Iterable[Border], theme: Theme, rect: QRectF | None = None
) -> None:
    """A pontoon bridge across each border."""
    for a, b in crossings:
        start, end = board.geometry.centre(a), board.geometry.centre(b)
        middle = between(start, end, 0.54)
        if rect is None or grown(rect, HEX_SIZE).contains(*middle):
            pontoon(theme).draw_at(painter, middle, bearing(start, end))
