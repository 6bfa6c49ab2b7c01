"""The bar above the map: where in the turn we are, whose decision it is, what to do, and the button to go on."""

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QSizePolicy, QWidget

from efsdesk.gui.commands import literal
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.panel.linked_text import marked_up, rich
from efsdesk.gui.play.solo.controls import Controls
from efsdesk.gui.play.solo.deputies import Deputies
from efsdesk.gui.sentences import dotted
from efsdesk.gui.style import TONES
from efsdesk.gui.themes.chosen import screen_theme
from efsdesk.gui.widgets import button, column, frame, grow, label, row, set_look, set_tip

_PROMPT_HEIGHT, _GAP = 38, 10
_LEAST_SEARCH, _MOST_SEARCH = 70, 190
_OPENING = "The turn begins"


class _Holder(QWidget):
    """It gives a label all its room without a layout, so that new text does not lay out the whole bar again."""

    def __init__(self, held: QWidget) -> None:
        super().__init__()
        self._held = held
        held.setParent(self)
        self.setFixedHeight(_PROMPT_HEIGHT)
        self.setSizePolicy(held.sizePolicy())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._held.resize(self.size())


class TurnBar(QFrame):
    """Its height never changes, so that the map stays still under the mouse. `links` stand beside the search."""

    def __init__(self, hand: Hand, search: QWidget, controls: Controls, deputies: Deputies, *links: QWidget) -> None:
        super().__init__()
        self._hand, self._session = hand, hand.session
        self._deputies, self._links = deputies, links
        self.setProperty("look", "bar")
        self.turn, self.side = label("", "title", wrap=False), label("", "side", wrap=False, tip="Whose decision it is")
        self.side.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.phases: list[QLabel] = []
        self._showing: tuple[object, ...] = ()
        self._phase_layout = row(None, spacing=2)
        phases = frame(self._phase_layout)
        phases.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.prompt, self.cause = rich(self._session), rich(self._session, look="muted")
        self.cause.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for text in (self.prompt, self.cause):
            text.setFixedHeight(_PROMPT_HEIGHT)
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.die = QLineEdit(placeholderText="Your die", alignment=Qt.AlignmentFlag.AlignCenter)
        self.die.setFixedWidth(72)
        self.die.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,3}"), self))
        self.die.returnPressed.connect(self.go_on)
        self.main = button("", self.go_on, "main")
        self.main.setMinimumWidth(130)
        self.undo = button("Undo", self._session.undo, presses="repeatedly")
        self._search = search
        upper = row(self.turn, grow(phases), *links, search, spacing=_GAP)
        words = grow(_Holder(self.prompt), 3), grow(self.cause, 2)
        lower = row(self.side, *words, self.die, self.undo, controls, self.main, spacing=_GAP)
        self.setLayout(column(upper, lower, spacing=2, margin=(12, 6, 12, 3)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        deputies.changed.connect(self._show_prompt)
        # Every change of the game also empties the hand.
        hand.changed.connect(self._show_prompt)
        hand.session.edited.connect(lambda: self.undo.setEnabled(hand.session.can_undo))
        self._show_prompt()

    def go_on(self) -> None:
        """Take the main offer, with the player's own die if they typed one. The deputies may have to act first."""
        if self._deputies.go_first(self.go_on):
            return
        offer = self._session.main_offer
        if offer is None:
            return
        rolls: tuple[int, ...] = ()
        if offer.die and self.die.text():
            roll = int(self.die.text())
            # A ten-sided die is printed with 0 for its 10.
            rolls = (10 if roll == 0 and offer.die == 10 else roll,)
        self._hand.clear()
        self._hand.take(offer, rolls)

    def _colour_side(self, side: str) -> None:
        """As on the map: square for the first side and round for the second."""
        sides = list(self._session.rules.vocabulary.sides)
        if side in sides:
            number = sides.index(side)
            ink = screen_theme().side(number).ink
            self.side.setStyleSheet(f"background: {ink}; border-radius: {11 if number else 1}px")

    def refresh(self) -> None:
        session, offer = self._session, self._session.main_offer
        status = session.status
        self.turn.setText(dotted(status.turn, status.date, status.weather))
        if not session.game.over and session.prompt.opens_turn:
            self._show_phases((_OPENING,), _OPENING)
        else:
            self._show_phases(tuple(filter(None, status.phases)), status.phase)
        if (name := session.side_name(session.prompt.side)) != self.side.text():
            self.side.setText(name)
            self._colour_side(session.prompt.side)
        self.side.setVisible(bool(session.prompt.side))
        no_offer = "Game over" if session.game.over else "Choose first"
        self.main.setText(literal(offer.label) if offer else no_offer)
        self.main.setVisible(not session.watching)
        self.undo.setVisible(session.past is None)
        self.main.setEnabled(offer is not None and offer.refusal is None)
        set_tip(self.main, str(offer.refusal or offer.warning or offer.detail) if offer else "")
        cause = str(offer.refusal) if offer and offer.refusal else ""
        self.cause.setText(marked_up(session, cause, ink=TONES["bad"]))
        self.cause.setVisible(bool(cause))
        set_tip(self.cause, cause)
        self.die.clear()
        self.die.setVisible(bool(offer and offer.die))
        set_tip(self.die, f"Type your own roll, 1 to {offer.die}, or leave it empty" if offer else "")
        self.undo.setEnabled(session.can_undo)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_phases()

    def _show_prompt(self) -> None:
        session, hand, setup = self._session, self._hand, self._session.game.scenario.setup
        title, text = session.prompt.title, session.prompt.text
        if session.computer_decides and not text:
            latest = next((entry.log for entry in reversed(session.game.history[: session.game.done]) if entry.log), ())
            # What led up to this phase is no news of it.
            text = "" if any(line.kind == "phase" for line in latest) else next((line.text for line in latest), "")
        elif self._deputies.busy and not hand.held:
            text = "The computer is commanding the formations that you gave it."
        elif hand.facing:
            text = "Click the hexside that it is to face."
        elif hand.held and hand.held.hint:
            text = f"{hand.held.hint.rstrip('.')}. Esc cancels."
        title = f"{title} (free play)" if session.seen.free_play else title
        # The row above already names the phase.
        named = title in (session.status.phase, session.rules.phase_title(setup, session.seen.state.phase))
        lead = "" if named else f"<b>{marked_up(session, title)}</b> &nbsp; "
        markup = lead + marked_up(session, text)
        # It changes at every pick-up and drop, and plain text takes a third of the time to lay out.
        self.prompt.setTextFormat(Qt.TextFormat.PlainText if markup == text else Qt.TextFormat.RichText)
        self.prompt.setText(markup)
        set_tip(self.prompt, text)

    def _show_phases(self, names: tuple[str, ...], current: str) -> None:
        earlier, self._showing = self._showing, (self.turn.text(), names, current)
        if earlier == self._showing:
            return
        if list(names) != [phase.text() for phase in self.phases]:
            for phase in self.phases:
                phase.hide()
                phase.deleteLater()
            self.phases = [label(name, "phase", wrap=False) for name in names]
            for index, phase in enumerate(self.phases):
                self._phase_layout.insertWidget(index, phase)
        for phase in self.phases:
            set_look(phase, "current" if phase.text() == current else "phase")
        self._fit_phases()

    def _fit_phases(self) -> None:
        """In a narrow window, the phases farthest from the present one give way, and then the search."""
        current = next((n for n, phase in enumerate(self.phases) if phase.property("look") == "current"), 0)
        room = self.width() - self.turn.sizeHint().width() - 24 - 2 * _GAP
        room -= sum(link.sizeHint().width() + _GAP for link in self._links)
        spare = room - (self.phases[current].sizeHint().width() if self.phases else 0)
        self._search.setFixedWidth(search := max(_LEAST_SEARCH, min(spare, _MOST_SEARCH)))
        room -= search
        for index in sorted(range(len(self.phases)), key=lambda n: abs(n - current - 0.4)):
            room -= self.phases[index].sizeHint().width() + 2
            self.phases[index].setVisible(room >= 0 or index == current)
