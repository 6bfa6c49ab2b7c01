"""The tool that draws a map's arrows, lines, boundaries and labels, and its choices in the palette."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar, get_args

import msgspec
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from efsdesk.board.drawings import MOST_DRAWINGS, MOST_LETTERS, Drawing, Ink, Kind, Size
from efsdesk.editing.design import Design
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.canvas.pencil import BasicPencil
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import EditTool
from efsdesk.gui.edit.tools.map_entry import MapEntry
from efsdesk.gui.fields import Choice
from efsdesk.gui.widgets import Switches, button, column, row
from efsdesk.paint.map_notes import words_box

_Name = TypeVar("_Name", bound=str)


class DrawingTool(BasicPencil[Drawing], EditTool):
    """`choices` is its part of the palette."""

    hint = (
        "Drag to draw, or click for a label. Click a drawing to select it, then drag it or a handle; Enter adds words"
    )

    def __init__(self, canvas: Canvas, session: Session) -> None:
        BasicPencil.__init__(self, canvas)
        EditTool.__init__(self, canvas, session)
        self.size: Size = "medium"
        self.entry = MapEntry(canvas, session, self._worded)
        self.entry.text.setMaxLength(MOST_LETTERS)
        self.entry.text.setMinimumWidth(24 * self.entry.fontMetrics().averageCharWidth())
        self.entry.shut.connect(self._typed)
        self.entry.tabbed.connect(self._type_in_next)
        self._unwritten: Drawing | None = None
        self.choices = _Choices(self)
        session.changed.connect(self._drop_what_is_gone)

    @property
    def notes(self) -> Sequence[Drawing]:
        return self.session.settled.board.drawings

    def select(self, note: Drawing | None) -> None:
        super().select(note)
        if note:
            self.size = note.size
        self.session.preview(self.session.settled)
        self.choices.refresh()
        self.session.selected.emit()
        self.canvas.refresh()

    def take(self, kind: Kind) -> None:
        self.entry.finish()
        self.kind = kind
        self.select(None)
        self.canvas.setFocus()

    def restyle(self, ink: Ink, size: Size) -> None:
        self.ink, self.size = ink, size
        if self.chosen:
            self.keep(msgspec.structs.replace(self.chosen, ink=ink, size=size))
        self.canvas.setFocus()

    def type_words(self) -> None:
        if self.chosen:
            self._ask_words(self.chosen)

    def set_aside(self) -> None:
        self.entry.finish()
        self.select(None)

    def press(self, pointer: Pointer) -> bool:
        self.entry.finish()
        return super().press(pointer)

    def drag(self, pointer: Pointer) -> None:
        super().drag(pointer)
        if self.draft and self.chosen and self.session.design is self.session.settled:
            # The pencil paints it while it moves, so the map's tiles are built again only at the start and the end.
            self.session.preview(_put(self.session.settled, self.chosen, None))

    def double_click(self, pointer: Pointer) -> bool:
        self.type_words()
        return self.chosen is not None

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        if self._unwritten is None:
            super().paint_over(painter, visible)

    def _store(self, note: Drawing | None) -> None:
        verb = "Change" if self.chosen else "Draw"
        if self._has_room():
            text = f"{verb} a drawing" if note else "Delete a drawing"
            self.session.apply(text, _put(self.session.settled, self.chosen, note))

    def _has_room(self) -> bool:
        if self.chosen is None and len(self.notes) >= MOST_DRAWINGS:
            self.session.said.emit(f"A map holds at most {MOST_DRAWINGS:,} drawings. Delete some first")
            return False
        return True

    def _styled(self, points: tuple[tuple[int, int], ...]) -> Drawing:
        return Drawing(self.kind, points, ink=self.ink, size=self.size)

    def _ask_words(self, note: Drawing) -> None:
        if self._has_room():
            box = words_box(msgspec.structs.replace(note, text=note.text or "…"))
            self._unwritten = note
            self.entry.open_at(QPointF(box.center().x(), box.bottom()), note.text, "Type on the map")
            self.canvas.refresh()

    def _written(self) -> Drawing | None:
        """A label that is left without words is deleted."""
        assert self._unwritten
        text = self.entry.text.text().strip()
        return msgspec.structs.replace(self._unwritten, text=text) if text or self._unwritten.kind != "label" else None

    def _worded(self, design: Design) -> Design:
        return _put(design, self._unwritten, self._written())

    def _typed(self) -> None:
        either, self._unwritten = (self._written(), self._unwritten), None
        self.select(next((note for note in self.notes if note in either), None))

    def _type_in_next(self, way: int) -> None:
        self.select_next(way)
        self.type_words()

    def _drop_what_is_gone(self) -> None:
        if self.chosen and self.chosen not in self.notes:
            self.select(None)


def _put(design: Design, old: Drawing | None, new: Drawing | None) -> Design:
    drawings = list(design.board.drawings)
    index = drawings.index(old) if old in drawings else len(drawings)
    drawings[index : index + 1] = [new] if new else []
    return design.with_board(replace(design.board, drawings=tuple(drawings)))


class _Choices(QWidget):
    def __init__(self, tool: DrawingTool) -> None:
        super().__init__()
        self._tool = tool
        self.kinds = Switches(_titles(get_args(Kind)), tool.take)
        self.ink = Choice(_titles(get_args(Ink)), None, self._restyle, name="Colour")
        self.sizes = Choice(_titles(get_args(Size)), None, self._restyle, name="Size")
        self.words, self.delete = button("Words", tool.type_words), button("Delete", partial(tool.keep, None))
        rows = self.kinds.values(), (self.ink, self.sizes), (self.words, self.delete)
        self.setLayout(column(*(row(*parts, spacing=3) for parts in rows), spacing=4))
        self.refresh()

    def refresh(self) -> None:
        tool = self._tool
        self.kinds.choose(tool.kind)
        self.ink.choose(tool.ink)
        self.sizes.choose(tool.size)
        for each in (self.words, self.delete):
            each.setEnabled(tool.chosen is not None)

    def _restyle(self) -> None:
        self._tool.restyle(self.ink.currentData(), self.sizes.currentData())


def _titles(names: Iterable[_Name]) -> dict[_Name, str]:
    return {name: name.title() for name in names}
