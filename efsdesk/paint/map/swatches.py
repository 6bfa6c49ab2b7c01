"""Samples of terrain, hexsides and routes, for legends and the editor's palette."""

from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from efsdesk.board import HEX_SIZE, Board, HexGrid, link
from efsdesk.paint.map.lattice import Lattice
from efsdesk.paint.map.settlements import emblem, mooring, settlement
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.pens import centred, clear_pixmap, draw_box, saved
from efsdesk.paint.theme import Theme

Group = Literal["terrain", "border", "route"]

_GRID = HexGrid(5, 5)
_MIDDLE = 12


@lru_cache(maxsize=96)
def _sample(group: Group, kind: str, theme: Theme) -> MapPainter:
    north, north_east, south_east, _, south_west, north_west = _GRID.neighbours(_MIDDLE)
    if group == "terrain":
        return MapPainter(Board(_GRID, terrain={kind: frozenset({_MIDDLE})} if kind != "clear" else {}), theme)
    if group == "route":
        links = frozenset({link(_MIDDLE, south_west), link(_MIDDLE, south_east)})
        return MapPainter(Board(_GRID, routes={kind: links}), theme)
    banks = frozenset((_MIDDLE, there) for there in (north_west, north, north_east))
    return MapPainter(Board(_GRID, borders={kind: banks}), theme)


def paint_swatch(painter: QPainter, group: Group, kind: str, rect: QRectF, theme: Theme) -> None:
    """Fill a rectangle with a piece of map that shows one kind of thing. "clear" terrain is bare paper."""
    x, y = _GRID.centre(_MIDDLE)
    span, shift = {"terrain": (1.12, 0), "route": (0.62, 12), "border": (0.8, -36)}[group]
    style = theme.terrain(kind)
    if group == "terrain" and (style.buildings or style.emblem) and not style.fill:
        box = (emblem(style) if style.emblem else settlement(style, 0)).bounds()
        span = max(box.width(), box.height()) / HEX_SIZE + 0.1
        if style.moored:
            x, y = mooring(Board(_GRID), theme, Lattice(_GRID), _MIDDLE)
        x, y = (x + box.center().x(), y + box.center().y()) if style.emblem else (x, y)
    scale = min(rect.width(), rect.height()) / (HEX_SIZE * span)
    shown = centred((x, y + shift), (rect.width() / scale, rect.height() / scale))
    with saved(painter):
        with saved(painter):
            painter.translate(rect.topLeft())
            painter.scale(scale, scale)
            painter.translate(-shown.topLeft())
            _sample(group, kind, theme).paint(painter, shown, numbers=False, detail=0.5)
        draw_box(painter, rect, 0, "", theme.number, rect.height() / 50)


def swatch(group: Group, kind: str, theme: Theme, pixels: int = 32, ratio: float = 2) -> QPixmap:
    """A square swatch for an icon, `pixels` wide at a device pixel ratio of `ratio`."""
    pixmap = clear_pixmap(round(pixels * ratio), round(pixels * ratio), ratio)
    with QPainter(pixmap) as painter:
        paint_swatch(painter, group, kind, QRectF(0, 0, pixels, pixels), theme)
    return pixmap
