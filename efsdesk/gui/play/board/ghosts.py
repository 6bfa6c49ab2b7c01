"""Moves that are proposed and not yet made: a ghost where each unit would end, and its way there."""

import math
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Space
from efsdesk.engine.display import Counter
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import TONES
from efsdesk.gui.play.board.lights import MOVE_INK
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.counters.position import paint_counter
from efsdesk.paint.curves import sweep
from efsdesk.paint.pens import draw_box, grown, pen, polyline, saved, scale_of, square

_ROOM = 84
"""The side of the square that the ghosts of one hex share."""


def ghost_cells(canvas: Canvas, ends: Mapping[str, Space]) -> dict[str, QRectF]:
    """Each unit's place. Those of one hex are made smaller, so that each can be read and picked."""
    stacks: dict[Space, list[str]] = {}
    for id, space in ends.items():
        stacks.setdefault(space, []).append(id)
    cells = {}
    for space, ids in stacks.items():
        x, y = canvas.shape.centre(space)
        across = math.ceil(math.sqrt(len(ids)))
        side, rows = min(0.85 * COUNTER_SIZE, _ROOM / across), math.ceil(len(ids) / across)
        for number, id in enumerate(ids):
            row, column = divmod(number, across)
            centre = x + (column - (across - 1) / 2) * side, y + (row - (rows - 1) / 2) * side
            cells[id] = square(centre, side - 3)
    return cells


def paint_ghost(painter: QPainter, canvas: Canvas, counter: Counter, cell: QRectF, left_out: bool = False) -> None:
    draw_box(painter, grown(cell, 2), 4, "#ffffffd0", MOVE_INK, 2.2, (5, 4))
    with saved(painter):
        painter.setOpacity(0.3 if left_out else 0.8)
        paint_counter(painter, counter, cell, canvas.theme)
    if left_out:
        painter.setPen(pen(TONES["bad"], 3))
        painter.drawLine(cell.bottomLeft(), cell.topRight())


def paint_way(painter: QPainter, canvas: Canvas, path: Iterable[Space], dashed: bool = False) -> None:
    line, width = polyline(sweep([canvas.shape.centre(space) for space in path])), max(5, 2 / scale_of(painter))
    painter.strokePath(line, pen("#ffffffc0", width * 1.9))
    painter.strokePath(line, pen(MOVE_INK, width, (width * 2, width * 2.2) if dashed else ()))
