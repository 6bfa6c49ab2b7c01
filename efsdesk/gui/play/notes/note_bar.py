"""The strip over the map that is open while the player draws notes, and the notes' place on the canvas."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton

from efsdesk.board.drawings import MOST_LETTERS, Ink, Kind
from efsdesk.engine.map_notes import MapNote
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.notes.pencil import Pencil
from efsdesk.gui.style import ACCENT, INK, TONES, shade
from efsdesk.gui.widgets import button, row, set_tip
from efsdesk.paint.map_notes import INKS, paint_strokes, paint_words

GESTURES = [
    ("Drawing: drag, or Enter at each point and again at the last", "Draw an arrow or a line"),
    ("Drawing: click a note, or [ and ]", "Select it. Drag it or press the arrow keys to move it; Delete removes it"),
    ("Drawing: drag a round handle, or 1 to 9 and the arrow keys", "Move one point of the selected note"),
    ("Drawing: right-click a note, or Enter", "Type its words"),
]
_ON_DARK = {"blue": ACCENT, "red": TONES["bad"], "black": INK, "green": TONES["good"]}
_ADVICE: dict[Kind, str] = {
    "arrow": "Drag to draw an arrow. Click a note to change it.",
    "line": "Drag to draw a line. Click a note to change it.",
    "label": "Click where the label goes, or on a note to change it.",
}


class NoteBar(QFrame):
    """`changed` follows its opening and closing."""

    changed = Signal()

    def __init__(self, canvas: Canvas, hand: Hand, play: PlayTool) -> None:
        super().__init__()
        self._canvas, self._hand, self._session, self._play = canvas, hand, hand.session, play
        self.pencil = Pencil(canvas, hand.session, play, self._refresh, self._ask_words)
        self.notes_shown = True
        self._unwritten: MapNote | None = None
        self.setProperty("look", "status-bar")
        self._kinds = {kind: button(kind.title(), partial(self.take, kind)) for kind in _ADVICE}
        self._inks = {ink: self._ink_button(ink) for ink in INKS}
        self._private = button("My side only", lambda: self._restyle(self.pencil.ink, not self.pencil.private))
        set_tip(self._private, "The other side does not see this note, and it is not printed.")
        for switch in (*self._kinds.values(), *self._inks.values(), self._private):
            switch.setCheckable(True)
        self.words = QLineEdit(placeholderText="Its words", maxLength=MOST_LETTERS)
        self.words.setAccessibleName("The note's words")
        self.words.textEdited.connect(self._preview)
        self.words.editingFinished.connect(self._write)
        self.words.returnPressed.connect(canvas.setFocus)
        self._delete = button("Delete", lambda: self.pencil.keep(None))
        self._advice = ShrinkingLabel("", "muted")
        tools = *self._kinds.values(), *self._inks.values(), self._private, self.words, self._delete
        layout = row(*tools, self._advice, button("Done", self.toggle), spacing=6)
        layout.setStretchFactor(self._advice, 1)
        layout.setStretchFactor(self.words, 1)
        layout.setContentsMargins(12, 4, 12, 4)
        self.setLayout(layout)
        self.hide()
        canvas.mark_painters.append(self._paint_strokes)
        play.painters.append(self._paint_words)
        self._session.edited.connect(self._drop_what_is_gone)
        self._session.changed.connect(self._drop_what_is_gone)
        hand.changed.connect(self._hand_changed)
        canvas.was_turned.connect(lambda: self.pencil.select(None))

    @property
    def drawing(self) -> bool:
        return self._canvas.tool is self.pencil

    def commands(self) -> list[Command]:
        command = partial(Command, "Notes")
        return [
            command("Draw on the map", self.toggle, ("D",), "Arrows, lines and labels", checked=lambda: self.drawing),
            *(
                command(kind.title(), partial(self.take, kind), (f"Alt+{number}",), section=1)
                for number, kind in enumerate(_ADVICE, 1)
            ),
            command("Show the notes", self._toggle_notes, section=2, checked=lambda: self.notes_shown),
            command("Delete all notes", self._delete_all, section=2),
        ]

    def toggle(self) -> None:
        self._write()
        opening = not self.drawing
        self._hand.clear()
        self._canvas.set_tool(self.pencil if opening else self._play)
        self._canvas.setCursor(Qt.CursorShape.CrossCursor if opening else Qt.CursorShape.ArrowCursor)
        self.notes_shown |= opening
        self.setVisible(opening)
        self.pencil.select(None)
        self._canvas.setFocus()
        self.changed.emit()

    def take(self, kind: Kind) -> None:
        if not self.drawing:
            self.toggle()
        self._write()
        self.pencil.kind = kind
        self.pencil.select(None)
        self._canvas.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.words.hasFocus():
            self._unwritten = None
            self.pencil.select(self.pencil.chosen)
            self._canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _ink_button(self, ink: Ink) -> QPushButton:
        made = button(ink.title(), lambda: self._restyle(ink, self.pencil.private))
        made.setStyleSheet(f"color: {shade(INKS[ink], _ON_DARK[ink])}; font-weight: bold; padding: 5px 7px")
        return made

    def _restyle(self, ink: Ink, private: bool) -> None:
        self._write()
        self.pencil.restyle(ink, private)

    def _ask_words(self, note: MapNote) -> None:
        self._unwritten = note
        self.words.setEnabled(True)
        self.words.setFocus()
        self.words.selectAll()
        self._preview()

    def _preview(self) -> None:
        self._unwritten = self._unwritten or self.pencil.chosen
        if note := self._unwritten:
            self.pencil.draft = replace(note, text=self.words.text() or ("…" if note.kind == "label" else ""))
            self._advice.setText("Type its words, and press Enter.")
            self._canvas.refresh()

    def _write(self) -> None:
        """A label that is left without words is deleted."""
        note, self._unwritten = self._unwritten, None
        if note:
            text = self.words.text().strip()
            self.pencil.keep(replace(note, text=text) if text or note.kind != "label" else None)

    def _toggle_notes(self) -> None:
        if self.drawing:
            self.toggle()
        self.notes_shown = not self.notes_shown
        self._canvas.refresh()

    def _delete_all(self) -> None:
        """Those of another side's that the player cannot see are not theirs to delete."""
        seen = set(self._session.map_notes)
        self._session.draw(tuple(note for note in self._session.game.journal.map_notes if note not in seen))

    def _drop_what_is_gone(self) -> None:
        chosen = self.pencil.chosen
        if chosen and chosen not in self.pencil.notes:
            self._unwritten = None
            self.pencil.select(None)
        self._canvas.refresh()

    def _hand_changed(self) -> None:
        """Picking a unit up, from a tray or by a key, is a return to the game."""
        if self.drawing and self._hand.pieces:
            self._canvas.set_tool(self._play)
            self._canvas.unsetCursor()
            self.hide()
            self.pencil.select(None)
            self.changed.emit()

    def _refresh(self) -> None:
        pencil, chosen = self.pencil, self.pencil.chosen
        for kind, switch in self._kinds.items():
            switch.setChecked(kind == pencil.kind)
        for ink, switch in self._inks.items():
            switch.setChecked(ink == pencil.ink)
        self._private.setChecked(pencil.private)
        self._private.setEnabled(self._session.viewer is not None)
        self.words.setText(chosen.text if chosen else "")
        self.words.setEnabled(chosen is not None)
        self._delete.setEnabled(chosen is not None)
        if pencil.draft:
            self._advice.setText("Enter adds a point. Enter again on the last one ends it.")
        else:
            self._advice.setText("Drag it, or one of its handles." if chosen else _ADVICE[pencil.kind])
        self._canvas.refresh()

    def _resting(self) -> list[MapNote]:
        """The pencil paints the note that it holds."""
        notes = self.pencil.notes if self.notes_shown else []
        return [note for note in notes if note != self.pencil.chosen]

    def _paint_strokes(self, painter: QPainter, visible: QRectF) -> None:
        paint_strokes(painter, self._resting(), visible)

    def _paint_words(self, painter: QPainter) -> None:
        paint_words(painter, self._resting(), self._canvas.visible())
