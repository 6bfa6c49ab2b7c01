"""Learning in a second thread after every edit, and putting what was learned on the map."""

from collections.abc import Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from efsdesk.board import Board
from efsdesk.editing.design import EditError
from efsdesk.editing.pictures import with_opacity
from efsdesk.editing.recognition import proposals
from efsdesk.editing.recognition.proposals import LAYERS, Examples, Guesses, Layer, Spot
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.formats import FileError
from efsdesk.gui.edit.session import Session
from efsdesk.gui.timers import repeating

if TYPE_CHECKING:
    from efsdesk.editing.recognition.learning import Learner

_STEP = "Propose from the picture"


class _Lesson(NamedTuple):
    """`sheet` is the grid with its pictures, and nothing drawn."""

    sheet: Board
    words: Vocabulary
    examples: Mapping[Layer, Examples]


class _Pupil:
    """The thread's side, which holds no Qt object. It learns only what differs from the last lesson."""

    def __init__(self) -> None:
        self.sheet: Board | None = None
        self._learner: Learner | None = None
        self._known: dict[Layer, tuple[Vocabulary, Examples, Guesses]] = {}

    def learn(self, lesson: _Lesson) -> dict[Layer, Guesses]:
        from efsdesk.editing.recognition.learning import Learner

        if self._learner is None or lesson.sheet != self.sheet:
            self._learner, self._known, self.sheet = Learner(lesson.sheet), {}, lesson.sheet
        for layer, examples in lesson.examples.items():
            if self._known.get(layer, ())[:2] != (lesson.words, examples):
                self._known[layer] = lesson.words, examples, self._learner.guess(lesson.words, layer, examples)
        return {layer: known[2] for layer, known in self._known.items()}


class Proposer(QObject):
    """New proposals join the step of undo that led to them. After an undo or a redo the map is left as it is.

    `spared` spots are before the designer's eyes, and keep what they show until the next edit.
    `changed` follows `doing` and `guesses`.
    """

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.guesses: Mapping[Layer, Guesses] = {layer: {} for layer in LAYERS}
        self.spared: Mapping[Layer, Collection[Spot]] = {}
        self.doing = self.error = ""
        self._session, self._pupil, self._thread = session, _Pupil(), ThreadPoolExecutor(1, "Proposer")
        self._job: tuple[_Lesson, Future[dict[Layer, Guesses]]] | None = None
        self._active = self._proposing = self._opening = self._editing = False
        self._timer = repeating(self, self._go_on, 40)
        session.changed.connect(self._follow)
        session.edited.connect(self._follow_edit)

    def start(self) -> None:
        if not self._active:
            self._active = True
            self._follow()
            self._proposing = self._opening = True

    def stop(self) -> None:
        self._active, self.doing = False, ""
        self._timer.stop()

    def close(self) -> None:
        self.stop()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _follow(self) -> None:
        if self._active and not self._editing:
            self._proposing = self._opening = False
            self.spared = {}
            self.doing = "Learning…" if self._pupil.sheet == self._sheet() else "Reading the picture…"
            self._timer.start()
            self.changed.emit()

    def _follow_edit(self) -> None:
        if self._active and not self._editing:
            edit, self._proposing = self._session.latest, True
            self._put(proposals.with_erasures_kept(edit.before.board, edit.after.board))

    def _sheet(self) -> Board:
        board = self._session.settled.board
        return with_opacity(Board(board.geometry, underlays=board.underlays), 100)

    def _go_on(self) -> None:
        session = self._session
        # A change of the map would cut short a stroke that is under way.
        if (self._job and not self._job[1].done()) or QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            return
        board, job = session.settled.board, self._job
        lesson = _Lesson(self._sheet(), session.words, {layer: proposals.examples_of(board, layer) for layer in LAYERS})
        if job is None or job[0] != lesson:
            self._job = lesson, self._thread.submit(self._pupil.learn, lesson)
            return
        self._timer.stop()
        self._job, self.doing, self.error, self.guesses = None, "", "", {layer: {} for layer in LAYERS}
        try:
            self.guesses = job[1].result()
        except (FileError, EditError) as error:
            self.error = str(error)
        except MemoryError:
            self.error = "There is not enough memory to read a picture of this size"
        if self._proposing and not self.error:
            for layer, guesses in self.guesses.items():
                board = proposals.proposed(board, lesson.words, layer, guesses, self.spared.get(layer, ()))
            self._put(board)
        self.changed.emit()

    def _put(self, board: Board) -> None:
        session, self._editing = self._session, True
        try:
            put = session.apply if self._opening else session.amend
            put(_STEP, session.settled.with_board(board))
        finally:
            self._editing = False
