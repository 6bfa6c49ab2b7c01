"""Suggest: what the computer would do in the player's place, drawn on the map until it is taken or declined."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Space
from efsdesk.engine.actions import Action, RefusedError
from efsdesk.engine.display import Line
from efsdesk.engine.prompts import Targets
from efsdesk.engine.wording import counted
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import ACCENT
from efsdesk.gui.play.board.annotations import paint_ring
from efsdesk.gui.play.board.counter_marks import paint_selected
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.seats import LEVELS
from efsdesk.gui.play.session import Question
from efsdesk.gui.play.solo.plan_sheet import PlanSheet
from efsdesk.gui.play.solo.thinker import Thinker
from efsdesk.gui.settings import log_error
from efsdesk.paint.staff_arrow import paint_staff_arrow

if TYPE_CHECKING:
    from efsdesk.opponent.advice import Advice
    from efsdesk.opponent.suggestion import Suggestion

# Slim, since several may meet in one hex and they lie over the counters.
_ARROW_WIDTH = 22


class Adviser(QObject):
    """A suggestion is a `plan`, or else one action with its `pieces`, `spaces` and `lines`.

    `shown` carries where to look.
    """

    changed = Signal()
    shown = Signal(object)

    def __init__(self, canvas: Canvas, hand: Hand) -> None:
        super().__init__(hand)
        self._canvas, self._hand, self._session = canvas, hand, hand.session
        self._thinker = Thinker(hand.session.game, self)
        self._question: Question | None = None
        self._following = False
        self.plan: PlanSheet | None = None
        self.pieces: tuple[str, ...] = ()
        self.spaces: tuple[Space, ...] = ()
        self.lines: list[Line] = []
        self._session.changed.connect(self._game_changed)
        canvas.mark_painters.append(self._paint_rings)

    @property
    def busy(self) -> bool:
        return self._thinker.busy

    def can_suggest(self) -> bool:
        return not (self.busy or self._session.watching or self._session.game.over)

    def suggest(self) -> None:
        from efsdesk.opponent.mind import Mind

        if self.can_suggest():
            self._session.ask(None)
            if self._question:
                # The plan counted on a suggestion that was not taken.
                self._thinker.forget()
            self._thinker.ask(partial(Mind.suggest, level=LEVELS["computer"]), self._show)
            self.changed.emit()

    def stop(self) -> None:
        self._thinker.forget()
        self.changed.emit()

    @property
    def _is_asking(self) -> bool:
        return self._question is not None and self._session.question is self._question

    def _paint_rings(self, painter: QPainter, visible: QRectF) -> None:
        """Under the counters and the objectives' plates."""
        if self._is_asking and not self.plan:
            for space in self.spaces:
                paint_ring(painter, self._canvas.board, space, ACCENT, 7)

    def paint(self, painter: QPainter) -> None:
        """In map units."""
        if not self._is_asking:
            return
        if self.plan:
            self.plan.paint(painter)
            return
        canvas = self._canvas
        for space in set(self._session.spaces_of(self.pieces)):
            box = QRectF()
            for _, rect in canvas.stacks.placed(space):
                box |= rect
            paint_selected(painter, box)
        for line in self.lines:
            paint_staff_arrow(painter, [canvas.shape.centre(space) for space in line.spaces], ACCENT, _ARROW_WIDTH)

    def _show(self, thought: "Future[Suggestion | Advice]") -> None:
        from efsdesk.opponent.advice import Advice

        session = self._session
        self.changed.emit()
        try:
            found = thought.result()
            if isinstance(found, Advice):
                session.game.copy().act(found.action)
        except Exception as error:
            self._thinker.forget()
            where = log_error(error)
            session.said.emit(f"The computer has nothing to suggest: it failed. {where}")
            return
        self._hand.clear()
        if isinstance(found, Advice):
            self._show_action(*found)
        else:
            self._show_plan(found)

    def _show_plan(self, suggestion: "Suggestion") -> None:
        self.plan = plan = PlanSheet(self._canvas, suggestion)
        text = "Untick what you would rather do yourself."
        accept = partial(self._take, plan)
        self._ask(Question(text, "Accept", accept, "Suggested plan", "Decline", plan.widget), plan.spaces)

    def _ask(self, question: Question, places: list[Space]) -> None:
        self._question = question
        self._session.ask(question)
        if places:
            self._canvas.reveal(places[0], 2 * HEX_SIZE)
            self.shown.emit(places[0])

    def _take(self, plan: PlanSheet) -> None:
        """As one step for undo. A move may have counted on one that was left out, such as a bridge."""
        session, refusals = self._session, []
        self._question = None
        session.attend()
        with session.game.one_step():
            for action in plan.actions:
                try:
                    session.game.act(action)
                except RefusedError as error:
                    refusals.append(error)
        session.refresh()
        if refusals:
            session.said.emit(f"{counted(len(refusals), 'move')} depended on a part that you left out. {refusals[0]}")

    def _show_action(self, action: Action, reason: str) -> None:
        session, self.plan = self._session, None
        named = action.summary
        self.pieces, self.lines = named.pieces, self._lines(action)
        self.spaces = named.spaces[-1:] if self.lines else named.spaces
        question = Question(f"{reason.rstrip('.')}.", "Accept", partial(self._accept, action), "Suggestion", "Decline")
        self._ask(question, [*self.spaces, *session.spaces_of(self.pieces)])

    def _lines(self, action: Action) -> list[Line]:
        """From each space that the pieces stand in, by the referee's own path where it has one."""
        named = action.summary
        starts = dict.fromkeys(self._session.spaces_of(named.pieces))
        if not starts or not named.spaces:
            return []
        reach = self._session.pick_up(named.pieces) if len(starts) == 1 else None
        target = reach.lit.get(named.spaces[-1]) if isinstance(reach, Targets) else None
        path = target.path if target and target.action == action and target.path else named.spaces
        routes = (tuple(dict.fromkeys((start, *path))) for start in starts)
        return [Line(route, "path") for route in routes if len(route) > 1]

    def _accept(self, action: Action) -> None:
        self._question, self._following = None, True
        self._session.act(action)
        self._following = False

    def _game_changed(self) -> None:
        if not self._following:
            self._thinker.forget()
