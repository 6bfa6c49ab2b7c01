"""The sketches of a map's terrain and lines, built a chunk at a time when first seen."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, product
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import Board, Space
from efsdesk.paint.map.borders import sketch_borders
from efsdesk.paint.map.chunk import CHUNK, Chunk, Key, keys_near
from efsdesk.paint.map.edits import Edit
from efsdesk.paint.map.ground import sketch_ground
from efsdesk.paint.map.lattice import Lattice
from efsdesk.paint.map.routes import sketch_routes
from efsdesk.paint.map.sketch import Ink, Layer, Sketch
from efsdesk.paint.pens import Pulse, colour, grown, pen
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
        """Build one of the chunks that `paths` would need. False if there is none left to build."""
        keys = keys_near(self._lattice, rect)
        missing = [key for key in keys if not self._chunks.get(key, {}).keys() >= self._parts.keys()]
        if not missing or len(keys) > _MOST_CHUNKS:
            return False
        # Or making room for one might drop another.
        for key in filter(self._chunks.__contains__, keys):
            self._chunks.move_to_end(key)
        self._sketches(missing[0])
        return True

    def paths(self, rect: QRectF, scale: float, pulse: Pulse) -> Mapping[Layer, Paths]:
        """What shows in a rectangle: for each ink, a path from each chunk."""
        layers: defaultdict[Layer, defaultdict[Ink, list[QPainterPath]]] = defaultdict(lambda: defaultdict(list))
        shows = grown(rect, _HALF_LINE + _HALF_LINE_PIXELS / scale).intersects
        for key in keys_near(self._lattice, rect):
            pulse()
            for ink, path in _joined([sketch for sketch in self._sketches(key) if shows(sketch.box)], scale).items():
                layers[ink.layer][ink].append(path)
        return layers

    def _take(self, board: Board) -> None:
        self._board = board
        filled = (kind for kind in sorted(board.terrain) if self._theme.terrain(kind).fill)
        parts = (*(_Part("terrain", kind) for kind in filled), _Part("borders"), _Part("routes"))
        self._parts: dict[_Part, None] = dict.fromkeys(parts)

    def _forget(self, parts: Iterable[_Part], spaces: Iterable[Space], reach: int) -> None:
        """In the chunks that have a hex within `reach` of these."""
        places, steps = map(self._lattice.grid.column_row, spaces), (-reach, 0, reach)
        keys = {((x + dx) // CHUNK, (y + dy) // CHUNK) for x, y in places for dx in steps for dy in steps}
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


def _joined(sketches: list[Sketch], scale: float) -> dict[Ink, QPainterPath]:
    paths: dict[Ink, QPainterPath] = {}
    for _, strokes, shift in sketches:
        for ink, path in strokes:
            if ink.from_scale <= scale < ink.to_scale:
                if (whole := paths.get(ink)) is None:
                    whole = paths[ink] = QPainterPath()
                    whole.setFillRule(Qt.FillRule.WindingFill)
                whole.addPath(path.translated(*shift) if shift else path)
    return paths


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
