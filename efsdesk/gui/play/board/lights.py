"""Lit spaces. Each style has its own outline and its own shape of label, so that colour is never the only sign."""

import math
from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import chain, pairwise

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap

from efsdesk.board import HEX_SIZE, AreaMap, Board, Border, HexGrid, Point, Space
from efsdesk.engine.prompts import Target
from efsdesk.gui.canvas.frame import in_pixels
from efsdesk.paint.counters.overlays import figures_path, outline_path, rims
from efsdesk.paint.curves import along
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.map.area_layout import area_path, label_box
from efsdesk.paint.pens import between, clear_pixmap, colour, draw_box, draw_cased, grown, pen, polyline, saved, sides

MOVE_INK = "#5a3aa5"
_DIM, _HALO = "#2e261538", "#ffffffc0"
_LABEL_DROP, _LABEL_RISE = 39, 27
_LABEL_SCALE = 0.3
_Label = tuple[Point, QPointF, QPixmap]
"""The centre of its space, its corner in logical pixels from the map's own, and its picture."""


class Look(Struct, frozen=True):
    """A `ring` outlines each space by itself, and otherwise the whole region is outlined.

    A label is bare if `tag` is None, and otherwise on a tag with corners of that radius.
    """

    ink: str
    dash: tuple[float, ...] = ()
    ring: float = 0
    tag: float | None = None
    solid: bool = False


LOOKS = {
    "move": Look(MOVE_INK),
    "stop": Look("#b3261e", tag=0),
    "strategic": Look("#0b6b6b", (14, 8), tag=9),
    "rail": Look("#1d2f45", (4, 6), tag=0, solid=True),
    "air": Look("#1f6cb5", (16, 6, 3, 6), tag=9, solid=True),
    "overrun": Look("#c2500a", (13, 7), ring=7, tag=3, solid=True),
    "attack": Look("#cf1f16", ring=5, tag=9, solid=True),
    "retreat": Look("#1f5cab", (12, 6), ring=5, tag=9),
    "site": Look(MOVE_INK, (5, 6), ring=3.5),
    "ready": Look("#23763a", ring=6, tag=9, solid=True),
}
ORDINARY = ("move", "stop")


def look_of(style: str) -> Look:
    return LOOKS.get(style, LOOKS["site"])


class _Region(Struct, frozen=True):
    """The spaces that are lit in one look. `hexsides` are the two ends of each side of its outline."""

    look: Look
    area: QPainterPath
    hexsides: list[QPointF] = []

    def paint_outline(self, painter: QPainter, width: float) -> None:
        ink, dash = self.look.ink, self.look.dash
        if not self.hexsides:
            painter.strokePath(self.area, pen(_HALO, width + 3))
            painter.strokePath(self.area, pen(ink, width, dash))
            return
        # Separate straight strokes take a tenth of the time of one with rounded joins.
        line = pen(ink, width, dash) if dash else QPen(colour(ink), width, c=Qt.PenCapStyle.SquareCap)
        for stroke in (pen(_HALO, width + 3, flat=True), line):
            painter.setPen(stroke)
            painter.drawLines(self.hexsides)


class Lights:
    """The shapes for one choice of spaces, made for the part of the map that is near the view."""

    def __init__(self, board: Board, lit: Mapping[Space, Target], dim: bool, home: Space | None) -> None:
        self._borders = [target.border for target in lit.values() if target.border]
        lit = {} if self._borders else lit
        self._board, self._lit, self._dim, self._home = board, lit, dim, home
        self._made_for = QRectF()
        self._near: list[Space] = []
        self._bright = QPainterPath()
        self._rims: dict[frozenset[Space], list[list[QPointF]]] = {}
        self._labels: list[_Label] = []
        self._labelled_for: tuple[float, float] | None = None
        self._regions: list[_Region] = []

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        self.prepare(visible)
        pixel = 1 / painter.worldTransform().m11()
        with saved(painter):
            # An outline hides each of these edges, and a smooth one costs several times as much.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            if self._dim:
                shade = QPainterPath(self._bright)
                shade.addRect(QRectF(0, 0, *self._board.geometry.size))
                painter.fillPath(shade, colour(_DIM))
            for region in self._regions:
                if region.look != LOOKS["move"]:
                    painter.fillPath(region.area, colour(f"{region.look.ink}1c"))
        with saved(painter):
            for region in self._regions:
                region.paint_outline(painter, max(region.look.ring or 2.6, 1.5 * pixel))

    def paint_labels(self, painter: QPainter, visible: QRectF, occupied: Container[Space]) -> None:
        """In the middle of a space, or below its counters, or above its town, whose name is mostly below."""
        for border in self._borders:
            paint_border(painter, self._board, border, 5)
        world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
        if world.m11() < _LABEL_SCALE:
            return
        scale, near = world.m11(), grown(visible, HEX_SIZE)
        self.place_labels(scale, ratio, occupied)
        left, top, right, bottom = sides(near)
        with saved(painter):
            painter.setWorldTransform(in_pixels(world, ratio))
            for (x, y), corner, tag in self._labels:
                if left <= x <= right and top <= y <= bottom:
                    painter.drawPixmap(corner, tag)

    def place_labels(self, scale: float, ratio: float, occupied: Container[Space]) -> None:
        if self._labelled_for == (scale, ratio):
            return
        self._labelled_for, self._labels = (scale, ratio), []
        board, size = self._board, round(max(11, min(24, 20 * scale)), 1)
        for space in self._near:
            if (target := self._lit[space]).label:
                tag, across, down = _label(target.label, target.style, size, ratio)
                x, y = centre = board.geometry.centre(space)
                if isinstance(board.geometry, AreaMap):
                    y = label_box(board.geometry, space).bottom() - 8
                elif space in occupied:
                    y += _LABEL_DROP
                elif board.place_name(space):
                    y -= _LABEL_RISE
                corner = QPointF(round(x * scale * ratio - across) / ratio, round(y * scale * ratio - down) / ratio)
                self._labels.append((centre, corner, tag))

    def prepare(self, visible: QRectF) -> None:
        if self._made_for.contains(grown(visible, HEX_SIZE)):
            return
        board, on_hexes = self._board, isinstance(self._board.geometry, HexGrid)
        self._labelled_for = None
        few = len(self._lit) < 600
        self._made_for = grown(visible, 1e7 if few else 6 * HEX_SIZE)
        around = self._lit if few else board.geometry.spaces_in(*sides(self._made_for))
        self._near = [space for space in around if space in self._lit]
        home = [] if self._home is None or self._home in self._lit else [self._home]
        self._rims = {}
        bright = self._near + home if self._dim else []
        self._bright = figures_path(self._rims_of(bright)) if on_hexes else outline_path(board, bright)
        by_style: dict[str, list[Space]] = {}
        for space in self._near:
            style = self._lit[space].style
            # Where the rest of the map dims, sites need no ring each; where it does not, even a move needs one.
            if style in ORDINARY or (self._dim and style == "site"):
                style = "move" if self._dim else "retreat"
            by_style.setdefault(style, []).append(space)
        self._regions = [self._region(look_of(style), spaces, home) for style, spaces in by_style.items()]

    def _region(self, look: Look, spaces: list[Space], home: list[Space]) -> _Region:
        if look.ring:
            return _Region(look, _rings(self._board, spaces))
        if isinstance(self._board.geometry, AreaMap):
            return _Region(look, outline_path(self._board, spaces + home))
        figures = self._rims_of(spaces + home)
        hexsides = chain.from_iterable(pairwise([*rim, rim[0]]) for rim in figures)
        return _Region(look, figures_path(figures), list(chain.from_iterable(hexsides)))

    def _rims_of(self, spaces: list[Space]) -> list[list[QPointF]]:
        """The bright part and the ordinary move are mostly the same hexes."""
        key = frozenset(spaces)
        if key not in self._rims:
            self._rims[key] = rims(self._board.grid, key)
        return self._rims[key]


def ring(board: Board, space: Space, share: float = 0.9) -> QPainterPath:
    """A space's outline, drawn in a little so that neighbours' rings do not touch."""
    if isinstance(board.geometry, AreaMap):
        return area_path(board.geometry, space)
    centre = board.geometry.centre(space)
    return polyline([between(centre, corner, share) for corner in board.geometry.outline(space)], closed=True)


def paint_border(painter: QPainter, board: Board, border: Border, width: float) -> None:
    """A lit border. It stops short of its ends, so that it can be told from the next."""
    line = board.geometry.edge(*border)
    path = polyline(along(line, 0.06 + 0.88 * n / 40) for n in range(41))
    draw_cased(painter, path, pen(MOVE_INK, width), width + 5)


def _rings(board: Board, spaces: list[Space]) -> QPainterPath:
    path = QPainterPath()
    for space in spaces:
        path.addPath(ring(board, space))
    return path


@lru_cache(maxsize=256)
def _label(text: str, style: str, size: float, ratio: float) -> tuple[QPixmap, float, float]:
    """The picture, and its middle in device pixels."""
    look = look_of(style)
    box = QRectF(2, 2, max(size * 1.1, text_width(text, size, True) + size * 0.6), size * 1.1)
    made = clear_pixmap(math.ceil((box.width() + 4) * ratio), math.ceil((box.height() + 4) * ratio), ratio)
    fill, ink = (look.ink, "#ffffff") if look.solid else ("#ffffff", look.ink)
    with QPainter(made) as painter, saved(painter):
        if look.tag is not None:
            draw_box(painter, box, min(look.tag, box.height() / 2), fill, ink)
        halo = "#ffffff" if look.tag is None else ""
        draw_text(painter, text, box.center().x(), box.center().y(), size, ink, bold=True, halo=halo)
    return made, made.width() / 2, made.height() / 2
