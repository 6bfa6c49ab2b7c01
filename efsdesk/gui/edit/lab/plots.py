"""The lab's plots of the win rate and the score."""

import math
from collections import Counter
from collections.abc import Callable
from statistics import fmean

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from efsdesk.gui.style import ACCENT, INK, MUTED, RULE
from efsdesk.opponent.arena.balance import Balance
from efsdesk.paint.pens import colour, pen, polyline, saved

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 16, 18, 20
_MOST_BARS = 40
_LOSS, _BAND, _EVEN = "#b0aa9b", f"{ACCENT}38", "#2b6e35"
Scale = Callable[[float], float]


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (end - start) * (value - low) / (high - low or 1)


def _ticks(low: int, high: int, most: int) -> range:
    """Round numbers from `low` to `high`."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < most)
    return range(math.ceil(low / step) * step, high + 1, step)


def _write(painter: QPainter, text: str, x: float, y: float, ink: str = MUTED) -> None:
    """Centred there, or as near as the widget's edges allow."""
    width = painter.fontMetrics().horizontalAdvance(text) + 2
    left = max(0, min(x - width / 2, painter.viewport().width() - width))
    painter.setPen(colour(ink))
    painter.drawText(QRectF(left, y - 9, width, 18), Qt.AlignmentFlag.AlignCenter, text)


def _rule(painter: QPainter, area: QRectF, y: float, text: str) -> None:
    painter.setPen(pen(RULE, 1))
    painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
    _write(painter, text, area.left() / 2, y)


class Plot(QWidget):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.setFixedHeight(height)
        self._balance: Balance | None = None

    def show_balance(self, balance: Balance) -> None:
        self._balance = balance
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._balance and self._balance.games:
            with QPainter(self) as painter, saved(painter):
                font = painter.font()
                font.setPixelSize(12)
                painter.setFont(font)
                self._draw(painter, self._balance, QRectF(self.rect()).adjusted(_LEFT, _TOP, -_RIGHT, -_BOTTOM))

    def _draw(self, painter: QPainter, balance: Balance, area: QRectF) -> None:
        raise NotImplementedError


class RatePlot(Plot):
    """The first side's win rate as a dot on the bar of its interval."""

    def _draw(self, painter: QPainter, balance: Balance, area: QRectF) -> None:
        x, y = _scale(0, 1, _RIGHT, area.right()), area.bottom() / 2
        painter.fillRect(QRectF(x(0), y - 6, x(1) - x(0), 12), colour(RULE))
        low, high = balance.interval
        painter.fillRect(QRectF(x(low), y - 6, x(high) - x(low), 12), colour(f"{ACCENT}90"))
        painter.setPen(pen(_EVEN, 1.5))
        painter.drawLine(QPointF(x(0.5), y - 10), QPointF(x(0.5), y + 10))
        painter.setPen(pen("#ffffff", 1.5))
        painter.setBrush(colour(INK))
        painter.drawEllipse(QPointF(x(balance.wins[balance.first] / balance.games), y), 6, 6)
        for share in (0, 0.25, 0.5, 0.75, 1):
            _write(painter, f"{share:.0%}", x(share), area.bottom() + 9)


class ScorePlot(Plot):
    """How many games ended with each lead. Those that reach the even threshold are blue."""

    def _draw(self, painter: QPainter, balance: Balance, area: QRectF) -> None:
        scores, even = balance.scores, balance.even_threshold
        width = math.ceil((max(scores) - min(scores) + 1) / _MOST_BARS)
        # Bars are counted from the threshold, so that none lies across it.
        bars = Counter(even + (score - even) // width * width for score in scores)
        low, high = min(*bars, even) - width, max(*bars, even) + width
        x = _scale(low - 0.5, high + width - 0.5, area.left(), area.right())
        y = _scale(0, max(bars.values()), area.bottom(), area.top())
        for count in _ticks(0, max(bars.values()), 4):
            _rule(painter, area, y(count), str(count))
        for lead, count in bars.items():
            bar = QRectF(QPointF(x(lead - 0.5) + 1, y(count)), QPointF(x(lead + width - 0.5) - 1, y(0)))
            painter.fillRect(bar, colour(ACCENT if lead >= even else _LOSS))
        for lead in _ticks(low, high, 9):
            _write(painter, str(lead), x(lead), area.bottom() + 11)
        painter.setPen(pen(_EVEN, 1.5, (4, 3)))
        painter.drawLine(QPointF(x(even - 0.5), area.top() - 3), QPointF(x(even - 0.5), area.bottom()))
        _write(painter, f"even at {even}", x(even - 0.5), area.top() - 11, _EVEN)


class CoursePlot(Plot):
    """The mean lead at the end of each turn, in a band from the least to the greatest."""

    def _draw(self, painter: QPainter, balance: Balance, area: QRectF) -> None:
        course = sorted(balance.leads_by_turn.items())
        if not course:
            return
        least = [(turn, min(leads)) for turn, leads in course]
        greatest = [(turn, max(leads)) for turn, leads in course]
        low, high = min(lead for _, lead in least) - 1, max(lead for _, lead in greatest) + 1
        first, last = course[0][0], course[-1][0]
        x = _scale(first - 0.3, last + 0.3, area.left(), area.right())
        y = _scale(low, high, area.bottom(), area.top() / 2)
        for lead in _ticks(low, high, 5):
            _rule(painter, area, y(lead), str(lead))
        for turn in _ticks(first, last, 12):
            _write(painter, str(turn), x(turn), area.bottom() + 11)
        band = [(x(turn), y(lead)) for turn, lead in (*least, *reversed(greatest))]
        painter.fillPath(polyline(band, closed=True), colour(_BAND))
        means = [(x(turn), y(fmean(leads))) for turn, leads in course]
        painter.strokePath(polyline(means), pen(ACCENT, 2))
        painter.setPen(pen(ACCENT, 6))
        for point in means:
            painter.drawPoint(QPointF(*point))
