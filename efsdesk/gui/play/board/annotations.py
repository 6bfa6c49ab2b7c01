"""What is drawn over the counters to point something out: a ring round a space, and a few words on a plate."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Board, Point, Space
from efsdesk.gui.inks import CARD
from efsdesk.gui.play.board.lights import ring
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.pens import draw_box, pen

PLATE_HEIGHT = 1.5
"""As a multiple of the size of its text."""


def paint_ring(
    painter: QPainter, board: Board, space: Space, ink: str, width: float, dash: tuple[float, ...] = ()
) -> None:
    """A white edge keeps it clear of any terrain."""
    outline = ring(board, space, 0.95)
    painter.strokePath(outline, pen(CARD, width * 1.7))
    painter.strokePath(outline, pen(ink, width, dash))


def paint_plate(painter: QPainter, text: str, centre: Point, size: float, fill: str, ink: str = CARD) -> None:
    """With round ends, so that one letter gets a disc."""
    (x, y), height = centre, size * PLATE_HEIGHT
    width = max(height, text_width(text, size, bold=True) + size * 0.8)
    draw_box(painter, QRectF(x - width / 2, y - height / 2, width, height), height / 2, fill, ink, size / 9)
    draw_text(painter, text, x, y, size, ink, bold=True)
