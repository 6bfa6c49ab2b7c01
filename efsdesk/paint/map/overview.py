"""A large map from far away, where a hex is a few pixels: a small picture of its terrain, and plain lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, starmap

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPainterPath, QTransform

from efsdesk.board import HEX_SIZE, Board, Border, Space
from efsdesk.paint.map.edits import Edit
from efsdesk.paint.map.grid import BLANK
from efsdesk.paint.map.lattice import Lattice
from efsdesk.paint.map.textures import kinds_in_order
from efsdesk.paint.pens import colour, grown, lines_path, pen, saved, sides
from efsdesk.paint.styles import BorderStyle, RouteStyle
from efsdesk.paint.theme import Theme

_BLOCK = 32
# With hexes smaller than this many pixels, only the widest rivers and roads are drawn.
_ALL_LINES_PIXELS = 3.5
_WIDE = 4.0
# Lines are sorted into blocks this many at a time, which takes about a millisecond.
_BATCH = 4000

_Block = tuple[int, int]


class Overview:
    def __init__(self, board: Board, theme: Theme, lattice: Lattice) -> None:
        self._board, self._theme, self._lattice = board, theme, lattice
        self._image: QImage | None = None
        self._lines: dict[tuple[bool, str], _Lines] = {}

    def follow(self, edit: Edit) -> None:
        self._board = edit.new
        if self._image is not None:
            self._retouch(self._image, set().union(*edit.terrain.values()))
        for is_route, layer in ((False, edit.borders), (True, edit.routes)):
            for kind, pairs in layer.items():
                lines = self._lines.pop((is_route, kind), None)
                if lines and lines.sorted:
                    lines.toggle(pairs)
                    self._lines[is_route, kind] = lines

    def prepare(self, rect: QRectF, scale: float) -> bool:
        """Do a little of the work that `paint` would need. False if there is none left."""
        return any(lines.prepare(rect) for _, lines in self._shown(scale))

    def paint_terrain(self, painter: QPainter) -> None:
        if self._image is None:
            self._image = self._terrain_image()
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if not self._lattice.flat:
                painter.setTransform(QTransform(0, 1, 1, 0, 0, 0), True)
            pitch, image = min(self._lattice.pitch), self._image
            painter.drawImage(QRectF(pitch / 6, 0, image.width() * pitch, image.height() * HEX_SIZE / 2), image)

    def paint(self, painter: QPainter, rect: QRectF, scale: float) -> None:
        self.paint_terrain(painter)
        for style, lines in self._shown(scale):
            strength = min(1.0, 0.08 + style.width * (0.03 + scale * 1.2))
            line = pen(f"{(style.edge or style.ink)[:7]}{round(strength * 255):02x}", 0)
            for path in lines.paths(rect):
                painter.strokePath(path, line)

    def _shown(self, scale: float) -> Iterator[tuple[BorderStyle | RouteStyle, "_Lines"]]:
        for is_route, kinds in ((False, self._board.borders), (True, self._board.routes)):
            for kind in sorted(kinds):
                style = self._theme.route(kind) if is_route else self._theme.border(kind)
                if style.width >= _WIDE or scale * HEX_SIZE >= _ALL_LINES_PIXELS:
                    if (is_route, kind) not in self._lines:
                        self._lines[is_route, kind] = _Lines(self._lattice, is_route, kinds[kind])
                    yield style, self._lines[is_route, kind]

    def _shades(self) -> list[tuple[int, frozenset[Space]]]:
        """The colours that show from afar, from the paper up, with the hexes of each."""
        styles = {kind: self._theme.terrain(kind) for kind in kinds_in_order(self._board, self._theme)}
        shades = {kind: style.fill or (style.ink if style.rank > 1 else "") for kind, style in styles.items()}
        layers = [(shade, self._board.terrain[kind]) for kind, shade in shades.items() if shade][:254]
        return [(colour(shade).rgb(), spaces) for shade, spaces in (*layers, (BLANK, self._lattice.grid.absent))]

    def _terrain_image(self) -> QImage:
        """One column of pixels to a lane of hexes and two rows to a hex, which keeps the stagger."""
        grid, flat = self._lattice.grid, self._lattice.flat
        indices, table = bytearray(grid.count), [colour(self._theme.paper).rgb()]
        for index, (shade, spaces) in enumerate(self._shades(), 1):
            table.append(shade)
            for space in spaces:
                indices[space] = index
        lanes, length = (grid.columns, grid.rows) if flat else (grid.rows, grid.columns)
        pixels = bytearray(lanes * (2 * length + 1))
        for lane in range(lanes):
            run = indices[lane::lanes] if flat else indices[lane * length : (lane + 1) * length]
            doubled = bytearray(2 * length)
            doubled[::2] = doubled[1::2] = run
            lower = grid.is_dropped(lane)
            pixels[lane::lanes] = doubled[:1] + doubled if lower else doubled + doubled[-1:]
        image = QImage(pixels, lanes, 2 * length + 1, lanes, QImage.Format.Format_Indexed8)
        image.setColorTable(table)
        return image.convertToFormat(QImage.Format.Format_RGB32)

    def _retouch(self, image: QImage, spaces: Iterable[Space]) -> None:
        shades, paper, last = self._shades()[::-1], colour(self._theme.paper).rgb(), image.height() - 1
        for space in spaces:
            shade = next((shade for shade, covered in shades if space in covered), paper)
            x, y = self._lattice.node(space)
            # The first and last hexes of a lane also fill the half hex that its stagger leaves.
            for row in range(0 if y == 2 else y - 1, last + 1 if y == last - 1 else y + 1):
                image.setPixel(x // 3, row, shade)


class _Lines:
    """One kind of border or route, in blocks. A block's path is made when it is first seen."""

    def __init__(self, lattice: Lattice, is_route: bool, pairs: frozenset[Border]) -> None:
        self._lattice, self._is_route, self._unsorted = lattice, is_route, iter(pairs)
        self._blocks: defaultdict[_Block, list[Border]] = defaultdict(list)
        self._paths: dict[_Block, QPainterPath] = {}
        self.sorted = False

    def toggle(self, pairs: Iterable[Border]) -> None:
        """Remove those that are there, and add the others."""
        columns = self._lattice.grid.columns
        for pair in pairs:
            block = pair[0] % columns // _BLOCK, pair[0] // columns // _BLOCK
            self._blocks[block] = list({pair}.symmetric_difference(self._blocks[block]))
            self._paths.pop(block, None)

    def prepare(self, rect: QRectF) -> bool:
        if not self.sorted:
            self._sort_some()
            return True
        missing = [block for block in self._near(rect) if block not in self._paths]
        if missing:
            self._path(missing[0])
        return bool(missing)

    def paths(self, rect: QRectF) -> list[QPainterPath]:
        while not self.sorted:
            self._sort_some()
        return [self._path(block) for block in self._near(rect)]

    def _sort_some(self) -> None:
        columns, batch = self._lattice.grid.columns, list(islice(self._unsorted, _BATCH))
        for pair in batch:
            self._blocks[pair[0] % columns // _BLOCK, pair[0] // columns // _BLOCK].append(pair)
        self.sorted = len(batch) < _BATCH

    def _near(self, rect: QRectF) -> list[_Block]:
        wide, high = (_BLOCK * step for step in self._lattice.pitch)
        left, top, right, bottom = sides(grown(rect, 2 * HEX_SIZE))
        columns = range(int(left // wide), int(right // wide) + 1)
        rows = range(int(top // high), int(bottom // high) + 1)
        return [(x, y) for y in rows for x in columns if (x, y) in self._blocks]

    def _path(self, block: _Block) -> QPainterPath:
        if block not in self._paths:
            pairs, centre = sorted(self._blocks[block]), self._lattice.grid.centre
            if self._is_route:
                self._paths[block] = lines_path((centre(a), centre(b)) for a, b in pairs)
            else:
                self._paths[block] = lines_path(starmap(self._lattice.hexside, pairs))
        return self._paths[block]
