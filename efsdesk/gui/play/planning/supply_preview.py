"""Before a drop: who would lose or regain supply, named beside the pointer and marked on the map."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter

from efsdesk.engine.prompts import Tip
from efsdesk.engine.show.supply_change import Affected, SupplyChange
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import ACCENT, TONES
from efsdesk.gui.play.board.aim import Aim
from efsdesk.gui.play.board.annotations import paint_plate, paint_ring
from efsdesk.gui.play.board.callout import Callout
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.sentences import a_few, citations
from efsdesk.gui.timers import one_shot
from efsdesk.paint.pens import grown, scale_of

# A pointer that crosses a hex in less than this many milliseconds costs nothing.
_REST = 6
_MOST_NAMED = 4
_TAG_PIXELS = 12
# Below this zoom the tags would hide each other, and the rings must do.
_TAGS_FROM = 0.4


class SupplyPreview(QObject):
    """`change` is that of the lit hex under the pointer or the keyboard's cursor."""

    def __init__(self, canvas: Canvas, hand: Hand, aim: Aim) -> None:
        super().__init__(canvas)
        self._canvas, self._hand, self._aim = canvas, hand, aim
        self.change = SupplyChange()
        self._resting = one_shot(self, self._look, _REST)
        self._resting.setTimerType(Qt.TimerType.PreciseTimer)
        aim.moved.connect(self._wait)
        hand.changed.connect(self._wait)

    def paint(self, painter: QPainter) -> None:
        change = self.change
        if not change.matters:
            return
        self._mark(painter, change.relieved, "Supplied", TONES["good"], ())
        self._mark(painter, change.enemies, "Enemy cut off", ACCENT, (16, 9))
        self._mark(painter, change.cut_off, "Cut off", TONES["bad"], (6, 9))
        self._mark(painter, change.stranded, "No supply", TONES["bad"], (6, 9))

    def _wait(self) -> None:
        if self.change.matters:
            self._canvas.refresh()
        self.change = SupplyChange()
        if self._hand.held and self._hand.target_at(self._aim.space):
            self._resting.start()
        else:
            self._resting.stop()

    def _look(self) -> None:
        hand, space, session = self._hand, self._aim.space, self._hand.session
        target = hand.target_at(space)
        if space is None or target is None or hand.held is None or hand.facing or self._aim.in_fan:
            return
        self.change = session.rules.supply_change(session.seen, target)
        if self.change.matters:
            self._aim.callout = Callout.of_tip(with_supply(hand.held.tip(space), self.change))
            self._canvas.refresh()

    def _mark(self, painter: QPainter, units: Sequence[Affected], word: str, ink: str, dash: tuple[float, ...]) -> None:
        canvas = self._canvas
        in_sight, size = grown(canvas.visible(), 60), max(15, _TAG_PIXELS / scale_of(painter))
        for space in dict.fromkeys(unit.space for unit in units):
            x, y = canvas.shape.centre(space)
            if in_sight.contains(x, y):
                paint_ring(painter, canvas.board, space, ink, max(5, 2.5 / canvas.zoom), dash)
                if canvas.zoom >= _TAGS_FROM:
                    paint_plate(painter, word, (x, y - 38 - size * 0.6), size, ink)


def _named(units: Sequence[Affected]) -> str:
    return a_few((unit.name for unit in units), _MOST_NAMED)


def with_supply(tip: Tip, change: SupplyChange) -> Tip:
    """It takes the place of the tip's own warning about supply, which names nobody."""
    lines = list(tip.lines)
    warnings = [warning for warning in tip.warnings if set(citations(warning)).isdisjoint(change.rules)]
    if change.stranded:
        warnings.append(f"{_named(change.stranded)} would end out of supply")
    if change.cut_off:
        warnings.append(f"{_named(change.cut_off)} would be left out of supply")
    if change.enemies:
        lines.append(f"Cuts the enemy's supply to {_named(change.enemies)}")
    if change.relieved:
        lines.append(f"Restores supply to {_named(change.relieved)}")
    return replace(tip, lines=tuple(lines), warnings=tuple(warnings), rules=(*tip.rules, *change.rules))
