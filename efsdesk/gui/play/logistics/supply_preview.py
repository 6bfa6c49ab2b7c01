"""Before a drop: who would lose or regain supply, named beside the pointer and marked on the map."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter

from efsdesk.board import Space
from efsdesk.engine.prompts import Tip
from efsdesk.engine.show.supply_change import Affected, SupplyChange
from efsdesk.engine.wording import in_a_row
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import ACCENT, TONES
from efsdesk.gui.play.board.aim import Aim
from efsdesk.gui.play.board.callout import Callout
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.lights import ring
from efsdesk.gui.sentences import citations
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.pens import draw_box, grown, pen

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
        self._resting = QTimer(self, singleShot=True, interval=_REST, timerType=Qt.TimerType.PreciseTimer)
        self._resting.timeout.connect(self._look)
        aim.moved.connect(self._wait)
        hand.changed.connect(self._wait)

    def paint(self, painter: QPainter) -> None:
        change = self.change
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
        in_sight = grown(canvas.visible(), 60)
        for space in dict.fromkeys(unit.space for unit in units):
            if in_sight.contains(*canvas.shape.centre(space)):
                outline, width = ring(canvas.board, space, 0.95), max(5, 2.5 / canvas.zoom)
                painter.strokePath(outline, pen("#ffffff", width * 1.8))
                painter.strokePath(outline, pen(ink, width, dash))
                if canvas.zoom >= _TAGS_FROM:
                    self._tag(painter, space, word, ink)

    def _tag(self, painter: QPainter, space: Space, word: str, ink: str) -> None:
        x, y = self._canvas.shape.centre(space)
        size = max(15, _TAG_PIXELS / self._canvas.transform().m11())
        width, y = text_width(word, size, True) + size * 0.8, y - 38 - size * 0.6
        draw_box(painter, QRectF(x - width / 2, y - size * 0.7, width, size * 1.4), size * 0.3, ink, "#ffffff", 1.5)
        draw_text(painter, word, x, y, size, "#ffffff", bold=True)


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


def _named(units: Sequence[Affected]) -> str:
    """Units of one name, as untried ones are, are named once."""
    counts = list(Counter(unit.name for unit in units).items())
    shown = counts if len(counts) <= _MOST_NAMED else counts[: _MOST_NAMED - 1]
    names = [name if count == 1 else f"{name} ×{count}" for name, count in shown]
    if others := len(units) - sum(count for _, count in shown):
        names.append(f"{others} more")
    return in_a_row(names)
