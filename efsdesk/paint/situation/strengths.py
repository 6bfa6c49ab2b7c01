"""From too far away to read a counter, a stack is one mark: its side, its defense strength and what leads it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Board, Space
from efsdesk.engine.display import Counter, Face
from efsdesk.paint.counters.faces import paint_unit_symbol
from efsdesk.paint.lettering.fonts import draw_text
from efsdesk.paint.pens import draw_box, grown, saved, square
from efsdesk.paint.theme import Theme

MARK_SIZE = 84.0
"""The side of a mark in map units."""

MARK_SCALE = 0.35
"""Pixels to a map unit below which marks take the place of counters."""

DOT_SCALE = 0.12
"""And below which a mark is too small for its figure, so that a stack is a dot."""

# A mark of at least so many pixels has room for a symbol over its figure.
_SYMBOL_PIXELS = 26
_WHITE = "#ffffff"


class StrengthMark(NamedTuple):
    """A stack with no strength has no `text`. A `mobile` one has a motorized combat unit, and is drawn dark."""

    side: int
    text: str
    symbol: Face
    mobile: bool = False
    moved: bool = False


def mark_of(stack: Sequence[Counter]) -> StrengthMark:
    """An untried unit adds a question mark, and nothing to the figure."""
    fighting = [counter for counter in stack if counter.strength != 0]
    known = sum(counter.strength or 0 for counter in fighting)
    text = str(known) if known else ""
    if any(counter.strength is None for counter in fighting):
        text += "?"
    top = (fighting or stack)[0].face
    mobile = any(counter.face.motorized for counter in fighting)
    moved = all(counter.moved for counter in stack)
    return StrengthMark(top.side, text, Face("", top.symbol, art=top.art), mobile, moved)


def paint_strengths(
    painter: QPainter, board: Board, stacks: Mapping[Space, Sequence[Counter]], theme: Theme, rect: QRectF, scale: float
) -> None:
    near = grown(rect, HEX_SIZE)
    for space, stack in sorted(stacks.items()):
        centre = board.geometry.centre(space)
        if stack and near.contains(*centre):
            paint_strength(painter, mark_of(stack), square(centre, MARK_SIZE), theme, MARK_SIZE * scale)


def paint_strength(painter: QPainter, mark: StrengthMark, rect: QRectF, theme: Theme, pixels: float) -> None:
    """`pixels` is how wide it will be seen. The first side's is square, and the second's round."""
    style = theme.side(mark.side)
    fill, ink = (style.ink, _WHITE) if mark.mobile else (style.pale, theme.colour("black"))
    with saved(painter):
        painter.translate(rect.center())
        painter.scale(rect.width() / 100, rect.width() / 100)
        if mark.moved:
            painter.setOpacity(painter.opacity() * 0.62)
        side = (100 if mark.side else 90) * (1 if mark.text else 0.45)
        edge = _WHITE if mark.mobile else style.ink
        draw_box(painter, square((0, 0), side), side / 2 if mark.side else 6, fill, edge, max(5, 110 / pixels))
        if pixels < _SYMBOL_PIXELS:
            draw_text(painter, mark.text, 0, 0, 76, ink, bold=True, fit=80)
        elif mark.text:
            draw_text(painter, mark.text, 0, 18, 50, ink, bold=True, fit=62)
            painter.translate(0, -22)
            painter.scale(0.92, 0.92)
            paint_unit_symbol(painter, mark.symbol, ink, fill)
