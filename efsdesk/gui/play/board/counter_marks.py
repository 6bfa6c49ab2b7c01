"""Marks on a counter: selected, or ready to be clicked as the answer to a question."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from efsdesk.engine.prompts import Offer
from efsdesk.gui.inks import ACCENT, DARK, TONES
from efsdesk.paint.lettering.fonts import draw_text
from efsdesk.paint.pens import draw_box, grown, pen, polyline, saved, square

_SELECTED = "#ffd21f"


def paint_selected(painter: QPainter, rect: QRectF) -> None:
    side = rect.width()
    with saved(painter):
        draw_box(painter, grown(rect, side * 0.045), side * 0.12, "", "#5c4a00", side * 0.1)
        draw_box(painter, grown(rect, side * 0.045), side * 0.12, "", _SELECTED, side * 0.07)


def paint_share(painter: QPainter, at: QPointF, chosen: int, whole: int, size: float) -> None:
    """How many of a pile or a token are selected."""
    draw_text(painter, f"{chosen} of {whole}", at.x(), at.y(), size, DARK, bold=True, halo=_SELECTED)


def paint_waiting(painter: QPainter, rect: QRectF) -> None:
    """Corners round a counter that can still act."""
    box, arm = grown(rect, rect.width() * 0.09), rect.width() * 0.24
    with saved(painter):
        for ink, width in (("#ffffff", 0.11), (TONES["good"], 0.06)):
            for x, dx in ((box.left(), arm), (box.right(), -arm)):
                for y, dy in ((box.top(), arm), (box.bottom(), -arm)):
                    painter.strokePath(polyline([(x + dx, y), (x, y), (x, y + dy)]), pen(ink, rect.width() * width))


def paint_offered(painter: QPainter, rect: QRectF, offers: Sequence[Offer]) -> None:
    """A dashed frame round a counter that can be clicked, and on a switch a box that is ticked or empty."""
    side = rect.width()
    ticked = any(offer.checked for offer in offers)
    with saved(painter):
        if any(offer.refusal is None for offer in offers):
            frame = grown(rect, side * 0.05)
            draw_box(painter, frame, side * 0.12, "", "#ffffff", side * 0.1)
            painter.setPen(pen(ACCENT, side * 0.06, () if ticked else (side * 0.15, side * 0.1)))
            painter.drawRoundedRect(frame, side * 0.12, side * 0.12)
        elif not ticked:
            return
        if any(offer.checked is not None for offer in offers):
            x, y, unit = rect.left() + side * 0.03, rect.top() + side * 0.03, side / 100
            fill, edge = (ACCENT, "#ffffff") if ticked else ("#ffffff", ACCENT)
            draw_box(painter, square((x, y), 32 * unit), 5 * unit, fill, edge, 3.5 * unit)
            if ticked:
                tick = [(x + dx * unit, y + dy * unit) for dx, dy in ((-8, 0), (-2, 7), (8, -7))]
                painter.strokePath(polyline(tick), pen("#ffffff", 4.5 * unit))
