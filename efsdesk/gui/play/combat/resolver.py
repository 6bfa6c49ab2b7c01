"""Resolve all: rolls one attack after another, and waits only where there is something to decide."""

from PySide6.QtCore import QObject, Signal

from efsdesk.board import Space
from efsdesk.engine.game import Game
from efsdesk.engine.prompts import Offer
from efsdesk.engine.show.combat_desk import Desk
from efsdesk.engine.worksheet import Worksheet
from efsdesk.gui.play import seats
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.timers import one_shot


def desk_in(game: Game, viewer: str | None) -> Desk | None:
    """Just after a combat phase, it still has that phase's results."""
    if game.over:
        return None
    before = game.last_entry.before.phase if game.last_entry else ""
    return game.rules.desk(game.view(viewer), viewer, before or "")


class Resolver(QObject):
    """While `running`, it goes on by itself after each decision. An undo or `stop` ends that."""

    changed = Signal()

    def __init__(self, hand: Hand) -> None:
        super().__init__(hand)
        self._hand, self._session = hand, hand.session
        self.running = False
        self._accepted: dict[Space, Worksheet] = {}
        self._session.changed.connect(one_shot(self, self._go_on).start)
        self._session.rewound.connect(self.stop)

    def start(self) -> None:
        desk = self._desk()
        if not desk or not desk.to_fight or self._session.watching:
            return
        if desk.go_on and desk.go_on.refusal:
            self._session.said.emit(str(desk.go_on.refusal))
            return
        self.running, self._accepted = True, {row.space: row.sheet for row in desk.to_fight}
        self.changed.emit()
        self._go_on()

    def stop(self) -> None:
        if self.running:
            self.running = False
            self.changed.emit()

    def _desk(self) -> Desk | None:
        game = self._session.game
        return desk_in(game, seats.spectator(game) if seats.by_computer(game) else game.side)

    def _go_on(self) -> None:
        """All that is rolled in one go is one step for undo."""
        session, game = self._session, self._session.game
        if not self.running or session.past or session.question:
            return
        done = game.done
        with game.one_step():
            if not session.watching:
                session.attend()
            while (offer := self._next()) and offer.action and not self._doubt(offer):
                game.act(offer.action)
        doubt = self._doubt(offer) if offer else ""
        if game.done != done:
            session.refresh()
        if offer and offer.warning:
            self._hand.take(offer)
        elif doubt:
            self.stop()
            session.said.emit(doubt)

    def _next(self) -> Offer | None:
        desk = self._desk()
        if not desk or not desk.to_fight:
            self.stop()
            return None
        return None if seats.by_computer(self._session.game) else desk.go_on

    def _doubt(self, offer: Offer) -> str:
        """Why the player should look before this is done."""
        desk = self._desk()
        rows = desk.to_fight if desk and offer.die else []
        for row in rows:
            before, now = self._accepted.get(row.space), row.sheet
            if before and before.odds != now.odds and now.attack * before.defense < before.attack * now.defense:
                return f"The odds at {row.title} have fallen from {before.odds} to {now.odds}. Change it, or go on."
        return str(offer.refusal or offer.warning)
