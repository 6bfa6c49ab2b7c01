"""The top of the side panel during and after the computer's turn. It lies beside the map, and never on it."""

import html
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from efsdesk.engine.draft import LogLine
from efsdesk.engine.wording import letter
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.inks import TONES
from efsdesk.gui.play import seats
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.cards import news
from efsdesk.gui.play.combat import battle_board
from efsdesk.gui.play.panel.linked_text import rich
from efsdesk.gui.play.panel.log import log_label, log_markup
from efsdesk.gui.play.report import drawing
from efsdesk.gui.play.report.items import Item, Review
from efsdesk.gui.play.report.recap import changes_phase, recap
from efsdesk.gui.play.report.replay import Replay
from efsdesk.gui.play.solo.glide import Glide
from efsdesk.gui.play.solo.pilot import Pilot
from efsdesk.gui.sentences import dotted, sentences, uncited
from efsdesk.gui.widgets import Card, Part, Slot, button, column, grow, label, row, set_look

_FEW = 6
_LEAST_ZOOM = 0.42


class TurnReport(Slot):
    """`items` are the lines of the last report, which is of the actions in `span`. `open` says that it is on show."""

    def __init__(self, canvas: Canvas, hand: Hand, glide: Glide, pilot: Pilot) -> None:
        super().__init__()
        self._canvas, self._hand, self._session, self._glide, self._pilot = canvas, hand, hand.session, glide, pilot
        self.replay = Replay(hand.session, glide)
        self.items: list[Item] = []
        self.rows: list[Card] = []
        self.span = range(0)
        self.open = self._in_full = False
        self._reading = self._when = ""
        self._pointed: int | None = None
        self._since: int | None = None
        self._seen_to = hand.session.game.done
        self._view_before = QRectF()
        canvas.mark_painters.append(self._paint_ground)
        hand.changed.connect(self._hand_changed)
        hand.session.rewound.connect(self._forget)
        self.replay.ended.connect(lambda: self._mark_replayed(None))

    @property
    def is_narrating(self) -> bool:
        """Whether it tells what is on show and leads the view there, so that no card and no camera should."""
        session = self._session
        report = self.open and not session.past and session.prompt.focus is None
        return session.computer_decides or self.replay.running or report

    def commands(self) -> list[Command]:
        about = "What happened in the computer's last turn"
        return [Command("Computer", "Report of its turn", self.recall, ("R",), about, 1, checked=lambda: self.open)]

    def refresh(self) -> None:
        """The position on show has changed."""
        session, game = self._session, self._session.game
        if self.replay.running:
            return
        if session.computer_decides:
            self._since = self._start_of_the_run() if self._since is None else self._since
            self._narrate()
        elif not session.past:
            self._hand_back()
        elif not self.open:
            self.put()
        self._seen_to = game.done

    def recall(self) -> None:
        """Open the last report again, or close it. In a game just opened, it is of the computer's last actions."""
        if self.open:
            self.dismiss()
        elif not self._session.watching:
            self._hand.clear()
            if span := self.span or self._last_run():
                self._report_on(span)
                # So that the cards make way for it.
                self._session.changed.emit()
            else:
                self._session.said.emit("The computer has not played yet")

    def dismiss(self) -> bool:
        """Close it, and go back to where the player was looking. False if it was not open."""
        was_open = self.open
        self._close()
        if was_open:
            self._canvas.fit(self._view_before)
            self._canvas.setFocus()
        return was_open

    def paint_over(self, painter: QPainter) -> None:
        if items := self._on_the_map():
            drawing.paint_arrows(painter, self._canvas, list(items.values()), self._reading)
            drawing.paint_letters(painter, self._canvas, items)

    def _start_of_the_run(self) -> int:
        """The player's own last action may have rolled dice or run through phases before the computer was asked."""
        game = self._session.game
        last = game.last_entry
        return game.done - 1 if last and (last.disclosed or changes_phase(last)) else game.done

    def _last_run(self) -> range:
        """Back to the reader's own part of the turn. Their answers in the other side's, such as reaction, are in it."""
        game = self._session.game
        others = [at for at, entry in enumerate(game.history[: game.done]) if entry.side != game.side]
        if not others or not game.journal.seats:
            return range(0)
        for at in reversed(range(others[-1])):
            if game.history[at].side == game.side:
                phasing = game.rules.phasing(game.view_at(at))
                if phasing == game.side or (phasing is None and game.history[at].action.kind == "end-phase"):
                    return range(at + 1, others[-1] + 1)
        return range(others[-1] + 1)

    def _hand_back(self) -> None:
        """A person decides. The other side's turn is told as one, however many questions have interrupted it."""
        session, game, since, last = self._session, self._session.game, self._since, self._session.game.last_entry
        # Neither reading the turn's weather nor the carrying out of standing orders is a reason to lose the report.
        only_read = last is not None and last.action.kind in ("confirm", "give-orders")
        if not self.open or (game.done != self._seen_to and not only_read):
            self._close()
        if since is None or game.over:
            return
        asked = session.prompt.focus is not None
        knows_turns = "defense" in seats.offered(game.rules)
        own_turn = game.rules.phasing(game.seen) == game.side if knows_turns else not asked
        if own_turn:
            self._since = None
        theirs = [entry.action.kind for entry in game.history[since : game.done] if entry.side != game.side]
        whole_turn = own_turn and theirs.count("end-phase") > 1
        due = own_turn or (bool(theirs) and last is not None and last.side != game.side)
        if whole_turn or (due and not asked and "move" in theirs):
            self._report_on(range(since, game.done))

    def _report_on(self, span: range) -> None:
        session, game = self._session, self._session.game
        self._reading = game.side or next(iter(game.rules.vocabulary.sides))
        self.span, self.items = span, Review(game, span, self._reading).items()
        self._when = dotted(session.status.turn, session.status.weather)
        self.open, self._in_full, self._pointed = True, False, None
        self._fill()
        self._view_before = self._canvas.visible()
        if not seats.is_defensive(game) and session.prompt.focus is None:
            self._frame(self.items[:_FEW])

    def _frame(self, items: list[Item]) -> None:
        places = [space for item in items for space in drawing.places_of(item)]
        self._glide.panning.frame(places, _LEAST_ZOOM, self._pilot.pace.move)

    def _fill(self) -> None:
        shown = self.items if self._in_full else self.items[:_FEW]
        self.rows = [self._row(index, item) for index, item in enumerate(shown)]
        head = row(grow(label("The computer's turn", "title")), button("Close", self.dismiss, "quiet"))
        advice = "Click a line to see it again." if self.items else "Nothing changed on the map."
        parts: list[Part] = [head, label(f"{self._when}. {advice}", "muted"), *self.rows]
        parts.append(row(button("Less" if self._in_full else "All of it", self._unfold, "quiet"), None))
        if self._in_full:
            parts.append(rich(self._session, log_markup(self._session, recap(self._session.game, self.span))))
        self.put(*parts, look="card", spacing=3)
        self._canvas.refresh()

    def _row(self, index: int, item: Item) -> Card:
        ink = TONES[item.tone]
        number = label(letter(index), wrap=False)
        number.setFixedSize(20, 20)
        number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        number.setStyleSheet(f"background: {ink}; color: white; font-weight: bold; border-radius: 10px")
        told = html.escape(sentences([uncited(item.text)]))
        words = rich(self._session, f"<b style='color: {ink}'>{html.escape(item.topic)}:</b> {told}")
        words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = row(column(number, None), grow(words), margin=3)
        made = Card(layout, "chip", partial(self._play_again, index), f"{item.topic}: {item.text}")
        made.pointed.connect(partial(self._point_at, index))
        return made

    def _point_at(self, index: int, pointed: bool) -> None:
        """A line under the pointer, or with the keyboard's focus, has the map to itself."""
        self._pointed = index if pointed else None
        self._canvas.refresh()

    def _unfold(self) -> None:
        self._in_full = not self._in_full
        self._fill()

    def _play_again(self, index: int) -> None:
        item = self.items[index]
        self._mark_replayed(index if item.actions else None)
        if item.actions:
            self.replay.start(item.actions, self._pilot.pace)
        else:
            self._frame([item])

    def _mark_replayed(self, replayed: int | None) -> None:
        for index, each in enumerate(self.rows):
            set_look(each, "chosen" if index == replayed else "chip")
        self._canvas.refresh()

    def _narrate(self) -> None:
        session = self._session
        self.open, self.rows = False, []
        lines = self._last_lines()
        parts: list[Part] = [log_label(session, lines) if lines else label("Thinking…", "muted")]
        if battle_board.is_news(session.game):
            battle = battle_board.battles_of(session.game)[-1]
            parts = [label(battle.title, "heading"), *battle_board.board_parts(battle)]
        self.put(label(f"{session.side_name(session.prompt.side)} is playing", "title"), *parts, look="card")

    def _last_lines(self) -> list[LogLine]:
        game = self._session.shown
        last = game.last_entry
        # The player needs no telling of what they have just done themselves, unless it rolled dice.
        if last is None or (last.side == seats.spectator(game) and not last.disclosed):
            return []
        if last.action.kind != "move" and (lines := news.latest(game)):
            return lines
        return news.without_empty_phases(last.log)

    def _hand_changed(self) -> None:
        if self.open and (self._hand.pieces or self._hand.held) and not self._session.past:
            self._glide.panning.stop()
            self._close()

    def _forget(self) -> None:
        self._since, self.span = None, range(0)
        self._close()

    def _close(self) -> None:
        if self.content:
            self.open, self.rows = False, []
            self.put()
            self._canvas.refresh()

    def _on_the_map(self) -> dict[int, Item]:
        """By their places in the list. A replay and a look back show the moves themselves."""
        if not self.open or self._session.past or self.replay.running:
            return {}
        shown = enumerate(self.items[: len(self.rows)])
        return {index: item for index, item in shown if self._pointed in (None, index)}

    def _paint_ground(self, painter: QPainter, visible: QRectF) -> None:
        drawing.paint_ground(painter, self._canvas, list(self._on_the_map().values()))
