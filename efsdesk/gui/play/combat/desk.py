"""The combat desk under the map: a line for each of the phase's attacks."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from efsdesk.engine.show.combat_desk import Desk
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.play import seats
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.combat.desk_lines import LINE, Lines
from efsdesk.gui.play.combat.resolver import Resolver, desk_in
from efsdesk.gui.play.orders.delegation import with_commanders
from efsdesk.gui.widgets import Slot, button, column, frame, grow, label, row, scrolling, set_tip

_MOST_LINES = 12
_RESOLVE_ALL = "Roll them in turn, stopping only for a decision"


class _StandingChoices(Slot):
    """A button for each choice, or a menu for each topic where those would be cut short."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._lines: Lines | None = None
        self._buttons_width, self._shows_menus = 0, False

    def offer(self, lines: Lines) -> None:
        self._lines, self._shows_menus = lines, False
        self.put(*lines.standing_choices())
        self._buttons_width = self.content.sizeHint().width() if self.content else 0
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        is_narrow = self.width() < self._buttons_width
        if self._lines and is_narrow != self._shows_menus:
            self._shows_menus = is_narrow
            self.put(*(self._lines.standing_menus() if is_narrow else self._lines.standing_choices()))


class CombatDesk(QFrame):
    """It takes no room while there is no attack to list."""

    def __init__(self, canvas: Canvas, hand: Hand) -> None:
        super().__init__()
        self._canvas, self._session = canvas, hand.session
        self.resolver = Resolver(hand)
        self.desk: Desk | None = None
        self.setProperty("look", "status-bar")
        self._title, self._headings, self._lines = label("", "heading", False), Slot(), Slot()
        self._standing = _StandingChoices()
        self.all = button("", self._start_or_stop)
        self.all.setStyleSheet("font-weight: bold; padding: 3px 12px;")
        self.area = scrolling(frame(column(self._lines, None, spacing=0)))
        head = row(self._title, grow(self._standing, 100), None, self.all, spacing=14, margin=(6, 0, 0, 0))
        self.setLayout(column(head, self._headings, self.area, spacing=1, margin=5))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.resolver.changed.connect(self._show_button)
        self.hide()

    def commands(self) -> list[Command]:
        keys, tip = ("Ctrl+Shift+Return", "Ctrl+Shift+Enter"), f"{_RESOLVE_ALL}. Again to stop"
        return [Command("Game", "Resolve all attacks", self._start_or_stop, keys, tip, enabled=self._has_attacks)]

    def refresh(self) -> None:
        wanted = self._wanted()
        self.desk = desk = wanted and with_commanders(self._session, wanted)
        self.setVisible(desk is not None)
        if desk is None:
            return
        lines = Lines(desk, self._canvas, self._session)
        self._title.setText(f"{self._session.side_name(desk.side)} attacks")
        if self._standing.is_stale(desk.standing, self._session.watching):
            self._standing.offer(lines)
        self._headings.put(lines.headings())
        built = lines.built()
        self._lines.put(*built, spacing=0)
        self.area.setMinimumHeight(LINE)
        self.area.setMaximumHeight(LINE * min(len(built), _MOST_LINES))
        self.updateGeometry()
        self._show_button()

    def sizeHint(self) -> QSize:
        """Every line, though it gives some up rather than push the window off the screen."""
        return self.minimumSizeHint() + QSize(0, self.area.maximumHeight() - self.area.minimumHeight())

    def _has_attacks(self) -> bool:
        return bool(self.desk and self.desk.to_fight)

    def _wanted(self) -> Desk | None:
        """The computer's own attacks are listed only when the player has to answer them."""
        session, game = self._session, self._session.game
        if session.past:
            return None
        if session.watching:
            attacker = game.rules.phasing(session.seen)
            if attacker is None or seats.is_computers(game, attacker):
                return None
        desk = desk_in(game, session.viewer)
        if desk is None or not (desk.rows or desk.results):
            return None
        return desk if desk.rows or not seats.is_computers(game, desk.side) else None

    def _show_button(self) -> None:
        desk, running = self.desk, self.resolver.running
        count = len(desk.to_fight) if desk else 0
        refusal = desk.go_on.refusal if desk and desk.go_on else None
        resolve = f"Resolve all {count}" if count > 1 else "Resolve it"
        self.all.setText("Stop resolving" if running else resolve)
        self.all.setVisible(bool(count and desk and desk.standing))
        self.all.setEnabled(running or not (refusal or self._session.watching))
        set_tip(self.all, str(refusal or f"{_RESOLVE_ALL}. Ctrl+Shift+Enter"))

    def _start_or_stop(self) -> None:
        if self.resolver.running:
            self.resolver.stop()
        else:
            self.resolver.start()
