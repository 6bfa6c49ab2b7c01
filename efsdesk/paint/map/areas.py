"""The printed map of an area game: sea zones, territories in their owners' colours, and names."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import AreaMap, Board, Name, Space
from efsdesk.engine.display import Holding
from efsdesk.paint.colours import mixed
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.map.area_layout import LEADING, NAME_SIZE, TAG_HEIGHT, area_path, label_box, label_scale, name_lines
from efsdesk.paint.map.terrain import MapPainter, begin_tile
from efsdesk.paint.pens import Pulse, centred, colour, draw_box, grown, pen, saved, sides, star
from efsdesk.paint.theme import Theme

# Land is much paler than its owner's tokens, so that they stand out from it.
_TINT = 0.36


def map_painter(
    board: Board, theme: Theme, holdings: Mapping[Space, Holding] | None = None
) -> "MapPainter | AreaPainter":
    """The painter for this kind of geometry."""
    return AreaPainter(board, theme, holdings) if isinstance(board.geometry, AreaMap) else MapPainter(board, theme)


def land_colour(theme: Theme, holding: Holding | None) -> str:
    return mixed(theme.paper, theme.palette(holding.palette).fill, _TINT) if holding else theme.paper


class AreaPainter:
    """It answers as `MapPainter` does. Owners are part of the map here, so that they are cached with it."""

    def __init__(self, board: Board, theme: Theme, holdings: Mapping[Space, Holding] | None = None) -> None:
        self.board, self.theme, self._holdings = board, theme, holdings or {}

    @property
    def bounds(self) -> QRectF:
        return QRectF(0, 0, *self.board.geometry.size)

    def name_box(self, name: Name) -> QRectF:
        return label_box(self._shape, name.space)

    def changed(self, new_board: Board, scale: float = 1) -> list[QRectF]:
        before, same = self.bounds, new_board.geometry == self.board.geometry
        self.board = new_board
        return [] if same else [before | self.bounds]

    def hold(self, holdings: Mapping[Space, Holding]) -> list[QRectF]:
        """Draw these owners from now on. Returns the rectangles that no longer look the same."""
        old, self._holdings, shape = self._holdings, holdings, self._shape
        spaces = [space for space in range(shape.count) if old.get(space) != holdings.get(space)]
        return [grown(area_path(shape, space).boundingRect() | label_box(shape, space), 20) for space in spaces]

    def prepare(self, rect: QRectF, scale: float) -> bool:
        return False

    def paint(
        self,
        painter: QPainter,
        rect: QRectF,
        *,
        numbers: bool = True,
        names: bool = True,
        detail: float | None = None,
        frame: QRectF | None = None,
        pulse: Pulse = lambda: None,
    ) -> None:
        shown, shape, theme = rect & self.bounds, self._shape, self.theme
        if shown.isEmpty():
            return
        water, near = theme.terrain("sea"), shape.spaces_in(*sides(grown(shown, 4)))
        seas = [area_path(shape, space) for space in near if shape.areas[space].sea]
        lands = [(space, area_path(shape, space)) for space in near if not shape.areas[space].sea]
        with saved(painter):
            begin_tile(painter, shown, theme.colour("unplayed"))
            for path in seas:
                pulse()
                painter.fillPath(path, colour(water.fill))
                painter.strokePath(path, pen(water.fill, 3))
            for path in seas:
                painter.strokePath(path, pen(water.edge, 1.6))
            for space, path in lands:
                pulse()
                painter.fillPath(path, colour(land_colour(theme, self._holdings.get(space))))
            for _, path in lands:
                painter.strokePath(path, pen(theme.colour("frontier"), 1.7))
            if names:
                for space in shape.spaces_in(*sides(grown(shown, 120))):
                    box = label_box(shape, space)
                    if grown(box, 20).intersects(shown) and (frame is None or frame.contains(box)):
                        self._paint_label(painter, space, box)

    @property
    def _shape(self) -> AreaMap:
        assert isinstance(self.board.geometry, AreaMap)
        return self.board.geometry

    def _paint_label(self, painter: QPainter, space: Space, box: QRectF) -> None:
        area, theme, scale = self._shape.areas[space], self.theme, label_scale(self._shape, space)
        ink, halo = (theme.water_name, "") if area.sea else (theme.ink, theme.halo)
        width, height = box.width() / scale, box.height() / scale
        with saved(painter):
            painter.translate(box.center().x(), box.top())
            painter.scale(scale, scale)
            for n, line in enumerate(name_lines(self._shape, space)):
                y = (n + 0.5) * LEADING
                draw_text(painter, line, 0, y, NAME_SIZE, ink, bold=not area.sea, italic=area.sea, halo=halo, fit=width)
            if not area.sea:
                paint_tag(painter, (0, height - TAG_HEIGHT / 2), self._holdings.get(space), str(area.value), theme)


def paint_tag(painter: QPainter, at: tuple[float, float], holding: Holding | None, figure: str, theme: Theme) -> None:
    """An owner's letters and a figure, after a star for a capital."""
    palette = theme.palette(holding.palette if holding else "neutral")
    text = f"{holding.tag} {figure}" if holding else figure
    lead = 14 if holding and holding.capital else 0
    width = text_width(text, 15, True) + 12 + lead
    box = centred(at, (width, TAG_HEIGHT))
    draw_box(painter, box, TAG_HEIGHT / 2, palette.fill, theme.ink, 1)
    draw_text(painter, text, at[0] + lead / 2, at[1], 15, palette.ink, bold=True)
    if lead:
        painter.fillPath(star((box.left() + 11, at[1]), 7, 0.414), colour(palette.ink))
