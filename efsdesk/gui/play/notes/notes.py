"""The notes' place on the canvas, and the commands that draw, hide and delete them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter

from efsdesk.board.drawings import Kind
from efsdesk.board.turning import turned_drawing
from efsdesk.engine.journal import MapNote
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.panes import Pane
from efsdesk.paint.map_notes import paint_strokes, paint_words

if TYPE_CHECKING:
    from efsdesk.gui.play.notes.note_bar import NoteBar

_KINDS: tuple[Kind, ...] = ("arrow", "line", "label")
GESTURES = [
    ("Drawing: drag, or Enter at each point and again at the last", "Draw an arrow or a line"),
    ("Drawing: click a note, or [ and ]", "Select it. Drag it or press the arrow keys to move it; Delete removes it"),
    ("Drawing: drag a round handle, or 1 to 9 and the arrow keys", "Move one point of the selected note"),
    ("Drawing: right-click a note, or Enter", "Type its words"),
]


class Notes(QObject):
    """The player is drawing while `bar` is open."""

    def __init__(self, canvas: Canvas, hand: Hand, play: PlayTool) -> None:
        super().__init__(hand)
        self._canvas, self._hand, self._session, self._play = canvas, hand, hand.session, play
        self._shown = True
        self.bar = Pane(self._bar)
        self.bar.toggled.connect(self._change_tool)
        canvas.mark_painters.append(self._paint_strokes)
        play.painters.append(self._paint_words)
        self._session.edited.connect(canvas.refresh)
        hand.changed.connect(self._hand_changed)

    def commands(self) -> list[Command]:
        command = partial(Command, "Notes")
        return [
            self.bar.command("Notes", "Draw on the map", "D", "Arrows, lines and labels"),
            *(
                command(kind.title(), partial(self._take, kind), (f"Alt+{number}",), section=1)
                for number, kind in enumerate(_KINDS, 1)
            ),
            command("Show the notes", self._show_or_hide, section=2, checked=lambda: self._shown),
            command("Delete all notes", self._delete_all, section=2),
        ]

    def _bar(self) -> "NoteBar":
        from efsdesk.gui.play.notes.note_bar import NoteBar

        return NoteBar(self._canvas, self._session, self._play, self.bar.toggle)

    def _change_tool(self) -> None:
        drawing, pencil = self.bar.is_open(), self.bar.content.pencil
        if self._canvas.tool not in (self._play, pencil):
            # A proposal has the map until its question goes.
            self._session.ask(None)
        if drawing:
            self._shown = True
            self._hand.clear()
        self._canvas.set_tool(pencil if drawing else self._play)
        self._canvas.setCursor(Qt.CursorShape.CrossCursor if drawing else Qt.CursorShape.ArrowCursor)
        self.bar.content.let_go()

    def _take(self, kind: Kind) -> None:
        if not self.bar.is_open():
            self.bar.toggle()
        self.bar.content.take(kind)

    def _show_or_hide(self) -> None:
        if self.bar.is_open():
            self.bar.toggle()
        self._shown = not self._shown
        self._canvas.refresh()

    def _delete_all(self) -> None:
        """Those of another side's that the player cannot see are not theirs to delete."""
        seen = set(self._session.map_notes)
        self._session.draw(tuple(note for note in self._session.game.journal.map_notes if note not in seen))

    def _hand_changed(self) -> None:
        """Picking a unit up, from a tray or by a key, is a return to the game."""
        if self.bar.is_open() and self._hand.pieces:
            self.bar.toggle()

    def _resting(self) -> list[MapNote]:
        """The pencil paints the note that it holds."""
        if not self._shown:
            return []
        held = self.bar.content.pencil.chosen if self.bar.is_open() else None
        notes = self._session.map_notes
        if self._canvas.is_turned:
            notes = [turned_drawing(note, self._canvas.shape.size) for note in notes]
        return [note for note in notes if note != held]

    def _paint_strokes(self, painter: QPainter, visible: QRectF) -> None:
        paint_strokes(painter, self._resting(), visible)

    def _paint_words(self, painter: QPainter) -> None:
        paint_words(painter, self._resting(), self._canvas.visible())
