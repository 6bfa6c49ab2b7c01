"""A box of reminders or hints in the side panel."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtWidgets import QLabel, QWidget

from efsdesk.engine.prompts import Reminder
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.text import marked_up, rich
from efsdesk.gui.style import INK, TONES
from efsdesk.gui.widgets import column, frame, label

_INKS = {"bad": TONES["bad"], "good": TONES["good"]}


class Reminders(QWidget):
    """It takes no room while empty. Its labels are used again, because a move often changes one line."""

    def __init__(self, session: Session, title: str, look: str) -> None:
        super().__init__()
        self._session, self._labels = session, list[QLabel]()
        self._shown: Sequence[Reminder] = ()
        self._lines = column(margin=9)
        self.setLayout(column(*([label(title, "heading")] if title else []), frame(self._lines, look), spacing=6))
        self.hide()

    def fill(self, notes: Sequence[Reminder]) -> None:
        for _ in notes[len(self._labels) :]:
            self._labels.append(rich(self._session))
            self._lines.addWidget(self._labels[-1])
        for line, note, before in zip_longest(self._labels, notes, self._shown):
            if note != before:
                line.setText(marked_up(self._session, note.text, note.space, _INKS.get(note.tone, INK)) if note else "")
                line.setVisible(note is not None)
        self._shown = notes
        self.setVisible(bool(notes))
