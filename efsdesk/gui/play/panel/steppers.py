"""Choosing how many: of a token's pieces to move, or of something to buy."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from efsdesk.engine.display import Counter
from efsdesk.engine.prompts import Offer
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.panel.chips import CounterChip
from efsdesk.gui.widgets import button, column, label, row, set_look, set_tip

Change = Callable[[], object] | None


class Stepper(QWidget):
    """A figure between a minus and a plus. A button with nothing to do is greyed."""

    def __init__(self, what: str, text: str, fewer: Change, more: Change) -> None:
        super().__init__()
        self.fewer = button("–", fewer or (lambda: None), presses="repeatedly")
        self.more = button("+", more or (lambda: None), presses="repeatedly")
        for each, change, word in ((self.fewer, fewer, "fewer"), (self.more, more, "more")):
            each.setEnabled(change is not None)
            each.setFixedSize(26, 26)
            each.setStyleSheet("padding: 0; font-weight: bold")
            each.setAccessibleName(f"{what}: one {word}")
        figure = label(text, "heading", wrap=False)
        figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
        figure.setMinimumWidth(22)
        self.setLayout(row(self.fewer, figure, self.more, spacing=2))


def token_stepper(hand: Hand, token: Counter) -> Stepper:
    taken = hand.taken_of(token)
    fewer = partial(hand.take_of, token, taken - 1) if taken else None
    more = partial(hand.take_of, token, taken + 1) if taken < len(token.ids) else None
    return Stepper(token.name, str(taken), fewer, more)


class TallyRow(QFrame):
    """An offer that is taken several times over, such as a unit to buy."""

    def __init__(self, hand: Hand, offer: Offer) -> None:
        super().__init__()
        assert offer.tally
        self.offer, tally = offer, offer.tally
        fewer = partial(hand.session.act, tally.fewer) if tally.fewer else None
        self.stepper = Stepper(
            offer.label, str(tally.count), fewer, None if offer.refusal else partial(hand.take, offer)
        )
        words = column(label(offer.label), label(offer.detail, "muted"), spacing=0)
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        layout = row(CounterChip(Counter("", "", offer.label, tally.face), 32), words, self.stepper, spacing=6)
        layout.setStretch(1, 1)
        layout.setContentsMargins(2, 0, 6, 0)
        self.setLayout(layout)
        set_look(self, "chosen" if tally.count else "card")
        set_tip(self, str(offer.refusal or ""))
