"""Plays the part of the formations that the player has given to the computer."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from efsdesk.engine.actions import Action
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.history import Entry
from efsdesk.engine.planning.giving_orders import GiveOrders
from efsdesk.engine.planning.orders import delegated, moment_of
from efsdesk.engine.state import State
from efsdesk.gui.play.seats import LEVELS
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.solo.glide import Glide
from efsdesk.gui.play.solo.pilot import Pilot
from efsdesk.gui.play.solo.thinker import Thinker
from efsdesk.gui.settings import log_error
from efsdesk.gui.timers import one_shot

if TYPE_CHECKING:
    from efsdesk.opponent.advice import Advice
    from efsdesk.opponent.hex.deputy import Deputy


class Deputies(QObject):
    """An errand is their moves or their attacks in one phase. It waits for the player's word, unless it only declares.

    Decisions that concern them alone are made unasked. After Stop or an undo, nothing is until `send`.
    """

    changed = Signal()

    def __init__(self, session: Session, glide: Glide, pilot: Pilot) -> None:
        super().__init__(session)
        self._session, self._game, self._glide, self._pilot = session, session.game, glide, pilot
        self._thinker = Thinker(session.game, self)
        self._errand = self._stopped_in = ""
        self._side: str | None = None
        self._units: list[str] = []
        self._begun = False
        self._afterwards: Callable[[], None] | None = None
        self._latest: Entry | None = None
        self._pause = one_shot(self, self._go_on)
        session.changed.connect(self._session_changed)
        session.asked.connect(self._session_changed)
        session.disturbed.connect(self._drop_all)
        self._session_changed()

    @property
    def busy(self) -> bool:
        """Also while they only wait for a roll to be read."""
        return self._thinker.busy or (not self._waiting and self._is_theirs_to_play())

    @property
    def work(self) -> str:
        """What `send` would have them do: move, attack or decide. Empty for nothing."""
        deputy, session = self._deputy, self._session
        if deputy is None:
            return ""
        if deputy.owns_decision(session.seen, session.prompt.side):
            return "decide"
        if not deputy.due(session.seen, session.prompt):
            return ""
        return "attack" if deputy.is_attacking(session.seen) else "move"

    def send(self) -> None:
        session, deputy = self._session, self._deputy
        if self.busy:
            return
        if deputy is None or not self.work:
            session.said.emit(str(session.hands_off or "No formation of the computer's has anything to do now"))
            return
        session.ask(None)
        self._stopped_in = ""
        if self.work != "decide":
            self._errand, self._side, self._begun = moment_of(session.seen), self._game.side, False
            self._units, self._afterwards = deputy.due(session.seen, session.prompt), None
        self._ask()

    def go_first(self, then: Callable[[], None]) -> bool:
        """The player is ending the phase. True if the deputies have yet to act, and will call `then` afterwards."""
        offer = self._session.main_offer
        if not (offer and isinstance(offer.action, EndPhase) and (self.busy or self.work)):
            return False
        self.send()
        self._afterwards = then
        return True

    def stop(self) -> None:
        self._drop_all()
        self._stopped_in = moment_of(self._game.seen)
        self.changed.emit()

    @property
    def _deputy(self) -> "type[Deputy[Any]] | None":
        """None unless the person who decides now has given units away."""
        session = self._session
        if session.watching or self._game.over or not delegated(session.seen):
            return None
        from efsdesk.opponent.games import deputy_type

        return deputy_type(session.rules)

    @property
    def _on_errand(self) -> bool:
        return self._errand == moment_of(self._session.seen) and self._side == self._game.side

    @property
    def _waiting(self) -> bool:
        session = self._session
        return bool(session.question) or self._game.can_redo or self._stopped_in == moment_of(session.seen)

    def _is_theirs_to_play(self) -> bool:
        deputy, session = self._deputy, self._session
        if deputy is None:
            return False
        goes_on = self._on_errand and deputy.can_go_on(session.seen)
        return goes_on or deputy.owns_decision(session.seen, session.prompt.side)

    def _drop_all(self) -> None:
        self._pause.stop()
        self._thinker.forget()
        self._errand, self._stopped_in, self._afterwards, self._latest = "", "", None, None

    def _session_changed(self) -> None:
        if self._deputy:
            if not self._pause.isActive():
                self._pause.start(0)
            self.changed.emit()

    def _go_on(self) -> None:
        deputy = self._deputy
        if deputy is None or self._thinker.busy or self._waiting:
            return
        if self._is_theirs_to_play():
            self._ask()
        elif self.work == "attack" and deputy.declares:
            self.send()

    def _ask(self) -> None:
        from efsdesk.opponent.mind import Mind

        if self._session.attend():
            self._session.refresh()
        level, answer = LEVELS["computer"], partial(self._play, self._game.state)
        if self.work == "decide":
            self._thinker.ask(partial(Mind.decide, level=level), answer)
        else:
            self._thinker.ask(partial(Mind.deputize, level=level, begin=not self._begun), answer)
            self._begun = True
        self.changed.emit()

    def _play(self, asked_in: State, thought: "Future[Advice] | Future[Advice | None]") -> None:
        session = self._session
        if self._game.state is not asked_in or session.past or session.question:
            # The player did something meanwhile, so the plan is made again.
            self._begun = False
            self._session_changed()
            self.changed.emit()
            return
        try:
            advice = thought.result()
            entry = self._act(advice.action if advice else self._errand_done())
        except Exception as error:
            self.stop()
            where = log_error(error)
            session.said.emit(f"The computer could not command its formations. The game is intact. {where}")
            return
        session.refresh()
        if advice is None:
            then, self._afterwards = self._afterwards, None
            if then:
                then()
        elif entry.disclosed and self._pilot.pace.dice:
            self._pause.start(self._glide.start(entry, self._pilot.pace))

    def _errand_done(self) -> Action:
        """The orders note it, so that an attack which the player calls off is not declared again."""
        given, moment, self._errand = delegated(self._game.seen), self._errand, ""
        return GiveOrders({id: replace(given[id], done=moment) for id in self._units if id in given})

    def _act(self, action: Action) -> Entry:
        """What they do with no other action between is one step for undo."""
        game = self._game
        follows = self._latest is not None and game.last_entry is self._latest
        game.act(action)
        if follows:
            game.join_latest()
        self._latest = game.history[-1]
        if not self._errand and isinstance(action, GiveOrders):
            self._latest = None
        return game.history[-1]
