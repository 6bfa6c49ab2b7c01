"""The layer that lies flat under the counters: wide zones, bridges, markers, mines and trails."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Board, Border, HexGrid, Space
from efsdesk.engine.display import Line, Marker, Minefield, Zone
from efsdesk.gui.canvas.layers import EVERYWHERE, Box, ListedLayer
from efsdesk.paint.counters.minefields import paint_minefields
from efsdesk.paint.counters.overlays import paint_lines, paint_zone
from efsdesk.paint.counters.position import paint_crossings, paint_markers
from efsdesk.paint.pens import grown, sides
from efsdesk.paint.theme import Theme

Mark = Zone | Border | Marker | Minefield | Line


class Marks(ListedLayer[Mark]):
    """Late in a phase there are hundreds of trails in view, far too many to draw in every frame."""

    def __init__(self, board: Board, theme: Theme) -> None:
        super().__init__()
        self._board, self._theme = board, theme

    def _part(self, mark: Mark, area: QRectF) -> Mark | None:
        if not isinstance(mark, Zone):
            return mark
        spaces = mark.spaces.intersection(self._board.geometry.spaces_in(*sides(grown(area, HEX_SIZE))))
        return Zone(spaces, mark.style, mark.meaning) if spaces else None

    def _lies_uppermost(self, mark: Mark) -> bool:
        return isinstance(mark, Line)

    def _draw(self, painter: QPainter, marks: list[Mark], area: QRectF) -> None:
        board, theme = self._board, self._theme
        for zone in (mark for mark in marks if isinstance(mark, Zone)):
            paint_zone(painter, board, zone, theme, area)
        paint_crossings(painter, board, [mark for mark in marks if isinstance(mark, tuple)], theme)
        paint_markers(painter, board, [mark for mark in marks if isinstance(mark, Marker)], theme)
        paint_minefields(painter, board, [mark for mark in marks if isinstance(mark, Minefield)], theme, area)
        paint_lines(painter, board, [mark for mark in marks if isinstance(mark, Line)], theme, area)

    def _measure(self, mark: Mark) -> Box:
        shape = self._board.geometry
        if isinstance(mark, Zone | Minefield) or not isinstance(shape, HexGrid):
            return EVERYWHERE
        spaces: Iterable[Space]
        if isinstance(mark, tuple):
            spaces = mark
        elif isinstance(mark, Line):
            spaces = mark.spaces
        else:
            spaces = [mark.space]
        xs, ys = zip(*map(shape.centre, spaces), strict=True)
        rim = HEX_SIZE * (0.25 if isinstance(mark, Line) else 0.8)
        return min(xs) - rim, min(ys) - rim, max(xs) + rim, max(ys) + rim
