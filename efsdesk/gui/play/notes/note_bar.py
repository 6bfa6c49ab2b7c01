"""The strip under the map that is open while the player draws notes."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton

from efsdesk.board.drawings import MOST_LETTERS, Ink, Kind
from efsdesk.engine.journal import MapNote
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.notes.pencil import Pencil
from efsdesk.gui.play.session import Session
from efsdesk.gui.style import ACCENT, INK, TONES, shade
from efsdesk.gui.widgets import button, grow, row, set_tip
from efsdesk.paint.map_notes import INKS

_ON_DARK = {"blue": ACCENT, "red": TONES["bad"], "black": INK, "green": TONES["good"]}
_ADVICE: dict[Kind, str] = {
    "arrow": "Drag to draw an arrow. Click a note to change it.",
    "line": "Drag to draw a line. Click a note to change it.",
    "label": "Click where the label goes, or on a note to change it.",
}


class NoteBar(QFrame):
    def __init__(self, canvas: Canvas, session: Session, play: PlayTool, close: Callable[[], None]) -> None:
        super().__init__()
        self._canvas, self._session = canvas, session
        self.pencil = Pencil(canvas, session, play, self._refresh, self._ask_words)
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
        tools = *self._kinds.values(), *self._inks.values(), self._private
        rest = grow(self.words), self._delete, grow(self._advice), button("Done", close)
        self.setLayout(row(*tools, *rest, spacing=6, margin=(12, 4)))
        session.edited.connect(self._drop_what_is_gone)
        session.changed.connect(self._drop_what_is_gone)
        canvas.was_turned.connect(lambda: self.pencil.select(None))

    def take(self, kind: Kind) -> None:
        self.pencil.kind = kind
        self.let_go()

    def let_go(self) -> None:
        """Of the note in hand, with any words that have been typed."""
        self._write()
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

    def _drop_what_is_gone(self) -> None:
        chosen = self.pencil.chosen
        if chosen and chosen not in self.pencil.notes:
            self._unwritten = None
            self.pencil.select(None)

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
