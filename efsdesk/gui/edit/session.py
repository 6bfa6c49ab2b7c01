"""The design being edited, its undo stack and the selected units. Every edit goes through here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from efsdesk.board import Board
from efsdesk.editing.changes import Change, Edit, applied, changes_between, undoing
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.events.following import with_units_followed, without_deleted_units
from efsdesk.editing.outline import outline_of
from efsdesk.editing.sides import with_sides_followed
from efsdesk.engine.vocabulary import Vocabulary

_MOST_STEPS = 500
_AMENDMENT = object()


class _Step(QUndoCommand):
    """Steps with the same `run`, such as the letters typed into one field, are undone together."""

    def __init__(self, text: str, session: "Session", design: Design, selection: tuple[int, ...], run: object):
        super().__init__(text)
        self._session, self._selected_before = session, session.selection
        self.changes = changes_between(session.settled, design)
        self.selection, self.run = selection, run
        self._ready: Design | None = design

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other.run is None or other.run not in (self.run, _AMENDMENT):
            return False
        self.changes = [*self.changes, *other.changes]
        self.selection = other.selection
        return True

    def redo(self) -> None:
        design, self._ready = self._ready or applied(self._session.settled, self.changes), None
        self._session.settle(design, self.changes, self.selection)

    def undo(self) -> None:
        changes = undoing(self.changes)
        self._session.settle(applied(self._session.settled, changes), changes, self._selected_before)


class Session(QObject):
    """`design` is what is shown, and `settled` the same without a stroke that is under way.

    `drawn` follows any change of `design`, and `changed` one of `settled`. `selection` holds indexes of units.
    `latest` is what led to `settled`, and `said` carries a sentence for the designer. `refitted` follows a change
    of the sides or phases, which gives a new `outline`. `edited` follows a new edit, and no undo or redo.
    """

    drawn = Signal()
    changed = Signal()
    edited = Signal()
    selected = Signal()
    said = Signal(str)
    refitted = Signal()

    def __init__(self, design: Design, parent: QObject) -> None:
        super().__init__(parent)
        self.design = self.settled = design
        self.latest = Edit(design, design, ())
        self.outline = outline_of(design.rules)
        self._kinds, self._words = design.board.kinds, design.words
        self.selection: tuple[int, ...] = ()
        self.stack = QUndoStack(self)
        self.stack.setUndoLimit(_MOST_STEPS)

    @property
    def words(self) -> Vocabulary:
        """The same object until the design's kinds of terrain change, as pasting a region can make them."""
        if self.design.board.kinds != self._kinds:
            self._kinds, self._words = self.design.board.kinds, self.design.words
        return self._words

    def apply(self, text: str, design: Design, select: Iterable[int] | None = None, run: object = None) -> None:
        """One step of undo, unless it changes nothing."""
        design, consequence = with_consequences(self.settled, design)
        selection = self.selection if select is None else tuple(select)
        step = _Step(text, self, design, selection, run)
        if step.changes:
            self.stack.push(step)
            self.edited.emit()
            if consequence:
                self.said.emit(consequence)
        else:
            self.preview(self.settled)
            self.select(selection)

    def amend(self, text: str, design: Design) -> None:
        """What follows from the latest step, and is undone with it."""
        self.apply(text, design, run=_AMENDMENT)

    def apply_board(self, text: str, board: Board, run: object = None) -> None:
        self.apply(text, self.settled.with_board(board), run=run)

    def attempt(self, text: str, edit: Callable[[Design], Design]) -> bool:
        """Apply an edit, or say why it cannot be made."""
        with self.explaining():
            self.apply(text, edit(self.settled))
            return True
        return False

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """An `EditError` ends the block, and is said to the designer."""
        try:
            yield
        except EditError as error:
            self.said.emit(str(error))

    def undo(self) -> None:
        """It says what it did, since that may be on another tab or out of sight."""
        self.said.emit(f"Undone: {self.stack.undoText()}")
        self.stack.undo()

    def redo(self) -> None:
        self.said.emit(f"Redone: {self.stack.redoText()}")
        self.stack.redo()

    def preview(self, design: Design) -> None:
        if design is not self.design:
            self.design = design
            self.drawn.emit()

    def select(self, rows: Iterable[int]) -> None:
        if (selection := tuple(rows)) != self.selection:
            self.selection = selection
            self.selected.emit()

    def settle(self, design: Design, changes: list[Change], selection: tuple[int, ...]) -> None:
        """For the undo stack alone, whose steps fit only the designs that it has seen."""
        before, self.latest = self.selection, Edit(self.settled, design, changes)
        self.design = self.settled = design
        if design.rules is not self.latest.before.rules:
            self.outline, self._words = outline_of(design.rules), design.words
            self.refitted.emit()
        self.selection = tuple(row for row in selection if row < len(design.units))
        self.drawn.emit()
        self.changed.emit()
        if self.selection != before:
            self.selected.emit()


def with_consequences(before: Design, design: Design) -> tuple[Design, str]:
    """An edit with all that follows from it, and what to tell the designer of that."""
    design = with_units_followed(before, with_sides_followed(before, design))
    design, consequence = without_deleted_units(before, design)
    if placing := design.rules.placing:
        design = design.with_setup(placing.follow(before.setup, design.setup))
    return design, consequence
