"""The player's arrows, lines and labels. Strokes lie under the counters, as on a table, and words over them."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPainterPathStroker

from efsdesk.board import Point
from efsdesk.engine.map_notes import Ink, MapNote
from efsdesk.paint.lettering.fonts import draw_text, text_width, wrapped
from efsdesk.paint.pens import draw_box, grown, pen, polyline, saved, square
from efsdesk.paint.staff_arrow import arrow_shape, paint_staff_arrow, spine, sweep

INKS: dict[Ink, str] = {"blue": "#1d4f9c", "red": "#b3261e", "black": "#26282c", "green": "#23692f"}
_TEXT, _LEADING, _WIDEST, _PADDING = 30.0, 35.0, 420.0, 10.0
_LINE, _ARROW = 11.0, 58.0
# How far a stroke or its words can reach beyond its points, besides the bow of a straight arrow.
_REACH = 260.0


def paint_strokes(painter: QPainter, notes: Iterable[MapNote], visible: QRectF) -> None:
    with saved(painter):
        for note in _near(notes, visible):
            if note.kind == "arrow":
                paint_staff_arrow(painter, note.points, INKS[note.ink], _ARROW)
            elif note.kind == "line":
                path = polyline(sweep(note.points))
                painter.strokePath(path, pen("#ffffffb0", _LINE + 7))
                painter.strokePath(path, pen(INKS[note.ink], _LINE, (36, 14)))


def paint_words(painter: QPainter, notes: Iterable[MapNote], visible: QRectF) -> None:
    """And each arrow's outline again, so that one whose head is under a counter still shows its way."""
    near = list(_near(notes, visible))
    with saved(painter):
        for note in near:
            if note.kind == "arrow":
                painter.strokePath(arrow_shape(note.points, _ARROW), pen(INKS[note.ink], 2))
        for note in near:
            if lines := _lines(note):
                box, ink = words_box(note), INKS[note.ink]
                draw_box(painter, box, 6, "#fffdf2ee", ink, 2.5, (9, 6) if note.side else ())
                for number, line in enumerate(lines):
                    y = box.top() + _PADDING / 2 + (number + 0.5) * _LEADING
                    draw_text(painter, line, box.center().x(), y, _TEXT, ink, bold=True, fit=_WIDEST)


def words_box(note: MapNote) -> QRectF:
    """A stroke's words lie on its middle."""
    lines = _lines(note)
    width = min(_WIDEST, max((text_width(line, _TEXT, True) for line in lines), default=0))
    box = QRectF(0, 0, width + 2 * _PADDING, len(lines) * _LEADING + _PADDING)
    curve: Sequence[Point] = spine(note.points) if note.kind == "arrow" else sweep(note.points)
    path = polyline(curve)
    box.moveCenter(path.pointAtPercent(0.45) if len(curve) > 1 else QPointF(*curve[0]))
    return box


def telling_parts(note: MapNote) -> list[QRectF]:
    """What nothing should be laid over: its words, and an arrow's head and tail."""
    ends = [square(note.points[0], _ARROW), square(note.points[-1], 2.4 * _ARROW)] if note.kind == "arrow" else []
    return [*ends, words_box(note)] if note.text else ends


def touches(note: MapNote, point: QPointF, slack: float) -> bool:
    """Whether a point is on the note, or within `slack` of it."""
    if note.text and grown(words_box(note), slack).contains(point):
        return True
    shape = arrow_shape(note.points, _ARROW) if note.kind == "arrow" else QPainterPath()
    edge = polyline(sweep(note.points)) if note.kind == "line" else shape
    rim = QPainterPathStroker(pen("#000000", _LINE + 2 * slack)).createStroke(edge)
    return shape.contains(point) or rim.contains(point)


def _lines(note: MapNote) -> list[str]:
    return wrapped(note.text, _TEXT, _WIDEST, True)


def _near(notes: Iterable[MapNote], visible: QRectF) -> Iterable[MapNote]:
    for note in notes:
        box = polyline(note.points).controlPointRect()
        if grown(box, _REACH + 0.15 * max(box.width(), box.height())).intersects(visible):
            yield note
