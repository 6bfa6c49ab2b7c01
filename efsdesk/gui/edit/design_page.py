"""What the editor's pages for hexes and for areas have in common."""

from PySide6.QtCore import Signal

from efsdesk.gui.canvas import Canvas
from efsdesk.gui.edit.problems import ProblemList
from efsdesk.gui.edit.saving import Saving
from efsdesk.gui.edit.session import Session
from efsdesk.gui.page import Page


class DesignPage(Page):
    """`play_tested` carries a `Scenario` without errors."""

    play_tested = Signal(object)
    session: Session
    saving: Saving
    canvas: Canvas
    problems: ProblemList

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
