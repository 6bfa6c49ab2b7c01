"""The line under the map: the space pointed at, what the shading means, the score, and whether the game is saved."""

import html
from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from efsdesk.engine.map_words import terrain_in_words
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.play.board.aim import Aim
from efsdesk.gui.play.board.map_key import MapKey
from efsdesk.gui.play.saving import Saving
from efsdesk.gui.play.session import Session
from efsdesk.gui.sentences import dotted
from efsdesk.gui.widgets import button, grow, label, row, say, set_look, set_tip


class Legend(ShrinkingLabel):
    """As many keys as fit, and all of them in its tooltip. With none, it shows the `caveat`."""

    def __init__(self, caveat: str) -> None:
        super().__init__(caveat, "muted")
        self._caveat = caveat
        self._keys: list[str] = []
        set_tip(self, caveat)

    def show_keys(self, inks: Mapping[str, str]) -> None:
        """`inks` are by what they mean."""
        swatch = "<span style='background: {}'>&nbsp;&nbsp;&nbsp;&nbsp;</span>"
        keys = [f"{swatch.format(ink)} {html.escape(meaning)}" for meaning, ink in inks.items()]
        if keys == self._keys:
            return
        self._keys = keys
        if keys:
            self.setTextFormat(Qt.TextFormat.RichText)
            self.setToolTip(f"<p style='white-space: pre'>{'<br>'.join(keys)}</p>")
            self._fit_keys()
        else:
            self.setTextFormat(Qt.TextFormat.PlainText)
            self.setText(self._caveat)
            set_tip(self, self._caveat)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_keys()

    def _fit_keys(self) -> None:
        for count in range(len(self._keys), 0, -1):
            parts = self._keys[:count]
            if left_out := len(self._keys) - count:
                parts.append(f"and {left_out} more")
            self.setText(" &nbsp; &nbsp; ".join(parts))
            if self.sizeHint().width() <= self.width():
                break


class StatusBar(QFrame):
    def __init__(self, canvas: Canvas, session: Session, aim: Aim, saving: Saving) -> None:
        super().__init__()
        self._canvas, self._session, self._aim, self._saving = canvas, session, aim, saving
        self.setProperty("look", "status-bar")
        self.place, self.scores, self.saved = (label("", "muted", wrap=False) for _ in range(3))
        self.legend = Legend(session.game.scenario.setup.notice)
        self.place.setMinimumWidth(220)
        tip = "What the front line, the plates and the numbers on the map mean"
        self.key = button("Key", self.show_key, "quiet", tip=tip)
        self.key.setStyleSheet("padding: 0 4px")
        self.setLayout(
            row(self.place, grow(self.legend), self.key, self.scores, self.saved, spacing=16, margin=(12, 4))
        )
        self.key.setVisible(bool(session.rules.situation_layers))
        saving.changed.connect(self._show_saved)
        aim.moved.connect(self._show_place)
        canvas.view_changed.connect(self._show_place)
        canvas.counters_toggled.connect(self._show_place)

    def commands(self) -> list[Command]:
        key = Command("Help", "Key to the map", self.show_key, ("F4",))
        return [key] if self._session.rules.situation_layers else []

    def show_key(self) -> None:
        MapKey(self, self._canvas, self._session).show_above(self.key)

    def refresh(self) -> None:
        self.scores.setText(dotted(*self._session.status.scores))
        self._show_saved()

    def show_legend(self) -> None:
        """Each shading on the canvas with its colour, or else the scenario's caveat. Zones bear their own names."""
        canvas = self._canvas
        named = {line.text for each in canvas.overlays for line in each.lines}
        inks = {zone.meaning: canvas.theme.zone(zone.style).ink[:7] for each in canvas.overlays for zone in each.zones}
        self.legend.show_keys({meaning: ink for meaning, ink in inks.items() if meaning not in named})

    def _show_place(self) -> None:
        space, board = self._aim.space, self._canvas.board
        parts = [f"Zoom {self._canvas.zoom:.0%}", "North is down" if self._canvas.is_turned else ""]
        if not self._canvas.counters_shown:
            parts.append("Counters hidden")
        if space is not None:
            parts = [board.title(space), terrain_in_words(self._session.game.scenario, board, space), *parts]
        self.place.setText(dotted(*parts))

    def _show_saved(self) -> None:
        error = self._saving.error
        say(self.saved, self._saving.status, "bad" if error else "plain")
        set_look(self.saved, "heading" if error else "muted")
        set_tip(self.saved, error)
