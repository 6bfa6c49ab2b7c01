"""The overlays on the map: those that the player has switched on, and those of the moment."""

from PySide6.QtCore import QObject

from efsdesk.engine.display import Overlay
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.panel.inspector import Inspector
from efsdesk.gui.play.status_bar import StatusBar


class Shadings(QObject):
    """`switched_on` are keyed by a name from the vocabulary and a side, or "" for both."""

    def __init__(self, canvas: Canvas, hand: Hand, inspector: Inspector, status_bar: StatusBar) -> None:
        super().__init__(canvas)
        self._canvas, self._hand, self._session = canvas, hand, hand.session
        self._inspector, self._status_bar = inspector, status_bar
        self.switched_on: dict[tuple[str, str], Overlay] = {}
        if self._session.game.scenario.setup.zones and "zones" in self._session.rules.vocabulary.overlays:
            self.switched_on["zones", ""] = Overlay()

    def is_on(self, name: str, side: str) -> bool:
        return (name, side) in self.switched_on

    def toggle(self, name: str, side: str) -> None:
        if self.switched_on.pop((name, side), None) is None:
            self.switched_on[name, side] = self._session.rules.overlay(self._session.seen, name, side)
        self.show()

    def refresh(self) -> None:
        """The position has changed."""
        session = self._session
        self.switched_on = {key: session.rules.overlay(session.seen, *key) for key in self.switched_on}
        self.show()

    def show(self) -> None:
        passing = [self._session.prompt.overlay, self._inspector.overlay]
        if targets := self._hand.targets:
            passing.append(targets.overlay)
        self._canvas.set_overlays(*passing, lasting=list(self.switched_on.values()))
        self._status_bar.show_legend()
