"""Terrain, hexsides and routes as marks over the picture, which hides them when it is the board."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QIcon, QPainter, QPainterPath, QPixmap

from efsdesk.board import Board, Border, link
from efsdesk.editing.drawing import CLEAR
from efsdesk.editing.recognition.proposals import Layer, lines_of, titles
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.paint.map.swatches import paint_swatch
from efsdesk.paint.pens import between, clear_pixmap, draw_cased, pen, sides
from efsdesk.paint.theme import Theme

# Unlike anything that is printed on a map, so that a mark is never taken for the thing itself.
_INKS: tuple[str, ...] = ("#e0007f", "#6a1fd0", "#00b5ad", "#1238ff", "#111111", "#ffd400", "#8c8c8c")
_INKS += ("#00306e", "#b00000", "#ff8ad0", "#38d430", "#7a4a00")
_BADGE, _BADGE_PIXELS, _BADGE_ZOOM = 40, 72, 0.4


class Marks:
    def __init__(self, theme: Theme, words: Vocabulary) -> None:
        self.words, self._theme = words, theme
        self._badges: dict[str, QPixmap] = {}

    def icon(self, layer: Layer, kind: str) -> QIcon:
        if layer == "terrain":
            return QIcon(self._badge(kind))
        pixmap = clear_pixmap(32, 32)
        with QPainter(pixmap) as painter:
            painter.setPen(pen(self._ink(layer, kind), 8))
            painter.drawLine(4, 16, 28, 16)
        return QIcon(pixmap)

    def paint(self, painter: QPainter, board: Board, layer: Layer, visible: QRectF, zoom: float) -> None:
        """A badge for each terrain of a hex. A line is solid once it is reviewed, and dotted until then."""
        near = frozenset(board.grid.spaces_in(*sides(visible)))
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform, zoom > _BADGE_ZOOM
        )
        if layer == "terrain":
            self._paint_terrain(painter, board, near, zoom)
            return
        drawn, review = lines_of(board, layer)
        for kind, pairs in drawn.items():
            shown = {link(*pair) for pair in pairs if pair[0] in near or pair[1] in near}
            proposed, ink = shown & review.proposed.get(kind, set()), self._ink(layer, kind)
            # Routes can share a step, so each kind keeps to its own lane.
            aside = 9 * (sorted(drawn).index(kind) - (len(drawn) - 1) / 2) if layer == "route" else 0
            solid, dotted = (_lines(board, layer, part, aside) for part in (shown - proposed, proposed))
            width = min(max(6, 2.5 / zoom), 20)
            for line, lines in (
                (pen("#ffffff", 1.6 * width), solid + dotted),
                (pen(ink, width), solid),
                (pen(ink, width, (1.4 * width, 0.8 * width)), dotted),
            ):
                painter.setPen(line)
                painter.drawLines(lines)

    def _paint_terrain(self, painter: QPainter, board: Board, near: frozenset[int], zoom: float) -> None:
        held: dict[int, list[str]] = {}
        for kind, spaces in board.terrain.items():
            if zoom > _BADGE_ZOOM:
                for space in near & spaces:
                    held.setdefault(space, []).append(kind)
            else:
                painter.setPen(pen(self._ink("terrain", kind), _BADGE, flat=zoom < _BADGE_ZOOM / 2))
                painter.drawPoints([QPointF(*board.grid.centre(space)) for space in near & spaces])
        # Among many, the bare hexes that are reviewed need no badge.
        if zoom > _BADGE_ZOOM and 2 * len(board.unreviewed) > len(board.spaces):
            held |= {space: [CLEAR] for space in near - board.unreviewed - held.keys()}
        whole = QRectF(0, 0, _BADGE_PIXELS, _BADGE_PIXELS)
        for space, kinds in held.items():
            x, y = board.grid.centre(space)
            for place, kind in enumerate(kinds):
                left = x - _BADGE / 2 + 0.8 * _BADGE * (place - (len(kinds) - 1) / 2)
                painter.drawPixmap(QRectF(left, y - _BADGE / 2, _BADGE, _BADGE), self._badge(kind), whole)

    def _ink(self, layer: Layer, kind: str) -> str:
        return _INKS[list(titles(self.words, layer)).index(kind) % len(_INKS)]

    def _badge(self, kind: str) -> QPixmap:
        if kind not in self._badges:
            self._badges[kind] = clear_pixmap(_BADGE_PIXELS, _BADGE_PIXELS)
            disc, outline = QRectF(7, 7, _BADGE_PIXELS - 14, _BADGE_PIXELS - 14), QPainterPath()
            outline.addEllipse(disc)
            with QPainter(self._badges[kind]) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setClipPath(outline)
                paint_swatch(painter, "terrain", kind, disc.adjusted(-2, -2, 2, 2), self._theme)
                painter.setClipping(False)
                draw_cased(painter, outline, pen(self._ink("terrain", kind), 9), 13)
        return self._badges[kind]


def _lines(board: Board, layer: Layer, pairs: Iterable[Border], aside: float) -> list[QLineF]:
    lines = []
    for a, b in pairs:
        start, end = board.grid.edge(a, b) if layer == "border" else (board.grid.centre(a), board.grid.centre(b))
        line = QLineF(*between(start, end, 0.08), *between(start, end, 0.92))
        normal = line.normalVector().unitVector()
        lines.append(line.translated(aside * normal.dx(), aside * normal.dy()))
    return lines
