"""What an atlas draws on its map. Each is in map units, of which `mm` make a millimetre on paper."""

import math
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Point
from efsdesk.engine.display import Face
from efsdesk.paint.art import Mark
from efsdesk.paint.counters.faces import paint_unit_symbol
from efsdesk.paint.curves import in_steps, length_of, points_along
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.pens import (
    colour,
    draw_box,
    draw_cased,
    draw_disc,
    grown,
    heading,
    middle_of,
    nearest_in,
    pen,
    polyline,
    saved,
    square,
    star,
    stepped,
)
from efsdesk.paint.situation.outlines import Course
from efsdesk.paint.staff_arrow import arrow_shape, spine
from efsdesk.paint.theme import Theme

LEAST_TEXT = 2.2
"""In millimetres: a little over 6 points."""

Kind = Literal["advance", "retreat", "move"]
"""Onto the enemy's ground, from ground that he has since taken, or behind the front."""

# A PDF stores a translucent stroke as its outline, at ten times the size, so halos are opaque.
WHITE, HALO = "#ffffff", "#fdfcf8"
# From the oldest front on, in millimetres.
_DASHES = ((2.2, 1.0), (0.5, 0.7), (2.2, 0.7, 0.5, 0.7))
_LEADING = 1.12
ECHELON = 0.42
"""The height of the size mark over a unit's symbol, as a share of the symbol's."""


class Words(NamedTuple):
    """Lines of text in the middle of a box. With an `edge`, they are on a plate."""

    lines: tuple[str, ...]
    size: float
    ink: str
    bold: bool = False
    italic: bool = False
    edge: bool = False
    angle: float = 0
    halo: str = HALO

    @property
    def extent(self) -> Point:
        pad = self.size * (0.7 if self.edge else 0.2)
        width = max(text_width(line, self.size, self.bold, self.italic) for line in self.lines)
        return width + pad, self.size * ((len(self.lines) - 1) * _LEADING + 0.85) + pad

    def paint(self, box: QRectF, painter: QPainter, theme: Theme) -> None:
        (x, middle), halo = middle_of(box), "" if self.edge else self.halo
        write = partial(draw_text, painter, bold=self.bold, italic=self.italic, halo=halo, angle=self.angle)
        with saved(painter):
            if self.edge:
                draw_box(painter, box, self.size * 0.15, "#fffffff0", self.ink, self.size * 0.07)
            for n, line in enumerate(self.lines):
                write(line, x, middle + (n - (len(self.lines) - 1) / 2) * self.size * _LEADING, self.size, self.ink)


def leader(box: QRectF, thing: QRectF, ink: str, mm: float, beyond: float = 1.3) -> list[Mark]:
    """A line from a label to what it is about, if that is more than `beyond` millimetres off."""
    start = nearest_in(box, middle_of(thing))
    end = nearest_in(thing, start)

    def paint(painter: QPainter, theme: Theme) -> None:
        with saved(painter):
            draw_cased(painter, polyline([start, end]), pen(ink, 0.22 * mm), 0.5 * mm, HALO)
            draw_disc(painter, end, 0.35 * mm, ink)

    return [paint] if math.dist(start, end) > beyond * mm else []


def paint_old_front(line: Course, age: int, mm: float, painter: QPainter, theme: Theme) -> None:
    """`age` is its place among the earlier fronts, each of which has its own dashes. The first is the boldest."""
    with saved(painter):
        halo, width = (0.5, 0.26) if age else (0.7, 0.45)
        painter.strokePath(polyline(line), pen(HALO, halo * mm))
        painter.strokePath(polyline(line), pen(theme.ink, width * mm, tuple(dash * mm for dash in _DASHES[age])))


def paint_thrust(
    points: Course, side: int, kind: Kind, width: float, short_by: float, mm: float, painter: QPainter, theme: Theme
) -> None:
    """An advance is broad, a move behind the front is thin, and a retreat is dashed."""
    style = theme.side(side)
    with saved(painter):
        if kind == "advance":
            shape = arrow_shape(points, width, short_by)
            painter.strokePath(shape, pen(HALO, 0.7 * mm))
            in_grey = f"{style.pale}e0" if side else f"{style.ink}50"
            fill = in_grey if theme.grey else f"{style.ink}80"
            painter.fillPath(shape, colour(fill))
            painter.strokePath(shape, pen(style.ink, 0.2 * mm))
            return
        curve = spine(points)
        length = max(2 * mm, length_of(curve) - short_by)
        shaft, (tip,) = in_steps(curve, length - 1.8 * mm, 40), points_along(curve, [length])
        way = heading(shaft[-1], tip)
        head = polyline([tip, *(stepped(shaft[-1], way, -0.4 * mm, aside * mm) for aside in (0.9, -0.9))], True)
        dashes = (1.3 * mm, 0.7 * mm) if kind == "retreat" else ()
        draw_cased(painter, polyline(shaft), pen(style.ink, 0.4 * mm, dashes), 0.7 * mm, HALO)
        painter.fillPath(head, colour(style.ink))


def paint_unit(box: QRectF, face: Face, side: int, several: bool, painter: QPainter, theme: Theme) -> None:
    """The first side's is solid and the second's open, so that they differ in grey. `several` lie in a pile."""
    ink = theme.side(side).ink
    line, ground = (ink, WHITE) if side else (WHITE, ink)
    with saved(painter):
        painter.translate(box.center())
        painter.scale(box.width() / 52, box.width() / 52)
        frame = QRectF(-26, -17, 52, 34)
        draw_box(painter, grown(frame, 2.5), 2, HALO)
        if several:
            draw_box(painter, frame.translated(4.5, 4.5), 0, ground, line, 2)
        draw_box(painter, frame, 0, ground, line, 1.5)
        _paint_echelon(painter, face.size, ink)
        if not side:
            painter.scale(0.88, 0.84)
        paint_unit_symbol(painter, face, line, ground)


def _paint_echelon(painter: QPainter, size: str, ink: str) -> None:
    """As strokes, since letters this small would be text that cannot be read."""
    if not size or size.strip("XI"):
        return
    step, path = 12 if "X" in size else 7, polyline([])
    for n, letter in enumerate(size):
        x, half = (n - (len(size) - 1) / 2) * step, 4 if letter == "X" else 0
        path.addPath(polyline([(x - half, -30), (x + half, -21)]))
        path.addPath(polyline([(x + half, -30), (x - half, -21)]))
    draw_cased(painter, path, pen(ink, 2.4), 6.5, HALO)


def paint_token(box: QRectF, face: Face, painter: QPainter, theme: Theme) -> None:
    """A kind of unit in an area, in its power's colours."""
    palette = theme.palette(face.palette)
    with saved(painter):
        draw_box(painter, box, box.height() * 0.1, palette.fill, theme.ink, box.height() * 0.04)
        painter.translate(box.center())
        painter.scale(box.width() / 64, box.width() / 64)
        paint_unit_symbol(painter, face, palette.ink, palette.fill)


def paint_town(box: QRectF, rank: int, painter: QPainter, theme: Theme) -> None:
    """A city is a ring round a dot."""
    with saved(painter):
        draw_box(painter, box, box.width() / 2, WHITE, theme.ink, box.width() * (0.12 if rank >= 2 else 0.18))
        if rank >= 2:
            draw_box(painter, grown(box, -box.width() * 0.27), box.width() / 2, theme.ink)


def paint_combat(box: QRectF, number: str, painter: QPainter, theme: Theme) -> None:
    """A burst, or a disc with the number under which it is told."""
    (x, y), radius, black = middle_of(box), box.height() / 2, theme.colour("black")
    with saved(painter):
        if number:
            draw_box(painter, box, radius, theme.colour("yellow"), black, radius * 0.1)
            draw_text(painter, number, x, y, radius * 1.45, black, bold=True)
            return
        burst = star((x, y), radius, 0.5, rays=8)
        painter.fillPath(burst, colour(theme.colour("yellow")))
        painter.strokePath(burst, pen(black, radius * 0.12))


def combat_box(number: str, mm: float) -> QRectF:
    if not number:
        return square((0, 0), 2.7 * mm)
    return QRectF(0, 0, max(3.1, text_width(number, 2.25, True) + 0.9) * mm, 3.1 * mm)
