"""The Balance tab: who plays and how often, the heat map, and the results as they come."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Event

from PySide6.QtWidgets import QProgressBar, QWidget

from efsdesk.editing import threshold
from efsdesk.editing.design import Design
from efsdesk.engine.game import Game
from efsdesk.engine.wording import counted
from efsdesk.gui.edit.controls import Panel
from efsdesk.gui.edit.lab.findings import Findings
from efsdesk.gui.edit.lab.front_map import FrontMap, heat_key
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import Choice, number
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.timers import Background, repeating
from efsdesk.gui.widgets import Remark, button, column, frame, grow, label, row, scrolling
from efsdesk.opponent.arena.balance import MOST_GAMES, Balance
from efsdesk.opponent.arena.match import Match, MatchError, Result, play_all
from efsdesk.opponent.packing import packed

_PLAYERS = {
    "computer": "Computer",
    "computer:easy": "Easy computer",
    "computer:hard": "Hard computer",
    "random": "Random",
    "passive": "Passive",
}
_USUAL_GAMES = 40
_COLLECT_EVERY = 250
_FINDINGS_WIDTH = 400
_INVITATION = (
    "Press Play, and the computer plays this design many times on all cores. You can go on editing meanwhile.\n\n"
    "Here you will see who wins, the scores, when each objective falls, and the victory threshold that would make "
    "the scenario even. The map will show where the front ends up."
)


class LabPage(Panel):
    """`is_sound` says whether the design can be played, and tells the designer if not."""

    def __init__(self, session: Session, is_sound: Callable[[], bool]) -> None:
        super().__init__(session)
        self._is_sound = is_sound
        self._played: Design | None = None
        self.run, self._stop = Background(self, _COLLECT_EVERY), Event()
        self._results, self._failure = SimpleQueue[Result](), ""
        self.balance: Balance | None = None
        self.map = FrontMap(session.settled.board)
        self.findings = Findings(self.set_threshold)
        self.players = {side: Choice(_PLAYERS, letters=11) for side in session.words.sides}
        self.games = number(_USUAL_GAMES, 1, MOST_GAMES)
        self.seed = number(1, 0, 999_999, tip="The same seeds give the same games")
        self.play_button, self.stop_button = button("Play", self.play, "main"), button("Stop", self._stop.set)
        self.progress = QProgressBar(format="%v of %m games")
        self.note, self._invitation = Remark(), label(_INVITATION, "muted")
        self._timer = repeating(self, self._collect, _COLLECT_EVERY)
        self.findings.pointed.connect(self.map.point_out)
        self._lay_out()

    def play(self) -> None:
        if self.run.busy or not self._is_sound():
            return
        design = self._played = self.session.settled
        scenario, first = design.scenario(), self.seed.value()
        players = {side: choice.currentData() for side, choice in self.players.items()}
        opening, seeds = packed(scenario), range(first, first + self.games.value())
        self.balance, self._failure = Balance(Game.start(scenario, first)), ""
        self._stop.clear()
        matches = (Match(opening, players, seed) for seed in seeds)
        self.run.start(partial(_play_into, self._results, matches, self._stop), self._ended)
        self.progress.setRange(0, len(seeds))
        self.progress.setValue(0)
        self.map.show_board(design.board)
        self._timer.start()
        self.follow()

    def shut(self) -> None:
        self._timer.stop()
        self._stop.set()
        self.run.wait()

    def _collect(self) -> None:
        if self.balance and not self._results.empty():
            for _ in range(self._results.qsize()):
                self.balance.add(self._results.get())
            self.progress.setValue(self.balance.games)
            self.findings.show_balance(self.balance, self.session.words.turn)
            self.map.show_balance(self.balance)
            self.follow()

    def _ended(self, run: Future[None]) -> None:
        """After a stop too, the games that have ended stay on show."""
        self._timer.stop()
        self._collect()
        try:
            run.result()
        except (MatchError, OSError) as error:
            self._failure = f"Stopped, because {error}"
        self.session.said.emit(f"The balance lab has played {counted(self.progress.value(), 'game')}")
        self.follow()

    def set_threshold(self) -> None:
        if self.balance:
            even = self.balance.even_threshold
            self.session.apply("Set the victory threshold", threshold.with_threshold(self.session.settled, even))
            levels = ", and every level has moved with it" if threshold.has_levels(self.session.settled) else ""
            self.session.said.emit(f"The victory threshold is now {even}{levels}. Undo takes it back")

    def _lay_out(self) -> None:
        fields: list[QWidget] = []
        for side, choice in self.players.items():
            fields += [label(self.session.words.sides[side], wrap=False), choice]
        fields += [label("Games", wrap=False), self.games, label("First seed", wrap=False), self.seed]
        bar = row(*fields, self.play_button, self.stop_button, grow(self.progress, 100), None, margin=6)
        self._shading, title = ShrinkingLabel("", "muted"), label("Final front in up to", "muted", wrap=False)
        key = row(title, *heat_key(), grow(self._shading), spacing=3, margin=6)
        for text in (self.note, self._invitation):
            text.setContentsMargins(14, 12, 14, 0)
        results = scrolling(frame(column(self.note, self._invitation, self.findings, None, spacing=0)))
        results.setFixedWidth(_FINDINGS_WIDTH)
        body = row(column(self.map, key, spacing=0), results, spacing=0)
        self.setLayout(column(frame(bar, "bar"), body, spacing=0))

    def refresh(self) -> None:
        design, balance, idle = self.session.settled, self.balance, not self.run.busy
        if balance is None:
            self.map.show_board(design.board)
        for field in (*self.players.values(), self.games, self.seed, self.play_button):
            field.setEnabled(idle)
        self.stop_button.setEnabled(not idle)
        self.progress.setVisible(balance is not None)
        has_results = bool(balance and balance.games)
        self.findings.setVisible(has_results)
        self._invitation.setVisible(not has_results)
        self._invitation.setText(_INVITATION if idle else "The first games are being played…")
        self._shading.setText(f" of games. Shaded: {next(iter(self.session.words.sides.values()))} ground")
        self.note.say(self._failure or self._caveat())
        present = threshold.threshold_of(design)
        self.findings.threshold.setText("The design sets none." if present is None else f"The design has {present}.")
        self.findings.set_button.setVisible(threshold.has_threshold(design))
        self.findings.set_button.setEnabled(balance is not None and present != balance.even_threshold)

    def _caveat(self) -> str:
        design, played = self.session.settled, self._played
        if played is None or played == design:
            return ""
        if threshold.with_threshold(played, threshold.threshold_of(design)) == design:
            return "These games were played with the earlier threshold. Play again to check the new one."
        return "The design has changed since these games began."


def _play_into(results: SimpleQueue[Result], matches: Iterable[Match], stop: Event) -> None:
    """In a thread that only waits for the workers, and touches nothing of Qt."""
    for _, result in play_all(matches, stop=stop):
        results.put(result)
