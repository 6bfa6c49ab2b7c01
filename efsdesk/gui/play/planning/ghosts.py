"""Gather's proposal on the map: a ghost for each move, to leave out or to put elsewhere."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from efsdesk.board import Space
from efsdesk.engine.planning.attack_plans import Assignment, Proposal
from efsdesk.engine.prompts import Targets
from efsdesk.gui.canvas import Canvas, Pointer, Tool
from efsdesk.gui.play.board.counter_marks import paint_selected
from efsdesk.gui.play.board.ghosts import ghost_cells, paint_ghost, paint_way
from efsdesk.gui.play.board.lights import Lights
from efsdesk.gui.play.session import Session
from efsdesk.gui.presses import ENTER_KEYS


class Ghosts(Tool):
    """It has the map while a proposal waits. `changed` is told of each change, and `over` draws on top."""

    def __init__(
        self,
        canvas: Canvas,
        session: Session,
        proposal: Proposal,
        changed: Callable[[Proposal], None],
        over: Callable[[QPainter], None],
    ) -> None:
        self._canvas, self._session, self._changed, self._over = canvas, session, changed, over
        self._targets = proposal.targets
        self._assignments = {assignment.unit: assignment for assignment in proposal.assignments}
        self._movers = [id for id, assignment in self._assignments.items() if assignment.to != self._home(id)]
        self._left_out: set[str] = set()
        self._chosen: str | None = None
        self._pressed: Pointer | None = None
        self._carried: QPointF | None = None
        self._lights: Lights | None = None

    @property
    def proposal(self) -> Proposal:
        kept = (assignment for id, assignment in self._assignments.items() if id not in self._left_out)
        return Proposal(self._targets, tuple(kept))

    def cells(self) -> dict[str, QRectF]:
        return ghost_cells(self._canvas, {id: self._assignments[id].to for id in self._movers})

    def press(self, pointer: Pointer) -> bool:
        self._chosen = next((id for id, cell in self.cells().items() if cell.contains(pointer.point)), None)
        self._pressed = pointer
        self._canvas.refresh()
        return self._chosen is not None

    def drag(self, pointer: Pointer) -> None:
        if self._chosen and self._pressed and (pointer.pixel - self._pressed.pixel).manhattanLength() > 8:
            if self._lights is None and (reach := self._reach(self._chosen)):
                self._lights = Lights(self._canvas.board, reach.lit, True, self._home(self._chosen))
            self._carried = pointer.point
            self._canvas.refresh()

    def release(self, pointer: Pointer) -> None:
        chosen, dragged = self._chosen, self._carried is not None
        self._chosen = self._carried = self._lights = None
        if chosen and not dragged:
            self._left_out ^= {chosen}
        elif chosen and pointer.space is not None:
            self._put(chosen, pointer.space)
        self._changed(self.proposal)

    def key(self, event: QKeyEvent) -> bool:
        key, chosen, movers = event.key(), self._chosen, self._movers
        if key in ENTER_KEYS:
            self._session.answer(True)
            return True
        if key == Qt.Key.Key_Space and movers:
            self._chosen = movers[(movers.index(chosen) + 1) % len(movers) if chosen else 0]
            self._canvas.reveal(self._assignments[self._chosen].to)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and chosen:
            self._left_out ^= {chosen}
        elif key == Qt.Key.Key_Period and chosen:
            self._shift(chosen)
        else:
            return False
        self._changed(self.proposal)
        return True

    def paint_under(self, painter: QPainter, visible: QRectF) -> None:
        if self._lights:
            self._lights.paint(painter, visible)
        ways = {(self._home(id), self._assignments[id].to) for id in self._movers if id not in self._left_out}
        for way in ways:
            paint_way(painter, self._canvas, way)

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        for id, cell in self.cells().items():
            if id == self._chosen and self._carried is not None:
                cell.moveCenter(self._carried)
            paint_ghost(painter, self._canvas, self._session.counter(id), cell, id in self._left_out)
            if id == self._chosen:
                paint_selected(painter, cell)
        self._over(painter)

    def _home(self, id: str) -> Space:
        return self._session.spaces_of([id])[0]

    def _reach(self, id: str) -> Targets | None:
        found = self._session.pick_up([id])
        return found if isinstance(found, Targets) else None

    def _put(self, id: str, space: Space) -> None:
        """Beside another of the targets, it joins that attack instead."""
        reach, board = self._reach(id), self._session.board
        if space == self._home(id):
            self._left_out.add(id)
        elif reach and space not in reach.lit:
            self._session.said.emit(f"Not {board.title(space)}: {reach.refusal(space)}")
        elif reach and reach.lit[space].style != "overrun":
            target = self._assignments[id].target
            beside = [each for each in self._targets if each in board.grid.neighbours(space)]
            self._assignments[id] = Assignment(id, space, beside[0] if beside and target not in beside else target)
            self._left_out.discard(id)

    def _shift(self, id: str) -> None:
        """To the next hex beside its target that it can reach."""
        reach, (_, now, target) = self._reach(id), self._assignments[id]
        if reach and target is not None:
            hexes = [space for space in self._session.board.grid.neighbours(target) if space in reach.lit]
            hexes = [space for space in hexes if reach.lit[space].style != "overrun"]
            if hexes:
                self._put(id, hexes[(hexes.index(now) + 1) % len(hexes) if now in hexes else 0])
