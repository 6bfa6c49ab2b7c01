"""The live list of what `efsdesk check` would say."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QProcess, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from efsdesk import bundle
from efsdesk.editing import roster
from efsdesk.editing.checking import problems_of
from efsdesk.editing.design import Design
from efsdesk.editing.journal import first_line
from efsdesk.editing.own.catalogue import usual_title
from efsdesk.engine.display import Tone
from efsdesk.engine.scenario import Problem
from efsdesk.engine.wording import counted
from efsdesk.gui.edit.session import Session
from efsdesk.gui.style import MUTED, TONES
from efsdesk.gui.timers import one_shot

_PAUSE = 500
_MOST_LISTED = 500
# Up to about a frame's work.
_FEW_SPACES, _FEW_UNITS = 2000, 200


def tone_of(problems: Sequence[Problem]) -> Tone:
    if any(problem.severity == "error" for problem in problems):
        return "bad"
    return "warning" if problems else "plain"


class ProblemList(QListWidget):
    """The rules judge once editing pauses. `chosen` carries a `Problem`.

    A large design goes to a second process, since a thread would hold the interpreter during a stroke.
    """

    chosen = Signal(object)
    updated = Signal()

    def __init__(self, session: Session, of_file: Callable[[], Sequence[Problem]]) -> None:
        super().__init__()
        self._session, self._of_file = session, of_file
        self.problems: list[Problem] = []
        self.judged: Design | None = None
        self._process: QProcess | None = None
        self._pause = one_shot(self, self._start, _PAUSE)
        session.changed.connect(self._abandon)
        session.drawn.connect(self._pause.start)
        self.itemClicked.connect(self._go)
        self.itemActivated.connect(self._go)
        self.setWordWrap(True)
        self._pause.start()

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def summary(self) -> str:
        counts = {"error": len(self.errors), "warning": len(self.problems) - len(self.errors)}
        tally = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
        return tally or ("No problems" if self.judged else "Checking…")

    def judge_now(self) -> None:
        self._pause.stop()
        self._abandon()
        self._show(self._session.settled, problems_of(self._session.settled))

    def stop(self) -> None:
        self._pause.stop()
        self._abandon()
        for process in self.findChildren(QProcess):
            process.waitForFinished()

    def _start(self) -> None:
        design = self._session.settled
        if self._session.design is not design:
            self._pause.start()
        elif design is self.judged:
            return
        elif design.board.geometry.count <= _FEW_SPACES and len(design.units) <= _FEW_UNITS:
            self.judge_now()
        else:
            self._judge_aside(design)

    def _judge_aside(self, design: Design) -> None:
        self._abandon()
        process = self._process = QProcess(self)
        # Python imports from the working folder, which must never be one that holds a stranger's files.
        process.setWorkingDirectory(str(Path(bundle.__file__).parents[1]))
        process.finished.connect(partial(self._ended, process, design))
        process.errorOccurred.connect(partial(self._ended, process, design))
        process.start(sys.executable, ["-X", f"utf8={sys.flags.utf8_mode}", "-m", "efsdesk.editing.checking"])
        # What cannot be encoded gets no answer, and is then checked here.
        with suppress(UnicodeError):
            process.write(first_line(design))
        process.closeWriteChannel()

    def _abandon(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def _ended(self, process: QProcess, design: Design, *_: object) -> None:
        if process.state() != QProcess.ProcessState.NotRunning:
            return
        process.deleteLater()
        if process is self._process:
            self._process = None
            try:
                problems = msgspec.json.decode(process.readAllStandardOutput().data(), type=list[Problem])
            except msgspec.DecodeError:
                problems = problems_of(design)
            self._show(design, problems)

    def _show(self, design: Design, problems: list[Problem]) -> None:
        self.judged, self.problems = design, [*problems, *self._of_file()]
        scrolled = self.verticalScrollBar().value()
        self.clear()
        for problem in self.problems[:_MOST_LISTED]:
            place = self._whereabouts(design, problem)
            item = QListWidgetItem("  ·  ".join(filter(None, (problem.severity.title(), place, problem.message))), self)
            item.setForeground(QColor(TONES[tone_of([problem])]))
        if not 0 < len(self.problems) <= _MOST_LISTED:
            rest = f"and {len(self.problems) - _MOST_LISTED:,} more" if self.problems else "Nothing is wrong."
            item = QListWidgetItem(rest, self)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setForeground(QColor(MUTED))
        self.verticalScrollBar().setValue(scrolled)
        self.updated.emit()

    def _whereabouts(self, design: Design, problem: Problem) -> str:
        """In the editor's words where it has any, and not the file's."""
        if problem.space is not None:
            return design.board.title(problem.space)
        if problem.file:
            return problem.where
        if (row := roster.row_of(design, problem)) is not None:
            return design.units[row].name or design.units[row].id
        if (page := self._session.outline.page_of(problem.place)) is not None:
            return self._session.outline.pages[page].title
        return usual_title(str(problem.place[0])) if problem.place else ""

    def _go(self, item: QListWidgetItem) -> None:
        # A problem's hex and unit mean nothing in a design that has changed since.
        problem = self.problems[self.row(item)] if self.row(item) < len(self.problems) else None
        if self.judged is not self._session.settled:
            self.judge_now()
        if problem in self.problems:
            self.chosen.emit(problem)
