"""A box of reminders or hints in the side panel."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from efsdesk.engine.prompts import Reminder
from efsdesk.gui.play.panel.linked_text import marked_up, rich
from efsdesk.gui.play.session import Session
from efsdesk.gui.style import INK, TONES
from efsdesk.gui.widgets import button, column, frame, label

_INKS = {"bad": TONES["bad"], "good": TONES["good"]}
_MOST_AT_FIRST = 15


class Reminders(QWidget):
    """It takes no room while empty. Its labels are used again, because a move often changes one line."""

    def __init__(self, session: Session, title: str, look: str) -> None:
        super().__init__()
        self._session, self._labels = session, list[QLabel]()
        self._shown: Sequence[Reminder] = ()
        self.notes: Sequence[Reminder] = ()
        self._whole = False
        self._more = button("", self._show_all, "quiet")
        self._lines = column(self._more, margin=9)
        self._lines.setAlignment(self._more, Qt.AlignmentFlag.AlignLeft)
        heading = [label(title, "heading")] if title else []
        self.setLayout(column(*heading, frame(self._lines, look), spacing=6))
        self.hide()

    def fill(self, notes: Sequence[Reminder]) -> None:
        """A long list is cut short until the player asks for the rest, since every line slows each move."""
        self.notes, self._whole = notes, self._whole and len(notes) > _MOST_AT_FIRST
        if hidden := 0 if self._whole else len(notes[_MOST_AT_FIRST:]):
            notes = notes[:_MOST_AT_FIRST]
            self._more.setText(f"Show {hidden} more")
        self._more.setVisible(bool(hidden))
        for _ in notes[len(self._labels) :]:
            self._labels.append(rich(self._session))
            self._lines.insertWidget(len(self._labels) - 1, self._labels[-1])
        for line, note, before in zip_longest(self._labels, notes, self._shown):
            if note != before:
                line.setText(marked_up(self._session, note.text, note.space, _INKS.get(note.tone, INK)) if note else "")
                line.setVisible(note is not None)
        self._shown = notes
        self.setVisible(bool(notes))

    def _show_all(self) -> None:
        self._whole = True
        self.fill(self.notes)
