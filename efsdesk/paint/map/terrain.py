"""The printed map, layer by layer."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Board, Name, Space
from efsdesk.paint.art import stamp
from efsdesk.paint.devices import is_raster
from efsdesk.paint.lettering.gazetteer import Gazetteer
from efsdesk.paint.lettering.landmarks import FAR_SCALE, Landmarks
from efsdesk.paint.lettering.names import Names
from efsdesk.paint.lettering.placing import Lettering
from efsdesk.paint.map.edits import Edit
from efsdesk.paint.map.grid import NUMBER_REACH, paint_gaps, paint_grid, paint_numbers
from efsdesk.paint.map.lattice import Lattice
from efsdesk.paint.map.overview import Overview
from efsdesk.paint.map.scans import Scans
from efsdesk.paint.map.shapes import Shapes, paint_paths
from efsdesk.paint.map.sketch import Layer
from efsdesk.paint.map.textures import stamps_in
from efsdesk.paint.map_notes import extent, paint_drawings
from efsdesk.paint.pens import Pulse, colour, grown, saved, scale_of, sides
from efsdesk.paint.theme import Theme

# Pixels to a map unit at which each kind of detail appears.
_SHAPES_SCALE, _GRID_SCALE, _TEXTURE_SCALE, _NUMBER_SCALE = 0.125, 0.14, 0.2, 0.48
_FEW_HEXES = 3000
# After a larger edit than this it is quicker to start again.
_MOST_CHANGES = 800


class MapPainter:
    """Draws any part of a board, so that tiles meet without a seam. Making one costs next to nothing.

    The places in the `unlettered` hexes go without their names, which the plates of objectives carry.
    Without `plain_numbers`, hex numbers stand out, as they must where no pointer tells them.
    """

    def __init__(self, board: Board, theme: Theme) -> None:
        self._plain_theme = theme
        self.unlettered: frozenset[Space] = frozenset()
        self.plain_numbers = True
        self._start(board)

    def _start(self, board: Board) -> None:
        self.board = board
        self.theme = self._plain_theme.with_kinds(board.kinds)
        self._scans = Scans(board)
        self._lattice = Lattice(board.grid)
        self._shapes = Shapes(board, self.theme, self._lattice)
        self._overview = Overview(board, self.theme, self._lattice)
        self._letter_from(Gazetteer(board, self.theme))

    @property
    def bounds(self) -> QRectF:
        return QRectF(0, 0, *self.board.geometry.size)

    @property
    def is_scanned(self) -> bool:
        return self._scans.are_the_board

    def name_box(self, name: Name) -> QRectF:
        return self._names.box(name)

    def changed(self, new_board: Board, scale: float = 1) -> list[QRectF]:
        """Draw this board from now on. Returns the rectangles that no longer look the same at `scale`.

        Without lettering, they hold for any scale.
        """
        old, before = self.board, self.bounds
        alike = new_board.geometry == old.geometry and new_board.kinds == old.kinds
        edit = Edit(old, new_board, self.theme) if alike else None
        if edit is None or edit.size + len(edit.names) > _MOST_CHANGES:
            self._start(new_board)
            return [before | self.bounds]
        self.board, dirty = new_board, edit.dirty()
        if old.drawings is not new_board.drawings:
            dirty += map(extent, set(old.drawings) ^ set(new_board.drawings))
        self._shapes.follow(edit)
        self._overview.follow(edit)
        if edit.named or edit.lined:
            lettering = self._lettering(scale)
            self._letter_from(self._gazetteer.after(edit))
            dirty += (grown(box, _name_margin(scale)) for box in self._lettering(scale).succeed(lettering, edit))
        if new_board.underlays != old.underlays:
            self._scans = Scans(new_board)
            return [before]
        return dirty

    def prepare(self, rect: QRectF, scale: float) -> bool:
        """Do a little of the work that painting `rect` would need. False if there is none left."""
        shown = rect & self.bounds
        return self._overview.prepare(shown, scale) if self._is_far(scale) else self._shapes.prepare(shown)

    def paint(
        self,
        painter: QPainter,
        rect: QRectF,
        *,
        numbers: bool = True,
        names: bool = True,
        detail: float | None = None,
        frame: QRectF | None = None,
        pulse: Pulse = lambda: None,
    ) -> None:
        """Draw what lies in `rect`, and nothing outside it or the map.

        Fine detail is left out by the painter's scale, or by `detail` in pixels to a map unit.
        A name that `frame` would cut through is left out.
        """
        shown = rect & self.bounds
        if shown.isEmpty():
            return
        scale = scale_of(painter) if detail is None else detail
        with saved(painter):
            begin_tile(painter, shown, self.theme.paper)
            if self.is_scanned:
                # The picture is the board, and has its own lettering.
                self._scans.paint(painter, shown)
                bare = self._scans.bare_hexes(shown)
                if not bare.isEmpty():
                    with saved(painter):
                        painter.setClipPath(bare, Qt.ClipOperation.IntersectClip)
                        self._paint_drawn(painter, shown, scale, numbers, pulse)
                paint_drawings(painter, self.board.drawings, shown, self.theme, names)
                return
            lettering = self._lettering(scale)
            labels = lettering.shown(grown(shown, _name_margin(scale)), frame, self.unlettered) if names else []
            self._paint_drawn(painter, shown, scale, numbers, pulse, names=[label.box for _, label in labels])
            paint_drawings(painter, self.board.drawings, shown, self.theme, names)
            lettering.paint(painter, shown, labels)

    def _paint_drawn(
        self,
        painter: QPainter,
        shown: QRectF,
        scale: float,
        numbers: bool,
        pulse: Pulse,
        *,
        names: Sequence[QRectF] = (),
    ) -> None:
        if far := self._is_far(scale_of(painter)) and is_raster(painter):
            self._overview.paint(painter, shown, scale_of(painter))
            self._scans.paint(painter, shown)
        else:
            self._paint_layers(painter, shown, scale, pulse)
        # The overview has the gaps in it, but under any scan.
        if self.board.grid.absent and (self._scans or not far):
            paint_gaps(painter, self.board.grid, shown, self.theme, veiled=bool(self._scans))
        if numbers and scale >= _NUMBER_SCALE:
            paint_numbers(painter, self._lattice, shown, self.theme, names, None if self.plain_numbers else self._busy)

    @cached_property
    def _busy(self) -> frozenset[Space]:
        """The hexes in which a pattern or a line may run through the number."""
        board, looks = self.board, self.theme.terrains
        patterned = {kind for kind, look in looks.items() if (look.motif or look.relief) and not look.water}
        textured = (found for kind, found in board.terrain.items() if kind in patterned)
        return frozenset[Space]().union(*textured, *(pair for found in board.routes.values() for pair in found))

    def paint_roughly(self, painter: QPainter) -> None:
        """The whole map's terrain as blurred patches, which costs almost nothing."""
        self._overview.paint_terrain(painter)

    def _paint_layers(self, painter: QPainter, rect: QRectF, scale: float, pulse: Pulse) -> None:
        board, theme, lattice = self.board, self.theme, self._lattice
        layers = self._shapes.paths(rect, scale, pulse, is_raster(painter))
        spaces = frozenset(board.geometry.spaces_in(*sides(grown(rect, 30))))
        stamps = stamps_in(board, theme, lattice, spaces, textured=scale >= _TEXTURE_SCALE)
        for layer in Layer:
            if layer == Layer.GRID:
                # Over the fills, or woods would hide the river that is still to be traced through them.
                self._scans.paint(painter, rect)
                if scale >= _GRID_SCALE:
                    paint_grid(painter, lattice, rect, theme)
            if layer in layers:
                paint_paths(painter, layers[layer], scale, pulse)
            if stamps.get(layer):
                stamp(painter, stamps[layer])

    def _is_far(self, scale: float) -> bool:
        return scale < _SHAPES_SCALE and self.board.geometry.count > _FEW_HEXES

    def _letter_from(self, gazetteer: Gazetteer) -> None:
        self._gazetteer, self._names = gazetteer, Names(gazetteer)
        self._landmarks: Landmarks | None = None

    def _lettering(self, scale: float) -> Lettering:
        if scale >= FAR_SCALE:
            return self._names
        scale = float(f"{scale:.4g}")
        if self._landmarks is None or self._landmarks.scale != scale:
            self._landmarks = Landmarks(self._gazetteer, scale)
        return self._landmarks


def begin_tile(painter: QPainter, shown: QRectF, ground: str) -> None:
    """Clip at whole pixels, or the edges of two tiles would blend into a line, and lay the ground."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setClipRect(shown, Qt.ClipOperation.IntersectClip)
    painter.fillRect(grown(shown, HEX_SIZE), colour(ground))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _name_margin(scale: float) -> float:
    return NUMBER_REACH if scale >= _NUMBER_SCALE else 0
