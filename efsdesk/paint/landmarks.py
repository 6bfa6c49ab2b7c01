"""From far away, where lettering in map units would be too small: the chief names, at a steady size."""

from collections import defaultdict
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Board
from efsdesk.paint.fonts import draw_text, text_width
from efsdesk.paint.theme import Theme

FAR_SCALE = 0.32
"""Pixels to a map unit below which landmarks take the place of the map's own lettering."""

# Names more than this many pixels apart in height cannot touch.
_BAND = 18
_MOST_SCALES = 4
# By a place's rank: the size of its name in pixels, and the least scale at which it is shown.
_PLACES = {0: (9.0, 0.2), 1: (9.0, 0.13), 2: (10.5, 0.05), 3: (12.0, 0.008)}
_WATER = (12.0, 0.015)


class _Landmark(NamedTuple):
    text: str
    box: QRectF
    size: float
    rank: int


class Landmarks:
    """Greater places are lettered first, and a name that would touch another is left out."""

    def __init__(self, board: Board, theme: Theme) -> None:
        self._board, self._theme = board, theme
        self._layouts: dict[float, list[_Landmark]] = {}

    def paint(self, painter: QPainter, rect: QRectF, scale: float) -> None:
        theme, scale = self._theme, float(f"{scale:.4g}")
        if scale not in self._layouts:
            if len(self._layouts) >= _MOST_SCALES:
                del self._layouts[next(iter(self._layouts))]
            self._layouts[scale] = self._layout(scale)
        for text, box, size, rank in self._layouts[scale]:
            if box.intersects(rect):
                ink, halo = (theme.water_name, "") if rank < 0 else (theme.ink, theme.halo)
                x, y = box.center().x(), box.center().y()
                draw_text(painter, text, x, y, size, ink, bold=rank >= 2, italic=rank < 0, halo=halo)

    def changed(self, board: Board) -> list[QRectF]:
        """Take up an edited board, and return where lettering has come or gone."""
        old, self._board = self._board, board
        ranked = [kind for kind in {*old.terrain, *board.terrain} if self._theme.terrain(kind).rank]
        if board.names == old.names and all(old.terrain.get(kind) == board.terrain.get(kind) for kind in ranked):
            return []
        dirty = []
        for scale, before in self._layouts.items():
            after = self._layouts[scale] = self._layout(scale)
            was, now = ({(m.text, m.box.x(), m.box.y(), m.rank): m.box for m in marks} for marks in (before, after))
            dirty += [box for key, box in (was | now).items() if (key in was) != (key in now)]
        return dirty

    def _layout(self, scale: float) -> list[_Landmark]:
        board, (map_width, map_height) = self._board, self._board.geometry.size
        ranks: dict[int, int] = {}
        for kind, spaces in board.terrain.items():
            if rank := min(self._theme.terrain(kind).rank, max(_PLACES)):
                ranks |= {space: max(rank, ranks.get(space, 0)) for space in spaces}
        ranked = [(ranks.get(name.space, 0), name) for name in board.names if name.kind == "place"]
        ranked += [(-1, name) for name in board.names if name.kind == "water"]
        placed: list[_Landmark] = []
        bands: defaultdict[int, list[QRectF]] = defaultdict(list)
        for rank, name in sorted(ranked, key=lambda pair: -pair[0]):
            pixels, least_scale = _PLACES.get(rank, _WATER)
            if scale < least_scale:
                continue
            size, (x, y) = pixels / scale, board.geometry.centre(name.space)
            width = text_width(name.text, size, rank >= 2, rank < 0) + size / 2
            left, drop = max(0, min(x - width / 2, map_width - width)), 30 + size * 0.6 if rank >= 0 else 0
            for middle in (y + drop, y - drop):
                box, band = QRectF(left, middle - size * 0.7, width, size * 1.4), int(middle * scale // _BAND)
                near = (other for step in (-1, 0, 1) for other in bands[band + step])
                if box.top() > 0 and box.bottom() < map_height and not any(map(box.intersects, near)):
                    placed.append(_Landmark(name.text, box, size, rank))
                    bands[band].append(box)
                    break
        return placed
