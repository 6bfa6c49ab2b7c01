"""The editor's status bar."""

from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy

from efsdesk.gui import speech
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import grow, label, row, set_look


class StatusBar(QFrame):
    """`place` is what is under the mouse, `hint` the tool's use or the latest message, `saved` the file's state."""

    def __init__(self) -> None:
        super().__init__()
        self._advice = ""
        self.place, self.hint = ShrinkingLabel("", "muted"), ShrinkingLabel("", "muted")
        self.saved = label("", "muted", wrap=False)
        # With a fixed size, a new text under the mouse does not lay out the whole page again.
        self.place.setFixedSize(250, 20)
        self.place.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._unsay = one_shot(self, partial(self.say, ""), 8000)
        self.setLayout(row(self.place, grow(self.hint), self.saved, spacing=16, margin=(12, 4)))
        self.setProperty("look", "status-bar")

    def show_place(self, text: str) -> None:
        if text != self.place.text():
            self.place.setText(text)
            speech.announce(self, text)

    def advise(self, text: str) -> None:
        """What to show while there is no message."""
        self._advice = text
        self.say("")

    def say(self, text: str) -> None:
        self.hint.setText(text or self._advice)
        set_look(self.hint, "heading" if text else "muted")
        if text:
            speech.announce(self, text)
            self._unsay.start()
