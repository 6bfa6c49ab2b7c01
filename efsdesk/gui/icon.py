"""The program's icon, drawn by the painter that draws its counters."""

from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon, QPainter

from efsdesk.board import HexGrid
from efsdesk.engine.display import Face
from efsdesk.paint.counters.faces import paint_face
from efsdesk.paint.pens import clear_pixmap, colour, pen, polyline, saved
from efsdesk.paint.theme import load_theme


@cache
def icon() -> QIcon:
    """A counter on a hex."""
    made, theme = QIcon(), load_theme()
    for size in (32, 64, 256):
        pixmap = clear_pixmap(size, size)
        with QPainter(pixmap) as painter, saved(painter):
            painter.scale(size / 122, size / 122)
            painter.translate(3, 11)
            hexagon = polyline(HexGrid(1, 1).outline(0), closed=True)
            painter.fillPath(hexagon, colour(theme.paper))
            painter.strokePath(hexagon, pen(theme.ink, 5))
            paint_face(painter, Face("soviet", "armor"), QRectF(24, 16, 68, 68), theme)
        made.addPixmap(pixmap)
    return made
