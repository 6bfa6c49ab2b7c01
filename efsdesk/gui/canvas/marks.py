"""A layer of what lies flat on the map: zones, bridges, markers, mines, lines and trails."""

from collections.abc import Collection

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Board, Border, HexGrid, Space
from efsdesk.board.geometry import box_of
from efsdesk.engine.display import Line, Marker, Minefield, Zone
from efsdesk.gui.canvas.layers import EVERYWHERE, Box, ListedLayer
from efsdesk.paint.counters.minefields import paint_minefields
from efsdesk.paint.counters.overlays import WIDE_ZONE, paint_lines, paint_zone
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
        if not spaces:
            return None
        # A small zone stays whole, so that its dashes match from tile to tile.
        return mark if len(mark.spaces) < WIDE_ZONE else Zone(spaces, mark.style, mark.meaning)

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
        if not isinstance(shape, HexGrid):
            return EVERYWHERE
        spaces: Collection[Space]
        rim = 0.8 * HEX_SIZE
        match mark:
            case Marker():
                spaces = [mark.space]
            case Line():
                style = self._theme.line(mark.style)
                spaces, rim = mark.spaces, 0.25 * HEX_SIZE
                if mark.style != "trail":
                    rim = HEX_SIZE + len(mark.text) * style.text_size / 2
            case Zone() if len(mark.spaces) < WIDE_ZONE:
                spaces = mark.spaces
            case Zone() | Minefield():
                spaces = ()
            case _:
                spaces = mark
        if not spaces:
            return EVERYWHERE
        left, top, right, bottom = box_of([shape.centre(space) for space in spaces])
        return left - rim, top - rim, right + rim, bottom + rim
