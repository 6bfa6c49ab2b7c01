"""Arrows, lines and labels: a map's own, and a player's, whose strokes lie under the counters and words over them."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPainterPathStroker

from efsdesk.board import Point
from efsdesk.board.drawings import Drawing, Ink, Size
from efsdesk.engine.journal import MapNote
from efsdesk.paint.curves import sweep
from efsdesk.paint.lettering.fonts import draw_text, text_width, wrapped
from efsdesk.paint.pens import box_round, draw_box, grown, pen, polyline, saved, square
from efsdesk.paint.staff_arrow import arrow_shape, paint_staff_arrow, spine
from efsdesk.paint.theme import Theme

INKS: dict[Ink, str] = {"blue": "#1d4f9c", "red": "#b3261e", "black": "#26282c", "green": "#23692f"}
_GREYS: dict[Ink, str] = {"blue": "#4a4a4a", "red": "#808080", "black": "#101010", "green": "#656565"}
_SCALES: dict[Size, float] = {"small": 0.6, "medium": 1, "large": 1.8, "huge": 3.2}
_TEXT, _LEADING, _WIDEST, _PADDING = 30.0, 35.0, 420.0, 10.0
_LINE, _ARROW = 11.0, 58.0
# The width and the dashes of each kind of line.
_LINES = {"line": (_LINE, (36, 14)), "boundary": (7, (64, 12, 9, 12))}
# How far a stroke or its words can reach beyond its points, besides the bow of a straight arrow.
_REACH = 260.0


def inks_of(theme: Theme) -> dict[Ink, str]:
    return _GREYS if theme.grey else INKS


def paint_drawings(painter: QPainter, drawings: Sequence[Drawing], visible: QRectF, theme: Theme, words: bool) -> None:
    """Those that are a part of the map."""
    if near := list(_near(drawings, visible)):
        inks = inks_of(theme)
        paint_strokes(painter, near, visible, inks)
        if words:
            paint_words(painter, near, visible, inks)


def paint_strokes(painter: QPainter, notes: Iterable[Drawing], visible: QRectF, inks: dict[Ink, str] = INKS) -> None:
    with saved(painter):
        for note in _near(notes, visible):
            scale = _SCALES[note.size]
            if note.kind == "arrow":
                paint_staff_arrow(painter, note.points, inks[note.ink], _ARROW * scale)
            elif note.kind in _LINES:
                path, (width, dashes) = polyline(sweep(note.points)), _LINES[note.kind]
                painter.strokePath(path, pen("#ffffffb0", (width + 7) * scale))
                painter.strokePath(path, pen(inks[note.ink], width * scale, tuple(dash * scale for dash in dashes)))


def paint_words(painter: QPainter, notes: Iterable[Drawing], visible: QRectF, inks: dict[Ink, str] = INKS) -> None:
    """And each arrow's outline again, so that one whose head is under a counter still shows its way.

    A player's words are on a plate. A map's label is lettered on the ground, like its names.
    """
    near = list(_near(notes, visible))
    with saved(painter):
        for note in near:
            if note.kind == "arrow":
                painter.strokePath(arrow_shape(note.points, _ARROW * _SCALES[note.size]), pen(inks[note.ink], 2))
        for note in near:
            if lines := _lines(note):
                box, ink, scale, halo = words_box(note), inks[note.ink], _SCALES[note.size], ""
                if isinstance(note, MapNote):
                    draw_box(painter, box, 6, "#fffdf2ee", ink, 2.5, (9, 6) if note.side else ())
                elif note.kind == "label":
                    halo = "#ffffff"
                else:
                    draw_box(painter, box, 6, "#ffffffe6")
                for number, line in enumerate(lines):
                    x, y = box.center().x(), box.top() + (_PADDING / 2 + (number + 0.5) * _LEADING) * scale
                    draw_text(painter, line, x, y, _TEXT * scale, ink, bold=True, halo=halo, fit=_WIDEST * scale)


def words_box(note: Drawing) -> QRectF:
    """A stroke's words lie on its middle."""
    lines, scale = _lines(note), _SCALES[note.size]
    width = min(_WIDEST, max((text_width(line, _TEXT, True) for line in lines), default=0))
    box = QRectF(0, 0, (width + 2 * _PADDING) * scale, (len(lines) * _LEADING + _PADDING) * scale)
    curve: Sequence[Point] = spine(note.points) if note.kind == "arrow" else sweep(note.points)
    path = polyline(curve)
    box.moveCenter(path.pointAtPercent(0.45) if len(curve) > 1 else QPointF(*curve[0]))
    return box


def telling_parts(note: Drawing) -> list[QRectF]:
    """What nothing should be laid over: its words, and an arrow's head and tail."""
    width = _ARROW * _SCALES[note.size]
    ends = [square(note.points[0], width), square(note.points[-1], 2.4 * width)] if note.kind == "arrow" else []
    return [*ends, words_box(note)] if note.text else ends


def touches(note: Drawing, point: QPointF, slack: float) -> bool:
    """Whether a point is on the note, or within `slack` of it."""
    if note.text and grown(words_box(note), slack).contains(point):
        return True
    scale = _SCALES[note.size]
    shape = arrow_shape(note.points, _ARROW * scale) if note.kind == "arrow" else QPainterPath()
    edge = polyline(sweep(note.points)) if note.kind in _LINES else shape
    rim = QPainterPathStroker(pen("#000000", _LINE * scale + 2 * slack)).createStroke(edge)
    return shape.contains(point) or rim.contains(point)


def extent(note: Drawing) -> QRectF:
    """All that it may paint."""
    box = box_round(note.points)
    return grown(box, _REACH * _SCALES[note.size] + 0.15 * max(box.width(), box.height()))


def _lines(note: Drawing) -> list[str]:
    return wrapped(note.text, _TEXT, _WIDEST, True)


def _near(notes: Iterable[Drawing], visible: QRectF) -> Iterable[Drawing]:
    return (note for note in notes if extent(note).intersects(visible))
