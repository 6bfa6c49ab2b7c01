"""The Balance tab: who plays and how often, the heat map, and the results as they come."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from efsdesk.editing import threshold
from efsdesk.editing.design import Design
from efsdesk.engine.game import Game
from efsdesk.engine.wording import counted
from efsdesk.gui.edit.lab.findings import Findings
from efsdesk.gui.edit.lab.front_map import FrontMap, heat_key
from efsdesk.gui.edit.lab.run import Run
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import Choice, number
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.widgets import button, column, complaint, frame, label, row, scrolling, set_tip
from efsdesk.opponent.arena.balance import MOST_GAMES, Balance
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


class LabPage(QWidget):
    """`is_sound` says whether the design can be played, and tells the designer if not."""

    def __init__(self, session: Session, is_sound: Callable[[], bool]) -> None:
        super().__init__()
        self._session, self._is_sound = session, is_sound
        self._played: Design | None = None
        self.run: Run | None = None
        self.balance: Balance | None = None
        self.map = FrontMap(session.settled.board)
        self.findings = Findings(self.set_threshold)
        self.players = {side: Choice(_PLAYERS) for side in session.words.sides}
        self.games = number(_USUAL_GAMES, 1, MOST_GAMES, lambda: None)
        self.seed = number(1, 0, 999_999, lambda: None)
        self.play_button, self.stop_button = button("Play", self.play, "main"), button("Stop", self.stop)
        self.progress = QProgressBar(format="%v of %m games")
        self.note, self._invitation = complaint(), label(_INVITATION, "muted")
        self._timer = QTimer(self, interval=_COLLECT_EVERY)
        self._timer.timeout.connect(self.collect)
        self.findings.pointed.connect(self.map.point_out)
        session.changed.connect(self._show_state)
        self._lay_out()
        self._show_state()

    def play(self) -> None:
        if self.run or not self._is_sound():
            return
        design = self._played = self._session.settled
        scenario, first = design.scenario(), self.seed.value()
        players = {side: choice.currentData() for side, choice in self.players.items()}
        opening = packed(scenario)
        self.balance = Balance(Game.start(scenario, first))
        self.run = Run(opening, players, range(first, first + self.games.value()))
        self.progress.setRange(0, self.run.games)
        self.progress.setValue(0)
        self.map.show_board(design.board)
        self._timer.start()
        self._show_state()

    def stop(self) -> None:
        """The games that have ended stay on show."""
        if self.run:
            self.run.stop()

    def shut(self) -> None:
        if self.run:
            self._timer.stop()
            self.run.stop()
            self.run.wait()

    def collect(self) -> None:
        run, balance = self.run, self.balance
        if run is None or balance is None:
            return
        going, results = run.going, run.finished()
        for result in results:
            balance.add(result)
        if results:
            self.progress.setValue(balance.games)
            self.findings.show_balance(balance, self._session.words.turn)
            self.map.show_balance(balance)
        if not going:
            self.run = None
            self._timer.stop()
            self._session.said.emit(f"The balance lab has played {counted(balance.games, 'game')}")
        if results or not going:
            self._show_state()
        if run.error:
            self.note.setText(f"Stopped, because {run.error}")
            self.note.show()

    def set_threshold(self) -> None:
        if self.balance:
            even = self.balance.even_threshold
            self._session.apply("Set the victory threshold", threshold.with_threshold(self._session.settled, even))
            levels = ", and every level has moved with it" if threshold.has_levels(self._session.settled) else ""
            self._session.said.emit(f"The victory threshold is now {even}{levels}. Undo takes it back")

    def showEvent(self, event: QShowEvent) -> None:
        if self.balance is None:
            self.map.show_board(self._session.settled.board)
        self._show_state()

    def _lay_out(self) -> None:
        fields: list[QWidget] = []
        for side, choice in self.players.items():
            choice.setMinimumContentsLength(11)
            fields += [label(self._session.words.sides[side], wrap=False), choice]
        fields += [label("Games", wrap=False), self.games, label("First seed", wrap=False), self.seed]
        set_tip(self.seed, "The same seeds give the same games")
        bar = row(*fields, self.play_button, self.stop_button, self.progress, None, margin=6)
        bar.setStretchFactor(self.progress, 100)
        self._shading = ShrinkingLabel("", "muted")
        key = row(label("Final front in up to", "muted", wrap=False), *heat_key(), self._shading, spacing=3, margin=6)
        key.setStretchFactor(self._shading, 1)
        for text in (self.note, self._invitation):
            text.setContentsMargins(14, 12, 14, 0)
        results = scrolling(frame(column(self.note, self._invitation, self.findings, None, spacing=0)))
        results.setFixedWidth(_FINDINGS_WIDTH)
        body = row(column(self.map, key, spacing=0), results, spacing=0)
        self.setLayout(column(frame(bar, "bar"), body, spacing=0))

    def _show_state(self) -> None:
        if not self.isVisible():
            return
        design, balance, idle = self._session.settled, self.balance, self.run is None
        for field in (*self.players.values(), self.games, self.seed, self.play_button):
            field.setEnabled(idle)
        self.stop_button.setEnabled(not idle)
        self.progress.setVisible(balance is not None)
        has_results = bool(balance and balance.games)
        self.findings.setVisible(has_results)
        self._invitation.setVisible(not has_results)
        self._invitation.setText(_INVITATION if idle else "The first games are being played…")
        self._shading.setText(f" of games. Shaded: {next(iter(self._session.words.sides.values()))} ground")
        self.note.setText(self._caveat())
        self.note.setVisible(bool(self.note.text()))
        present = threshold.threshold_of(design)
        self.findings.threshold.setText("The design sets none." if present is None else f"The design has {present}.")
        self.findings.set_button.setVisible(threshold.has_threshold(design))
        self.findings.set_button.setEnabled(balance is not None and present != balance.even_threshold)

    def _caveat(self) -> str:
        design, played = self._session.settled, self._played
        if played is None or played == design:
            return ""
        if threshold.with_threshold(played, threshold.threshold_of(design)) == design:
            return "These games were played with the earlier threshold. Play again to check the new one."
        return "The design has changed since these games began."
