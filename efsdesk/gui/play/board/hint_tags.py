"""Tags on the hexes that the next hint names, whose printed numbers are small and often under a counter."""

import re

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Board, HexGrid, Space
from efsdesk.engine.prompts import Reminder
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.style import CARD, TONES
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.pens import draw_box

_WORD = re.compile(r"\w+(?:[-.]\w+)*")
_MOST_WORDS = 6
_TEXT = 13
_RISE = 0.46 * HEX_SIZE


def hexes_named(board: Board, text: str) -> list[Space]:
    """A label may be several words, such as "W 12 04". Of two that overlap, the longer is meant."""
    if not isinstance(board.geometry, HexGrid):
        return []
    words = list(_WORD.finditer(text))
    found: list[Space] = []
    read_to = 0
    for index, first in enumerate(words):
        if first.start() < read_to:
            continue
        for last in reversed(words[index : index + _MOST_WORDS]):
            label = text[first.start() : last.end()]
            if (space := board.geometry.find(label)) is not None and board.label(space) == label:
                found.append(space)
                read_to = last.end()
                break
    return list(dict.fromkeys(found))


class HintTags:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.spaces: list[Space] = []

    def show(self, hint: Reminder | None) -> None:
        """A hint that is done needs none."""
        self.spaces = hexes_named(self._canvas.board, hint.text) if hint and hint.tone != "good" else []
        self._canvas.refresh()

    def paint(self, painter: QPainter) -> None:
        """With a painter in map units, but at one size whatever the zoom."""
        board, world = self._canvas.board, painter.worldTransform()
        painter.resetTransform()
        for space in self.spaces:
            (x, y), text = board.geometry.centre(space), board.label(space)
            tag = QRectF(0, 0, text_width(text, _TEXT, True) + 10, _TEXT + 4)
            tag.moveCenter(world.map(QPointF(x, y - _RISE)))
            draw_box(painter, tag, 8, TONES["good"], CARD)
            draw_text(painter, text, tag.center().x(), tag.center().y(), _TEXT, CARD, bold=True)
        painter.setWorldTransform(world)
