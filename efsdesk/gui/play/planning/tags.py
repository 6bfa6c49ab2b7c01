"""A target's tag: its odds, modifiers and outcomes, the price of the next column, and its supply."""

from collections.abc import Sequence
from math import copysign, hypot
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Board
from efsdesk.engine.planning.attack_plans import Forecast
from efsdesk.engine.worksheet import CLEARED, ELIMINATED, Outcomes, figure
from efsdesk.gui.inks import CARD, INK, MUTED, TONES
from efsdesk.gui.sentences import dotted, whole_percent
from efsdesk.paint.lettering.fonts import LEFT, draw_text, text_width
from efsdesk.paint.pens import draw_box, pen

TARGET_INK = "#cf1f16"
_HEAD, _LINE, _PAD, _WIDEST = 22, 16, 7, 230
_HEAD_TEXT, _LINE_TEXT = 15, 13
USUAL = QRectF(0, 0, 170, 100)
_WAYS = ((1, 0), (1, -1), (1, 1), (0, -1), (0, 1), (-1, 0), (-1, -1), (-1, 1))


class Row(NamedTuple):
    text: str
    ink: str = INK


class Tag(NamedTuple):
    head: str
    rows: tuple[Row, ...]

    @property
    def text(self) -> str:
        return "\n".join([self.head, *(row.text for row in self.rows)])

    def box(self) -> QRectF:
        widths = [text_width(self.head, _HEAD_TEXT, True), *(text_width(row.text, _LINE_TEXT) for row in self.rows)]
        body = _LINE * len(self.rows) + 6 if self.rows else 0
        return QRectF(0, 0, min(_WIDEST, max(widths)) + 2 * _PAD, _HEAD + body)

    def paint(self, painter: QPainter, box: QRectF, points_at: QPointF) -> None:
        """In pixels."""
        for stroke in (pen("#ffffff", 4.5), pen(TARGET_INK, 2)):
            painter.setPen(stroke)
            painter.drawLine(box.center(), points_at)
        draw_box(painter, box, 5, CARD, TARGET_INK, 1.5)
        draw_box(painter, QRectF(box.left(), box.top(), box.width(), _HEAD), 5, TARGET_INK)
        x, y, room = box.left() + _PAD, box.top() + _HEAD / 2, box.width() - 2 * _PAD
        draw_text(painter, self.head, x, y, _HEAD_TEXT, CARD, align=LEFT, bold=True, fit=room)
        for number, row in enumerate(self.rows):
            y = box.top() + _HEAD + 3 + (number + 0.5) * _LINE
            draw_text(painter, row.text, x, y, _LINE_TEXT, row.ink, align=LEFT, fit=room)


def tag_of(board: Board, forecast: Forecast, *, in_full: bool) -> Tag:
    """Only `in_full` does it list the modifiers and the risks, so that several tags leave the map in sight."""
    sheet, price = forecast.sheet, forecast.price
    if sheet.refusal:
        short = f"{figure(price)} more to attack" if price else sheet.refusal.text
        return Tag(f"Target {board.label(forecast.target)}", (Row(short, MUTED),))
    parts = [sheet.odds, f"{figure(sheet.attack)} to {figure(sheet.defense)}"]
    if sheet.drm:
        parts.append(f"die {int(sheet.drm):+}")
    rows = _outcomes(sheet.outcomes, in_full) if sheet.outcomes else [Row("Chances…", MUTED)]
    if in_full:
        rows += [Row(f"{int(item.value):+} {item.text}", MUTED) for item in sheet.modifiers if item.value]
    if in_full and sheet.provisional:
        rows.append(Row("Untried defenders: the odds may change", TONES["warning"]))
    if price is not None:
        rows.append(Row(f"{figure(price)} more for {forecast.next_odds}"))
    if forecast.supplied is not None:
        fed, unfed = Row("Attack Supply reaches", TONES["good"]), Row("No Attack Supply", TONES["bad"])
        rows.append(fed if forecast.supplied else unfed)
    if hexes := ", ".join(map(board.label, forecast.obliged)):
        more = f"Mark {hexes} too, and more units join"
        rows.append(Row(more if forecast.held_back else f"{hexes} must be attacked too", TONES["warning"]))
    return Tag(dotted(*parts), tuple(rows))


def placed(size: QRectF, at: QPointF, way: QPointF) -> QRectF:
    """With its nearest side or corner at the end of the `way` from a point."""
    across = copysign(size.width() / 2, way.x()) if way.x() else 0
    down = copysign(size.height() / 2, way.y()) if way.y() else 0
    box = QRectF(size)
    box.moveCenter(at + way + QPointF(across, down))
    return box


def clearest_way(at: QPointF, gap: float, busy: Sequence[QRectF], room: QRectF) -> QPointF:
    """About `gap` long, to where a tag of the usual size and its line hide the least of what is `busy`."""

    def hidden(way: QPointF) -> float:
        choice, middle = placed(USUAL, at, way), at + way * 0.75
        crossed = sum(_area(other) for other in busy if other.contains(middle))
        outside = _area(choice) - _area(choice & room)
        return 4 * outside + crossed / 2 + sum(_area(choice & other) for other in busy)

    return min((QPointF(x, y) * (gap * far / hypot(x, y)) for far in (1, 1.7) for x, y in _WAYS), key=hidden)


def _area(box: QRectF) -> float:
    return box.width() * box.height()


def _outcomes(outcomes: Outcomes, in_full: bool) -> list[Row]:
    def chance(*names: str) -> str:
        return whole_percent(sum(outcomes[name] for name in names))

    rows = [Row(f"{chance(CLEARED)} to clear, {chance(ELIMINATED)} to destroy")]
    if in_full:
        ours = chance("attacker-losses", "attacker-eliminated")
        rows.append(Row(f"Your risk: {ours} losses, {chance('attacker-retreats')} retreat"))
    return rows
