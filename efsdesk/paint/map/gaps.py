"""Where a map has no hexes."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import HEX_SIZE, HexGrid
from efsdesk.paint.pens import colour, grown, pen, polyline, saved, sides, winding_path
from efsdesk.paint.theme import Theme

BLANK, _VEIL = "#ffffff", "#ffffff99"


def paint_gaps(painter: QPainter, grid: HexGrid, rect: QRectF, theme: Theme, veiled: bool = False) -> None:
    """Blank out the absent hexes and draw a rim round the rest. `veiled` lets a scan show through."""
    near = grid.whole.spaces_in(*sides(grown(rect, HEX_SIZE)))
    blank, rim = winding_path(), QPainterPath()
    for space in near:
        if space in grid.absent:
            blank.addPath(polyline(grid.outline(space), closed=True))
        elif grid.on_edge(space):
            corners = grid.outline(space)
            for side, beyond in enumerate(grid.around(space)):
                if beyond is None:
                    rim.addPath(polyline((corners[side], corners[(side + 1) % 6])))
        if grid.whole.on_edge(space):
            _add_margin(blank, grid, space)
    with saved(painter):
        # Without smoothing, no hairline shows between two blank hexes.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(blank, colour(_VEIL if veiled else BLANK))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(rim, pen(theme.number, 1.6))


def _add_margin(path: QPainterPath, grid: HexGrid, space: int) -> None:
    """The slivers between a hex and the edge of the sheet."""
    (x, y), corners = grid.centre(space), grid.outline(space)
    for side, beyond in enumerate(grid.whole.around(space)):
        if beyond is None:
            (ax, ay), (bx, by) = corners[side], corners[(side + 1) % 6]
            dx, dy = ax + bx - 2 * x, ay + by - 2 * y
            path.addPath(polyline(((cx + dx, cy + dy) for cx, cy in corners), closed=True))
