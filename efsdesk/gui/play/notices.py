"""Cards that lie on the map and block nothing: a warning to accept, a refusal, the dice, the briefing, the end."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QWidget

from efsdesk.engine.chronicle import combats
from efsdesk.engine.draft import LogLine
from efsdesk.engine.history import Entry
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.log import log_markup
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.solo.controls import SeatForm
from efsdesk.gui.play.text import prose, rich
from efsdesk.gui.widgets import Part, button, column, frame, label, row, scrolling
from efsdesk.paint.pens import grown

_EDGE = 10
_PADDING = 14
_REFUSAL_TIME = 7000
_FOLLOW_UPS = 6
_SUMMARY_LINES = 6


class Notice(QFrame):
    """It is as tall as its text, and scrolls if the canvas is not. `across` and `down` run from 0 to 1."""

    closed = Signal()

    def __init__(self, canvas: Canvas, look: str, width: int, across: float, down: float) -> None:
        super().__init__(canvas)
        self._canvas, self._width, self._across, self._down = canvas, width, across, down
        self._body: QWidget | None = None
        self._parts: list[QWidget] = []
        self._layout = column(spacing=8, margin=_PADDING)
        self.setLayout(self._layout)
        self.setProperty("look", look)
        self.setStyleSheet(
            "QScrollArea, QScrollArea > QWidget, QScrollArea > QWidget > QFrame { background: transparent }"
        )
        self.hide()
        canvas.installEventFilter(self)

    def put(self, body: list[Part], *buttons: Part) -> None:
        for part in self._parts:
            self._layout.removeWidget(part)
            part.hide()
            part.deleteLater()
        self._body = frame(column(*body, spacing=8))
        self._area = scrolling(self._body)
        self._parts = [self._area, *([frame(row(*buttons))] if buttons else [])]
        self._body.setAutoFillBackground(False)
        for part in self._parts:
            self._layout.addWidget(part)
            part.show()
        self.show()
        self.raise_()
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():
            self.closed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def _place(self) -> None:
        if self._body is None:
            return
        room = self._canvas.rect().adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
        width, border = min(self._width, room.width()), 2 * (_PADDING + self.frameWidth())
        self._body.ensurePolished()
        foot = sum(part.sizeHint().height() + 8 for part in self._parts[1:])
        needed = self._body.heightForWidth(width - border) + foot + border + 2
        height, policy = min(needed, room.height()), Qt.ScrollBarPolicy
        # Left to itself, a scroll bar narrows the text until it is needed.
        self._area.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if needed > height else policy.ScrollBarAlwaysOff
        )
        left, top = self._across * (room.width() - width), self._down * (room.height() - height)
        self.setFixedSize(width, height)
        self.move(room.left() + round(left), room.top() + round(top))


class Notices(QObject):
    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas)
        self._canvas, self._session = canvas, session
        self.news = Notice(canvas, "notice", 340, 0, 0)
        self.sheet = Notice(canvas, "notice", 620, 0.5, 0.4)
        self.refusal = Notice(canvas, "question", 440, 0.6, 1)
        self.question = Notice(canvas, "question", 460, 1, 0)
        self._fade = QTimer(self, singleShot=True, interval=_REFUSAL_TIME)
        self._fade.timeout.connect(self.refusal.hide)
        self.seats: SeatForm | None = None
        # Later, because the sheet may close in the middle of a refresh.
        self.sheet.closed.connect(lambda: QTimer.singleShot(0, self, self._take_seats))
        session.said.connect(self._say)
        session.asked.connect(self._ask)

    def refresh(self) -> None:
        self.refusal.hide()
        if self._session.past:
            self.sheet.hide()
            self._show_moment()
            return
        if not self._session.watching:
            self.sheet.hide()
        lines = self._news()
        places = {line.space for line in lines if line.kind == "roll"}
        place = places.pop() if len(places) == 1 else None
        self.show_news(lines, "What happened" if place is None else f"At {self._session.board.title(place)}")
        if self._session.game.over:
            self.show_outcome()

    def way_out(self, rect: QRectF) -> QPointF:
        """The least shift that brings part of the canvas out from under the cards and keeps it in view."""
        cards = [QRectF(card.geometry()) for card in (self.news, self.question) if card.isVisible()]
        room = QRectF(self._canvas.rect())
        xs = [0.0, *(x for card in cards for x in (card.right() - rect.left(), card.left() - rect.right()))]
        ys = [0.0, *(card.bottom() - rect.top() for card in cards)]
        ways = sorted((QPointF(x, y) for x in xs for y in ys), key=QPointF.manhattanLength)
        clear = [way for way in ways if not any(grown(rect.translated(way), -1).intersects(card) for card in cards)]
        return next((way for way in clear if way.isNull() or room.contains(rect.translated(way).center())), QPointF())

    def show_summary(self) -> None:
        """For a game that is reopened: the combat under way or else the last lines of the log, and what is next."""
        session, prompt = self._session, self._session.prompt
        lines = self._news() or list(session.game.log())[-_SUMMARY_LINES:]
        side = session.side_name(prompt.side)
        waiting = (
            f"Next: the computer plays {side}. Press Resume"
            if session.watching
            else f"Next, for {side}: {prompt.title}"
        )
        self.show_news(
            [*lines, *[LogLine(waiting, space=prompt.focus, kind="phase")] * bool(side)], "Where you left off"
        )

    def show_recap(self, run: Sequence[Entry]) -> None:
        """The outcome of each combat in a run of the computer's actions, unless the card tells it all already."""
        fought, lines = combats(run), []
        if len(fought) > self.news.isVisible() and not self._session.game.over:
            for combat in fought:
                last = max(index for index, line in enumerate(combat.lines) if line.kind == "roll")
                lines.append(LogLine(self._session.board.title(combat.space), space=combat.space, kind="phase"))
                lines += [LogLine(line.text, space=line.space) for line in combat.lines[last:]]
            self.show_news(lines, "While the computer played")

    def dismiss(self) -> bool:
        """Close the uppermost card. False if none was open."""
        card = next((card for card in (self.sheet, self.refusal, self.news) if card.isVisible()), None)
        if card:
            card.hide()
        return card is not None

    def show_news(self, lines: list[LogLine], title: str) -> None:
        if lines:
            close = button("Close", self.news.hide, "quiet")
            close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            head = row(label(title, "title", wrap=False), None, close)
            self.news.put([head, rich(self._session, log_markup(self._session, lines, 14))])
        else:
            self.news.hide()

    def show_briefing(self) -> None:
        setup = self._session.game.scenario.setup
        text = setup.briefing or setup.summary or "This scenario has no briefing."
        paragraphs = [" ".join(part.split()) for part in text.split("\n\n") if part.strip()]
        seats = SeatForm(self._session)
        self._show_sheet(setup.title, paragraphs, "Play", setup.notice, seats)

    def show_outcome(self) -> None:
        outcome = self._session.game.outcome()
        self._show_sheet(outcome.headline, list(outcome.lines), "Look at the map")

    def _show_sheet(
        self, title: str, paragraphs: list[str], verb: str, notice: str = "", seats: SeatForm | None = None
    ) -> None:
        self.seats = seats
        body: list[Part] = [label(title, "headline"), *(prose(self._session, text) for text in paragraphs)]
        close = column(None, button(verb, self.sheet.hide, "main"), spacing=0)
        self.sheet.put([*body, *([label(notice, "muted")] if notice else [])], *filter(None, [seats]), None, close)

    def _take_seats(self) -> None:
        seats, self.seats = self.seats, None
        if seats:
            seats.apply()

    def _show_moment(self) -> None:
        """The player's note on the moment that the timeline shows, and what led to it."""
        game = self._session.shown
        note = self._session.game.journal.note_at(game.done)
        lines = list(game.history[game.done - 1].log) if game.done else []
        noted = [LogLine(text, kind="override") for text in note.text.splitlines()] if note else []
        self.show_news([*noted, *lines], "Your note" if noted else "What happened")

    def _news(self) -> list[LogLine]:
        """The last roll or reveal and what has come of it, while its decisions are still being made."""
        game = self._session.game
        lines: list[LogLine] = []
        for entry in reversed(game.history[max(0, game.done - _FOLLOW_UPS) : game.done]):
            if lines and entry.before.phase != entry.after.phase:
                break
            if entry.disclosed or _ruled_between_phases(entry.log):
                return _gist(entry.log) + lines
            lines[:0] = entry.log
            if entry.after.steps is None or entry.before.phase != entry.after.phase:
                break
        return []

    def _say(self, text: str) -> None:
        self.refusal.put([prose(self._session, text)])
        self._fade.start()

    def _ask(self) -> None:
        session, question = self._session, self._session.question
        if question is None:
            self.question.hide()
        else:
            buttons = (
                button(question.no, lambda: session.answer(False)),
                button(question.yes, lambda: session.answer(True), "main"),
            )
            title = [label(question.title, "title")] if question.title else []
            self.question.put([*title, prose(session, question.text)], None, *buttons)
        self._canvas.setFocus()
        self._canvas.refresh()


def _gist(lines: tuple[LogLine, ...]) -> list[LogLine]:
    """A combat from its first roll or reveal, since its sums are in the log. A change of phase is told whole."""
    first = next((index for index, line in enumerate(lines) if line.kind in ("roll", "reveal", "phase")), None)
    return list(lines if first is None or lines[first].kind == "phase" else lines[first:])


def _ruled_between_phases(lines: tuple[LogLine, ...]) -> bool:
    """Whether a phase that began did something unasked, such as putting a unit out of supply."""
    return any(earlier.kind == "phase" != line.kind for earlier, line in pairwise(lines))
