"""A heat map of where the front lay when the games ended."""

from collections import defaultdict

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QResizeEvent
from PySide6.QtWidgets import QLabel

from efsdesk.board import AreaMap, Board, Border, Space, link
from efsdesk.engine.display import Marker, Picture
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.style import text_size
from efsdesk.gui.widgets import label
from efsdesk.opponent.arena.balance import Balance
from efsdesk.paint.counters.overlays import outline_path
from efsdesk.paint.pens import polyline

_HEAT = ("#f7d154", "#f5a03a", "#e8622a", "#c2211c", "#6e0a1e")
"""For each fifth of the games. They darken steadily, so that they can be told apart without their hues."""
_GROUND, _GROUND_STRENGTH = "#28466e", 0.32
_LEAST_PIXELS, _MOST_PIXELS = 3.0, 7.0


def heat_key() -> list[QLabel]:
    swatches = []
    for level, ink in enumerate(_HEAT):
        swatch = label(f"{(level + 1) / len(_HEAT):.0%}", wrap=False)
        text = "black" if level < 2 else "white"
        swatch.setStyleSheet(f"background: {ink}; color: {text}; font-size: {text_size(12)}px; padding: 1px 5px")
        swatches.append(swatch)
    return swatches


def _level(count: int, games: int) -> int:
    return (len(_HEAT) * count - 1) // games


class FrontMap(Canvas):
    """A border is as hot as it was often the front, and land as dark as the first side often held it."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.minimap.hide()
        self.fronts: dict[int, QPainterPath] = {}
        self._grounds: dict[int, QPainterPath] = {}
        self.mark_painters.append(self._paint_heat)

    def show_board(self, board: Board) -> None:
        self.fronts, self._grounds = {}, {}
        self.set_picture(Picture())
        self.set_board(board)
        self.fit()

    def show_balance(self, balance: Balance) -> None:
        board, games = self.board, balance.games
        counts = defaultdict[Border, int](int)
        for border, count in balance.front.items():
            counts[link(*border)] += count
        self.fronts = defaultdict(QPainterPath)
        for border, count in counts.items():
            if edge := board.geometry.edge(*border):
                self.fronts[_level(count, games)].addPath(polyline(edge))
        held = defaultdict[int, list[Space]](list)
        for space, count in balance.ground.items():
            held[_level(count, games)].append(space)
        self._grounds = {level: outline_path(board, spaces) for level, spaces in held.items()}
        if not isinstance(board.geometry, AreaMap):
            stars = tuple(
                Marker(objective.space, "objective", "marker", objective.name, "") for objective in balance.objectives
            )
            self.set_picture(Picture(markers=stars))
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self.fit)

    def _paint_heat(self, painter: QPainter, visible: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for level, path in self._grounds.items():
            tint = QColor(_GROUND)
            tint.setAlphaF(_GROUND_STRENGTH * (level + 1) / len(_HEAT))
            painter.fillPath(path, tint)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for level, path in sorted(self.fronts.items()):
            pixels = _LEAST_PIXELS + (_MOST_PIXELS - _LEAST_PIXELS) * level / (len(_HEAT) - 1)
            stroke = QPen(QColor(_HEAT[level]), pixels / self.transform().m11())
            stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
            stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(path, stroke)
