"""Minefields: a belt of mines along a stretch of border, with a sign that gives their nation and number."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import Board, Point, link
from efsdesk.board.geometry import Ring
from efsdesk.engine.display import Holding, Minefield
from efsdesk.paint.art import symbol_art, symbols
from efsdesk.paint.curves import along, length_of
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.pens import centred, colour, draw_box, grown, pen, polyline, saved
from efsdesk.paint.theme import Theme

_SPACING, _RADIUS = 13.0, 3.1
_SIGN_PLACES = (0.5, 0.22, 0.78, 0.05, 0.95)


def paint_minefields(painter: QPainter, board: Board, fields: Iterable[Minefield], theme: Theme, rect: QRectF) -> None:
    """The belts go under the tokens."""
    with saved(painter):
        for field in fields:
            line = tuple(board.geometry.edge(field.space, field.across))
            if grown(_belt(line)[0].controlPointRect(), 10).intersects(rect):
                paint_belt(painter, line, field.owner, theme)


def paint_mine_signs(painter: QPainter, board: Board, fields: Iterable[Minefield], theme: Theme, rect: QRectF) -> None:
    """The signs go over them. Those of one border stand apart."""
    signs = Counter[tuple[int, int]]()
    with saved(painter):
        for field in fields:
            border = link(field.space, field.across)
            at = along(board.geometry.edge(field.space, field.across), _SIGN_PLACES[signs[border] % len(_SIGN_PLACES)])
            signs[border] += 1
            if grown(rect, 50).contains(*at):
                _paint_sign(painter, at, field, theme)


def paint_belt(painter: QPainter, line: Ring, owner: Holding, theme: Theme) -> None:
    path, mines = _belt(line)
    painter.strokePath(path, pen(theme.ink, 12.4))
    painter.strokePath(path, pen(theme.palette(owner.palette).fill, 10))
    painter.fillPath(mines, colour(theme.colour("black")))


@lru_cache(maxsize=512)
def _belt(line: Ring) -> tuple[QPainterPath, QPainterPath]:
    """Drawn from mine to mine, which smooths a ragged coast. Its ends stop short, to show where the border does."""
    count = max(2, min(400, round(length_of(line) / _SPACING)))
    points, mines = [along(line, (n + 0.5) / count) for n in range(count)], QPainterPath()
    for point in points:
        mines.addEllipse(QPointF(*point), _RADIUS, _RADIUS)
    return polyline(points), mines


def _paint_sign(painter: QPainter, at: Point, field: Minefield, theme: Theme) -> None:
    palette, text = theme.palette(field.owner.palette), f"{field.count} {field.owner.tag}"
    width = text_width(text, 15, True) + 28
    box = centred(at, (width, 21))
    draw_box(painter, box, 3, theme.colour("white"), theme.ink, 1.4)
    draw_box(painter, QRectF(box.left(), box.top(), 21, 21), 3, palette.fill, theme.ink, 1.4)
    symbol_art(symbols()["units"]["mine"], theme.colour("black"), palette.fill).draw_at(
        painter, (box.left() + 10.5, at[1]), scale=0.48
    )
    draw_text(painter, text, at[0] + 10.5, at[1], 15, theme.ink, bold=True)
