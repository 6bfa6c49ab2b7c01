"""Tags on the hexes that the next hint names, whose printed numbers are small and often under a counter."""

import re

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Board, HexGrid, Space
from efsdesk.engine.prompts import Reminder
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import CARD, TONES
from efsdesk.gui.play.board.lights import ring
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.pens import draw_box, pen, scale_of, square

_WORD = re.compile(r"\w+(?:[-.]\w+)*")
_MOST_WORDS = 6
# In map units. A tag lies between a counter's middle and the top of its hex, where every hex is at least this wide.
_WIDEST, _HEIGHT, _RISE = 0.54 * HEX_SIZE, 0.2 * HEX_SIZE, 0.32 * HEX_SIZE
_TEXT = 0.17 * HEX_SIZE
_SMALLEST_TEXT = 8  # pixels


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


def tag_box(board: Board, space: Space) -> QRectF:
    x, y = board.geometry.centre(space)
    tag = QRectF(0, 0, min(_WIDEST, text_width(board.label(space), _TEXT, True) + 12), _HEIGHT)
    tag.moveCenter(QPointF(x, y - _RISE))
    return tag


class HintTags:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.spaces: list[Space] = []
        canvas.mark_painters.append(self._paint_rings)

    def show(self, hint: Reminder | None) -> None:
        """A hint that is done needs none."""
        self.spaces = hexes_named(self._canvas.board, hint.text) if hint and hint.tone != "good" else []
        self._canvas.refresh()

    def paint(self, painter: QPainter) -> None:
        """In map units."""
        if _TEXT * scale_of(painter) < _SMALLEST_TEXT:
            return
        board = self._canvas.board
        for space in self._exposed():
            tag = tag_box(board, space)
            x, y = tag.center().x(), tag.center().y()
            draw_box(painter, tag, _HEIGHT / 2, TONES["good"], CARD, 1.2)
            draw_text(painter, board.label(space), x, y, _TEXT, CARD, bold=True, fit=tag.width() - 8)

    def _paint_rings(self, painter: QPainter, visible: QRectF) -> None:
        """From afar a tag could not be read. They lie under the counters and the objectives' plates."""
        stroke = pen(TONES["good"], max(3, 2.5 / scale_of(painter)))
        for space in self._exposed():
            painter.strokePath(ring(self._canvas.board, space, 0.93), stroke)

    def _exposed(self) -> list[Space]:
        centre, frame = self._canvas.shape.centre, self._canvas.painting
        return [space for space in self.spaces if frame.exposes(square(centre(space), 2 * HEX_SIZE))]
