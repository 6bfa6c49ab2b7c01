"""The sketches of a map's terrain and lines, built a chunk at a time when first seen."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, product
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import Board, Space
from efsdesk.paint.map.borders import sketch_borders
from efsdesk.paint.map.chunk import CHUNK, Chunk, Key, keys_near
from efsdesk.paint.map.edits import Edit
from efsdesk.paint.map.ground import sketch_ground
from efsdesk.paint.map.lattice import Lattice
from efsdesk.paint.map.routes import sketch_routes
from efsdesk.paint.map.sketch import Ink, Layer, Sketch
from efsdesk.paint.pens import Pulse, colour, grown, pen, winding_path
from efsdesk.paint.theme import Theme

# A screenful from afar, or three rows of the widest map while it is printed in strips.
_MOST_CHUNKS = 320
# Half the width of the broadest line, in map units and in pixels.
_HALF_LINE, _HALF_LINE_PIXELS = 14, 2.5

Paths = Mapping[Ink, list[QPainterPath]]


class _Part(NamedTuple):
    """A chunk's sketches of one kind of terrain, of its borders or of its routes. An edit redoes only some."""

    of: Literal["terrain", "borders", "routes"]
    kind: str = ""

    def sketch(self, chunk: Chunk) -> list[Sketch]:
        if self.of == "terrain":
            return sketch_ground(chunk, self.kind)
        return sketch_borders(chunk) if self.of == "borders" else sketch_routes(chunk)


class Shapes:
    def __init__(self, board: Board, theme: Theme, lattice: Lattice) -> None:
        self._theme, self._lattice = theme, lattice
        self._chunks: OrderedDict[Key, dict[_Part, list[Sketch]]] = OrderedDict()
        self._preparing: tuple[QRectF, Iterator[bool]]
        self._take(board)

    def follow(self, edit: Edit) -> None:
        self._take(edit.new)
        # An absent hex stands for its neighbour, and so passes a change on.
        further = 1 if self._lattice.grid.absent else 0
        for kind, spaces in edit.terrain.items():
            if self._theme.terrain(kind).water:
                # Land and rivers run on under the water beside them, and a coast looks two hexes away.
                self._forget([_Part("terrain", kind), *self._parts], spaces, 2 + further)
            elif further:
                self._forget([_Part("terrain", kind)], spaces, 2 + further)
            else:
                self._forget([_Part("terrain", kind)], edit.joined(kind, edit.joined(kind, spaces)), 0)
        self._forget([_Part("borders")], edit.banks, 1 + further)
        self._forget([_Part("routes")], edit.steering, 1 + further)

    def prepare(self, rect: QRectF) -> bool:
        """Make one chunk's part of what `paths` would need. False if there is none left to make."""
        if self._preparing[0] != rect:
            self._preparing = rect, self._prepare_by_chunks(rect)
        return next(self._preparing[1], False)

    def paths(self, rect: QRectF, scale: float, pulse: Pulse, raster: bool) -> Mapping[Layer, Paths]:
        """What shows in a rectangle. A chunk's paths of one ink are joined, but for opaque lines on a `raster`.

        Qt strokes many short paths sooner than one long one.
        """
        layers: defaultdict[Layer, defaultdict[Ink, list[QPainterPath]]] = defaultdict(lambda: defaultdict(list))
        shows = grown(rect, _HALF_LINE + _HALF_LINE_PIXELS / scale).intersects
        for key in keys_near(self._lattice, rect):
            pulse()
            found = defaultdict[Ink, list[QPainterPath]](list)
            for sketch in self._sketches(key):
                if shows(sketch.box):
                    for ink, path in sketch.strokes():
                        if ink.from_scale <= scale < ink.to_scale:
                            found[ink].append(path.translated(*sketch.shift) if sketch.shift else path)
            for ink, paths in found.items():
                apart = raster and ink.width and colour(ink.colour).alpha() == 255
                layers[ink.layer][ink] += paths if apart else [winding_path(paths)]
        return layers

    def _prepare_by_chunks(self, rect: QRectF) -> Iterator[bool]:
        keys, shows = keys_near(self._lattice, rect), grown(rect, _HALF_LINE).intersects
        if len(keys) > _MOST_CHUNKS:
            return
        # Or making room for one might drop another.
        for key in filter(self._chunks.__contains__, keys):
            self._chunks.move_to_end(key)
        for key in keys:
            is_new = key not in self._chunks
            unmade = [sketch for sketch in self._sketches(key) if not sketch.is_made and shows(sketch.box)]
            for sketch in unmade:
                sketch.strokes()
            if is_new or unmade:
                yield True

    def _take(self, board: Board) -> None:
        self._board = board
        self._preparing = QRectF(), iter(())
        filled = (kind for kind in sorted(board.terrain) if self._theme.terrain(kind).fill)
        parts = (*(_Part("terrain", kind) for kind in filled), _Part("borders"), _Part("routes"))
        self._parts: dict[_Part, None] = dict.fromkeys(parts)

    def _forget(self, parts: Iterable[_Part], spaces: Iterable[Space], reach: int) -> None:
        """In the chunks that have a hex within `reach` of these."""
        places, steps = map(self._lattice.grid.column_row, spaces), (-reach, 0, reach)
        keys = {((x + dx) // CHUNK, (y + dy) // CHUNK) for x, y in places for dx, dy in product(steps, steps)}
        for key, part in product(self._chunks.keys() & keys, parts):
            self._chunks[key].pop(part, None)

    def _sketches(self, key: Key) -> Iterable[Sketch]:
        parts = self._chunks.setdefault(key, {})
        self._chunks.move_to_end(key)
        if len(self._chunks) > _MOST_CHUNKS:
            self._chunks.popitem(last=False)
        if missing := self._parts.keys() - parts.keys():
            chunk = Chunk(self._board, self._theme, self._lattice, key)
            parts |= {part: part.sketch(chunk) for part in missing}
        return chain.from_iterable(map(parts.__getitem__, self._parts))


def paint_paths(painter: QPainter, paths: Paths, scale: float, pulse: Pulse) -> None:
    for ink in sorted(paths):
        pulse()
        if ink.width:
            line = pen(ink.colour, max(ink.width, ink.least_pixels / scale), flat=ink.flat, gentle=ink.flat)
            for path in paths[ink]:
                painter.strokePath(path, line)
        else:
            for path in paths[ink]:
                painter.fillPath(path, colour(ink.colour))
