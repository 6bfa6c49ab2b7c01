"""The side panel's account of one space and its counters: the selected one, or else the one pointed at."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from efsdesk.board import Space
from efsdesk.engine.display import Counter, Details, Overlay
from efsdesk.engine.prompts import Offer
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.panel.chips import CounterChip
from efsdesk.gui.play.panel.linked_text import prose
from efsdesk.gui.play.panel.offers import offer_widgets
from efsdesk.gui.play.panel.steppers import token_stepper
from efsdesk.gui.style import TONES
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import Card, Slot, button, column, grow, label, row, set_tip

# The panel waits for the pointer to rest, so that crossing the map costs nothing.
HOVER_DELAY = 110
_LAYOUT_TIME = 40
_ENOUGH_TO_READ = 170


class CounterCard(Card):
    def __init__(self, hand: Hand, counter: Counter, details: Details, full: bool) -> None:
        self.counter, session = counter, hand.session
        names = column(None, label(details.title, "heading"), spacing=1)
        if details.subtitle:
            names.addWidget(prose(session, details.subtitle, "muted"))
        names.addStretch(1)
        chip = CounterChip(counter, offers=session.piece_offers.get(counter.id, ()), board=session.board)
        head = row(chip, grow(names), spacing=6)
        if counter.id in session.prompt.waiting and len(counter.members) > 1:
            head.addWidget(token_stepper(hand, counter))
        layout = column(head, spacing=2, margin=(4, 2, 8, 6 if full else 2))
        lines = list(details.lines)
        for badge in counter.face.badges:
            if not any(badge.meaning in line for line in details.lines):
                lines.append(f"{badge.text}: {badge.meaning}")
        if full and lines:
            text = prose(session, "\n".join(lines), "muted")
            text.setContentsMargins(6, 0, 0, 0)
            layout.addWidget(text)
        super().__init__(layout, "chosen" if counter.id in hand.pieces else "choice", name=details.title)
        if not full:
            set_tip(self, "\n".join(lines))


class Inspector(Slot):
    """`overlay` belongs to what is pointed at, such as a unit's supply route; `overlay_changed` follows it.

    `out_of_sight` asks for a selection to be scrolled to.
    """

    overlay_changed = Signal()
    out_of_sight = Signal()

    def __init__(self, hand: Hand, tool: PlayTool) -> None:
        super().__init__()
        self._hand, self._tool, self._session = hand, tool, hand.session
        self.overlay = Overlay()
        self._space: Space | None = None
        self._piece = ""
        self._scrolled = self._has_orders = False
        self._timer = one_shot(self, self._wait_for_rest)
        self._laid_out = one_shot(self, self._check_sight, _LAYOUT_TIME)
        self._stale, self._urgent = True, False
        tool.aim.moved.connect(self._pointer_moved)
        hand.changed.connect(self._hand_changed)

    def _pointer_moved(self) -> None:
        if not self._urgent:
            self._timer.start(HOVER_DELAY)

    def _hand_changed(self) -> None:
        """A click is answered just after the map. A drag, or a drop on the map, waits like any pointing."""
        hand = self._hand
        self._stale, self._scrolled = True, False
        self._point_at(None)
        self._urgent = bool(hand.pieces) or hand.space is not None or self._tool.aim.space is None
        self._timer.start(0 if self._urgent else HOVER_DELAY)

    def _wait_for_rest(self) -> None:
        """Building the cards takes as long as a frame."""
        self._urgent = False
        if self._tool.aim.rushing:
            self._timer.start(HOVER_DELAY)
        else:
            self._follow_pointer()

    def _follow_pointer(self) -> None:
        hand, aim, rules, view = self._hand, self._tool.aim, self._session.rules, self._session.seen
        aimed = aim.counter.id if aim.counter and aim.counter.id in view.pieces else ""
        if hand.pieces or hand.space is not None:
            space, piece = hand.space, hand.pieces[0] if len(hand.pieces) == 1 else ""
        else:
            space, piece = aim.space, aimed
        if self._stale or (space, piece) != (self._space, self._piece):
            self._space, self._piece, self._stale = space, piece, False
            self._fill()
        self._laid_out.start()
        if aim.space is None or hand.held:
            self._point_at(None)
        else:
            self._point_at(rules.about_piece(view, aimed) if aimed else rules.about_space(view, aim.space))

    def _check_sight(self) -> None:
        """A long decision can push this below the panel's edge."""
        hand, aim, view = self._hand, self._tool.aim, self._session.seen
        # Orders stand last. Under the mouse nothing may move, because the next click is aimed already.
        needed = self.height() if self._has_orders and not self.underMouse() else min(self.height(), _ENOUGH_TO_READ)
        if self.isHidden() or self.visibleRegion().boundingRect().height() >= needed:
            return
        if hand.space is not None and not self._scrolled:
            self._scrolled = True
            self.out_of_sight.emit()
        elif aim.counter and aim.counter.id in view.pieces and not hand.held:
            aim.tell(self._session.rules.about_piece(view, aim.counter.id))

    def _fill(self) -> None:
        hand, session, space = self._hand, self._session, self._space
        parts: list[QWidget] = []
        if space is None:
            counters = tuple(session.tokens_for(hand.pieces))
        else:
            counters, about = tuple(session.stack_at(space)), session.rules.about_space(session.seen, space)
            parts.append(label(about.title, "title"))
            if text := "\n".join(filter(None, (about.subtitle, *about.lines))):
                parts.append(prose(session, text, "muted"))
        ready = [counter for counter in counters if counter.members and counter.id in session.prompt.waiting]
        if space is not None and len(ready) > 1:
            parts.append(button("Choose all that can move", partial(hand.select_stack, space)))
        orders = offer_widgets(hand, _besides_the_lit(hand))
        self._has_orders = bool(orders) and not session.tokens
        if session.tokens:
            # A long list of tokens must not push what they can do out of sight.
            parts += orders
        for counter in counters:
            details = session.rules.about_piece(session.seen, counter.id)
            card = CounterCard(hand, counter, details, full=counter.id == self._piece or len(counters) == 1)
            card.clicked.connect(partial(self._clicked, counter))
            card.pointed.connect(partial(self._card_pointed, details))
            parts.append(card)
        if hand.refusal and not session.watching and counters and counters[0].side == session.prompt.side:
            parts.append(prose(session, str(hand.refusal), "muted", TONES["warning"]))
        if not session.tokens:
            parts += orders
        self.put(*parts, spacing=5)

    def _clicked(self, counter: Counter) -> None:
        adding = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
        self._tool.choose_counter(counter, bool(QApplication.keyboardModifiers() & adding))

    def _card_pointed(self, details: Details, pointed: bool) -> None:
        self._point_at(details if pointed else None)

    def _point_at(self, details: Details | None) -> None:
        overlay = details.overlay if details else Overlay()
        if overlay != self.overlay:
            self.overlay = overlay
            self.overlay_changed.emit()


def _besides_the_lit(hand: Hand) -> list[Offer]:
    """With only one way to move, which is lit already, its button would do nothing."""
    ways = [offer.targets for offer in hand.offers if offer.targets]
    lone = len(ways) == 1 and hand.held and hand.offer is None and ways[0].hint == hand.held.hint
    return [offer for offer in hand.offers if not (lone and offer.targets)]
