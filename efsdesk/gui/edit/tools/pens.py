"""The tools that draw terrain, hexsides and routes, and those that sample and erase them."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Board, Border, Name, Space, link
from efsdesk.board.geometry import distance_to
from efsdesk.editing import drawing, tracing
from efsdesk.editing.design import Design
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import EditTool, HexBrush, StrokeTool, paint_mark, point_of
from efsdesk.gui.edit.tools.names import mark_name, name_at
from efsdesk.paint.map.swatches import Group
from efsdesk.paint.pens import polyline

_LINE_REACH = 0.15 * HEX_SIZE


@dataclass
class Ink:
    """What the palette has chosen. `size` is the brush's radius, counting its middle hex."""

    group: Group = "terrain"
    kind: str = drawing.CLEAR
    word: str = "Clear"
    size: int = 1


def line_at(board: Board, pointer: Pointer) -> tuple[Group, Border] | None:
    """The hexside or the step of a route that is drawn under the pointer."""
    grid, point, space = board.grid, point_of(pointer), pointer.space
    if space is None:
        return None
    found: list[tuple[float, Group, Border]] = []
    for near in grid.neighbours(space):
        if drawing.kinds_at(board.borders, (space, near), (near, space)):
            found.append((distance_to(grid.edge(space, near), point), "border", (space, near)))
        if drawing.kinds_at(board.routes, link(space, near)):
            found.append((distance_to((grid.centre(space), grid.centre(near)), point), "route", (space, near)))
    return min(found)[1:] if found and min(found)[0] < _LINE_REACH else None


def stretch_at(design: Design, pointer: Pointer) -> tuple[str, list[Border]] | None:
    """What a Ctrl-click means: the kind of route under the pointer, and its steps as far as the next junctions."""
    board = design.board
    line = line_at(board, pointer) if pointer.control else None
    if line is None or line[0] != "route":
        return None
    kind = min(drawing.kinds_at(board.routes, link(*line[1])))
    return kind, drawing.stretch_of(board, design.words, kind, line[1])


class _Inked(StrokeTool):
    def __init__(self, canvas: Canvas, session: Session, ink: Ink) -> None:
        super().__init__(canvas, session)
        self.ink, self.erasing = ink, False

    @property
    def reach(self) -> float:
        return (self.ink.size + 0.5) * HEX_SIZE

    def begin(self, pointer: Pointer) -> None:
        self.erasing = pointer.shift
        self.title = f"{'Erase' if self.erasing else 'Draw'} {self.ink.word.lower()}"


class Brush(_Inked, HexBrush):
    hint = "Drag to paint; with Shift, to erase. The right button pans"

    @property
    def size(self) -> int:
        return self.ink.size

    def painted(self, design: Design, spaces: list[Space]) -> Design:
        if self.erasing:
            return design.with_board(drawing.erase_terrain(design.board, spaces, self.ink.kind))
        return design.with_board(drawing.paint_terrain(design.board, self.session.words, self.ink.kind, spaces))


class Fill(Brush):
    hint = "Click to fill all joined hexes of the same terrain; with Shift, to erase"
    size = 1

    def begin(self, pointer: Pointer) -> None:
        super().begin(pointer)
        self.fill(pointer, self.session.settled.board.terrain.values())


class LinePen(_Inked):
    """Hexsides or routes, as the ink has it."""

    hint = "Drag from hex to hex; with Shift, to erase. Ctrl-click a road to redraw it as far as the next junctions"

    def __init__(self, canvas: Canvas, session: Session, ink: Ink) -> None:
        super().__init__(canvas, session, ink)
        self._trace: tracing.SideTrace | tracing.CentreTrace | None = None
        self._drawn: list[Border] = []
        self._stretch: list[Border] = []

    def advice(self) -> str:
        if self.ink.group == "route":
            return self.hint
        if self.ink.kind in self.session.words.facing_borders:
            return "Click or drag along hexsides, starting inside a hex that the line protects. Shift erases"
        return "Drag along hexsides, or click one; with Shift, to erase"

    def begin(self, pointer: Pointer) -> None:
        super().begin(pointer)
        trace = tracing.SideTrace if self.ink.group == "border" else tracing.CentreTrace
        self._trace, self._drawn = trace(self.session.design.grid, point_of(pointer)), []
        found = stretch_at(self.session.design, pointer) if self.ink.group == "route" else None
        self._stretch = found[1] if found else []

    def stroke(self, pointer: Pointer, final: bool) -> Design:
        assert self._trace and self.before
        self._trace.extend(point_of(pointer), final)
        pairs, board, kind = self._stretch or self._trace.pairs(), self.before.board, self.ink.kind
        if pairs == self._drawn:
            return self.session.design
        self._drawn, sides = pairs, self.ink.group == "border"
        if self.erasing:
            erase = drawing.erase_borders if sides else drawing.erase_routes
            return self.before.with_board(erase(board, pairs, kind))
        draw = drawing.draw_borders if sides else drawing.draw_route
        return self.before.with_board(draw(board, self.session.words, kind, pairs))

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        grid = self.session.design.grid
        if self.ink.group == "route":
            self.mark_brush(painter)
        elif self.pointer and self.before is None and (side := tracing.nearest_side(grid, point_of(self.pointer))):
            path = polyline(grid.edge(*side))
            if self.ink.kind in self.session.words.facing_borders:
                path = polyline([*grid.edge(*side), grid.centre(side[0])], closed=True)
            paint_mark(painter, path, width=3)


class Eraser(StrokeTool):
    """A stroke keeps to the sort of thing that it began on, so that following a river spares the woods."""

    title = "Erase"
    hint = "Drag over a name, a river, a road or terrain. Ctrl-click takes a whole road, a wide brush everything"

    def __init__(self, canvas: Canvas, session: Session, ink: Ink) -> None:
        super().__init__(canvas, session)
        self.ink = ink
        self._aim: Name | Group = "terrain"
        self._outside = False
        self._stretch: tuple[str, list[Border]] | None = None
        self._trace: tracing.SideTrace | tracing.CentreTrace | None = None

    def begin(self, pointer: Pointer) -> None:
        design = self.session.design
        line, self._stretch = line_at(design.board, pointer), stretch_at(design, pointer)
        self._aim = name_at(self.canvas, pointer) or (line[0] if line else "terrain")
        self._outside = pointer.space is None and self._aim == "terrain" and self.ink.size == 1
        trace = tracing.SideTrace if self._aim == "border" else tracing.CentreTrace
        self._trace = trace(design.grid, point_of(pointer))

    def stroke(self, pointer: Pointer, final: bool) -> Design:
        if self._outside:
            # What the stroke is to erase shows only where it comes onto the map.
            self.begin(pointer)
        assert self._trace
        design = self.session.design
        board = design.board
        if self._stretch:
            return design.with_board(drawing.erase_routes(board, self._stretch[1], self._stretch[0]))
        if self.ink.size > 1:
            return design.with_board(drawing.erase_all(board, set(self.swept(pointer, self.ink.size))))
        if isinstance(self._aim, Name):
            return design.with_board(drawing.put_name(board, self._aim, None))
        if self._aim == "terrain":
            return design.with_board(drawing.erase_terrain(board, self.swept(pointer, 1)))
        self._trace.extend(point_of(pointer), final)
        line = line_at(board, pointer)
        # Over a junction the pointer touches other branches too, so it counts only until the trace has begun.
        pairs = self._trace.pairs()
        if not pairs and final and line and line[0] == self._aim:
            pairs = [line[1]]
        erase = drawing.erase_borders if self._aim == "border" else drawing.erase_routes
        return design.with_board(erase(board, pairs))

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        design, pointer = self.session.design, self.pointer
        if self.space is None or pointer is None or pointer.space != self.space:
            return
        if self.ink.size == 1 and (name := name_at(self.canvas, pointer)):
            mark_name(painter, self.canvas, name)
        elif self.ink.size == 1 and (line := line_at(design.board, pointer)):
            centres = [design.grid.centre(space) for space in line[1]]
            ends = design.grid.edge(*line[1]) if line[0] == "border" else centres
            paint_mark(painter, polyline(ends), False, 4)
        else:
            self.mark_brush(painter, self.ink.size)


class Pipette(EditTool):
    hint = "Click a river, a road or a hex to draw with the same"

    def __init__(self, canvas: Canvas, session: Session, choose: Callable[[Group, str], None]) -> None:
        super().__init__(canvas, session)
        self._choose = choose

    def click(self, pointer: Pointer) -> None:
        board, known = self.session.design.board, list(self.session.words.terrain)
        if line := line_at(board, pointer):
            group, (a, b) = line
            lines = board.borders if group == "border" else board.routes
            self._choose(group, drawing.kinds_at(lines, (a, b), (b, a))[0])
        elif pointer.space is not None:
            kinds = drawing.kinds_at(board.terrain, pointer.space)
            self._choose("terrain", min(kinds, key=known.index, default=drawing.CLEAR))

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        self.mark_brush(painter)
