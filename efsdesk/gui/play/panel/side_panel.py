"""The side panel: the pending decision above, and a drawer of log, trays, standing choices and score below."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from efsdesk.engine.prompts import Offer
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.hint_tags import HintTags
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.combat import worksheet
from efsdesk.gui.play.panel.inspector import Inspector
from efsdesk.gui.play.panel.linked_text import prose
from efsdesk.gui.play.panel.log import Log
from efsdesk.gui.play.panel.offers import Shapes, offer_widgets
from efsdesk.gui.play.panel.reminders import Reminders
from efsdesk.gui.play.panel.score_sheet import how_to_win, score_sheet
from efsdesk.gui.play.panel.steady_boxes import Steadier
from efsdesk.gui.play.panel.trays import Trays, is_ready
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import Slot, column, frame, grow, label

LEAST_WIDTH = 280
_LEAST_DRAWER = 84
# What the decision and a selected stack need above the drawer.
_ROOM_ABOVE = 620


class SidePanel(QSplitter):
    """`drawer_height` is the player's own choice. Until they make one, the drawer takes what height is spare."""

    def __init__(self, canvas: Canvas, hand: Hand, tool: PlayTool, settings: Settings, report: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._hand, self._session, self._settings = hand, hand.session, settings
        self._decision, self._choices, self._score = Slot(), Slot(), Slot()
        self._reminders = Reminders(hand.session, "Reminders", "note")
        self._next_hint, self._hints = (Reminders(hand.session, title, "hint") for title in ("", "More hints"))
        self._title = ""
        self._fit = ""
        self.drawer_height = settings.drawer_height
        self.ready_trays, self.trays = Trays(canvas, hand, tool), Trays(canvas, hand, tool)
        self.inspector = Inspector(hand, tool)
        self.log = Log(self._session)
        self.hint_tags = HintTags(canvas)
        tool.painters.append(self.hint_tags.paint)
        self._steadier = Steadier(
            report, self._decision, self.ready_trays, self.inspector, self._reminders, self._hints
        )
        self.upper = self._steadier.area
        self._shapes: Shapes = {}
        self._scrolled_from: int | None = None
        self.inspector.out_of_sight.connect(self._show_selection)
        self._aim = tool.aim
        tool.aim.moved.connect(self._pointer_moved)
        hand.changed.connect(self._scroll_back)
        hand.changed.connect(self._show_decision)
        self.drawer = QTabWidget(documentMode=True)
        self.drawer.tabBar().setDrawBase(False)
        self.drawer.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.drawer.addTab(self.log, "Log")
        for title, content in (("Trays", self.trays), ("Standing choices", self._choices), ("Score", self._score)):
            self.drawer.addTab(Steadier(content).area, title)
        self.drawer.currentChanged.connect(self._fill_drawer)
        self.drawer.setMinimumHeight(_LEAST_DRAWER)
        self._next_hint.setContentsMargins(10, 10, 10, 0)
        self.upper.setMinimumHeight(1)
        self.addWidget(frame(column(self._next_hint, grow(self.upper), spacing=0)))
        self.addWidget(self.drawer)
        self.setStretchFactor(0, 1)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self.splitterMoved.connect(self._drawer_dragged)
        self.setMinimumWidth(LEAST_WIDTH)

    def refresh(self) -> None:
        session, prompt = self._session, self._session.prompt
        self._show_decision()
        self.ready_trays.fill([tray for tray in session.rules.trays(session.seen) if is_ready(session, tray)])
        # The next hint stays in sight whatever is selected, and those that are done go last.
        hints = sorted(prompt.hints, key=lambda hint: hint.tone == "good") if self._settings.hints else []
        if hints[:1] != list(self._next_hint.notes):
            self._next_hint.fill(hints[:1])
            self.hint_tags.show(hints[0] if hints else None)
        self._hints.fill(hints[1:])
        self._reminders.fill(prompt.reminders)
        self._fill_drawer()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            self._size_drawer()

    def _pointer_moved(self) -> None:
        if self._aim.space is not None:
            self._steadier.let_go()

    def _show_selection(self) -> None:
        bar = self.upper.verticalScrollBar()
        self._scrolled_from = bar.value() if self._scrolled_from is None else self._scrolled_from
        bar.setValue(self.inspector.y() - max(10, self.upper.height() - self.inspector.height() - 10))

    def _scroll_back(self) -> None:
        if self._hand.space is None and self._scrolled_from is not None:
            self.upper.verticalScrollBar().setValue(self._scrolled_from)
            self._scrolled_from = None

    def _fit_drawer(self) -> None:
        """It rises for a list or while the player only watches, and sinks for a worksheet. A drag overrides that."""
        reading = self.drawer.currentWidget() is not self.log or self._session.watching
        fit = "low" if self._session.prompt.worksheet else ""
        if reading:
            fit = "tall"
        if fit != self._fit:
            self._fit = fit
            self._size_drawer()

    def _size_drawer(self) -> None:
        usual, half = self.drawer_height, self.height() // 2
        if usual == Settings().drawer_height:
            usual = max(usual, min(half, self.height() - _ROOM_ABOVE))
        height = max(_LEAST_DRAWER, {"tall": max(usual, half), "low": 0, "": usual}[self._fit])
        hint = self._next_hint.heightForWidth(self.width()) if self._next_hint.notes else 0
        height = min(height, self.height() - max(hint, self.height() // 4))
        self.setSizes([self.height() - height - self.handleWidth(), height])

    def _drawer_dragged(self) -> None:
        if not self._fit:
            self.drawer_height = self.drawer.height()

    def _show_decision(self) -> None:
        session, prompt, main = self._session, self._session.prompt, self._session.main_offer
        title = f"{prompt.title} {prompt.worksheet.title if prompt.worksheet else ''}"
        if title != self._title:
            self._title = title
            if not self._steadier.holding:
                self._shapes = {}
                self.upper.verticalScrollBar().setValue(0)
        offers = [offer for offer in prompt.offers if offer is not main]
        counters = [session.counter(offer.piece) for offer in offers if offer.piece]
        taken = [offer is self._hand.offer for offer in offers]
        if self._decision.is_stale(offers, counters, taken, prompt.worksheet, main is None):
            self._fill_decision(offers)

    def _fill_decision(self, others: Sequence[Offer]) -> None:
        """Where the offers are the question they come first; beside a main offer they only adjust the odds."""
        session, sheet, main = self._session, self._session.prompt.worksheet, self._session.main_offer
        offers = offer_widgets(self._hand, others, self._shapes)
        if sheet is None:
            self._decision.put(*offers, spacing=5)
            return
        odds = frame(column(*worksheet.outlook(session, sheet), spacing=4, margin=8), "card")
        parts = [odds, *offers] if main else [*offers, odds]
        for lines in (worksheet.results(session, sheet), worksheet.arithmetic(session, sheet)):
            if lines:
                parts.append(frame(column(*lines, margin=8), "card"))
        self._decision.put(*parts, spacing=5)

    def _fill_drawer(self) -> None:
        """Only the tab that is open."""
        session, tab = self._session, self.drawer.currentWidget()
        self._fit_drawer()
        if tab is self.log:
            self.log.refresh()
        elif tab.isAncestorOf(self.trays):
            self.trays.fill(session.rules.trays(session.seen), sides=True)
        elif tab.isAncestorOf(self._choices):
            if self._choices.is_stale(offers := session.rules.settings(session.seen)):
                self._choices.put(
                    *offer_widgets(self._hand, offers) or [label("This game has none.", "muted")], spacing=4
                )
        else:
            outcome = session.shown.outcome()
            lead = outcome.headline if session.shown.over else f"If the game ended now: {outcome.headline}"
            if self._score.is_stale(lead, outcome):
                sheet = score_sheet(session, session.shown, outcome)
                self._score.put(prose(session, lead, "heading"), *sheet, *how_to_win(session))
