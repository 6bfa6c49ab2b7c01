"""Keeping the situation map up to date without holding up a move, and its switches in the View menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from efsdesk.engine.show.situation_map import LAYERS
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.play.session import Session
from efsdesk.gui.settings import Settings
from efsdesk.gui.timers import IdleTimer
from efsdesk.paint.situation.layout import SituationLayout

_SOON_MS, _BETWEEN_STEPS_MS = 200, 4
# With more hexes or pieces than these the work would be felt, so it waits for idleness and goes by steps.
_MANY_HEXES, _MANY_PIECES = 4000, 600
_HELP = {
    "front": "Blue and plain is the first side's line; red with teeth is the second's",
    "objectives": "Each with its points, in its holder's colour and shape",
    "pockets": "Hatched ground is cut off; a warning triangle marks a stack that could not trace supply now",
    "strengths": "Zoomed out, a stack shows its defense strength; dark if it has a motorized unit",
}


class Situation(QObject):
    def __init__(self, canvas: Canvas, session: Session, settings: Settings) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._settings = canvas, session, settings
        self._offered = session.rules.situation_layers
        self._steps: Iterator[None] = iter(())
        self._stepping = QTimer(self, interval=_BETWEEN_STEPS_MS)
        self._stepping.timeout.connect(self._step)
        self._timer: QTimer
        if session.board.geometry.count > _MANY_HEXES or len(session.seen.pieces) > _MANY_PIECES:
            self._timer = IdleTimer(self)
            self._timer.went_idle.connect(self._begin)
        else:
            self._timer = QTimer(self, interval=_SOON_MS)
            self._timer.timeout.connect(self._unless_busy)
            if "objectives" in self.layers:
                # Their plates replace names, so the first tiles would otherwise be drawn twice.
                stars = (marker for marker in session.picture.markers if marker.symbol == "objective")
                canvas.leave_unlettered(star.space for star in stars)
        canvas.show_strengths("strengths" in self.layers)
        session.changed.connect(self._expect)
        canvas.was_turned.connect(self._lay_out_anew)
        self._expect()

    @property
    def layers(self) -> list[str]:
        """Those that are switched on."""
        return [layer for layer in self._offered if layer not in self._settings.hidden_layers]

    def commands(self) -> list[Command]:
        return [
            Command(
                "View",
                LAYERS[layer],
                partial(self._toggle, layer),
                help=_HELP[layer],
                section=2,
                checked=partial(self._is_on, layer),
            )
            for layer in self._offered
        ]

    def catch_up(self) -> None:
        """At once."""
        self._timer.stop()
        self._stepping.stop()
        if self._offered:
            for _ in self._work():
                pass

    def _work(self) -> Iterator[None]:
        session = self._session
        situation = yield from session.rules.situation_map_by_steps(session.seen, self.layers)
        if situation != self._canvas.situation:
            yield
            layout = SituationLayout(self._canvas.board.grid, situation)
            yield from layout.trace_by_steps()
            self._canvas.set_situation(layout)

    def _lay_out_anew(self) -> None:
        if self._offered:
            self._canvas.set_situation(SituationLayout(self._canvas.board.grid, self._canvas.situation))
            self._expect()

    def _begin(self) -> None:
        self._timer.stop()
        self._steps = self._work()
        self._stepping.start()

    def _step(self) -> None:
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            try:
                next(self._steps)
            except StopIteration:
                self._stepping.stop()

    def _expect(self) -> None:
        # Any steps that are left are about a position that has gone.
        self._stepping.stop()
        # A person's quick moves put it off. The computer's do not, so that the front keeps up with them.
        if self._offered and not (self._session.watching and self._timer.isActive()):
            self._timer.start()

    def _unless_busy(self) -> None:
        opening = self._canvas.isVisible() and not self._canvas.has_been_complete
        carrying = self._canvas.lifted and not self._session.watching
        if not (opening or carrying) and QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.catch_up()

    def _is_on(self, layer: str) -> bool:
        return layer in self.layers

    def _toggle(self, layer: str) -> None:
        self._settings.hidden_layers = tuple(sorted({*self._settings.hidden_layers} ^ {layer}))
        self._canvas.show_strengths("strengths" in self.layers)
        self.catch_up()
