"""The turn track under the map: the score needed, and each turn's weather, arrivals and withdrawals."""

import re
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from efsdesk.engine.show.turn_track import Entry, Forecast, Goal, TurnBox, TurnTrack
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.play.panel.chips import CounterChip
from efsdesk.gui.play.session import Session
from efsdesk.gui.sentences import uncited, whole_percent
from efsdesk.gui.style import ACCENT, MUTED, RULE, TONES
from efsdesk.gui.widgets import Card, Part, Slot, column, frame, label, row, scrolling, set_tip
from efsdesk.paint.pens import draw_box

_NARROWEST, _SCORE_WIDTH, _TALLEST = 138, 170, 200
_CHIP, _MOST_CHIPS, _TITLE_WIDTH = 26, 2, 54
# By a weather's first word.
_SKIES = {"Dry": "#e5c55a", "Clear": "#e5c55a", "Mud": "#7d5a3c", "Frost": "#86b4d4", "Snow": "#d5dde6"}
_ADVICE = "Point at an entry to read it in full. Click it to see where on the map."


class _Bar(QWidget):
    """Shares of a whole, each with its colour. The words beside it say the same."""

    def __init__(self, shares: list[tuple[float, str]]) -> None:
        super().__init__()
        self._shares = shares
        self.setFixedHeight(6)

    def paintEvent(self, event: QPaintEvent) -> None:
        left = 0.0
        with QPainter(self) as painter:
            draw_box(painter, QRectF(self.rect()), 0, RULE)
            for share, ink in self._shares:
                draw_box(painter, QRectF(left, 0, share * self.width(), self.height()), 0, ink)
                left += share * self.width() + 1


class TurnStrip(QFrame):
    """It asks the rules for nothing while it is hidden."""

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__()
        self._canvas, self._session = canvas, session
        self.track = TurnTrack()
        self._clicks = 0
        self.setProperty("look", "status-bar")
        self._score, self._boxes = Slot(), Slot()
        self._score.setFixedWidth(_SCORE_WIDTH)
        self._area = scrolling(self._boxes, sideways=True)
        self.caption = ShrinkingLabel(_ADVICE, "muted")
        self.setLayout(row(self._score, column(self._area, self.caption, spacing=2), spacing=12, margin=(12, 6, 12, 2)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        session.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        # Only now, so that the map stays still under the mouse during play.
        self._area.setFixedHeight(min(_TALLEST, self._boxes.sizeHint().height() + 12))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self.track = self._session.rules.turn_track(self._session.seen)
        if self._score.is_stale(self.track.goals, self.track.victory):
            goals = [part for goal in self.track.goals for part in self._goal(goal)]
            self._score.put(*goals, label(uncited(self.track.victory), "muted"), None, spacing=3)
        if self._boxes.is_stale(self.track.boxes):
            boxes = [self._box(box, present=box is self.track.boxes[0]) for box in self.track.boxes]
            self._boxes.put(row(*boxes, spacing=4))

    def _goal(self, goal: Goal) -> list[Part]:
        short = goal.needed - goal.points
        side = self._session.side_name(goal.side)
        text = f"{side}: {goal.points} VP, " + (f"needs {short} more" if short > 0 else "enough to win")
        share = max(0, goal.points) / max(1, goal.needed) if short > 0 else 1
        return [label(text, "heading"), _Bar([(share, ACCENT if short > 0 else TONES["good"])])]

    def _box(self, box: TurnBox, present: bool) -> QFrame:
        turn = f"{self._session.rules.vocabulary.turn} {box.turn}"
        # The year is in the bar above the map.
        day = re.sub(r" ?\d{4}$", "", box.date)
        head = row(label(turn, "heading", wrap=False), None, label(day, "muted", wrap=False), spacing=2)
        weather = [part for forecast in box.weather for part in _weather(forecast)]
        made = frame(
            column(head, *weather, *map(self._entry, box.entries), None, spacing=1, margin=5),
            "chosen" if present else "card",
        )
        made.setMinimumWidth(max(_NARROWEST, made.minimumSizeHint().width()))
        return made

    def _entry(self, entry: Entry) -> Card:
        title = label(entry.title, "muted", not entry.counters, tone="bad" if entry.kind == "withdrawal" else "plain")
        layout = row(title, *(CounterChip(counter, _CHIP) for counter in entry.counters[:_MOST_CHIPS]), spacing=0)
        if entry.counters:
            title.setMinimumWidth(max(_TITLE_WIDTH, title.sizeHint().width()))
            layout.addStretch(1)
        card = Card(layout, "chip", partial(self._point_out, entry), entry.text)
        card.pointed.connect(partial(self._tell, entry))
        set_tip(card, entry.text)
        return card

    def _tell(self, entry: Entry, pointed: bool) -> None:
        self.caption.setText(entry.text if pointed else _ADVICE)

    def _point_out(self, entry: Entry) -> None:
        """Each click shows the next of its hexes."""
        if entry.spaces:
            self._canvas.point_out(entry.spaces[self._clicks % len(entry.spaces)])
            self._clicks += 1


def _weather(forecast: Forecast) -> list[Part]:
    certain = len(forecast.chances) == 1
    odds = ", ".join(name if certain else f"{name}\u00a0{whole_percent(chance)}" for name, chance in forecast.chances)
    shares = [(chance, _SKIES.get(name.split()[0], MUTED)) for name, chance in forecast.chances]
    return [_Bar(shares), label(f"{forecast.zone}: {odds}" if forecast.zone else odds)]
