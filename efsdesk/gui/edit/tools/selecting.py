"""Selecting a region of the map, to copy, move, erase or crop to."""

from typing import ClassVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath

from efsdesk.board import Board, HexGrid, Space
from efsdesk.editing import regions
from efsdesk.editing.hex_references import renumbering
from efsdesk.editing.regions import Clip
from efsdesk.editing.reshaping import Frame, losses, reframing
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import EditTool, paint_mark, point_of
from efsdesk.paint.counters.overlays import outline_path

# A larger region is outlined as a box, since tracing its hexes at each move of the mouse would drag.
_MOST_TRACED = 1500


class Selector(EditTool):
    """`copied` outlives the editor, so that a region can be pasted into another map."""

    hint = "Drag to select; Shift adds. Drag the selection to move it, with its units. Ctrl+C, Ctrl+X, Ctrl+V, Delete"
    copied: ClassVar[Clip | None] = None

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas, session)
        self.spaces: frozenset[Space] = frozenset()
        self.floating: Clip | None = None
        self._kept: frozenset[Space] = frozenset()
        self._corner: Space | None = None
        self._grid = session.design.grid
        self._path, self._floating_path = QPainterPath(), QPainterPath()
        session.changed.connect(self._keep_to_grid)

    def select(self, spaces: frozenset[Space]) -> None:
        self.spaces, self._path = spaces, self._outline(self._grid, spaces)
        self.canvas.refresh()
        self.session.selected.emit()

    def has_region(self) -> bool:
        return self.canvas.tool is self and bool(self.spaces)

    def copy(self) -> None:
        Selector.copied = Clip.of(self.session.settled, self.spaces)
        self.session.said.emit(f"Copied {len(self.spaces):,} hexes. Ctrl+V pastes them, in this map or another")

    def cut(self) -> None:
        self.copy()
        self.erase()

    def erase(self) -> None:
        self.session.apply("Erase a region", regions.cleared(self.session.settled, self.spaces), select=())

    def paste(self) -> None:
        if Selector.copied:
            self._lift(Selector.copied)
            self.session.said.emit("Click where the copy goes. Esc cancels")

    def crop(self) -> None:
        before = self.session.settled
        with self.session.explaining():
            found = renumbering(before.grid, *reframing(before, Frame.around(self._grid, *self.spaces)))
            self.session.apply("Crop", found.design)
            self.session.said.emit(f"{losses(before, found.design)} {found.summary}".strip())

    def press(self, pointer: Pointer) -> bool:
        if self.floating:
            return False
        if pointer.space is not None and pointer.space in self.spaces and not pointer.shift:
            self._lift(Clip(self.session.settled, self.spaces, pointer.space))
        else:
            self._kept = self.spaces if pointer.shift else frozenset()
            self._corner = self._grid.nearest(*point_of(pointer))
        self.drag(pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if self._corner is not None:
            frame = Frame.around(self._grid, self._corner, self._grid.nearest(*point_of(pointer)))
            if (spaces := self._kept.union(frame.spaces(self._grid))) != self.spaces:
                self.select(spaces)

    def release(self, pointer: Pointer) -> None:
        self._corner = None
        if self.floating and self.floating.source is self.session.settled:
            self._put_down(pointer, moving=True)
        self.floating = None

    def click(self, pointer: Pointer) -> None:
        self._put_down(pointer, moving=False)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self.floating:
            self.floating = None
            self.canvas.refresh()
        elif event.key() == Qt.Key.Key_Escape and self.spaces:
            self.select(frozenset())
        else:
            return False
        return True

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        paint_mark(painter, self._path, self.floating is None)
        if self.floating and self.space is not None:
            (x, y), (left, top) = self._grid.centre(self.space), self.floating.source.grid.centre(self.floating.anchor)
            paint_mark(painter, self._floating_path.translated(x - left, y - top), width=3)

    def _lift(self, clip: Clip) -> None:
        self.floating, self._floating_path = clip, self._outline(clip.source.grid, clip.spaces)
        self.canvas.refresh()

    def _put_down(self, pointer: Pointer, moving: bool) -> None:
        clip, target = self.floating, pointer.space
        if clip and target is not None:
            self.floating = None
            text, put = ("Move a region", regions.shifted) if moving else ("Paste", regions.pasted)
            self.session.select(())
            if self.session.attempt(text, lambda design: put(design, clip, target)):
                self.select(clip.footprint(self._grid, target))

    def _outline(self, grid: HexGrid, spaces: frozenset[Space]) -> QPainterPath:
        if len(spaces) <= _MOST_TRACED:
            return outline_path(Board(grid), spaces)
        columns = [space % grid.columns for space in spaces]
        top, bottom = min(spaces) // grid.columns * grid.columns, max(spaces) // grid.columns * grid.columns
        box = QPainterPath()
        box.addRect(outline_path(Board(grid), [top + min(columns), bottom + max(columns)]).boundingRect())
        return box

    def _keep_to_grid(self) -> None:
        if self._grid != self.session.settled.grid:
            self._grid, self._corner = self.session.settled.grid, None
            self.select(frozenset())
