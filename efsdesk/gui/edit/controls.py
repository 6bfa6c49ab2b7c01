"""Small widgets that the editor's panels and dialogs share."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from efsdesk.engine.display import Face
from efsdesk.gui.style import ACCENT, ACCENT_PALE, CARD, EDGE, INK, ON_ACCENT, RULE, SELECTED
from efsdesk.gui.themes.chosen import screen_theme
from efsdesk.paint.counters.faces import paint_face
from efsdesk.paint.pens import clear_pixmap

SHEET = f"""
QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 2px 4px; }}
QToolButton[look="boxed"] {{ background: {CARD}; border-color: {EDGE}; padding: 3px 4px; }}
QToolButton:hover, QToolButton:focus {{ border-color: {ACCENT}; }}
QToolButton:checked {{ background: {ACCENT_PALE}; border-color: {ACCENT}; font-weight: bold; }}
QToolButton[look="tab"] {{ padding: 4px 14px; font-weight: bold; }}
QToolButton[look="tab"]:checked {{ background: {ACCENT}; color: {ON_ACCENT}; }}
QListWidget, QTableView {{ border: 1px solid {RULE}; }}
QListWidget::item {{ padding: 2px; }}
QListWidget::item:selected, QTableView::item:selected {{ background: {SELECTED}; color: {INK}; }}
"""


def face_pixmap(face: Face, side: int, ratio: float = 2) -> QPixmap:
    pixmap = clear_pixmap(round(side * ratio), round(side * ratio), ratio)
    with QPainter(pixmap) as painter:
        paint_face(painter, face, QRectF(1, 1, side - 2, side - 2), screen_theme())
    return pixmap


def board_size(columns: int, rows: int, km_per_hex: float | None) -> str:
    return f"{columns} × {rows} hexes" + (f" of {km_per_hex:g} km" if km_per_hex else "")
