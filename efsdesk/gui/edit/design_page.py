"""What the editor's pages for hexes and for areas have in common."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QAbstractButton, QLabel

from efsdesk.engine.scenario import Problem
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.edit.problems import ProblemList
from efsdesk.gui.edit.saving import Saving
from efsdesk.gui.edit.session import Session
from efsdesk.gui.page import Page
from efsdesk.gui.style import INK, MUTED, TONES


class DesignPage(Page):
    """`play_tested` carries a `Scenario` without errors."""

    play_tested = Signal(object)
    session: Session
    saving: Saving
    canvas: Canvas
    problems: ProblemList
    heading: QLabel
    hint: QLabel
    saved: QLabel
    _problems_button: QAbstractButton
    _unsay: QTimer

    def title(self) -> str:
        name = self.saving.file.name if self.saving.file else self.session.settled.setup.title
        return f"{name}{'*' * self.saving.unsaved} – Editor"

    def credits(self) -> tuple[str, ...]:
        return self.session.settled.board.credits

    def entered(self) -> None:
        self.canvas.setFocus()

    def may_close(self) -> bool:
        return self.saving.may_close()

    def closed(self) -> None:
        self.problems.stop()
        self.saving.close()
        self.session.stack.blockSignals(True)

    def rescue(self) -> None:
        self.saving.keep_draft()
        self.saving.drafts.flush()

    def _unknown_keys(self) -> list[Problem]:
        source = self.saving.source
        return [fault for fault in source.faults if fault.severity == "warning"] if source else []

    def _usual_hint(self) -> str:
        """What the foot says while there is no message."""
        raise NotImplementedError

    def _say(self, text: str) -> None:
        self.hint.setText(text or self._usual_hint())
        self.hint.setStyleSheet(f"color: {INK}; font-weight: bold" if text else f"color: {MUTED}")
        if text:
            self._unsay.start()

    def _show_status(self) -> None:
        tone = "bad" if self.problems.errors else "warning" if self.problems.problems else "good"
        self._problems_button.setText(self.problems.summary)
        self._problems_button.setStyleSheet(f"color: {TONES[tone]}; font-weight: bold; padding: 4px")
        self.heading.setText(self.session.settled.setup.title)
        self.saved.setText(self.saving.status)
        self.changed.emit()
