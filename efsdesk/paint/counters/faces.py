"""The face of a counter. It is designed on a square of 100 and scaled to any size."""

import math
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import Point
from efsdesk.engine.display import Badge, Face, Symbol
from efsdesk.paint.art import stamp, symbol_art, symbols
from efsdesk.paint.colours import lightness
from efsdesk.paint.counters.arrows import UP, Arrow, facing_arrow
from efsdesk.paint.devices import draw_shared, is_raster, least_lettering
from efsdesk.paint.lettering.fonts import LEFT, RIGHT, draw_text, text_width
from efsdesk.paint.pens import centred, colour, draw_box, draw_disc, grown, pen, polyline, saved
from efsdesk.paint.styles import Palette
from efsdesk.paint.theme import Theme

COUNTER_SIZE = 68.0
"""The side of a counter in map units."""

FACE_MARGIN = 0.16
"""How far badges, the shadow and the moved mark reach outside a counter, as a share of its side."""

_WHITE, _BLACK = "#ffffff", "#16140f"
_WHOLE, _FRAME = QRectF(0, 0, 100, 100), QRectF(-24, -15, 48, 30)
# A counter narrower than these loses its small print, and then all but its colour.
_SMALL_PIXELS, _TINY_PIXELS = 30, 10
_DESIGNATED_PIXELS = 35
_MOST_BADGES = 3
_SQUARE, _ROUND = 2.0, 22.0


class _Blank(NamedTuple):
    """A counter with its shadow and without its designation, which many units share."""

    face: Face
    side: float
    theme: Theme

    def draw(self, painter: QPainter) -> None:
        paint_shadow(painter, self.face, QRectF(0, 0, self.side, self.side), self.theme)
        paint_face(painter, self.face, QRectF(0, 0, self.side, self.side), self.theme)

    def bounds(self) -> QRectF:
        return grown(QRectF(0, 0, self.side, self.side), self.side * FACE_MARGIN)


def paint_lying(painter: QPainter, face: Face, rect: QRectF, theme: Theme, arrow: float | None = None) -> None:
    """A face with its shadow."""
    # An arrow or a count may lie over the designation.
    if not is_raster(painter) or arrow is not None or face.count > 1 or face.picture:
        paint_shadow(painter, face, rect, theme)
        paint_face(painter, face, rect, theme, arrow=arrow)
        return
    stamp(painter, [(_Blank(replace(face, designation=""), rect.width(), theme), (rect.x(), rect.y()))])
    if face.designation:
        with saved(painter):
            _enter(painter, rect)
            if _pixels(painter) >= _SMALL_PIXELS:
                _paint_designation(painter, face, theme.palette(face.palette))


def as_legible(face: Face, pixels: float) -> Face:
    """Without a designation whose figures would be under four pixels high, so that many units share one picture."""
    return replace(face, designation="") if face.designation and pixels < _DESIGNATED_PIXELS else face


def paint_face(
    painter: QPainter, face: Face, rect: QRectF, theme: Theme, *, arrow: float | None = None, cut: bool = False
) -> None:
    """`arrow` is in degrees clockwise from east. `cut` leaves the corners square, for a counter sheet."""
    palette = theme.palette(face.palette)
    with saved(painter):
        _enter(painter, rect)
        pixels = _pixels(painter)
        small = pixels < _SMALL_PIXELS and is_raster(painter)
        if small and pixels < _TINY_PIXELS:
            draw_box(painter, _WHOLE, 50 if face.side else 0, palette.fill, "#000000b0", 10)
            return
        draw_shared(painter, (face, theme, arrow, cut), lambda: _paint_all(painter, face, theme, arrow, cut, small))


def _paint_all(painter: QPainter, face: Face, theme: Theme, arrow: float | None, cut: bool, small: bool) -> None:
    palette = theme.palette(face.palette)
    if cut:
        painter.fillRect(_WHOLE, colour(palette.fill))
    else:
        draw_box(painter, QRectF(1, 1, 98, 98), _radius(face), palette.fill, "#000000b0", 1.8)
    if not cut and not face.picture:
        painter.strokePath(_gleam(_radius(face)), pen("#ffffff48", 2))
        if lightness(palette.fill) < 0.45:
            # Or a stack of dark counters would be one block.
            painter.strokePath(_outline(_radius(face), 2.6), pen("#ffffff90", 1.6))
    pictured = face.picture and _paint_picture(painter, face.picture, _WHOLE if cut else grown(_WHOLE, -2), theme.grey)
    if not pictured:
        if face.symbol:
            _paint_symbol(painter, face, palette, arrow, small, theme.grey)
        _paint_bottom_row(painter, face, palette, theme)
        if not small:
            _paint_small_print(painter, face, palette)
    if cut and _radius(face) == _ROUND:
        painter.fillPath(_corners(), colour(_readable_on(palette.fill)))
    _paint_badges(painter, face, theme)
    if arrow is not None or (has_printed_arrow(face) and not pictured):
        _paint_arrow(painter, face, arrow)
    if face.count > 1:
        width = max(40, text_width(str(face.count), 38, True) + 12)
        draw_box(painter, QRectF(-12, -13, width, 40), 12, _BLACK, _WHITE, 2.5)
        draw_text(painter, str(face.count), width / 2 - 12, 7, 38, _WHITE, bold=True)


def _radius(face: Face) -> float:
    """The first side's counters are square and the second's rounded, so that they differ whatever their colours."""
    return _ROUND if face.side and not face.picture else _SQUARE


@cache
def _outline(radius: float, inset: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(grown(_WHOLE, -inset), radius, radius)
    return path


@cache
def _gleam(radius: float) -> QPainterPath:
    path = polyline([(3.6, 94 - radius), (3.6, 3.6 + radius)])
    path.arcTo(QRectF(3.6, 3.6, 2 * radius - 3, 2 * radius - 3), 180, -90)
    path.lineTo(94 - radius, 3.6)
    return path


@cache
def _corners() -> QPainterPath:
    """Cardboard is cut square, so a rounded counter has its corners printed."""
    path = QPainterPath(_outline(_ROUND, 0))
    path.addRect(_WHOLE)
    return path


@cache
def _within(radius: float, corners: tuple[Point, ...]) -> QPainterPath:
    return polyline(corners, closed=True).intersected(_outline(radius, 2))


def has_printed_arrow(face: Face) -> bool:
    return _symbol(face).points and not face.arrowless


def paint_shadow(painter: QPainter, face: Face, rect: QRectF, theme: Theme) -> None:
    with saved(painter):
        _enter(painter, rect)
        radius, box = _radius(face) + 2, QRectF(3, 4, 100, 100)
        draw_shared(painter, (theme.shadow, radius), lambda: draw_box(painter, box, radius, theme.shadow))


def paint_moved(painter: QPainter, rect: QRectF, theme: Theme, *, pale: bool = True, low: bool = False) -> None:
    """Pale a counter that has moved, and tick its corner: with `low` the lower one."""
    with saved(painter):
        _enter(painter, rect)
        if pale:
            draw_box(painter, QRectF(1, 1, 98, 98), _ROUND, "#ffffff38")
        painter.translate(0, 52 if low else 0)
        draw_disc(painter, (2, 2), 12.5, theme.colour("plain"), _WHITE, 2)
        painter.strokePath(polyline([(-4, 2.5), (0.5, 7), (8, -3)]), pen(_WHITE, 3.4))


def _enter(painter: QPainter, rect: QRectF) -> None:
    painter.translate(rect.topLeft())
    painter.scale(rect.width() / 100, rect.height() / 100)


def _pixels(painter: QPainter) -> float:
    """The side of the counter that was entered, on the device."""
    return round(math.sqrt(abs(painter.deviceTransform().determinant())) * 100, 3)


def _readable_on(ground: str) -> str:
    return _BLACK if lightness(ground) > 0.56 else _WHITE


def _symbol(face: Face) -> Symbol:
    """A symbol without art of its own is a frame that holds its initials."""
    if known := face.art or symbols()["units"].get(face.symbol):
        return known
    words = face.symbol.replace("-", " ").split()
    initials = "".join(word[0] for word in words)[:3] if len(words) > 1 else face.symbol[:3]
    return Symbol(text=initials.upper())


def _paint_picture(painter: QPainter, file: str, box: QRectF, grey: bool) -> bool:
    # Imported here because most scenarios have none.
    from efsdesk.paint.counters.pictures import paint_picture

    return paint_picture(painter, file, box, grey)


def _paint_symbol(
    painter: QPainter, face: Face, palette: Palette, arrow: float | None, small: bool, grey: bool
) -> None:
    symbol, weight = _symbol(face), 1.45 if small else 1
    wheels = face.motorized and symbol.framed and not symbol.wheeled
    with saved(painter):
        if face.figures and has_printed_arrow(face) and arrow is None:
            # Beside its printed arrow.
            painter.translate(41, 40)
            painter.scale(0.86, 0.86)
        elif face.figures:
            painter.translate(50, 36 if wheels else 38)
        elif has_printed_arrow(face) and arrow is None:
            painter.translate(50, 68)
            painter.rotate(UP)
            painter.scale(0.62, 0.9)
        elif symbol.points:
            painter.translate(50, 50)
            painter.rotate(UP if arrow is None else arrow)
        else:
            middle = 42 if face.caption else 52
            painter.translate(50, 31 if "\n" in face.caption else middle)
            painter.scale(1.25, 1.25)
        _draw_symbol(painter, symbol, palette, weight, grey)
        if wheels:
            for x in (-15, 15):
                draw_disc(painter, (x, 19.6), 3.5, palette.ink)


def paint_unit_symbol(painter: QPainter, face: Face, ink: str, ground: str) -> None:
    """The symbol alone and in bold lines, round the origin. A frame is 48 by 30."""
    _draw_symbol(painter, _symbol(face), Palette(fill=ground, ink=ink, field=ground, line=ink), 1.7)


def _draw_symbol(painter: QPainter, symbol: Symbol, palette: Palette, weight: float, grey: bool = False) -> None:
    if symbol.picture and _paint_picture(painter, symbol.picture, grown(_FRAME, 3), grey):
        return
    if not symbol.framed:
        symbol_art(symbol, palette.ink, palette.fill, weight).draw(painter)
        return
    painter.fillRect(_FRAME, colour(palette.field))
    symbol_art(symbol, palette.line, palette.field, weight).draw(painter)
    draw_box(painter, _FRAME, 0, "", palette.line, 2.4 * weight)
    size = max(23, min(least_lettering(painter) * 1.01, 32))
    draw_text(painter, symbol.text, 0, 0, size, palette.line, bold=True, fit=41)


def _paint_bottom_row(painter: QPainter, face: Face, palette: Palette, theme: Theme) -> None:
    band = ""
    if face.band or face.reduced:
        band = theme.colour(face.band or "reduced")
    ink = _readable_on(band) if band else palette.ink
    if band:
        blends = abs(lightness(band) - lightness(palette.fill)) < 0.08
        stripe = _within(_radius(face), ((2, 61), (98, 61), (98, 93), (2, 93)))
        painter.fillPath(stripe, colour(band))
        if blends:
            painter.strokePath(stripe, pen(ink, 1.4))
    if face.reduced:
        ear = 77 if face.side else 83
        painter.fillPath(_within(_radius(face), ((98, ear), (98, 98), (ear, 98))), colour(ink))
    if not face.figures:
        lines = face.caption.split("\n")
        size, last = (19.0, 86) if lines[1:] else (22.0, 80)
        for above, line in enumerate(reversed(lines)):
            draw_text(painter, line, 50, last - above * size, size, ink, bold=True, fit=88)
        return
    size, dash = 35.0, 10.5
    widths = [text_width(figure.text, size, True) + (5 if figure.box else 0) for figure in face.figures]
    total = sum(widths) + dash * (len(widths) - 1)
    with saved(painter):
        painter.translate(50, 77)
        painter.scale(min(1, 88 / max(total, 1)), 1)
        x = -total / 2
        for index, (figure, width) in enumerate(zip(face.figures, widths, strict=True)):
            if index:
                draw_text(painter, "-", x - dash / 2, 0, size, ink, bold=True)
            ground = theme.colour(figure.box) if figure.box else band or palette.fill
            if figure.box:
                blends = abs(lightness(ground) - lightness(band or palette.fill)) < 0.14
                draw_box(painter, QRectF(x, -16, width, 32), 2, ground, ink if blends else "", 1.4)
            shade = _readable_on(ground) if figure.box else ink
            if figure.ink:
                shade = theme.colour(figure.ink)
            faint = abs(lightness(shade) - lightness(ground)) < 0.28
            halo = f"{_readable_on(shade)}d0" if figure.ink and faint else ""
            draw_text(painter, figure.text, x + width / 2, 0, size, shade, bold=True, halo=halo)
            if figure.ink:
                # Underlined, so that the ink's meaning survives grey paper and colour blindness.
                painter.fillRect(QRectF(x + 1.5, 15.2, width - 3, 2.6), colour(shade))
            x += width + dash


def _paint_small_print(painter: QPainter, face: Face, palette: Palette) -> None:
    ink = palette.ink
    draw_text(painter, face.size, 50, 12.5, 16.5, ink, bold=True, fit=44)
    draw_text(painter, face.stacking, 9, 14, 17, ink, align=LEFT, bold=True, fit=18)
    draw_text(painter, face.corner, 91, 15, 21, ink, align=RIGHT, bold=True, fit=20)
    _paint_designation(painter, face, palette)


def _paint_designation(painter: QPainter, face: Face, palette: Palette) -> None:
    top = 23 if face.stacking else 9
    x = 13.5 if face.figures else 10
    draw_text(painter, face.designation, x, (top + 60) / 2, 16, palette.ink, angle=-90, fit=60 - top)


def _paint_arrow(painter: QPainter, face: Face, angle: float | None) -> None:
    """With no hexside to face it is as printed on cardboard: within the counter, and pointing at its top edge."""
    with saved(painter):
        painter.translate(50, 50)
        if angle is not None:
            facing_arrow(face, angle).draw(painter)
        elif face.figures:
            painter.translate(29, 0)
            Arrow(UP, -5, 22 if face.corner else 43, 20 if face.corner else 30).draw(painter)
        else:
            Arrow(UP, -40, 43, 52).draw(painter)


def _paint_badges(painter: QPainter, face: Face, theme: Theme) -> None:
    """Down the right edge, above the figures. Any that find no room there run along the top."""
    room, top = (1, 35) if face.corner else (_MOST_BADGES, 3)
    for index, badge in enumerate(face.badges):
        if index < room:
            paint_badge(painter, badge, 98, top + 25 * index, theme, face.side)
        else:
            paint_badge(painter, badge, 66 - 32 * ((index - room) % 3), -3, theme, face.side)


def paint_badge(painter: QPainter, badge: Badge, x: float, y: float, theme: Theme, side: int = 0) -> None:
    """A badge 24 units high: square for the first side and round for the second.

    A bad one has a double rim and a warning is light, so that tone needs no colour.
    """
    width = min(32, max(24, text_width(badge.text, 17, True) + 8))
    ground, box = theme.colour(badge.tone), centred((x, y), (width, 24))
    radius = 12 if side else 2
    if badge.tone == "bad":
        draw_box(painter, grown(box, 1.8), radius + 2, _BLACK)
    draw_box(painter, grown(box, -0.5), radius, ground, _readable_on(ground), 1.8)
    draw_text(painter, badge.text, x, y, 17, _readable_on(ground), bold=True, fit=width - 6)
