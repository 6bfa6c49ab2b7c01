"""The hex grid, its numbers, and the gaps where a map has no hexes."""

import math
from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cache, lru_cache, partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath

from efsdesk.board import HEX_SIZE, HexGrid, Space
from efsdesk.paint.devices import draw_shared, is_raster
from efsdesk.paint.lettering.fonts import font
from efsdesk.paint.map.chunk import CHUNK, first_lattice, keys_near
from efsdesk.paint.map.lattice import Lattice, around, corner
from efsdesk.paint.pens import colour, grown, pen, polyline, saved, sides, winding_path
from efsdesk.paint.theme import Theme

_NUMBER_SIZE, _CAPITAL = 12, 12.01
# The furthest that a number moves down from under a name.
_DODGE = 30
NUMBER_REACH = 60
"""How far from a name the numbers that make way for it may lie."""
# Above the centre of a hex. Not round, or at round zooms a baseline would fall halfway between two pixels.
_RISES = {"flat": 37.49, "pointy": 34.99}
BLANK, _VEIL = "#ffffff", "#ffffff99"


def paint_grid(painter: QPainter, lattice: Lattice, rect: QRectF, theme: Theme) -> None:
    grid = lattice.grid
    # At most a pixel wide, which Qt draws several times faster, until the map is seen close up.
    pixel = 0.99 / painter.deviceTransform().m11() if is_raster(painter) else math.inf
    # From afar it keeps some weight, or trees would hide it.
    width = theme.grid_width * (max(1, min(pixel * 0.6, 2.2)) if is_raster(painter) else 1)
    line = pen(theme.grid, width if pixel < 0.55 * width else min(width, pixel), flat=True)
    for column, row in keys_near(lattice, rect, HEX_SIZE / 5):
        left, top = column * CHUNK, row * CHUNK
        room = min(grid.columns - left, CHUNK + 1), min(grid.rows - top, CHUNK + 1)
        shape = (lattice.flat, grid.stagger == "odd", left == 0, top == 0, *room)
        draw = partial(painter.strokePath, _grid_path(*shape), line)
        draw_shared(painter, (shape, theme), draw, [(left * lattice.pitch[0], top * lattice.pitch[1])])


def paint_numbers(
    painter: QPainter,
    lattice: Lattice,
    rect: QRectF,
    theme: Theme,
    names: Sequence[QRectF] = (),
    busy: Container[Space] | None = None,
) -> None:
    """A number that one of the `names` would cover stands below it, if that is still near the top of its hex.

    Given the `busy` hexes, numbers are in full ink, and there they stand on a patch of paper.
    """
    grid = lattice.grid
    painter.setFont(_number_font()[0])
    painter.setPen(colour(theme.number if busy is None else theme.number[:7]))
    covers: defaultdict[Space, list[QRectF]] = defaultdict(list)
    for name in names:
        for space in grid.spaces_in(*sides(name.adjusted(-20, 0, 20, _RISES[grid.orientation]))):
            covers[space].append(name)
    shows = grown(rect, _NUMBER_SIZE / 2).intersects
    for space in grid.spaces_in(*sides(rect.adjusted(0, 0, 0, _NUMBER_SIZE))):
        label, box = _number(lattice, space)
        if space in covers:
            box = _dodged(box, covers[space])
        if not shows(box):
            continue
        if busy is not None and space in busy:
            patch = QPainterPath()
            patch.addRoundedRect(QRectF(box.left() - 1.5, box.bottom() - 10.3, box.width() + 3, 12), 3, 3)
            painter.fillPath(patch, colour(f"{theme.paper[:7]}d0"))
        painter.drawText(box.bottomLeft(), label)


@lru_cache(maxsize=4096)
def _number(lattice: Lattice, space: Space) -> tuple[str, QRectF]:
    """Its text, and a box that stands on its baseline."""
    grid = lattice.grid
    (x, y), label = grid.centre(space), grid.label(space)
    width = _advance("0") * len(label) if label.isdigit() else _advance(label)
    return label, QRectF(x - width / 2, y - _RISES[grid.orientation] - _CAPITAL, width, _CAPITAL)


def _dodged(number: QRectF, names: list[QRectF]) -> QRectF:
    drop = max((name.bottom() - number.top() for name in names if name.intersects(number)), default=0)
    return number.translated(0, drop) if drop <= _DODGE else number


@lru_cache(maxsize=16)
def _advance(text: str) -> float:
    return _number_font()[1].horizontalAdvance(text) / 10


@cache
def _number_font() -> tuple[QFont, QFontMetricsF]:
    """The metrics are those of ten times the size, which are finer."""
    return font(_NUMBER_SIZE), QFontMetricsF(font(_NUMBER_SIZE * 10))


@lru_cache(maxsize=64)
def _grid_path(flat: bool, odd: bool, first_column: bool, first_row: bool, columns: int, rows: int) -> QPainterPath:
    """The hexsides of one chunk, each once. `columns` and `rows` count one more where the map goes on."""
    lattice = first_lattice(flat, odd)
    on_map = {
        lattice.node_at(column, row)
        for column in range(0 if first_column else -1, columns)
        for row in range(0 if first_row else -1, rows)
    }
    path = QPainterPath()
    for column in range(min(columns, CHUNK)):
        for row in range(min(rows, CHUNK)):
            node, drawing = lattice.node_at(column, row), False
            for side, beyond in enumerate(around(node)):
                wanted = side < 3 or beyond not in on_map
                if wanted and not drawing:
                    path.moveTo(*lattice.point(corner(node, side)))
                if wanted:
                    path.lineTo(*lattice.point(corner(node, side + 1)))
                drawing = wanted
    return path


def paint_gaps(painter: QPainter, grid: HexGrid, rect: QRectF, theme: Theme, veiled: bool = False) -> None:
    """Blank out the absent hexes and draw a rim round the rest. `veiled` lets a scan show through."""
    near = grid.whole.spaces_in(*sides(grown(rect, HEX_SIZE)))
    blank, rim = winding_path(), QPainterPath()
    for space in near:
        if space in grid.absent:
            blank.addPath(polyline(grid.outline(space), closed=True))
        elif grid.on_edge(space):
            corners = grid.outline(space)
            for side, beyond in enumerate(grid.around(space)):
                if beyond is None:
                    rim.addPath(polyline((corners[side], corners[(side + 1) % 6])))
        if grid.whole.on_edge(space):
            _add_margin(blank, grid, space)
    with saved(painter):
        # Without smoothing, no hairline shows between two blank hexes.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(blank, colour(_VEIL if veiled else BLANK))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(rim, pen(theme.number, 1.6))


def _add_margin(path: QPainterPath, grid: HexGrid, space: int) -> None:
    """The slivers between a hex and the edge of the sheet."""
    (x, y), corners = grid.centre(space), grid.outline(space)
    for side, beyond in enumerate(grid.whole.around(space)):
        if beyond is None:
            (ax, ay), (bx, by) = corners[side], corners[(side + 1) % 6]
            dx, dy = ax + bx - 2 * x, ay + by - 2 * y
            path.addPath(polyline(((cx + dx, cy + dy) for cx, cy in corners), closed=True))
