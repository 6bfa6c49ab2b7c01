"""Cards that lie on the map and block nothing: a warning to accept, a refusal, the dice, the briefing, the end."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF, Qt

from efsdesk.engine import wording
from efsdesk.engine.draft import LogLine
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.cards import news
from efsdesk.gui.play.cards.card import MapCard
from efsdesk.gui.play.cards.messages import Messages
from efsdesk.gui.play.combat import battle_board
from efsdesk.gui.play.panel.linked_text import prose
from efsdesk.gui.play.panel.log import log_label
from efsdesk.gui.play.panel.score_sheet import score_sheet
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.solo.controls import SeatForm
from efsdesk.gui.play.solo.swings import Swing, greatest_swings
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import Card, Part, button, column, grow, label, row
from efsdesk.paint.pens import grown, sides

_REFUSAL_TIME = 7000
_SUMMARY_LINES = 6

# Not in the briefings themselves, which are printed for the table too.
_ABOUT_HINTS = (
    "Follow the hints in the side panel: the next one is at the top, and a click shows its hex. "
    "Point at a special unit to read its rules."
)


class Cards(QObject):
    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas)
        self._canvas, self._session = canvas, session
        self.news = MapCard(canvas, "map-card", 340, 0, 0)
        self.sheet = MapCard(canvas, "map-card", 620, 0.5, 0.4)
        self.messages = Messages(canvas, session)
        self.refusal = MapCard(canvas, "question", 440, 0.6, 1)
        self.question = MapCard(canvas, "question", 460, 1, 0)
        self._battle: int | None = None
        self._fade = one_shot(self, self.refusal.hide, _REFUSAL_TIME)
        self.seats: SeatForm | None = None
        # Later, because the sheet may close in the middle of a refresh.
        self.sheet.closed.connect(one_shot(self, self._take_seats).start)
        session.said.connect(self._say)
        session.asked.connect(self._ask)

    def refresh(self, with_news: bool = True) -> None:
        self._refresh_news(with_news)
        self.messages.refresh()

    def _refresh_news(self, with_news: bool) -> None:
        self.refusal.hide()
        if not with_news:
            self.news.hide()
            return
        if self._session.past:
            self.sheet.hide()
            self._show_moment()
            return
        if not self._session.watching:
            self.sheet.hide()
        lines = news.latest(self._session.game)
        places = {line.space for line in lines if line.kind == "roll"}
        place = places.pop() if len(places) == 1 else None
        if battle_board.is_news(self._session.game):
            self.show_battle(also=lines)
        else:
            self.show_news(lines, "What happened" if place is None else f"At {self._session.board.title(place)}")
        if self._session.game.over:
            self.show_outcome()

    def make_way(self, rect: QRectF) -> None:
        """If the cards cover this part of the canvas, and would not with their corners swapped, swap them."""
        for _ in range(2):
            if any(map(rect.intersects, self._corner_cards())):
                self.question.move_to(self.news.across)
                self.news.move_to(1 - self.news.across)

    def way_out(self, rect: QRectF) -> QPointF:
        """The least shift that brings part of the canvas out from under the cards and keeps it in view."""
        cards, room = self._corner_cards(), QRectF(self._canvas.rect())
        xs = [0.0, *(x for card in cards for x in (card.right() - rect.left(), card.left() - rect.right()))]
        ys = [0.0, *(y for card in cards for y in (card.bottom() - rect.top(), card.top() - rect.bottom()))]
        ways = sorted((QPointF(x, y) for x in xs for y in ys), key=QPointF.manhattanLength)
        clear = [way for way in ways if not any(grown(rect.translated(way), -1).intersects(card) for card in cards)]
        return next((way for way in clear if way.isNull() or room.contains(rect.translated(way).center())), QPointF())

    def show_summary(self) -> None:
        """For a game that is reopened: the combat under way or else the last lines of the log, and what is next."""
        session, prompt = self._session, self._session.prompt
        lines = news.latest(session.game) or list(session.game.log())[-_SUMMARY_LINES:]
        if side := session.game.roles.get(session.game.role or ""):
            waiting = f"Next, for {side}: {prompt.title}"
            if session.watching:
                waiting = f"Next: the computer plays {side}. Press Resume"
            lines = [*lines, LogLine(waiting, space=prompt.focus, kind="phase")]
        self.show_news(lines, "Where you left off")

    def dismiss(self) -> bool:
        """Close the uppermost card. False if none was open."""
        card = next((card for card in (self.messages, self.sheet, self.refusal, self.news) if card.isVisible()), None)
        if card:
            card.hide()
        return card is not None

    def show_news(self, lines: list[LogLine], title: str) -> None:
        self._battle = None
        if lines:
            self.news.put([self._head(title), log_label(self._session, lines)])
            self._keep_off_the_front(self.news, ((0, 0), (1, 0), (0, 1), (1, 1)))
            self.question.move_to(1 - self.news.across)
        else:
            self.news.hide()

    def show_battle(self, number: int = -1, also: Sequence[LogLine] = ()) -> None:
        """One of the battles on record. Under it goes what `also` tells that the board does not."""
        session, battles = self._session, battle_board.battles_of(self._session.shown)
        self._battle = number = number % len(battles)
        battle = battles[number]
        # The way to other battles is at the top, where it stays under the pointer whatever their length.
        body = [self._head(battle.title)]
        if len(battles) > 1:
            earlier = button("‹ Earlier", partial(self._turn_to_battle, number - 1), "quiet", "repeatedly")
            later = button("Later ›", partial(self._turn_to_battle, number + 1), "quiet", "repeatedly")
            body.append(row(earlier, None, label(f"{number + 1} of {len(battles)}", "muted", wrap=False), None, later))
        body += battle_board.board_parts(battle)
        if lines := news.besides(also, battle.space):
            body.append(log_label(session, lines))
        self.news.put(body)

    def has_battles(self) -> bool:
        return bool(battle_board.battles_of(self._session.shown))

    def browse_battles(self) -> None:
        """The latest battle, or if one is on show the one before it."""
        self._turn_to_battle(-1 if self._battle is None or self.news.isHidden() else self._battle - 1)

    def show_briefing(self) -> None:
        setup = self._session.game.scenario.setup
        text = setup.briefing or setup.summary or "This scenario has no briefing."
        if setup.hints:
            text += f"\n\n{_ABOUT_HINTS}"
        body: list[Part] = [
            label(setup.title, "headline"),
            *map(partial(prose, self._session), wording.paragraphs(text)),
        ]
        if setup.notice:
            body.append(label(setup.notice, "muted"))
        self.seats = SeatForm(self._session)
        self.sheet.put(body, self.seats, None, column(None, button("Play", self.sheet.hide, "main"), spacing=0))

    def show_outcome(self) -> None:
        game = self._session.game
        outcome = game.outcome()
        body = [label(outcome.headline, "headline"), *score_sheet(self._session, game, outcome), *self._swings()]
        self.seats = None
        self.sheet.put(body, None, button("Look at the map", self.sheet.hide, "main"))

    def _swings(self) -> list[Part]:
        session, cards = self._session, list[Part]()
        for swing in greatest_swings(session.game):
            title = f"{session.rules.vocabulary.turn} {swing.turn}: {session.side_name(swing.side)} +{swing.points}"
            words = column(label(title, "heading"), label(swing.why), spacing=2, margin=8)
            cards.append(Card(words, run=partial(self._go_to_swing, swing, title), name=title))
        return [label("Where the score swung most. Click a turn to see it", "muted"), *cards] if cards else []

    def _return_to_outcome(self) -> None:
        self._session.return_to_now()
        self.news.hide()
        self.show_outcome()

    def _go_to_swing(self, swing: Swing, title: str) -> None:
        self._session.look_at(swing.done)
        self.sheet.hide()
        back = button("Back to the result", self._return_to_outcome)
        self.news.put([self._head(title), prose(self._session, swing.why)], None, back)
        self._canvas.setFocus()
        if swing.space is not None:
            self._canvas.point_out(swing.space)

    def _head(self, title: str) -> Part:
        close = button("Close", self.news.hide, "quiet")
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return row(grow(label(title, "title")), close)

    def _turn_to_battle(self, number: int) -> None:
        battles = battle_board.battles_of(self._session.shown)
        self.show_battle(number)
        self._canvas.point_out(battles[number % len(battles)].space)

    def _keep_off_the_front(self, card: MapCard, corners: Sequence[tuple[int, int]]) -> None:
        """It takes the corner with the fewest stacks under it, and of equals the first."""
        canvas = self._canvas
        in_sight = canvas.shape.spaces_in(*sides(canvas.visible()))
        stacks = [canvas.pixel_of(space) for space in in_sight if space in canvas.picture.stacks]
        others = [rect for rect in canvas.covered() if rect != QRectF(card.geometry())]

        def cost(corner: tuple[int, int]) -> tuple[bool, int]:
            card.move_to(*corner)
            rect = QRectF(card.geometry())
            return any(map(rect.intersects, others)), sum(map(grown(rect, 30 * canvas.zoom).contains, stacks))

        card.move_to(*min(corners, key=cost))

    def _corner_cards(self) -> list[QRectF]:
        return [QRectF(card.geometry()) for card in (self.news, self.question) if card.isVisible()]

    def _take_seats(self) -> None:
        seats, self.seats = self.seats, None
        if seats:
            seats.apply()

    def _show_moment(self) -> None:
        """The player's note on the moment that the timeline shows, and what led to it."""
        game = self._session.shown
        note = self._session.game.journal.note_at(game.done)
        lines = list(game.last_entry.log) if game.last_entry else []
        noted = [LogLine(text, kind="override") for text in note.text.splitlines()] if note else []
        self.show_news([*noted, *lines], "Your note" if noted else "What happened")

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
            body: list[Part] = [prose(session, question.text)]
            if question.title:
                body.insert(0, label(question.title, "title"))
            if question.details:
                body.append(question.details())
            self.question.put(body, None, *buttons)
            if self.news.isHidden():
                self._keep_off_the_front(self.question, ((1, 0), (0, 0)))
                self.news.move_to(1 - self.question.across)
        self._canvas.setFocus()
        self._canvas.refresh()
