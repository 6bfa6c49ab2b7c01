"""Where each counter of a picture lies on the map."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from efsdesk.board import HEX_SIZE, AreaMap, Board, Space
from efsdesk.engine.display import Counter
from efsdesk.paint.counters.arrows import arrow_outline
from efsdesk.paint.counters.position import arrow_of, laid_out
from efsdesk.paint.map.area_tokens import place_tokens
from efsdesk.paint.pens import colour, grown, saved, sides, square
from efsdesk.paint.theme import Theme


class Stacks:
    """Tokens that were in the same area `earlier` keep their places."""

    def __init__(
        self, board: Board, counters: Mapping[Space, tuple[Counter, ...]], earlier: "Stacks | None" = None
    ) -> None:
        self.board, self.counters = board, counters
        self._placed: dict[Space, list[tuple[Counter, QRectF]]] = {}
        self._points: dict[Space, QPointF] = earlier._points if earlier else {}
        self._all_dots: dict[bool, dict[str, QPolygonF]] = {}
        if isinstance(board.geometry, AreaMap):
            self._placed = place_tokens(board.geometry, counters, earlier._placed if earlier else {})

    def placed(self, space: Space) -> list[tuple[Counter, QRectF]]:
        """A space's counters and their rectangles in map units, the uppermost first."""
        if space not in self._placed:
            self._placed[space] = laid_out(self.board, space, self.counters.get(space, ()))
        return self._placed[space]

    def counter_at(self, point: QPointF) -> Counter | None:
        geometry = self.board.geometry
        space = geometry.space_at(point.x(), point.y())
        near = () if space is None else (space, *geometry.neighbours(space))
        if isinstance(geometry, AreaMap):
            # A token may have spilled beyond the neighbours of its area.
            near = tuple(self.near(square((point.x(), point.y()), HEX_SIZE)))
        for each in near:
            for counter, rect in self.placed(each):
                # The tip of an arrow lies in the next hex, and a click there is meant for that hex.
                angle = arrow_of(self.board, counter) if each == space else None
                on_arrow = angle is not None and arrow_outline(counter.face, rect, angle).contains(point)
                if on_arrow or rect.contains(point):
                    return counter
        return None

    def near(self, rect: QRectF) -> list[Space]:
        """The spaces whose counters may reach into a rectangle, in the order in which they are drawn."""
        geometry = self.board.geometry
        if isinstance(geometry, AreaMap):
            spaces: Iterable[Space] = self.counters
        else:
            spaces = geometry.spaces_in(*sides(grown(rect, HEX_SIZE / 2)))
        return sorted(filter(self.counters.get, spaces))

    def paint_dots(self, painter: QPainter, side: float, theme: Theme, by_side: bool, area: QRectF | None) -> None:
        """Each stack as a square in the colour of its side, or of its uppermost counter. Only `area` is needed."""
        if area and area.width() * area.height() / HEX_SIZE**2 < len(self.counters):
            dots = self._dots(self.near(area), theme, by_side)
        else:
            if by_side not in self._all_dots:
                self._all_dots[by_side] = self._dots(self.counters, theme, by_side)
            dots = self._all_dots[by_side]
        pixel = 1 / painter.worldTransform().m11()
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for name, points in dots.items():
                fill = colour(name)
                for ink, width in ((fill.darker(220), side + pixel), (fill, side - pixel)):
                    if width >= pixel / 2:
                        painter.setPen(QPen(ink, width, c=Qt.PenCapStyle.SquareCap))
                        painter.drawPoints(points)

    def _dots(self, spaces: Iterable[Space], theme: Theme, by_side: bool) -> dict[str, QPolygonF]:
        centres = defaultdict(list)
        for space in spaces:
            if space not in self._points:
                self._points[space] = QPointF(*self.board.geometry.centre(space))
            if stack := self.counters[space]:
                face = stack[0].face
                fill = theme.side(face.side).ink if by_side else theme.palette(face.palette).fill
                centres[fill].append(self._points[space])
        return {fill: QPolygonF(centres[fill]) for fill in sorted(centres)}
