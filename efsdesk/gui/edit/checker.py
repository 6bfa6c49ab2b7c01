"""Checking a design without holding up the designer."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QProcess, Signal

from efsdesk import bundle
from efsdesk.editing.checking import problems_of
from efsdesk.editing.design import Design
from efsdesk.editing.journal import first_line
from efsdesk.engine.scenario import Problem

# Up to about a frame's work.
_FEW_SPACES, _FEW_UNITS = 2000, 200


class Checker(QObject):
    """A large design goes to a second process, since a thread would hold the interpreter during a stroke.

    `checked` carries the design and its problems.
    """

    checked = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process: QProcess | None = None

    def start(self, design: Design) -> None:
        self.abandon()
        if design.board.geometry.count <= _FEW_SPACES and len(design.units) <= _FEW_UNITS:
            self.check_now(design)
            return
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

    def check_now(self, design: Design) -> None:
        self.abandon()
        self.checked.emit(design, problems_of(design))

    def abandon(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def close(self) -> None:
        self.abandon()
        for process in self.findChildren(QProcess):
            process.waitForFinished()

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
            self.checked.emit(design, problems)
