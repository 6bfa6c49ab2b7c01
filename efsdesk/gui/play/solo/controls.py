"""The bar's buttons for solo play, and the choice of who plays each side."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFormLayout, QMenu, QWidget

from efsdesk.engine.journal import Seat
from efsdesk.gui.commands import Command
from efsdesk.gui.fields import Choice
from efsdesk.gui.play.seats import holds, offered
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.solo.adviser import Adviser
from efsdesk.gui.play.solo.deputies import Deputies
from efsdesk.gui.play.solo.glide import PACES
from efsdesk.gui.play.solo.pilot import Pilot
from efsdesk.gui.presses import press_guard
from efsdesk.gui.widgets import button, entry, label, popup, row, set_tip, submenu

_TIME_TO_AIM = 300
_DEPUTY_LABELS = {
    "move": "Move delegated",
    "attack": "Delegated attacks",
    "decide": "Let it decide",
    "stop": "Stop delegated",
}
_DEPUTY_TIP = "The formations that you gave to the computer. They also act when you end the phase"
_SEAT_TIP = (
    "Easy moves one unit at a time. Normal plans its turn. Hard weighs more plans, and may take a minute. "
    "In defense only, the computer reacts, gives orders, takes losses and retreats for this side"
)


class Controls(QWidget):
    """Suggest while a person decides, the computer's own buttons while it does, and a way back from the past."""

    def __init__(self, session: Session, pilot: Pilot, adviser: Adviser, deputies: Deputies) -> None:
        super().__init__()
        self._session, self._pilot, self._adviser, self._deputies = session, pilot, adviser, deputies
        self.delegated = button("", self._send_or_stop, tip=_DEPUTY_TIP)
        self.suggest = button("Suggest", adviser.suggest, tip="What the computer would do in your place (S)")
        speeds = {key: pace.title for key, pace in PACES.items()}
        self.speed = Choice(
            speeds, letters=0, name="The computer's speed", tip="How fast the computer's moves are shown"
        )
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.activated.connect(lambda: pilot.set_speed(self.speed.currentData()))
        self.skip = button("Skip", pilot.skip, tip="Play the rest of the computer's turn with no animation")
        self.take_over = button("Take over", pilot.take_over, tip="Play this side yourself")
        self.stop = button("Stop", pilot.stop, "main")
        self.resume = button("Resume", pilot.resume, "main")
        self.play_from = button("Play from here", session.play_from_here, tip="Undo or redo to this moment")
        self.back = button("Back to now", session.return_to_now, "main")
        for wide in (self.stop, self.resume, self.back):
            wide.setMinimumWidth(130)
        self._since_handed = QElapsedTimer()
        computer = self.take_over, self.speed, self.skip, self.stop, self.resume
        self.setLayout(row(self.delegated, self.suggest, *computer, self.play_from, self.back, spacing=10))
        for signal in (session.changed, pilot.changed, adviser.changed, deputies.changed):
            signal.connect(self._refresh)
        self._refresh()

    def commands(self) -> list[Command]:
        session, pilot, adviser, command = self._session, self._pilot, self._adviser, partial(Command, "Computer")
        in_its_turn = partial(command, section=1, enabled=lambda: session.computer_decides)

        def at_speed(speed: str) -> bool:
            return pilot.pace is PACES[speed]

        commands = [
            command("Suggest", adviser.suggest, ("S",), "What it would do in your place", 0, adviser.can_suggest),
            in_its_turn("Stop or resume", lambda: pilot.resume() if pilot.stopped else pilot.stop(), ("P",)),
            in_its_turn("Skip", pilot.skip, ("K",), "Play the rest of its turn with no animation"),
            in_its_turn("Take over", pilot.take_over, (), "Play its side yourself"),
        ]
        for key, pace in PACES.items():
            run, checked = partial(pilot.set_speed, key), partial(at_speed, key)
            commands.append(Command("Computer/Speed", pace.title, run, section=1, checked=checked))
        for role, name in {**session.rules.vocabulary.sides, **session.game.roles}.items():
            menu = f"Computer/{name.replace('/', ' ')} played by"
            for seat, title in offered(session.rules).items():
                run, checked = partial(session.seat, role, seat), partial(holds, session.game, role, seat)
                commands.append(Command(menu, title, run, section=2, checked=checked))
        return commands

    def _refresh(self) -> None:
        session, pilot, past = self._session, self._pilot, self._session.past is not None
        computer = session.computer_decides
        self._guard_against_late_clicks(computer)
        work = "stop" if self._deputies.busy else self._deputies.work
        self.delegated.setText(_DEPUTY_LABELS.get(work, ""))
        shown = {
            self.delegated: bool(work),
            self.suggest: not session.watching and not session.game.over,
            **dict.fromkeys((self.speed, self.skip, self.take_over), computer),
            self.stop: computer and not pilot.stopped,
            self.resume: computer and pilot.stopped,
            self.play_from: past,
            self.back: past,
        }
        # Hiding comes first, so that the bar never needs room for both sets.
        for widget, visible in sorted(shown.items(), key=lambda pair: pair[1]):
            widget.setVisible(visible)
        self.suggest.setEnabled(self._adviser.can_suggest() and work != "stop")
        self.suggest.setText("Thinking…" if self._adviser.busy else "Suggest")
        self.resume.setText("Try again" if pilot.failure else "Resume")
        set_tip(self.resume, pilot.failure)
        if not self.speed.view().isVisible():
            self.speed.setCurrentText(pilot.pace.title)

    def _send_or_stop(self) -> None:
        if self._deputies.busy:
            self._deputies.stop()
        else:
            self._deputies.send()

    def _guard_against_late_clicks(self, computer: bool) -> None:
        """When the computer hands back, End phase takes the place of Stop, at which the player may be aiming."""
        if computer and not self._since_handed.isValid():
            self._since_handed.start()
        elif not computer and self._since_handed.isValid():
            aiming = self.rect().contains(self.mapFromGlobal(QCursor.pos()))
            if aiming and self._since_handed.hasExpired(_TIME_TO_AIM):
                press_guard().pause()
            self._since_handed.invalidate()


class SeatForm(QWidget):
    """Who plays each side or power. Nothing changes until `apply`."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.boxes: dict[str, Choice] = {}
        self._first = {role: session.game.journal.seat(role) for role in session.game.roles}
        form = QFormLayout(self)
        form.setContentsMargins(0, 6, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
        for role, seat in self._first.items():
            name = session.game.roles[role]
            box = self.boxes[role] = Choice(offered(session.rules), letters=0, name=f"Who plays {name}", tip=_SEAT_TIP)
            box.choose(seat, otherwise=0)
            form.addRow(label(f"{name} played by", "heading", wrap=False), box)

    def apply(self) -> None:
        chosen: dict[str, Seat] = {role: box.currentData() for role, box in self.boxes.items()}
        first, self._first = self._first, chosen
        for role, seat in chosen.items():
            if seat != first[role]:
                self._session.seat(role, seat)


def seat_menu(parent: QWidget, session: Session) -> QMenu:
    menu, titles = popup(parent), offered(session.rules)
    for side in session.rules.vocabulary.sides:
        menu.addSeparator()
        for seat, title in titles.items():
            text = f"{session.side_name(side)}: {title.lower()}"
            entry(menu, text, partial(session.seat, side, seat), holds(session.game, side, seat))
    menu.addSeparator()
    for role, name in session.game.roles.items():
        if role not in session.rules.vocabulary.sides:
            seats = submenu(menu, f"{name}: {titles[session.game.journal.seat(role)].lower()}")
            for seat, title in titles.items():
                entry(seats, title, partial(session.seat, role, seat), holds(session.game, role, seat))
    return menu
