"""The bundled typeface, and text that is the same size on every device."""

import math
import re
from functools import cache, lru_cache, partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QPainter, QPainterPath, QTransform

from efsdesk.bundle import RESOURCES
from efsdesk.paint.devices import SharingEngine, draw_shared, is_raster, least_lettering
from efsdesk.paint.pens import colour, pen, polyline, winding_path

FAMILY = "Roboto Condensed"
CAP_HEIGHT = 0.711
"""The height of a capital or a digit, as a share of the text's size."""

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

# Qt sizes fonts in whole pixels, so all text is set at one size and scaled.
_SET_AT = 50
_SEPARATE_LETTERS = re.compile("[ -\u02ff\u0370-\u0482\u2010-\u2027]+")
_HALO = _SET_AT * 0.24
# In pixels from a letter's edge.
_LEAST_COPIED_HALO, _MOST_COPIED_HALO = 0.6, 2.5
_WINDS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


@cache
def load_fonts() -> None:
    for path in sorted((RESOURCES / "fonts").glob("*.ttf")):
        # From bytes, because Qt cannot open every folder name under every locale.
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


def font(pixels: float, bold: bool = False, italic: bool = False) -> QFont:
    """The bundled font, sized in the painter's own units. Needs a QGuiApplication."""
    load_fonts()
    made = QFont(FAMILY)
    made.setPixelSize(max(1, round(pixels)))
    made.setBold(bold)
    made.setItalic(italic)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


@cache
def _master(bold: bool, italic: bool) -> QFont:
    made = font(_SET_AT, bold, italic)
    # A ligature would keep "flotilla" from being found in a PDF.
    made.setFeature(QFont.Tag("liga"), 0)
    return made


@lru_cache(maxsize=8192)
def _advance(text: str, bold: bool, italic: bool) -> float:
    return QFontMetricsF(_master(bold, italic)).horizontalAdvance(text)


@lru_cache(maxsize=1024)
def _outline(text: str, bold: bool, italic: bool) -> QPainterPath:
    path = winding_path()
    path.addText(0, 0, _master(bold, italic), text)
    return path


@lru_cache(maxsize=256)
def _bent(text: str, bold: bool, italic: bool, bend: float) -> QPainterPath:
    """Letter by letter on an arc, which is centred where the straight text would be."""
    path, half, rise = winding_path(), _advance(text, bold, italic) / 2, _SET_AT * CAP_HEIGHT / 2
    for count, letter in enumerate(text, 1):
        wide = _advance(letter, bold, italic)
        turn = (_advance(text[:count], bold, italic) - wide / 2 - half) * bend
        x, y = half + math.sin(turn) / bend, (1 - math.cos(turn)) / bend - bend * half**2 / 4 - rise
        move = QTransform().translate(x, y).rotateRadians(turn).translate(-wide / 2, rise)
        path.addPath(move.map(_outline(letter, bold, italic)))
    return path


@lru_cache(maxsize=1024)
def _hulls(text: str, bold: bool, italic: bool) -> QPainterPath:
    """A few corners round each letter. As the halo of small text it hides more clutter, and is far smaller in a PDF."""
    path = winding_path()
    for polygon in _outline(text, bold, italic).toSubpathPolygons():
        points = [(round(point.x()), round(point.y())) for point in polygon.toList()]
        corners = (max((x * dx + y * dy, x, y) for x, y in points)[1:] for dx, dy in _WINDS)
        path.addPath(polyline(dict.fromkeys(corners), closed=True))
    return path


def printable(text: str) -> str:
    """Control characters as spaces: they have no shape, and XML forbids them."""
    return text if text.isprintable() else re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


def text_width(text: str, size: float, bold: bool = False, italic: bool = False) -> float:
    return _advance(printable(text), bold, italic) * size / _SET_AT


def draw_text(
    painter: QPainter,
    text: str,
    x: float,
    y: float,
    size: float,
    ink: str,
    *,
    align: float = CENTRE,
    bold: bool = False,
    italic: bool = False,
    halo: str = "",
    angle: float = 0,
    fit: float | None = None,
    bend: float = 0,
) -> None:
    """One line of plain text whose capitals are centred on `y`, made smaller if it is wider than `fit`.

    `bend` is one over the radius of a curve to set it on, positive for an arch.
    """
    least = least_lettering(painter)
    if not text or size < least:
        return
    text = printable(text)
    if least and fit is not None:
        text = _shortened(text, least, fit, bold, italic)
    advance = _advance(text, bold, italic)
    scale = size / _SET_AT if fit is None else min(size / _SET_AT, fit / max(advance, 1))
    painter.save()
    painter.translate(x, y)
    painter.rotate(angle)
    painter.scale(scale, scale)
    painter.translate(-advance * align, _SET_AT * CAP_HEIGHT / 2)
    sharing = isinstance(painter.paintEngine(), SharingEngine)
    if bend and _SEPARATE_LETTERS.fullmatch(text):
        letters = _bent(text, bold, italic, bend * scale)
        if halo:
            _stroke_halo(painter, letters, halo)
        painter.fillPath(letters, colour(ink))
        # Unseen straight text lies over it, for searching.
        ink, sharing = "#00000000", False
    elif halo and least:
        hulls = _hulls(text, bold, italic)
        painter.setPen(pen(halo, _HALO * 0.75))
        painter.setBrush(colour(halo))
        painter.drawPath(hulls)
    elif halo and sharing:
        _share_letters(painter, text, bold, italic, halo, _HALO)
    elif halo and (shifts := _halo_shifts(painter)):
        _draw_string(painter, text, _master(bold, italic), halo, shifts)
    elif halo:
        _stroke_halo(painter, _outline(text, bold, italic), halo)
    if sharing:
        # Few SVG viewers load an embedded font. So they get outlines, under unseen text for searching.
        _share_letters(painter, text, bold, italic, ink, 0)
        ink = "#00000000"
    _draw_string(painter, text, _master(bold, italic), ink, [QPointF()])
    painter.restore()


def _draw_string(painter: QPainter, text: str, lettering: QFont, ink: str, places: list[QPointF]) -> None:
    painter.setFont(lettering)
    painter.setPen(colour(ink))
    for place in places:
        painter.drawText(place, text)


def _stroke_halo(painter: QPainter, letters: QPainterPath, halo: str) -> None:
    # Round joins take half as long again, and show only close up.
    gentle = is_raster(painter) and abs(painter.deviceTransform().determinant()) < 0.2
    painter.strokePath(letters, pen(halo, _HALO, gentle=gentle))


def _halo_shifts(painter: QPainter) -> list[QPointF]:
    """Where copies of small text on a raster make its halo, in under half the time that stroking it takes."""
    device = painter.deviceTransform()
    pixels = _HALO / 2 * device.m11()
    if not is_raster(painter) or device.isRotating() or not _LEAST_COPIED_HALO < pixels < _MOST_COPIED_HALO:
        return []
    # Qt puts a baseline on a whole pixel.
    rows = round(pixels)
    half = [(pixels * 0.45, -rows), (pixels * 0.45, rows), (pixels, 0)]
    if rows > 1:
        half += [(pixels * 0.85, -1), (pixels * 0.85, 1)]
    return [QPointF(way * x / device.m11(), y / device.m22()) for x, y in half for way in (-1, 1)]


def _shortened(text: str, size: float, width: float, bold: bool, italic: bool) -> str:
    metrics = QFontMetricsF(_master(bold, italic))
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width * _SET_AT / size)


def _share_letters(painter: QPainter, text: str, bold: bool, italic: bool, ink: str, width: float) -> None:
    """Outlines, filled or stroked `width` wide. Scripts whose letters join or combine are kept whole."""

    def draw(part: str) -> None:
        if width:
            painter.strokePath(_outline(part, bold, italic), pen(ink, width))
        else:
            painter.fillPath(_outline(part, bold, italic), colour(ink))

    parts = list(text) if _SEPARATE_LETTERS.fullmatch(text) else [text]
    for count, part in enumerate(parts, 1):
        if not part.isspace():
            x = _advance("".join(parts[:count]), bold, italic) - _advance(part, bold, italic)
            draw_shared(painter, (part, bold, italic, ink, width), partial(draw, part), [(x, 0)])


def wrapped(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """The text broken at spaces into lines no wider than `width`, where its words allow."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
