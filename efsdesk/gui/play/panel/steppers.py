"""Choosing how many: of a token's pieces to move, or of something to buy."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QWidget

from efsdesk.engine.display import Counter
from efsdesk.engine.prompts import Offer
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.panel.chips import CounterChip
from efsdesk.gui.widgets import button, column, grow, label, row, set_look, set_tip

_LONGEST_LIST = 99


class Stepper(QWidget):
    """A number from 0 to `most`: stepped, typed, picked from a list or taken whole. `choose` is given the new one."""

    def __init__(self, what: str, count: int, most: int, choose: Callable[[int], object], whole: str) -> None:
        super().__init__()
        self._count, self._most, self._choose = count, most, choose
        self.fewer = button("–", partial(choose, count - 1), presses="repeatedly")
        self.more = button("+", partial(choose, count + 1), presses="repeatedly")
        self.all = button(whole, partial(choose, most))
        for each, words, width in ((self.fewer, "one fewer", 24), (self.more, "one more", 24), (self.all, whole, 34)):
            each.setEnabled(count > 0 if each is self.fewer else count < most)
            each.setFixedSize(width, 26)
            each.setStyleSheet("padding: 0; font-weight: bold")
            each.setAccessibleName(f"{what}: {words}")
        self.figure = self._figure(what)
        self.setLayout(row(self.fewer, self.figure, self.more, self.all, spacing=2))

    def _figure(self, what: str) -> QComboBox:
        figure, typed = QComboBox(), _Figure()
        figure.setLineEdit(typed)
        figure.setCompleter(None)  # type: ignore[arg-type]
        figure.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        figure.setValidator(QRegularExpressionValidator("[0-9]{0,5}", figure))
        figure.addItems([str(number) for number in range(min(self._most, _LONGEST_LIST) + 1)])
        figure.setMaxVisibleItems(21)
        figure.setCurrentIndex(self._count)
        figure.setEditText(str(self._count))
        figure.setFixedSize(48, 26)
        figure.setStyleSheet("QComboBox { padding: 0 0 0 3px; font-weight: bold }")
        figure.setEnabled(self._most > 0)
        figure.setAccessibleName(f"{what}: how many")
        figure.activated.connect(self._take_figure)
        typed.editingFinished.connect(self._take_figure)
        return figure

    def _take_figure(self) -> None:
        """Too many means as many as there can be. One that is being replaced loses the focus, and takes nothing."""
        wanted = min(self._most, int(self.figure.currentText() or self._count))
        self.figure.setEditText(str(wanted))
        if wanted != self._count and self.isVisible():
            self._count = wanted
            self._choose(wanted)


class _Figure(QLineEdit):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """What is typed after a click replaces the number."""
        super().mouseReleaseEvent(event)
        self.selectAll()


def token_stepper(hand: Hand, token: Counter) -> Stepper:
    return Stepper(token.name, hand.taken_of(token), len(token.ids), partial(hand.take_of, token), "All")


class TallyRow(QFrame):
    """An offer that is taken several times over, such as a unit to buy."""

    def __init__(self, hand: Hand, offer: Offer) -> None:
        super().__init__()
        assert offer.tally
        self.offer, tally = offer, offer.tally

        def choose(count: int) -> None:
            hand.session.act(tally.change(count - tally.count))

        self.stepper = Stepper(offer.label, tally.count, tally.most, choose, "Max")
        words = column(label(offer.label), label(offer.detail, "muted"), spacing=0)
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        chip = CounterChip(Counter("", "", offer.label, tally.face), 32)
        self.setLayout(row(chip, grow(words), self.stepper, spacing=6, margin=(2, 0, 6, 0)))
        set_look(self, "chosen" if tally.count else "card")
        set_tip(self, str(offer.refusal or ""))
